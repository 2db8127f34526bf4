import { Vector3 } from 'three';
import { boundsOf } from '../body/vectors';
import { DisjointSets } from '../geometry/disjoint-sets';
import { placeOf, wayOf } from './bones';
import { isLeg, limbRoots, limbsOf, TRUNK } from './limbs';
import { extended, nextCorner, trianglesWhere, withTriangles } from './mesh-graph';
import type { ScanJoint, ScanMesh } from './schema';

/** Down a limb from its joint, in statures: an armpit or a crotch is about at the first, and never past the second. */
const [NATURAL, FUSED] = [0.065, 0.1];

/**
 * A scanner cannot see between limbs that touch, and leaves them grown together. This cuts them apart, up to the armpit
 * or the crotch, and closes each side with a fan. A small hole is left where each cut ends.
 */
export function withLimbsParted(mesh: ScanMesh, joints: readonly ScanJoint[]): ScanMesh {
  const { positions, triangles } = mesh;
  const [limbs, stature] = [limbsOf(mesh, joints), boundsOf(positions).high[1]];
  const roots = limbRoots.map((root) => ({
    place: placeOf(joints, root),
    way: wayOf(joints, root, root.replace('Upper', 'Lower')),
  }));
  const point = new Vector3();
  /** How far down its limb a triangle joins that to another, or 0. A leg joins the trunk all round. */
  const depthOf = (...corners: number[]): number => {
    if (limbs[corners[0]] === limbs[corners[1]] && limbs[corners[0]] === limbs[corners[2]]) return 0;
    const joined = corners.map((vertex) => limbs[vertex]);
    const limb = Math.min(...joined.filter((each) => each !== TRUNK));
    if (isLeg(limb) && joined.includes(TRUNK)) return 0;
    const { place, way } = roots[limb - 1];
    return (
      point
        .fromArray(positions, 3 * corners[0])
        .sub(place)
        .dot(way) / stature
    );
  };
  const webbing = trianglesWhere(triangles, (a, b, c) => depthOf(a, b, c) > NATURAL);
  const webs = new DisjointSets(limbs.length);
  webbing.forEach((vertex, corner) => webs.join(vertex, webbing[nextCorner(corner)]));
  const deep = trianglesWhere(webbing, (a, b, c) => depthOf(a, b, c) > FUSED);
  const fused = new Set(deep.map((vertex) => webs.find(vertex)));
  if (!fused.size) return mesh;

  const isCut = (a: number, b: number, c: number): boolean =>
    fused.has(webs.find(a)) && depthOf(a, b, c) > NATURAL;
  const cut = trianglesWhere(webbing, isCut);
  const hubs = new Map<string, { point: Vector3; like: number; spokes: number; vertex: number }>();
  const fans: number[] = [];
  cut.forEach((from, corner) => {
    const to = cut[nextCorner(corner)];
    if (limbs[from] !== limbs[to]) return;
    const key = `${webs.find(from)} ${limbs[from]}`;
    const hub = hubs.get(key) ?? {
      point: new Vector3(),
      like: from,
      spokes: 0,
      vertex: limbs.length + hubs.size,
    };
    hub.point.lerp(point.fromArray(positions, 3 * from), 1 / ++hub.spokes);
    hubs.set(key, hub);
    fans.push(from, to, hub.vertex);
  });
  const kept = trianglesWhere(triangles, (a, b, c) => !isCut(a, b, c));
  const parted = extended({ ...mesh, triangles: kept }, [...hubs.values()], fans);
  return withTriangles(parted, parted.triangles).mesh;
}
