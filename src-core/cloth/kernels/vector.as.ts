// Vectors and 3 x 3 blocks in SIMD registers, and access to the header.
import { HEADER, SCRATCH, SCRATCH_SIZE, Slot, VECTOR } from './layout';

/** This thread's private memory. Globals belong to an instance, so no other thread sees them. */
export let scratch: usize = SCRATCH;

export function chooseScratch(thread: i32): void {
  scratch = SCRATCH + thread * SCRATCH_SIZE;
}

export function address(slot: Slot): usize {
  return load<usize>(HEADER + slot * 4);
}
export function count(slot: Slot): i32 {
  return load<i32>(HEADER + slot * 4);
}
export function setCount(slot: Slot, value: i32): void {
  store<i32>(HEADER + slot * 4, value);
}
export function setting(slot: Slot): f32 {
  return load<f32>(HEADER + slot * 4);
}
export function setSetting(slot: Slot, value: f32): void {
  store<f32>(HEADER + slot * 4, value);
}
export function settingVector(slot: Slot): v128 {
  return xyz(v128.load(HEADER + slot * 4));
}

export function at(array: usize, index: i32): v128 {
  return v128.load(array + index * VECTOR);
}
export function put(array: usize, index: i32, value: v128): void {
  v128.store(array + index * VECTOR, value);
}
/** What to add to a column of the matrix, which is an address in the direction, to reach the same vertex in an array. */
export function fromColumns(array: Slot): usize {
  return address(array) - address(Slot.Direction);
}
export function addTo(place: usize, value: v128): void {
  v128.store(place, add(v128.load(place), value));
}

export function zero(): v128 {
  return f32x4(0, 0, 0, 0);
}
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}
export function loadSplat(place: usize): v128 {
  return v128.load32_splat(place);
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
export function scale(a: v128, factor: f32): v128 {
  return f32x4.mul(a, f32x4.splat(factor));
}
export function mix(a: v128, b: v128, share: f32): v128 {
  return add(a, scale(sub(b, a), share));
}
export function lower(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}
export function upper(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}
// The built-in min and max handle NaN and signed zeros, at several times the cost, and a choice of floats is a branch.
export function least(a: f32, b: f32): f32 {
  return x(lower(splat(b), splat(a)));
}
export function most(a: f32, b: f32): f32 {
  return x(upper(splat(b), splat(a)));
}
export function clamp(value: f32, low: f32, high: f32): f32 {
  return least(most(value, low), high);
}

export function x(a: v128): f32 {
  return f32x4.extract_lane(a, 0);
}
export function y(a: v128): f32 {
  return f32x4.extract_lane(a, 1);
}
export function z(a: v128): f32 {
  return f32x4.extract_lane(a, 2);
}
export function w(a: v128): f32 {
  return f32x4.extract_lane(a, 3);
}
export function xxx(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 0, 0, 0, 0);
}
export function yyy(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 1, 1, 1);
}
export function zzz(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 2, 2, 2, 2);
}
export function www(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 3, 3, 3, 3);
}
export function yzx(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 0, 3);
}
export function xyz(a: v128): v128 {
  return f32x4.replace_lane(a, 3, 0);
}
export function withW(a: v128, value: f32): v128 {
  return f32x4.replace_lane(a, 3, value);
}

export function sum(a: v128): f32 {
  return x(add(add(a, yyy(a)), zzz(a)));
}
// The two stages of transposing four vectors.
export function firstHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}
export function secondHalves(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}
export function firstLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 1, 4, 5);
}
export function secondLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 3, 6, 7);
}
/** The `sum` of each of four vectors. */
export function sums(a: v128, b: v128, c: v128, d: v128): v128 {
  const near = firstHalves(a, b),
    far = firstHalves(c, d);
  return add(
    add(firstLanes(near, far), secondLanes(near, far)),
    firstLanes(secondHalves(a, b), secondHalves(c, d)),
  );
}
/** The same for two whose last lanes are zero, in the first two lanes. */
export function twoSums(a: v128, b: v128): v128 {
  const halves = add(firstHalves(a, b), secondHalves(a, b));
  return add(halves, secondLanes(halves, halves));
}
export function dot(a: v128, b: v128): f32 {
  return sum(mul(a, b));
}
export function length(a: v128): f32 {
  return sqrt<f32>(dot(a, a));
}
export function unit(a: v128): v128 {
  return scale(a, <f32>1 / sqrt<f32>(dot(a, a) + <f32>1e-30));
}
export function cross(a: v128, b: v128): v128 {
  return yzx(sub(mul(a, yzx(b)), mul(yzx(a), b)));
}

