import { allocateLike, PAGE_LENGTH, type Numbers } from '../document/paged';

/** `values`, or a copy with room to spare if it is shorter than `length`. */
export function withRoom<Values extends Numbers>(values: Values, length: number): Values {
  if (length <= values.length) return values;
  // Whole pages, so that vertices and triangles stay whole.
  const grown = allocateLike(values, Math.ceil((1.5 * length) / PAGE_LENGTH) * PAGE_LENGTH);
  grown.set(values);
  return grown;
}

/** A set of small numbers whose every operation, emptying included, costs nothing for the numbers not in it. */
export class IndexSet {
  size = 0;
  /** The first `size` are the members, in the order in which they came. */
  members = new Uint32Array(64);
  /** For each number, its place among the members counted from 1, or else 0. */
  private places = new Uint32Array(64);

  has(index: number): boolean {
    return index < this.places.length && this.places[index] !== 0;
  }

  /** Gives its place among the members. */
  add(index: number): number {
    if (this.has(index)) return this.places[index] - 1;
    if (index >= this.places.length) this.places = withRoom(this.places, index + 1);
    if (this.size === this.members.length) this.members = withRoom(this.members, this.size + 1);
    this.members[this.size] = index;
    this.places[index] = this.size + 1;
    return this.size++;
  }

  /** Non-zero for the members, for loops too hot to call `has`. Valid while all that is added is below `limit`. */
  flags(limit: number): Uint32Array {
    return (this.places = withRoom(this.places, limit));
  }

  clear(): this {
    for (let i = 0; i < this.size; i++) this.places[this.members[i]] = 0;
    this.size = 0;
    return this;
  }

  /** Valid until the set changes. */
  list(): Uint32Array {
    return this.members.subarray(0, this.size);
  }
}

/** A block of vertices fills one page with its positions, and a block of triangles one with its corners. */
export const BLOCK_SIZE = PAGE_LENGTH / 3;

export const blockOf = (index: number): number => (index / BLOCK_SIZE) | 0;

export const channelWidths = { positions: 3, colours: 3, mask: 1 } as const;
/** What a brush can change at a vertex. */
export type Channel = keyof typeof channelWidths;

/** The blocks that have changed in each of a mesh's arrays. */
export class Changes {
  readonly positions = new IndexSet();
  readonly normals = new IndexSet();
  readonly colours = new IndexSet();
  readonly mask = new IndexSet();
  readonly triangles = new IndexSet();

  get empty(): boolean {
    return !(this.positions.size || this.colours.size || this.mask.size || this.triangles.size);
  }

  clear(): void {
    for (const blocks of [this.positions, this.normals, this.colours, this.mask, this.triangles])
      blocks.clear();
  }
}

/** Blocks as runs of vertices or triangles, none beyond `limit`, with neighbours joined. */
export function rangesOf(blocks: IndexSet, limit: number): { start: number; count: number }[] {
  const ranges: { start: number; count: number }[] = [];
  for (const block of blocks.list().toSorted()) {
    const start = block * BLOCK_SIZE;
    const count = Math.min(BLOCK_SIZE, limit - start);
    const last = ranges.at(-1);
    if (count <= 0) break;
    if (last && last.start + last.count === start) last.count += count;
    else ranges.push({ start, count });
  }
  return ranges;
}
