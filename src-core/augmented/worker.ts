import type { Port } from '../platform';
import { connect } from '../rpc';
import { greyPicture } from './picture';
import { Tracker, type Optics, type Tracking } from './tracker';

export interface CameraFrame {
  rgba: Uint8Array;
  width: number;
  height: number;
  time: number;
}

export interface TrackingFunctions {
  track(frame: CameraFrame, optics: Optics): Tracking;
  /** Forgets the pose and the lens, for another camera. */
  reset(): void;
}

export function serve(port: Port): void {
  let tracker = new Tracker();
  const functions: TrackingFunctions = {
    track: ({ rgba, width, height, time }, optics) =>
      tracker.track(greyPicture(rgba, width, height), time, optics),
    reset: () => void (tracker = new Tracker()),
  };
  connect(port, functions);
}
