import { MathUtils, Quaternion } from 'three';
import type { Joint, Pose } from '../body/body';
import { anglesOf, poseJoints, ROOT_SHIFT, rotationOf } from '../body/pose';
import { SIDES, wayOf } from './bones';

/** Arms that hang between these angles from the vertical leave room for a sleeve, and do not bunch it. */
const [LOWEST_ARM, HIGHEST_ARM] = [MathUtils.degToRad(33), MathUtils.degToRad(52)];
/** The shoulder girdle goes along with an arm, by this share of its turn. */
const GIRDLE_SHARE = 0.2;

/** A scan's rest pose, in which garments are sewn, is an A whatever it was scanned in. This converts poses between the two. */
export class Stance {
  /** The joints at rest. */
  readonly joints: Joint[];
  /** Each joint's turn in the scene, from the scan to rest. */
  private readonly turns: Quaternion[];

  constructor(private readonly scanned: readonly Joint[]) {
    const pose: Pose = {};
    const has = (name: string): boolean => scanned.some((joint) => joint.name === name);
    for (const [side, sign] of SIDES.filter(([each]) => has(`${each}UpperArm`) && has(`${each}LowerArm`))) {
      const { x, y } = wayOf(scanned, `${side}UpperArm`, `${side}LowerArm`);
      const angle = Math.atan2(sign * x, -y);
      const turn = sign * (MathUtils.clamp(angle, LOWEST_ARM, HIGHEST_ARM) - angle);
      const girdle = has(`${side}Shoulder`) ? GIRDLE_SHARE : 0;
      pose[`${side}Shoulder`] = [0, 0, girdle * turn];
      pose[`${side}UpperArm`] = [0, 0, (1 - girdle) * turn];
    }
    const posed = poseJoints(scanned, pose);
    this.turns = posed.map(({ rotation }) => rotation);
    this.joints = scanned.map(({ name, label, parent }, joint) => ({
      name,
      ...(label && { label }),
      parent,
      position: posed[joint].position.toArray(),
    }));
  }

  /** A pose from rest, as one from the scan. The skin is then bent once, and not to rest and back. */
  fromScan(pose: Pose): Pose {
    const converted: Pose = { [ROOT_SHIFT]: pose[ROOT_SHIFT] ?? [0, 0, 0] };
    this.scanned.forEach(({ name, parent }, joint) => {
      const above = this.turns[parent]?.clone().invert() ?? new Quaternion();
      converted[name] = anglesOf(above.multiply(rotationOf(pose, name)).multiply(this.turns[joint]));
    });
    return converted;
  }

  /** The pose that gives back the scan. */
  asScanned(): Pose {
    const pose: Pose = {};
    this.scanned.forEach(({ name, parent }, joint) => {
      const above = this.turns[parent] ?? new Quaternion();
      if (above.angleTo(this.turns[joint]) > 1e-6)
        pose[name] = anglesOf(above.clone().multiply(this.turns[joint].clone().invert()));
    });
    return pose;
  }
}
