import { factorise, solveFactored } from '../metaballs/least-squares';
import type { Deformation } from './face';
import { controlPointCount, undisplaced, type Lattice } from './lattice';

/** Against one vertex's error: what it costs a control point to move at all, and to part from its neighbours. */
const [RESTRAINT, COHESION] = [2e-4, 1e-3];

/**
 * Gives the function that finds, by least squares, how some lattices of one head together come nearest to a shape.
 * The shape is three offsets for every vertex of the head.
 */
export function latticeFitter(lattices: Lattice[]): (shape: Float32Array) => Deformation[] {
  const counts = lattices.map(({ region }) => controlPointCount(region));
  const firsts = counts.map((_, k) => counts.slice(0, k).reduce((sum, count) => sum + count, 0));
  const size = firsts.at(-1)! + counts.at(-1)!;
  const rows = new Map<number, { points: number[]; shares: number[] }>();
  const matrix = new Float64Array(size * size);
  lattices.forEach((lattice, k) => {
    const { vertices, points } = lattice.region;
    lattice.mobility.forEach((mobility, i) => {
      if (!mobility) return;
      const row = rows.get(vertices[i]) ?? { points: [], shares: [] };
      rows.set(vertices[i], row);
      lattice.eachPoint(i, (point, basis) => {
        row.points.push(firsts[k] + point);
        row.shares.push(basis * mobility);
      });
    });
    for (let point = 0; point < counts[k]; point++) {
      const own = firsts[k] + point;
      matrix[own * size + own] += RESTRAINT;
      [1, points[0], points[0] * points[1]].forEach((stride, axis) => {
        if (Math.floor(point / stride) % points[axis] === 0) return;
        matrix[own * size + own] += COHESION;
        matrix[(own - stride) * (size + 1)] += COHESION;
        matrix[own * size + own - stride] -= COHESION;
      });
    }
  });
  for (const { points, shares } of rows.values())
    for (let a = 0; a < points.length; a++)
      for (let b = 0; b <= a; b++) matrix[points[a] * size + points[b]] += shares[a] * shares[b];
  factorise(matrix, size);

  return (shape) => {
    const solved = [0, 1, 2].map((axis) => {
      const right = new Float64Array(size);
      for (const [vertex, { points, shares }] of rows) {
        const wanted = shape[vertex * 3 + axis];
        for (let a = 0; wanted && a < points.length; a++) right[points[a]] += shares[a] * wanted;
      }
      return solveFactored(matrix, right);
    });
    return lattices.map((lattice, k) => ({
      ...undisplaced(lattice.region),
      offsets: new Float32Array(counts[k] * 3).map(
        (_, i) => solved[i % 3][firsts[k] + Math.floor(i / 3)] / lattice.size[i % 3],
      ),
    }));
  };
}

/** What one deformation does to the whole head, added to `shape`. */
export function shapeOf(
  lattice: Lattice,
  deformation: Deformation,
  shape = new Float32Array(lattice.head.positions.length),
): Float32Array {
  const moves = lattice.displacements(deformation);
  lattice.region.vertices.forEach((vertex, i) => {
    for (let axis = 0; axis < 3; axis++) shape[vertex * 3 + axis] += moves[i * 3 + axis];
  });
  return shape;
}
