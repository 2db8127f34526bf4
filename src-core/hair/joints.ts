import { Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';

/** A rigid segment of a guide, along its frame's Z, and the elastic joint at its start. */
export interface Segment {
  /** In the head's frame. */
  frame: Quaternion;
  /** The turn from the frame before, or from the head's, at which the joint has no stress. */
  rest: Quaternion;
  /** The least stiffness that the joint has about any axis, whatever its fibre: what spray gives. */
  stiffening: number;
}

/** A guide's shape, wherever its root is. */
export interface Chain {
  segments: Segment[];
  /** Of each segment. */
  spacing: number;
}

const ALONG = new Vector3(0, 0, 1);
const SHORTEST_SEGMENT = 1e-4;
/** How far, in radians, a joint is wound against gravity before it is stiffened instead. */
const MOST_WINDING = 0.15;

export const headingOf = ({ frame }: Segment): Vector3 => new Vector3(0, 0, 1).applyQuaternion(frame);

export const spacingFor = (length: number, segments: number): number =>
  Math.max(SHORTEST_SEGMENT, length / segments);

export function pointsOf({ segments, spacing }: Chain, root = new Vector3()): Vector3[] {
  const point = root.clone();
  return [root, ...segments.map((segment) => point.addScaledVector(headingOf(segment), spacing).clone())];
}

/** About the frame's axes, per unit of a segment's mass. */
export function stiffnessOf({ segments, spacing }: Chain, index: number, rigidities: Vector): Vector {
  // The clamp bends over half a segment, which makes the chain accurate to second order.
  return rigidities.map((rigidity) =>
    Math.max(segments[index].stiffening, ((index ? 1 : 2) * rigidity) / spacing ** 2),
  ) as Vector;
}

/** Makes the present shape the natural one, at the joints from the root up to `end`. */
export function relax({ segments }: Chain, end = segments.length): void {
  segments.slice(0, end).forEach((segment, index) => {
    segment.rest = index
      ? segments[index - 1].frame.clone().invert().multiply(segment.frame)
      : segment.frame.clone();
    segment.stiffening = 0;
  });
}

/** Through evenly spread points, without stress. Each frame is the last one turned the least (parallel transport). */
export function chainThrough(points: Vector3[], first = new Quaternion()): Chain {
  let [frame, length] = [first, 0];
  const segments = points.slice(1).map((point, index): Segment => {
    const [edge, heading] = [point.clone().sub(points[index]), ALONG.clone().applyQuaternion(frame)];
    length += edge.length();
    frame = new Quaternion()
      .setFromUnitVectors(heading, edge.lengthSq() ? edge.normalize() : heading)
      .multiply(frame);
    return { frame, rest: frame, stiffening: 0 };
  });
  const chain = { segments, spacing: spacingFor(length, segments.length) };
  relax(chain);
  return chain;
}

/** Cut, or grown straight on, to another length. What remains keeps its shape and its natural curl. */
export function withLength({ segments, spacing }: Chain, length: number): Chain {
  const next = spacingFor(length, segments.length);
  const [ratio, last] = [next / spacing, segments.length - 1];
  return {
    spacing: next,
    segments: segments.map((_, index) => {
      const middle = Math.min(last, Math.max(0, (index + 0.5) * ratio - 0.5));
      const frame = segments[Math.floor(middle)].frame
        .clone()
        .slerp(segments[Math.ceil(middle)].frame, middle % 1);
      const old = segments[index ? Math.max(1, Math.round(index * ratio)) : 0];
      const rest = index
        ? new Quaternion().slerp(old?.rest ?? new Quaternion(), Math.min(2, ratio))
        : old.rest.clone();
      return { frame, rest, stiffening: (old?.stiffening ?? 0) / ratio ** 2 };
    }),
  };
}

/**
 * Winds each joint against gravity, so that the shape as it stands is at rest. Where the fibre could not carry that, or
 * would buckle, the joint is stiffened, as by spray.
 */
export function holdShape(chain: Chain, rigidities: Vector, gravity: Vector): void {
  relax(chain);
  const { segments, spacing } = chain;
  const pull = new Vector3(...gravity);
  /** Of all that lies beyond a joint: its mass, and its first moment about the joint. */
  let mass = -0.5;
  const moment = new Vector3();
  for (let index = segments.length - 1; index >= 0; index--) {
    const segment = segments[index];
    moment.addScaledVector(headingOf(segment), ++mass * spacing);
    const torque = moment.clone().cross(pull).applyQuaternion(segment.frame.clone().invert());
    // Springs in a row add their give, so each needs the whole load's toppling moment that many times over.
    segment.stiffening = Math.max(
      torque.length() / MOST_WINDING,
      segments.length * Math.max(0, -moment.dot(pull)),
    );

    // The kernel's torque is w s + s x v, for the strain (v, w) and s = 2 K v. A few rounds invert that.
    const [strain, stress] = [new Vector3(), new Vector3()];
    const twiceK = new Vector3(...stiffnessOf(chain, index, rigidities)).multiplyScalar(2);
    for (let round = 0; round < 8; round++) {
      const w = Math.sqrt(1 - strain.lengthSq());
      strain.copy(
        stress
          .copy(strain)
          .multiply(twiceK)
          .cross(strain)
          .negate()
          .add(torque)
          .divideScalar(w)
          .divide(twiceK),
      );
    }
    segment.rest.multiply(new Quaternion(...strain.toArray(), Math.sqrt(1 - strain.lengthSq())).invert());
  }
}
