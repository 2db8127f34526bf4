// Vectors, quaternions (x, y, z, w) and row-major 3 x 3 matrices in memory, four abreast. No result may overlap an operand
// of a product.
import { HEADER, NUMBER, Slot, VECTOR } from './layout';

export function word(slot: Slot): usize {
  return load<usize>(HEADER + slot * 4);
}
export function setting(slot: Slot, index: i32 = 0): v128 {
  return v128.load32_splat(HEADER + (slot + index) * 4);
}
export function all(value: f32): v128 {
  return f32x4.splat(value);
}
export function get(place: usize, index: i32 = 0): v128 {
  return v128.load(place + index * NUMBER);
}
export function set(place: usize, index: i32, value: v128): void {
  v128.store(place + index * NUMBER, value);
}
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}
function minor(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub(mul(a, b), mul(c, d));
}

export function setVector(out: usize, x: v128, y: v128, z: v128): void {
  set(out, 0, x);
  set(out, 1, y);
  set(out, 2, z);
}
export function readSetting(out: usize, slot: Slot): void {
  setVector(out, setting(slot), setting(slot, 1), setting(slot, 2));
}
export function scaleVector(out: usize, a: usize, by: v128): void {
  setVector(out, mul(get(a, 0), by), mul(get(a, 1), by), mul(get(a, 2), by));
}
/** out = a + b times. */
export function addVector(out: usize, a: usize, b: usize, times: v128): void {
  setVector(
    out,
    add(get(a, 0), mul(get(b, 0), times)),
    add(get(a, 1), mul(get(b, 1), times)),
    add(get(a, 2), mul(get(b, 2), times)),
  );
}
export function dot(a: usize, b: usize): v128 {
  return add(add(mul(get(a, 0), get(b, 0)), mul(get(a, 1), get(b, 1))), mul(get(a, 2), get(b, 2)));
}
export function cross(out: usize, a: usize, b: usize): void {
  setVector(
    out,
    minor(get(a, 1), get(b, 2), get(a, 2), get(b, 1)),
    minor(get(a, 2), get(b, 0), get(a, 0), get(b, 2)),
    minor(get(a, 0), get(b, 1), get(a, 1), get(b, 0)),
  );
}

export function row(matrix: usize, index: i32): usize {
  return matrix + index * VECTOR;
}
export function times(out: usize, matrix: usize, vector: usize): void {
  setVector(out, dot(matrix, vector), dot(row(matrix, 1), vector), dot(row(matrix, 2), vector));
}
/** The transpose's product. */
export function timesFromLeft(out: usize, vector: usize, matrix: usize): void {
  scaleVector(out, matrix, get(vector, 0));
  addVector(out, out, row(matrix, 1), get(vector, 1));
  addVector(out, out, row(matrix, 2), get(vector, 2));
}
/** out = a times the transpose of b. */
export function product(out: usize, a: usize, b: usize): void {
  times(out, b, a);
  times(row(out, 1), b, row(a, 1));
  times(row(out, 2), b, row(a, 2));
}
export function transpose(out: usize, a: usize): void {
  setVector(out, get(a, 0), get(a, 3), get(a, 6));
  setVector(row(out, 1), get(a, 1), get(a, 4), get(a, 7));
  setVector(row(out, 2), get(a, 2), get(a, 5), get(a, 8));
}
export function addMatrix(out: usize, a: usize, b: usize, by: v128): void {
  addVector(out, a, b, by);
  addVector(row(out, 1), row(a, 1), row(b, 1), by);
  addVector(row(out, 2), row(a, 2), row(b, 2), by);
}
export function setDiagonal(out: usize, value: v128): void {
  setVector(out, value, all(0), all(0));
  setVector(row(out, 1), all(0), value, all(0));
  setVector(row(out, 2), all(0), all(0), value);
}
export function addDiagonal(out: usize, value: v128): void {
  set(out, 0, add(get(out, 0), value));
  set(out, 4, add(get(out, 4), value));
  set(out, 8, add(get(out, 8), value));
}
/** Adds a multiple of a vector's product with its own transpose. */
export function addOuter(out: usize, vector: usize, by: v128): void {
  addVector(out, out, vector, mul(by, get(vector, 0)));
  addVector(row(out, 1), row(out, 1), vector, mul(by, get(vector, 1)));
  addVector(row(out, 2), row(out, 2), vector, mul(by, get(vector, 2)));
}
/** Of a symmetric matrix. */
export function invert(out: usize, a: usize): void {
  cross(out, row(a, 1), row(a, 2));
  cross(row(out, 1), row(a, 2), a);
  cross(row(out, 2), a, row(a, 1));
  const inverse = f32x4.div(all(1), dot(out, a));
  scaleVector(out, out, inverse);
  scaleVector(row(out, 1), row(out, 1), inverse);
  scaleVector(row(out, 2), row(out, 2), inverse);
}

/** out = a b, with a conjugated if `way` is -1. */
export function compose(out: usize, a: usize, b: usize, way: f32): void {
  const w = sub(mul(get(a, 3), get(b, 3)), mul(all(way), dot(a, b)));
  cross(out, a, b);
  addVector(out, out, a, get(b, 3));
  scaleVector(out, out, all(way));
  addVector(out, out, b, get(a, 3));
  set(out, 3, w);
}
/** The rows are the images of the three axes. */
export function axesOf(out: usize, quaternion: usize): void {
  const w = get(quaternion, 3);
  const x = mul(add(w, w), get(quaternion, 0));
  const y = mul(add(w, w), get(quaternion, 1));
  const z = mul(add(w, w), get(quaternion, 2));
  const diagonal = sub(mul(w, w), dot(quaternion, quaternion));
  setVector(out, diagonal, z, f32x4.neg(y));
  setVector(row(out, 1), f32x4.neg(z), diagonal, x);
  setVector(row(out, 2), y, f32x4.neg(x), diagonal);
  addOuter(out, quaternion, all(2));
}
export function normalise(out: usize, quaternion: usize): void {
  const w = get(quaternion, 3);
  const inverse = f32x4.div(all(1), f32x4.sqrt(add(dot(quaternion, quaternion), mul(w, w))));
  scaleVector(out, quaternion, inverse);
  set(out, 3, mul(w, inverse));
}
