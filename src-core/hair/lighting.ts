import type { Vector } from '../geometry/mesh';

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
export const GAIN = { glint: 0.8, second: 2.2, through: 0.3, scattered: 0.24, around: 0.42 };
