import { faceCount, vertexCount, type PolygonMesh } from './polygon-mesh';

/** Items sorted into numbered groups. */
export class Groups {
  readonly starts: Uint32Array;
  readonly items: Uint32Array;

  /** Item `i` goes into group `keys[i]`; within a group, items keep their order. */
  constructor(keys: ArrayLike<number>, count: number) {
    const starts = (this.starts = new Uint32Array(count + 1));
    for (let item = 0; item < keys.length; item++) starts[keys[item] + 1]++;
    for (let group = 0; group < count; group++) starts[group + 1] += starts[group];
    const filled = starts.slice();
    this.items = new Uint32Array(keys.length);
    for (let item = 0; item < keys.length; item++) this.items[filled[keys[item]]++] = item;
  }

  size(group: number): number {
    return this.starts[group + 1] - this.starts[group];
  }

  of(group: number): Uint32Array {
    return this.items.subarray(this.starts[group], this.starts[group + 1]);
  }
}

/**
 * What touches what in a polygon mesh, manifold or not. A corner doubles as the side of its face that leaves it.
 * The same faces always give the same edge numbers.
 */
export class Topology {
  readonly corners: Uint32Array;
  readonly faceStarts: Uint32Array;
  readonly vertexCount: number;
  readonly edgeCount: number;
  readonly cornerFace: Uint32Array;
  /** The edge from each corner to the next. */
  readonly cornerEdge: Uint32Array;
  /** Two vertices an edge, the lower first. */
  readonly ends: Uint32Array;
  readonly edgeCorners: Groups;
  readonly vertexCorners: Groups;
  private vertexEnds?: Groups;

  constructor(mesh: PolygonMesh) {
    const { corners, faceStarts } = mesh;
    this.corners = corners;
    this.faceStarts = faceStarts;
    this.vertexCount = vertexCount(mesh);
    this.cornerFace = new Uint32Array(corners.length);
    const [lower, upper] = [new Uint32Array(corners.length), new Uint32Array(corners.length)];
    for (let face = 0; face < faceCount(mesh); face++) {
      for (let corner = faceStarts[face]; corner < faceStarts[face + 1]; corner++) {
        const to = corners[corner + 1 < faceStarts[face + 1] ? corner + 1 : faceStarts[face]];
        this.cornerFace[corner] = face;
        lower[corner] = Math.min(corners[corner], to);
        upper[corner] = Math.max(corners[corner], to);
      }
    }

    this.cornerEdge = new Uint32Array(corners.length);
    const ends = new Uint32Array(corners.length * 2);
    const latestEdgeTo = new Int32Array(this.vertexCount).fill(-1);
    let edges = 0;
    for (const corner of new Groups(lower, this.vertexCount).items) {
      let edge = latestEdgeTo[upper[corner]];
      if (edge < 0 || ends[edge * 2] !== lower[corner]) {
        edge = latestEdgeTo[upper[corner]] = edges++;
        ends[edge * 2] = lower[corner];
        ends[edge * 2 + 1] = upper[corner];
      }
      this.cornerEdge[corner] = edge;
    }
    this.edgeCount = edges;
    this.ends = ends.slice(0, edges * 2);
    this.edgeCorners = new Groups(this.cornerEdge, edges);
    this.vertexCorners = new Groups(corners, this.vertexCount);
  }

  next(corner: number): number {
    const face = this.cornerFace[corner];
    return corner + 1 < this.faceStarts[face + 1] ? corner + 1 : this.faceStarts[face];
  }

  previous(corner: number): number {
    const face = this.cornerFace[corner];
    return corner > this.faceStarts[face] ? corner - 1 : this.faceStarts[face + 1] - 1;
  }

  /** The other face's corner on the same edge, or -1 unless the edge has exactly two faces. */
  across(corner: number): number {
    const { starts, items } = this.edgeCorners;
    const edge = this.cornerEdge[corner];
    if (starts[edge + 1] - starts[edge] !== 2) return -1;
    return items[starts[edge]] + items[starts[edge] + 1] - corner;
  }

  faceSize(face: number): number {
    return this.faceStarts[face + 1] - this.faceStarts[face];
  }

  faceEdges(face: number): Uint32Array {
    return this.cornerEdge.subarray(this.faceStarts[face], this.faceStarts[face + 1]);
  }

  isBorder(edge: number): boolean {
    return this.edgeCorners.size(edge) === 1;
  }

  edgeEnds(edge: number): [number, number] {
    return [this.ends[edge * 2], this.ends[edge * 2 + 1]];
  }

  otherEnd(edge: number, vertex: number): number {
    return this.ends[edge * 2] + this.ends[edge * 2 + 1] - vertex;
  }

  edgeFaces(edge: number): number[] {
    return Array.from(this.edgeCorners.of(edge), (corner) => this.cornerFace[corner]);
  }

  vertexFaces(vertex: number): number[] {
    return Array.from(this.vertexCorners.of(vertex), (corner) => this.cornerFace[corner]);
  }

  vertexEdges(vertex: number): number[] {
    this.vertexEnds ??= new Groups(this.ends, this.vertexCount);
    return Array.from(this.vertexEnds.of(vertex), (end) => end >> 1);
  }

  /** -1 if there is none. */
  edgeBetween(from: number, to: number): number {
    if (from >= this.vertexCount) return -1;
    return this.vertexEdges(from).find((edge) => this.otherEnd(edge, from) === to) ?? -1;
  }
}

/** Only the latest few are kept: undo holds on to many meshes, and a topology is several times their size. */
const recent: Topology[] = [];
const KEPT = 3;

const describes = (known: Topology, mesh: PolygonMesh): boolean =>
  known.corners === mesh.corners &&
  known.faceStarts === mesh.faceStarts &&
  known.vertexCount === vertexCount(mesh);

export function topologyOf(mesh: PolygonMesh): Topology {
  if (recent.length && describes(recent[0], mesh)) return recent[0];
  const at = recent.findIndex((known) => describes(known, mesh));
  recent.unshift(at < 0 ? new Topology(mesh) : recent.splice(at, 1)[0]);
  recent.length = Math.min(recent.length, KEPT);
  return recent[0];
}
