import { MathUtils, Vector3 } from 'three';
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

/** In metres: nearer to the prop than this, a retreat dies away. */
const NEARBY = 0.2;

/** From 0 to 1 and back, at rest at both ends. */
const hump = (eased: number): number => 4 * eased * (1 - eased);

/** An empty hand on its way to its hold on a prop: the `sketched` arc with a detour, which runs into a straight last stretch. */
export function approach(
  sketched: HandPose,
  hold: Hold,
  prop: Frame,
  { rise, retreat, runIn }: Detour,
  share: number,
): HandPose {
  const to = compose(prop, hold.wrist);
  const entry = hold.entry.clone().applyQuaternion(prop.rotation);
  const back = sketched.wrist.position
    .clone()
    .sub(to.position)
    .setY(0)
    .divideScalar(NEARBY)
    .clampLength(0, 1);
  const position = sketched.wrist.position
    .clone()
    .lerp(to.position, ease(share, 0.6, 1))
    .addScaledVector(entry, runIn * (ease(share, 0.55, 1) - ease(share, 0.1, 0.75)))
    .addScaledVector(back, retreat * hump(ease(share, 0, 0.8)));
  position.y += rise * hump(ease(share, 0, 0.9));
  return {
    wrist: { position, rotation: sketched.wrist.rotation.clone().slerp(to.rotation, ease(share, 0.35, 0.9)) },
    fingers: mixFingers(sketched.fingers, closedFingers(hold.hand, hold.closing, 0), () =>
      ease(share, 0.1, 0.7),
    ),
  };
}

/** How a lifted prop swerves, in metres: up, and away from the figure. */
export interface Lift {
  rise: number;
  ahead: number;
}

export const LIFTS: Lift[] = [0, 0.05, 0.1, 0.16].flatMap((ahead) =>
  [0.03, 0.07, 0.12].map((rise) => ({ rise, ahead })),
);

/** A prop on its way from where it stood to where it is carried. It stays level, and rises before it travels. */
export function lifting(
  from: Frame,
  sketched: Frame,
  to: Frame,
  heading: number,
  { rise, ahead }: Lift,
  share: number,
): Frame {
  const swerve = new Vector3(ahead * Math.sin(heading), rise, ahead * Math.cos(heading));
  const position = from.position
    .clone()
    .lerp(sketched.position, ease(share, 0, 0.35))
    .lerp(to.position, ease(share, 0.6, 1));
  position.addScaledVector(swerve, hump(ease(share)));
  return { position, rotation: from.rotation.clone().slerp(to.rotation, ease(share, 0.08, 1)) };
}

/** The shares of a way at which it is checked. */
export const SHARES = Array.from({ length: 20 }, (_, step) => (step + 1) / 20);

/** The first of the choices whose way is clear, or else the one that goes least deep. */
export function clearest<Choice>(
  choices: readonly Choice[],
  depthAt: (choice: Choice, step: number) => number,
): Choice {
  let best = { choice: choices[0], depth: Infinity };
  for (const choice of choices) {
    let depth = 0;
    for (let step = 0; step < SHARES.length - 1 && depth < best.depth; step++) depth += depthAt(choice, step);
    if (depth === 0) return choice;
    // A wider swerve must be worth it.
    if (depth < best.depth - 0.002) best = { choice, depth };
  }
  return best.choice;
}

const DETOURS: Detour[] = [0.01, 0.05, 0.1, 0.17]
  .flatMap((rise) =>
    [0, 0.06, 0.13].flatMap((retreat) => [0.05, 0.09].map((runIn) => ({ rise, retreat, runIn }))),
  )
  .sort((a, b) => a.rise + a.retreat + a.runIn - (b.rise + b.retreat + b.runIn));

/** The least detour by which the hand's sensors pass the prop and all else. `sketched` has a pose for each of `SHARES`. */
export function detourFor(
  sketched: HandPose[],
  hold: Hold,
  prop: Frame,
  thing: Solid,
  obstacles: Solid,
): Detour {
  const { sensors } = hold.hand;
  return clearest(DETOURS, (detour, step) => {
    const { wrist, fingers } = approach(sketched[step], hold, prop, detour, SHARES[step]);
    // Room is wanted in mid-flight; near the end, the hand is meant to be close.
    const room = MathUtils.lerp(0.012, -0.003, ease(SHARES[step], 0.5, 0.9));
    const depths = hold.hand
      .centres(wrist, fingers)
      .map((centre, sensor) => sensors[sensor].radius + room - Math.min(thing(centre), obstacles(centre)));
    return Math.max(0, ...depths);
  });
}
