import { InputError } from '../input-error';

const UNITS = new Map([
  ['mm', 0.001],
  ['cm', 0.01],
  ['m', 1],
  ['in', 0.0254],
  ['deg', Math.PI / 180],
  ['%', 0.01],
]);

const FUNCTIONS = new Map<string, { count?: number; apply: (...values: number[]) => number }>([
  ['min', { apply: Math.min }],
  ['max', { apply: Math.max }],
  ['hypot', { apply: Math.hypot }],
  ['abs', { count: 1, apply: Math.abs }],
  ['sqrt', { count: 1, apply: Math.sqrt }],
  ['sin', { count: 1, apply: Math.sin }],
  ['cos', { count: 1, apply: Math.cos }],
  ['tan', { count: 1, apply: Math.tan }],
  ['asin', { count: 1, apply: Math.asin }],
  ['atan', { count: 1, apply: Math.atan }],
  ['clamp', { count: 3, apply: (value, low, high) => Math.min(Math.max(value, low), high) }],
  ['mix', { count: 3, apply: (from, to, share) => from + (to - from) * share }],
]);

const TOKEN = /(\d+\.?\d*|\.\d+)([a-z]+|%)?|([A-Za-z_]\w*(?:\.\w+)*)|\S/g;
const TOKEN_LIMIT = 500;

const MOST_REMEMBERED = 20_000;
/** A pattern's formulas are worked out again at every step of a drag. */
const remembered = new Map<string, RegExpExecArray[]>();

function tokensOf(formula: string): RegExpExecArray[] {
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(formula)) remembered.set(formula, [...formula.matchAll(TOKEN)]);
  return remembered.get(formula)!;
}

export const functionNames = [...FUNCTIONS.keys()];

/** The formula with each name for which `replacement` gives a text replaced by it. */
export function replaceNames(formula: string, replacement: (name: string) => string | undefined): string {
  return formula.replace(TOKEN, (token, _digits, _unit, name?: string, column = 0) => {
    const called = /^\s*\(/.test(formula.slice(column + token.length));
    return (name && !called && name !== 'pi' ? replacement(name) : undefined) ?? token;
  });
}

export function namesIn(formula: string): string[] {
  const names: string[] = [];
  replaceNames(formula, (name) => void names.push(name));
  return names;
}

/**
 * Works out arithmetic such as `max(chest / 4 + 2cm, front.hem.length)`. The text is parsed, never run.
 * @param lookUp Gives a name's value, or undefined where there is no such name.
 */
export function evaluateFormula(
  formula: string,
  lookUp: (name: string) => number | undefined,
  place: string,
): number {
  const tokens = tokensOf(formula);
  let next = 0;

  const fail = (reason: string): never => {
    throw new InputError(`${place}, formula "${formula}"`, reason);
  };
  const unexpected = (wanted: string): never => {
    const token = tokens[next];
    return fail(`expected ${wanted} ${token ? `at "${token[0]}", column ${token.index + 1}` : 'at its end'}`);
  };
  const take = (symbol: string): boolean => tokens[next]?.[0] === symbol && ++next > 0;

  function sum(): number {
    let value = product();
    for (;;) {
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
    }
  }

  function product(): number {
    let value = signed();
    for (;;) {
      if (take('*')) value *= signed();
      else if (take('/')) value /= signed();
      else return value;
    }
  }

  function signed(): number {
    if (take('-')) return -signed();
    const base = atom();
    return take('^') ? base ** signed() : base;
  }

  function atom(): number {
    if (take('(')) return closed(sum());
    const [, digits, unit, name] = tokens[next] ?? [];
    if (!digits && !name) return unexpected('a number or a name');
    next++;
    if (digits) return Number(digits) * (unit ? (UNITS.get(unit) ?? fail(`"${unit}" is not a unit`)) : 1);
    if (take('(')) return call(name);
    return name === 'pi' ? Math.PI : (lookUp(name) ?? fail(`nothing is named "${name}"`));
  }

  function call(name: string): number {
    const { count, apply } = FUNCTIONS.get(name) ?? fail(`there is no function "${name}"`);
    const values = [sum()];
    while (take(',')) values.push(sum());
    if (count && values.length !== count) fail(`"${name}" takes ${count} values, not ${values.length}`);
    return closed(apply(...values));
  }

  function closed(value: number): number {
    return take(')') ? value : unexpected('")"');
  }

  if (tokens.length > TOKEN_LIMIT) fail('it is too long; name some of its parts as variables');
  const value = sum();
  if (next < tokens.length) unexpected('an operator');
  return Number.isFinite(value) ? value : fail('it gives no finite number');
}
