import { Vector3 } from 'three';
import { cutOuts } from '../channel';
import type { Effort, Hand, HapticDevice } from '../device';
import { Control } from '../mailbox';
import { scalar } from './scalar';

/** Seconds for force to come in, and to go out. */
const RAMP = 1;
const FADE = 0.04;
/** After a tick of more seconds than this, the last force has been on for too long to follow it with another. */
const LONGEST_TICK = 0.02;
/** A window that is silent for this many seconds could not hear the key that stops the force. */
const SILENCE = 1;
/** m/s that no hand reaches while it holds on, and the seconds over which speed is judged. */
const OVERSPEED = 3;
const SPEED_SMOOTHING = 0.005;
/** Metres beyond what that speed explains: an encoder or the line has slipped. */
const JUMP = 0.02;

/** A level that rises slowly to 1 and falls quickly to 0. */
export class Fader {
  level = 0;

  follow(up: boolean, { period }: { period: number }): void {
    this.level = up ? Math.min(1, this.level + period / RAMP) : Math.max(0, this.level - period / FADE);
  }
}

/** The last stage before the wire. Whatever was computed, only what is safe gets past it. */
export class Guard {
  period = 0;
  /** Seconds since the window last spoke. */
  silence = 0;
  /** An index into `cutOuts`. */
  cutOut = 0;
  /** After a cut-out, only a new permit from the user brings the force back. */
  voidPermit = 0;
  private readonly fader = new Fader();
  private readonly velocity = new Vector3();
  private readonly step = new Vector3();
  private readonly last = new Vector3();
  private started = false;

  constructor(private readonly device: HapticDevice) {}

  /** `resting` asks for no force for now, as while the clutch is held. */
  watch(control: Float64Array, hand: Hand, resting: boolean): void {
    const permit = control[Control.permit];
    const cutOut = this.findCutOut(hand);
    if (cutOut && permit) {
      this.cutOut = cutOut;
      this.voidPermit = permit;
    }
    this.silence += this.period;
    this.fader.follow(!resting && this.silence < SILENCE, this);
    if (!permit || permit === this.voidPermit || this.period > LONGEST_TICK) this.fader.level = 0;
  }

  limit(control: Float64Array, effort: Effort): void {
    const { limits } = this.device;
    const { force, torque } = effort;
    const { level } = this.fader;
    const pushing = scalar.length(force).value;
    const turning = scalar.length(torque).value;
    const strongest = Math.min(control[Control.forceLimit], limits.force);
    if (!(level > 0 && strongest > 0 && Number.isFinite(pushing + turning + effort.grip)))
      return effort.clear();
    // Lengths are clamped, not axes, so that the direction holds.
    scalar.set(pushing > strongest ? (level * strongest) / pushing : level).scale(force);
    const mostTorque = (limits.torque * strongest) / limits.force;
    scalar.set(turning > mostTorque ? (level * mostTorque) / turning : level).scale(torque);
    effort.grip = level * Math.max(0, Math.min(effort.grip, limits.grip, strongest));
  }

  private findCutOut(hand: Hand): number {
    const { step, velocity, period } = this;
    if (!this.started) this.last.copy(hand.position);
    this.started = true;
    const distance = scalar.length(step.subVectors(hand.position, this.last)).value;
    if (Number.isFinite(distance)) this.last.copy(hand.position);
    if (!(distance <= JUMP + OVERSPEED * period)) return cutOuts.indexOf('jump');
    scalar.set(SPEED_SMOOTHING).addTo(step, velocity);
    scalar.set(1 / (SPEED_SMOOTHING + period)).scale(velocity.copy(step));
    return scalar.length(velocity).value > OVERSPEED ? cutOuts.indexOf('overspeed') : 0;
  }
}
