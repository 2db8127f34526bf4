import { Box3, Triangle, Vector3 } from 'three';
import { Surface } from '../geometry/surface';
import type { Region } from './face';
import { around, neighboursOf, type Head } from './head';

export function emptyRegion(name: string, head: Head): Region {
  return {
    name,
    headVertices: head.positions.length / 3,
    vertices: new Uint32Array(),
    stiffness: new Float32Array(),
    anchors: new Uint32Array(),
    points: [3, 3, 2],
    fade: 0.12,
  };
}

function changed(members: Uint32Array, vertices: Iterable<number>, removes: boolean): Uint32Array {
  const all = new Set(members);
  for (const vertex of vertices) all[removes ? 'delete' : 'add'](vertex);
  return Uint32Array.from(all).sort();
}

export function withVertices(region: Region, chosen: Iterable<number>, removes = false): Region {
  const stiffness = new Map([...region.vertices].map((vertex, i) => [vertex, region.stiffness[i]]));
  const vertices = changed(region.vertices, chosen, removes);
  return {
    ...region,
    vertices,
    stiffness: Float32Array.from(vertices, (vertex) => stiffness.get(vertex) ?? 0),
    anchors: region.anchors.filter((vertex) => vertices.includes(vertex)),
  };
}

export function withAnchors(region: Region, chosen: Iterable<number>, removes = false): Region {
  const members = new Set(region.vertices);
  return {
    ...region,
    anchors: changed(region.anchors, chosen, removes).filter((vertex) => members.has(vertex)),
  };
}

/** Takes each vertex its share of the way to `stiffness`. */
export function withStiffness(
  region: Region,
  shares: ReadonlyMap<number, number>,
  stiffness: number,
): Region {
  return {
    ...region,
    stiffness: region.stiffness.map(
      (was, i) => was + (shares.get(region.vertices[i]) ?? 0) * (stiffness - was),
    ),
  };
}

/** What a brush covers, each vertex with its share. It spreads over the surface, so it can take one lip and not the other. */
export function brushed(head: Head, triangle: number, centre: Vector3, radius: number): Map<number, number> {
  const [neighbours, point] = [neighboursOf(head), new Vector3()];
  const shareOf = (vertex: number): number =>
    Math.max(0, 1 - point.fromArray(head.positions, vertex * 3).distanceToSquared(centre) / radius ** 2) ** 2;
  const shares = new Map(
    [...head.triangles.subarray(triangle * 3, triangle * 3 + 3)].map((v) => [v, shareOf(v)]),
  );
  for (const vertex of shares.keys())
    for (const other of around(neighbours, vertex))
      if (!shares.has(other) && shareOf(other)) shares.set(other, shareOf(other));
  return shares;
}

/** Gives the function from a point to the corners of the nearest triangle, each with its weight there. */
export function surfaceFinder({
  positions,
  triangles,
}: Head): (point: Vector3) => [vertex: number, weight: number][] {
  const surface = new Surface({ positions, triangles });
  const [triangle, weights] = [new Triangle(), new Vector3()];
  return (point) => {
    const hit = surface.nearest(point)!;
    const corners = [...triangles.subarray(hit.triangle * 3, hit.triangle * 3 + 3)];
    [triangle.a, triangle.b, triangle.c].forEach((corner, k) => corner.fromArray(positions, corners[k] * 3));
    if (!triangle.getBarycoord(hit.point, weights)) weights.set(1, 0, 0);
    return corners.map((vertex, k) => [vertex, weights.getComponent(k)]);
  };
}

const mirrors = new WeakMap<
  Head,
  { find: ReturnType<typeof surfaceFinder>; middle: number; of: Map<number, number> }
>();

/** The shares on both sides of the plane halfway across the head, which need not be quite symmetric. */
export function mirrored(head: Head, shares: ReadonlyMap<number, number>): Map<number, number> {
  const { positions } = head;
  const point = new Vector3();
  if (!mirrors.has(head)) {
    const middle = new Box3().setFromArray(positions).getCenter(point).x;
    mirrors.set(head, { find: surfaceFinder(head), middle, of: new Map() });
  }
  const { find, middle, of } = mirrors.get(head)!;
  const opposite = (vertex: number): number => {
    point.fromArray(positions, vertex * 3).x = 2 * middle - point.x;
    if (!of.has(vertex)) of.set(vertex, find(point).sort((a, b) => b[1] - a[1])[0][0]);
    return of.get(vertex)!;
  };
  // Each vertex over there asks for its own opposite, so that a finer mesh on that side gets no holes.
  const both = new Map(shares);
  const reached = new Set([...shares.keys()].map(opposite));
  for (const vertex of reached) {
    const share = shares.get(opposite(vertex));
    if (share === undefined) continue;
    both.set(vertex, Math.max(share, both.get(vertex) ?? 0));
    for (const other of around(neighboursOf(head), vertex)) reached.add(other);
  }
  return both;
}
