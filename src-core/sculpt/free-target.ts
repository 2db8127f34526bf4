import type { Matrix4 } from 'three';
import type { Command } from '../document/command';
import { PAGE_LENGTH, paginate, type Paged } from '../document/paged';
import { changeFreeMesh } from './commands';
import { matrixOf, type FreeMesh } from './free-mesh';
import { BLOCK_SIZE, channelWidths, type Channel } from './marks';
import { storedFaceCount, storedMesh, type PagedMesh } from './paged-mesh';
import type { SculptTarget } from './target';
import { WorkingMesh } from './working-mesh';

/** What a channel holds where the document has none. */
const BLANKS = { positions: 0, colours: 1, mask: 0 };
const channels = Object.keys(channelWidths) as Channel[];

/** Keeps a working mesh and a free mesh of the document in step, page by page in both directions. */
export class FreeTarget implements SculptTarget {
  matrix: Matrix4;
  readonly keepsLayout = false;
  /** The working mesh equals this, but for what it has marked as unstored. */
  private stored: PagedMesh;

  constructor(
    private object: FreeMesh,
    public mesh = new WorkingMesh(storedMesh(object.mesh)),
  ) {
    this.stored = object.mesh;
    this.matrix = matrixOf(object);
  }

  get shown(): WorkingMesh {
    return this.mesh;
  }

  get dynamicTopology(): boolean {
    return this.object.dynamicTopology === true && this.mesh.hasOnlyTriangles && !this.stored.uvs;
  }

  /** Takes on the document's state, as after an undo or a polygon edit. */
  follow(object: FreeMesh): void {
    if (object === this.object) return;
    this.object = object;
    this.matrix = matrixOf(object);
    if (object.mesh !== this.stored) this.load(object.mesh);
  }

  revert(): void {
    this.load(this.stored);
  }

  store(label: string): Command | undefined {
    const { mesh, stored } = this;
    const { unstored, vertexCount, faceCount } = mesh;
    const next = { ...stored };
    for (const channel of channels) {
      const [blocks, width] = [unstored[channel], channelWidths[channel]];
      if (!blocks.size) continue;
      const values = mesh[channel].subarray(0, vertexCount * width);
      // Dynamic topology gives its new vertices every channel, also those that the mesh does not have.
      const blank = (block: number): boolean =>
        values
          .subarray(block * BLOCK_SIZE * width, (block + 1) * BLOCK_SIZE * width)
          .every((value) => value === BLANKS[channel]);
      if (!stored[channel] && blocks.list().every(blank)) continue;
      const touched = (page: number): boolean =>
        width === 3 ? blocks.has(page) : [0, 1, 2].some((third) => blocks.has(page * 3 + third));
      next[channel] = paginate(values, stored[channel], touched);
    }
    if (unstored.triangles.size) {
      const touched = (page: number): boolean => unstored.triangles.has(page);
      next.corners = paginate(mesh.triangles.subarray(0, faceCount * 3), stored.corners, touched);
      if (mesh.hiddenFaces)
        next.hiddenFaces = paginate(mesh.hiddenFaces.subarray(0, faceCount), stored.hiddenFaces, () => false);
      delete next.order;
    }
    unstored.clear();
    if (next.corners === stored.corners && channels.every((channel) => next[channel] === stored[channel]))
      return undefined;
    this.stored = next;
    return changeFreeMesh(label, this.object.id, { mesh: next });
  }

  /** The number that a vertex or a face of the working mesh has for the modeler. */
  numberOf(kind: 'vertices' | 'faces', index: number): number {
    const order = this.stored.order?.[kind];
    if (order) return order.pages[Math.floor(index / PAGE_LENGTH)][index % PAGE_LENGTH];
    const { mesh } = this;
    let number = 0;
    for (let earlier = 0; earlier < index; earlier++)
      if (kind === 'faces' ? !mesh.isGap(earlier) : mesh.rings.valence(earlier)) number++;
    return number;
  }

  private load(next: PagedMesh): void {
    const { mesh, stored } = this;
    if (this.canFollow(next)) {
      const [vertexCount, faceCount] = [next.positions.length / 3, storedFaceCount(next)];
      mesh.resize(Math.max(vertexCount, mesh.vertexCount), Math.max(faceCount, mesh.faceCount));
      if (mesh.hasOnlyTriangles) this.loadTriangles(next.corners, stored.corners);
      for (const channel of channels) this.loadChannel(channel, vertexCount, next[channel], stored[channel]);
      mesh.resize(vertexCount, faceCount);
      mesh.refresh();
      mesh.unstored.clear();
    } else this.mesh = new WorkingMesh(storedMesh(next));
    this.stored = next;
  }

  /** Whether patching the working mesh is possible, and cheaper than making a new one. */
  canFollow({ corners, faceStarts, hiddenFaces, positions }: PagedMesh): boolean {
    const { stored } = this;
    if (faceStarts !== stored.faceStarts) return false;
    if (hiddenFaces !== stored.hiddenFaces) return false;
    if (corners === stored.corners) return positions.length === stored.positions.length;
    const changed = corners.pages.filter((page, index) => page !== stored.corners.pages[index]).length;
    return !faceStarts && 2 * changed < corners.pages.length;
  }

  private loadTriangles(next: Paged<Uint32Array>, stored: Paged<Uint32Array>): void {
    const { mesh } = this;
    for (let block = 0; block * BLOCK_SIZE < mesh.faceCount; block++) {
      const page: Uint32Array | undefined = next.pages[block];
      if (page && page === stored.pages[block] && !mesh.unstored.triangles.has(block)) continue;
      const first = block * BLOCK_SIZE;
      for (let triangle = first; triangle < Math.min(first + BLOCK_SIZE, mesh.faceCount); triangle++) {
        const at = (triangle - first) * 3;
        const [a, b, c] = page && at < page.length ? [page[at], page[at + 1], page[at + 2]] : [0, 0, 0];
        const { triangles } = mesh;
        if (
          a !== triangles[triangle * 3] ||
          b !== triangles[triangle * 3 + 1] ||
          c !== triangles[triangle * 3 + 2]
        )
          mesh.setTriangle(triangle, a, b, c);
      }
    }
  }

  private loadChannel(
    channel: Channel,
    count: number,
    next?: Paged<Float32Array>,
    stored?: Paged<Float32Array>,
  ): void {
    const { mesh } = this;
    const width = channelWidths[channel];
    for (let block = 0, first = 0; first < count; block++, first += BLOCK_SIZE) {
      const index = Math.floor((first * width) / PAGE_LENGTH);
      const page = next?.pages[index];
      const known = (first + BLOCK_SIZE) * 3 <= this.stored.positions.length;
      if (known && page === stored?.pages[index] && !mesh.unstored[channel].has(block)) continue;
      const [start, length] = [(first * width) % PAGE_LENGTH, Math.min(BLOCK_SIZE, count - first) * width];
      const values = page?.subarray(start, start + length) ?? new Float32Array(length).fill(BLANKS[channel]);
      mesh.overwrite(channel, values, first);
    }
  }
}
