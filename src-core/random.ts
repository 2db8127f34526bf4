/** A number from 0 to 1 that depends on nothing but these two (Wellons' integer hash). */
export function random(seed: number, index: number): number {
  let bits = Math.imul(seed + 1, 0x9e3779b9) ^ Math.imul(index + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 8) / 2 ** 24;
}
