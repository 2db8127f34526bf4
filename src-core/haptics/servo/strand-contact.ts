import { Quaternion, Vector3 } from 'three';
import { Control, Model } from '../mailbox';
import { Bristles } from './bristles';
import { BLEND, BREAKTHROUGH, Coupling } from './coupling';
import { scalar } from './scalar';
import type { Stylus } from './stylus';

/** Where nothing tells how a brush is held, it lies across the view with its handle, Z, to the right. */
export const LEVEL = new Quaternion(0.5, 0.5, 0.5, 0.5);
/** Seconds over which a roll that comes from the window is smoothed. */
const ROLLING = 0.05;

/**
 * Renders hair. The bristles are a spring in six axes, which slips wherever it would pull harder than the strands resist.
 * Slipping only ever slackens it, so no change of the hair can give the hand energy.
 */
export class StrandContact extends Coupling {
  /** About the tip, in the scene, as the hand should feel it. */
  readonly feltTorque = new Vector3();
  /** The window's latest steering. */
  control: Float64Array = new Float64Array(Control.size);

  private readonly bristles = new Bristles();
  private readonly torque = new Vector3();
  /** How far the bed has shifted and turned since the bristles were straight, and how far in this tick. */
  private readonly shift = new Vector3();
  private readonly turn = new Vector3();
  private readonly step = new Vector3();
  private readonly spin = new Vector3();
  private readonly lock = new Vector3();
  private readonly change = new Quaternion();
  private readonly rolled = new Quaternion();
  private readonly parts = Float64Array.of(0, 0, 0, 1);
  private roll = 0;
  /** How much of a held lock lies between its roots and the fingers; 0 while none is held. */
  private paidOut = 0;

  render(stylus: Stylus): void {
    const { force, felt, torque, feltTorque, bristles } = this;
    this.receive(stylus);
    this.follow(stylus);
    bristles.catch(this.model, Model.corners, stylus.lifted ? 0 : this.model[Model.segments]);
    this.drag(stylus);
    this.pullLock(stylus);
    this.fade();
    scalar.set(this.freshness.level).scale(feltTorque);
    feltTorque.add(this.spin.crossVectors(bristles.grip, felt));
    torque.add(this.spin.crossVectors(bristles.grip, force));
    this.point.addVectors(bristles.position, bristles.grip);

    // The hair gets what it really bears, whatever the gain.
    scalar.set(stylus.period / this.control[Control.hairGain]).addTo(this.impulse, force);
    scalar.addTo(this.angularImpulse, torque);
  }

  report(state: Float64Array, first: number): void {
    this.write(state, first, this.bristles.count > 0 || this.paidOut > 0, this.bristles.position);
  }

  private follow(stylus: Stylus): void {
    const { bristles, orientation, change, spin, parts, model } = this;
    this.roll += (this.control[Control.roll] - this.roll) * Math.min(1, stylus.period / ROLLING);
    parts[2] = Math.sin(this.roll / 2);
    parts[3] = Math.cos(this.roll / 2);
    if (stylus.turnable) orientation.copy(stylus.orientation);
    else orientation.multiplyQuaternions(stylus.toScene, LEVEL);
    orientation.multiply(this.rolled.fromArray(parts));

    change.copy(bristles.orientation).conjugate().premultiply(orientation);
    const twice = change.w < 0 ? -2 : 2;
    spin.x = twice * change.x;
    spin.y = twice * change.y;
    spin.z = twice * change.z;
    this.step.subVectors(stylus.tip, bristles.position);
    bristles.position.copy(stylus.tip);
    bristles.orientation.copy(orientation);
    bristles.size.fromArray(model, Model.bed);
    bristles.rows = model[Model.rows];
  }

  private drag(stylus: Stylus): void {
    const { bristles, shift, turn, step, spin, force, torque, stiffness, control } = this;
    /** The square of the arm on which the bristles resist a turn. */
    const arm = (bristles.size.x * bristles.size.z) / 4;
    const before = scalar.dot(shift, shift).value + arm * scalar.dot(turn, turn).value;
    step.add(force.crossVectors(spin, bristles.grip));
    bristles.resist(shift.add(step), turn.add(spin));
    const square = scalar.dot(shift, shift).value + arm * scalar.dot(turn, turn).value;
    const strongest = control[Control.forceLimit] * Math.sqrt(square);
    const resisted = Math.min(strongest, bristles.work * control[Control.hairGain] * this.frictionShare);
    // Hair that moves away between two models lets go gradually.
    const easing = Math.sqrt(before / square) * Math.exp(-stylus.period / BLEND);
    const kept = resisted > 0 ? Math.min(1, Math.max(resisted / (stiffness * square), easing)) : 0;
    scalar.set(kept).scale(shift);
    scalar.scale(turn);
    scalar.set(-stiffness).scale(force.copy(shift));
    scalar.set(-stiffness * arm).scale(torque.copy(turn));
    // While they stick, the bristles need the damping of any sampled spring.
    const damping = kept === 1 ? (stiffness * this.lead) / stylus.period : 0;
    scalar.set(-damping).addTo(this.felt.copy(force), step);
    scalar.set(-damping * arm).addTo(this.feltTorque.copy(torque), spin);
  }

  /** A lock slides through the fingers against their friction, and at its end holds them like a cord. */
  private pullLock(stylus: Stylus): void {
    const { model, lock, stiffness } = this;
    const length = stylus.lifted ? 0 : model[Model.lockLength];
    if (!(length > 0 && stiffness > 0)) return void (this.paidOut = 0);
    const distance = scalar.length(lock.fromArray(model, Model.lockRoot).sub(stylus.tip)).value;
    const grip = model[Model.lockGrip] * this.control[Control.hairGain] * this.frictionShare;
    this.paidOut = Math.max(
      this.paidOut || distance,
      Math.min(length, distance - grip / stiffness),
      distance - BREAKTHROUGH * stylus.scale,
    );
    if (!(distance > this.paidOut)) return;
    const tension = stiffness * (distance - this.paidOut);
    const parting = -scalar.dot(this.step, lock).value / distance / stylus.period;
    scalar.set(tension / distance).addTo(this.force, lock);
    scalar.set((tension + stiffness * this.lead * parting) / distance).addTo(this.felt, lock);
  }
}
