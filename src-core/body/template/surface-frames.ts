import { Matrix3, Vector3 } from 'three';
import { quadsOf } from '../../geometry/subdivision';
import type { Pose } from '../body';
import { ROOT_SHIFT, skin } from '../pose';
import { jointsOf } from './measure';
import type { ShapePack } from './pack';

/** Frames are fitted over this many rings of quads, so that a tall sculpt on small quads does not crumple. */
const RINGS = 8;

/** A quad's two mean sides, and its normal at their scale. */
function loadAxes(axes: Vector3[], points: Float32Array, quads: Uint32Array, first: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const at = (corner: number): number => points[quads[first + corner] * 3 + axis];
    axes[0].setComponent(axis, at(1) - at(0) + at(2) - at(3));
    axes[1].setComponent(axis, at(3) - at(0) + at(2) - at(1));
  }
  axes[2].crossVectors(axes[0], axes[1]).divideScalar(Math.sqrt(axes[2].length()) || 1);
}

/** Round each vertex, the sum of the products of the quads' axes on this figure and on the unmorphed one. */
function moments(pack: ShapePack, points: Float32Array): Float32Array {
  const quads = quadsOf(pack.triangles);
  const [now, unmorphed] = [0, 1].map(() => [new Vector3(), new Vector3(), new Vector3()]);
  const ofQuads = new Float32Array((quads.length / 4) * 9);
  for (let quad = 0; quad < quads.length / 4; quad++) {
    loadAxes(now, points, quads, quad * 4);
    loadAxes(unmorphed, pack.points, quads, quad * 4);
    for (let k = 0; k < 27; k++) {
      const axis = Math.floor(k / 9);
      ofQuads[quad * 9 + (k % 9)] +=
        now[axis].getComponent(k % 3) * unmorphed[axis].getComponent(Math.floor((k % 9) / 3));
    }
  }
  const sums = new Float32Array(pack.skinVertices * 9);
  for (let ring = 0; ring < RINGS; ring++) {
    sums.fill(0);
    for (let corner = 0; corner < quads.length; corner++)
      for (let k = 0; k < 9; k++) sums[quads[corner] * 9 + k] += ofQuads[(corner >> 2) * 9 + k];
    ofQuads.fill(0);
    for (let corner = 0; corner < quads.length; corner++)
      for (let k = 0; k < 9; k++) ofQuads[(corner >> 2) * 9 + k] += sums[quads[corner] * 9 + k] / 4;
  }
  return sums;
}

const unmorphedMoments = new WeakMap<Float32Array, Float32Array>();

/**
 * A 3 × 3 matrix for each skin vertex, column by column: the least-squares map from the skin round it on the unmorphed
 * template to that skin on this figure. An offset that is kept in this frame turns, grows and stretches with the skin.
 */
export function surfaceFrames(pack: ShapePack, points: Float32Array): Float32Array {
  if (!unmorphedMoments.has(pack.points)) unmorphedMoments.set(pack.points, moments(pack, pack.points));
  const [frames, unmorphed] = [moments(pack, points), unmorphedMoments.get(pack.points)!];
  const [frame, inverse] = [new Matrix3(), new Matrix3()];
  for (let at = 0; at < frames.length; at += 9)
    frame.fromArray(frames, at).multiply(inverse.fromArray(unmorphed, at).invert()).toArray(frames, at);
  return frames;
}

/** The frames as the skeleton carries them. */
export function poseFrames(
  pack: ShapePack,
  points: Float32Array,
  frames: Float32Array,
  pose: Pose,
): Float32Array {
  const joints = jointsOf(pack, points).map((joint) => ({ ...joint, position: [0, 0, 0] as [0, 0, 0] }));
  const turns: Pose = { ...pose, [ROOT_SHIFT]: [0, 0, 0] };
  const posed = new Float32Array(frames.length);
  for (let column = 0; column < 3; column++) {
    const place = (at: number): number => 3 * (at - (at % 3) + column) + (at % 3);
    const axes = new Float32Array(frames.length / 3).map((_, at) => frames[place(at)]);
    skin(axes, { ...pack, joints }, turns).forEach((value, at) => (posed[place(at)] = value));
  }
  return posed;
}

/** Adds each offset, taken out of its frame, to its point. */
export function displace(points: Float32Array, frames: Float32Array, offsets: Float32Array): Float32Array {
  for (let at = 0; at < Math.min(offsets.length, points.length); at += 3) {
    for (let axis = 0, f = at * 3; axis < 3; axis++, f++)
      points[at + axis] +=
        frames[f] * offsets[at] + frames[f + 3] * offsets[at + 1] + frames[f + 6] * offsets[at + 2];
  }
  return points;
}
