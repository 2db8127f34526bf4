import type { Vector } from '../geometry/mesh';
import { fromFaces, type PolygonMesh } from '../geometry/polygon-mesh';

type Uv = [number, number];

/** Gathers faces by their corners' places, so that corners at one place share a vertex. */
class Assembly {
  private readonly known = new Map<string, number>();
  private readonly positions: number[] = [];
  private readonly faces: number[][] = [];
  private readonly uvs: number[] = [];

  face(corners: [Vector, Uv][]): void {
    const vertices = corners.map(([point]) => this.vertex(point));
    // At a pole, two corners of a cell are one.
    const kept = [...vertices.keys()].filter((at) => vertices[at] !== vertices.at(at - 1));
    this.faces.push(kept.map((at) => vertices[at]));
    for (const at of kept) this.uvs.push(...corners[at][1]);
  }

  /** `place` takes whole steps across and up, as seen from outside. The UVs fill a rectangle. */
  grid(
    columns: number,
    rows: number,
    place: (column: number, row: number) => Vector,
    [left, bottom, width, height] = [0, 0, 1, 1],
  ): this {
    const corner = (column: number, row: number): [Vector, Uv] => [
      place(column, row),
      [left + (width * column) / columns, bottom + (height * row) / rows],
    ];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const cell = [
          corner(column, row),
          corner(column + 1, row),
          corner(column + 1, row + 1),
          corner(column, row + 1),
        ];
        // Mirror images start at mirrored corners, so that they are cut into mirrored triangles.
        const onLeft = cell.reduce((sum, [[x]]) => sum + x, 0) < 0;
        this.face(onLeft ? [...cell.slice(1), cell[0]] : cell);
      }
    }
    return this;
  }

  finish(): PolygonMesh {
    return { ...fromFaces(this.positions, this.faces), uvs: Float32Array.from(this.uvs) };
  }

  private vertex(exact: Vector): number {
    const point = exact.map((value) => Math.fround(value) + 0);
    const key = point.join();
    if (!this.known.has(key)) this.known.set(key, this.positions.push(...point) / 3 - 1);
    return this.known.get(key)!;
  }
}

/** Sine and cosine at a step round a circle that starts and ends at the back. Steps mirror exactly. */
function around(step: number, steps: number): [sine: number, cosine: number] {
  const angle = (Math.PI * (2 * step - steps)) / steps;
  const snap = (value: number): number => (Math.abs(value) < 1e-12 ? 0 : value);
  return [snap(Math.sin(angle)), snap(Math.cos(angle))];
}

/** From -1 to 1. */
const along = (step: number, steps: number): number => (2 * step - steps) / steps;

/** The sides of a cube, each with its place in a cross of UVs. */
const cubeSides: [(across: number, up: number) => Vector, column: number, row: number][] = [
  [(across, up) => [across, up, 1], 1, 1],
  [(across, up) => [1, up, -across], 2, 1],
  [(across, up) => [-across, up, -1], 3, 1],
  [(across, up) => [-1, up, across], 0, 1],
  [(across, up) => [across, 1, -up], 1, 2],
  [(across, up) => [across, -1, up], 1, 0],
];

function cubeGrid(cells: number, shape: (point: Vector) => number[]): PolygonMesh {
  const assembly = new Assembly();
  for (const [side, column, row] of cubeSides) {
    const place = (i: number, j: number): Vector => shape(side(along(i, cells), along(j, cells))) as Vector;
    assembly.grid(cells, cells, place, [column / 4, (row + 0.5) / 4, 0.25, 0.25]);
  }
  return assembly.finish();
}

export function cube(size = 0.2, cells = 1): PolygonMesh {
  return cubeGrid(cells, (point) => point.map((value) => (value * size) / 2));
}

/** A sphere of even quads with no poles: the usual start of a sculpt. It has 6 × cells² faces. */
export function quadSphere(radius = 0.1, cells = 32): PolygonMesh {
  return cubeGrid(cells, (point) => {
    // Equal angles between grid lines keep the faces near one size.
    const direction = point.map((value) => Math.tan((value * Math.PI) / 4));
    return direction.map((value) => (value * radius) / Math.hypot(...direction));
  });
}

export function uvSphere(radius = 0.1, segments = 32, rings = 16): PolygonMesh {
  const place = (segment: number, ring: number): Vector => {
    const [x, z] = around(segment, segments);
    const [width, height] = around(rings + ring, 2 * rings);
    return [radius * width * x, -radius * height, radius * width * z];
  };
  return new Assembly().grid(segments, rings, place).finish();
}

export function cylinder(radius = 0.1, height = 0.2, segments = 32, rings = 1): PolygonMesh {
  const place = (segment: number, ring: number): Vector => {
    const [x, z] = around(segment, segments);
    return [radius * x, (height / 2) * along(ring, rings), radius * z];
  };
  const cap = (ring: number, centre: number, facing: number): [Vector, Uv][] =>
    Array.from({ length: segments }, (_, segment) => {
      const [x, z] = around(segment, segments);
      return [place(segment, ring), [centre + 0.24 * x, 0.25 - 0.24 * z * facing]];
    });
  const assembly = new Assembly().grid(segments, rings, place, [0, 0.5, 1, 0.5]);
  assembly.face(cap(rings, 0.25, 1));
  assembly.face(cap(0, 0.75, -1).reverse());
  return assembly.finish();
}

/** It lies flat; `radius` reaches to the middle of the tube. */
export function torus(radius = 0.1, tubeRadius = 0.035, segments = 48, sides = 16): PolygonMesh {
  const place = (segment: number, side: number): Vector => {
    const [x, z] = around(segment, segments);
    const [up, out] = around(side, sides);
    return [(radius + tubeRadius * out) * x, tubeRadius * up, (radius + tubeRadius * out) * z];
  };
  return new Assembly().grid(segments, sides, place).finish();
}

/** It stands upright and faces the front. */
export function plane(size = 0.2, cells = 8): PolygonMesh {
  const place = (i: number, j: number): Vector => [
    (size / 2) * along(i, cells),
    (size / 2) * along(j, cells),
    0,
  ];
  return new Assembly().grid(cells, cells, place).finish();
}
