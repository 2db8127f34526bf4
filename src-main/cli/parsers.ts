import { InputError } from '../../src-core/input-error';

/** For an option that may repeat. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const wholeNumber =
  (flag: string, minimum: number, maximum: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= minimum && Number(text) <= maximum) return Number(text);
    throw new InputError(`${flag} ${text}`, `give a whole number from ${minimum} to ${maximum}`);
  };
