import type { Pose } from '../../body/body';
import type { Vector } from '../../geometry/mesh';

/** Radians. A collider's vertices move in straight lines, so a limb that turned further at once would shrink. */
const LONGEST_STRIDE = 0.15;

/** The next pose on the way to another, with all joints arriving together. */
export function strideTowards(from: Pose, to: Pose): Pose {
  const turns = Object.keys({ ...from, ...to }).map((joint) => {
    const start = from[joint] ?? [0, 0, 0];
    // The short way round.
    const turn = (to[joint] ?? [0, 0, 0]).map((angle, axis) =>
      Math.atan2(Math.sin(angle - start[axis]), Math.cos(angle - start[axis])),
    );
    return { joint, start, turn };
  });
  const share = LONGEST_STRIDE / Math.max(0, ...turns.map(({ turn }) => Math.hypot(...turn)));
  if (share >= 1) return to;
  return Object.fromEntries(
    turns.map(({ joint, start, turn }) => [
      joint,
      start.map((angle, axis) => angle + share * turn[axis]) as Vector,
    ]),
  );
}
