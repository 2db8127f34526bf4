import { MathUtils } from 'three';
import { boundsOf } from '../body/vectors';
import type { Vector } from '../geometry/mesh';
import { gather } from '../geometry/normals';
import type { Deformation, Region } from './face';
import { around, neighboursOf, spreadDistances, type Head } from './head';

/** Up to four points along an axis give the Bernstein polynomials of Sederberg and Parry; more give cubic B-splines. */
const degreeFor = (points: number): number => Math.min(3, points - 1);

function knot(points: number, index: number): number {
  const degree = degreeFor(points);
  return MathUtils.clamp((index - degree) / (points - degree), 0, 1);
}

/** Where an undisplaced control point lies along its axis: Greville's abscissa, which makes the lattice the identity. */
function abscissa(points: number, index: number): number {
  let sum = 0;
  for (let k = 1; k <= degreeFor(points); k++) sum += knot(points, index + k);
  return sum / degreeFor(points);
}

/** Writes the functions that are not zero at `t`, by Cox and de Boor's recurrence, and gives the first one's number. */
function basisAt(points: number, t: number, values: Float64Array, at: number): number {
  const degree = degreeFor(points);
  const span = Math.min(points - 1, degree + Math.max(0, Math.floor(t * (points - degree))));
  values[at] = 1;
  for (let j = 1; j <= degree; j++) {
    let carried = 0;
    for (let r = 0; r < j; r++) {
      const [right, left] = [knot(points, span + r + 1) - t, t - knot(points, span + r + 1 - j)];
      const share = values[at + r] / (right + left);
      values[at + r] = carried + right * share;
      carried = left * share;
    }
    values[at + j] = carried;
  }
  return span - degree;
}

/** For each vertex, how far it lies along the surface from the region's border and anchors, up to `reach`. */
function depthsIn(head: Head, { vertices, anchors }: Region, reach: number): Float32Array {
  const neighbours = neighboursOf(head);
  const depths = new Float32Array(head.positions.length / 3).fill(-1);
  for (const vertex of vertices) depths[vertex] = Infinity;
  const border = vertices.filter((vertex) => around(neighbours, vertex).some((other) => depths[other] < 0));
  spreadDistances(head, [...border, ...anchors.filter((vertex) => depths[vertex] > 0)], reach, depths);
  return gather(depths, vertices, 1);
}

/** The thinnest that a box may be, as a share of its diagonal, so that a flat region can still be pulled out of its plane. */
const THINNEST = 0.1;

export const controlPointCount = ({ points: [x, y, z] }: Pick<Region, 'points'>): number => x * y * z;

/** A region's lattice around one head: rational free-form deformation (Kalra, Mangili and Thalmann, 1992). */
export class Lattice {
  readonly low: Vector;
  readonly size: Vector;
  /** For each of the region's vertices, how much of the lattice's pull it takes. */
  readonly mobility: Float32Array;
  private readonly firsts: Uint8Array;
  private readonly bases: Float64Array;

