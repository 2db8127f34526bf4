import type { Quaternion, QuaternionTuple, Vector3Tuple } from 'three';
import { detectMarker, type Sighting } from './detect';
import { sumOfSquares } from './gauss-newton';
import { LensEstimate, lensOf, type Lens } from './lens';
import type { Picture } from './picture';
import {
  normalOf,
  posesOf,
  project,
  refinePose,
  reprojectionErrors,
  type MarkerPose,
  type PoseFit,
} from './pose';
import type { AugmentedSettings } from './settings';

export const HOLD_SECONDS = 0.8;
/** In pixels. */
const LEAST_NOISE = 0.03;
/** One pose beats the other if its misfit is smaller by this many variances. */
const DECISIVE = 16;
/** A change of this many times the noise is followed halfway. */
const HALFWAY = 4;
const LEAST_GAIN = 0.1;

export type Optics = Pick<AugmentedSettings, 'markerSide' | 'fieldOfView' | 'estimateField'>;

export interface Tracking {
  /** `held` keeps the last pose for a moment after the marker is lost. */
  state: 'tracking' | 'held' | 'searching';
  /** A `MarkerPose` in metres. */
  pose?: { position: Vector3Tuple; rotation: QuaternionTuple };
  /** The one that the pose goes with, and whether the marker gave it. */
  fieldOfView: number;
  estimated: boolean;
  /** The paper's grey level, from 0 to 1. */
  white: number;
}

/** Where the picture cannot tell, the marker tilts as it just did, or else lies under an upright camera. */
function choosePose([better, worse]: PoseFit[], noise: number, last?: MarkerPose): PoseFit {
  if (worse.misfit - better.misfit > DECISIVE * noise ** 2) return better;
  const likelihood = (pose: MarkerPose): number =>
    last ? normalOf(pose).dot(normalOf(last)) : normalOf(pose).y;
  return likelihood(worse) > likelihood(better) ? worse : better;
}

/**
 * Smooths by how much a change shows in the picture, not by time. What noise could explain is averaged, and anything
 * more is followed at once, so the figure never trails the marker by more than twice the noise.
 */
function steadied(last: MarkerPose, seen: MarkerPose, lens: Lens, noise: number): MarkerPose {
  const corners = project(seen, lens);
  function gain(kept: MarkerPose): number {
    const change = sumOfSquares(reprojectionErrors(kept, corners, lens)) / 8;
    return Math.max(LEAST_GAIN, change / (change + (HALFWAY * noise) ** 2));
  }
  const placed = (rotation: Quaternion): MarkerPose =>
    refinePose({ ...seen, rotation }, corners, lens, false);
  const rotation = last.rotation.clone().slerp(seen.rotation, gain(placed(last.rotation)));
  const position = last.position.clone().lerp(placed(rotation).position, gain({ ...last, rotation }));
  return { position, rotation };
}

/** Follows the marker through the frames of one camera. */
export class Tracker {
  private last?: { sighting: Sighting; pose: MarkerPose; time: number };
  private lens?: Lens;
  private estimate?: LensEstimate;
  private estimatedField?: number;

  /** @param time In seconds. It may jump back, as a video starts again. */
  track(picture: Picture, time: number, optics: Optics): Tracking {
    const { width, height } = picture;
    if (this.lens?.width !== width || this.lens.height !== height) {
      this.estimate = new LensEstimate({ width, height });
      this.last = undefined;
    }
    if (this.last && (time < this.last.time || time > this.last.time + HOLD_SECONDS)) this.last = undefined;

    const sighting = detectMarker(picture, this.last?.sighting.corners);
    if (sighting) this.estimate!.add(sighting);
    this.estimatedField = this.estimate!.fieldOfView ?? this.estimatedField;
    const estimated = optics.estimateField && this.estimatedField !== undefined;
    const fieldOfView = estimated ? this.estimatedField! : optics.fieldOfView;
    this.lens = lensOf(picture, fieldOfView);
    if (sighting) this.last = { sighting, time, pose: this.poseAt(sighting, this.lens) };

    if (!this.last) return { state: 'searching', fieldOfView, estimated, white: 1 };
    const { position, rotation } = this.last.pose;
    return {
      state: sighting ? 'tracking' : 'held',
      pose: {
        position: position.clone().multiplyScalar(optics.markerSide).toArray(),
        rotation: rotation.toArray(),
      },
      fieldOfView,
      estimated,
      white: this.last.sighting.white / 255,
    };
  }

  private poseAt(sighting: Sighting, lens: Lens): MarkerPose {
    const noise = Math.max(sighting.noise, LEAST_NOISE);
    const poses = posesOf(sighting.corners, lens);
    // A wrong field of view spoils both fits, and must not pass for evidence.
    const seen = choosePose(poses, Math.max(noise, Math.sqrt(poses[0].misfit / 2)), this.last?.pose);
    return this.last ? steadied(this.last.pose, seen, lens, noise) : seen;
  }
}
