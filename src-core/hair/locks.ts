import { MathUtils, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { random } from '../random';
import { valueAt } from './database';
import { directionIn, neighbours, POLYGONS } from './grid';
import { SEGMENTS, type Style } from './groom';
import { lengthAt } from './guides';

/** A sample of a lock: its middle, two directions across it, and its openness. */
export const SAMPLE = 10;
export const GUIDE_POINTS = SEGMENTS + 1;
const POINTS_A_TURN = 6.5;
const [FEWEST_POINTS, MOST_POINTS] = [4, 57];
/** Guides that stay this near share their strands; beyond the second distance a parting lies between them. */
const PARTED = [0.014, 0.034];

/** For each polygon, the nearest of some that are scattered at least this many steps apart. */
function leadersApart(steps: number): Uint16Array {
  const [leaders, distances] = [new Uint16Array(POLYGONS), new Uint8Array(POLYGONS).fill(steps)];
  for (const leader of [...leaders.keys()].sort((a, b) => random(a, -6) - random(b, -6))) {
    if (distances[leader] < steps) continue;
    [leaders[leader], distances[leader]] = [leader, 0];
    for (let queue = [leader], next = 0; next < queue.length; next++) {
      for (const other of neighbours.subarray(4 * queue[next], 4 * queue[next] + 4)) {
        if (distances[other] <= distances[queue[next]] + 1) continue;
        [leaders[other], distances[other]] = [leader, distances[queue[next]] + 1];
        queue.push(other);
      }
    }
  }
  return leaders;
}

let tresses: Uint16Array[] | undefined;

/** The polygon whose lock this one's joins: in a tress of about five, or in a ringlet of about fifteen. */
export function leaderOf(style: Style, polygon: number): number {
  tresses ??= [3, 5].map(leadersApart);
  return tresses[+(curlAt(style, polygon) * independenceOf(style) > 0.003)][polygon];
}

export function curlAt({ database, type }: Style, polygon: number): number {
  const added = valueAt(database, polygon, 'curl');
  // An iron winds a helix about as steep as the hair's own.
  const radius =
    type.curlRadius + added * (added < 0 ? type.curlRadius : 0.18 * Math.min(0.06, type.curlPitch));
  return radius * (1 - 0.55 * valueAt(database, polygon, 'wet'));
}

export function clumpAt({ database }: Style, polygon: number): number {
  return MathUtils.lerp(valueAt(database, polygon, 'clump'), 0.92, valueAt(database, polygon, 'wet'));
}

/** Broad waves run together, and ringlets each go their own way. */
export const independenceOf = ({ type }: Style): number =>
  1 - MathUtils.smoothstep(type.curlPitch, 0.045, 0.09);

/** Enough for the longest hair's bends and the tightest curl's turns. */
export function pointsNeeded(style: Style, polygons: number[]): number {
  const needed = polygons.map((polygon) => {
    const length = lengthAt(style, polygon);
    return Math.max(
      Math.min(21, 3 + length / 0.018),
      curlAt(style, polygon) ? (POINTS_A_TURN * length) / style.type.curlPitch : 0,
    );
  });
  return MathUtils.clamp(Math.ceil(Math.max(0, ...needed)), FEWEST_POINTS, MOST_POINTS);
}

/** 1 for two guides that run together, and 0 for two that a parting divides. */
export function affinity(guides: Float32Array, first: number, second: number, slack = 0): number {
  let furthest = 0;
  for (let offset = 6; offset < 3 * GUIDE_POINTS; offset += 6) {
    const a = 3 * GUIDE_POINTS * first + offset;
    const b = 3 * GUIDE_POINTS * second + offset;
    furthest = Math.max(
      furthest,
      (guides[a] - guides[b]) ** 2 +
        (guides[a + 1] - guides[b + 1]) ** 2 +
        (guides[a + 2] - guides[b + 2]) ** 2,
    );
  }
  return 1 - MathUtils.smoothstep(Math.sqrt(furthest) - slack, PARTED[0], PARTED[1]);
}

/** Draws a lock's samples towards its leader's, the more the further from the root. */
export function gather(lock: Float32Array, leader: Float32Array, pull: number, length: number): void {
  for (let at = SAMPLE; at < lock.length; at += SAMPLE) {
    const along = Math.min(1, (length * at) / (lock.length - SAMPLE) / 0.09);
    for (let axis = at; axis < at + 3; axis++)
      lock[axis] += (leader[axis] - lock[axis]) * pull * along * (2 - along);
  }
}

/** Three's `toArray` serves every kind of array, and is ten times slower for it. */
function put(out: Float32Array, at: number, { x, y, z }: Vector3): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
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
  const length = lengthAt(style, polygon);
  const { curlPitch } = style.type;
  const radius = curlAt(style, polygon);
  const independence = independenceOf(style);
  // A tress curls as one, unless its coils are finer than itself.
  const curler = radius > 0.004 ? leaderOf(style, polygon) : polygon;
  const seed = valueAt(style.database, curler, 'seed');
  const [x, y, z] = directionIn(curler);
  // Hair from higher up has gone further by the time it gets anywhere, so its waves begin that much earlier.
  const shared =
    (-2 * Math.PI * 0.09 * Math.asin(y)) / curlPitch + 1.2 * Math.sin(5 * x + 2) + 1.2 * Math.sin(5 * z);
  const phase = shared + (1.1 + 6 * independence) * random(seed, -1);
  const hand = independence > 0.5 && random(seed, -2) < 0.5 ? -1 : 1;
  // No finer than the samples can show.
  const turns = Math.min(
    length / (curlPitch * (1 + (0.12 + 0.4 * independence) * (random(seed, -3) - 0.5))),
    (count - 1) / 4.3,
  );

  side.fromArray(firstSide);
  for (let sample = 0; sample < count; sample++) {
    const share = sample / (count - 1);
    const segment = Math.min(SEGMENTS - 1, Math.floor(share * SEGMENTS));
    const t = share * SEGMENTS - segment;
    for (let axis = 0; axis < 3; axis++) {
      // Catmull and Rom's spline, and its derivative.
      const b = guide[3 * segment + axis];
      const c = guide[3 * segment + 3 + axis];
      const a = segment ? guide[3 * segment - 3 + axis] : 2 * b - c;
      const d = segment < SEGMENTS - 1 ? guide[3 * segment + 6 + axis] : 2 * c - b;
      const square = a - 2.5 * b + 2 * c - d / 2;
      const cube = (d - a) / 2 + 1.5 * (b - c);
      point.setComponent(axis, b + t * ((c - a) / 2 + t * (square + t * cube)));
      heading.setComponent(axis, (c - a) / 2 + t * (2 * square + 3 * t * cube));
    }
    heading.normalize();
    side.addScaledVector(heading, -side.dot(heading)).normalize();
    across.crossVectors(heading, side);
    const angle = phase + hand * 2 * Math.PI * turns * share;
    const wound = radius * MathUtils.smoothstep(share * length, 0, 3 * radius + 0.6 * curlPitch);
    point
      .addScaledVector(side, wound * Math.cos(angle))
      .addScaledVector(across, wound * (0.55 + 0.45 * independence) * (Math.sin(angle) + 0.6));
    put(out, SAMPLE * sample, point);
    put(out, SAMPLE * sample + 3, side);
    put(out, SAMPLE * sample + 6, across);
    out[SAMPLE * sample + 9] = MathUtils.lerp(openness[segment], openness[segment + 1], t);
  }
}
