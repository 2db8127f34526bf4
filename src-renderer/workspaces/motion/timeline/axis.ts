import type { TimeAxis } from '../contribution';

export const pixelsPerSecond = ({ from, to, width }: TimeAxis): number => width / (to - from);
export const xOf = (axis: TimeAxis, time: number): number => (time - axis.from) * pixelsPerSecond(axis);

/** Round values between two ends, at least `spacing` apart. */
export function ticksBetween(from: number, to: number, spacing: number): number[] {
  const decade = 10 ** Math.floor(Math.log10(spacing));
  const step = decade * [1, 2, 5, 10].find((each) => each * decade >= spacing)!;
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, tick) =>
    Number(((first + tick) * step).toPrecision(10)),
  );
}
