import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import { bounds, encloses, segmentDistance, turn, type Point } from './curve';
import type { LineGraph } from './line-graph';

/** Lattice points keep this share of the spacing from the boundary. */
const MARGIN = 0.6;
/** Those within this many spacings of it are then moved to even out their triangles. */
const RELAXED_BAND = 2;
const RELAXING_ROUNDS = 2;

/**
 * Fills a panel with an equilateral lattice that has one line along Y. The graph's own points come first, in
 * order, and its segments become edges. Triangles are anticlockwise.
 */
export function triangulate(graph: LineGraph, spacing: number): { points: Point[]; triangles: number[] } {
  const { loops, constraints: boundary } = graph;
  const points = [...graph.points];
  const clearance = (x: number, y: number): number =>
    boundary.reduce(
      (least, [a, b]) => Math.min(least, segmentDistance(points[a], points[b], x, y)),
      Infinity,
    );

  const { low, high } = bounds(loops[0]);
  const pitch = (spacing * Math.sqrt(3)) / 2;
  const columns = Math.floor((high[0] - low[0]) / 2 / pitch);
  const relaxed: number[] = [];
  for (let column = -columns; column <= columns; column++) {
    const x = (low[0] + high[0]) / 2 + column * pitch;
    for (let y = low[1] + (column & 1 ? spacing / 2 : 0); y < high[1]; y += spacing) {
      const room = encloses(loops, x, y) ? clearance(x, y) / spacing : 0;
      if (room < MARGIN) continue;
      if (room < RELAXED_BAND) relaxed.push(points.length);
      points.push([x, y]);
    }
  }

  let triangles = connect(points, boundary, loops);
  for (let round = 0; round < RELAXING_ROUNDS; round++) {
    const neighbours = neighbourLists(triangles, points.length);
    for (const vertex of [...relaxed, ...relaxed.toReversed()]) {
      const around = neighbours[vertex];
      const mean = (axis: number): number =>
        around.reduce((sum, other) => sum + points[other][axis], 0) / around.length;
      const [x, y] = [mean(0), mean(1)];
      if (clearance(x, y) > (MARGIN * spacing) / 2 && encloses(loops, x, y)) points[vertex] = [x, y];
    }
    triangles = connect(points, boundary, loops);
  }
  return { points, triangles };
}

/** Each vertex's successors in its triangles: for an inner vertex, all its neighbours. */
export function neighbourLists(triangles: ArrayLike<number>, count: number): number[][] {
  const neighbours = Array.from({ length: count }, (): number[] => []);
  for (let corner = 0; corner < triangles.length; corner++) {
    neighbours[triangles[corner]].push(triangles[corner % 3 === 2 ? corner - 2 : corner + 1]);
  }
  return neighbours;
}

/** The constrained Delaunay triangulation, less all that lies outside the cloth. */
function connect(points: Point[], boundary: [number, number][], loops: Point[][]): number[] {
  // A distant frame keeps straight edges off the convex hull, where rounding would leave slivers.
  const { low, high } = bounds(loops[0]);
  const frame: Point[] = [
    [low[0] - 1, low[1] - 1],
    [high[0] + 1, low[1] - 1],
    [high[0] + 1, high[1] + 1],
    [low[0] - 1, high[1] + 1],
  ];
  const delaunay = Delaunator.from([...points, ...frame]);
  new Constrainautor(delaunay, boundary);
  const onLoops = loops.flat().length;
  const triangles: number[] = [];
  for (let offset = 0; offset < delaunay.triangles.length; offset += 3) {
    const corners = [...delaunay.triangles.subarray(offset, offset + 3)];
    if (Math.max(...corners) >= points.length) continue;
    const [a, b, c] = corners.map((corner) => points[corner]);
    const hasInnerCorner = Math.max(...corners) >= onLoops;
    if (!hasInnerCorner && !encloses(loops, (a[0] + b[0] + c[0]) / 3, (a[1] + b[1] + c[1]) / 3)) continue;
    triangles.push(...(turn(a, b, c) > 0 ? corners : corners.reverse()));
  }
  return triangles;
}
