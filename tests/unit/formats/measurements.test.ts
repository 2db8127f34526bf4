import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sexOf } from '../../../src-core/body/sizing/person';
import { sizeParameters } from '../../../src-core/body/tape-definitions';
import { measurementFormats } from '../../../src-core/formats/measurements/extensions';
import { personAt, readMeasurements, writeMeasurements } from '../../../src-core/formats/measurements/file';
import { InputError } from '../../../src-core/input-error';
import { repository } from '../../support/platform';

const read = (text, name = 'people.csv', unit = undefined) =>
  readMeasurements(new TextEncoder().encode(text), name, unit);
const near = (tapes, digits = 4) =>
  Object.fromEntries(Object.entries(tapes).map(([name, value]) => [name, expect.closeTo(value, digits)]));
/** 5' 7", 37 1/2", 30" and 40". */
const ANNA = { stature: 1.7018, chest: 0.9525, waist: 0.762, hip: 1.016 };

test.each([
  ['plain', 'height,chest,waist,hip\n170.18,95.25,76.2,101.6'],
  [
    'German',
    'Name;Körpergröße;Brustumfang;Taillenumfang;Hüftumfang\r\nAnna;170,18;95,25;76,2;101,6\r\n;;;;\r\n',
  ],
  ['quoted commas', 'Height,Bust,Waist,Hips\n"170,18","95,25","76,2","101,6"'],
  [
    'tabs, with a title and a mean',
    'Spring fitting\n\nStature\tChest girth\tWaist circumference\tSeat\n170.18\t95.25\t76.2\t101.6\n',
  ],
  ['units in headings', 'Height (m),chest_mm,"Waist, in",Hip [cm]\n1.7018,952.5,30,101.6'],
  ['units in cells', `height,chest,waist,hip\n5' 7",37 1/2 in,762 mm,101.6cm`],
  ['words and fractions', 'height,chest,waist,hip\n5 feet 7 inches,37½,30 inches,"40"""'],
  ['a row of units', 'height,chest,waist,hip\nin,in,cm,cm\n67,37.5,76.2,101.6'],
  ['feet and inches apart', 'Height (ft),Height (in),Chest (in),Waist (in),Hip (in)\n5,7,37.5,30,40'],
  ['inches without saying so', 'height|chest|waist|hip\n67|37-1/2|30|40'],
  ['thousands', 'height (mm);chest (mm);waist (mm);hip (mm)\n1.701,8;952,5;762;1.016'],
  ['thousands again', 'height,chest,waist,hip\n"1,701.8",952.5,762,"1,016"'],
  ['ranges', 'Size,height,chest,waist,hip\nM,170.18,93.25-97.25,74.2 – 78.2,101.6'],
  [
    'a column for each person',
    'Measurement,Anna\nHeight,170.18\nBust,95.25\nWaist,76.2\nHips,101.6\nShoe,39',
  ],
  ['a column of units', 'Height;67;in\nChest;95,25;cm\nWaist;762;mm\nHip;1,016;m'],
  ['a note', 'Anna, in inches\nHeight: 5\'7"\nBust: 37.5\nWaist: 30\nHips: 40'],
  ['a list', 'Height 170.18 cm\nChest 95.25 cm\nWaist 76.2 cm\nHip 101.6 cm'],
  ['a separator line', '\ufeffsep=;\nHEIGHT;CHEST;WAIST;HIP\n170.18;95.25;76.2;101.6'],
])('a table is read whatever its spelling: %s', (_, text) => {
  const { people, warnings } = read(text);
  expect(people.map(({ tapes }) => tapes)).toEqual([near(ANNA)]);
  expect(warnings).toEqual([]);
});

test('a file that says centimetres and holds inches is read as inches, and says so', () => {
  const text = 'height (cm),chest (cm),waist (cm),hip (cm)\n67,37.5,30,40';
  expect(read(text)).toMatchObject({
    people: [{ tapes: near(ANNA) }],
    warnings: [expect.stringMatching(/says centimetres.*inches/)],
  });
  expect(read(text, 'people.csv', 'in').warnings).toEqual([]);
});

