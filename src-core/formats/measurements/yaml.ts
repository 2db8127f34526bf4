import { isMap, isScalar, LineCounter, parseDocument, stringify } from 'yaml';
import type { TapeName } from '../../body/body';
import type { Person } from '../../body/sizing/person';
import { InputError } from '../../input-error';
import { GARMENT_CODE, recogniseEveryday } from './names';
import type { Sheet } from './table';
import type { Entry } from './values';

/** GarmentCode's body files, which are in centimetres under `body`, or any plain map of measurements. */
export function readYaml(text: string, fileName: string): Sheet {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const placeOf = (offset: number): string => `${fileName}: line ${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) throw new InputError(placeOf(error.pos[0]), `it is not well-formed YAML: ${error.message}`);
  const body = isMap(document.contents) ? document.contents.get('body', true) : undefined;
  const map = body ?? document.contents;
  if (!isMap(map)) throw new InputError(fileName, 'it holds no names with measurements');
  const [entries, unused]: [Entry[], string[]] = [[], []];
  for (const { key, value } of map.items) {
    const field = recogniseEveryday(String(key))?.field;
    if (!field || !isScalar(value)) unused.push(String(key));
    else
      entries.push({
        field,
        text: String(value.value ?? ''),
        unit: body ? 'cm' : undefined,
        place: `${placeOf(value.range![0])}, ${String(key)}`,
      });
  }
  return { people: [entries], unused };
}

export function writeYaml({ tapes }: Person): string {
  const known = Object.entries(GARMENT_CODE).filter(([tape]) => tapes[tape as TapeName]);
  return stringify({
    body: Object.fromEntries(
      known.map(([tape, [name]]) => [name, Number((100 * tapes[tape as TapeName]!).toFixed(2))]),
    ),
  });
}
