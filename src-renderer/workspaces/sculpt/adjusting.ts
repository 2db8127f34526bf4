import { MathUtils } from 'three';
import { shallowRef } from 'vue';
import { radiusParameter, useBrushOptions } from './brush-options';

export type Adjusted = 'radius' | 'strength';

/** What the pointer is setting, after its key was pressed. */
export const adjusting = shallowRef<Adjusted>();

const PIXELS_FOR_FULL_STRENGTH = 200;

export function setRadius(pixels: number): void {
  useBrushOptions().radius = MathUtils.clamp(
    Math.round(pixels),
    radiusParameter.minimum,
    radiusParameter.maximum,
  );
}

/**
 * Moving sideways sets the value. A click or Enter keeps it, as in Blender, and so does letting go of the key after
 * moving, as in SculptGL. Escape and the right button take it back.
 */
export function adjust(what: Adjusted): void {
  if (adjusting.value) return;
  const options = useBrushOptions();
  const own = options.own[options.lastBrush];
  const original = what === 'radius' ? options.radius : own.strength;
  let [startX, moved] = [undefined as number | undefined, false];
  const shift = (pixels: number): void => {
    if (what === 'radius') setRadius(original + pixels);
    else own.strength = MathUtils.clamp(original + pixels / PIXELS_FOR_FULL_STRENGTH, 0, 1);
  };
  const listeners = new AbortController();
  const end = (keep: boolean, event: Event): void => {
    event.stopPropagation();
    event.preventDefault();
    if (!keep) shift(0);
    listeners.abort();
    adjusting.value = undefined;
  };
  const first = { capture: true, signal: listeners.signal };
  addEventListener(
    'pointermove',
    (event) => {
      event.stopPropagation();
      startX ??= event.clientX - event.movementX;
      moved ||= Math.abs(event.clientX - startX) > 3;
      shift(event.clientX - startX);
    },
    first,
  );
  addEventListener('pointerdown', (event) => end(event.button === 0, event), first);
  addEventListener(
    'keydown',
    (event) => ['Enter', 'Escape'].includes(event.key) && end(event.key === 'Enter', event),
    first,
  );
  addEventListener('keyup', (event) => moved && event.key !== 'Shift' && end(true, event), first);
  addEventListener('blur', (event) => end(false, event), { signal: listeners.signal });
  adjusting.value = what;
}
