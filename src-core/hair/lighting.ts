import type { Vector } from '../geometry/mesh';
import { directionAt } from './grid';

/** One of the sources that hair is lit by. */
export interface HairLight {
  /** Points at it. */
  direction: Vector;
  colour: Vector;
}

/** The cuticle's tilt, as the sine of an angle. */
export const SHIFT = 0.05;
/** Fresnel's reflectance for keratin's index of 1.55. */
export const HEAD_ON = 0.0465;
/** Of the lobes, and of light that has been scattered many times. They suit the studio's exposure. */
export const GAIN = { glint: 1.1, second: 2.6, through: 0.4, scattered: 0.27, around: 0.36 };

/** Azimuth from the camera, elevation, and colour. The key has both the studio's lamp and its softbox in it. */
const SOURCES: [number, number, Vector][] = [
  [-0.72, 0.58, [2.9, 2.7, 2.5]],
  [0.95, 0.15, [0.66, 0.7, 0.78]],
  [2.45, 0.45, [1.2, 1.3, 1.5]],
];

/** The studio's key, fill and rim as points, for a camera at this azimuth. */
export function hairLightsFrom(azimuth: number): HairLight[] {
  return SOURCES.map(([round, elevation, colour]) => ({
    direction: directionAt(((azimuth + round) * 180) / Math.PI, (elevation * 180) / Math.PI),
    colour,
  }));
}
