import { between, distance, encloses, segmentDistance, turn, type Point } from './curve';

/** Whether two segments cross, and do not merely touch. */
const cross = (a: Point, b: Point, c: Point, d: Point): boolean =>
  turn(c, d, a) * turn(c, d, b) < -1e-20 && turn(a, b, c) * turn(a, b, d) < -1e-20;

/** A panel's boundary and internal lines as vertices and segments that meet only at their ends. */
export class LineGraph {
  /** The loops' points, in order, and then the lines' own. */
  readonly points: Point[];
  /** Those of the internal lines. */
  readonly segments: [number, number][] = [];
  private readonly boundary: [number, number][] = [];

  /** @param snap A point this close to a vertex becomes that vertex. */
  constructor(
    readonly loops: Point[][],
    private readonly snap: number,
  ) {
    this.points = loops.flat();
    for (const loop of loops) {
      const first = this.boundary.length;
      loop.forEach((_, index) => this.boundary.push([first + index, first + ((index + 1) % loop.length)]));
    }
  }

  get constraints(): [number, number][] {
    return [...this.boundary, ...this.segments];
  }

  /** The vertex for a point of a line. One that lies off the cloth takes the nearest, and is joined to none. */
  vertexFor(point: Point): number {
    const gaps = this.points.map((other) => distance(point, other));
    const nearest = gaps.indexOf(Math.min(...gaps));
    const clear = this.constraints.every(
      ([a, b]) => segmentDistance(this.points[a], this.points[b], ...point) > this.snap / 2,
    );
    const isNew = gaps[nearest] > this.snap && clear && encloses(this.loops, ...point);
    return isNew ? this.points.push(point) - 1 : nearest;
  }

  /** Whether the mesh will have an edge between two vertices, adding one unless something is in its way. */
  join(from: number, to: number): boolean {
    const { points, constraints } = this;
    if (from === to) return false;
    if (constraints.some((ends) => ends.includes(from) && ends.includes(to))) return true;
    const [a, b] = [points[from], points[to]];
    const blocked =
      constraints.some(([c, d]) => cross(a, b, points[c], points[d])) ||
      points.some((point, at) => at !== from && at !== to && segmentDistance(a, b, ...point) < this.snap / 8);
    if (blocked || !encloses(this.loops, ...between(a, b, 0.5))) return false;
    this.segments.push([from, to]);
    return true;
  }
}