test.each([
  ['', /the file is empty/],
  ['colour,price\nred,3', /no table with a heading such as/],
  ['height,chest\n170,9.5', /line 2, chest: "9.5" is no adult’s chest/],
  ['height,chest\n5.7,37', /line 2, height: .*write 5' 7"/],
  ['height,chest\n170,95 yards', /line 2, chest: "yards" is not a unit/],
  ['height,chest,hip\n170,5,95,5,101', /line 2: it has more cells than there are headings/],
])('%j is refused with its place and cause', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('one bad row fails alone, and a summary is nobody', () => {
  const imported = read(
    'name,sex,weight,height,chest\nA,F,60,170,95\nB,M,80,18,100\nC,m,176 lb,180,100\nAverage,,73,175,98',
  );
  expect(imported.people.map(({ name, sex }) => [name, sex])).toEqual([
    ['A', 'female'],
    ['B', 'male'],
    ['C', 'male'],
  ]);
  expect(personAt(imported, 3, 'people.csv').mass).toBeCloseTo(79.83, 2);
  expect(() => personAt(imported, 2, 'people.csv')).toThrow('people.csv: line 3, height: "18"');
  expect(() => personAt(imported, 4, 'people.csv')).toThrow('the file holds 3 people');
});

test('a Seamly formula is worked out, and one that goes round in a circle is named', () => {
  const file = (rows) =>
    `<smis><unit>inch</unit><body-measurements>\n${rows.map(([name, value]) => `<m name="${name}" value="${value}"/>`).join('\n')}</body-measurements></smis>`;
  expect(
    read(
      file([
        ['height', '67 '],
        ['@half', '20'],
        ['hip_circ', '(2 * @half)'],
      ]),
      'a.smis',
    ).people[0].tapes,
  ).toEqual(near({ stature: 1.7018, hip: 1.016 }));
  expect(() =>
    read(
      file([
        ['height', 'bust_circ'],
        ['bust_circ', 'height'],
      ]),
      'a.smis',
    ),
  ).toThrow(/line 2, height: its formula depends on itself/);
  expect(() => read(file([['height', 'process.exit(1)']]), 'a.smis')).toThrow(InputError);
});

test('whatever is written is read again, and a name stays text', () => {
  const tapes = fc.record(
    Object.fromEntries(
      sizeParameters.map(({ name, default: usual }) => [
        name,
        fc.integer({ min: 90, max: 115 }).map((share) => (usual * share) / 100),
      ]),
    ),
  );
  const names = fc.constantFrom('=1+2', 'O’Neil, "Jo"', '<b>&amp;', 'Ann');
  fc.assert(
    fc.property(
      tapes,
      names,
      fc.constantFrom(...measurementFormats),
      fc.constantFrom('cm', 'mm', 'in'),
      fc.boolean(),
      (given, name, format, unit, survey) => {
        const bytes = writeMeasurements([{ name, sex: 'male', tapes: given }], format, { unit, survey });
        const { people, warnings } = readMeasurements(bytes, `person.${format}`);
        expect(Object.keys(people[0].tapes).length).toBeGreaterThanOrEqual(
          format === 'yaml' ? 11 : survey ? 15 : 27,
        );
        expect(given).toMatchObject(near(people[0].tapes, 2.9));
        if (format !== 'yaml') expect(people[0]).toMatchObject({ name, sex: 'male' });
        expect(warnings).toEqual([]);
        expect(new TextDecoder().decode(bytes)).not.toMatch(/^"?=1/m);
      },
    ),
    { seed: 4, numRuns: 60 },
  );
});

test('a damaged table gives people or an InputError', () => {
  const text = 'Title\nname;height (cm);chest;waist\n"A";170,5;5\' 7";60-64\nB;1,70 m;95;x\n';
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(text.length), fc.constantFrom('', '"', ';', '\n', '0', '/', '-', '(', 'e9')), {
        maxLength: 5,
      }),
      (edits) => {
        const damaged = edits.reduce((each, [at, put]) => each.slice(0, at) + put + each.slice(at + 1), text);
        try {
          for (const { tapes } of read(damaged).people)
            for (const value of Object.values(tapes)) expect(value).toBeLessThan(2.3);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    ),
    { seed: 6, numRuns: 300 },
  );
});

const samples = join(repository, '../shared/samples');
describe.skipIf(!existsSync(samples))('samples (skipped without ../shared/samples)', () => {
  const sample = (path) => readMeasurements(readFileSync(join(samples, path)), path);

  test.each([
    ['measurements/MaleShirt.vit', { stature: 1.73, chest: 1.02, waist: 0.92, hip: 1.01 }],
    ['measurements/male_shirt.smis', { stature: 1.73, chest: 1.02, waist: 0.92, hip: 1.01 }],
    [
      'measurements/GOST_man_ru.vst',
      { stature: 1.76, chest: 1.044, waist: 0.78, hip: 0.964, crotchHeight: 0.826 },
    ],
    ['measurements/Steampunk_trousers.vit', { stature: 1.7907, chest: 0.8865, waist: 0.5842, hip: 0.8636 }],
    ['garmentcode/mean_all.yaml', { stature: 1.7199, chest: 0.9984, waist: 0.8433, hip: 1.0348 }],
  ])('%s', (path, tapes) => {
    const { people, warnings } = sample(`garments/${path}`);
    expect(people[0].tapes).toMatchObject(near(tapes, 3));
    expect(warnings.some((warning) => warning.includes('inches'))).toBe(path.includes('Steampunk'));
  });

  test.each(['female', 'male'])(
    'the survey’s %s rows are all read, and their proportions tell their sex',
    (sex) => {
      const { people } = sample(`anthropometry/ansur2_${sex}_200.csv`);
      expect(people.filter(({ tapes, mass }) => Object.keys(tapes).length === 15 && mass > 35)).toHaveLength(
        200,
      );
      expect(people.filter((person) => sexOf(person) === sex).length).toBeGreaterThanOrEqual(196);
    },
  );
});
