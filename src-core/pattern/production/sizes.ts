import { needsTapes } from '../../dressing/cutting';
import { gradeTo, sizeNames, sizeOf } from '../../dressing/sizes';
import type { Pattern } from '../pattern';
import type { Inputs } from '../scope';
import { TO_MEASURE, type Size } from './cutting-piece';

/**
 * The sizes that a pattern comes in, and which it is drawn in: those of its grade rules, or else, if it is drafted
 * from a body, that body's and our own range.
 */
export function sizeRange(
  pattern: Pattern,
  measurements: Inputs,
  values: Inputs = {},
): { sizes: Size[]; sample: number } {
  const size = (name: string, tapes = measurements): Size => ({ name, inputs: { ...tapes, ...values } });
  const { grading } = pattern;
  if (grading)
    return { sizes: grading.sizes.map((name) => size(name)), sample: grading.sizes.indexOf(grading.sample) };
  if (!measurements.chest || !needsTapes(pattern)) return { sizes: [size('')], sample: 0 };
  const range = sizeNames.map((name) => size(name, gradeTo(name, measurements)));
  const named = sizeOf(measurements);
  return named
    ? { sizes: range, sample: sizeNames.indexOf(named) }
    : { sizes: [size(TO_MEASURE), ...range], sample: 0 };
}
