import { Matrix4, Quaternion, Vector3 } from 'three';
import { gaussNewton, sumOfSquares } from './gauss-newton';
import { homographyOf, type Corners } from './homography';
import type { Lens } from './lens';

/**
 * The marker as the camera sees it, in lengths of its side. The camera looks along -Z with Y up.
 * The marker's origin is its middle; Y rises from the paper, and Z points to the foot of the sheet.
 */
export interface MarkerPose {
  position: Vector3;
  rotation: Quaternion;
}

export interface PoseFit extends MarkerPose {
  /** The sum of the squared reprojection errors, in pixels². */
  misfit: number;
}

const CORNERS = [
  new Vector3(-0.5, 0, -0.5),
  new Vector3(0.5, 0, -0.5),
  new Vector3(0.5, 0, 0.5),
  new Vector3(-0.5, 0, 0.5),
];

export function project({ position, rotation }: MarkerPose, { width, height, focalLength }: Lens): Corners {
  return CORNERS.map((corner) => {
    const { x, y, z } = corner.clone().applyQuaternion(rotation).add(position);
    return [width / 2 - (focalLength * x) / z, height / 2 + (focalLength * y) / z];
  });
}

export function reprojectionErrors(pose: MarkerPose, corners: Corners, lens: Lens): number[] {
  return project(pose, lens).flatMap(([x, y], index) => [x - corners[index][0], y - corners[index][1]]);
}

export const normalOf = ({ rotation }: MarkerPose): Vector3 => new Vector3(0, 1, 0).applyQuaternion(rotation);

/** The nearest pose that fits the corners best. With `turning` off, only its position changes. */
export function refinePose(start: MarkerPose, corners: Corners, lens: Lens, turning = true): PoseFit {
  const changed = ([x, y, z, pitch = 0, yaw = 0, roll = 0]: number[]): MarkerPose => ({
    position: new Vector3(x, y, z).add(start.position),
    rotation: new Quaternion(pitch / 2, yaw / 2, roll / 2, 1).normalize().multiply(start.rotation),
  });
  const errors = (change: number[]): number[] => reprojectionErrors(changed(change), corners, lens);
  const change = gaussNewton(errors, new Array(turning ? 6 : 3).fill(0), 20);
  return { ...changed(change), misfit: sumOfSquares(errors(change)) };
}

/**
 * A plane has two poses that look alike, tilted either way from the line of sight. Both come from the homography's
 * derivative at the marker's middle (Collins and Bartoli, "Infinitesimal plane-based pose estimation", 2014).
 */
function bothTilts(corners: Corners, { width, height, focalLength }: Lens): MarkerPose[] {
  const [a, b, c, d, e, f, g, h] = homographyOf(
    corners.map(([x, y]) => [(x - width / 2) / focalLength, (height / 2 - y) / focalLength]),
  );
  const [right, down] = [new Vector3(a, d, -g), new Vector3(b, e, -h)];
  const middle = new Vector3(c, f, -1).addScaledVector(right, 0.5).addScaledVector(down, 0.5);
  const sight = middle.clone().normalize();
  const [across, along] = [right, down].map((side) =>
    side.projectOnPlane(sight).divideScalar(middle.length()),
  );

  // The direction that is not foreshortened gives the distance, and what the sides then lack lies in depth.
  const [first, second, skew] = [across.lengthSq(), along.lengthSq(), across.dot(along)];
  const largest = (first + second + Math.hypot(first - second, 2 * skew)) / 2;
  const distance = 1 / Math.sqrt(largest);
  const depths = [first, second].map((shown) => Math.sqrt(Math.max(0, 1 - shown / largest)));
  if (skew > 0) depths[1] *= -1;

  return [1, -1].map((sign) => {
    const [x, z] = [across, along].map((side, index) =>
      side
        .clone()
        .multiplyScalar(distance)
        .addScaledVector(sight, sign * depths[index]),
    );
    const basis = new Matrix4().makeBasis(x, z.clone().cross(x), z);
    return {
      position: sight.clone().multiplyScalar(distance),
      rotation: new Quaternion().setFromRotationMatrix(basis).normalize(),
    };
  });
}

/** Both poses, each refined by reprojection, the better fit first. Seen from near, they may be one and the same. */
export function posesOf(corners: Corners, lens: Lens): PoseFit[] {
  return bothTilts(corners, lens)
    .map((pose) => refinePose(pose, corners, lens))
    .sort((one, other) => one.misfit - other.misfit);
}
