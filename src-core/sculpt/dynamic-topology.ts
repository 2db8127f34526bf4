import { Vector3 } from 'three';
import { EdgeEditor, type Edge } from './edge-editor';
import { IndexSet } from './marks';
import type { Dab } from './patch';
import type { StrokeSettings } from './settings';
import type { WorkingMesh } from './working-mesh';

/** Of the split length. It must stay under a half, or the halves of a split edge would collapse again. */
const COLLAPSE_SHARE = 0.4;
/** Of the split length: how near a vertex must be to another's mirror image to count as its twin. */
const TWIN_TOLERANCE = 0.002;
/** Bounds the time of a dab. The next dab carries on. */
const MOST_EDITS = 600;

const [p, q, r, middle] = Array.from({ length: 4 }, () => new Vector3());
const found = new IndexSet();

/** Decides which edges change under one dab. With symmetry it repeats each edit at once on the edge's twin. */
class Remesher {
  private readonly queue: number[] = [];
  private readonly editor: EdgeEditor;
  private readonly mirror?: EdgeEditor;

  constructor(
    private readonly mesh: WorkingMesh,
    private readonly dab: Dab,
    private readonly longest: number,
    symmetry: boolean,
  ) {
    const { centre, radius } = dab;
    this.editor = new EdgeEditor(mesh, centre, radius);
    if (symmetry) this.mirror = new EdgeEditor(mesh, centre.clone().setX(-centre.x), radius);
    mesh.tree.visitNear(centre, radius, (first, end) => {
      for (let triangle = first; triangle < end; triangle++)
        if (!mesh.isGap(triangle) && !mesh.hiddenFaces?.[triangle] && this.isUnderDab(triangle))
          this.queue.push(triangle);
    });
  }

  collapseShortEdges(): void {
    const least = (COLLAPSE_SHARE * this.longest) ** 2;
    let edits = 0;
    for (const triangle of this.queue) {
      for (let k = 0; k < 3 && !this.mesh.isGap(triangle) && edits < MOST_EDITS; k++) {
        const [a, b] = [this.corner(triangle, k), this.corner(triangle, k + 1)];
        if (this.squaredLength(a, b) < least && this.isInside(a) && this.isInside(b) && this.collapse([a, b]))
          edits++;
      }
    }
  }

  splitLongEdges(): void {
    const { queue, mesh } = this;
    for (let i = 0, edits = 0; i < queue.length && edits < MOST_EDITS; i++) {
      if (mesh.isGap(queue[i])) continue;
      const edge = this.longestEdge(queue[i]);
      if (
        this.squaredLength(...edge) <= this.longest ** 2 ||
        !this.isUnderDab(queue[i]) ||
        !this.bisect(edge, 0)
      )
        continue;
      queue.push(queue[i]);
      edits++;
    }
  }

  flipSlivers(): void {
    for (const triangle of this.queue) {
      if (this.mesh.isGap(triangle)) continue;
      const edge = this.longestEdge(triangle);
      const others = [0, 1, 2].reduce(
        (sum, k) => sum + this.squaredLength(this.corner(triangle, k), this.corner(triangle, k + 1)),
        0,
      );
      // Only an obtuse triangle can fail the test.
      const obtuse = 2 * this.squaredLength(...edge) > others;
      if (obtuse && edge.some((end) => this.isInside(end)) && this.editor.shouldFlip(edge)) this.flip(edge);
    }
  }

  /** A neighbour's much longer edge goes first, which grades the mesh and makes no slivers (Rivara 1984). */
  private bisect(edge: Edge, depth: number): boolean {
    if (!this.editor.canSplit(edge)) return false;
    for (const { triangle } of depth < 12 ? this.editor.wingsOf(edge) : []) {
      const other = this.longestEdge(triangle);
      if (this.squaredLength(...other) > 1.5 * this.squaredLength(...edge) && this.bisect(other, depth + 1))
        return true;
    }
    const twin = this.twinEdge(edge);
    this.queue.push(...this.editor.split(edge));
    if (twin && this.mirror!.canSplit(twin)) this.mirror!.split(twin);
    return true;
  }

