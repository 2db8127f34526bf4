import { InputError } from '../../input-error';
import { functionNames } from '../formula';
import type { Dimension, Pattern } from '../pattern';
import type { Inputs } from '../scope';
import { namesUsed, substitute } from './formulas';

export type DesignParameter = Pattern['parameters'][number];

/** Refuses a name for a slider or a variable that a formula could not use, or that means something already. */
export function checkName(pattern: Pattern, measurements: Inputs, name: string): void {
  if (!/^[A-Za-z]\w*$/.test(name)) {
    throw new InputError(name, 'a name starts with a letter, and has only letters, digits and _');
  }
  const taken = [...functionNames, 'pi', ...Object.keys(measurements), ...Object.keys(pattern.variables)];
  if (
    taken.includes(name) ||
    name in Object.prototype ||
    pattern.parameters.some((each) => each.name === name)
  ) {
    throw new InputError(name, 'this name is taken');
  }
}

/** Renames a slider or a variable, in every formula too. */
export function rename(pattern: Pattern, from: string, to: string): void {
  substitute(pattern, (name) => (name === from ? to : undefined));
  for (const parameter of pattern.parameters) if (parameter.name === from) parameter.name = to;
  pattern.variables = Object.fromEntries(
    Object.entries(pattern.variables).map(([name, value]) => [name === from ? to : name, value]),
  );
}

/** Removes a slider or a variable. Formulas that used it get `instead`; gives whether there were any. */
export function removeName(pattern: Pattern, name: string, instead: Dimension): boolean {
  delete pattern.variables[name];
  pattern.parameters = pattern.parameters.filter((each) => each.name !== name);
  const used = namesUsed(pattern).has(name);
  substitute(pattern, (each) => (each === name ? instead : undefined));
  return used;
}
