import { Vector3, type Quaternion } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { Prop } from '../../document/prop';
import { textCell } from '../../formats/csv';
import type { JointAngles } from '../anatomy';
import { frameCount, frameOf, type Clip } from '../clip';
import { placeJoints, restPosture } from '../posture';
import type { Rig } from '../rig';
import { inverseDynamics } from './inverse';
import { linksOf, stateOf, turnBetween, type Acceleration, type Link, type LinkState } from './links';
import { Obstacles } from './obstacles';
import { shapesOf } from './shapes';
import { imbalanceOf, shareSupport, supportsOf } from './support';

export const torqueNames = ['flexion', 'abduction', 'twist'] as const;

/** What a clip asks of a body, frame by frame, as plain data. */
export interface Torques {
  frameTime: number;
  /** By joint, in N·m: what its muscles exert in the sense of each of its three angles. */
  joints: Record<string, Float32Array[]>;
  /** By the joint of each part that ever bears weight: the upward force on it, in N. */
  supports: Record<string, Float32Array>;
  /** In N: the level push that the motion would need to keep its balance. A true motion needs none. */
  imbalance: Float32Array;
}

/** Rates are taken over this many frames either way, which leaves out the jitter of a recording. */
const SPAN = 2;

function differentiate(
  before: PosedJoint,
  now: PosedJoint,
  after: PosedJoint,
  seconds: number,
): [LinkState, Acceleration] {
  const [arriving, leaving] = [stateOf(before, now, seconds), stateOf(now, after, seconds)];
  const acceleration = {
    linear: leaving.velocity.clone().sub(arriving.velocity).divideScalar(seconds),
    angular: leaving.spin.clone().sub(arriving.spin).divideScalar(seconds),
  };
  arriving.velocity.lerp(leaving.velocity, 0.5);
  arriving.spin.lerp(leaving.spin, 0.5);
  return [arriving, acceleration];
}

function centreOf(links: readonly Link[], states: readonly LinkState[]): Vector3 {
  const total = links.reduce((sum, { mass }) => sum + mass, 0);
  return links.reduce((sum, { mass, centre }, index) => {
    const { position, rotation } = states[index];
    return sum.addScaledVector(centre.clone().applyQuaternion(rotation).add(position), mass / total);
  }, new Vector3());
}

/** In the parent's frame: the axes about which a joint's three angles turn it, as it now stands. */
export function axesOf({ anatomy }: Rig, joint: number, rotation: Quaternion): Vector3[] {
  const angles = anatomy.angles(joint, rotation);
  const nudged = (axis: number, by: number): Quaternion =>
    anatomy.rotation(joint, angles.with(axis, angles[axis] + by) as JointAngles);
  return [0, 1, 2].map((axis) => turnBetween(nudged(axis, -1e-3), nudged(axis, 1e-3)).normalize());
}

/** The inverse dynamics of a clip. Its first and last frames take their rates from the nearest that have any. */
export function torquesOf(rig: Rig, clip: Clip, props: readonly Prop[] = []): Torques {
  const [links, obstacles, frames] = [linksOf(rig), new Obstacles(props), frameCount(clip)];
  const shapes = shapesOf(rig, links, restPosture(rig));
  const span = Math.min(SPAN, (frames - 1) >> 1);
  const torques: Torques = {
    frameTime: clip.frameTime,
    joints: {},
    supports: {},
    imbalance: new Float32Array(frames),
  };
  for (let frame = 0; frame < frames; frame++) {
    const middle = Math.min(Math.max(frame, span), frames - 1 - span);
    const postures = [-span, 0, span].map((away) => frameOf(clip, middle + away));
    const [before, now, after] = postures.map((posture) => placeJoints(rig, posture));
    const rates = links.map(({ joint }) =>
      differentiate(before[joint], now[joint], after[joint], (span || 1) * clip.frameTime),
    );
    const [states, accelerations] = [
      rates.map(([state]) => state),
      rates.map(([, acceleration]) => acceleration),
    ];
    const [needed] = inverseDynamics(links, states, accelerations);
    const [centre, supports] = [centreOf(links, states), supportsOf(shapes, states, rig.floor, obstacles)];
    needed.moment.add(states[0].position.clone().sub(centre).cross(needed.force));
    const imbalance = imbalanceOf(needed, centre, supports);
    needed.force.add(imbalance);
    torques.imbalance[frame] = imbalance.length();
    const reactions = shareSupport(needed, centre, supports, states);
    inverseDynamics(links, states, accelerations, reactions).forEach(({ moment }, index) => {
      const { joint } = links[index];
      const { name, parent } = rig.joints[joint];
      const reaction = reactions.get(index);
      if (reaction) (torques.supports[name] ??= new Float32Array(frames))[frame] = reaction.force.y;
      if (parent < 0) return;
      const rows = (torques.joints[name] ??= torqueNames.map(() => new Float32Array(frames)));
      axesOf(rig, joint, postures[1].rotations[joint]).forEach((axis, row) => {
        rows[row][frame] = axis.applyQuaternion(now[parent].rotation).dot(moment);
      });
    });
  }
  return torques;
}

/** A row for each frame. @param labelOf What to call a joint. */
export function torqueTable(
  { frameTime, joints, supports, imbalance }: Torques,
  labelOf: (joint: string) => string,
): string {
  const columns = [
    ...Object.entries(joints).flatMap(([joint, rows]) =>
      rows.map((values, axis) => ({ title: `${labelOf(joint)} ${torqueNames[axis]} (N m)`, values })),
    ),
    ...Object.entries(supports).map(([joint, values]) => ({
      title: `${labelOf(joint)} support (N)`,
      values,
    })),
    { title: 'Imbalance (N)', values: imbalance },
  ];
  const rows = Array.from(imbalance, (_, frame) => [
    (frame * frameTime).toFixed(4),
    ...columns.map(({ values }) => values[frame].toFixed(3)),
  ]);
  return [['Time (s)', ...columns.map(({ title }) => title)].map(textCell), ...rows]
    .map((row) => `${row.join()}\r\n`)
    .join('');
}
