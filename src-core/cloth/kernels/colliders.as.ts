// The nearest point of the colliders, through a tree of boxes with four children a branch.
import { BRANCH, COLLIDER_TRIANGLE, Slot, VECTOR } from './layout';
import { closestOnTriangle } from './closest.as';
import {
  add,
  address,
  addTo,
  at,
  combine,
  count,
  cross,
  dot,
  least,
  lower,
  mul,
  put,
  scale,
  scratch,
  splat,
  sub,
  unit,
  upper,
  x,
  xxx,
  y,
  yyy,
  z,
  zero,
  zzz,
} from './vector.as';

/** Beyond this distance a roughly nearest triangle serves, which saves most of the search. */
const ROUGH_DISTANCE: f32 = 0.012;

export let nearestTriangle: i32 = -1;
export let nearestSquare: f32 = 0;
let nearestWeights = zero();
/** From the nearest point to the point asked about. */
export let nearestOffset = zero();

export function colliderTriangle(triangle: i32): usize {
  return address(Slot.ColliderTriangles) + triangle * COLLIDER_TRIANGLE;
}

/** A value that is given at the collider's vertices, at the nearest point. */
export function atNearest(array: usize): v128 {
  const record = colliderTriangle(nearestTriangle);
  return combine(
    at(array, load<i32>(record)),
    at(array, load<i32>(record, 4)),
    at(array, load<i32>(record, 8)),
    nearestWeights,
  );
}

function faceNormal(record: usize): v128 {
  const positions = address(Slot.ColliderPositions);
  const a = at(positions, load<i32>(record));
  return cross(sub(at(positions, load<i32>(record, 4)), a), sub(at(positions, load<i32>(record, 8)), a));
}

/** The way out at the nearest point: the face's normal, or the vertices' on an edge or a corner. */
export function outwardAtNearest(): v128 {
  const within = least(least(x(nearestWeights), y(nearestWeights)), z(nearestWeights)) > 0;
  return unit(
    within ? faceNormal(colliderTriangle(nearestTriangle)) : atNearest(address(Slot.ColliderNormals)),
  );
}

/** With a `wall` that is not zero, only surfaces that form a crease with that normal count. */
function tryTriangle(triangle: i32, point: v128, wall: v128): void {
  const positions = address(Slot.ColliderPositions);
  const record = colliderTriangle(triangle);
  const a = at(positions, load<i32>(record));
  const toB = sub(at(positions, load<i32>(record, 4)), a),
    toC = sub(at(positions, load<i32>(record, 8)), a);
  const relative = sub(point, a);
  const weights = closestOnTriangle(relative, toB, toC);
  const offset = sub(relative, add(mul(toB, yyy(weights)), mul(toC, zzz(weights))));
  const square = dot(offset, offset);
  if (!(square < nearestSquare)) return;
  if (v128.any_true(wall)) {
    const direction = unit(offset),
      normal = unit(cross(toB, toC));
    if (dot(direction, wall) > 0.9 || dot(normal, wall) > 0.9 || dot(direction, normal) < 0.8) return;
  }
  nearestTriangle = triangle;
  nearestSquare = square;
  nearestWeights = weights;
  nearestOffset = offset;
}

function gapAlong(branch: usize, axis: i32, coordinate: v128): v128 {
  const gap = upper(upper(sub(at(branch, axis), coordinate), sub(coordinate, at(branch, axis + 3))), zero());
  return mul(gap, gap);
}

