import { z } from 'zod';

/** What a stored SI number means, and so how people see and type it. */
export type Quantity =
  'length' | 'angle' | 'time' | 'speed' | 'force' | 'years' | 'fraction' | 'pixels' | 'number' | 'count';

/** One number that a user can set. The panel, the validation and the docs all come from this. */
export interface Parameter {
  name: string;
  label: string;
  quantity: Quantity;
  minimum: number;
  maximum: number;
  default: number;
  help: string;
  /** Words for the two ends of the slider, where its label does not tell them. */
  ends?: readonly [string, string];
  /** The panel section that it belongs to. */
  group?: string;
}

/** A short way to declare one, with its range and its default as three numbers in order. */
export const parameter = <Name extends string>(
  name: Name,
  label: string,
  quantity: Quantity,
  [minimum, usual, maximum]: number[],
  help: string,
): Parameter & { name: Name } => ({ name, label, quantity, minimum, maximum, default: usual, help });

export function parameterSchema(parameter: Parameter): z.ZodNumber {
  return z.number().min(parameter.minimum).max(parameter.maximum);
}
