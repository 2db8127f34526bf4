/** Grey levels, row by row from the top. The first pixel's middle is at (0.5, 0.5). */
export interface Picture {
  width: number;
  height: number;
  greys: Uint8Array;
}

/** By the luma weights of ITU-R BT.601. */
export function greyPicture(rgba: ArrayLike<number>, width: number, height: number): Picture {
  const greys = new Uint8Array(width * height);
  for (let pixel = 0, at = 0; pixel < greys.length; pixel++, at += 4)
    greys[pixel] = (77 * rgba[at] + 150 * rgba[at + 1] + 29 * rgba[at + 2] + 128) >> 8;
  return { width, height, greys };
}

/** Interpolates between pixels. Outside the picture it is NaN. */
export function greyAt({ width, height, greys }: Picture, x: number, y: number): number {
  const column = Math.floor(x - 0.5);
  const row = Math.floor(y - 0.5);
  if (!(column >= 0 && row >= 0 && column < width - 1 && row < height - 1)) return NaN;
  const at = row * width + column;
  const right = x - 0.5 - column;
  const upper = greys[at] + right * (greys[at + 1] - greys[at]);
  const lower = greys[at + width] + right * (greys[at + width + 1] - greys[at + width]);
  return upper + (y - 0.5 - row) * (lower - upper);
}

export function halved(whole: Picture): Picture {
  const [width, height] = [whole.width >> 1, whole.height >> 1];
  const [from, greys] = [whole.greys, new Uint8Array(width * height)];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const upper = 2 * (row * whole.width + column);
      const lower = upper + whole.width;
      greys[row * width + column] = (from[upper] + from[upper + 1] + from[lower] + from[lower + 1] + 2) >> 2;
    }
  }
  return { width, height, greys };
}
