import { Matrix4, Vector3 } from 'three';
import { InputError } from '../input-error';
import { factorise, solveFactored } from '../metaballs/least-squares';
import { landmarkNames, type LandmarkName } from './head';

export type Landmarks = Record<LandmarkName, Vector3>;

/** Across the eyes, up from the mouth, and as large as the landmarks lie apart. */
function faceFrame(marks: Landmarks): Matrix4 {
  const all = landmarkNames.map((name) => marks[name]);
  const middle = all.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(all.length);
  const size = Math.sqrt(all.reduce((sum, point) => sum + point.distanceToSquared(middle), 0));
  const across = marks.leftEyeOuter.clone().sub(marks.rightEyeOuter).normalize();
  const up = marks.leftEyeOuter.clone().lerp(marks.rightEyeOuter, 0.5).sub(marks.chin);
  const forward = across.clone().cross(up).normalize();
  if (!(marks.noseTip.clone().sub(middle).dot(forward) > 0))
    throw new InputError('The landmarks', "they do not make a face. Left and right are the head's own");
  return new Matrix4()
    .makeBasis(across, forward.clone().cross(across), forward)
    .scale(new Vector3(size, size, size))
    .setPosition(middle);
}

/** Metres over which a landmark's pull dies away. */
const REACH = 0.03;

/** From one face to the template's: a similarity, then Gaussian radial functions that make the landmarks meet. */
export function landmarkWarp(
  from: Landmarks,
  to: Landmarks,
): { similarity: Matrix4; warp(point: Vector3): Vector3 } {
  const similarity = faceFrame(to).multiply(faceFrame(from).invert());
  const centres = landmarkNames.map((name) => from[name].clone().applyMatrix4(similarity));
  const kernel = (a: Vector3, b: Vector3): number => Math.exp(-a.distanceToSquared(b) / REACH ** 2);
  const matrix = Float64Array.from(
    centres.flatMap((a) => centres.map((b) => kernel(a, b) + (a === b ? 1e-3 : 0))),
  );
  factorise(matrix, centres.length);
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) =>
    solveFactored(
      matrix,
      Float64Array.from(landmarkNames, (name, k) => to[name][axis] - centres[k][axis]),
    ),
  );
  const pulls = centres.map((_, k) => new Vector3(x[k], y[k], z[k]));
  return {
    similarity,
    warp(point) {
      const near = point.clone().applyMatrix4(similarity);
      return centres.reduce(
        (sum, centre, k) => sum.addScaledVector(pulls[k], kernel(near, centre)),
        near.clone(),
      );
    },
  };
}
