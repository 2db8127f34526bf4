import { evaluateFormula } from '../formula';
import type { Place } from '../paths';
import type { Dimension } from '../pattern';
import type { Frame } from '../plane';

/** Less than this is no change: a tenth of a micrometre. */
const NOTHING = 1e-7;
const LITERAL = /^-?\s*(\d+\.?\d*|\.\d+)([a-z]+|%)?$/;
const TRAILING_OFFSET = /^(.*[\w)%])\s*([+-])\s*((?:\d+\.?\d*|\.\d+)(mm|cm|m|in))$/;
const UNITS: Record<string, number> = { mm: 0.001, cm: 0.01, m: 1, in: 0.0254, deg: Math.PI / 180 };

const constant = (text: string): number => evaluateFormula(text, () => undefined, '');
const decimal = (value: number, places: number): string => value.toFixed(places).replace(/\.?0+$/, '');

function withOffset(formula: string, offset: number, unit = 'cm'): string {
  if (Math.abs(offset) < NOTHING) return formula;
  return `${formula} ${offset < 0 ? '-' : '+'} ${decimal(Math.abs(offset) / UNITS[unit], unit === 'm' ? 7 : 5)}${unit}`;
}

/** A formula keeps its text, and only the length that it ends in changes. */
export function offsetBy(dimension: Dimension, offset: number): Dimension {
  if (typeof dimension === 'number') return dimension + offset;
  if (Math.abs(offset) < NOTHING) return dimension;
  const [, rest, sign, amount, unit] = TRAILING_OFFSET.exec(dimension.trim()) ?? [];
  return rest
    ? withOffset(rest, constant(sign === '-' ? `-${amount}` : amount) + offset, unit)
    : withOffset(dimension, offset);
}

/** Splits at the operators that stand outside all brackets, and between two values. */
function split(formula: string, operators: string): [operator: string, text: string][] {
  const parts: [string, string][] = [[operators[0], '']];
  let depth = 0;
  for (const symbol of formula) {
    depth += symbol === '(' ? 1 : symbol === ')' ? -1 : 0;
    const last = parts[parts.length - 1];
    if (depth === 0 && operators.includes(symbol) && /[\w)%.]\s*$/.test(last[1])) parts.push([symbol, '']);
    else last[1] += symbol;
  }
  return parts.map(([operator, text]) => [operator, text.trim()]);
}

/** Adds a formula's terms to a sum of them, by their text. The constant's is empty. */
function addTerms(sum: Map<string, number>, formula: string, weight: number): void {
  for (const [sign, term] of split(formula, '+-')) {
    let factor = sign === '-' ? -weight : weight;
    const rest: [string, string][] = [];
    for (const [operator, signed] of split(term, '*/')) {
      const [minuses] = /^[-\s]*/.exec(signed)!;
      const text = signed.slice(minuses.length);
      factor *= (-1) ** (minuses.split('-').length - 1);
      if (LITERAL.test(text)) factor *= constant(text) ** (operator === '/' ? -1 : 1);
      else rest.push([operator, text]);
    }
    const text = rest.map(([operator, each]) => ` ${operator} ${each}`).join('');
    const atom = text.startsWith(' /') ? `1${text}` : text.slice(3);
    const bracketed = rest.length === 1 && /^\(.*\)$/.test(atom) && split(atom, '^').length === 1;
    if (bracketed) addTerms(sum, atom.slice(1, -1), factor);
    else sum.set(atom, (sum.get(atom) ?? 0) + factor);
  }
}

export type Term = [weight: number, dimension: Dimension];

/** A weighted sum of dimensions, with like terms gathered so that edit upon edit stays short. */
export function combine(terms: Term[], unit: 'cm' | 'deg' = 'cm'): Dimension {
  const used = terms.filter(([weight]) => Math.abs(weight) > 1e-9);
  const formulas = used.filter(([, each]) => typeof each === 'string');
  const offset = used.reduce(
    (sum, [weight, each]) => sum + (typeof each === 'number' ? weight * each : 0),
    0,
  );
  if (!formulas.length) return offset;
  if (formulas.length === 1 && Math.abs(formulas[0][0] - 1) < 1e-9 && unit === 'cm')
    return offsetBy(formulas[0][1], offset);

  const sum = new Map([['', offset]]);
  for (const [weight, formula] of formulas) addTerms(sum, formula as string, weight);
  const text = [...sum]
    .filter(([atom, weight]) => atom && Math.abs(weight) >= 5e-7)
    .map(([atom, weight]) => {
      const size = decimal(Math.abs(weight), 6);
      return `${weight < 0 ? '-' : '+'} ${size === '1' ? '' : `${size} * `}${atom}`;
    })
    .join(' ');
  return text ? withOffset(text.replace(/^\+ /, '').replace(/^- /, '-'), sum.get('')!, unit) : sum.get('')!;
}

export function negated(dimension: Dimension): Dimension {
  if (typeof dimension === 'number') return -dimension || 0;
  const [, inner] = /^-\((.*)\)$/.exec(dimension) ?? [];
  return inner && split(dimension, '+-*/^').length === 1 ? inner : `-(${dimension})`;
}

export function blend(terms: [weight: number, place: Place][]): Place {
  return [0, 1].map((axis) => combine(terms.map(([weight, place]) => [weight, place[axis]]))) as Place;
}

/** A place turned or stretched about another by a frame's linear part, and then shifted by the rest. */
export function carried(place: Place, [a, b, c, d, e, f]: Frame, centre: Place = [0, 0]): Place {
  const row = (x: number, y: number, axis: number, shift: number): Dimension =>
    combine([
      [x, place[0]],
      [y, place[1]],
      [(axis === 0 ? 1 : 0) - x, centre[0]],
      [(axis === 1 ? 1 : 0) - y, centre[1]],
      [1, shift],
    ]);
  return [row(a, c, 0, e), row(b, d, 1, f)];
}

/** The place at a length and an angle from another. Either may be a formula. */
export function stepFrom(from: Place, length: Dimension, angle: Dimension): Place {
  return (['cos', 'sin'] as const).map((part, axis) => {
    const step: Term =
      typeof angle === 'number'
        ? [Math[part](angle), length]
        : typeof length === 'number'
          ? [length, `${part}(${angle})`]
          : [1, `(${length}) * ${part}(${angle})`];
    return combine([[1, from[axis]], step]);
  }) as Place;
}
