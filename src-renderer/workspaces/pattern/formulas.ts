import { tapeLabels } from '../../../src-core/body/tapes';
import type { Quantity } from '../../../src-core/document/parameter';
import { displayUnit } from '../../../src-core/document/units';
import { InputError } from '../../../src-core/input-error';
import { edgeName } from '../../../src-core/pattern/editing/formulas';
import { tryValue } from '../../../src-core/pattern/editing/solve';
import { parseDimension } from '../../../src-core/pattern/editing/typing';
import { functionNames, namesIn } from '../../../src-core/pattern/formula';
import { edgesOf } from '../../../src-core/pattern/paths';
import type { Dimension } from '../../../src-core/pattern/pattern';
import { Scope } from '../../../src-core/pattern/scope';
import { emptyPattern } from '../../../src-core/pattern/editing/panels';
import { useSettings } from '../../stores/settings';
import { usePatternEditor } from './editor';

const TRIGONOMETRY = /^\s*(asin|atan)\(|\ddeg\b/;

/** What a name or a formula most likely measures. Formulas carry no units, so this only chooses how to show it. */
export function quantityOf(dimension: Dimension, seen: string[] = []): Quantity {
  const { pattern, measurements } = usePatternEditor();
  if (typeof dimension === 'number') return 'length';
  if (TRIGONOMETRY.test(dimension) && !/\b(sin|cos|tan)\(/.test(dimension)) return 'angle';
  const kinds = namesIn(dimension).map((name): Quantity => {
    if (Object.hasOwn(measurements, name) || edgeName(name)) return 'length';
    const variable = pattern && Object.hasOwn(pattern.variables, name) && !seen.includes(name);
    if (variable) return quantityOf(pattern.variables[name], [...seen, name]);
    return pattern?.parameters.find((each) => each.name === name)?.quantity ?? 'number';
  });
  const ratio = /\/\s*[A-Za-z(]/.test(dimension) && !/\d(mm|cm|in)\s*$/.test(dimension) && kinds.length > 1;
  if (!ratio && (kinds.includes('length') || /\d(mm|cm|m|in)\b/.test(dimension))) return 'length';
  return kinds.length === 1 ? kinds[0] : 'number';
}

export function readDimension(text: string, quantity: Quantity): Dimension {
  return parseDimension(text, quantity, useSettings().lengthUnit, (name) => quantityOf(name) === 'length');
}

export function workOut(dimension: Dimension): ReturnType<typeof tryValue> {
  const { scope, inputs } = usePatternEditor();
  return tryValue(scope ?? new Scope(emptyPattern(''), inputs), dimension);
}

export function valueOf(dimension: Dimension): number {
  const { value, fault } = workOut(dimension);
  if (fault) throw new InputError(`${dimension}`, fault);
  return value!;
}

/** A formula that is only a number with its unit, such as `1cm`, is shown as that number. */
export function plainly(dimension: Dimension): Dimension {
  return typeof dimension === 'string' && /^-?[\d.]+[a-z%]*$/.test(dimension)
    ? (workOut(dimension).value ?? dimension)
    : dimension;
}

/** A number as it stands in a field: in the user's unit, to a tenth of what labels show. */
export function fieldText(given: Dimension, quantity: Quantity): string {
  const dimension = plainly(given);
  if (typeof dimension === 'string') return dimension;
  const { scale, decimals } = displayUnit(quantity, useSettings().lengthUnit);
  return String(Number((dimension / scale).toFixed(decimals + 1)));
}

export interface Offer {
  name: string;
  /** What it is, in words. */
  note: string;
}

/** Everything that a formula may name. */
export function namesOnOffer(): Offer[] {
  const { pattern, measurements } = usePatternEditor();
  const labels: Record<string, string> = tapeLabels;
  return [
    ...(pattern?.parameters ?? []).map(({ name, label }) => ({ name, note: label })),
    ...Object.keys(measurements)
      .sort((a, b) => Number(a.includes('.')) - Number(b.includes('.')))
      .map((name) => ({ name, note: name.includes('.') ? 'above the floor' : (labels[name] ?? '') })),
    ...Object.keys(pattern?.variables ?? {}).map((name) => ({ name, note: 'variable' })),
    ...['length', 'x', 'y'].flatMap((property) =>
      (pattern?.panels ?? []).flatMap((panel) =>
        edgesOf(panel).map(({ id }) => ({ name: `${panel.id}.${id}.${property}`, note: panel.name })),
      ),
    ),
    ...functionNames.map((name) => ({ name: `${name}(`, note: 'function' })),
  ].filter(({ name }) => /^[A-Za-z_][\w.]*\(?$/.test(name));
}
