import type { Key } from './schema';

/** A key's own slope, or else Fritsch and Butland's, with which the curve stays between its keys. */
export function slopeAt(keys: readonly Key[], index: number): number {
  const [before, key, after] = [keys[index - 1], keys[index], keys[index + 1]];
  if (key.slope !== undefined) return key.slope;
  if (!before || !after) return 0;
  const [first, second] = [key.time - before.time, after.time - key.time];
  const [rise, next] = [(key.value - before.value) / first, (after.value - key.value) / second];
  if (rise * next <= 0) return 0;
  return (3 * (first + second)) / ((2 * second + first) / rise + (2 * first + second) / next);
}

/** Cubic Hermite between keys, and level beyond them. */
export function valueAt(keys: readonly Key[], time: number): number {
  let [low, high] = [0, keys.length - 1];
  if (time <= keys[low].time) return keys[low].value;
  if (time >= keys[high].time) return keys[high].value;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (keys[middle].time <= time) low = middle;
    else high = middle;
  }
  const [from, span, rise] = [
    keys[low],
    keys[high].time - keys[low].time,
    keys[high].value - keys[low].value,
  ];
  const share = (time - from.time) / span;
  if (from.interpolation) {
    if (from.interpolation === 'step') return from.value;
    if (from.interpolation === 'linear') return from.value + share * rise;
  }
  const tangents = (1 - share) * slopeAt(keys, low) - share * slopeAt(keys, high);
  return from.value + share * share * (3 - 2 * share) * rise + span * share * (1 - share) * tangents;
}
