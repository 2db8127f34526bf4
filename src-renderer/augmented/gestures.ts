import { MathUtils, Vector2 } from 'three';
import { scale, type AugmentedSettings } from '../../src-core/augmented/settings';
import { wrapAngle } from '../../src-core/geometry/wrap-angle';

const TURN_A_PIXEL = 0.012;
const GROWTH_A_WHEEL_PIXEL = 0.0015;
/** A press that moves fewer pixels than this is a tap. */
const TAP_SLACK = 8;

/** Listeners for the picture: a drag or a twist turns the figure, a pinch or the wheel scales it, and a tap is passed on. */
export function figureGestures(
  settings: AugmentedSettings,
  onTap: () => void,
): Record<string, (event: never) => void> {
  const pointers = new Map<number, Vector2>();
  let travelled = 0;

  function turnBy(angle: number): void {
    settings.turn = wrapAngle(settings.turn + angle);
  }
  function scaleBy(factor: number): void {
    settings.scale = MathUtils.clamp(settings.scale * factor, scale.minimum, scale.maximum);
  }

  return {
    pointerdown(event: PointerEvent) {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      travelled = pointers.size ? Infinity : 0;
      pointers.set(event.pointerId, new Vector2(event.clientX, event.clientY));
    },
    pointermove({ pointerId, clientX, clientY }: PointerEvent) {
      const [from, to] = [pointers.get(pointerId), new Vector2(clientX, clientY)];
      if (!from) return;
      pointers.set(pointerId, to);
      travelled += from.distanceTo(to);
      const other = [...pointers.values()].find((place) => place !== to);
      if (!other) return travelled > TAP_SLACK ? turnBy(TURN_A_PIXEL * (to.x - from.x)) : undefined;
      const [before, after] = [from.clone().sub(other), to.clone().sub(other)];
      if (before.length() && after.length()) scaleBy(after.length() / before.length());
      turnBy(before.angle() - after.angle());
    },
    pointerup({ pointerId }: PointerEvent) {
      if (pointers.delete(pointerId) && travelled <= TAP_SLACK) onTap();
    },
    pointercancel: ({ pointerId }: PointerEvent) => void pointers.delete(pointerId),
    wheel(event: WheelEvent) {
      event.preventDefault();
      scaleBy(Math.exp(-GROWTH_A_WHEEL_PIXEL * event.deltaY));
    },
  };
}
