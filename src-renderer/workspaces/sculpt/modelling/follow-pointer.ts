import { Vector2 } from 'three';
import { useViewport } from '../../../viewport/use-viewport';
import { useEditor } from './editor';
import { clearPreview } from './select-tool';

/** What the hand has said since an operation began. Places are in client pixels. */
export interface Hand {
  start: Vector2;
  /** With Shift held, it follows the pointer at a tenth of its speed. */
  place: Vector2;
  snaps: boolean;
  /** A number that was typed, which counts instead of the pointer. */
  typed?: string;
  /** X, Y or Z chooses an axis; with Shift, the plane across it. */
  lock?: { axis: number; plane: boolean };
}

export interface Follower {
  /** The keys that apply, for the readout. */
  keys: string;
  /** Gives what it has come to, in words. */
  update(hand: Hand): string;
  /** Takes the wheel from the camera if it gives true. */
  wheel?(steps: number): boolean;
  end(how: 'commit' | 'cancel'): void;
}

const MOST_DIGITS = 7;

const pointer = new Vector2(innerWidth / 2, innerHeight / 2);
addEventListener('pointermove', ({ clientX, clientY }) => pointer.set(clientX, clientY), { capture: true });
addEventListener('pointerdown', ({ clientX, clientY }) => pointer.set(clientX, clientY), { capture: true });

/**
 * Lets the pointer and the keys steer an operation, as Blender's do. One that a key began ends with a click or Enter,
 * and one that a press began, with its release. Escape and the right button cancel.
 */
export function followPointer(follower: Follower, until: 'click' | 'release'): void {
  const [editor, { magnifier }] = [useEditor(), useViewport()];
  const start = magnifier.fromLens(pointer.clone());
  const hand: Hand = { start, place: start.clone(), snaps: false };
  const last = pointer.clone();
  const stop = new AbortController();
  let frame = 0;

  function update(): void {
    cancelAnimationFrame(frame);
    frame = 0;
    editor.readout = { text: follower.update(hand), keys: follower.keys };
  }
  function end(how: 'commit' | 'cancel'): void {
    if (frame && how === 'commit') update();
    cancelAnimationFrame(frame);
    stop.abort();
    editor.readout = undefined;
    follower.end(how);
  }
  function listen<Name extends keyof WindowEventMap>(
    name: Name,
    handle: (event: WindowEventMap[Name]) => unknown,
  ): void {
    const take = (event: WindowEventMap[Name]): void => {
      if (handle(event) === false) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener(name, take, { capture: true, passive: false, signal: stop.signal });
  }

  listen('pointermove', (event) => {
    // A second button that is pressed in mid-drag comes as a move.
    if (event.buttons & 2) return end('cancel');
    const speed = (event.shiftKey ? 0.1 : 1) / (magnifier.lens.value?.zoom ?? 1);
    hand.place.addScaledVector(pointer.clone().sub(last), speed);
    hand.snaps = event.ctrlKey || event.metaKey;
    last.copy(pointer);
    frame ||= requestAnimationFrame(update);
  });
  listen('pointerdown', ({ button }) => end(button === 0 ? 'commit' : 'cancel'));
  listen('pointerup', () => (until === 'release' && end('commit'), false));
  listen('pointercancel', () => (end('cancel'), false));
  listen('wheel', ({ deltaY }) => (follower.wheel?.(-Math.sign(deltaY)) ? update() : false));
  listen('blur', ({ target }) => (target === window && end('cancel'), false));
  listen('keydown', ({ key, shiftKey, ctrlKey, metaKey }) => {
    const axis = ['x', 'y', 'z'].indexOf(key.toLowerCase());
    // Undo takes back this operation, and must not go on to the step before it.
    if ((ctrlKey || metaKey) && key.toLowerCase() === 'z') return end('cancel');
    // Escape and the function keys go on to the rest of the window, since they also stop a haptic device.
    if (key === 'Escape' || ctrlKey || metaKey)
      return key !== 'Control' && key !== 'Meta' && (end('cancel'), false);
    if (/^F\d/.test(key)) return false;
    if (key === 'Enter' || key === ' ') return end('commit');
    if (axis >= 0)
      hand.lock =
        hand.lock?.axis === axis && hand.lock.plane === shiftKey ? undefined : { axis, plane: shiftKey };
    else if (key === '-')
      hand.typed = hand.typed?.startsWith('-') ? hand.typed.slice(1) : `-${hand.typed ?? ''}`;
    else if (/^[\d.,]$/.test(key))
      hand.typed = ((hand.typed ?? '') + key.replace(',', '.')).slice(0, MOST_DIGITS);
    else if (key === 'Backspace') hand.typed = hand.typed?.slice(0, -1) || undefined;
    update();
  });
  clearPreview();
  update();
}

/** The typed number in `unit`s if there is one, or else the measured one, in whole `step`s while Ctrl is held. */
export function amountOf(hand: Hand, measured: number, unit: number, step: number): number {
  if (hand.typed) return (parseFloat(hand.typed) || 0) * unit;
  return hand.snaps ? Math.round(measured / step) * step : measured;
}
