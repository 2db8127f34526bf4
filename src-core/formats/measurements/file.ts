import { tapeNames } from '../../body/body';
import type { Person } from '../../body/sizing/person';
import { tapeLabels } from '../../body/tapes';
import { displayUnit, type LengthUnit } from '../../document/units';
import { InputError } from '../../input-error';
import { csvText, textCell } from '../csv';
import { extensionOf } from '../file-name';
import { decimal, decodeText } from '../text';
import type { MeasurementFormat } from './extensions';
import { ANSUR } from './names';
import { readSeamly, writeSeamly } from './seamly';
import { readTable } from './table';
import { personFrom, type ReadPerson, type TapeUnit } from './values';
import { readYaml, writeYaml } from './yaml';

export interface ImportedPeople {
  people: ReadPerson[];
  /** Names of measurements that we have no tape for. */
  unused: string[];
  warnings: string[];
}

/** @param unit What its bare numbers are in, whatever it says. */
export function readMeasurements(bytes: Uint8Array, fileName: string, unit?: TapeUnit): ImportedPeople {
  const extension = extensionOf(fileName);
  if (!bytes.length) throw new InputError(fileName, 'the file is empty');
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3)
    throw new InputError(fileName, 'it is a workbook; save its sheet as CSV');
  const sheet = /^(vit|vst|smis|smms)$/.test(extension)
    ? readSeamly(bytes, fileName)
    : /^ya?ml$/.test(extension)
      ? readYaml(decodeText(bytes, fileName, { limit: 'script' }), fileName)
      : readTable(decodeText(bytes, fileName, { limit: 'table' }), fileName);
  const people = sheet.people.map((entries) => personFrom(entries, unit));
  if (!people.some(({ tapes }) => Object.keys(tapes).length)) {
    const { place = fileName, reason = 'none of its measurements has been filled in' } =
      people.find(({ fault }) => fault)?.fault ?? {};
    throw new InputError(place, reason);
  }
  // A multisize table has the same doubt about each of its sizes, with another number.
  const kinds = new Map(
    people.flatMap(({ doubts = [] }) => doubts).map((doubt) => [doubt.replace(/".*"/, ''), doubt]),
  );
  return { people, unused: sheet.unused, warnings: [...kinds.values()] };
}

/** Rows count from 1. */
export function personAt({ people }: ImportedPeople, row: number, fileName: string): ReadPerson {
  const person = people[row - 1];
  if (!person)
    throw new InputError(
      `${fileName}: row ${row}`,
      `the file holds ${people.length === 1 ? 'one person' : `${people.length} people`}`,
    );
  if (person.fault) throw new InputError(person.fault.place, person.fault.reason);
  return person;
}

function writeTable(people: Person[], separator: string, unit: LengthUnit): string {
  const { scale, decimals } = displayUnit('length', unit);
  const names = tapeNames.filter((name) => people.some(({ tapes }) => tapes[name]));
  const number = (value: number | undefined, places: number): string => (value ? decimal(value, places) : '');
  const headings = [
    'Name',
    'Sex',
    'Age',
    'Weight (kg)',
    ...names.map((name) => `${tapeLabels[name]} (${unit})`),
  ];
  const rows = people.map(({ name = '', sex = '', age, mass, tapes }) => [
    textCell(name),
    sex,
    number(age, 0),
    number(mass, 1),
    ...names.map((each) => number((tapes[each] ?? 0) / scale, decimals + 1)),
  ]);
  return csvText([headings, ...rows], separator);
}

function writeSurvey(people: Person[], separator: string): string {
  const rows = people.map(({ name = '', sex = '', age, mass, tapes }) => {
    const others: Record<string, string> = {
      name: textCell(name),
      sex,
      age: age ? decimal(age, 0) : '',
      mass: mass ? decimal(10 * mass, 0) : '',
    };
    return Object.keys(ANSUR).map(
      (field) => others[field] ?? (field in tapes ? decimal(1000 * tapes[field as 'hip']!, 0) : ''),
    );
  });
  return csvText([Object.values(ANSUR).map(([name]) => name), ...rows], separator);
}

export interface TableOptions {
  unit?: LengthUnit;
  /** ANSUR II's column names and units. */
  survey?: boolean;
}

export function writeMeasurements(
  people: Person[],
  format: MeasurementFormat,
  { unit = 'cm', survey }: TableOptions = {},
): Uint8Array {
  const separator = format === 'tsv' ? '\t' : ',';
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
  if (format === 'csv' || format === 'tsv')
    return encode(survey ? writeSurvey(people, separator) : writeTable(people, separator, unit));
  if (people.length !== 1)
    throw new InputError(
      `.${format}`,
      `it holds one person, and here are ${people.length}; choose one with --row, or write .csv`,
    );
  return encode(format === 'yaml' ? writeYaml(people[0]) : writeSeamly(people[0], format));
}
