// Grids of four floats a node, read and written one strand at a time.
import { add, all, mul, sub } from './algebra.as';
import { CROWD_SIDE, Field, NUMBER } from './layout';

export function lane(vector: usize, index: i32): v128 {
  const place = vector + index * 4;
  return f32x4(load<f32>(place), load<f32>(place + NUMBER), load<f32>(place + 2 * NUMBER), 0);
}
export function setLane(vector: usize, index: i32, value: v128): void {
  store<f32>(vector + index * 4, f32x4.extract_lane(value, 0));
  store<f32>(vector + index * 4 + NUMBER, f32x4.extract_lane(value, 1));
  store<f32>(vector + index * 4 + 2 * NUMBER, f32x4.extract_lane(value, 2));
}

function mix(a: v128, b: v128, share: v128): v128 {
  return add(a, mul(sub(b, a), share));
}
function share(place: v128, axis: i32): v128 {
  const within = sub(place, f32x4.floor(place));
  return all(
    axis === 0
      ? f32x4.extract_lane(within, 0)
      : axis === 1
        ? f32x4.extract_lane(within, 1)
        : f32x4.extract_lane(within, 2),
  );
}

/** Whether a place, in cells, has nodes all round it. One that is not a number has none. */
export function isWithin(place: v128, counts: v128): bool {
  const inside = v128.and(f32x4.ge(place, all(0)), f32x4.lt(place, sub(counts, all(1))));
  return (i32x4.bitmask(inside) & 7) === 7;
}
export function nodeAt(nodes: usize, place: v128, up: i32, deep: i32): usize {
  const cell = i32x4.trunc_sat_f32x4_s(place);
  return (
    nodes +
    i32x4.extract_lane(cell, 0) * NUMBER +
    i32x4.extract_lane(cell, 1) * up +
    i32x4.extract_lane(cell, 2) * deep
  );
}
function alongRow(node: usize, x: v128): v128 {
  return mix(v128.load(node), v128.load(node + NUMBER), x);
}
/** Trilinear. `up` and `deep` are the bytes from one row, and one layer, to the next. */
export function interpolate(nodes: usize, place: v128, up: i32, deep: i32): v128 {
  const node = nodeAt(nodes, place, up, deep);
  const x = share(place, 0);
  const y = share(place, 1);
  return mix(
    mix(alongRow(node, x), alongRow(node + up, x), y),
    mix(alongRow(node + deep, x), alongRow(node + deep + up, x), y),
    share(place, 2),
  );
}

export const CROWD_ROW = CROWD_SIDE * NUMBER;
export const CROWD_LAYER = CROWD_SIDE * CROWD_ROW;

function spreadAlongRow(node: usize, value: v128, x: v128): void {
  v128.store(node, add(v128.load(node), sub(value, mul(value, x))));
  v128.store(node + NUMBER, add(v128.load(node + NUMBER), mul(value, x)));
}
function spreadOverLayer(node: usize, value: v128, x: v128, y: v128): void {
  spreadAlongRow(node, sub(value, mul(value, y)), x);
  spreadAlongRow(node + CROWD_ROW, mul(value, y), x);
}
export function spread(nodes: usize, place: v128, value: v128): void {
  const node = nodeAt(nodes, place, CROWD_ROW, CROWD_LAYER);
  const far = mul(value, share(place, 2));
  spreadOverLayer(node, sub(value, far), share(place, 0), share(place, 1));
  spreadOverLayer(node + CROWD_LAYER, far, share(place, 0), share(place, 1));
}

/** A field's normal and distance at a point; far away outside it. */
export function sampleField(field: usize, point: v128): v128 {
  const counts = v128.load(field + Field.Counts * 4);
  const place = f32x4.div(sub(point, v128.load(field)), v128.load32_splat(field + Field.Cell * 4));
  if (!isWithin(place, counts)) return f32x4(0, 1, 0, 1);
  const up = <i32>f32x4.extract_lane(counts, 0) * NUMBER;
  return interpolate(field + Field.Samples * 4, place, up, up * <i32>f32x4.extract_lane(counts, 1));
}