  constructor(
    readonly head: Head,
    readonly region: Region,
  ) {
    const { vertices, points, stiffness, fade } = region;
    const places = vertices.length ? gather(head.positions, vertices, 3) : new Float32Array(3);
    const { low, high } = boundsOf(places);
    const diagonal = Math.hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]) || 1e-3;
    this.size = low.map((least, axis) => Math.max(high[axis] - least, THINNEST * diagonal)) as Vector;
    this.low = low.map((least, axis) => (least + high[axis] - this.size[axis]) / 2) as Vector;
    // The fade starts with no slope, so the surface leaves the border without a crease.
    const reach = Math.max(fade * diagonal, 1e-9);
    this.mobility = depthsIn(head, region, reach).map(
      (depth, i) => MathUtils.smoothstep(depth, 0, reach) * (1 - stiffness[i]),
    );
    this.bases = new Float64Array(places.length * 4);
    this.firsts = new Uint8Array(places.length).map((_, i) =>
      basisAt(points[i % 3], (places[i] - this.low[i % 3]) / this.size[i % 3], this.bases, i * 4),
    );
  }

  get pivot(): Vector {
    return this.placeOf(this.region.pivot ?? [0.5, 0.5, 0.5]);
  }

  /** From shares of the box to the head's frame. */
  placeOf(shares: Vector): Vector {
    return shares.map((share, axis) => this.low[axis] + share * this.size[axis]) as Vector;
  }

  controlPoint(index: number, offsets?: Float32Array): Vector {
    const [across, up] = this.region.points;
    const cell = [index % across, Math.floor(index / across) % up, Math.floor(index / (across * up))];
    return this.placeOf(
      cell.map(
        (k, axis) => abscissa(this.region.points[axis], k) + (offsets?.[index * 3 + axis] ?? 0),
      ) as Vector,
    );
  }

  /** Calls `visit` with each control point that bears on the region's vertex `i`, and its basis function there. */
  eachPoint(i: number, visit: (point: number, basis: number) => void): void {
    const { firsts, bases } = this;
    const [across, up, forward] = this.region.points;
    for (let z = 0; z <= degreeFor(forward); z++) {
      for (let y = 0; y <= degreeFor(up); y++) {
        const row = ((firsts[i * 3 + 2] + z) * up + firsts[i * 3 + 1] + y) * across + firsts[i * 3];
        const share = bases[i * 12 + 8 + z] * bases[i * 12 + 4 + y];
        for (let x = 0; x <= degreeFor(across); x++) visit(row + x, share * bases[i * 12 + x]);
      }
    }
  }

  /**
   * Three numbers for each of the region's vertices: Σ w B ΔP / Σ w B. That is the displaced lattice less the
   * undisplaced one of the same weights, so weights alone move nothing.
   */
  displacements({ offsets, weights, seal }: Deformation): Float32Array {
    const { mobility, size } = this;
    const moves = new Float32Array(mobility.length * 3);
    const sums = new Float64Array(4);
    const add = (point: number, basis: number): void => {
      const share = weights[point] * basis;
      sums[0] += share * offsets[point * 3];
      sums[1] += share * offsets[point * 3 + 1];
      sums[2] += share * offsets[point * 3 + 2];
      sums[3] += share;
    };
    const displaced = offsets.some(Boolean);
    for (let i = 0; displaced && i < mobility.length; i++) {
      if (!mobility[i]) continue;
      sums.fill(0);
      this.eachPoint(i, add);
      for (let axis = 0; axis < 3; axis++)
        moves[i * 3 + axis] = (mobility[i] * size[axis] * sums[axis]) / sums[3];
    }
    if (seal) this.makeUpGaps(seal, moves);
    return moves;
  }

  /** The way from each pair's first vertex to its second, in shares of the box. */
  gapsOf(pairs: Uint32Array): Float32Array {
    const { positions } = this.head;
    return new Float32Array(pairs.length * 1.5).map((_, i) => {
      const [pair, axis] = [Math.floor(i / 3) * 2, i % 3];
      return (positions[pairs[pair + 1] * 3 + axis] - positions[pairs[pair] * 3 + axis]) / this.size[axis];
    });
  }

  /** A wider eye needs a longer blink. What each gap has grown by is added, spread by Shepard's weights. */
  private makeUpGaps({ pairs, gaps }: NonNullable<Deformation['seal']>, moves: Float32Array): void {
    const { mobility, size, head, region } = this;
    const now = this.gapsOf(pairs);
    const movers = Array.from({ length: pairs.length / 2 }, (_, pair) => ({
      pair,
      vertex: pairs[pair * 2],
      share: mobility[region.vertices.indexOf(pairs[pair * 2])],
    })).filter(({ share, pair }) => share > 0.05 && Number.isFinite(now[pair * 3]));
    region.vertices.forEach((own, i) => {
      const nearness = movers.map(({ vertex }) => {
        let squared = 1e-12;
        for (let axis = 0; axis < 3; axis++)
          squared += (head.positions[own * 3 + axis] - head.positions[vertex * 3 + axis]) ** 2;
        return squared ** -2;
      });
      const total = nearness.reduce((sum, each) => sum + each, 0);
      movers.forEach(({ pair, share }, k) => {
        const weight = (Math.min(1.2, mobility[i] / share) * nearness[k]) / total;
        for (let axis = 0; axis < 3; axis++)
          moves[i * 3 + axis] += weight * (now[pair * 3 + axis] - gaps[pair * 3 + axis]) * size[axis];
      });
    });
  }
}

const lattices = new WeakMap<Float32Array, WeakMap<Region, Lattice>>();

/** The same object for as long as the head's shape and the region stay. */
export function latticeOf(head: Head, region: Region): Lattice {
  const onHead = lattices.get(head.positions) ?? new WeakMap<Region, Lattice>();
  lattices.set(head.positions, onHead);
  if (!onHead.has(region)) onHead.set(region, new Lattice(head, region));
  return onHead.get(region)!;
}

export function undisplaced(region: Region): Deformation {
  const count = controlPointCount(region);
  return {
    region: region.name,
    offsets: new Float32Array(count * 3),
    weights: new Float32Array(count).fill(1),
  };
}
