import { decode, encode } from 'fast-png';
import { MathUtils } from 'three';
import { linearOfByte } from '../../src-core/body/template/colouring';
import { markNames, MEAN_LEVEL, PICTURE_SIZE } from '../../src-core/body/template/look-pack';
import type { LookPack, SkinLayout } from '../../src-core/body/template/look-pack';
import { padIslands, rasterise } from '../../src-core/geometry/rasterise';
import { readSource } from './source';

const TEXELS = PICTURE_SIZE ** 2;
const { smoothstep } = MathUtils;

function readPixels(path: string): Uint8Array {
  const { data, channels } = decode(readSource(`public/data/${path}.png`));
  return Uint8Array.from({ length: TEXELS * 4 }, (_, i) =>
    i % 4 < channels ? data[(i >> 2) * channels + (i % 4)] : 255,
  );
}

const toPng = (data: Uint8Array): Uint8Array => encode({ data, width: PICTURE_SIZE, height: PICTURE_SIZE });

export const plainPicture = (path: string): Uint8Array => toPng(readPixels(path));

/** White with the hairs in alpha, so that any hair colour can multiply it. */
export const hairPicture = (path: string): Uint8Array =>
  toPng(readPixels(path).map((byte, i) => (i % 4 === 3 ? byte : 255)));

/** The lower lashes, in the lower half, are thinned: at full weight they read as mascara. */
export const lashPicture = (): Uint8Array =>
  toPng(
    readPixels('proxies/eyelashes/Eyelashes01/textures/eyelashes01').map((byte, i) =>
      i % 4 < 3 ? 255 : byte * (i > TEXELS * 4 * 0.57 ? 0.4 : 1),
    ),
  );

/** The source has shade painted in, which leaves the enamel grey. */
export function teethPicture(): Uint8Array {
  const pixels = readPixels('proxies/teeth/Teeth_Base/textures/teeth');
  const ivory = [240, 232, 216];
  return toPng(
    pixels.map((byte, i) => {
      if (i % 4 === 3) return 255;
      const gum = smoothstep(pixels[i - (i % 4)] - pixels[i - (i % 4) + 1], 15, 45);
      return MathUtils.lerp(byte, ivory[i % 4], MathUtils.lerp(0.7, 0.2, gum));
    }),
  );
}

/** The grey eye with a whiter sclera, and with alpha at 0 on the irises. */
export function eyePicture(): Uint8Array {
  const pixels = readPixels('proxies/eyes/HighPolyEyes/textures/grey_eye');
  const centres = [
    [361, 152],
    [150.5, 359.5],
  ];
  for (let texel = 0; texel < TEXELS; texel++) {
    const [x, y] = [texel % PICTURE_SIZE, Math.floor(texel / PICTURE_SIZE)];
    const sclera = smoothstep(Math.min(...centres.map(([cx, cy]) => Math.hypot(x - cx, y - cy))), 54, 60);
    for (let at = texel * 4; at < texel * 4 + 3; at++)
      pixels[at] = Math.min(255, pixels[at] * (1 + 0.2 * sclera));
    pixels[texel * 4 + 3] = 255 * sclera;
  }
  return toPng(pixels);
}

/** Keeps only how each photographed skin varies about its mean, without its painted hair or a full lip colour. */
export function complexionsOf(skin: SkinLayout): LookPack['complexions'] {
  const covered = new Uint8Array(TEXELS);
  const keep = new Float32Array(TEXELS);
  const [scalp, lips] = [markNames.indexOf('scalp'), markNames.indexOf('lips')];
  rasterise(skin, skin.marks, PICTURE_SIZE, (texel, marks) => {
    covered[texel] = 1;
    keep[texel] =
      smoothstep(-marks[scalp], 0.002, 0.03) * (1 - 0.75 * smoothstep(marks[lips], -0.006, -0.002));
  });

  const darkSkin = readPixels('skins/young_african_female/textures/young_darkskinned_female_diffuse');
  const onHandsOrFeet = (texel: number): boolean =>
    texel > 0.82 * TEXELS && texel % PICTURE_SIZE < 0.78 * PICTURE_SIZE;
  const onHead = (texel: number): boolean => texel % PICTURE_SIZE > 0.64 * PICTURE_SIZE;
  const complexion = (age: string, sex: string): Uint8Array => {
    const pixels = readPixels(`skins/${age}_caucasian_${sex}/textures/${age}_lightskinned_${sex}_diffuse`);
    const variation = new Uint8Array(TEXELS * 4);
    for (let channel = 0; channel < 3; channel++) {
      const linear = keep.map((_, texel) => linearOfByte[pixels[texel * 4 + channel]]);
      const median = linear.filter((_, texel) => keep[texel] > 0.9).sort();
      const mean = median[median.length >> 1];
      linear.forEach((value, texel) => {
        // The photographs' own highlights are softened more than their colour, since our light adds highlights.
        const strength = keep[texel] * (onHead(texel) ? 1 : 0.6) * (value > mean ? 0.35 : 0.55);
        variation[texel * 4 + channel] = Math.min(255, MEAN_LEVEL * (value / mean) ** strength);
      });
    }
    for (let texel = 0; texel < TEXELS; texel++) {
      variation[texel * 4 + 3] = onHandsOrFeet(texel)
        ? 255 * smoothstep(darkSkin[texel * 4 + 1], 66, 105)
        : 0;
    }
    padIslands(variation, covered.slice(), 64);
    return variation;
  };
  const ages = (sex: string) => ({ young: complexion('young', sex), old: complexion('old', sex) });
  return { female: ages('female'), male: ages('male') };
}