  private collapse(given: Edge): boolean {
    const { editor, mirror, longest } = this;
    const { rings } = this.mesh;
    const edge: Edge = this.isOnMirror(given[1]) ? [given[1], given[0]] : given;
    const pinned = this.isOnMirror(edge[0]) && !this.isOnMirror(edge[1]);
    if (!editor.canCollapse(edge, pinned, longest)) return false;
    const twin = this.twinEdge(edge);
    if (twin) {
      // Near the mirror, one side's collapse could use up what the other side's needs.
      const shared = editor.wingsOf(edge).filter(({ apex }) => this.isOnMirror(apex));
      if (shared.length > 1 || shared.some(({ apex }) => rings.valence(apex) <= 4)) return false;
      for (let at = rings.starts[edge[1]]; pinned && at < rings.ends[edge[1]]; at += 3) {
        const neighbour = rings.entries[at];
        if (neighbour !== edge[0] && this.isOnMirror(neighbour) && neighbour !== shared[0]?.apex)
          return false;
      }
    }
    editor.collapse(edge, pinned);
    if (twin && mirror!.canCollapse(twin, pinned, longest)) mirror!.collapse(twin, pinned);
    return true;
  }

  private flip(edge: Edge): void {
    const { editor, mirror } = this;
    const onMirror = (vertex: number): boolean => this.isOnMirror(vertex);
    // The seam along the mirror stays, and is not doubled.
    if (edge.every(onMirror) || editor.wingsOf(edge).every(({ apex }) => onMirror(apex))) return;
    if (edge.some((end) => onMirror(end) && this.mesh.rings.valence(end) <= 4)) return;
    const twin = this.twinEdge(edge);
    editor.flip(edge);
    if (twin && mirror!.shouldFlip(twin)) mirror!.flip(twin);
  }

  private isOnMirror(vertex: number): boolean {
    return (
      this.mirror !== undefined &&
      Math.abs(this.mesh.positions[vertex * 3]) < 0.01 * TWIN_TOLERANCE * this.longest
    );
  }

  /** Absent without symmetry, where the mesh is not symmetric, and for an edge that is its own mirror image. */
  private twinEdge(edge: Edge): Edge | undefined {
    if (!this.mirror) return undefined;
    const { tree } = this.mesh;
    tree.refit();
    const [firsts, seconds] = edge.map((end) => {
      const image = this.load(p, end).setX(-p.x);
      const near = [...tree.verticesNear(image, TWIN_TOLERANCE * this.longest, found.clear()).list()];
      return near.sort(
        (one, other) => this.load(q, one).distanceTo(image) - this.load(r, other).distanceTo(image),
      );
    });
    const twin: Edge = [firsts[0], seconds[0]];
    return firsts.length && seconds.length && !twin.every((end) => edge.includes(end)) ? twin : undefined;
  }

  private corner(triangle: number, k: number): number {
    return this.mesh.triangles[triangle * 3 + (k % 3)];
  }

  private load(into: Vector3, vertex: number): Vector3 {
    return into.fromArray(this.mesh.positions, vertex * 3);
  }

  private squaredLength(a: number, b: number): number {
    return this.load(p, a).distanceToSquared(this.load(q, b));
  }

  private isInside(vertex: number): boolean {
    return this.load(p, vertex).distanceToSquared(this.dab.centre) < this.dab.radius ** 2;
  }

  /** By a sphere round the triangle, so that one far larger than the dab counts too. */
  private isUnderDab(triangle: number): boolean {
    this.load(p, this.corner(triangle, 0));
    this.load(q, this.corner(triangle, 1));
    this.load(r, this.corner(triangle, 2));
    middle.addVectors(p, q).add(r).divideScalar(3);
    const reach = Math.max(
      middle.distanceToSquared(p),
      middle.distanceToSquared(q),
      middle.distanceToSquared(r),
    );
    return middle.distanceTo(this.dab.centre) < this.dab.radius + Math.sqrt(reach);
  }

  private longestEdge(triangle: number): Edge {
    const [a, b, c] = [this.corner(triangle, 0), this.corner(triangle, 1), this.corner(triangle, 2)];
    const [ab, bc, ca] = [this.squaredLength(a, b), this.squaredLength(b, c), this.squaredLength(c, a)];
    return ab >= bc && ab >= ca ? [a, b] : bc >= ca ? [b, c] : [c, a];
  }
}

/** Brings the edges under a dab to the length that the settings ask for, on a mesh of triangles. */
export function remeshUnder(
  mesh: WorkingMesh,
  dab: Dab,
  { detail, collapse, symmetry }: StrokeSettings,
): void {
  const remesher = new Remesher(mesh, dab, detail * dab.radius, symmetry);
  if (collapse) remesher.collapseShortEdges();
  remesher.splitLongEdges();
  remesher.flipSlivers();
  mesh.refresh();
}