/** Three columns times a vector. */
export function combine(first: v128, second: v128, third: v128, by: v128): v128 {
  return add(add(mul(first, xxx(by)), mul(second, yyy(by))), mul(third, zzz(by)));
}

export function transform(block: usize, by: v128): v128 {
  return combine(v128.load(block), v128.load(block, 16), v128.load(block, 32), by);
}

export function storeBlock(block: usize, first: v128, second: v128, third: v128): void {
  v128.store(block, first);
  v128.store(block, second, 16);
  v128.store(block, third, 32);
}

export function addBlock(block: usize, first: v128, second: v128, third: v128): void {
  storeBlock(
    block,
    add(v128.load(block), first),
    add(v128.load(block, 16), second),
    add(v128.load(block, 32), third),
  );
}

export function addScaledBlock(block: usize, first: v128, second: v128, third: v128, by: v128): void {
  addBlock(block, mul(first, by), mul(second, by), mul(third, by));
}

/** The columns of a multiple of the identity. */
export function alongX(value: f32): v128 {
  return f32x4.replace_lane(zero(), 0, value);
}
export function alongY(value: f32): v128 {
  return f32x4.replace_lane(zero(), 1, value);
}
export function alongZ(value: f32): v128 {
  return f32x4.replace_lane(zero(), 2, value);
}

/**
 * Inverts a symmetric block by LDL', which keeps its accuracy in single precision where cofactors
 * cancel. A block that is not positive definite gives zero, and so drops out of a preconditioner.
 */
export function invertBlock(block: usize, first: v128, second: v128, third: v128): void {
  const pivotX = x(first);
  const yx = y(first) / pivotX;
  const zx = z(first) / pivotX;
  const pivotY = y(second) - yx * y(first);
  const zy = (z(second) - zx * y(first)) / pivotY;
  const pivotZ = z(third) - zx * z(first) - zy * zy * pivotY;
  if (!(pivotX > 0 && pivotY > 0 && pivotZ > 0)) {
    storeBlock(block, zero(), zero(), zero());
    return;
  }
  const rowY = f32x4(-yx, 1, 0, 0);
  const rowZ = f32x4(yx * zy - zx, -zy, 1, 0);
  const overY = scale(rowY, <f32>1 / pivotY);
  const overZ = scale(rowZ, <f32>1 / pivotZ);
  storeBlock(
    block,
    add(alongX(<f32>1 / pivotX), add(mul(overY, xxx(rowY)), mul(overZ, xxx(rowZ)))),
    add(overY, mul(overZ, yyy(rowZ))),
    overZ,
  );
}

/** Sums and maxima go through a place for each chunk, so they do not depend on which thread ran it. */
export function report(chunk: i32, result: v128): void {
  put(address(Slot.ChunkResults), chunk, result);
}

export function totalOf(chunks: i32): v128 {
  let total = zero();
  for (let chunk = 0; chunk < chunks; chunk++) total = add(total, at(address(Slot.ChunkResults), chunk));
  return total;
}

/** Not a number if any chunk's was. */
export function largestOf(chunks: i32): v128 {
  let largest = zero();
  for (let chunk = 0; chunk < chunks; chunk++)
    largest = f32x4.max(largest, at(address(Slot.ChunkResults), chunk));
  return largest;
}
