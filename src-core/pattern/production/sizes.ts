import { gradeTo, sizeNames, sizeOf } from '../../dressing/sizes';
import { rewritePattern } from '../editing/formulas';
import { namesIn } from '../formula';
import type { Pattern } from '../pattern';
import type { Inputs } from '../scope';
import { TO_MEASURE, type Size } from './cutting-piece';

/** Whether any of its formulas names one of these measurements. */
function followsMeasurements(pattern: Pattern, measurements: Inputs): boolean {
  let follows = false;
  rewritePattern(pattern, (formula) => {
    follows ||= namesIn(formula).some(
      (name) => Object.hasOwn(measurements, name) && !Object.hasOwn(pattern.variables, name),
    );
    return formula;
  });
  return follows;
}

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
  if (!measurements.chest || !followsMeasurements(pattern, measurements))
    return { sizes: [size('')], sample: 0 };
  const range = sizeNames.map((name) => size(name, gradeTo(name, measurements)));
  const named = sizeOf(measurements);
  return named
    ? { sizes: range, sample: sizeNames.indexOf(named) }
    : { sizes: [size(TO_MEASURE), ...range], sample: 0 };
}
