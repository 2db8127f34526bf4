import { Quaternion, Vector3 } from 'three';
import type { Hand, HapticDevice } from '../device';
import { Control } from '../mailbox';
import { scalar } from './scalar';

/** In metres of the hand. */
export const TIP_RADIUS = 0.0015;
/** The camera comes in frames; this many seconds of smoothing keep them from being felt as steps. */
const SMOOTHING = 0.03;
/** A change of view beyond this share of the workspace, or half this many radians, is a cut and not a movement. */
const CUT = 0.25;
/** The second button. */
const CLUTCH_BUTTON = 2;

/** The hand as it lies in the scene: the workspace follows the camera, and a clutch lets the hand move alone. */
export class Stylus {
  /** The seconds since the last tick. */
  period = 0;
  readonly tip = new Vector3();
  /** From where the device holds the stylus to its tip, in the hand's frame. */
  readonly lever = new Vector3();
  readonly orientation = new Quaternion();
  /** Turns the hand's frame into the scene's, and back. */
  readonly toScene = new Quaternion();
  readonly toHand = new Quaternion();
  scale = 1;
  clutched = false;
  /** Whether the device has ever told how it is turned. */
  turnable = false;
  /** How far the tip has moved in this tick. */
  travel = 0;
  /** It has been put somewhere else, or is off the scene: what it touched is let go. */
  lifted = true;

  private readonly unturnedLever: Vector3;
  private readonly centre = new Vector3();
  private readonly turn = Float64Array.of(0, 0, 0, 1);
  private readonly offset = new Vector3();
  private readonly lastHand = new Vector3();
  private readonly place = new Vector3();
  private recentrings = -1;

  constructor(private readonly device: HapticDevice) {
    // The longest tip whose push turns the handle no more stiffly than the device can hold: k l² = k_turn.
    const { turningStiffness, stiffness } = device.limits;
    this.unturnedLever = new Vector3(0, 0, -Math.sqrt(turningStiffness / stiffness));
  }

  follow(control: Float64Array, hand: Hand): void {
    this.followView(control);
    this.clutched = control[Control.clutch] > 0 || (hand.buttons & CLUTCH_BUTTON) > 0;
    if (this.clutched) this.offset.add(hand.position).sub(this.lastHand);
    this.lastHand.copy(hand.position);
    this.turnable ||= !this.device.onScreen && hand.orientation.w !== 1;

    this.lever.copy(this.unturnedLever).applyQuaternion(hand.orientation);
    const { place } = this;
    place.subVectors(hand.position, this.offset).add(this.lever).applyQuaternion(this.toScene);
    scalar.set(this.scale).scale(place);
    this.travel = scalar.distance(place.add(this.centre), this.tip).value;
    this.tip.copy(place);
    this.orientation.multiplyQuaternions(this.toScene, hand.orientation);
  }

  private followView(control: Float64Array): void {
    const { centre, turn, place } = this;
    const viewRadius = control[Control.viewRadius];
    const scale = viewRadius / this.device.limits.reach;
    let cosine = 0;
    for (let part = 0; part < 4; part++) cosine += turn[part] * control[Control.orientation + part];
    place.fromArray(control, Control.centre).sub(centre);

    const cut =
      scalar.length(place).value > CUT * viewRadius ||
      Math.abs(cosine) < Math.cos(CUT) ||
      Math.abs(scale - this.scale) > 2 * CUT * scale;
    this.lifted = this.device.onScreen ? !control[Control.pushing] : cut;
    if (this.recentrings !== control[Control.recentrings]) {
      this.recentrings = control[Control.recentrings];
      this.offset.set(0, 0, 0);
      this.lifted = true;
    }
    const share = this.lifted ? 1 : 1 - Math.exp(-this.period / SMOOTHING);
    scalar.set(share).addTo(centre, place);
    this.scale += (scale - this.scale) * share;
    let square = 0;
    for (let part = 0; part < 4; part++) {
      turn[part] += ((cosine < 0 ? -1 : 1) * control[Control.orientation + part] - turn[part]) * share;
      square += turn[part] * turn[part];
    }
    for (let part = 0; part < 4; part++) turn[part] /= Math.sqrt(square);
    this.toScene.fromArray(turn);
    this.toHand.copy(this.toScene).conjugate();
  }
}
