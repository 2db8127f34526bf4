import { LOOK } from '../grow';
import { GAIN, HEAD_ON, SHIFT, type HairLight } from '../lighting';
import type { ShadowBuffer } from './shadow-buffer';

export interface ShadowedLight extends HairLight {
  shadows: ShadowBuffer;
}

function lobe(width: number, offset: number): number {
  const spread = (offset * offset) / (width * width);
  return spread > 16 ? 0 : Math.exp(-0.5 * spread) / (width * 2.5066);
}

function fresnel(cosine: number): number {
  const rest = 1 - cosine;
  return HEAD_ON + (1 - HEAD_ON) * rest * rest * rest * rest * rest;
}

/**
 * The light that a piece of hair sends to the eye: Marschner's R, TT and TRT lobes in the fits of Karis 2016, and a
 * diffuse term for light that has passed other hairs and taken their colour.
 */
export class Shader {
  /** Set these, call `shade`, and read `colour`. */
  readonly point = new Float64Array(3);
  readonly tangent = new Float64Array(3);
  readonly toEye = new Float64Array(3);
  readonly colour = new Float64Array(3);
  private readonly albedo = new Float64Array(3);
  private readonly passed = new Float64Array(3);

  constructor(private readonly lights: ShadowedLight[]) {}

  shade(looks: Float32Array, strand: number, along: number, openness: number): void {
    const { point, tangent, toEye, colour, albedo, passed } = this;
    const look = LOOK * strand;
    for (let channel = 0; channel < 3; channel++) {
      const root = looks[look + channel];
      albedo[channel] = root + (looks[look + 3 + channel] - root) * along * along;
      passed[channel] = Math.sqrt(albedo[channel]);
      colour[channel] = GAIN.around * albedo[channel] * (openness + (1 - openness) * 0.3 * passed[channel]);
    }
    const width = looks[look + 6] ** 2;
    const shift = SHIFT + looks[look + 7];
    const dice = Math.imul(strand, 0x9e3779b1);
    const outgoing = tangent[0] * toEye[0] + tangent[1] * toEye[1] + tangent[2] * toEye[2];
    const acrossOut = Math.sqrt(Math.max(1e-4, 1 - outgoing * outgoing));

    for (const { direction, colour: radiance, shadows } of this.lights) {
      const left = shadows.leftAt(point[0], point[1], point[2]);
      const clear = shadows.clearOfSolids((dice >> 24) / 128, ((dice << 8) >> 24) / 128);
      if (left * clear < 0.01) continue;
      const straight = left * left * left * left;
      const incoming = tangent[0] * direction[0] + tangent[1] * direction[1] + tangent[2] * direction[2];
      const between = toEye[0] * direction[0] + toEye[1] * direction[1] + toEye[2] * direction[2];
      const acrossIn = Math.sqrt(Math.max(1e-4, 1 - incoming * incoming));
      const around = Math.max(-1, Math.min(1, (between - incoming * outgoing) / (acrossIn * acrossOut)));
      const cone = incoming + outgoing;
      const glint =
        GAIN.glint *
        straight *
        lobe(1.2 * width, cone + 2 * shift) *
        0.25 *
        Math.sqrt(0.5 + 0.5 * around) *
        fresnel(Math.sqrt(Math.max(0, 0.5 + 0.5 * between)));
      // Each strand is turned its own way, so that some catch the second highlight far more than others.
      const second =
        around > -0.2
          ? GAIN.second *
            0.07 *
            lobe(2 * width, cone - 4 * shift) *
            Math.exp(2.5 * around - 2.3) *
            (((dice >>> 8) & 255) / 128)
          : 0;
      const through =
        around < 0
          ? GAIN.through * straight * lobe(width, cone - shift) * Math.exp(-3.65 * around - 3.98)
          : 0;
      const scattered = GAIN.scattered * (0.8 * acrossIn + 0.2);
      for (let channel = 0; channel < 3; channel++) {
        const arriving = straight + (left * left - straight) * passed[channel];
        const inside =
          albedo[channel] * scattered + passed[channel] * (through + second * Math.sqrt(passed[channel]));
        colour[channel] += clear * radiance[channel] * (glint + arriving * inside);
      }
    }
  }
}
