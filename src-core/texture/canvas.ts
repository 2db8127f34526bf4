import { Box2, Vector2 } from 'three';
import { PAGE_LENGTH, paginate } from '../document/paged';
import type { Paint } from './texture';

/** Every page is the same one, so this takes next to no memory. */
export function blankPaint(size: number): Paint {
  const [length, full] = [size * size, new Uint32Array(PAGE_LENGTH)];
  const pages = Array.from({ length: Math.ceil(length / PAGE_LENGTH) }, (_, page) =>
    (page + 1) * PAGE_LENGTH <= length ? full : new Uint32Array(length % PAGE_LENGTH),
  );
  return { size, texels: { length, pages } };
}

/** Paint that is changed in place, kept in step with the document's page by page. */
export class Canvas {
  readonly size: number;
  readonly texels: Uint32Array;
  /** The columns and rows, both ends included, that the GPU has yet to get. */
  readonly undrawn = new Box2();
  private stored: Paint;
  private readonly unstored = new Set<number>();

  constructor(paint: Paint) {
    this.size = paint.size;
    this.texels = new Uint32Array(paint.texels.length);
    this.stored = paint;
    paint.texels.pages.forEach((page, index) => this.texels.set(page, index * PAGE_LENGTH));
  }

  /** A texel as the document has it. */
  storedTexel(texel: number): number {
    return this.stored.texels.pages[Math.floor(texel / PAGE_LENGTH)][texel % PAGE_LENGTH];
  }

  /** Call it after writing into `texels` between these two corners. */
  touch(box: Box2): void {
    if (box.isEmpty()) return;
    this.undrawn.union(box);
    const pageOf = ({ x, y }: Vector2): number => Math.floor((y * this.size + x) / PAGE_LENGTH);
    for (let page = pageOf(box.min); page <= pageOf(box.max); page++) this.unstored.add(page);
  }

  /** Takes on the document's state, which must be of this size, as after an undo. */
  follow(paint = this.stored): void {
    const { size, stored } = this;
    paint.texels.pages.forEach((page, index) => {
      if (page === stored.texels.pages[index] && !this.unstored.has(index)) return;
      const first = index * PAGE_LENGTH;
      this.texels.set(page, first);
      this.undrawn.expandByPoint(new Vector2(0, Math.floor(first / size)));
      this.undrawn.expandByPoint(new Vector2(size - 1, Math.floor((first + page.length - 1) / size)));
    });
    this.unstored.clear();
    this.stored = paint;
  }

  /** The paint for the document, if any has changed. It shares all the pages that have not. */
  store(): Paint | undefined {
    const texels = paginate(this.texels, this.stored.texels, (page) => this.unstored.has(page));
    this.unstored.clear();
    return texels === this.stored.texels ? undefined : (this.stored = { size: this.size, texels });
  }
}
