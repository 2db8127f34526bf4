import { bounds, type Point } from '../curve';

/** The cloth is divided into strips of this width along its length. */
const STRIP = 0.004;

/** For each strip that a shape crosses, from its leftmost: where along the cloth it begins and ends. */
interface Profile {
  lows: Float64Array;
  highs: Float64Array;
  /** From the shape's coordinates to the profile's. */
  offset: Point;
  length: number;
}

export interface Nested {
  /** For each shape, which of its ways it lies, and how it is shifted. */
  places: { way: number; shift: Point }[];
  length: number;
}

function profileOf(polygons: Point[][], gap: number): Profile {
  const { low, high } = bounds(polygons.flat());
  const count = Math.max(1, Math.ceil((high[0] - low[0]) / STRIP - 1e-9));
  const spare = Math.ceil(gap / STRIP);
  const lows = new Float64Array(count + spare).fill(Infinity);
  const highs = new Float64Array(count + spare).fill(-Infinity);
  for (const polygon of polygons) {
    polygon.forEach((point, index) => {
      const [a, b] = [point, polygon.at(index - 1)!]
        .map(([x, y]) => [(x - low[0]) / STRIP, y - low[1]])
        .sort((p, q) => p[0] - q[0]);
      for (let strip = Math.min(count - 1, Math.floor(a[0])); strip <= Math.min(count - 1, b[0]); strip++) {
        const at = (x: number): number => a[1] + ((b[1] - a[1]) * (x - a[0])) / (b[0] - a[0]);
        const ends = [strip > a[0] ? at(strip) : a[1], strip + 1 < b[0] ? at(strip + 1) : b[1]];
        // Every shape keeps the gap clear to its right and beyond its end, which parts it from all others.
        for (let widened = strip; widened <= strip + spare; widened++) {
          lows[widened] = Math.min(lows[widened], ...ends);
          highs[widened] = Math.max(highs[widened], ...ends.map((end) => end + gap));
        }
      }
    });
  }
  return { lows, highs, offset: [-low[0], -low[1]], length: high[1] - low[1] };
}

/** The nearest place along the cloth at which a profile is clear of what is taken, or one beyond `limit`. */
function slide({ lows, highs }: Profile, taken: number[][], first: number, limit: number): number {
  let along = 0;
  for (let strip = 0, clear = 0; clear < lows.length && along < limit; strip = (strip + 1) % lows.length) {
    const spans = taken[first + strip];
    clear++;
    for (let index = 0; index < spans.length; index += 2) {
      if (along + lows[strip] < spans[index + 1] - 1e-12 && along + highs[strip] > spans[index] + 1e-12) {
        along = spans[index + 1] - lows[strip];
        clear = 0;
      }
    }
  }
  return along;
}

/** @param snug Prefers the place nearest the last piece's side, which dovetails; otherwise wide ends go first. */
function layInOrder(profiles: Profile[][], order: number[], strips: number, snug: boolean): Nested {
  const taken = Array.from({ length: strips }, (): number[] => []);
  const nested: Nested = { places: [], length: 0 };
  for (const shape of order) {
    let best = { way: 0, first: 0, along: 0, cost: Infinity };
    profiles[shape].forEach((profile, way) => {
      const { lows, highs, length } = profile;
      const middle = lows.reduce((sum, low, strip) => sum + low + highs[strip], 0) / lows.length / 2;
      for (let first = 0; first + lows.length <= strips; first++) {
        const bias = snug ? length + 0.02 * first * STRIP : middle;
        const along = slide(profile, taken, first, best.cost - bias);
        if (along + bias < best.cost - 1e-5) best = { way, first, along, cost: along + bias };
      }
    });
    const { lows, highs, offset, length } = profiles[shape][best.way];
    lows.forEach((low, strip) => taken[best.first + strip].push(best.along + low, best.along + highs[strip]));
    nested.places[shape] = { way: best.way, shift: [offset[0] + best.first * STRIP, offset[1] + best.along] };
    nested.length = Math.max(nested.length, best.along + length);
  }
  return nested;
}

/**
 * Lays shapes on a cloth that runs along Y, each at the lowest place left, and keeps the shortest of several orders.
 * @param shapes The ways in which each may lie, each some polygons. One of them must be narrower than the cloth.
 */
export function nest(shapes: Point[][][][], width: number, gap: number, tries = 45): Nested {
  const profiles = shapes.map((ways) => ways.map((polygons) => profileOf(polygons, gap)));
  const strips = Math.floor(width / STRIP + 1e-9) + Math.ceil(gap / STRIP);
  const sizes = profiles.map(([{ lows, length }]) => [lows.length * STRIP, length]);
  let best: Nested | undefined;
  for (let attempt = 0; attempt < Math.min(tries, Math.ceil(600 / shapes.length)); attempt++) {
    // Largest first, by area, by length, by width, and then with the sizes shaken.
    const powers = [
      [1, 1],
      [0.1, 1],
      [1, 0.1],
    ][attempt % 3];
    const shake = (index: number): number =>
      attempt < 6 ? 1 : 1 + 0.45 * Math.sin(index * 12.9898 + attempt * 78.233);
    const keys = sizes.map(
      ([across, along], index) => across ** powers[0] * along ** powers[1] * shake(index),
    );
    const nested = layInOrder(
      profiles,
      [...keys.keys()].sort((a, b) => keys[b] - keys[a]),
      strips,
      attempt % 2 === 0,
    );
    if (!best || nested.length < best.length) best = nested;
  }
  return best ?? { places: [], length: 0 };
}

/** The width of cloth that a shape needs. */
export const widthFor = (extent: number): number => Math.ceil(extent / STRIP - 1e-9) * STRIP;
