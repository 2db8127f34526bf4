import { Quaternion, Vector3 } from 'three';
import type { Joint, Pose } from '../body/body';
import { allowedPose } from '../body/commands';
import { anglesOf, poseJoints } from '../body/pose';
import { command, type Command } from '../document/command';
import type { Scene } from '../document/scene';
import type { Vector } from '../geometry/mesh';
import { orientationOf } from '../geometry/placement';
import type { ViewPose } from '../geometry/view-pose';
import type { Drive, SensorTarget } from './sensor-schema';

/** A character's rest joints, if it has a skeleton. */
export type JointsOf = (character: string) => readonly Joint[] | undefined;
export type Placed = { target: SensorTarget; drive: Drive };

export const sameTarget = (a: SensorTarget, b: SensorTarget): boolean =>
  Object.entries(a).every(([key, value]) => b[key as keyof SensorTarget] === value);

export const objectOf = (
  scene: Scene,
  id: string,
): { name: string; position: Vector; rotation: Vector } | undefined =>
  [...scene.props, ...scene.meshes].find((object) => object.id === id);

const rotationOf = (drive: Drive): Quaternion => new Quaternion().fromArray(drive).normalize();

export const viewOf = (drive: Drive): ViewPose => ({
  rotation: rotationOf(drive),
  target: new Vector3().fromArray(drive, 4),
  distance: drive[7],
});

export const cameraDrive = ({ rotation, target, distance }: ViewPose): Drive => [
  ...rotation.toArray(),
  ...target.toArray(),
  distance,
];

/** Where a joint or an object now is. */
export function presentDrive(scene: Scene, target: SensorTarget, jointsOf: JointsOf): Drive | undefined {
  if (target.kind === 'object') {
    const object = objectOf(scene, target.id);
    return object && [...orientationOf(object).toArray(), ...object.position];
  }
  if (target.kind !== 'joint') return undefined;
  const [joints, character] = [
    jointsOf(target.character),
    scene.characters.find(({ id }) => id === target.character),
  ];
  if (!joints || !character) return undefined;
  return poseJoints(joints, character.pose)[
    joints.findIndex(({ name }) => name === target.joint)
  ]?.rotation.toArray();
}

const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];
/** Each joint's turn in a fist, in radians, from the knuckle outwards. */
const THUMB_FIST = { Metacarpal: 0.3, Proximal: 0.55, Distal: 0.8 };
const FINGER_FIST = { Proximal: 1.25, Intermediate: 1.5, Distal: 0.9 };

function curlFingers(joints: readonly Joint[], side: string, curls: Drive): Pose {
  const names = joints.map(({ name }) => name);
  if (
    !['Hand', ...FINGERS.flatMap((finger) => [`${finger}Proximal`, `${finger}Distal`])].every((name) =>
      names.includes(side + name),
    )
  )
    return {};
  const at = (name: string): Vector3 => new Vector3(...joints[names.indexOf(side + name)].position);
  const across = at('IndexProximal').sub(at('LittleProximal')).normalize();
  const palm = at('MiddleProximal')
    .sub(at('Hand'))
    .cross(across)
    .setLength(side === 'left' ? 1 : -1);
  const pose: Pose = {};
  FINGERS.forEach((finger, index) => {
    // Fingers close towards the palm, and the thumb over them.
    const towards = index ? palm : at('RingProximal').addScaledVector(palm, 0.03).sub(at('ThumbProximal'));
    const axis = at(`${finger}Distal`)
      .sub(at(`${finger}Proximal`))
      .cross(towards)
      .normalize();
    Object.entries(index ? FINGER_FIST : THUMB_FIST).forEach(([segment, angle], order) => {
      const curl = curls[2 * index + Math.min(order, 1)];
      pose[side + finger + segment] = anglesOf(new Quaternion().setFromAxisAngle(axis, angle * curl));
    });
  });
  return pose;
}

const differs = (a: Vector | undefined, b: Vector): boolean =>
  b.some((value, axis) => Math.abs(value - (a?.[axis] ?? 0)) > 1e-5);

/** Turns one figure's joints and fingers as their sensors say, in place. */
export function turnJoints(
  joints: readonly Joint[],
  pose: Pose,
  placed: Placed[],
  allow = (turned: Pose): Pose => turned,
): void {
  const turn = (name: string, angles: Vector): void => {
    const allowed = allow({ [name]: angles })[name];
    if (allowed && differs(pose[name], allowed)) pose[name] = allowed;
  };
  for (const { target, drive } of placed) {
    if (target.kind === 'hand')
      Object.entries(curlFingers(joints, target.side, drive)).forEach((entry) => turn(...entry));
  }
  // Parents first, since a sensor gives its joint's rotation in the scene and not against its parent.
  for (const { name, parent } of joints) {
    const drive = placed.find(({ target }) => target.kind === 'joint' && target.joint === name)?.drive;
    if (!drive) continue;
    const above = poseJoints(joints, pose)[parent]?.rotation ?? new Quaternion();
    turn(name, anglesOf(above.invert().multiply(rotationOf(drive))));
  }
}

/** Puts joints, hands and objects where these say. What has not moved is left as it is, so cloth can rest. */
export function placeTargets(label: string, placed: Placed[], jointsOf: JointsOf): Command {
  return command(label, (scene) => {
    for (const { target, drive } of placed) {
      const object = target.kind === 'object' && objectOf(scene, target.id);
      if (!object) continue;
      const [position, rotation] = [drive.slice(4) as Vector, anglesOf(rotationOf(drive))];
      if (differs(object.position, position) || differs(object.rotation, rotation))
        Object.assign(object, { position, rotation });
    }
    for (const { id, body, pose } of scene.characters) {
      const own = placed.filter(({ target }) => 'character' in target && target.character === id);
      turnJoints((own.length && jointsOf(id)) || [], pose, own, (turned) => allowedPose(body, turned));
    }
  });
}
