// Cloth meets the colliders and the floor at every vertex and at the middle of every edge. Each such point
// keeps the tangent plane of the nearest surface, and in a crease that of the facing wall too.
import {
  CHUNK,
  MIDDLE,
  POINT,
  POINT_ANCHOR,
  POINT_CARRY,
  POINT_GRIP,
  POINT_PLANE,
  POINT_SECOND_APPROACH,
  POINT_SECOND_DISTANCE,
  POINT_SECOND_NORMAL,
  POINT_THICKNESS,
  POINT_TRIANGLE,
  Slot,
} from './layout';
import { chunkEnd } from './chunks.as';
import {
  atNearest,
  beginSearch,
  colliderTriangle,
  findNearest,
  nearestOffset,
  nearestSquare,
  nearestTriangle,
  outwardAtNearest,
  walkFrom,
} from './colliders.as';
import {
  add,
  address,
  alongX,
  alongY,
  at,
  count,
  dot,
  least,
  length,
  mix,
  most,
  report,
  scale,
  setting,
  settingVector,
  sub,
  unit,
  w,
  withW,
  y,
  zero,
} from './vector.as';

/** Twice as far as any vertex moves in a step. */
const REACH: f32 = 0.08;
/** A point that has not moved this far keeps its planes, so that cloth at rest sees constant forces. */
const STICK: f32 = 2e-4;
export const NO_PLANE: f32 = 1;

export function pointIn(array: usize, point: usize): v128 {
  return scale(add(at(array, load<i32>(point)), at(array, load<i32>(point, 4))), 0.5);
}

function seekSecondPlane(point: usize, position: v128, normal: v128, reach: f32): void {
  const floor = y(position) - setting(Slot.Floor);
  beginSearch(reach);
  if (findNearest(position, normal, true)) {
    const distance = sqrt<f32>(nearestSquare);
    const second = scale(nearestOffset, <f32>1 / distance);
    v128.store(point, second, POINT_SECOND_NORMAL);
    store<f32>(point, distance, POINT_SECOND_DISTANCE);
    store<f32>(point, dot(second, atNearest(address(Slot.ColliderMoves))), POINT_SECOND_APPROACH);
  } else if (floor < reach && y(normal) < 0.9) {
    v128.store(point, alongY(1), POINT_SECOND_NORMAL);
    store<f32>(point, floor, POINT_SECOND_DISTANCE);
  }
}

function endOf(point: usize, side: i32): usize {
  return address(Slot.Points) + load<i32>(point + side * 4) * POINT;
}

/** The cosine between the planes of an edge's two ends. */
function turnBetweenEnds(point: usize): f32 {
  return dot(v128.load(endOf(point, 0), POINT_PLANE), v128.load(endOf(point, 1), POINT_PLANE));
}

/** A point looks first where it last found the surface. For an edge whose ends see one smooth surface, that is enough. */
function seekSurface(point: usize, position: v128, reach: f32): bool {
  beginSearch(reach);
  const middle = load<i32>(point) !== load<i32>(point, 4);
  const smooth = middle && turnBetweenEnds(point) > 0.9;
  const reached = walkFrom(load<i32>(smooth ? endOf(point, 0) : point, POINT_TRIANGLE), position);
  return (smooth && reached) || findNearest(position, zero(), false);
}

/**
 * How far a corner rises between an edge's middle and an end, seen at the quarter points; the middle answers for
 * it. It is sought only where the ends see the surface turn or the cloth is pressed thin, and fades in, since any
 * jump in a gap makes its contact chatter.
 */
function bumpUnderEdge(point: usize, middle: v128, distance: f32): f32 {
  if (load<i32>(point) === load<i32>(point, 4)) return 0;
  const points = address(Slot.Points);
  const turn = turnBetweenEnds(point);
  const share = least(
    most((<f32>0.9 - turn) * 5, (1 - distance / load<f32>(point, POINT_THICKNESS)) * 3 - <f32>0.3),
    1,
  );
  let bump: f32 = 0;
  for (let side = 0; side < 2 && share > 0; side++) {
    const vertex = load<i32>(point + side * 4);
    const end = at(address(Slot.Start), vertex);
    const level = least(distance, (distance + firstGap(points + vertex * POINT, end)) * <f32>0.5);
    beginSearch(level);
    if (level <= 0 || !findNearest(mix(middle, end, 0.5), zero(), true)) continue;
    const inside =
      dot(nearestOffset, outwardAtNearest()) < 0 && load<f32>(colliderTriangle(nearestTriangle), 12) >= 0;
    bump = most(bump, share * (level - sqrt<f32>(nearestSquare) * (inside ? <f32>-1 : <f32>1)));
  }
  return bump;
}

