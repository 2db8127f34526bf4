import { readPicture, type Picture } from '../../formats/picture';
import type { Print } from '../../pattern/finishes';
import { recent } from '../../recent';
import type { Garment } from '../garment';

export const USUAL_INK = '#f4f1ea';
const TILE = 256;

/** A band across the repeat, with an edge one texel wide. */
const band = (at: number, middle: number, width: number): number =>
  Math.min(1, Math.max(0, (width / 2 - Math.abs(at - middle)) * TILE + 0.5));
const sett = (at: number): number =>
  0.75 * band(at, 0.5, 0.3) +
  band(at, 0.27, 0.04) +
  band(at, 0.73, 0.04) +
  band(at, 0, 0.03) +
  band(at, 1, 0.03);

/** How much ink lies at a place in the repeat. The warp runs along v. A woven check has half its yarns each way. */
const COVERS: Record<Exclude<Print['kind'], 'picture'>, (u: number, v: number) => number> = {
  stripes: (_, v) => band(v, 0.5, 0.4),
  pinstripes: (u) => band(u, 0.5, 0.12),
  checks: (u, v) => (band(u, 0.5, 0.5) + band(v, 0.5, 0.5)) / 2,
  tartan: (u, v) => (sett(u) + sett(v)) / 2,
  dots: (u, v) =>
    band(Math.hypot(u - 0.25, v - 0.25), 0, 0.26) + band(Math.hypot(u - 0.75, v - 0.75), 0, 0.26),
};

const tiles = recent<Picture>(16);
const pictures = new WeakMap<Uint8Array, Picture>();

/** One repeat, clear where the cloth's own colour shows. Nothing if its picture is missing. */
export function inkOf(
  { kind, colour = USUAL_INK, picture }: Print,
  { printPictures }: Garment,
): Picture | undefined {
  if (kind === 'picture') {
    const file = printPictures?.[picture ?? ''];
    if (file && !pictures.has(file.bytes)) pictures.set(file.bytes, readPicture(file.bytes, file.name));
    return file && pictures.get(file.bytes);
  }
  return tiles(kind + colour, () => {
    const ink = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const data = new Uint8Array(4 * TILE * TILE);
    for (let texel = 0; texel < TILE * TILE; texel++) {
      data.set(ink, 4 * texel);
      data[4 * texel + 3] =
        255 * COVERS[kind](((texel % TILE) + 0.5) / TILE, (Math.floor(texel / TILE) + 0.5) / TILE);
    }
    return { width: TILE, height: TILE, data };
  });
}
