import { gather, vertexNormals } from '../../geometry/normals';
import { subdivide } from '../../geometry/subdivision';
import type { Pose, Skeleton } from '../body';
import { skin } from '../pose';
import { distance } from '../vectors';
import { partNames, partsOf, type LookPack, type Part, type PartName } from './look-pack';
import { jointsOf } from './measure';
import type { ShapePack } from './pack';
import { posePoints, raise } from './template-body';

export interface Surface {
  positions: Float32Array;
  normals: Float32Array;
}

/** A figure to draw, vertex for vertex as the look pack lays it out. */
export type FigureSurfaces = Record<'skin' | PartName, Surface>;

function eyeSpacing(pack: ShapePack, points: Float32Array): number {
  const [left, right] = jointsOf(pack, points).filter(({ name }) => name.endsWith('Eye'));
  return distance(left.position, right.position);
}

/** A part on the figure at rest, with the skeleton that moves it. */
export function placePart(
  pack: ShapePack,
  points: Float32Array,
  { carriers, weights, offsets }: Part,
): { positions: Float32Array; skeleton: Skeleton } {
  const headScale = eyeSpacing(pack, points) / eyeSpacing(pack, pack.points);
  const positions = offsets.map((offset) => offset * headScale);
  for (let i = 0; i < carriers.length; i++) {
    const at = i - (i % 3);
    for (let axis = 0; axis < 3; axis++) positions[at + axis] += weights[i] * points[carriers[i] * 3 + axis];
  }
  const firstCarriers = carriers.filter((_, i) => i % 3 === 0);
  return {
    positions,
    skeleton: {
      joints: jointsOf(pack, points),
      skinJoints: gather(pack.skinJoints, firstCarriers, 4),
      skinWeights: gather(pack.skinWeights, firstCarriers, 4),
    },
  };
}

/** Subdivision fills creases. Beyond this it is held back, or the skin would show through cloth that lies in one. */
const MOST_SWELLING = 0.002;

export function smoothSkin({ subdivision, weldedTriangles }: LookPack, points: Float32Array): Surface {
  const positions = subdivide(subdivision, points, 3);
  const normals = vertexNormals({ positions, triangles: weldedTriangles });
  /** Holds a fine vertex near the middle of two coarse ones. */
  const restrain = (fine: number, a: number, b: number): void => {
    let excess = -MOST_SWELLING;
    for (let axis = 0; axis < 3; axis++) {
      const middle = (points[a * 3 + axis] + points[b * 3 + axis]) / 2;
      excess += (positions[fine * 3 + axis] - middle) * normals[fine * 3 + axis];
    }
    for (let at = fine * 3; excess > 0 && at < fine * 3 + 3; at++) positions[at] -= excess * normals[at];
  };
  const { vertices, edges, quads } = subdivision;
  let fine = 0;
  for (let v = 0; v < vertices; v++) restrain(fine++, v, v);
  for (let e = 0; e < edges.length; e += 4) restrain(fine++, edges[e], edges[e + 1]);
  for (let q = 0; q < quads.length; q += 4) restrain(fine++, quads[q], quads[q + 2]);
  return { positions, normals };
}

export function figureSurfaces(
  pack: ShapePack,
  look: LookPack,
  restPoints: Float32Array,
  pose: Pose,
  browStyle: number,
): FigureSurfaces {
  const { points, lift } = posePoints(pack, restPoints, pose);
  const { positions: fine, normals } = smoothSkin(look, points);
  const parts = partsOf(look, browStyle);
  const surfaces = partNames.map((name): [PartName, Surface] => {
    const rest = placePart(pack, restPoints, parts[name]);
    const positions = raise(skin(rest.positions, rest.skeleton, pose), lift);
    return [name, { positions, normals: vertexNormals({ positions, triangles: parts[name].triangles }) }];
  });
  return {
    skin: { positions: gather(fine, look.skin.sources, 3), normals: gather(normals, look.skin.sources, 3) },
    ...(Object.fromEntries(surfaces) as Record<PartName, Surface>),
  };
}
