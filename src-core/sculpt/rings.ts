import { withRoom } from './marks';

/**
 * The face corners at each vertex, side by side in memory. They come from the faces as they are and not from their
 * triangles, so a quad's diagonal never tilts a normal or pulls at a smoothed vertex.
 */
export class Rings {
  /** Three numbers a corner: the next vertex round its face, the one before, and the face. */
  entries: Uint32Array;
  /** For each vertex, where its entries start and end. */
  starts: Uint32Array;
  ends: Uint32Array;
  private limits: Uint32Array;
  private filled = 0;

  /** Makes just enough room for these corners. */
  constructor(vertexCount: number, corners: Uint32Array) {
    this.starts = new Uint32Array(vertexCount);
    this.limits = new Uint32Array(vertexCount);
    for (let corner = 0; corner < corners.length; corner++) this.limits[corners[corner]] += 3;
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      this.starts[vertex] = this.filled;
      this.limits[vertex] = this.filled += this.limits[vertex];
    }
    this.ends = this.starts.slice();
    this.entries = new Uint32Array(this.filled);
  }

  reserve(vertexCount: number): void {
    this.starts = withRoom(this.starts, vertexCount);
    this.ends = withRoom(this.ends, vertexCount);
    this.limits = withRoom(this.limits, vertexCount);
  }

  valence(vertex: number): number {
    return (this.ends[vertex] - this.starts[vertex]) / 3;
  }

  link(vertex: number, ahead: number, behind: number, face: number): void {
    if (this.ends[vertex] === this.limits[vertex]) this.rehouse(vertex);
    const at = this.ends[vertex];
    this.entries[at] = ahead;
    this.entries[at + 1] = behind;
    this.entries[at + 2] = face;
    this.ends[vertex] += 3;
  }

  unlink(vertex: number, face: number): void {
    const { entries } = this;
    for (let at = this.starts[vertex]; at < this.ends[vertex]; at += 3) {
      if (entries[at + 2] !== face) continue;
      const last = (this.ends[vertex] -= 3);
      for (let k = 0; k < 3; k++) entries[at + k] = entries[last + k];
      return;
    }
  }

  /** How many faces have an edge that runs this way. */
  edgeUses(from: number, to: number): number {
    let uses = 0;
    for (let at = this.starts[from]; at < this.ends[from]; at += 3) if (this.entries[at] === to) uses++;
    return uses;
  }

  /** Where faces close all round a vertex, each neighbour comes once ahead and once behind. */
  isOnBorder(vertex: number): boolean {
    let unpaired = 0;
    for (let at = this.starts[vertex]; at < this.ends[vertex]; at += 3)
      unpaired ^= this.entries[at] ^ this.entries[at + 1];
    return unpaired !== 0;
  }

  private rehouse(vertex: number): void {
    const [start, end] = [this.starts[vertex], this.ends[vertex]];
    const room = Math.max(24, 2 * (end - start));
    this.entries = withRoom(this.entries, this.filled + room);
    this.entries.copyWithin(this.filled, start, end);
    this.starts[vertex] = this.filled;
    this.ends[vertex] = this.filled + end - start;
    this.limits[vertex] = this.filled += room;
  }
}
