import type { AnimationSampler } from '@gltf-transform/core';
import { MathUtils, Quaternion } from 'three';

/** One property's keys, read out. */
export interface Keyed {
  times: number[];
  /** For a cubic spline, three for each key: the tangent in, the value and the tangent out. */
  values: number[][];
  interpolation: string;
}

export function keysOf(sampler: AnimationSampler): Keyed {
  const [times, values] = [sampler.getInput(), sampler.getOutput()].map((accessor) =>
    Array.from({ length: accessor?.getCount() ?? 0 }, (_, key) => accessor!.getElement(key, [] as number[])),
  );
  return { times: times.flat(), values, interpolation: sampler.getInterpolation() };
}

/** By appendix C of the glTF specification. Four numbers are a rotation. */
export function keyedValue({ times, values, interpolation }: Keyed, time: number): number[] {
  let [before, after] = [0, times.length - 1];
  // Times are single floats, so a frame may fall just short of its key.
  if (time + 1e-4 >= times[after]) before = after;
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (times[middle] <= time + 1e-4) before = middle;
    else after = middle;
  }
  const span = times[after] - times[before];
  const share = span > 0 ? MathUtils.clamp((time - times[before]) / span, 0, 1) : 0;
  if (interpolation === 'STEP') return values[before];
  if (interpolation === 'CUBICSPLINE') {
    const [start, leaving, arriving, end] = [3 * before + 1, 3 * before + 2, 3 * after, 3 * after + 1].map(
      (at) => values[at],
    );
    const mixed = start.map(
      (value, axis) =>
        MathUtils.lerp(value, end[axis], share * share * (3 - 2 * share)) +
        span * share * (1 - share) * ((1 - share) * leaving[axis] - share * arriving[axis]),
    );
    return mixed.length === 4 ? new Quaternion().fromArray(mixed).normalize().toArray() : mixed;
  }
  const [start, end] = [values[before], values[after]];
  if (start.length !== 4) return start.map((value, axis) => MathUtils.lerp(value, end[axis], share));
  return new Quaternion()
    .fromArray(start)
    .slerp(new Quaternion().fromArray(end), share)
    .normalize()
    .toArray();
}
