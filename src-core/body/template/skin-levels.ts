import {
  planSubdivision,
  quadsOf,
  subdivide,
  triangulateQuads,
  type Subdivision,
} from '../../geometry/subdivision';
import type { Skeleton } from '../body';
import type { LookPack, SkinLayout } from './look-pack';

/** The skin's mesh after so many subdivisions. */
export interface SkinLevel {
  steps: Subdivision[];
  /** Welded. */
  quads: Uint32Array;
  /** Split along the texture's seams. Level 0 is the coarse part of level 1's. */
  layout: SkinLayout;
}

/** Carries values to the finer mesh without smoothing them, so that pictures and outlines stay where they are. */
function interpolate({ vertices, edges, quads }: Subdivision, coarse: Float32Array): Float32Array {
  const width = coarse.length / vertices;
  const fine = new Float32Array((vertices + edges.length / 4 + quads.length / 4) * width);
  fine.set(coarse);
  let at = coarse.length;
  for (const [sources, used] of [
    [edges, 2],
    [quads, 4],
  ] as const) {
    for (let first = 0; first < sources.length; first += 4, at += width)
      for (let i = first; i < first + used; i++)
        for (let k = 0; k < width; k++) fine[at + k] += coarse[sources[i] * width + k] / used;
  }
  return fine;
}

function refine({ steps, quads, layout }: SkinLevel): SkinLevel {
  const welded = planSubdivision(quads, quads.length / 4 + 2);
  const split = planSubdivision(quadsOf(layout.triangles), layout.sources.length);
  const [uvs, places, marks] = [layout.uvs, layout.places, layout.marks].map((values) =>
    interpolate(split.subdivision, values),
  );
  const sources = new Uint32Array(uvs.length / 2);
  split.fineQuads.forEach((vertex, corner) => (sources[vertex] = welded.fineQuads[corner]));
  return {
    steps: [...steps, welded.subdivision],
    quads: welded.fineQuads,
    layout: { ...layout, sources, uvs, places, marks, triangles: triangulateQuads(split.fineQuads) },
  };
}

const known = new WeakMap<LookPack, SkinLevel[]>();

export function skinLevel(look: LookPack, level: number): SkinLevel {
  const { subdivision, weldedTriangles, skin } = look;
  const levels = known.get(look) ?? [
    {
      steps: [],
      quads: subdivision.quads,
      layout: {
        ...skin,
        sources: skin.sources.slice(0, skin.coarseVertices),
        uvs: skin.uvs.slice(0, 2 * skin.coarseVertices),
        triangles: skin.coarseTriangles,
      },
    },
    { steps: [subdivision], quads: quadsOf(weldedTriangles), layout: skin },
  ];
  known.set(look, levels);
  while (levels.length <= level) levels.push(refine(levels.at(-1)!));
  return levels[level];
}

export function subdivideTo(
  { steps }: Pick<SkinLevel, 'steps'>,
  values: Float32Array,
  width: number,
): Float32Array {
  return steps.reduce((coarse, step) => subdivide(step, coarse, width), values);
}

/** The skin's weights at a level: subdivided like the surface, and then the four heaviest for each vertex. */
export function weightsAt(level: SkinLevel, skeleton: Skeleton, coarseVertices: number): Skeleton {
  if (!level.steps.length) return skeleton;
  const count = level.quads.length / 4 + 2;
  const [skinJoints, skinWeights] = [new Uint16Array(count * 4), new Float32Array(count * 4)];
  for (const joint of skeleton.joints.keys()) {
    const coarse = new Float32Array(coarseVertices);
    for (let k = 0; k < coarseVertices * 4; k++)
      if (skeleton.skinJoints[k] === joint) coarse[k >> 2] += skeleton.skinWeights[k];
    subdivideTo(level, coarse, 1).forEach((weight, vertex) => {
      let at = vertex * 4 + 3;
      if (weight <= skinWeights[at]) return;
      for (; at > vertex * 4 && skinWeights[at - 1] < weight; at--)
        [skinWeights[at], skinJoints[at]] = [skinWeights[at - 1], skinJoints[at - 1]];
      [skinWeights[at], skinJoints[at]] = [weight, joint];
    });
  }
  for (let at = 0; at < skinWeights.length; at += 4) {
    const total = skinWeights[at] + skinWeights[at + 1] + skinWeights[at + 2] + skinWeights[at + 3];
    for (let k = at; k < at + 4; k++) skinWeights[k] /= total;
  }
  return { joints: skeleton.joints, skinJoints, skinWeights };
}
