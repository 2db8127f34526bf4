import { InputError } from '../../../input-error';
import type { Point } from '../../../pattern/curve';
import type { Grading } from '../../../pattern/pattern';
import { minus, scaled } from '../../../pattern/plane';
import { fileUnits } from '../imported';
import { decimal, decodeText, oneLine } from '../text';

/** A `.RUL` file. Its numbers are in its own units, or else in those of its pattern. */
export function readRuleTable(
  bytes: Uint8Array,
  fileName: string,
  patternScale: number,
  forced: boolean,
): Grading {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const valueOf = (key: string): string | undefined =>
    new RegExp(`^\\s*${key}\\s*:(.*)$`, 'im').exec(text)?.[1].trim();
  const sizes = valueOf('SIZE LIST')
    ?.split(/[\s,]+/)
    .filter(Boolean);
  if (!sizes?.length) throw new InputError(fileName, 'it is not a grade rule table: it has no SIZE LIST');
  const sample = valueOf('SAMPLE SIZE') ?? '';
  if (!sizes.includes(sample))
    throw new InputError(fileName, `its SAMPLE SIZE "${sample}" is not in its SIZE LIST`);
  const units = forced ? undefined : valueOf('UNITS')?.toUpperCase();
  const scale = units === 'METRIC' ? fileUnits.mm : units === 'ENGLISH' ? fileUnits.in : patternScale;

  const rules: Grading['rules'] = {};
  for (const rule of text.matchAll(/RULE\s*:\s*DELTA\s+(\d+)([^A-Z]*)/gi)) {
    const numbers = (rule[2].match(/[-+]?(?:\d+\.?\d*|\.\d+)/g) ?? []).map(Number);
    if (numbers.length !== 2 * sizes.length) {
      const line = text.slice(0, rule.index).split('\n').length;
      throw new InputError(
        `${fileName}: line ${line}`,
        `rule ${rule[1]} has ${numbers.length} numbers; ${sizes.length} sizes need ${2 * sizes.length}`,
      );
    }
    const offsets = sizes.map((_, size) => scaled([numbers[2 * size], numbers[2 * size + 1]], scale));
    rules[Number(rule[1])] = offsets.map((offset) => minus(offset, offsets[sizes.indexOf(sample)]));
  }
  return { sizes, sample, rules };
}

/** @param rules Numbered from 1, in the file's units. */
export function writeRuleTable(heading: string[], sizes: string[], sample: string, rules: Point[][]): string {
  const word = (size: string): string => oneLine(size).replace(/[\s,]+/g, '_');
  return [
    ...heading,
    `NUMBER OF SIZES: ${sizes.length}`,
    `SIZE LIST: ${sizes.map(word).join(' ')}`,
    `SAMPLE SIZE: ${word(sample)}`,
    ...rules.flatMap((offsets, index) => [
      `RULE: DELTA ${index + 1}`,
      ...offsets.map(([x, y]) => `${decimal(x, 4)}, ${decimal(y, 4)}`),
    ]),
    'END',
    '',
  ].join('\r\n');
}