/** Finds the nearest triangle within `reach`, trying `guess` first. False if there is none. */
export function findNearest(point: v128, reach: f32, guess: i32, wall: v128, exact: bool): bool {
  nearestTriangle = -1;
  nearestSquare = reach * reach;
  if (count(Slot.BranchCount) === 0) return false;
  if (guess >= 0) tryTriangle(guess, point, wall);
  const branches = address(Slot.Branches);
  const pointX = xxx(point),
    pointY = yyy(point),
    pointZ = zzz(point);
  const gaps = scratch,
    bottom = scratch + 16;
  // The stack holds a child and its distance squared, the nearest of each branch on top.
  let top = bottom + 8;
  store<i64>(bottom, 0);
  while (top > bottom) {
    top -= 8;
    const bound =
      !exact && nearestSquare > ROUGH_DISTANCE * ROUGH_DISTANCE ? nearestSquare * <f32>0.64 : nearestSquare;
    if (load<f32>(top, 4) >= bound) continue;
    const child = load<i32>(top);
    if (child < 0) {
      if (~child !== guess) tryTriangle(~child, point, wall);
      continue;
    }
    const branch = branches + child * BRANCH;
    const squares = add(
      add(gapAlong(branch, 0, pointX), gapAlong(branch, 1, pointY)),
      gapAlong(branch, 2, pointZ),
    );
    v128.store(gaps, squares);
    const base = top;
    for (let near = i32x4.bitmask(f32x4.lt(squares, splat(bound))); near !== 0; near &= near - 1) {
      const lane = ctz(near) * 4;
      const square = load<f32>(gaps + lane);
      let place = top;
      for (; place > base && load<f32>(place - 4) < square; place -= 8)
        store<i64>(place, load<i64>(place - 8));
      store<i32>(place, load<i32>(branch + lane, 96));
      store<f32>(place, square, 4);
      top += 8;
    }
  }
  return nearestTriangle >= 0;
}

function extent(values: v128, highest: bool): f32 {
  const swapped = v128.shuffle<f32>(values, values, 2, 3, 0, 1);
  const pairs = highest ? upper(values, swapped) : lower(values, swapped);
  return x(highest ? upper(pairs, yyy(pairs)) : lower(pairs, yyy(pairs)));
}

/** Fits the boxes and the vertex normals to the colliders' positions. Children follow their parents. */
export function refitColliders(vertexCount: i32): void {
  const positions = address(Slot.ColliderPositions),
    normals = address(Slot.ColliderNormals);
  for (let vertex = 0; vertex < vertexCount; vertex++) put(normals, vertex, zero());
  for (let index = count(Slot.BranchCount) - 1; index >= 0; index--) {
    const branch = address(Slot.Branches) + index * BRANCH;
    for (let lane = 0; lane < 16; lane += 4) {
      const child = load<i32>(branch + lane, 96);
      let low = splat(1e9),
        high = splat(-1e9);
      if (child < 0) {
        const record = colliderTriangle(~child);
        const normal = unit(faceNormal(record));
        for (let corner = 0; corner < 3; corner++) {
          const vertex = load<i32>(record + corner * 4);
          const position = at(positions, vertex);
          low = lower(low, position);
          high = upper(high, position);
          // Weighted by about the corner's angle, which makes the side right at creases (Baerentzen and Aanaes 2005).
          const next = unit(sub(at(positions, load<i32>(record + ((corner + 1) % 3) * 4)), position));
          const previous = unit(sub(at(positions, load<i32>(record + ((corner + 2) % 3) * 4)), position));
          addTo(normals + vertex * VECTOR, scale(normal, sqrt<f32>(abs<f32>(1 - dot(next, previous)))));
        }
      } else if (child > 0) {
        const below = address(Slot.Branches) + child * BRANCH;
        low = f32x4(extent(at(below, 0), false), extent(at(below, 1), false), extent(at(below, 2), false), 0);
        high = f32x4(extent(at(below, 3), true), extent(at(below, 4), true), extent(at(below, 5), true), 0);
      }
      store<f32>(branch + lane, x(low));
      store<f32>(branch + lane, y(low), 16);
      store<f32>(branch + lane, z(low), 32);
      store<f32>(branch + lane, x(high), 48);
      store<f32>(branch + lane, y(high), 64);
      store<f32>(branch + lane, z(high), 80);
    }
  }
}
