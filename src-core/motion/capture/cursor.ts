import type { PosedJoint } from '../../body/pose';
import { partsOfJoints, type BodyPart } from '../body-parts';
import { frameCount, type Clip } from '../clip';
import { placeJoints, restPosture, type Posture } from '../posture';
import type { Rig } from '../rig';

/** One frame of a clip at a time, in the same objects throughout: a solver passes over a clip many times. */
export class Cursor {
  readonly frames: number;
  readonly posture: Posture;
  readonly placed: PosedJoint[];
  private readonly joints: number[];
  private frame = 0;

  /** @param parts It leaves all other joints alone. */
  constructor(
    readonly rig: Rig,
    readonly clip: Clip,
    parts: readonly BodyPart[] = ['legs'],
  ) {
    this.frames = frameCount(clip);
    this.posture = restPosture(rig);
    this.placed = placeJoints(rig, this.posture);
    this.joints = partsOfJoints(rig).flatMap((part, joint) => (parts.includes(part) ? joint : []));
  }

  load(frame: number): PosedJoint[] {
    this.read(frame);
    return this.place();
  }

  /** Without placing the joints. */
  read(frame: number): Posture {
    const { rotations, shift } = this.posture;
    this.frame = frame;
    for (const joint of this.joints)
      rotations[joint].fromArray(this.clip.rotations, 4 * (frame * rotations.length + joint));
    shift.fromArray(this.clip.shifts, 3 * frame);
    return this.posture;
  }

  /** Brings `placed` up to date with `posture`. */
  place(): PosedJoint[] {
    const { rig, posture, placed } = this;
    for (const joint of this.joints) {
      const { parent, position: rest } = rig.joints[joint];
      const { position, rotation } = placed[joint];
      if (parent < 0) {
        position.fromArray(rest).add(posture.shift);
        rotation.copy(posture.rotations[joint]);
        continue;
      }
      const from = rig.joints[parent].position;
      position.set(rest[0] - from[0], rest[1] - from[1], rest[2] - from[2]);
      position.applyQuaternion(placed[parent].rotation).add(placed[parent].position);
      rotation.multiplyQuaternions(placed[parent].rotation, posture.rotations[joint]);
    }
    return placed;
  }

  save(): void {
    const { rotations, shift } = this.posture;
    for (const joint of this.joints)
      rotations[joint].toArray(this.clip.rotations, 4 * (this.frame * rotations.length + joint));
    shift.toArray(this.clip.shifts, 3 * this.frame);
  }
}

export const ALL_BUT_FINGERS: BodyPart[] = ['legs', 'trunk', 'head', 'leftArm', 'rightArm'];
