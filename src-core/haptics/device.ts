import { Quaternion, Vector3 } from 'three';

/** What a haptic device can bear in a steady loop. A capability that it lacks is 0. */
export interface DeviceLimits {
  /** N, N/m and N s/m. */
  force: number;
  stiffness: number;
  damping: number;
  /** The radius of its workspace. */
  reach: number;
  /** N m and N m/rad. */
  torque: number;
  turningStiffness: number;
  /** N, of a powered pinch. */
  grip: number;
}

export interface HapticDevice {
  name: string;
  limits: DeviceLimits;
  /** It has no motors, and the pointer may take it anywhere at once. */
  onScreen?: boolean;
}

const limits = (force: number, stiffness: number, damping: number, reach: number): DeviceLimits => ({
  force,
  stiffness,
  damping,
  reach,
  torque: 0,
  turningStiffness: 0,
  grip: 0,
});

/** The working values of CHAI3D's and Haply's device classes, which lie well below the datasheets' peaks. */
export const deviceLimits = {
  inverse3: limits(10, 1000, 6, 0.15),
  pantograph: limits(5, 300, 2, 0.1),
  falcon: limits(8, 3000, 20, 0.04),
  omega: limits(12, 5000, 30, 0.075),
  sigma: { ...limits(12, 4000, 30, 0.075), torque: 0.2, turningStiffness: 1 },
  lambda: { ...limits(12, 8000, 30, 0.1125), torque: 0.2, turningStiffness: 1 },
  touch: limits(3.3, 400, 4, 0.075),
  omni: limits(3.3, 700, 5, 0.1),
  premium: { ...limits(8.5, 800, 5, 0.12), torque: 0.188, turningStiffness: 0.3 },
} satisfies Record<string, DeviceLimits>;

export const onScreenStylus: HapticDevice = {
  name: 'On-screen stylus',
  limits: deviceLimits.inverse3,
  onScreen: true,
};

/** What a driver reads: in the view frame (x right, y up, z towards the user), from the workspace's centre. */
export class Hand {
  /** Seconds, on any steady clock. */
  time = 0;
  readonly position = new Vector3();
  /** Unturned, the stylus points away from the user. */
  readonly orientation = new Quaternion();
  /** A bit for each. */
  buttons = 0;
  /** Between thumb and finger. */
  gap = Infinity;
}

/** What a driver writes, in the same frame. A positive grip opens the fingers. */
export class Effort {
  readonly force = new Vector3();
  readonly torque = new Vector3();
  grip = 0;

  clear(): void {
    this.force.set(0, 0, 0);
    this.torque.set(0, 0, 0);
    this.grip = 0;
  }
}
