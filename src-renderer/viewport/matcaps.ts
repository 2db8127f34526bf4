import { Color, Vector3 } from 'three/webgpu';

interface Matcap {
  label: string;
  colour: string;
  /** What the colour turns to in half shadow, where light that went into the material comes out again. */
  glow: string;
  /** How far light wraps round into the shadow, from 0 to 1. */
  wrap: number;
  gloss: number;
  /** The exponent of the highlights. */
  tightness: number;
  /** How much of the studio it mirrors. */
  mirror?: number;
  /** Mirrors this many stripes instead, which kink wherever the surface does. */
  stripes?: number;
}

export const matcaps: Record<string, Matcap> = {
  clay: { label: 'Clay', colour: '#c4b0a0', glow: '#9c8070', wrap: 0.15, gloss: 0.07, tightness: 14 },
  plaster: { label: 'Plaster', colour: '#c6c7c9', glow: '#94989f', wrap: 0.05, gloss: 0.04, tightness: 8 },
  wax: { label: 'Red wax', colour: '#b0583f', glow: '#93301f', wrap: 0.4, gloss: 0.2, tightness: 34 },
  skin: { label: 'Skin', colour: '#e0b39a', glow: '#c4705a', wrap: 0.45, gloss: 0.09, tightness: 22 },
  jade: { label: 'Jade', colour: '#74ad92', glow: '#3e8a5c', wrap: 0.6, gloss: 0.45, tightness: 110 },
  bronze: {
    label: 'Bronze',
    colour: '#b9854e',
    glow: '#6d4526',
    wrap: 0,
    gloss: 0.5,
    tightness: 45,
    mirror: 0.7,
  },
  zebra: { label: 'Zebra', colour: '#e4e4e4', glow: '#b5b5b5', wrap: 1, gloss: 0, tightness: 1, stripes: 5 },
};

export const MATCAP_SIZE = 192;

/** A warm key above and to the left, a cool fill low on the right, and a rim from behind. */
const lights = [
  { from: new Vector3(-0.45, 0.62, 0.64), colour: new Color(1, 0.96, 0.9) },
  { from: new Vector3(0.75, -0.2, 0.6), colour: new Color(0.16, 0.19, 0.25) },
  { from: new Vector3(0.72, 0.42, -0.55), colour: new Color(0.36, 0.4, 0.48) },
].map(({ from, colour }) => ({
  from: from.normalize(),
  halfway: from
    .clone()
    .add(new Vector3(0, 0, 1))
    .normalize(),
  colour,
}));

/** A lit ball of the material, as sRGB pixels from the bottom row up. */
export function paintMatcap(matcap: Matcap, size = MATCAP_SIZE): Uint8ClampedArray<ArrayBuffer> {
  const { wrap, gloss, tightness, mirror = 0, stripes } = matcap;
  const [base, glow] = [new Color(matcap.colour), new Color(matcap.glow)];
  const pixels = new Uint8ClampedArray(size * size * 4);
  const [normal, sum, part] = [new Vector3(), new Color(), new Color()];
  for (let pixel = 0; pixel < size * size; pixel++) {
    const [x, y] = [pixel % size, Math.floor(pixel / size)].map((at) => (2 * at + 1) / size - 1);
    normal.set(x, y, Math.sqrt(Math.max(0, 1 - x * x - y * y))).normalize();
    sum.lerpColors(glow, base, 0.5).multiplyScalar(0.11 + 0.04 * normal.y + 0.16 * normal.z ** 2);
    for (const { from, colour } of lights) {
      const lit = Math.max(0, (normal.dot(from) + wrap) / (1 + wrap)) ** 1.35;
      sum.add(
        part
          .lerpColors(glow, base, Math.sqrt(lit))
          .multiply(colour)
          .multiplyScalar(0.9 * lit),
      );
    }
    const reflectedUp = 2 * normal.z * normal.y;
    const sky = 0.06 + 0.75 / (1 + Math.exp(-7 * (reflectedUp - 0.6 * normal.z * normal.x - 0.1)));
    sum.lerp(part.copy(base).multiplyScalar(sky), mirror);
    if (stripes) sum.multiplyScalar(0.03 + 1 / (1 + Math.exp(8 * Math.sin(stripes * Math.PI * normal.y))));
    for (const { halfway, colour } of lights) {
      sum.add(part.copy(colour).multiplyScalar(gloss * Math.max(0, normal.dot(halfway)) ** tightness));
    }
    sum.convertLinearToSRGB();
    pixels.set([255 * sum.r, 255 * sum.g, 255 * sum.b, 255], pixel * 4);
  }
  return pixels;
}
