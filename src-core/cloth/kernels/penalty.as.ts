// The contact law: pressure = stiffness (p + p^2 / KNEE (1 + (p / BARRIER)^4)) at depth p into the cloth's padding. It is soft
// enough for single precision under the cloth's own weight, and stiff enough for a garment cut too small.
// It is linearised at the depth with which the step began: from that side Newton's method cannot bounce.
import { least, most } from './vector.as';

/** Pa/m. */
export const CONTACT_STIFFNESS: f32 = 1e5;
const KNEE: f32 = 2e-5;
const BARRIER: f32 = 0.0012;

export function pressureAt(depth: f32): f32 {
  const deep = depth / BARRIER;
  return depth + ((depth * depth) / KNEE) * (1 + deep * deep * deep * deep);
}
export function slopeAt(depth: f32): f32 {
  const deep = depth / BARRIER;
  return 1 + (depth / KNEE) * (2 + 6 * deep * deep * deep * deep);
}

/** How far outside the padding the cushion reaches. */
export const CUSHION: f32 = 4e-4;

/**
 * Just outside the padding, approach and retreat are damped, as by the film of air there. Without it a lightly
 * loaded contact lets go, falls back in for a whole step, and chatters. It adds no force at rest.
 */
export function cushionAt(depth: f32): f32 {
  const share = KNEE / (KNEE - depth * <f32>0.5);
  return share * share;
}

/** Where to linearise. A later Newton iteration has seen how deep the load pushes. */
export function pivotDepth(before: f32, now: f32, thickness: f32, first: bool): f32 {
  return least(most(first ? before : most(before, least(now, thickness) * <f32>0.4), 0), thickness);
}

export function linearPressure(pivot: f32, now: f32): f32 {
  return pressureAt(pivot) + slopeAt(pivot) * (now - pivot);
}
