import { Line3, Vector3 } from 'three/webgpu';
import type { ClothMesh } from '../../src-core/cloth/solver';
import { joinedVertices } from '../../src-core/geometry/sewn-surface';

/** Nothing is drawn further than this from an edge. */
const FAR = 0.05;

/**
 * For each vertex, its distance in the flat pattern from its panel's nearest seam, and from its nearest hem.
 * @param topstitched Vertices of edges that have thread of their own, and get no hem's.
 */
export function edgeDistances(
  { flat, triangles }: ClothMesh,
  joined: Uint32Array,
  topstitched: Set<number>,
): Float32Array {
  const count = flat.length / 2;
  const sides = new Uint32Array(triangles.length * 2);
  triangles.forEach((vertex, i) => sides.set([vertex, triangles[i % 3 === 2 ? i - 2 : i + 1]], i * 2));
  const panels = joinedVertices(count, sides);

  const keyOf = (a: number, b: number): number => Math.min(a, b) * count + Math.max(a, b);
  const rim = new Map<number, [number, number]>();
  for (let i = 0; i < sides.length; i += 2) {
    const key = keyOf(sides[i], sides[i + 1]);
    if (!rim.delete(key)) rim.set(key, [sides[i], sides[i + 1]]);
  }
  const sewnUses = new Map<number, number>();
  for (let i = 0; i < sides.length; i += 2) {
    const key = keyOf(joined[sides[i]], joined[sides[i + 1]]);
    sewnUses.set(key, (sewnUses.get(key) ?? 0) + 1);
  }

  const distances = new Float32Array(count * 2).fill(FAR);
  const at = (vertex: number): Vector3 => new Vector3(flat[vertex * 2], flat[vertex * 2 + 1], 0);
  const nearest = new Vector3();
  for (const [a, b] of rim.values()) {
    const sewn = joined[a] === joined[b] || sewnUses.get(keyOf(joined[a], joined[b]))! > 1;
    const kind = sewn || (topstitched.has(a) && topstitched.has(b)) ? 0 : 1;
    const edge = new Line3(at(a), at(b));
    const reach = FAR + edge.distance();
    for (let v = 0; v < count; v++) {
      if (panels[v] !== panels[a] || Math.abs(flat[v * 2 + 1] - edge.start.y) > reach) continue;
      if (Math.abs(flat[v * 2] - edge.start.x) > reach) continue;
      const point = at(v);
      const distance = edge.closestPointToPoint(point, true, nearest).distanceTo(point);
      if (distance < distances[v * 2 + kind]) distances[v * 2 + kind] = distance;
    }
  }
  return distances;
}
