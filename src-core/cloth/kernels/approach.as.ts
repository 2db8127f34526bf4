// When a vertex and a triangle, or two edges, first come within a distance as they move in straight lines.
// Conservative advancement: the plane between the closest points keeps them apart until a corner reaches it.
import { closestOfSegments, closestOnTriangle } from './closest.as';
import {
  add,
  address,
  at,
  dot,
  least,
  length,
  lower,
  most,
  mul,
  scale,
  splat,
  sub,
  upper,
  w,
  x,
  yyy,
  zero,
  zzz,
} from './vector.as';
import { Slot } from './layout';

const MAXIMUM_ADVANCES = 20;

/** At the start, and then of the closest points where `approaches` stopped. The normal points to the first feature. */
export let startDistance: f32 = 0;
export let contactWeights = zero();
export let contactNormal = zero();

export function isEdgePair(pair: usize): bool {
  return load<i32>(pair) < 0;
}
export function pairVertex(pair: usize, end: i32): i32 {
  const vertex = load<i32>(pair + end * 4);
  return vertex ^ (vertex >> 31);
}

/** The weighted sum of the pair's vertices in an array; the weights sum to zero. */
export function across(array: usize, pair: usize, weights: v128): v128 {
  const origin = at(array, pairVertex(pair, 0));
  return weigh(
    sub(at(array, pairVertex(pair, 1)), origin),
    sub(at(array, pairVertex(pair, 2)), origin),
    sub(at(array, pairVertex(pair, 3)), origin),
    weights,
  );
}

function weigh(b: v128, c: v128, d: v128, weights: v128): v128 {
  return add(add(mul(b, yyy(weights)), mul(c, zzz(weights))), scale(d, w(weights)));
}

/** How far each corner of the first feature is beyond each of the second, along the normal. */
function separations(edges: bool, normal: v128, b: v128, c: v128, d: v128): v128 {
  const toB = dot(normal, b),
    toC = dot(normal, c),
    toD = dot(normal, d);
  return edges ? f32x4(-toC, -toD, toB - toC, toB - toD) : f32x4(-toB, -toC, -toD, -toD);
}

/** A quick test that settles most neighbours: the line between the features' middles separates them throughout the search. */
export function plainlyApart(pair: usize, limit: f32): bool {
  const starts = address(Slot.Start),
    ends = address(Slot.Ahead);
  const edges = isEdgePair(pair);
  const first = pairVertex(pair, 0),
    second = load<i32>(pair, 4),
    third = load<i32>(pair, 8),
    fourth = load<i32>(pair, 12);
  const origin = at(starts, first),
    endOrigin = at(ends, first);
  const b = sub(at(starts, second), origin),
    c = sub(at(starts, third), origin),
    d = sub(at(starts, fourth), origin);
  const axis = sub(edges ? b : f32x4.neg(b), add(c, d));
  const before = separations(edges, axis, b, c, d);
  const after = separations(
    edges,
    axis,
    sub(at(ends, second), endOrigin),
    sub(at(ends, third), endOrigin),
    sub(at(ends, fourth), endOrigin),
  );
  return i32x4.all_true(f32x4.gt(lower(before, after), splat(limit * length(axis))));
}

/**
 * Whether the pair comes within `limit` in `span` times the step's movement. A pair that starts closer
 * than limit / `share` is allowed down to that share of its distance; an infinite share allows nothing.
 */
export function approaches(pair: usize, limit: f32, share: f32, span: f32): bool {
  const starts = address(Slot.Start),
    ends = address(Slot.Position);
  const edges = isEdgePair(pair);
  const startOrigin = at(starts, pairVertex(pair, 0)),
    endOrigin = at(ends, pairVertex(pair, 0));
  let b = sub(at(starts, pairVertex(pair, 1)), startOrigin);
  let c = sub(at(starts, pairVertex(pair, 2)), startOrigin);
  let d = sub(at(starts, pairVertex(pair, 3)), startOrigin);
  const endB = add(b, scale(sub(sub(at(ends, pairVertex(pair, 1)), endOrigin), b), span));
  const endC = add(c, scale(sub(sub(at(ends, pairVertex(pair, 2)), endOrigin), c), span));
  const endD = add(d, scale(sub(sub(at(ends, pairVertex(pair, 3)), endOrigin), d), span));
  for (let advance = 0; advance < MAXIMUM_ADVANCES; advance++) {
    if (edges) {
      contactWeights = closestOfSegments(zero(), b, c, d);
    } else {
      const weights = f32x4.neg(closestOnTriangle(f32x4.neg(b), sub(c, b), sub(d, b)));
      contactWeights = v128.shuffle<f32>(splat(1), weights, 0, 4, 5, 6);
    }
    const offset = weigh(b, c, d, contactWeights);
    const distance = length(offset);
    contactNormal = scale(offset, <f32>1 / (distance + <f32>1e-20));
    if (advance === 0) {
      startDistance = distance;
      limit = least(limit, share * distance);
    }
    if (distance <= limit) return true;
    // Aiming a little short of the limit ends the search in a few advances.
    const aim = splat(limit * <f32>0.9);
    const now = sub(separations(edges, contactNormal, b, c, d), aim);
    const then = sub(separations(edges, contactNormal, endB, endC, endD), aim);
    let time: f32;
    if (v128.any_true(f32x4.le(now, zero()))) {
      // Nearly parallel edges give a poor normal; no point can close in faster than the corners move.
      const speed = length(sub(endB, b)) + most(length(sub(endC, c)), length(sub(endD, d)));
      time = (distance - x(aim)) / (speed + <f32>1e-20);
    } else {
      const times = f32x4.div(now, upper(sub(now, then), splat(1e-20)));
      const halves = lower(times, v128.shuffle<f32>(times, times, 2, 3, 0, 1));
      time = x(lower(halves, yyy(halves)));
    }
    if (time >= 1) return false;
    b = add(b, scale(sub(endB, b), time));
    c = add(c, scale(sub(endC, c), time));
    d = add(d, scale(sub(endD, d), time));
  }
  return true;
}
