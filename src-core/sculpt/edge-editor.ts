import { Vector3 } from 'three';
import { LEAF_FACES } from './face-tree';
import type { WorkingMesh } from './working-mesh';

export type Edge = [number, number];

/** A triangle at an edge, with its third corner. */
export interface Wing {
  triangle: number;
  apex: number;
}

const MASKED = 0.5;

const [p, q, r, before, after] = Array.from({ length: 5 }, () => new Vector3());

/**
 * Splits, collapses and flips edges of a mesh of triangles. An edit that its `can…` allows keeps a closed, manifold
 * surface so, and leaves masked and hidden parts alone.
 */
export class EdgeEditor {
  /** Free places for new triangles, beside their neighbours in the picking index. */
  private readonly gaps: number[] = [];

  /** It is meant for edits within this sphere. */
  constructor(
    private readonly mesh: WorkingMesh,
    centre: Vector3,
    radius: number,
  ) {
    mesh.tree.visitNear(centre, radius, (first, end) => {
      for (let triangle = first; triangle < end; triangle++)
        if (mesh.isGap(triangle) && !mesh.hiddenFaces?.[triangle]) this.gaps.push(triangle);
    });
  }

  /** The triangles in which the edge runs from one vertex to the other. */
  along(from: number, to: number): Wing[] {
    const { entries, starts, ends } = this.mesh.rings;
    const found: Wing[] = [];
    for (let at = starts[from]; at < ends[from]; at += 3)
      if (entries[at] === to) found.push({ triangle: entries[at + 2], apex: entries[at + 1] });
    return found;
  }

  wingsOf([a, b]: Edge): Wing[] {
    return [...this.along(a, b), ...this.along(b, a)];
  }

  canSplit(edge: Edge): boolean {
    const wings = this.wingsOf(edge);
    return (
      wings.length > 0 &&
      edge.some((end) => this.isFree(end)) &&
      !wings.some(({ triangle }) => this.mesh.hiddenFaces?.[triangle])
    );
  }

  /** Gives the triangles that it added. */
  split([a, b]: Edge): number[] {
    const { mesh } = this;
    const middle = this.newVertex();
    this.blend(middle, a, b);
    const halve = (from: number, to: number): number[] =>
      this.along(from, to).map(({ triangle, apex }) => {
        const added = this.newTriangle();
        mesh.setTriangle(triangle, from, middle, apex);
        mesh.setTriangle(added, middle, to, apex);
        return added;
      });
    return [...halve(a, b), ...halve(b, a)];
  }

  /** The ends meet half way, or with `pinned` at the first. No edge may grow beyond `longest`. */
  canCollapse(edge: Edge, pinned: boolean, longest: number): boolean {
    const [a, b] = edge;
    const { rings } = this.mesh;
    if (!this.isInner(edge) || rings.isOnBorder(a) || rings.isOnBorder(b)) return false;
    if (this.wingsOf(edge).some(({ apex }) => rings.valence(apex) <= 3)) return false;
    // The link condition (Dey and others 1999): the ends may share no neighbour but the two apexes.
    let shared = 0;
    for (let at = rings.starts[a]; at < rings.ends[a]; at += 3)
      shared += rings.edgeUses(b, rings.entries[at]);
    if (shared !== 2) return false;
    const meeting = this.load(new Vector3(), a).lerp(this.load(p, b), pinned ? 0 : 0.5);
    return (pinned || this.canMove(a, b, meeting, longest)) && this.canMove(b, a, meeting, longest);
  }

  collapse(edge: Edge, pinned: boolean): void {
    const [a, b] = edge;
    const { mesh } = this;
    const { rings } = mesh;
    for (const { triangle } of this.wingsOf(edge)) {
      mesh.setTriangle(triangle, 0, 0, 0);
      this.gaps.push(triangle);
    }
    while (rings.valence(b)) {
      const at = rings.starts[b];
      mesh.setTriangle(rings.entries[at + 2], a, rings.entries[at], rings.entries[at + 1]);
    }
    mesh.disturb([a]);
    if (!pinned) this.blend(a, a, b);
    mesh.spareVertices.push(b);
  }

  /** Whether it lies between two slivers (the Delaunay criterion) that are nearly flat before and after. */
  shouldFlip(edge: Edge): boolean {
    const [a, b] = edge;
    const { rings } = this.mesh;
    if (!this.isInner(edge) || rings.valence(a) <= 3 || rings.valence(b) <= 3) return false;
    const [{ apex: c }, { apex: d }] = this.wingsOf(edge);
    return (
      this.angleAt(c, a, b) + this.angleAt(d, a, b) > 1.1 * Math.PI &&
      !this.wingsOf([c, d]).length &&
      this.normalOf(before, a, b, c).dot(this.normalOf(after, b, a, d)) > 0.8 &&
      this.normalOf(before, c, a, d).dot(this.normalOf(after, d, b, c)) > 0.8
    );
  }

