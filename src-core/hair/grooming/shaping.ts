import { Quaternion, Vector3 } from 'three';
import { headingOf, type Chain } from '../joints';

/** A root stays at least this steep, as the sine of its angle to the scalp. */
const FLATTEST_ROOT = 0.18;

const turnAt = ({ segments }: Chain, index: number): Quaternion =>
  index
    ? segments[index - 1].frame.clone().invert().multiply(segments[index].frame)
    : segments[0].frame.clone();

/**
 * Adds to the heading of each segment, which keeps its length.
 * @param kept The share of each joint's new bend that becomes natural to it. The rest springs back.
 */
export function steer(
  chain: Chain,
  normal: Vector3,
  push: (segment: number) => Vector3,
  kept: (joint: number) => number,
): void {
  const before = chain.segments.map((_, index) => turnAt(chain, index));
  chain.segments.forEach((segment, index) => {
    const heading = headingOf(segment);
    const next = heading.clone().add(push(index)).normalize();
    if (!index)
      next
        .addScaledVector(normal, Math.max(0, Math.min(FLATTEST_ROOT, heading.dot(normal)) - next.dot(normal)))
        .normalize();
    if (next.lengthSq())
      segment.frame = new Quaternion().setFromUnitVectors(heading, next).multiply(segment.frame);
  });
  chain.segments.forEach((segment, index) => {
    // The rest turns as the joint did, so the strain that carries the hair's weight stays as it was.
    const trained = turnAt(chain, index).multiply(before[index].invert()).multiply(segment.rest);
    segment.rest = segment.rest.clone().slerp(trained, kept(index)).normalize();
  });
}

/** The heading of each segment once its end has been moved, and the rest of the chain has trailed after it. */
export function trailing({ segments, spacing }: Chain, move: (segment: number) => Vector3): Vector3[] {
  const point = new Vector3();
  const ends = segments.map((segment, index) =>
    point.addScaledVector(headingOf(segment), spacing).clone().add(move(index)),
  );
  // Follow the leader (Müller, Kim and Chentanez 2012): from the last end that moved to the root, and then out again.
  for (let index = segments.findLastIndex((_, each) => move(each).lengthSq() > 0); index > 0; index--)
    ends[index - 1].sub(ends[index]).setLength(spacing).add(ends[index]);
  point.set(0, 0, 0);
  return ends.map((end) => {
    const heading = end.sub(point).normalize();
    point.addScaledVector(heading, spacing);
    return heading;
  });
}

/** Takes a share of the natural bend out of each joint but the root's. */
export function straighten({ segments }: Chain, share: (joint: number) => number): void {
  segments.forEach((segment, index) => {
    if (index) segment.rest = segment.rest.clone().slerp(new Quaternion(), Math.min(1, share(index)));
  });
}

export function mirroredChain({ segments, spacing }: Chain): Chain {
  const mirrored = ({ x, y, z, w }: Quaternion): Quaternion => new Quaternion(x, -y, -z, w);
  return {
    spacing,
    segments: segments.map(({ frame, rest, stiffening }) => ({
      frame: mirrored(frame),
      rest: mirrored(rest),
      stiffening,
    })),
  };
}
