import { Box3, Vector3 } from 'three';
import { fromFaces, type PolygonMesh } from '../geometry/polygon-mesh';
import { triangulate } from '../geometry/triangulate-polygons';
import { FaceTree, leafOf, type TreeMesh } from './face-tree';
import { blockOf, Changes, channelWidths, IndexSet, withRoom, type Channel } from './marks';
import { Rings } from './rings';

/** A working mesh's counts and arrays, as plain data that can cross to another thread. */
export type PackedMesh = Record<'mesh' | 'rings' | 'tree', Record<string, unknown>>;

export const buffersOf = (packed: PackedMesh): ArrayBufferLike[] =>
  Object.values(packed)
    .flatMap(Object.values)
    .filter(ArrayBuffer.isView)
    .map(({ buffer }) => buffer);

const numbersOf = (part: object): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(part).filter(([, value]) => typeof value === 'number' || ArrayBuffer.isView(value)),
  );

const point = new Vector3();

/**
 * A mesh that is changed in place, with its normals, neighbours and picking index. Whoever writes into an array calls
 * `touch` and then `refresh`, whose cost follows what was touched. An array may be replaced by a longer one.
 */
export class WorkingMesh implements TreeMesh {
  vertexCount: number;
  faceCount: number;
  positions: Float32Array;
  normals: Float32Array;
  colours: Float32Array;
  mask: Float32Array;
  triangles: Uint32Array;
  hiddenFaces?: Uint8Array;
  readonly rings: Rings;
  readonly tree = new FaceTree(this);
  /** What the GPU has yet to get, and what the document has. */
  readonly undrawn = new Changes();
  readonly unstored = new Changes();
  /** Round all that has changed since it was last drawn. */
  readonly disturbed = new Box3();
  /** Vertices that a collapse has freed. An undo may have taken one back into use. */
  readonly spareVertices: number[] = [];
  /** Absent where every face is a triangle. */
  private readonly faceStarts?: Uint32Array;
  /** The vertices that have moved since the last `refresh`, and those that have gained or lost a triangle. */
  private readonly moved = new IndexSet();
  private readonly rewired = new IndexSet();

  /** Takes the arrays over. The faces should be in spatial order. */
  constructor(mesh: PolygonMesh = fromFaces([], [])) {
    const { positions, corners, faceStarts } = mesh;
    this.vertexCount = positions.length / 3;
    this.faceCount = faceStarts.length - 1;
    this.positions = positions;
    this.normals = new Float32Array(positions.length);
    this.colours = mesh.colours ?? new Float32Array(positions.length).fill(1);
    this.mask = mesh.mask ?? new Float32Array(this.vertexCount);
    this.hiddenFaces = mesh.hiddenFaces;
    this.faceStarts = corners.length > this.faceCount * 3 ? faceStarts : undefined;
    this.triangles = this.faceStarts ? triangulate(mesh).triangles : corners;
    this.rings = new Rings(this.vertexCount, corners);
    for (let face = 0; face < this.faceCount; face++) {
      const [first, last] = [faceStarts[face], faceStarts[face + 1] - 1];
      if (!this.faceStarts && this.isGap(face)) continue;
      for (let at = first; at <= last; at++)
        this.rings.link(
          corners[at],
          corners[at < last ? at + 1 : first],
          corners[at > first ? at - 1 : last],
          face,
        );
    }
    for (let vertex = 0; vertex < this.vertexCount; vertex++) this.findNormal(vertex);
    this.tree.refit();
  }

  static unpack({ mesh, rings, tree }: PackedMesh): WorkingMesh {
    const unpacked = Object.assign(new WorkingMesh(), mesh);
    Object.assign(unpacked.rings, rings);
    Object.assign(unpacked.tree, tree);
    return unpacked;
  }

  pack(): PackedMesh {
    return { mesh: numbersOf(this), rings: numbersOf(this.rings), tree: numbersOf(this.tree) };
  }

  get triangleCount(): number {
    return this.firstTriangle(this.faceCount);
  }

  get hasOnlyTriangles(): boolean {
    return !this.faceStarts;
  }

  firstTriangle(face: number): number {
    return this.faceStarts ? this.faceStarts[face] - 2 * face : face;
  }

  isGap(triangle: number): boolean {
    return this.triangles[triangle * 3] === this.triangles[triangle * 3 + 1];
  }

  /** Takes these vertices, where they now are, into `disturbed`. Call it before moving any. */
  disturb(vertices: ArrayLike<number>): void {
    const { positions } = this;
    const { min, max } = this.disturbed;
    for (let i = 0; i < vertices.length; i++) {
      const x = positions[vertices[i] * 3];
      const y = positions[vertices[i] * 3 + 1];
      const z = positions[vertices[i] * 3 + 2];
      if (x < min.x || x > max.x || y < min.y || y > max.y || z < min.z || z > max.z)
        this.disturbed.expandByPoint(point.set(x, y, z));
    }
  }

  touch(channel: Channel, vertices: ArrayLike<number>): void {
    for (let i = 0, lastBlock = -1; i < vertices.length; i++) {
      const block = blockOf(vertices[i]);
      if (block === lastBlock) continue;
      this.undrawn[channel].add((lastBlock = block));
      this.unstored[channel].add(block);
    }
    if (channel !== 'positions') return this.disturb(vertices);
    for (let i = 0; i < vertices.length; i++) this.moved.add(vertices[i]);
  }