  flip(edge: Edge): void {
    const [left, right] = this.wingsOf(edge);
    this.mesh.setTriangle(left.triangle, left.apex, edge[0], right.apex);
    this.mesh.setTriangle(right.triangle, right.apex, edge[1], left.apex);
  }

  private load(into: Vector3, vertex: number): Vector3 {
    return into.fromArray(this.mesh.positions, vertex * 3);
  }

  /** Whether a vertex is unmasked and has no hidden face. */
  private isFree(vertex: number): boolean {
    const { mask, hiddenFaces, rings } = this.mesh;
    for (let at = rings.starts[vertex]; hiddenFaces && at < rings.ends[vertex]; at += 3)
      if (hiddenFaces[rings.entries[at + 2]]) return false;
    return mask[vertex] < MASKED;
  }

  /** Whether it is free, and has one triangle on each side. */
  private isInner([a, b]: Edge): boolean {
    const [left, right] = [this.along(a, b), this.along(b, a)];
    return (
      left.length === 1 &&
      right.length === 1 &&
      left[0].apex !== right[0].apex &&
      this.isFree(a) &&
      this.isFree(b)
    );
  }

  private newVertex(): number {
    const { mesh } = this;
    while (mesh.spareVertices.length) {
      const spare = mesh.spareVertices.pop()!;
      if (spare < mesh.vertexCount && !mesh.rings.valence(spare)) return spare;
    }
    mesh.resize(mesh.vertexCount + 1, mesh.faceCount);
    return mesh.vertexCount - 1;
  }

  /** Room is taken a leaf of the index at a time, so that the two sides of a symmetric stroke never share one. */
  private newTriangle(): number {
    const { mesh, gaps } = this;
    while (gaps.length && !mesh.isGap(gaps.at(-1)!)) gaps.pop();
    if (!gaps.length) {
      const first = Math.ceil(mesh.faceCount / LEAF_FACES) * LEAF_FACES;
      mesh.resize(mesh.vertexCount, first + LEAF_FACES);
      for (let triangle = mesh.faceCount - 1; triangle >= first; triangle--) gaps.push(triangle);
    }
    return gaps.pop()!;
  }

  /** Puts a vertex half way between two, on the arc that their normals give unless a sharp edge parts them. */
  private blend(vertex: number, a: number, b: number): void {
    const { mesh } = this;
    const [one, other] = [before.fromArray(mesh.normals, a * 3), after.fromArray(mesh.normals, b * 3)];
    const curved = one.dot(other) > 0.8;
    const bulge = curved ? this.load(q, b).sub(this.load(p, a)).dot(r.subVectors(other, one)) / 8 : 0;
    const normal = one.add(other).normalize();
    this.load(p, a)
      .lerp(this.load(q, b), 0.5)
      .addScaledVector(normal, bulge)
      .toArray(mesh.positions, vertex * 3);
    normal.toArray(mesh.normals, vertex * 3);
    p.fromArray(mesh.colours, a * 3)
      .lerp(q.fromArray(mesh.colours, b * 3), 0.5)
      .toArray(mesh.colours, vertex * 3);
    mesh.mask[vertex] = (mesh.mask[a] + mesh.mask[b]) / 2;
    for (const channel of ['positions', 'colours', 'mask'] as const) mesh.touch(channel, [vertex]);
  }

  /** Whether the triangles that outlast the collapse neither fold over nor get too long an edge. */
  private canMove(vertex: number, other: number, to: Vector3, longest: number): boolean {
    const { entries, starts, ends } = this.mesh.rings;
    this.load(p, vertex);
    for (let at = starts[vertex]; at < ends[vertex]; at += 3) {
      if (entries[at] === other) continue;
      if (this.load(q, entries[at]).distanceTo(to) > Math.max(longest, q.distanceTo(p))) return false;
      if (entries[at + 1] === other) continue;
      const side = this.load(r, entries[at + 1]).sub(q);
      before.subVectors(p, q).cross(side);
      after.subVectors(to, q).cross(side);
      if (before.dot(after) < 0.2 * before.length() * after.length()) return false;
    }
    return true;
  }

  private angleAt(apex: number, a: number, b: number): number {
    this.load(r, apex);
    return this.load(p, a).sub(r).angleTo(this.load(q, b).sub(r));
  }

  private normalOf(into: Vector3, a: number, b: number, c: number): Vector3 {
    this.load(p, a);
    return into.crossVectors(this.load(q, b).sub(p), this.load(r, c).sub(p)).normalize();
  }
}
