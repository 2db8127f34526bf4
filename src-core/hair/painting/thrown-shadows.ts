import { Vector3 } from 'three';
import type { Projection } from './projection';
import type { ShadowedLight } from './shading';

/** In metres. Under sources as broad as the studio's, a shadow has faded away this far behind the hair. */
export const SHADOW_ROOM = 0.11;
/** The share of the light on skin that the key and the fill give, and how much of each colour a shadow takes. */
const SHARES = [0.48, 0.24];
const TINT = [0.9, 1, 1.03];

/** RGBA, by which the hair's shadows multiply the solids that are seen at these depths. */
export function shadowsOn(solids: Float32Array, view: Projection, lights: ShadowedLight[]): Uint8Array {
  const shadows = new Uint8Array(4 * solids.length).fill(255);
  const [inWorld, point] = [view.inverse(), new Vector3()];
  for (let pixel = 0; pixel < solids.length; pixel++) {
    if (solids[pixel] === Infinity) continue;
    const { x, y, z } = inWorld(
      (pixel % view.width) + 0.5,
      Math.floor(pixel / view.width) + 0.5,
      solids[pixel],
      point,
    );
    let lost = 0;
    for (let light = 0; light < SHARES.length; light++)
      lost += SHARES[light] * lights[light].shadows.shadeAt(x, y, z, SHADOW_ROOM);
    for (let channel = 0; channel < 3; channel++)
      shadows[4 * pixel + channel] = 255 * (1 - lost * TINT[channel]);
  }
  // Over the outline, whose pixels are partly solid.
  for (let pixel = 1; pixel < solids.length - 1; pixel++) {
    const from = solids[pixel - 1] < solids[pixel + 1] ? pixel - 1 : pixel + 1;
    if (solids[pixel] === Infinity && solids[from] < Infinity)
      shadows.copyWithin(4 * pixel, 4 * from, 4 * from + 4);
  }
  return shadows;
}