function seekPlanes(point: usize, position: v128): void {
  const thickness = load<f32>(point, POINT_THICKNESS);
  const previous = v128.load(point, POINT_PLANE);
  const fresh = load<f32>(point, POINT_ANCHOR + 12) === 0;
  const inCrease = load<f32>(point, POINT_SECOND_DISTANCE) !== NO_PLANE;
  const floor = y(position) - setting(Slot.Floor);
  let distance = least(floor, REACH);
  let normal = floor < REACH ? alongY(1) : zero();
  let carry = zero();
  let grip: f32 = 1;
  const found = distance > 0 && seekSurface(point, position, distance);
  if (found) {
    let outward = outwardAtNearest();
    if (dot(nearestOffset, outward) < 0 && findNearest(position, zero(), true)) outward = outwardAtNearest();
    distance = sqrt<f32>(nearestSquare);
    normal = distance > 1e-6 ? scale(nearestOffset, <f32>1 / distance) : unit(outward);
    grip = load<f32>(colliderTriangle(nearestTriangle), 12);
    // Cloth gets deep inside only by being put there. Otherwise it is looking through a hole in the mesh.
    if (
      grip >= 0 &&
      dot(normal, outward) < 0 &&
      (fresh || w(previous) < thickness || distance < 2 * thickness)
    ) {
      distance = -distance;
      normal = f32x4.neg(normal);
    }
    carry = atNearest(address(Slot.ColliderMoves));
    store<i32>(point, nearestTriangle, POINT_TRIANGLE);
  }
  if (found && distance > 0 && distance < 2 * thickness) distance -= bumpUnderEdge(point, position, distance);
  const slack = STICK + <f32>0.3 * most(distance - thickness, 0);
  v128.store(point, withW(position, slack + setting(Slot.ColliderTravel)), POINT_ANCHOR);
  v128.store(point, withW(normal, distance), POINT_PLANE);
  v128.store(point, carry, POINT_CARRY);
  store<f32>(point, abs<f32>(grip), POINT_GRIP);
  store<f32>(point, NO_PLANE, POINT_SECOND_DISTANCE);
  store<f32>(point, 0, POINT_SECOND_APPROACH);
  if (distance > 0 && distance < 2 * thickness && (inCrease || dot(normal, previous) < 0.95)) {
    seekSecondPlane(point, position, normal, 2 * thickness);
  }
}

/** Brings a point's planes up to date for the start of the step. Gives whether it is inside. */
function locate(point: usize, position: v128): bool {
  const anchor = v128.load(point, POINT_ANCHOR);
  if (
    length(sub(position, anchor)) + setting(Slot.ColliderTravel) >= w(anchor) ||
    (count(Slot.CollidersMoving) && load<f32>(point, POINT_PLANE + 12) < 0.02)
  )
    seekPlanes(point, position);
  return load<f32>(point, POINT_PLANE + 12) < 0;
}

/** A vertex out of reach sleeps. Reports how many are inside, and how far the surfaces that they see move against the drift. */
export function locateVertices(chunk: i32): void {
  const end = chunkEnd(chunk, Slot.VertexCount);
  const drift = scale(settingVector(Slot.DriftX), setting(Slot.TimeStep));
  let inside: f32 = 0,
    furthest: f32 = 0;
  for (let vertex = chunk * CHUNK; vertex < end; vertex++) {
    const point = address(Slot.Points) + vertex * POINT;
    const start = at(address(Slot.Start), vertex);
    if (locate(point, start)) inside++;
    const carry = v128.load(point, POINT_CARRY);
    const gap = least(
      firstGap(point, start),
      firstGap(point, sub(at(address(Slot.Position), vertex), carry)),
    );
    store<f32>(address(Slot.Gaps) + vertex * 4, gap);
    store<u8>(address(Slot.PointAwake) + vertex, gap < REACH);
    const passing = length(sub(carry, drift));
    if (gap < least(<f32>0.02 + passing, <f32>0.99 * REACH)) furthest = most(furthest, passing);
  }
  report(chunk, f32x4(inside, furthest, 0, 0));
}

/** The middle of an edge whose ends are both far from any surface sleeps. Reports how many are inside. */
export function locateMiddles(chunk: i32): void {
  const gaps = address(Slot.Gaps),
    awake = address(Slot.PointAwake),
    vertexCount = count(Slot.VertexCount);
  const first = chunk * CHUNK + vertexCount,
    end = min(first + CHUNK, count(Slot.PointCount));
  let middle = address(Slot.Middles) + chunk * CHUNK * MIDDLE;
  let inside: f32 = 0;
  for (let index = first; index < end; index++, middle += MIDDLE) {
    const near =
      least(load<f32>(gaps + load<i32>(middle) * 4), load<f32>(gaps + load<i32>(middle, 4) * 4)) <
      load<f32>(middle, 8);
    store<u8>(awake + index, near);
    if (!near) continue;
    const point = address(Slot.Points) + index * POINT;
    if (locate(point, pointIn(address(Slot.Start), point))) inside++;
  }
  report(chunk, alongX(inside));
}

export function firstGap(point: usize, position: v128): f32 {
  const plane = v128.load(point, POINT_PLANE);
  return w(plane) + dot(plane, sub(position, v128.load(point, POINT_ANCHOR)));
}

export function secondGap(point: usize, position: v128): f32 {
  return (
    load<f32>(point, POINT_SECOND_DISTANCE) +
    dot(v128.load(point, POINT_SECOND_NORMAL), sub(position, v128.load(point, POINT_ANCHOR)))
  );
}
