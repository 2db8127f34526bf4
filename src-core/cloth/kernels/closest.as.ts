// Closest points of triangles and segments, after Ericson, Real-Time Collision Detection, 5.1.5 and 5.1.9.
import { clamp, dot, sub } from './vector.as';

/** Barycentric weights of the point nearest to `point`, for a triangle with one corner at the origin. */
export function closestOnTriangle(point: v128, toB: v128, toC: v128): v128 {
  const alongB = dot(toB, point),
    alongC = dot(toC, point);
  if (alongB <= 0 && alongC <= 0) return f32x4(1, 0, 0, 0);
  const squareB = dot(toB, toB),
    squareC = dot(toC, toC),
    mixed = dot(toB, toC);
  const pastB = alongB - squareB,
    besideB = alongC - mixed;
  if (pastB >= 0 && besideB <= pastB) return f32x4(0, 1, 0, 0);
  const besideC = alongB - mixed,
    pastC = alongC - squareC;
  if (pastC >= 0 && besideC <= pastC) return f32x4(0, 0, 1, 0);
  const weightC = squareB * alongC - mixed * alongB;
  if (weightC <= 0 && alongB >= 0 && pastB <= 0) {
    const share = alongB / (squareB + <f32>1e-30);
    return f32x4(1 - share, share, 0, 0);
  }
  const weightB = squareC * alongB - mixed * alongC;
  if (weightB <= 0 && alongC >= 0 && pastC <= 0) {
    const share = alongC / (squareC + <f32>1e-30);
    return f32x4(1 - share, 0, share, 0);
  }
  const weightA = pastB * pastC - besideC * besideB;
  if (weightA <= 0 || weightB < 0 || weightC < 0) {
    const share = clamp((besideB - pastB) / (squareB + squareC - 2 * mixed + <f32>1e-30), 0, 1);
    return f32x4(0, 1 - share, share, 0);
  }
  return f32x4.div(f32x4(weightA, weightB, weightC, 0), f32x4.splat(weightA + weightB + weightC));
}

/** Weights on the four ends whose sum runs from the nearest point of segment c-d to that of a-b. */
export function closestOfSegments(a: v128, b: v128, c: v128, d: v128): v128 {
  const first = sub(b, a),
    second = sub(d, c),
    apart = sub(a, c);
  const squareFirst = dot(first, first) + <f32>1e-20,
    squareSecond = dot(second, second) + <f32>1e-20;
  const mixed = dot(first, second),
    alongFirst = dot(first, apart),
    alongSecond = dot(second, apart);
  const determinant = squareFirst * squareSecond - mixed * mixed;
  const crossing = determinant > <f32>1e-6 * squareFirst * squareSecond;
  const guess = crossing
    ? clamp((mixed * alongSecond - alongFirst * squareSecond) / determinant, 0, 1)
    : <f32>0.5;
  const onSecond = clamp((mixed * guess + alongSecond) / squareSecond, 0, 1);
  const onFirst = clamp((mixed * onSecond - alongFirst) / squareFirst, 0, 1);
  return f32x4(1 - onFirst, onFirst, onSecond - 1, -onSecond);
}
