import { Vector3, type Matrix3 } from 'three';
import type { Vector } from '../../geometry/mesh';

/**
 * The control net of the skin's B-spline patches: closed, all quads, and laid out by the skeleton alone. Each vertex has
 * a ray from `origins` through `guide`, and a loop of them round a bone is one cross-section.
 */
export interface Net {
  quads: Uint32Array;
  /** About where the skin lies. It gives each ray its direction, and stands in for a hit that is not found. */
  guide: Float32Array;
  origins: Float32Array;
  /** From 0, where the template's own skin is carried, to 1, where the ray's hit is taken. */
  sampled: Float32Array;
  /** Added to a hit: the navel, which is too small for rays to find. */
  detail: Float32Array;
  /** Four for each vertex, heaviest first. */
  skinJoints: Uint16Array;
  skinWeights: Float32Array;
  /** For each vertex, its share in each blending group. */
  shares: Float32Array;
  /** Where each vertex lies beside the unmorphed template; pores and sculpts are fixed to this. */
  places: Float32Array;
  /** The way along the bone at each vertex, to which its cross-section is square. */
  tangents: Float32Array;
  /** For each vertex, its tube's number, or -1 on the template. */
  tubes: Int16Array;
  /** For each corner of a tube's quad, two coordinates from 0 to 1 in that tube's own chart. */
  uvs: Float32Array;
  /** For each quad, its tube's number, or -1 where it keeps the template's coordinates. */
  charts: Int16Array;
}

const VERTEX_WIDTHS = {
  guide: 3,
  origins: 3,
  sampled: 1,
  detail: 3,
  skinJoints: 4,
  skinWeights: 4,
  places: 3,
  tangents: 3,
  tubes: 1,
};

/** A copy with room for more vertices and quads. */
export function growNet(net: Net | undefined, vertices: number, quads: number, groups: number): Net {
  const grown = <List extends Float32Array | Uint32Array | Uint16Array | Int16Array>(
    name: keyof Net,
    Type: new (length: number) => List,
    more = vertices * VERTEX_WIDTHS[name as keyof typeof VERTEX_WIDTHS],
  ): List => {
    const list = new Type((net?.[name].length ?? 0) + more);
    list.set(net?.[name] ?? []);
    return list;
  };
  return {
    quads: grown('quads', Uint32Array, quads * 4),
    guide: grown('guide', Float32Array),
    origins: grown('origins', Float32Array),
    sampled: grown('sampled', Float32Array),
    detail: grown('detail', Float32Array),
    skinJoints: grown('skinJoints', Uint16Array),
    skinWeights: grown('skinWeights', Float32Array),
    shares: grown('shares', Float32Array, vertices * groups),
    places: grown('places', Float32Array),
    tangents: grown('tangents', Float32Array),
    tubes: grown('tubes', Int16Array),
    uvs: grown('uvs', Float32Array, quads * 8),
    charts: grown('charts', Int16Array, quads),
  };
}

type Weights = Pick<Net, 'skinJoints' | 'skinWeights'>;
export type Influences = [joint: number, weight: number][];

export function influencesOf({ skinJoints, skinWeights }: Weights, vertex: number, share = 1): Influences {
  return [0, 1, 2, 3].map((k) => [skinJoints[vertex * 4 + k], share * skinWeights[vertex * 4 + k]]);
}

/** Keeps the four heaviest, summing to one. A joint may be named more than once. */
export function setInfluences({ skinJoints, skinWeights }: Weights, vertex: number, all: Influences): void {
  const sums = new Map<number, number>();
  for (const [joint, weight] of all) if (weight > 1e-4) sums.set(joint, (sums.get(joint) ?? 0) + weight);
  const heaviest = [...sums].sort((a, b) => b[1] - a[1]).slice(0, 4);
  const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0);
  for (let k = 0; k < 4; k++) {
    skinJoints[vertex * 4 + k] = heaviest[k]?.[0] ?? 0;
    skinWeights[vertex * 4 + k] = (heaviest[k]?.[1] ?? 0) / total;
  }
}

/** Each vertex's neighbours: those of vertex `v` are `list[starts[v]]` up to `list[starts[v + 1]]`. */
export interface Neighbours {
  starts: Uint32Array;
  list: Uint32Array;
}

export const nextCorner = (corner: number): number => (corner & ~3) | ((corner + 1) & 3);

export function neighboursOf(quads: Uint32Array): Neighbours {
  const starts = new Uint32Array(quads.length / 4 + 3);
  for (const vertex of quads) starts[vertex + 1]++;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  const [list, filled] = [new Uint32Array(quads.length), starts.slice()];
  quads.forEach((vertex, corner) => (list[filled[vertex]++] = quads[nextCorner(corner)]));
  return { starts, list };
}

/** Moves each of `vertices` half way to its neighbours' mean, so many times. `values` has `width` for each vertex. */
export function relax(
  values: Float32Array,
  width: number,
  { starts, list }: Neighbours,
  vertices: ArrayLike<number>,
  passes: number,
): Float32Array {
  const next = new Float32Array(vertices.length * width);
  for (let pass = 0; pass < passes; pass++) {
    for (let i = 0; i < vertices.length; i++) {
      const vertex = vertices[i];
      const from = starts[vertex];
      const to = starts[vertex + 1];
      for (let k = 0; k < width; k++) {
        let sum = 0;
        for (let at = from; at < to; at++) sum += values[list[at] * width + k];
        next[i * width + k] = 0.5 * (values[vertex * width + k] + sum / (to - from || 1));
      }
    }
    for (let i = 0; i < vertices.length; i++)
      for (let k = 0; k < width; k++) values[vertices[i] * width + k] = next[i * width + k];
  }
  return values;
}

/** What a joint does to the points that it carries: they keep their offset from it, through `matrix`. */
export interface JointMove {
  from: Vector;
  to: Vector;
  matrix: Matrix3;
}

export function carryPoints(
  points: Float32Array,
  { skinJoints, skinWeights }: Weights,
  moves: readonly JointMove[],
): Float32Array {
  const m = new Float64Array(moves.length * 12);
  moves.forEach(({ from, to, matrix }, joint) => {
    m.set(matrix.elements, joint * 12);
    new Vector3(...to).sub(new Vector3(...from).applyMatrix3(matrix)).toArray(m, joint * 12 + 9);
  });
  const moved = new Float32Array(points.length);
  for (let v = 0; v < points.length / 3; v++) {
    const x = points[v * 3];
    const y = points[v * 3 + 1];
    const z = points[v * 3 + 2];
    for (let k = v * 4; k < v * 4 + 4 && skinWeights[k] > 0; k++)
      for (let axis = 0, at = skinJoints[k] * 12; axis < 3; axis++, at++)
        moved[v * 3 + axis] += skinWeights[k] * (m[at] * x + m[at + 3] * y + m[at + 6] * z + m[at + 9]);
  }
  return moved;
}
