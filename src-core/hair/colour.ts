import { Color } from 'three';
import type { Vector } from '../geometry/mesh';
import type { HairMaterial } from './groom';

/** Absorption of red, green and blue by a unit of each pigment, as Blender's hair shader has them. */
const EUMELANIN = [0.506, 0.841, 1.653];
const PHEOMELANIN = [0.343, 0.733, 1.924];
/** Many hairs together reflect exp(-k sqrt(absorption)) (Chiang et al. 2016, equation 9). Our k suits the studio's light. */
const DEPTH = [3.9, 3.8, 3.5];
/** What the cuticle gives back from all around, whatever lies beneath. */
const SHEEN = 0.003;
const WHITE = 0.8;

/** In linear RGB, with a share of the material's melanin. */
export function hairColour({ melanin, redness, dye }: HairMaterial, share = 1): Vector {
  const amount = -Math.log(Math.max(1 - melanin * share, 1e-3));
  const tint = new Color(dye ?? '#ffffff').toArray();
  return EUMELANIN.map((brown, channel) => {
    // Red pigment is warmer than its absorption alone makes it, once light has passed many hairs.
    const red = PHEOMELANIN[channel] * (channel ? 1 : 0.55);
    return (
      SHEEN +
      WHITE *
        tint[channel] *
        Math.exp(-DEPTH[channel] * Math.sqrt(amount * (brown + (red - brown) * redness)))
    );
  }) as Vector;
}

/** The share of its melanin that a bleached hair keeps. */
const BLEACHED = 0.25;

/** A material's own colour, bleached and grey, each at the root and at the tip. */
export const shadesOf = (material: HairMaterial): Vector[][] =>
  [1, BLEACHED, 0].map((melanin) =>
    [1, 1 - material.fading].map((left) => hairColour(material, melanin * left)),
  );

/** Of a whole head, grey hairs included. */
export function meanColour(material: HairMaterial): Vector {
  const white = hairColour(material, 0);
  return hairColour(material).map(
    (part, channel) => part + ((white[channel] - part) * material.grey) / 2,
  ) as Vector;
}
