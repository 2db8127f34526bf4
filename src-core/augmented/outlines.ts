import type { Corners } from './homography';
import type { Point } from './marker';
import type { Picture } from './picture';

/** A pixel is dark below this share of the mean around it, so that uneven light does not matter. */
const DARK_SHARE = 0.86;
const DARK_MARGIN = 2;
const NEIGHBOURHOOD = 12;
const FEWEST_PIXELS = 60;
const FEWEST_ROWS = 8;
/** How far a patch may bulge beyond its quadrilateral: a share of the root of its area, and some pixels. */
const [BULGE_SHARE, BULGE_PIXELS] = [0.06, 1.5];

/** Leaves the picture's rim light, so that every dark pixel has four neighbours. */
function darkPixels({ width, height, greys }: Picture): Uint8Array {
  const stride = width + 1;
  const sums = new Uint32Array(stride * (height + 1));
  for (let y = 0; y < height; y++) {
    for (let x = 0, inRow = 0; x < width; x++) {
      inRow += greys[y * width + x];
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + inRow;
    }
  }
  const dark = new Uint8Array(width * height);
  for (let y = 1; y < height - 1; y++) {
    const [top, bottom] = [Math.max(0, y - NEIGHBOURHOOD), Math.min(height, y + NEIGHBOURHOOD + 1)];
    const [above, below] = [top * stride, bottom * stride];
    for (let x = 1; x < width - 1; x++) {
      const left = Math.max(0, x - NEIGHBOURHOOD);
      const right = Math.min(width, x + NEIGHBOURHOOD + 1);
      const sum = sums[below + right] - sums[below + left] - sums[above + right] + sums[above + left];
      const mean = sum / ((right - left) * (bottom - top));
      if (greys[y * width + x] < DARK_SHARE * mean - DARK_MARGIN) dark[y * width + x] = 1;
    }
  }
  return dark;
}

/** Clears the patch that holds `seed`, lists its pixels in `found`, and gives their count. */
function takePatch(dark: Uint8Array, width: number, seed: number, found: Int32Array): number {
  let count = 0;
  function take(pixel: number): void {
    if (!dark[pixel]) return;
    dark[pixel] = 0;
    found[count++] = pixel;
  }
  take(seed);
  for (let next = 0; next < count; next++) {
    take(found[next] - 1);
    take(found[next] + 1);
    take(found[next] - width);
    take(found[next] + width);
  }
  return count;
}

/** Both ends of each of a patch's rows, among which are the corners of its hull. */
function rowEnds(pixels: Int32Array, width: number): Point[] {
  const top = Math.floor(pixels[0] / width);
  const rows: Point[] = [];
  for (const pixel of pixels) {
    const x = pixel % width;
    const ends = (rows[(pixel - x) / width - top] ??= [x, x]);
    ends[0] = Math.min(ends[0], x);
    ends[1] = Math.max(ends[1], x);
  }
  return rows.flatMap(([left, right], row): Point[] => [
    [left, top + row + 0.5],
    [right + 1, top + row + 0.5],
  ]);
}

const distance = (from: Point, to: Point): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Twice the area of the triangle, positive if the point is outside that side of a clockwise outline. */
const beyond = (from: Point, to: Point, [x, y]: Point): number =>
  (x - from[0]) * (to[1] - from[1]) - (y - from[1]) * (to[0] - from[0]);

function greatest<Item>(items: Item[], measure: (item: Item) => number): Item {
  const measures = items.map(measure);
  return items[measures.indexOf(Math.max(...measures))];
}

/** The largest quadrilateral on the points, clockwise, if they all lie near or in it. */
function quadrilateralOf(points: Point[]): Corners | undefined {
  const first = greatest(points, (point) => distance(points[0], point));
  const corners = [first, greatest(points, (point) => distance(first, point))];
  const corner = (index: number): Point => corners.at(index % corners.length)!;
  const outermost = (from: Point, to: Point): Point => greatest(points, (point) => beyond(from, to, point));
  const gain = (from: Point, to: Point): number => beyond(from, to, outermost(from, to));

  while (corners.length < 4) {
    const side = greatest([...corners.keys()], (index) => gain(corner(index), corner(index + 1)));
    corners.splice(side + 1, 0, outermost(corner(side), corner(side + 1)));
  }
  for (let index = 0; index < 8; index++)
    corners[index % 4] = outermost(corner(index - 1), corner(index + 1));

  const area = (beyond(corners[0], corners[2], corners[1]) + beyond(corners[2], corners[0], corners[3])) / 2;
  const allowed = BULGE_PIXELS + BULGE_SHARE * Math.sqrt(area);
  const fits = corners.every(
    (from, index) => gain(from, corner(index + 1)) < allowed * distance(from, corner(index + 1)),
  );
  return fits ? corners : undefined;
}

/** The dark quadrilaterals of a picture, to about a pixel. Each may start at any of its corners. */
export function* darkOutlines(picture: Picture): Generator<Corners> {
  const dark = darkPixels(picture);
  const found = new Int32Array(dark.length);
  for (let seed = dark.indexOf(1); seed >= 0; seed = dark.indexOf(1, seed)) {
    const count = takePatch(dark, picture.width, seed, found);
    if (count < FEWEST_PIXELS) continue;
    const ends = rowEnds(found.subarray(0, count), picture.width);
    const corners = ends.length >= 2 * FEWEST_ROWS && quadrilateralOf(ends);
    if (corners) yield corners;
  }
}
