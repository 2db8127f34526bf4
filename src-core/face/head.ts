import { packLoader } from '../body/template/pack';
import type { TriangleMesh } from '../geometry/mesh';
import { overlaid, type Face, type SetUp } from './face';

/** Any surface at rest. The template's goes on past its triangles, with the points that carry eyes, lashes and teeth. */
export type Head = TriangleMesh;

/** Left and right are the head's own. */
export const landmarkLabels = {
  rightEyeOuter: 'outer corner of its right eye',
  rightEyeInner: 'inner corner of its right eye',
  leftEyeInner: 'inner corner of its left eye',
  leftEyeOuter: 'outer corner of its left eye',
  noseTip: 'tip of the nose',
  rightMouthCorner: 'right corner of its mouth',
  lipLine: 'middle of the line between the lips',
  leftMouthCorner: 'left corner of its mouth',
  chin: 'point of the chin',
};
export type LandmarkName = keyof typeof landmarkLabels;
export const landmarkNames = Object.keys(landmarkLabels) as LandmarkName[];

/** The template's set-up, which `assets/face/build.ts` makes. */
export interface FacePack extends SetUp {
  landmarks: Record<LandmarkName | 'lowerLip', number>;
}

export const loadFacePack = packLoader<FacePack>('template/face.pack');

/** The region whose turn hair follows. */
export const HEAD_REGION = 'head';

/** What moves a head: the template's set-up, where it is the template's, and the face's own over that. */
export function setUpOf(head: Head, face: Face | undefined, builtIn: SetUp | undefined): SetUp {
  const regions = overlaid(builtIn?.regions ?? [], face?.regions);
  return {
    regions: regions.filter(({ headVertices }) => headVertices * 3 === head.positions.length),
    actions: overlaid(builtIn?.actions ?? [], face?.actions),
  };
}

export interface Neighbours {
  starts: Uint32Array;
  vertices: Uint32Array;
}

const known = new WeakMap<Uint32Array, Neighbours>();

/** Those of a vertex lie between its start and the next one's, most of them twice. */
export function neighboursOf({ positions, triangles }: Head): Neighbours {
  const found = known.get(triangles);
  if (found?.starts.length === positions.length / 3 + 1) return found;
  const starts = new Uint32Array(positions.length / 3 + 1);
  for (const vertex of triangles) starts[vertex + 1] += 2;
  for (let v = 1; v < starts.length; v++) starts[v] += starts[v - 1];
  const [next, vertices] = [starts.slice(), new Uint32Array(triangles.length * 2)];
  for (let i = 0; i < triangles.length; i++)
    for (let step = 1; step < 3; step++)
      vertices[next[triangles[i]]++] = triangles[i - (i % 3) + ((i + step) % 3)];
  known.set(triangles, { starts, vertices });
  return { starts, vertices };
}

export const around = ({ starts, vertices }: Neighbours, vertex: number): Uint32Array =>
  vertices.subarray(starts[vertex], starts[vertex + 1]);

/** Some vertices and so many rings around them, ascending. */
export function grown(head: Head, vertices: Iterable<number>, rings: number): Uint32Array {
  const [all, neighbours] = [new Set(vertices), neighboursOf(head)];
  for (let ring = 0; ring < rings; ring++)
    for (const vertex of [...all]) for (const other of around(neighbours, vertex)) all.add(other);
  return Uint32Array.from(all).sort();
}

/** Lowers each of `depths` to its vertex's distance along edges from the nearest seed, where that is within reach. */
export function spreadDistances(
  head: Head,
  seeds: number[],
  reach: number,
  depths = new Float32Array(head.positions.length / 3).fill(reach),
): Float32Array {
  const [neighbours, { positions }] = [neighboursOf(head), head];
  let front = new Set(seeds);
  for (const vertex of front) depths[vertex] = 0;
  while (front.size) {
    const next = new Set<number>();
    for (const a of front) {
      for (const b of around(neighbours, a)) {
        const depth = Math.fround(
          depths[a] +
            Math.sqrt(
              (positions[a * 3] - positions[b * 3]) ** 2 +
                (positions[a * 3 + 1] - positions[b * 3 + 1]) ** 2 +
                (positions[a * 3 + 2] - positions[b * 3 + 2]) ** 2,
            ),
        );
        if (depth >= reach || depth >= depths[b]) continue;
        depths[b] = depth;
        next.add(b);
      }
    }
    front = next;
  }
  return depths;
}
