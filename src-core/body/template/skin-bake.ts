import { Color, MathUtils } from 'three';
import { padIslands, rasterise } from '../../geometry/rasterise';
import { FACE_GAIN, FACE_SIZE, FACE_WINDOW } from '../../photo/face-window';
import { channelAt } from '../../photo/pictures';
import { layersOf, layOver, sideFor } from '../../texture/flatten';
import type { SurfaceTexture } from '../../texture/texture';
import type { FigureRecipe } from '../recipe';
import {
  BAND_WIDTH,
  colouringOf,
  FLUSH_TINT,
  linearOfByte,
  skinPicture,
  toSrgbByte,
  type Colouring,
} from './colouring';
import { PICTURE_SIZE, type LookPack } from './look-pack';

const { smoothstep } = MathUtils;
const LEAST_SIZE = 2048;

function layFace(
  colour: Color,
  data: Uint8Array,
  { skin, photo }: Colouring,
  texel: number,
  size: number,
): void {
  const x = ((((texel % size) + 0.5) / size - FACE_WINDOW.left) / FACE_WINDOW.size) * FACE_SIZE;
  const y = (((Math.floor(texel / size) + 0.5) / size - FACE_WINDOW.top) / FACE_WINDOW.size) * FACE_SIZE;
  if (x < 0 || y < 0 || y > FACE_SIZE) return;
  const picture = { width: FACE_SIZE, height: FACE_SIZE, data };
  const factor = (k: number): number => FACE_GAIN * linearOfByte[Math.round(channelAt(picture, x, y, k))];
  colour.lerp(
    new Color(factor(0), factor(1), factor(2)).multiply(skin),
    (photo * channelAt(picture, x, y, 3)) / 255,
  );
}

/**
 * One square sRGB picture of the skin with all that the viewport draws on it, bar the finest detail.
 * @param roots The colour of hair that stands on the scalp, which the drawn crop then takes.
 * @param face The picture of the recipe's photo.
 */
export function bakeSkin(
  look: LookPack,
  recipe: FigureRecipe,
  texture?: SurfaceTexture,
  roots?: Color,
  face?: Uint8Array,
): Uint8Array {
  const layers = layersOf(texture);
  const size = sideFor(layers, LEAST_SIZE);
  const broad = skinPicture(look, recipe);
  const colouring = colouringOf(recipe);
  const pixels = new Uint8Array(size * size * 4).fill(255);
  const painted = new Uint8Array(size * size);
  const between = (texel: number): number =>
    MathUtils.clamp(((texel + 0.5) * PICTURE_SIZE) / size - 0.5, 0, PICTURE_SIZE - 1.001);
  const sample = (x: number, y: number, channel: number): number => {
    const at = (Math.floor(y) * PICTURE_SIZE + Math.floor(x)) * 4 + channel;
    const row = (start: number): number =>
      MathUtils.lerp(linearOfByte[broad[start]], linearOfByte[broad[start + 4]], x % 1);
    return MathUtils.lerp(row(at), row(at + PICTURE_SIZE * 4), y % 1);
  };

  const colour = new Color();
  const other = new Color();
  rasterise(look.skin, look.skin.marks, size, (texel, marks) => {
    // In the order of `markNames`.
    const [shorts, top, scalp, lips, openness, beard, , flush] = marks;
    const x = between(texel % size);
    const y = between(Math.floor(texel / size));
    colour.setRGB(sample(x, y, 0), sample(x, y, 1), sample(x, y, 2));
    colour.lerp(other.copy(colour).multiply(FLUSH_TINT), flush);
    colour.lerp(colouring.lips, 0.85 * smoothstep(lips, -0.001, 0.001));
    colour.lerp(colouring.hair, 0.6 * beard * colouring.stubble);
    if (face) layFace(colour, face, colouring, texel, size);
    layOver(colour, layers, texel, size);
    colour.multiplyScalar(0.5 + 0.5 * smoothstep(openness, 0, 0.7));
    colour.lerp(roots ?? colouring.hair, smoothstep(scalp, -0.003, 0.009) * colouring.scalpHair);
    const depth = colouring.top ? Math.max(shorts, top) : shorts;
    other.copy(colouring.baseLayer).multiplyScalar(depth < BAND_WIDTH ? 0.8 : 1);
    colour.lerp(other, smoothstep(depth, -0.001, 0.001));
    pixels[texel * 4] = toSrgbByte(colour.r);
    pixels[texel * 4 + 1] = toSrgbByte(colour.g);
    pixels[texel * 4 + 2] = toSrgbByte(colour.b);
    painted[texel] = 1;
  });
  padIslands(pixels, painted, 12);
  return pixels;
}
