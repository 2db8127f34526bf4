import { MathUtils } from 'three';
import { closedFingers } from './closing';
import type { HandPose } from './fit';
import { compose, type Frame } from './frame';
import type { Hold } from './grip';
import { mixFingers } from './hand';
import type { Solid } from './solid';

/** How a way swerves, in metres: up, and back from where the hand sets out. The last stretch is `runIn` long. */
export interface Detour {
  rise: number;
  retreat: number;
  runIn: number;
}

/** A minimum-jerk move (Flash and Hogan 1985) within part of the time. */
export const ease = (share: number, from = 0, to = 1): number => MathUtils.smootherstep(share, from, to);

/** From 0 to 1 and back, at rest at both ends. */
const hump = (eased: number): number => 4 * eased * (1 - eased);

/** An empty hand on its way from `from` to its hold on a prop: an arc, which runs into a straight last stretch. */
export function approach(
  from: HandPose,
  hold: Hold,
  prop: Frame,
  { rise, retreat, runIn }: Detour,
  share: number,
): HandPose {
  const to = compose(prop, hold.wrist);
  const entry = hold.entry.clone().applyQuaternion(prop.rotation);
  const before = to.position.clone().addScaledVector(entry, -runIn);
  const back = from.wrist.position.clone().sub(to.position).setY(0).normalize();
  const position = from.wrist.position.clone().lerp(before, ease(share, 0, 0.88));
  position
    .addScaledVector(entry, runIn * ease(share, 0.5, 1))
    .addScaledVector(back, retreat * hump(ease(share, 0, 0.75)));
  position.y += rise * hump(ease(share, 0, 0.88));
  return {
    wrist: { position, rotation: from.wrist.rotation.clone().slerp(to.rotation, ease(share, 0, 0.75)) },
    fingers: mixFingers(from.fingers, closedFingers(hold.hand, hold.closing, 0), () => ease(share, 0.1, 0.7)),
  };
}

/** A prop on its way up from where it stood: it rises before it travels. */
export function lifting(from: Frame, to: Frame, rise: number, share: number): Frame {
  const position = from.position.clone().lerp(to.position, ease(share, 0.08, 1));
  position.y = MathUtils.lerp(from.position.y, to.position.y, ease(share)) + rise * hump(ease(share));
  return { position, rotation: from.rotation.clone().slerp(to.rotation, ease(share, 0.08, 1)) };
}

const SAMPLES = 20;

/** The first of the choices whose way is clear, or else the one that goes least deep. */
export function clearest<Choice>(
  choices: readonly Choice[],
  depthAt: (choice: Choice, share: number) => number,
): Choice {
  let best = { choice: choices[0], depth: Infinity };
  for (const choice of choices) {
    let depth = 0;
    for (let sample = 1; sample < SAMPLES && depth < best.depth; sample++)
      depth += depthAt(choice, sample / SAMPLES);
    if (depth === 0) return choice;
    if (depth < best.depth) best = { choice, depth };
  }
  return best.choice;
}

const DETOURS: Detour[] = [0.03, 0.08, 0.14, 0.22]
  .flatMap((rise) =>
    [0, 0.07, 0.15].flatMap((retreat) => [0.06, 0.11].map((runIn) => ({ rise, retreat, runIn }))),
  )
  .sort((a, b) => a.rise + a.retreat + a.runIn - (b.rise + b.retreat + b.runIn));

/** The least detour by which the hand's sensors pass the prop and all else. */
export function detourFor(from: HandPose, hold: Hold, prop: Frame, thing: Solid, obstacles: Solid): Detour {
  const { sensors } = hold.hand;
  return clearest(DETOURS, (detour, share) => {
    const { wrist, fingers } = approach(from, hold, prop, detour, share);
    // Room is wanted in mid-flight; near the end, the hand is meant to be close.
    const room = MathUtils.lerp(0.012, -0.003, ease(share, 0.5, 0.9));
    const depths = hold.hand
      .centres(wrist, fingers)
      .map((centre, sensor) => sensors[sensor].radius + room - Math.min(thing(centre), obstacles(centre)));
    return Math.max(0, ...depths);
  });
}
