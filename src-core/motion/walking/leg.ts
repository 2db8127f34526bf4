import { Quaternion, Vector3 } from 'three';
import { legOf, type Limb } from '../limb';
import { turnAboutVertical, type Footing } from '../posture';
import type { Rig, Side } from '../rig';

const ACROSS = new Vector3(1, 0, 0);
/** Toes up is positive. */
export const pitched = (pitch: number): Quaternion => new Quaternion().setFromAxisAngle(ACROSS, -pitch);

/** A leg's measures. Points of the foot are given from the ankle, with the foot flat and pointing along +Z. */
export class Leg {
  readonly limb: Limb;
  readonly toes?: number;
  /** From the root, at rest. */
  readonly hip: Vector3;
  /** Where the ankle stands, and how the foot is turned, against the figure's own footing. */
  readonly stance: Footing;
  readonly ankleHeight: number;
  private readonly heel: Vector3;
  private readonly ball: Vector3;
  private readonly tip: Vector3;
  private readonly bones: [thigh: number, shank: number];

  constructor(
    private readonly rig: Rig,
    readonly side: Side,
  ) {
    this.limb = legOf(rig, side);
    const [root, hip, knee, ankle] = [0, ...this.limb].map(
      (joint) => new Vector3(...rig.joints[joint].position),
    );
    const neutral = rig.anatomy.neutral[this.limb[2]];
    this.bones = [hip.distanceTo(knee), knee.distanceTo(ankle)];
    this.hip = hip.sub(root);
    this.stance = {
      x: ankle.x - root.x,
      z: ankle.z - root.z,
      heading: -2 * Math.atan(neutral.y / neutral.w),
    };
    this.ankleHeight = ankle.y - rig.floor;

    const [own, point] = [rig.branch(`${side}Foot`), new Vector3()];
    let [back, front] = [0, 0];
    for (let vertex = 0; vertex < rig.rest.positions.length / 3; vertex++) {
      if (!own.includes(rig.skeleton.skinJoints[4 * vertex])) continue;
      const { z } = point
        .fromArray(rig.rest.positions, 3 * vertex)
        .sub(ankle)
        .applyQuaternion(neutral);
      [back, front] = [Math.min(back, z), Math.max(front, z)];
    }
    // A heel is round, so it touches ahead of its rearmost point.
    this.heel = new Vector3(0, -this.ankleHeight, 0.75 * back);
    this.tip = new Vector3(0, -this.ankleHeight, front);
    this.toes = rig.has(`${side}Toes`) ? rig.index(`${side}Toes`) : undefined;
    this.ball = this.toes ? rig.restPosition(`${side}Toes`).sub(ankle).applyQuaternion(neutral) : this.tip;
  }

  /** From hip to ankle. */
  span(knee: number): number {
    const [thigh, shank] = this.bones;
    return Math.sqrt(thigh ** 2 + shank ** 2 + 2 * thigh * shank * Math.cos(knee));
  }

  /** The ankle of a foot that rocks on its print: about the heel with the toes up, and about the ball with the heel up. */
  ankleOn({ x, z, heading }: Footing, pitch: number): Vector3 {
    const pivot = pitch > 0 ? this.heel : this.ball;
    const moved = pivot.clone().sub(pivot.clone().applyQuaternion(pitched(pitch)));
    return moved
      .applyQuaternion(turnAboutVertical(heading))
      .add({ x, y: this.rig.floor + this.ankleHeight, z });
  }

  /** The least height of the ankle that keeps heel and toes out of the floor. */
  leastHeight(pitch: number, toeLift: number): number {
    const tip = this.tip
      .clone()
      .sub(this.ball)
      .applyQuaternion(pitched(this.toes ? toeLift : 0))
      .add(this.ball);
    return (
      this.rig.floor -
      Math.min(...[this.heel.clone(), tip].map((point) => point.applyQuaternion(pitched(pitch)).y))
    );
  }
}
