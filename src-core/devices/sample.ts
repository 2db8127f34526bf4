import type { Vector } from '../geometry/mesh';

/** x, y, z, w. */
export type Orientation = [number, number, number, number];

/** What a device has just said. It holds only what that message held. */
export interface Sample {
  /** A cap's deflection in the view frame, in the device's counts. */
  translation?: Vector;
  rotation?: Vector;
  /** In metres, in the device's own frame. */
  position?: Vector;
  orientation?: Orientation;
  acceleration?: Vector;
  /** The numbers of all buttons that are now held, from 0. */
  buttons?: number[];
}
