import { Triangle, Vector3 } from 'three';
import { Surface } from '../geometry/surface';
import type { Point } from './curve';
import type { Draft } from './draft';
import { panelOfVertex, panelPoints, type PatternMesh } from './mesher';

/** A place on cloth, which moves with it: a triangle's corners, anticlockwise on the right side, and their weights. */
export interface Spot {
  triangle: number;
  corners: [number, number, number];
  shares: [number, number, number];
}

/** The value at a spot of anything that has three numbers a vertex. */
export function valueAt({ corners, shares }: Spot, values: Float32Array, target = new Vector3()): Vector3 {
  const along = (axis: number): number =>
    shares[0] * values[corners[0] * 3 + axis] +
    shares[1] * values[corners[1] * 3 + axis] +
    shares[2] * values[corners[2] * 3 + axis];
  return target.set(along(0), along(1), along(2));
}

/** Goes between a draft's panels and their mesh. */
export class ClothMap {
  /** Each vertex in its own panel's coordinates. */
  readonly points: Point[];
  private readonly flat: Float32Array;
  private readonly panels = new Map<number, { first: number; surface: Surface }>();

  constructor(
    readonly draft: Draft,
    readonly mesh: PatternMesh,
  ) {
    this.points = panelPoints(draft, mesh);
    this.flat = Float32Array.from(this.points.flatMap(([x, y]) => [x, y, 0]));
  }

  trianglesOf(panel: number): Uint32Array {
    const [first, end] = this.mesh.panelStarts.subarray(panel);
    return this.mesh.triangles.filter((vertex) => vertex >= first && vertex < end);
  }

  /** A point beyond the panel's outline lies in the plane of the nearest triangle. */
  spotAt(panel: number, [x, y]: Point): Spot {
    if (!this.panels.has(panel)) {
      const first = this.mesh.triangles.findIndex((vertex) => vertex >= this.mesh.panelStarts[panel]) / 3;
      this.panels.set(panel, {
        first,
        surface: new Surface({ positions: this.flat, triangles: this.trianglesOf(panel) }),
      });
    }
    const { first, surface } = this.panels.get(panel)!;
    const point = new Vector3(x, y, 0);
    return this.spotIn(first + surface.nearest(point)!.triangle, this.flat, point);
  }

  /** Where a point of the cloth's triangle lies in the pattern. */
  patternAt(triangle: number, positions: Float32Array, point: Vector3): { panel: number; point: Point } {
    const spot = this.spotIn(triangle, positions, point);
    const { x, y } = valueAt(spot, this.flat);
    return { panel: panelOfVertex(this.mesh, spot.corners[0]), point: [x, y] };
  }

  private spotIn(triangle: number, positions: Float32Array, point: Vector3): Spot {
    const corners = [...this.mesh.triangles.subarray(triangle * 3, triangle * 3 + 3)] as Spot['corners'];
    const [a, b, c] = corners.map((vertex) => new Vector3().fromArray(positions, vertex * 3));
    return {
      triangle,
      corners,
      shares: Triangle.getBarycoord(point, a, b, c, new Vector3())?.toArray() ?? [1, 0, 0],
    };
  }
}
