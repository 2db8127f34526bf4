import { Quaternion, Vector3 } from 'three';
import type { Character } from '../../document/scene';
import { pin, type Goal } from '../ik/goal';
import { solveIk, withAncestors } from '../ik/solve';
import { copyPosture, placeJoints, type Posture } from '../posture';
import type { Rig } from '../rig';

/** All of a gesture so far, in the scene. */
export interface Change {
  translation: Vector3;
  rotation: Quaternion;
}

/** A joint that has been taken hold of. It gives the posture for each change since then. */
export type Handle = (change: Change) => Posture;

/** The feet, until the user says otherwise. */
export function pinsOf(rig: Rig, { pinned }: Pick<Character, 'pinned'>): string[] {
  const feet = (): string[] => rig.joints.map(({ name }) => name).filter((name) => /Foot\d*$/.test(name));
  return pinned?.filter((name) => rig.has(name)) ?? feet();
}

/** Forward kinematics: the joint turns within its limits, with all that hangs from it. The root moves too. */
export function turnHandle(rig: Rig, start: Posture, joint: number): Handle {
  const placed = placeJoints(rig, start);
  const above = placed[rig.joints[joint].parent]?.rotation;
  return ({ translation, rotation }) => {
    const posture = copyPosture(start);
    const turned = rotation.clone().multiply(placed[joint].rotation);
    posture.rotations[joint] = above
      ? rig.anatomy.limit(joint, turned.premultiply(above.clone().invert()))
      : turned;
    if (!above) posture.shift.add(translation);
    return posture;
  };
}

/** A joint and those above it, up to where the skeleton branches. */
function limbOf(rig: Rig, joint: number): number[] {
  const chain = withAncestors(rig, [joint]);
  const branches = (each: number): boolean => rig.joints.filter(({ parent }) => parent === each).length > 1;
  return chain.slice(chain.slice(0, -1).findLastIndex(branches) + 1);
}

const keepsItsTurn = (name: string): boolean => /(Foot\d*|Toes|Hand|^head|^hips)$/.test(name);
const isFinger = (name: string): boolean => /Metacarpal|Proximal|Intermediate|Distal/.test(name);

/** Inverse kinematics: the joint follows, and the pinned ones stay. Without `wholeBody`, only its limb gives. */
export function reachHandle(
  rig: Rig,
  start: Posture,
  joint: number,
  pinned: readonly string[],
  wholeBody = true,
): Handle {
  const placed = placeJoints(rig, start);
  const { name } = rig.joints[joint];
  const carried = rig.branch(name);
  // Lifting a foot by its toes must not be barred by the foot's own pin.
  const freed = (each: string): boolean =>
    each === name || (name.endsWith('Toes') && rig.index(each) === rig.joints[joint].parent);
  const pins = pinned
    .filter((each) => !freed(each))
    .map((each): Goal => {
      const goal = pin(placed, rig.index(each));
      return keepsItsTurn(each) ? goal : { ...goal, rotation: undefined };
    });
  const local = isFinger(name) || (!wholeBody && joint > 0);
  const joints = local ? [...limbOf(rig, joint), ...carried] : undefined;
  let last = start;
  return ({ translation, rotation }) => {
    const goals: Goal[] = [...pins, { joint, position: placed[joint].position.clone().add(translation) }];
    const turned = rotation.angleTo(new Quaternion()) > 1e-4;
    if (turned || joint === 0 || (pinned.includes(name) && keepsItsTurn(name)))
      goals.push({ joint, rotation: rotation.clone().multiply(placed[joint].rotation), weight: 0.05 });
    last = solveIk(rig, last, goals, { reference: start, joints }).posture;
    return last;
  };
}