  /** Takes these values, from vertex `first` on, and touches the vertices that they change. It gives those. */
  overwrite(channel: Channel, values: Float32Array, first = 0): number[] {
    const [own, width] = [this[channel], channelWidths[channel]];
    const changed: number[] = [];
    for (let i = 0, at = first * width; i < values.length; i++, at++) {
      if (Object.is(own[at], values[i])) continue;
      if (changed.at(-1) !== Math.floor(at / width)) changed.push(Math.floor(at / width));
    }
    this.disturb(changed);
    own.set(values, first * width);
    this.touch(channel, changed);
    return changed;
  }

  refresh(): void {
    const { moved, tree } = this;
    const { entries, starts, ends } = this.rings;
    const count = moved.size;
    // The set grows by the neighbours, whose normals turn too.
    const listed = moved.flags(this.vertexCount);
    for (let i = 0, lastLeaf = -1; i < count; i++) {
      const vertex = moved.members[i];
      const end = ends[vertex];
      let unpaired = 0;
      for (let at = starts[vertex]; at < end; at += 3) {
        const ahead = entries[at];
        const leaf = leafOf(entries[at + 2]);
        if (!listed[ahead]) moved.add(ahead);
        if (leaf !== lastLeaf) tree.touch((lastLeaf = leaf));
        unpaired ^= ahead ^ entries[at + 1];
      }
      // On a border, one neighbour is behind only.
      if (unpaired) for (let at = starts[vertex]; at < end; at += 3) moved.add(entries[at + 1]);
    }
    // Beyond triangles, a face that has moved reaches further than those neighbours.
    for (let i = count; this.faceStarts && i < moved.size; i++) {
      for (let at = starts[moved.members[i]]; at < ends[moved.members[i]]; at += 3) {
        const face = entries[at + 2];
        this.disturb(this.triangles.subarray(3 * this.firstTriangle(face), 3 * this.firstTriangle(face + 1)));
      }
    }
    for (const vertex of this.rewired.list()) moved.add(vertex);
    for (let i = 0, lastBlock = -1; i < moved.size; i++) {
      this.findNormal(moved.members[i]);
      const block = blockOf(moved.members[i]);
      if (block !== lastBlock) this.undrawn.normals.add((lastBlock = block));
    }
    this.disturb(moved.list());
    moved.clear();
    this.rewired.clear();
    tree.refit();
  }

  /** For a mesh of triangles alone. Whatever is cut off must be out of use; new triangles are gaps. */
  resize(vertexCount: number, faceCount: number): void {
    if (vertexCount * 3 > this.positions.length) {
      this.positions = withRoom(this.positions, vertexCount * 3);
      this.normals = withRoom(this.normals, vertexCount * 3);
      this.colours = withRoom(this.colours, vertexCount * 3);
      this.mask = withRoom(this.mask, this.positions.length / 3);
      this.rings.reserve(this.positions.length / 3);
    }
    this.triangles = withRoom(this.triangles, faceCount * 3);
    this.hiddenFaces &&= withRoom(this.hiddenFaces, faceCount);
    this.vertexCount = vertexCount;
    this.faceCount = faceCount;
  }

  /** For a mesh of triangles alone. Three zeros leave a gap. */
  setTriangle(triangle: number, a: number, b: number, c: number): void {
    const { triangles, rings } = this;
    const at = triangle * 3;
    if (!this.isGap(triangle)) {
      for (let corner = at; corner < at + 3; corner++) {
        rings.unlink(triangles[corner], triangle);
        this.rewired.add(triangles[corner]);
      }
    }
    triangles[at] = a;
    triangles[at + 1] = b;
    triangles[at + 2] = c;
    if (a !== b) {
      rings.link(a, b, c, triangle);
      rings.link(b, c, a, triangle);
      rings.link(c, a, b, triangle);
      for (let corner = at; corner < at + 3; corner++) this.rewired.add(triangles[corner]);
    }
    this.tree.rewire(triangle);
    this.undrawn.triangles.add(blockOf(triangle));
    this.unstored.triangles.add(blockOf(triangle));
  }

  /** The mean of the corners' normals by area. A vertex without area points up. */
  private findNormal(vertex: number): void {
    const { positions, normals } = this;
    const { entries, starts, ends } = this.rings;
    const x = positions[vertex * 3];
    const y = positions[vertex * 3 + 1];
    const z = positions[vertex * 3 + 2];
    let nx = 0;
    let ny = 0;
    let nz = 0;
    for (let at = starts[vertex], end = ends[vertex]; at < end; at += 3) {
      const ahead = entries[at] * 3;
      const behind = entries[at + 1] * 3;
      const ux = positions[ahead] - x;
      const uy = positions[ahead + 1] - y;
      const uz = positions[ahead + 2] - z;
      const vx = positions[behind] - x;
      const vy = positions[behind + 1] - y;
      const vz = positions[behind + 2] - z;
      nx += uy * vz - uz * vy;
      ny += uz * vx - ux * vz;
      nz += ux * vy - uy * vx;
    }
    const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
    const scale = length ? 1 / length : 0;
    normals[vertex * 3] = nx * scale;
    normals[vertex * 3 + 1] = length ? ny * scale : 1;
    normals[vertex * 3 + 2] = nz * scale;
  }
}
