import { MathUtils, Vector3 } from 'three';
import type { Vector } from '../../geometry/mesh';
import { partsOfJoints } from '../body-parts';
import { FRAME_TIME, recordClip, sampleClip } from '../clip';
import { solveIk, type IkResult } from '../ik/solve';
import { copyPosture, mixPostures, placeJoints, restPosture, type Posture } from '../posture';
import { sides, type Rig } from '../rig';
import type { Setting, Take } from '../take';
import type { Correction } from './schema';

const NORMALS: Partial<Record<Correction['constraint'], Vector>> = {
  above: [0, 1, 0],
  below: [0, -1, 0],
  leftOf: [1, 0, 0],
  rightOf: [-1, 0, 0],
  aheadOf: [0, 0, 1],
  behind: [0, 0, -1],
};
/** In metres. A constraint that is missed by more is reported. */
const TOLERANCE = 0.01;

/** In frames. */
const LETTING_GO = 5;
/** From the middle frame outwards. */
const SMOOTHING = [924, 792, 495, 220, 66, 12];

/** How far the joint must be from the coach's at each frame. It sets out `ease` before it is needed, and returns as smoothly. */
function departures({ constraint, position, seconds, ease }: Correction, coach: Vector3[]): Vector3[] {
  const reach = Math.max(1, Math.floor(ease / FRAME_TIME));
  const [first, last] = [reach, Math.min(coach.length - 1, Math.round((ease + seconds) / FRAME_TIME))];
  const fade = (frames: number): number => 1 - MathUtils.smootherstep(Math.abs(frames), 0, reach);
  const ways = coach.map((point) => new Vector3(...position).sub(point));
  if (!NORMALS[constraint])
    return ways.map((_, frame) => {
      // Outside its time the joint soon goes along with the coach, and is not left behind at the point.
      const edge = MathUtils.clamp(frame, first, last);
      const lagging = edge + LETTING_GO * Math.tanh((frame - edge) / LETTING_GO);
      const way = ways[Math.floor(lagging)].clone().lerp(ways[Math.ceil(lagging)], lagging % 1);
      return way.multiplyScalar(fade(frame - edge));
    });

  const normal = new Vector3(...NORMALS[constraint]);
  return coach.map((_, frame) => {
    let depth = 0;
    for (let other = Math.max(first, frame - reach); other <= Math.min(last, frame + reach); other++)
      depth = Math.max(depth, ways[other].dot(normal) * fade(other - frame));
    return normal.clone().multiplyScalar(depth);
  });
}

/** The joints of the limb that a joint is on, or of the back and neck; nothing for the pelvis, which needs them all. */
function ownJoints(rig: Rig, joint: number): number[] | undefined {
  if (joint === 0) return undefined;
  const parts = partsOfJoints(rig);
  const kin = (other: number): string => parts[other].replace('Hand', 'Arm').replace('head', 'trunk');
  return rig.joints.flatMap((_, other) => (other > 0 && kin(other) === kin(joint) ? other : []));
}

/** What takes one posture to another, joint by joint. */
function differenceOf(from: Posture, to: Posture): Posture {
  return {
    rotations: from.rotations.map((rotation, joint) =>
      rotation.clone().invert().multiply(to.rotations[joint]),
    ),
    shift: to.shift.clone().sub(from.shift),
  };
}

function withDifference({ rotations, shift }: Posture, difference: Posture): Posture {
  return {
    rotations: rotations.map((rotation, joint) => rotation.clone().multiply(difference.rotations[joint])),
    shift: shift.clone().add(difference.shift),
  };
}

/** A binomial mean of the frames around one. */
function smoothed(frames: Posture[], frame: number): Posture {
  const mean = copyPosture(frames[frame]);
  let total = SMOOTHING[0];
  for (let offset = 1; offset < SMOOTHING.length; offset++)
    for (const other of [frames[frame - offset], frames[frame + offset]])
      if (other) mixPostures(mean, other, SMOOTHING[offset] / (total += SMOOTHING[offset]));
  return mean;
}

/** Gives the solver for one frame: the posture nearest to `reference` with the joint moved by `way`, and the feet where the coach has them. */
function trainer(
  rig: Rig,
  correction: Correction,
): (coach: Posture, way: Vector3, start: Posture, reference: Posture) => IkResult {
  const joint = rig.index(correction.joint);
  const joints = correction.wholeBody ? undefined : ownJoints(rig, joint);
  const legs = sides.filter((side) => rig.has(`${side}Foot`) && rig.has(`${side}LowerLeg`));
  const feet = legs
    .filter((side) => !rig.branch(`${side}LowerLeg`).includes(joint))
    .map((side) => rig.index(`${side}Foot`));
  const level = correction.joint.endsWith('Foot') ? [...feet, joint] : feet;
  return (coach, way, start, reference) => {
    const placed = placeJoints(rig, coach);
    const steps = feet.map((foot) => ({ joint: foot, position: placed[foot].position, weight: 10 }));
    const goal = { joint, position: way.clone().add(placed[joint].position) };
    const result = solveIk(rig, start, [goal, ...steps], { joints, reference, iterations: 20 });
    // The feet are turned afterwards, since an ankle that met its limit would jolt the whole body.
    const solved = placeJoints(rig, result.posture);
    for (const foot of level)
      result.posture.rotations[foot] = solved[rig.joints[foot].parent].rotation
        .invert()
        .multiply(placed[foot].rotation);
    return result;
  };
}

/**
 * Coach-trainee correction (Boulic and Thalmann 1992). The coach plays the motion as it is. The trainee meets the
 * constraint first, and with what freedom is left stays as near to the coach as it can. Its departure is then smoothed
 * and the constraint met again, so that a joint which reaches its limit does not show as a jerk.
 */
export function correctionTake(correction: Correction, { rig, beneath }: Setting): Take {
  const [joint, duration] = [rig.index(correction.joint), correction.seconds + 2 * correction.ease];
  const coach = Array.from({ length: Math.ceil(duration / FRAME_TIME) + 1 }, (_, frame) =>
    beneath(frame * FRAME_TIME),
  );
  const ways = departures(
    correction,
    coach.map((posture) => placeJoints(rig, posture)[joint].position),
  );
  const [train, needed] = [
    trainer(rig, correction),
    ways.map((way) => MathUtils.smoothstep(way.length(), 0, 0.004)),
  ];

  let last = restPosture(rig);
  const differences = coach.map((posture, frame) => {
    const trainee = needed[frame]
      ? train(posture, ways[frame], withDifference(posture, last), posture).posture
      : posture;
    return (last = differenceOf(posture, trainee));
  });
  let worst = 0;
  const clip = recordClip(rig, duration, (time) => {
    const frame = Math.round(time / FRAME_TIME);
    if (!needed[frame]) return coach[frame];
    const start = withDifference(coach[frame], smoothed(differences, frame));
    const { posture, misses } = train(coach[frame], ways[frame], start, start);
    worst = Math.max(worst, misses[0]);
    // Where next to nothing is asked, the solver's own slack must not show.
    return mixPostures(coach[frame], posture, needed[frame]);
  });
  const warnings = worst > TOLERANCE ? [`It is out of reach, by up to ${(100 * worst).toFixed(0)} cm`] : [];
  return { duration, warnings, postureAt: (time) => sampleClip(clip, time) };
}
