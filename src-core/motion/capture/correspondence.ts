import { MathUtils, Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { alignment } from '../anatomy';
import { sides, type Rig, type Side } from '../rig';
import { bonesAt, sampleFrames } from './captured';
import { quantile } from './curves';
import { Hierarchy } from './hierarchy';
import { armJoints, fingerJoints, fingers, legJoints, trunkJoints } from './mapping';
import { inverse, referencePose, type ReferencePose } from './reference-pose';
import type { Capture, Mapping } from './schema';
import { axisVector } from './survey';

/** How a clip's bones stand to a rig's joints. */
export interface Correspondence {
  /** A joint's rotation in the scene is its bone's, times this. */
  offsets: Map<string, Quaternion>;
  /** For each upper arm and thigh that can play: the axis on which the limb folds, in that bone's own frame. */
  hinges: Map<string, Vector3>;
}

const [UP, DOWN, FRONT] = [new Vector3(0, 1, 0), new Vector3(0, -1, 0), new Vector3(0, 0, 1)];

export const wayBetween = (pose: PosedJoint[], from: number, to: number): Vector3 =>
  pose[to].position.clone().sub(pose[from].position).normalize();

/** Works the correspondence out from a reference pose and, where that can mislead, from the motion. */
class Matcher implements Correspondence {
  readonly offsets = new Map<string, Quaternion>();
  readonly hinges = new Map<string, Vector3>();
  private readonly mapping: Mapping;
  private readonly frames: number[];
  private readonly poses: PosedJoint[][];
  private readonly reference: ReferencePose;
  private readonly tree: Hierarchy;

  constructor(
    private readonly rig: Rig,
    private readonly capture: Capture,
  ) {
    const { motion, mapping, skip } = capture;
    this.mapping = mapping;
    this.tree = new Hierarchy(motion.bones);
    this.frames = sampleFrames(motion, skip);
    this.poses = this.frames.map((frame) => bonesAt(motion, frame));
    this.reference = referencePose(motion, mapping, this.frames);

    // Skeletons put the trunk's joints in different places, so these take only their turn from standing upright.
    const upright = alignment(UP, FRONT, this.reference.up, this.reference.front);
    for (const joint of [...trunkJoints, 'leftShoulder', 'rightShoulder']) this.match(joint, upright);
    for (const side of sides) {
      if (this.findHinge(armJoints(side), 1)) this.matchHand(side);
      if (this.findHinge(legJoints(side), -1)) this.matchFoot(side);
    }
  }

  /** Says that `rotation` is the joint's in the reference pose. */
  private match(joint: string, rotation: Quaternion): void {
    const bone = this.mapping[joint];
    if (bone !== undefined && this.rig.has(joint))
      this.offsets.set(joint, inverse(this.reference.pose[bone].rotation).multiply(rotation));
  }

  /** The joint's rotation when what hangs down in the neutral stance points along `way`. */
  private hanging(joint: string, way: Vector3, front: Vector3): Quaternion {
    return alignment(DOWN, FRONT, way, front).multiply(this.rig.anatomy.neutral[this.rig.index(joint)]);
  }

  private way(from: string, to: string): Vector3 | undefined {
    const [start, end] = [this.mapping[from], this.mapping[to]];
    const way =
      start === undefined || end === undefined ? undefined : wayBetween(this.reference.pose, start, end);
    return way?.lengthSq() ? way : undefined;
  }

  /** @param forwards 1 if the limb folds to the front, and -1 if to the back. */
  private findHinge(joints: string[], forwards: number): boolean {
    if (!this.way(joints[0], joints[1]) || !this.way(joints[1], joints[2])) return false;
    const [upper, lower, end] = joints.map((joint) => this.mapping[joint]!);
    const { pose, front } = this.reference;
    // The reference pose decides only for a limb that the clip never bends.
    const hinge = wayBetween(pose, upper, lower)
      .cross(front)
      .setLength(0.01 * forwards * this.poses.length)
      .applyQuaternion(inverse(pose[upper].rotation));
    for (const each of this.poses) {
      const fold = wayBetween(each, upper, lower).cross(wayBetween(each, lower, end));
      const weight = MathUtils.smoothstep(fold.length(), 0.25, 0.6);
      hinge.addScaledVector(fold.applyQuaternion(inverse(each[upper].rotation)), weight);
    }
    this.hinges.set(joints[0], hinge.normalize());
    return true;
  }

  private matchHand(side: Side): void {
    const [upper, lower, hand] = armJoints(side);
    const { pose, front, designed } = this.reference;
    const forearm = this.way(lower, hand)!;
    const hinge = this.hinges.get(upper)!.clone().applyQuaternion(pose[this.mapping[upper]!].rotation);
    const thumbSide =
      this.way(`${side}LittleProximal`, `${side}IndexProximal`) ?? (designed ? front : hinge.cross(forearm));
    this.match(lower, this.hanging(lower, forearm, thumbSide));
    if (this.capture.motion.bones[this.mapping[hand]!].tip) return;
    const palm = this.hanging(hand, this.way(hand, `${side}MiddleProximal`) ?? forearm, thumbSide);
    this.match(hand, palm);

    const chains = fingers.map((finger) => fingerJoints(side, finger).filter((joint) => this.rig.has(joint)));
    if (!chains.flat().some((joint) => this.isEverTurned(joint))) return;
    chains.forEach((chain, finger) => {
      let rotation = palm;
      chain.forEach((joint, segment) => {
        // A thumb rests askew, and differently on each skeleton, so it too takes only its turn.
        const way = finger ? this.way(joint, chain[segment + 1]) : undefined;
        if (way) rotation = this.hanging(joint, way, thumbSide);
        this.match(joint, rotation);
      });
    });
  }

  /** Fingers that were not captured stay in the zero pose. */
  private isEverTurned(joint: string): boolean {
    const bone = this.mapping[joint];
    if (bone === undefined) return false;
    const parent = Math.max(0, this.tree.bones[bone].parent);
    return this.poses.some((pose) => pose[bone].rotation.angleTo(pose[parent].rotation) > 0.01);
  }

  /** Square to the sole, in the foot's own frame: where up is while the foot is at its lowest and not turning. */
  private soleNormal(foot: number): Vector3 {
    const { motion, up } = this.capture;
    const heights = this.poses.map((pose) => pose[foot].position.dot(axisVector(up)));
    const knee = this.tree.bones[foot].parent;
    const shank = this.poses[0][knee]?.position.distanceTo(this.poses[0][foot].position) ?? 0;
    const low = quantile(heights, 0.1) + 0.05 * shank;
    const ahead = Math.ceil(0.05 / motion.frameTime);
    const normal = new Vector3();
    this.poses.forEach((pose, sample) => {
      if (heights[sample] > low) return;
      const turn = bonesAt(motion, this.frames[sample] + ahead)[foot].rotation.angleTo(pose[foot].rotation);
      const speed = turn / (ahead * motion.frameTime);
      if (speed < 1)
        normal.addScaledVector(axisVector(up).applyQuaternion(inverse(pose[foot].rotation)), 1 - speed);
    });
    return normal.normalize();
  }

  private matchFoot(side: Side): void {
    const [, lower, foot] = legJoints(side);
    const bone = this.mapping[foot]!;
    const { pose, front } = this.reference;
    // Legs that are splayed in the zero pose take their soles with them.
    const expected = this.way(foot, lower)!.projectOnPlane(front).normalize();
    const seen = this.soleNormal(bone).applyQuaternion(pose[bone].rotation);
    const normal = seen.dot(expected) > 0.8 ? seen : expected;
    const toes = wayBetween(pose, bone, this.mapping[`${side}Toes`] ?? this.tree.mainLine(bone).at(-1)!);
    const rotation = alignment(UP, FRONT, normal, toes.dot(front) > 0.3 ? toes : front).multiply(
      this.rig.anatomy.neutral[this.rig.index(foot)],
    );
    this.match(foot, rotation);
    this.match(`${side}Toes`, rotation);
  }
}

export function correspond(rig: Rig, capture: Capture): Correspondence {
  const { offsets, hinges } = new Matcher(rig, capture);
  return { offsets, hinges };
}
