import { Vector3 } from 'three';
import type { Dab } from './patch';
import type { WorkingMesh } from './working-mesh';

/** Of the split length. It must stay under a half, or the halves of a split edge would collapse again. */
const COLLAPSE_SHARE = 0.4;
/** Bounds the time of a dab. The next dab carries on. */
const MOST_EDITS = 1500;
const MASKED = 0.5;

const [p, q, r, before, after] = Array.from({ length: 5 }, () => new Vector3());

/** Splits, collapses and flips edges under one dab. Each edit keeps a closed, manifold surface so. */
class Remesher {
  private edits = 0;
  /** Triangles to look at, and free places for new ones among their neighbours in the picking index. */
  private readonly queue: number[] = [];
  private readonly gaps: number[] = [];

  constructor(
    private readonly mesh: WorkingMesh,
    private readonly dab: Dab,
    private readonly longest: number,
  ) {
    mesh.tree.visitNear(dab.centre, dab.radius, (first, end) => {
      for (let triangle = first; triangle < end; triangle++) {
        if (mesh.hiddenFaces?.[triangle]) continue;
        if (mesh.isGap(triangle)) this.gaps.push(triangle);
        else if (this.isUnderDab(triangle)) this.queue.push(triangle);
      }
    });
  }

  collapseShortEdges(): void {
    const least = (COLLAPSE_SHARE * this.longest) ** 2;
    for (const triangle of this.queue) {
      for (let k = 0; k < 3 && !this.mesh.isGap(triangle) && this.edits < MOST_EDITS; k++) {
        const [a, b] = [this.corner(triangle, k), this.corner(triangle, k + 1)];
        if (this.squaredLength(a, b) < least && this.isInside(a) && this.isInside(b)) this.collapse(a, b);
      }
    }
  }

  splitLongEdges(): void {
    const { queue, mesh } = this;
    for (let i = 0; i < queue.length && this.edits < 2 * MOST_EDITS; i++) {
      if (mesh.isGap(queue[i])) continue;
      const [a, b] = this.longestEdge(queue[i]);
      if (this.squaredLength(a, b) > this.longest ** 2 && this.isUnderDab(queue[i]) && this.bisect(a, b, 0))
        queue.push(queue[i]);
    }
  }

  /** Turns the edge between two slivers, where they lie nearly flat (the Delaunay criterion). */
  flipSlivers(): void {
    for (const triangle of this.queue) {
      if (this.mesh.isGap(triangle)) continue;
      const [a, b] = this.longestEdge(triangle);
      if (this.isInside(a) || this.isInside(b)) this.flip(a, b);
    }
  }

  private corner(triangle: number, k: number): number {
    return this.mesh.triangles[triangle * 3 + (k % 3)];
  }

  private load(into: Vector3, vertex: number): Vector3 {
    return into.fromArray(this.mesh.positions, vertex * 3);
  }

  private squaredLength(a: number, b: number): number {
    const { positions } = this.mesh;
    const x = positions[a * 3] - positions[b * 3];
    const y = positions[a * 3 + 1] - positions[b * 3 + 1];
    const z = positions[a * 3 + 2] - positions[b * 3 + 2];
    return x * x + y * y + z * z;
  }

  private isInside(vertex: number): boolean {
    return this.load(p, vertex).distanceToSquared(this.dab.centre) < this.dab.radius ** 2;
  }

  /** By a sphere round the triangle, so that one far larger than the dab counts too. */
  private isUnderDab(triangle: number): boolean {
    const middle = before
      .copy(this.load(p, this.corner(triangle, 0)))
      .add(this.load(q, this.corner(triangle, 1)))
      .add(this.load(r, this.corner(triangle, 2)))
      .divideScalar(3);
    const reach = Math.sqrt(
      Math.max(middle.distanceToSquared(p), middle.distanceToSquared(q), middle.distanceToSquared(r)),
    );
    return middle.distanceTo(this.dab.centre) < this.dab.radius + reach;
  }

  private longestEdge(triangle: number): [number, number] {
    const [a, b, c] = [this.corner(triangle, 0), this.corner(triangle, 1), this.corner(triangle, 2)];
    const [ab, bc, ca] = [this.squaredLength(a, b), this.squaredLength(b, c), this.squaredLength(c, a)];
    return ab >= bc && ab >= ca ? [a, b] : bc >= ca ? [b, c] : [c, a];
  }

  /** The triangles that have the edge running from one vertex to the other, each with its third corner. */
  private along(from: number, to: number): { triangle: number; apex: number }[] {
    const { entries, starts, ends } = this.mesh.rings;
    const found = [];
    for (let at = starts[from]; at < ends[from]; at += 3)
      if (entries[at] === to) found.push({ triangle: entries[at + 2], apex: entries[at + 1] });
    return found;
  }

  /** Whether a vertex is unmasked and has no hidden face. */
  private isFree(vertex: number): boolean {
    const { mask, hiddenFaces, rings } = this.mesh;
    for (let at = rings.starts[vertex]; hiddenFaces && at < rings.ends[vertex]; at += 3)
      if (hiddenFaces[rings.entries[at + 2]]) return false;
    return mask[vertex] < MASKED;
  }

