import { decode } from 'fast-png';
import { Color, MathUtils } from 'three';
import { appearanceParameters, shapeParameters } from '../parameters';
import { photoOf, withDefaults, type FigureRecipe } from '../recipe';
import { MEAN_LEVEL, PICTURE_SIZE, type LookPack, type Part } from './look-pack';

const skinTones = ['#ebcdbd', '#d8b09b', '#b3876d', '#825d49', '#523c34'];

/** Multiplies the skin where blood lies near the surface. */
export const FLUSH_TINT = new Color(1.02, 0.86, 0.87);
/** Of the base layer's bound edges. */
export const BAND_WIDTH = 0.006;

/** What the recipe says of the skin's look. Colours are linear. */
export interface Colouring {
  skin: Color;
  lips: Color;
  hair: Color;
  baseLayer: Color;
  /** Whether the base layer has a top as well as shorts. */
  top: boolean;
  scalpHair: number;
  stubble: number;
  freckles: number;
  roughness: number;
  /** From 0 for the youngest to 1 for the oldest. */
  age: number;
  /** How strongly a photo shows on the face. */
  photo: number;
}

export function colouringOf(recipe: FigureRecipe): Colouring {
  const { sex, age } = withDefaults(shapeParameters, recipe.shape);
  const look = withDefaults(appearanceParameters, recipe.appearance);
  const along = look.skinTone * (skinTones.length - 1);
  const step = Math.min(Math.floor(along), skinTones.length - 2);
  const golden = look.undertone - 0.5;
  const skin = new Color(skinTones[step]).lerp(new Color(skinTones[step + 1]), along - step);
  skin.multiply(new Color(1 - 0.08 * golden, 1 + 0.14 * golden, 1 - 0.3 * golden));
  const lipTint = new Color(0.8, 0.48, 0.58).lerp(new Color(0.84, 0.66, 0.74), Math.max(sex, look.skinTone));
  return {
    skin,
    lips: skin.clone().multiply(lipTint),
    hair: new Color(recipe.colours.hairColour),
    baseLayer: new Color(recipe.colours.baseLayerColour),
    top: sex < 0.8,
    scalpHair: look.scalpHair,
    stubble: look.stubble,
    freckles: look.freckles,
    roughness: MathUtils.lerp(0.64, 0.36, look.skinShine),
    age: (age - 25) / 65,
    photo: photoOf(recipe)?.colour ?? 0,
  };
}

const LEVELS = 4095;
const srgbBytes = Uint8Array.from({ length: LEVELS + 1 }, (_, level) =>
  Math.round(255 * new Color(level / LEVELS, 0, 0).convertLinearToSRGB().r),
);
export const toSrgbByte = (linear: number): number =>
  srgbBytes[Math.min(LEVELS, (linear * LEVELS + 0.5) | 0)];
export const linearOfByte = Float32Array.from(
  { length: 256 },
  (_, byte) => new Color(byte / 255, 0, 0).convertSRGBToLinear().r,
);

/** The skin's broad colour as sRGB pixels: its tone, varied by a blend of the complexions. */
export function skinPicture({ complexions: { female, male } }: LookPack, recipe: FigureRecipe): Uint8Array {
  const { sex } = withDefaults(shapeParameters, recipe.shape);
  const { skin, age } = colouringOf(recipe);
  // Palms and soles have little melanin, whatever the rest has.
  const palm = skin.clone().lerp(new Color(skinTones[1]), skin.r < 0.6 ? 0.45 : 0);
  const pixels = new Uint8Array(PICTURE_SIZE ** 2 * 4).fill(255);
  skin.toArray().forEach((tone, channel) => {
    const lighter = (palm.toArray()[channel] - tone) / 255;
    for (let at = channel; at < pixels.length; at += 4) {
      const ofFemale = female.young[at] + age * (female.old[at] - female.young[at]);
      const ofMale = male.young[at] + age * (male.old[at] - male.young[at]);
      const variation = (ofFemale + sex * (ofMale - ofFemale)) / MEAN_LEVEL;
      pixels[at] = toSrgbByte((tone + lighter * female.young[at - channel + 3]) * variation);
    }
  });
  return pixels;
}

export function partPicture(part: Part): Uint8Array {
  return decode(part.picture).data as Uint8Array;
}

/** The pack's eye is grey, with the iris marked in alpha. */
export function eyePicture(look: LookPack, recipe: FigureRecipe): Uint8Array {
  const pixels = partPicture(look.parts.eyes);
  const iris = new Color(recipe.colours.eyeColour).toArray();
  const greyLevel = 0.4;
  for (let at = 0; at < pixels.length; at += 4) {
    const share = 1 - pixels[at + 3] / 255;
    const fibre = linearOfByte[pixels[at + 1]] / greyLevel;
    for (let channel = 0; channel < 3 && share > 0; channel++) {
      pixels[at + channel] = toSrgbByte(
        MathUtils.lerp(linearOfByte[pixels[at + channel]], iris[channel] * fibre, share),
      );
    }
    pixels[at + 3] = 255;
  }
  return pixels;
}
