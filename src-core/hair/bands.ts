import { MathUtils, Quaternion, Vector3 } from 'three';
import { vertexAt } from '../body/vectors';
import type { TriangleMesh } from '../geometry/mesh';
import { triangulate } from '../geometry/triangulate-polygons';
import { torus } from '../modelling/primitives';
import { valueAt } from './database';
import { SEGMENTS } from './groom';
import type { Lying } from './grow';
import { lengthAt } from './guides';
import { pathTo } from './ties';

/** A band lies this far along the tail, where the hair has come together. */
const SEAT = 0.018;
const THICKNESS = 0.005;
/** How many guides are enough to measure a bunch by. */
const SAMPLE = 150;

/** Where some of a tie's guides pass through its band, and their headings there. */
function bunchIn(
  { style, scalp, polygons, guides }: Lying,
  tie: number,
): { place: Vector3; heading: Vector3 }[] {
  const tied = [...polygons.keys()].filter(
    (guide) => valueAt(style.database, polygons[guide], 'tie') === tie + 1,
  );
  return tied
    .filter((_, index) => index % Math.ceil(tied.length / SAMPLE) === 0)
    .map((guide) => {
      const path = pathTo(scalp, vertexAt(scalp.centres, polygons[guide]), style.ties[tie]);
      const along = SEGMENTS * Math.min(0.999, (path + SEAT) / lengthAt(style, polygons[guide]));
      const [from, to] = [0, 1].map((end) =>
        new Vector3().fromArray(guides.positions, 3 * ((SEGMENTS + 1) * guide + Math.floor(along) + end)),
      );
      return { place: from.clone().lerp(to, along % 1), heading: to.sub(from).normalize() };
    });
}

/** The bands of a style's ties, in the world. Each goes round its hair as that lies, or it would be buried in it. */
export function bandsOf(lying: Lying): TriangleMesh {
  const [positions, triangles]: number[][] = [[], []];
  for (const [tie, { wound }] of lying.style.ties.entries()) {
    const bunch = wound ? [] : bunchIn(lying, tie);
    if (!bunch.length) continue;
    const middle = bunch.reduce((sum, { place }) => sum.add(place), new Vector3()).divideScalar(bunch.length);
    const axis = bunch.reduce((sum, { heading }) => sum.add(heading), new Vector3()).normalize();
    const spread = Float32Array.from(bunch, ({ place }) =>
      place.sub(middle).projectOnPlane(axis).length(),
    ).sort();
    const radius = MathUtils.clamp(spread[Math.floor(0.9 * spread.length)] + THICKNESS, 0.008, 0.026);
    const ring = torus(radius, THICKNESS, 24, 8);
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis);
    const first = positions.length / 3;
    triangles.push(...triangulate(ring).triangles.map((vertex) => first + vertex));
    for (let at = 0; at < ring.positions.length; at += 3)
      positions.push(...new Vector3().fromArray(ring.positions, at).applyQuaternion(turn).add(middle));
  }
  return { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) };
}
