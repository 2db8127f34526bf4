import type { Quantity } from '../../document/parameter';
import { displayUnit, parseQuantity, type LengthUnit } from '../../document/units';
import { InputError } from '../../input-error';
import type { Dimension } from '../pattern';

const TOKEN = /[A-Za-z_][\w.]*|(?:\d+\.?\d*|\.\d+)(?:[a-z]+|%)?|\s+|./g;
const BARE = /^[\d.]+$/;
const WITH_LENGTH_UNIT = /^[\d.]+(mm|cm|m|in)$/;
/** The functions whose values are all of the kind that they give. */
const SAME_KIND = ['min', 'max', 'clamp', 'hypot', 'abs'];

/**
 * What a user has typed: a number in their unit, or else a formula. A formula's own unit is the metre, so a bare
 * number that is added to a length, as in `(waist + 4) / 4`, is given theirs.
 */
export function parseDimension(
  text: string,
  quantity: Quantity,
  lengthUnit: LengthUnit,
  isLength: (name: string) => boolean = () => false,
): Dimension {
  const plain = text.trim().replace(/^=\s*/, '');
  try {
    return parseQuantity(plain, quantity, { place: '', bareScale: displayUnit(quantity, lengthUnit).scale });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const tidy = plain
    .replaceAll('−', '-')
    .replaceAll('×', '*')
    .replace(/(\d)\s*°/g, '$1deg')
    .replace(/(\d)\s*"/g, '$1in')
    .replace(/(?<![\w.])([\d.]+)\s+(mm|cm|m|in|deg|%)(?!\w)/g, '$1$2');
  const tokens: string[] = tidy.match(TOKEN) ?? [];
  const solid = tokens.flatMap((token, index) => (token.trim() ? [index] : []));
  const at = (order: number): string => tokens[solid[order]] ?? '';

  const outermost = quantity === 'length' ? lengthUnit : quantity === 'angle' ? 'deg' : undefined;
  const groups: { addends: number[]; open: boolean; length?: boolean }[] = [{ addends: [], open: true }];
  const close = (unit?: string): void =>
    groups.pop()!.addends.forEach((index) => (tokens[index] += unit ?? ''));
  solid.forEach((index, order) => {
    const [token, group] = [at(order), groups.at(-1)!];
    if (token === '(') {
      groups.push({ addends: [], open: !/^\w/.test(at(order - 1)) || SAME_KIND.includes(at(order - 1)) });
    } else if (token === ')' && groups.length > 1) {
      close(group.open && group.length ? lengthUnit : undefined);
    } else if (BARE.test(token)) {
      const before = at(order - 1) === '-' && /^[*/^]$/.test(at(order - 2)) ? '*' : at(order - 1);
      if (!/[*/^]/.test(before + at(order + 1))) group.addends.push(index);
    } else if (WITH_LENGTH_UNIT.test(token) || isLength(token)) group.length = true;
  });
  const whole = groups.length === 1 && groups[0];
  if (whole) close(outermost ?? (whole.length ? lengthUnit : undefined));
  return tokens.join('');
}
