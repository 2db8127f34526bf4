import type { Vector } from '../geometry/mesh';

/** x, y, z, w. */
export type Orientation = [number, number, number, number];

/** What a device has just said. It holds only what that message held. */
export interface Sample {
  /** A cap's deflection in the view frame, in the device's counts. The two always come together. */
  translation?: Vector;
  rotation?: Vector;
  /** In metres, in the device's own frame. */
  position?: Vector;
  orientation?: Orientation;
  acceleration?: Vector;
  angularVelocity?: Vector;
  /** In the device's counts. */
  magneticField?: Vector;
  /** Which of a tracker's receivers this is of, from 1. */
  station?: number;
  /** A tracker's letter for an error. */
  fault?: string;
  /** A glove's bend sensors in the order sent, and its pitch and roll, all in counts. */
  flex?: number[];
  tilt?: [number, number];
  hand?: 'left' | 'right';
  /** The numbers of all buttons that are now held, from 0. */
  buttons?: number[];
  /** The share of the charge that is left. */
  battery?: number;
}
