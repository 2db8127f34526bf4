import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose } from '../body/body';
import { anglesOf, ROOT_SHIFT, rotationOf, skin, type PosedJoint } from '../body/pose';
import { boundsOf } from '../body/vectors';
import type { JointAngles } from './anatomy';
import { sides, type Rig } from './rig';

/** A `Pose` as solvers want it: each joint's rotation against its parent, in the rig's order, and the root's move from rest. */
export interface Posture {
  rotations: Quaternion[];
  shift: Vector3;
}

export const copyPosture = ({ rotations, shift }: Posture): Posture => ({
  rotations: rotations.map((rotation) => rotation.clone()),
  shift: shift.clone(),
});

export const restPosture = ({ joints }: Rig): Posture => ({
  rotations: joints.map(() => new Quaternion()),
  shift: new Vector3(),
});

/** A pose that does not say where it is stands on the floor. */
export function postureOf(rig: Rig, pose: Pose): Posture {
  const lift = (): number => rig.floor - boundsOf(skin(rig.rest.positions, rig.skeleton, pose)).low[1];
  return {
    rotations: rig.joints.map(({ name }) => rotationOf(pose, name)),
    shift: new Vector3(...(pose[ROOT_SHIFT] ?? [0, lift(), 0])),
  };
}

export function poseOf(names: readonly string[], { rotations, shift }: Posture): Pose {
  const turned = names.flatMap((name, index) =>
    Math.abs(rotations[index].w) < 1 ? [[name, anglesOf(rotations[index])]] : [],
  );
  return { ...Object.fromEntries(turned), [ROOT_SHIFT]: shift.toArray() };
}

/** Forward kinematics: where each joint is in the scene, and how it is turned from rest. */
export function placeJoints({ joints }: Rig, { rotations, shift }: Posture): PosedJoint[] {
  const placed: PosedJoint[] = [];
  joints.forEach(({ parent, position: [x, y, z] }, index) => {
    const [position, rotation] = [new Vector3(x, y, z), rotations[index].clone()];
    if (parent < 0) position.add(shift);
    else {
      const [above, from] = [placed[parent], joints[parent].position];
      position
        .set(x - from[0], y - from[1], z - from[2])
        .applyQuaternion(above.rotation)
        .add(above.position);
      rotation.premultiply(above.rotation);
    }
    placed.push({ position, rotation });
  });
  return placed;
}

/** Where a point that is fixed to a joint, and is at `rest` in the rest pose, has got to. */
export function carriedPoint(
  { joints }: Rig,
  placed: readonly PosedJoint[],
  joint: number,
  rest: Vector3,
): Vector3 {
  const { position, rotation } = placed[joint];
  return rest
    .clone()
    .sub(new Vector3(...joints[joint].position))
    .applyQuaternion(rotation)
    .add(position);
}

/** Moves `posture` a share of the way to `other`. */
export function mixPostures(posture: Posture, other: Posture, share: number): Posture {
  posture.rotations.forEach((rotation, index) => rotation.slerp(other.rotations[index], share));
  posture.shift.lerp(other.shift, share);
  return posture;
}

/** Sets joints by their clinical angles, in degrees. Those that the rig lacks are passed over. */
export function setDegrees(
  rig: Rig,
  posture: Posture,
  angles: Record<string, Readonly<JointAngles>>,
): Posture {
  for (const [name, degrees] of Object.entries(angles)) {
    if (!rig.has(name)) continue;
    const joint = rig.index(name);
    posture.rotations[joint] = rig.anatomy.rotation(joint, degrees.map(MathUtils.degToRad) as JointAngles);
  }
  return posture;
}

/** A place on the floor, and a turn about the vertical from facing +Z. */
export interface Footing {
  x: number;
  z: number;
  heading: number;
}

const UP = new Vector3(0, 1, 0);
export const turnAboutVertical = (angle: number): Quaternion => new Quaternion().setFromAxisAngle(UP, angle);

/** Where the root is, and which way it faces. */
export function footingOf({ joints }: Rig, { rotations: [{ y, w }], shift }: Posture): Footing {
  const [x, , z] = joints[0].position;
  return { x: x + shift.x, z: z + shift.z, heading: 2 * Math.atan(y / (w || 1e-12)) };
}

/** Slides and turns a posture over the floor, as far as takes `from` to `to`. */
export function movePosture({ joints }: Rig, posture: Posture, from: Footing, to: Footing): Posture {
  const [turn, [x, , z]] = [turnAboutVertical(to.heading - from.heading), joints[0].position];
  posture.rotations[0].premultiply(turn);
  posture.shift
    .add({ x: x - from.x, y: 0, z: z - from.z })
    .applyQuaternion(turn)
    .add({ x: to.x - x, y: 0, z: to.z - z });
  return posture;
}

const FINGER_CURLS = { Index: 12, Middle: 18, Ring: 22, Little: 25 };

/** How far from the trunk an arm hangs, in degrees: enough for the wrist to pass the widest of waist and hips. */
export function armClearance(rig: Rig): number {
  const [shoulder, elbow, wrist] = ['UpperArm', 'LowerArm', 'Hand'].map((name) =>
    rig.restPosition(`left${name}`),
  );
  const arms = new Set(sides.flatMap((side) => rig.branch(`${side}UpperArm`)));
  const [upper, lower] = [shoulder.distanceTo(elbow), elbow.distanceTo(wrist)];
  const { positions } = rig.rest;
  let angle = 0.1;
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const drop = shoulder.y - positions[3 * vertex + 1];
    if (drop < 0.8 * upper || drop > upper + 1.4 * lower || arms.has(rig.skeleton.skinJoints[4 * vertex]))
      continue;
    angle = Math.max(angle, Math.atan2(positions[3 * vertex] + 0.032 * rig.stature - shoulder.x, drop));
  }
  return MathUtils.radToDeg(angle);
}

const standing = new WeakMap<Rig, Posture>();

/** At ease, with the legs as they rest. Motion starts from this; a creature's starts from rest. */
export function standingPosture(rig: Rig): Posture {
  if (!standing.has(rig)) {
    const posture = restPosture(rig);
    for (const side of rig.isHumanoid ? sides : []) {
      setDegrees(rig, posture, {
        [`${side}Shoulder`]: [0, -3, 0],
        [`${side}UpperArm`]: [-3, armClearance(rig) + 3, -12],
        [`${side}LowerArm`]: [16, 0, -5],
        [`${side}Hand`]: [4, -3, 0],
      });
      for (const [finger, curl] of Object.entries(FINGER_CURLS))
        setDegrees(rig, posture, {
          [`${side}${finger}Proximal`]: [curl, 0, 0],
          [`${side}${finger}Intermediate`]: [curl + 8, 0, 0],
          [`${side}${finger}Distal`]: [curl / 2, 0, 0],
        });
    }
    standing.set(rig, posture);
  }
  return copyPosture(standing.get(rig)!);
}
