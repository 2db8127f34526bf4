import { HEADER, HEAP, type Slot } from '../kernels/layout';

const PAGE = 65536;
const CACHE_LINE = 64;

/** The kernels' memory. Arrays are laid end to end, and all freed together. */
export class Heap {
  /** Views of the whole memory. Growth replaces them, so never keep one across an allocation. */
  floats = new Float32Array<ArrayBufferLike>(new ArrayBuffer(0));
  words = new Int32Array<ArrayBufferLike>(new ArrayBuffer(0));
  bytes = new Uint8Array<ArrayBufferLike>(new ArrayBuffer(0));
  private top = HEAP;

  constructor(private readonly memory: WebAssembly.Memory) {
    this.view();
  }

  clear(): void {
    this.top = HEAP;
  }

  /** Returns the address of room that may hold anything. */
  reserve(size: number): number {
    const address = this.top;
    // One line more keeps arrays of equal size from sharing cache sets.
    this.top += (Math.ceil(size / CACHE_LINE) + 1) * CACHE_LINE;
    if (this.top > this.bytes.length) {
      this.memory.grow(Math.ceil((this.top - this.bytes.length) / PAGE) + 16);
      this.view();
    }
    return address;
  }

  /** Gives a slot an array of zeros, and returns the index of its first word. */
  allocate(slot: Slot, size: number): number {
    const address = this.reserve(size);
    this.words.fill(0, address / 4, Math.ceil((address + size) / 4));
    this.setCount(slot, address);
    return address / 4;
  }

  /** Gives a slot a copy of an array. */
  upload(slot: Slot, values: Int32Array | Float32Array): void {
    const first = this.allocate(slot, values.byteLength);
    (values instanceof Float32Array ? this.floats : this.words).set(values, first);
  }

  /** The index of the first word of a slot's array. */
  first(slot: Slot): number {
    return this.count(slot) / 4;
  }

  count(slot: Slot): number {
    return this.words[HEADER / 4 + slot];
  }

  setCount(slot: Slot, value: number): void {
    this.words[HEADER / 4 + slot] = value;
  }

  setFloats(slot: Slot, ...values: number[]): void {
    this.floats.set(values, HEADER / 4 + slot);
  }

  private view(): void {
    this.floats = new Float32Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
  }
}
