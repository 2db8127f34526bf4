import type { Parameter } from '../../src-core/document/parameter';
import { formatQuantity, parseQuantity } from '../../src-core/document/units';
import { InputError } from '../../src-core/input-error';

const rangeOf = ({ minimum, maximum, quantity }: Parameter): string =>
  `${formatQuantity(minimum, quantity)} to ${formatQuantity(maximum, quantity)}`;

/** The two halves of a `--set` option, and how to name it in an error. */
export function splitSetting(
  setting: string,
  example = 'chest=98cm',
): { name: string; text: string; place: string } {
  const place = `--set ${setting}`;
  const [, name, text] = /^([^=]*)=(.*)$/s.exec(setting) ?? [];
  if (name === undefined) throw new InputError(place, `it needs a name and a value, as in ${example}`);
  return { name: name.trim(), text, place };
}

export function parseParameter(parameter: Parameter, text: string, place: string): number {
  const value = parseQuantity(text, parameter.quantity, { place });
  const allowed = Math.min(parameter.maximum, Math.max(parameter.minimum, value));
  if (Math.abs(allowed - value) > 1e-9) throw new InputError(place, `it must be from ${rangeOf(parameter)}`);
  return allowed;
}

/** A line of `--help`. */
export function describeParameter(parameter: Parameter): string {
  return `  ${parameter.name.padEnd(14)}${rangeOf(parameter).padEnd(22)}${parameter.help}`;
}
