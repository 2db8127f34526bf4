import { MathUtils, Quaternion, Vector3 } from 'three';
import type { DesignJoint } from '../design';
import { isHuman, isHumanoidJoint } from '../humanoid';
import { indexOfJoint, SHORTEST_BONE, successorsOf } from '../skeleton';
import type { Influences } from './net';

/** Each run of joints that one tube of skin follows, parents' first. The template's own have none. */
export function limbsOf(joints: readonly DesignJoint[]): number[][] {
  const [successors, human] = [successorsOf(joints), isHuman(joints)];
  const from = (index: number): number[] => (index < 0 ? [] : [index, ...from(successors[index])]);
  return [...joints.keys()]
    .filter((index) => !successors.includes(index) && !(human && isHumanoidJoint(joints[index].id)))
    .map(from);
}

/** One cross-section of a tube. `frame` takes +Z along the bone. */
export interface Station {
  position: Vector3;
  frame: Quaternion;
  radius: number;
  influences: Influences;
}

const ALONG = new Vector3(0, 0, 1);
/** Of a bone, the share at either end over which cross-sections turn to meet the next bone's. */
const TURNING = 0.4;

/** A limb's bones as one line, measured in bones: station 1.5 is the middle of the second. */
export class LimbPath {
  readonly points: Vector3[];
  /** The joint at each point. A branch starts at its parent. */
  readonly joints: number[];
  private readonly radii: number[];
  private readonly frames: Quaternion[] = [];

  constructor(joints: readonly DesignJoint[], limb: number[]) {
    const parent = indexOfJoint(joints, joints[limb[0]].parent);
    this.joints = parent < 0 ? limb : [parent, ...limb];
    this.points = this.joints.map((index) => new Vector3(...joints[index].position));
    this.radii = this.joints.map((index) => joints[index === parent ? limb[0] : index].radius);
    let tangent = new Vector3(0, 1, 0);
    let frame: Quaternion | undefined;
    for (let bone = 0; bone < Math.max(1, this.bones); bone++) {
      const offset = (this.points[bone + 1] ?? this.points[bone]).clone().sub(this.points[bone]);
      const next = offset.length() < SHORTEST_BONE ? tangent : offset.normalize();
      // Each frame is the one before, turned by the least rotation, so that the tube does not twist.
      frame = new Quaternion()
        .setFromUnitVectors(frame ? tangent : ALONG, next)
        .multiply(frame ?? new Quaternion());
      this.frames.push(frame);
      tangent = next;
    }
  }

  get bones(): number {
    return this.points.length - 1;
  }

  /** At a joint the cross-section halves the angle between its bones, as in Shen and Thalmann. */
  at(station: number): Station {
    const bone = MathUtils.clamp(Math.floor(station), 0, Math.max(0, this.bones - 1));
    const [along, next] = [station - bone, Math.min(bone + 1, this.bones)];
    const before = bone ? 1 - MathUtils.smoothstep(along, -TURNING, TURNING) : 0;
    const after = MathUtils.smoothstep(along, 1 - TURNING, 1 + TURNING);
    const frame = this.frames[bone].clone();
    if (before) frame.slerp(this.frames[bone - 1], before);
    if (after) frame.slerp(this.frames[bone + 1] ?? frame, after);
    return {
      position: this.points[bone].clone().lerp(this.points[next], along),
      frame,
      radius: MathUtils.lerp(this.radii[bone], this.radii[next], Math.min(along, 1)),
      influences: [
        [this.joints[Math.max(0, bone - 1)], before],
        [this.joints[bone], 1 - before - after],
        [this.joints[next], after],
      ],
    };
  }
}