  /** A neighbour's much longer edge goes first, which grades the mesh and makes no slivers (Rivara 1984). */
  private bisect(a: number, b: number, depth: number): boolean {
    if (!this.isFree(a) && !this.isFree(b)) return false;
    for (const { triangle } of [...this.along(a, b), ...this.along(b, a)]) {
      if (this.mesh.hiddenFaces?.[triangle]) return false;
      const [from, to] = this.longestEdge(triangle);
      if (
        depth < 12 &&
        this.squaredLength(from, to) > 1.5 * this.squaredLength(a, b) &&
        this.bisect(from, to, depth + 1)
      )
        return true;
    }
    this.split(a, b);
    return true;
  }

  private split(a: number, b: number): void {
    const { mesh } = this;
    const middle = this.newVertex();
    this.blend(middle, a, b);
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      for (const { triangle, apex } of this.along(from, to)) {
        const added = this.gaps.pop() ?? mesh.faceCount;
        if (added === mesh.faceCount) mesh.resize(mesh.vertexCount, added + 1);
        mesh.setTriangle(triangle, from, middle, apex);
        mesh.setTriangle(added, middle, to, apex);
        this.queue.push(added);
      }
    }
    this.edits++;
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

  /** The two triangles at an edge inside a manifold surface, if it is such an edge and may be changed. */
  private wingsOf(a: number, b: number): ReturnType<Remesher['along']> | undefined {
    const [left, right] = [this.along(a, b), this.along(b, a)];
    const proper = left.length === 1 && right.length === 1 && left[0].apex !== right[0].apex;
    return proper && this.isFree(a) && this.isFree(b) ? [left[0], right[0]] : undefined;
  }

  private collapse(a: number, b: number): void {
    const { mesh } = this;
    const { rings } = mesh;
    const wings = this.wingsOf(a, b);
    if (
      !wings ||
      rings.isOnBorder(a) ||
      rings.isOnBorder(b) ||
      wings.some(({ apex }) => rings.valence(apex) <= 3)
    )
      return;
    // The link condition (Dey and others 1999): the ends may share no neighbour but the two apexes.
    let shared = 0;
    for (let at = rings.starts[a]; at < rings.ends[a]; at += 3)
      shared += rings.edgeUses(b, rings.entries[at]);
    if (shared !== 2 || this.wouldSpoil(a, b) || this.wouldSpoil(b, a)) return;
    for (const { triangle } of wings) {
      mesh.setTriangle(triangle, 0, 0, 0);
      this.gaps.push(triangle);
    }
    while (rings.valence(b)) {
      const at = rings.starts[b];
      mesh.setTriangle(rings.entries[at + 2], a, rings.entries[at], rings.entries[at + 1]);
    }
    mesh.disturb([a]);
    this.blend(a, a, b);
    mesh.spareVertices.push(b);
    this.edits++;
  }

  /** Whether moving a vertex half way to another would fold one of its triangles over, or make an edge too long. */
  private wouldSpoil(vertex: number, other: number): boolean {
    const { entries, starts, ends } = this.mesh.rings;
    const middle = this.load(new Vector3(), vertex).lerp(this.load(p, other), 0.5);
    for (let at = starts[vertex]; at < ends[vertex]; at += 3) {
      if (entries[at] === other || entries[at + 1] === other) continue;
      this.load(p, vertex);
      this.load(q, entries[at]);
      if (q.distanceTo(middle) > Math.max(this.longest, q.distanceTo(p))) return true;
      const side = this.load(r, entries[at + 1]).sub(q);
      before.subVectors(p, q).cross(side);
      after.subVectors(middle, q).cross(side);
      if (before.dot(after) < 0.2 * before.length() * after.length()) return true;
    }
    return false;
  }

  private flip(a: number, b: number): void {
    const { mesh } = this;
    const wings = this.wingsOf(a, b);
    if (!wings || mesh.rings.valence(a) <= 3 || mesh.rings.valence(b) <= 3) return;
    const [{ triangle: left, apex: c }, { triangle: right, apex: d }] = wings;
    if (this.angleAt(c, a, b) + this.angleAt(d, a, b) < 1.1 * Math.PI) return;
    if (mesh.rings.edgeUses(c, d) || mesh.rings.edgeUses(d, c)) return;
    if (this.normalOf(before, a, b, c).dot(this.normalOf(after, b, a, d)) < 0.8) return;
    if (this.normalOf(before, c, a, d).dot(this.normalOf(after, d, b, c)) < 0.8) return;
    mesh.setTriangle(left, c, a, d);
    mesh.setTriangle(right, d, b, c);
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

/** Brings the edges under a dab to at most `longest`, on a mesh of triangles. Masked and hidden parts stay. */
export function remeshUnder(mesh: WorkingMesh, dab: Dab, longest: number, collapse: boolean): void {
  const remesher = new Remesher(mesh, dab, longest);
  if (collapse) remesher.collapseShortEdges();
  remesher.splitLongEdges();
  remesher.flipSlivers();
  mesh.refresh();
}
