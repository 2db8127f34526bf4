import { Triangle, Vector3 } from 'three';
import { DisjointSets } from '../geometry/disjoint-sets';
import type { TriangleMesh } from '../geometry/mesh';
import { gather } from '../geometry/normals';
import { Groups } from '../geometry/topology';
import type { ScanMesh } from './schema';

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/** Each vertex's neighbours are `others` from `starts[vertex]` up to `starts[vertex + 1]`. */
export interface Graph {
  starts: Uint32Array;
  others: Uint32Array;
}

/** @param links Further pairs of vertices that count as neighbours. */
export function graphOf({ positions, triangles }: TriangleMesh, links: readonly number[] = []): Graph {
  const count = positions.length / 3;
  const ends = new Uint32Array(2 * triangles.length + links.length);
  triangles.forEach((vertex, corner) => {
    ends[2 * corner] = vertex;
    ends[2 * corner + 1] = triangles[nextCorner(corner)];
  });
  ends.set(links, 2 * triangles.length);
  const byVertex = new Groups(ends, count);
  const [starts, others] = [new Uint32Array(count + 1), new Uint32Array(ends.length)];
  const lastMet = new Int32Array(count).fill(-1);
  for (let vertex = 0, filled = 0; vertex < count; starts[++vertex] = filled) {
    for (let at = byVertex.starts[vertex]; at < byVertex.starts[vertex + 1]; at++) {
      const other = ends[byVertex.items[at] ^ 1];
      if (lastMet[other] !== vertex) others[filled++] = other;
      lastMet[other] = vertex;
    }
  }
  return { starts, others: others.slice(0, starts[count]) };
}

export function gapBetween(positions: Float32Array, a: number, b: number): number {
  const x = positions[3 * a] - positions[3 * b];
  const y = positions[3 * a + 1] - positions[3 * b + 1];
  const z = positions[3 * a + 2] - positions[3 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** Lowers `distances` to the shortest ways along edges, up to `reach`, and gives the vertex at which each way began. */
export function spread(
  positions: Float32Array,
  { starts, others }: Graph,
  distances: Float64Array,
  reach = Infinity,
): Uint32Array {
  const origins = new Uint32Array(distances.length).map((_, vertex) => vertex);
  const waiting = new Uint8Array(distances.length).map((_, vertex) => Number(distances[vertex] < reach));
  for (let front = [...origins.filter((vertex) => waiting[vertex])]; front.length;) {
    const next: number[] = [];
    for (const vertex of front) {
      waiting[vertex] = 0;
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
        const other = others[at];
        const way = distances[vertex] + gapBetween(positions, vertex, other);
        if (way >= distances[other] || way > reach) continue;
        distances[other] = way;
        origins[other] = origins[vertex];
        if (!waiting[other]) next.push(other);
        waiting[other] = 1;
      }
    }
    front = next;
  }
  return origins;
}

/** For each vertex, the lowest one that it is joined to. */
export function piecesOf({ positions, triangles }: TriangleMesh): Uint32Array {
  const sets = new DisjointSets(positions.length / 3);
  triangles.forEach((vertex, corner) => corner % 3 && sets.join(vertex, triangles[corner - 1]));
  return new Uint32Array(positions.length / 3).map((_, vertex) => sets.find(vertex));
}

export function triangleAt(
  { positions, triangles }: TriangleMesh,
  index: number,
  target: Triangle,
): Triangle {
  target.a.fromArray(positions, 3 * triangles[3 * index]);
  target.b.fromArray(positions, 3 * triangles[3 * index + 1]);
  target.c.fromArray(positions, 3 * triangles[3 * index + 2]);
  return target;
}

/** Of each triangle. */
export interface Facets {
  areas: Float32Array;
  centres: Float32Array;
  normals: Float32Array;
  totalArea: number;
}

export function facetsOf(mesh: TriangleMesh): Facets {
  const { length } = mesh.triangles;
  const [areas, centres, normals] = [length / 3, length, length].map((size) => new Float32Array(size));
  const [triangle, vector] = [new Triangle(), new Vector3()];
  let totalArea = 0;
  for (let index = 0; index < areas.length; index++) {
    totalArea += areas[index] = triangleAt(mesh, index, triangle).getArea();
    triangle.getMidpoint(vector).toArray(centres, 3 * index);
    triangle.getNormal(vector).toArray(normals, 3 * index);
  }
  return { areas, centres, normals, totalArea };
}

/** A mesh of these triangles and only the vertices that they use, each of which `sources` numbers as it was. */
export function withTriangles(mesh: ScanMesh, triangles: Uint32Array): { mesh: ScanMesh; sources: number[] } {
  const numbers = new Int32Array(mesh.positions.length / 3).fill(-1);
  const sources: number[] = [];
  for (const vertex of triangles) numbers[vertex] = 0;
  for (let vertex = 0; vertex < numbers.length; vertex++)
    if (numbers[vertex] === 0) numbers[vertex] = sources.push(vertex) - 1;
  return {
    mesh: {
      positions: gather(mesh.positions, sources, 3),
      triangles: triangles.map((vertex) => numbers[vertex]),
      ...(mesh.colours && { colours: gather(mesh.colours, sources, 3) }),
    },
    sources,
  };
}

export function trianglesWhere(
  triangles: Uint32Array,
  test: (a: number, b: number, c: number) => boolean,
): Uint32Array {
  const kept = new Uint32Array(triangles.length);
  let filled = 0;
  for (let first = 0; first < triangles.length; first += 3) {
    if (!test(triangles[first], triangles[first + 1], triangles[first + 2])) continue;
    for (let corner = first; corner < first + 3; corner++) kept[filled++] = triangles[corner];
  }
  return kept.slice(0, filled);
}

/** The mesh with more vertices and triangles. A new vertex has the colour of the one that it is `like`. */
export function extended(
  mesh: ScanMesh,
  points: readonly { point: Vector3; like: number }[],
  triangles: ArrayLike<number>,
): ScanMesh {
  const count = mesh.positions.length / 3;
  const sources = new Uint32Array(count + points.length).map((_, at) => points[at - count]?.like ?? at);
  const positions = gather(mesh.positions, sources, 3);
  points.forEach(({ point }, index) => point.toArray(positions, 3 * (count + index)));
  const all = new Uint32Array(mesh.triangles.length + triangles.length);
  all.set(mesh.triangles);
  all.set(triangles, mesh.triangles.length);
  return { positions, triangles: all, ...(mesh.colours && { colours: gather(mesh.colours, sources, 3) }) };
}
