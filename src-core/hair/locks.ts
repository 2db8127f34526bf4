import { MathUtils, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { valueAt } from './database';
import { directionIn } from './grid';
import { SEGMENTS, type Style } from './groom';
import { lengthAt } from './guides';

/** A sample of a lock: its middle, two directions across it, and its openness. */
export const SAMPLE = 10;
const POINTS_A_TURN = 6;
const [FEWEST_POINTS, MOST_POINTS] = [5, 57];

/** A number from 0 to 1 that depends on nothing but these two (Wellons' integer hash). */
export function random(seed: number, index: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b9) ^ Math.imul(index + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function curlAt({ database, type }: Style, polygon: number): number {
  return (
    type.curlRadius * valueAt(database, polygon, 'curl') * (1 - 0.55 * valueAt(database, polygon, 'wet'))
  );
}

/** Enough for the longest hair's bends and the tightest curl's turns. */
export function pointsNeeded(style: Style, polygons: number[]): number {
  const needed = polygons.map((polygon) => {
    const length = lengthAt(style, polygon);
    return Math.max(
      Math.min(25, 4 + length / 0.014),
      curlAt(style, polygon) ? (POINTS_A_TURN * length) / style.type.curlPitch : 0,
    );
  });
  return MathUtils.clamp(Math.ceil(Math.max(0, ...needed)), FEWEST_POINTS, MOST_POINTS);
}

const [side, across, heading, point] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/**
 * The middle of a polygon's lock at evenly spread samples: a spline through its guide, wound with the curl that is too
 * fine for the guide's segments.
 */
export function sampleLock(
  style: Style,
  polygon: number,
  guide: Float32Array,
  openness: Float32Array,
  firstSide: Vector,
  out: Float32Array,
): void {
  const count = out.length / SAMPLE;
  const [length, seed] = [lengthAt(style, polygon), valueAt(style.database, polygon, 'seed')];
  const { curlPitch } = style.type;
  const radius = curlAt(style, polygon);
  // Broad waves run together, and ringlets each go their own way.
  const independence = 1 - MathUtils.smoothstep(curlPitch, 0.04, 0.09);
  const [x, y, z] = directionIn(polygon);
  const shared =
    (2 * Math.PI * (0.14 * Math.asin(y) * -0.6)) / curlPitch +
    1.6 * Math.sin(7 * x + 2) +
    1.6 * Math.sin(6 * z);
  const phase = shared + (0.7 + 6 * independence) * random(seed, -1);
  const hand = independence > 0.5 && random(seed, -2) < 0.5 ? -1 : 1;
  // No finer than the samples can show.
  const turns = Math.min(
    length / (curlPitch * (1 + 0.5 * independence * (random(seed, -3) - 0.5))),
    (count - 1) / 4.3,
  );

  side.fromArray(firstSide);
  for (let sample = 0; sample < count; sample++) {
    const share = sample / (count - 1);
    const segment = Math.min(SEGMENTS - 1, Math.floor(share * SEGMENTS));
    const t = share * SEGMENTS - segment;
    for (let axis = 0; axis < 3; axis++) {
      // Catmull and Rom's spline, and its derivative.
      const [b, c] = [guide[3 * segment + axis], guide[3 * segment + 3 + axis]];
      const a = segment ? guide[3 * segment - 3 + axis] : 2 * b - c;
      const d = segment < SEGMENTS - 1 ? guide[3 * segment + 6 + axis] : 2 * c - b;
      const [slope, square, cube] = [(c - a) / 2, a - 2.5 * b + 2 * c - d / 2, (d - a) / 2 + 1.5 * (b - c)];
      point.setComponent(axis, b + t * (slope + t * (square + t * cube)));
      heading.setComponent(axis, slope + t * (2 * square + 3 * t * cube));
    }
    heading.normalize();
    side.addScaledVector(heading, -side.dot(heading)).normalize();
    across.crossVectors(heading, side);
    const angle = phase + hand * 2 * Math.PI * turns * share;
    const wound = radius * MathUtils.smoothstep(share * length, 0, 5 * radius + 0.4 * curlPitch);
    point
      .addScaledVector(side, wound * Math.cos(angle))
      .addScaledVector(across, wound * (0.55 + 0.45 * independence) * (Math.sin(angle) + 0.6));
    point.toArray(out, SAMPLE * sample);
    side.toArray(out, SAMPLE * sample + 3);
    across.toArray(out, SAMPLE * sample + 6);
    out[SAMPLE * sample + 9] = MathUtils.lerp(openness[segment], openness[segment + 1], t);
  }
}
