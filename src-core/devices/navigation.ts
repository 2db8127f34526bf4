import { MathUtils, Quaternion, Vector3 } from 'three';
import { eyeOf, inScene, turnedAbout, turntable, zoomedAbout, type ViewPose } from '../geometry/view-pose';
import type { DeviceTraits } from './contract';
import type { NavigationMode, Profile } from './profile';
import type { Sample } from './sample';

/** Three moves and three turns in the view frame, as shares of the full push or of the full speed. */
export type Twist = readonly number[];
export const STILL: Twist = [0, 0, 0, 0, 0, 0];
export const isStill = (twist: Twist): boolean => twist.every((value) => value === 0);

/** At full speed, each second: a share of the distance to the target, the logarithm of the zoom, and radians. */
const [PAN, ZOOM, TURN] = [0.6, 1.8, 2.6];
/** Through a long lens, turning the head sweeps the picture much faster than circling does. */
const LOOK = 0.25;
const LONGEST_STEP = 1 / 500;

/** How far each axis is pushed, from -1 to 1. */
export function deflectionOf({ translation, rotation }: Sample, { fullScale }: DeviceTraits): Twist {
  if (!translation || !rotation || !fullScale) return STILL;
  return [
    ...translation.map((count) => count / fullScale.translation),
    ...rotation.map((count) => count / fullScale.rotation),
  ].map((share) => MathUtils.clamp(share, -1, 1));
}

/** It starts from zero at the dead zone's edge, so the view never jumps into motion. */
export function response(push: number, { deadZone, curve }: Pick<Profile, 'deadZone' | 'curve'>): number {
  const beyond = (Math.abs(push) - deadZone) / (1 - deadZone);
  return beyond > 0 ? Math.sign(push) * beyond ** curve : 0;
}

/** The push on each of the profile's axes. */
export function assigned([x, y, z, ...turns]: Twist, { liftToZoom }: Profile): Twist {
  return liftToZoom ? [x, 0 - z, y, ...turns] : [x, y, z, ...turns];
}

export function twistOf(deflection: Twist, profile: Profile, only?: 'moves' | 'turns'): Twist {
  const locked = (axis: number): boolean =>
    axis < 3 ? only === 'turns' : only === 'moves' || profile.rotationLock;
  const pushes = assigned(deflection, profile).map((push, axis) =>
    locked(axis) || !profile.axes[axis].speed ? 0 : push,
  );
  const hardest = pushes.map(Math.abs).indexOf(Math.max(...pushes.map(Math.abs)));
  return pushes.map((push, axis) => {
    const { speed, inverted } = profile.axes[axis];
    if (profile.dominantAxis && axis !== hardest) return 0;
    return response(inverted ? -push : push, profile) * speed * profile.speed || 0;
  });
}

export interface Steering {
  mode: NavigationMode;
  horizonLock: boolean;
  orthographic?: boolean;
  /** What the view circles; without one, its target. */
  pivot?: Vector3;
}

/** The rotation about the view's axes by these angles at once. */
function turnOf(view: ViewPose, x: number, y: number, z: number): Quaternion {
  const axis = inScene(view, x, y, z);
  const angle = axis.length();
  return new Quaternion().setFromAxisAngle(axis.normalize(), angle);
}

/** The view after a short time at this speed. */
export function steered(view: ViewPose, twist: Twist, seconds: number, steering: Steering): ViewPose {
  const { mode, horizonLock, orthographic, pivot } = steering;
  const holdsModel = mode === 'object' || mode === '2d';
  // Moving the model one way is moving the camera the other.
  const [x, y, z, tilt, spin, roll] = twist.map((speed) => speed * seconds * (holdsModel ? -1 : 1));
  const zooms = holdsModel || orthographic || mode === 'target-camera';

  const reach = PAN * view.distance;
  const forwards = zooms ? 0 : z * ZOOM * 0.5 * view.distance;
  const shift = inScene(view, x * reach, y * reach, forwards);
  if (mode === 'helicopter') {
    const right = inScene(view, 1, 0, 0).setY(0).normalize();
    shift.set(right.x * x * reach - right.z * forwards, y * reach, right.z * x * reach + right.x * forwards);
  }
  let next = { ...view, target: shift.add(view.target) };
  if (zooms) next = zoomedAbout(next, next.target, Math.exp(z * ZOOM));
  if (mode === '2d') return next;

  const circles = holdsModel || mode === 'target-camera';
  const rate = TURN * (circles ? 1 : LOOK);
  const turn =
    horizonLock || mode === 'helicopter'
      ? turntable(next, spin * rate, tilt * rate)
      : turnOf(next, tilt * rate, spin * rate, roll * TURN);
  return turnedAbout(next, circles ? (pivot ?? next.target) : eyeOf(next), turn);
}

/** The 2D mode on a flat page: how far the page slides right and up, as shares of its height, and its growth. */
export function steeredFlat([x, y, z]: Twist, seconds: number): { right: number; up: number; zoom: number } {
  return { right: x * seconds, up: y * seconds, zoom: Math.exp(z * seconds * ZOOM) };
}

/** How far something has been moved, and turned about its own centre, in the scene's frame. */
export interface Motion {
  translation: Vector3;
  rotation: Quaternion;
}

/** A held object after a short time at this speed. It copies the cap, as the view shows it. */
export function carried(motion: Motion, twist: Twist, seconds: number, view: ViewPose): Motion {
  const [x, y, z, tilt, spin, roll] = twist.map((speed) => speed * seconds);
  return {
    translation: inScene(view, x, y, z)
      .multiplyScalar(0.5 * PAN * view.distance)
      .add(motion.translation),
    rotation: turnOf(view, tilt * TURN, spin * TURN, roll * TURN)
      .multiply(motion.rotation)
      .normalize(),
  };
}

/**
 * A cap's speed over time. Each speed counts from the moment that the host read it, whenever frames fall, so a
 * push goes equally far at any frame rate. A change that arrives after its moment takes back the excess.
 */
export class CapTimeline {
  private changes: { time: number; twist: Twist }[] = [];
  private twist = STILL;
  private time = 0;

  get atRest(): boolean {
    return isStill(this.twist) && this.changes.every(({ twist }) => isStill(twist));
  }

  change(time: number, twist: Twist): void {
    this.changes.push({ time, twist });
  }

  /** Folds `step` over short steps up to `now`. Their times may be negative. */
  advance<State>(
    now: number,
    start: State,
    step: (state: State, twist: Twist, seconds: number) => State,
  ): State {
    let state = start;
    for (const { time, twist } of [...this.changes.splice(0), { time: now, twist: undefined }]) {
      const seconds = time - this.time;
      const steps = isStill(this.twist) ? 0 : Math.ceil(Math.abs(seconds) / LONGEST_STEP);
      for (let count = 0; count < steps; count++) state = step(state, this.twist, seconds / steps);
      this.time = time;
      this.twist = twist ?? this.twist;
    }
    return state;
  }
}
