import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isBeyondMouth, templateActionNames } from '../../../src-core/face/actions';
import { TextError } from '../../../src-core/face/names';
import { readSnapshots, writeSnapshots } from '../../../src-core/face/notation';
import { snapshotsOf } from '../../../src-core/face/snapshots';

const read = (text: string) => readSnapshots(text, 'a.mpa', templateActionNames);

const SURPRISE = `[expression surprise
  [mpa openjaw intensity 0.17]
  [mpa puffcheeks intensity -0.41]
  [mpa stretch_cornerlips intensity -0.50]
  [mpa raise_eyebrows intensity 0.40]
  [mpa close_lower_eyelids intensity -0.54]
  [mpa close_upper_eyelids intensity -0.20]
]`;
const EE = `phoneme ee
  [mpa stretch_cornerlips intensity -0.29]
  [mpa openjaw intensity 0.50]
  [mpa lower_cornerlips intensity -0.57]
  [mpa raise_upperlips intensity -0.20]
]`;

test("the paper's two examples read, the second with a warning", () => {
  const { snapshots, warnings } = read(`${SURPRISE}\n${EE}`);
  expect(snapshots).toMatchObject([
    { kind: 'expression', name: 'surprise', intensities: { openjaw: 0.17, close_upper_eyelids: -0.2 } },
    { kind: 'phoneme', name: 'ee', intensities: { stretch_cornerlips: -0.29, raise_upperlips: -0.2 } },
  ]);
  expect(warnings).toEqual(['a.mpa: line 9, column 1: "[" is missing before "phoneme"']);
});

test('line ends, tabs and a byte-order mark make no difference', () => {
  for (const text of [
    SURPRISE.replaceAll('\n', '\r\n'),
    SURPRISE.replaceAll('\n', '\r'),
    SURPRISE.replaceAll(' ', '\t'),
    `\uFEFF${SURPRISE}\n\n`,
  ])
    expect(read(text)).toEqual(read(SURPRISE));
});

test('the built-in snapshots are written and read back, and no phoneme moves more than the mouth', () => {
  const snapshots = [...snapshotsOf('expression'), ...snapshotsOf('phoneme')];
  expect(read(writeSnapshots(snapshots))).toEqual({ snapshots, warnings: [] });
  expect(
    snapshotsOf('phoneme').flatMap(({ intensities }) => Object.keys(intensities).filter(isBeyondMouth)),
  ).toEqual([]);
});

test.each([
  [
    SURPRISE.replace('puffcheeks', 'pufcheek'),
    'line 3, column 8: there is no action "pufcheek"; the nearest is "puffcheeks"',
  ],
  [SURPRISE.replace('0.17]', '0.17'), 'line 3, column 3: expected "]", but found "["'],
  [SURPRISE.slice(0, -1), 'line 7, column 44: expected "]" to close expression surprise, but the text ends'],
  [SURPRISE.replace('[mpa', 'mpa'), 'line 2, column 3: expected "[", but found "mpa"'],
  [SURPRISE.replace('0.17', '17'), 'line 2, column 26: expected an intensity from -1 to 1, but found "17"'],
  [SURPRISE.replace('expression', 'phoneme'), 'line 5, column 8: a phoneme moves only the mouth'],
  [SURPRISE.replace('expression', 'expresion'), 'the nearest is "expression"'],
  [SURPRISE.replace('puffcheeks', 'openjaw'), 'line 3, column 8: "openjaw" is given twice'],
  ['', 'line 1, column 1: expected "["'],
])('a fault is reported at its place (%#)', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('a damaged text reads or gives a place, and never anything else', () => {
  fc.assert(
    fc.property(fc.nat(SURPRISE.length), fc.nat(12), fc.string({ maxLength: 3 }), (at, cut, put) => {
      try {
        for (const { intensities } of read(SURPRISE.slice(0, at) + put + SURPRISE.slice(at + cut)).snapshots)
          expect(Object.values(intensities).every((value) => Math.abs(value) <= 1)).toBe(true);
      } catch (error) {
        expect(error).toBeInstanceOf(TextError);
      }
    }),
    { seed: 8, numRuns: 300 },
  );
});
