import type { TriangleMesh } from '../geometry/mesh';
import type { Skeleton } from './body';
import { distance, nearestVertex, vertexAt } from './vectors';

const SMOOTHING_PASSES = 12;
/** Cloth this near a vertex of the skin keeps its weights, or the skin would come through it when they move. */
const SNUG = 0.015;

/**
 * Skin weights for a garment: the nearest skin's, smoothed so that a skirt does not part between the legs.
 * `joined` names one vertex for all that are sewn together, so that seams stay shut.
 */
export function borrowWeights(
  cloth: TriangleMesh,
  joined: Uint32Array,
  skin: Float32Array,
  skeleton: Skeleton,
): Skeleton {
  const width = skeleton.joints.length;
  let shares = new Float32Array(joined.length * width);
  const snug: number[] = [];
  joined.forEach((_, v) => {
    const place = vertexAt(cloth.positions, v);
    const nearest = nearestVertex(skin, place);
    if (distance(place, vertexAt(skin, nearest)) < SNUG) snug.push(v * width);
    for (let k = nearest * 4; k < nearest * 4 + 4; k++) {
      shares[v * width + skeleton.skinJoints[k]] += skeleton.skinWeights[k];
    }
  });

  const borrowed = shares.slice();
  const corners = cloth.triangles.map((vertex) => joined[vertex]);
  const uses = new Uint16Array(joined.length);
  for (const vertex of corners) uses[vertex]++;
  for (let pass = 0; pass < SMOOTHING_PASSES; pass++) {
    const before = shares;
    for (const row of snug) before.set(borrowed.subarray(row, row + width), row);
    shares = before.map((share, i) => share / (uses[Math.floor(i / width)] + 1));
    corners.forEach((to, i) => {
      const from = corners[i % 3 === 2 ? i - 2 : i + 1];
      for (let j = 0; j < width; j++) shares[to * width + j] += before[from * width + j] / (uses[to] + 1);
    });
  }

  const skinJoints = new Uint16Array(joined.length * 4);
  const skinWeights = new Float32Array(joined.length * 4);
  joined.forEach((source, v) => {
    const heaviest = [...shares.subarray(source * width, (source + 1) * width).entries()]
      .filter(([, share]) => share > 1e-4)
      .sort((a, b) => b[1] - a[1])
      .slice(0, 4);
    const total = heaviest.reduce((sum, [, share]) => sum + share, 0);
    heaviest.forEach(([joint, share], k) => {
      skinJoints[v * 4 + k] = joint;
      skinWeights[v * 4 + k] = share / total;
    });
  });
  return { joints: skeleton.joints, skinJoints, skinWeights };
}
