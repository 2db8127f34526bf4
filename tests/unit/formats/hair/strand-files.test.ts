import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readStrandFile, writeStrandFile } from '../../../../src-core/formats/hair/strand-file';
import { distancesAlong, strandCount } from '../../../../src-core/hair/strands';
import { InputError } from '../../../../src-core/input-error';
import { largestGap } from '../../../support/solids';
import { hasHairSamples, readSample, wig } from '../../../support/strand-files';

const seeded = { seed: 7, numRuns: 120 };
const asGiven = { unit: 'm', up: 'y' } as const;
const write = (strands, format, name = 'a') => writeStrandFile([{ ...strands, name }], format);
const floats = (length: number, least: number, most: number) =>
  fc
    .array(fc.integer({ min: least * 4096, max: most * 4096 }), { minLength: length, maxLength: length })
    .map((all) => Float32Array.from(all, (each) => each / 4096));
const strandsOf = (sizes: fc.Arbitrary<number[]>) =>
  sizes.chain((each) => {
    let points = 0;
    const starts = Uint32Array.from([0, ...each], (size) => (points += size));
    return fc.record({
      starts: fc.constant(starts),
      positions: floats(3 * points, -2, 2),
      widths: floats(points, 1 / 4096, 1),
      colours: floats(3 * points, 0, 1),
      rootUvs: floats(2 * each.length, 0, 1),
    });
  });
const ragged = strandsOf(fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 5 }));

test('.hair keeps every point, width and colour', () => {
  fc.assert(
    fc.property(ragged, (strands) => {
      expect(readStrandFile(write(strands, 'hair'), 'a.hair').strands).toEqual({
        ...strands,
        rootUvs: undefined,
      });
    }),
    seeded,
  );
});

test('.tfx keeps strands that it can hold, and the ends of all others', () => {
  fc.assert(
    fc.property(strandsOf(fc.constantFrom([4], [8, 8, 8])), ragged, (even, uneven) => {
      const { starts, positions, colours, rootUvs } = even;
      expect(readStrandFile(write(even, 'tfx'), 'a.tfx', asGiven).strands).toMatchObject({
        starts,
        positions,
        colours,
        rootUvs,
      });
      const back = readStrandFile(write(uneven, 'tfx'), 'a.tfx', asGiven).strands;
      const ends = (strands) =>
        [...strands.starts.subarray(1)].flatMap((end, strand) =>
          [strands.starts[strand], end - 1].flatMap((at) => [
            ...strands.positions.subarray(3 * at, 3 * at + 3),
          ]),
        );
      expect([4, 8, 16]).toContain(back.starts[1]);
      expect(largestGap(Float32Array.from(ends(back)), Float32Array.from(ends(uneven)))).toBeLessThan(1e-5);
    }),
    seeded,
  );
});

test('a .hair file that is spelt out is read array by array', () => {
  const file = Buffer.concat([
    Buffer.from('HAIR'),
    ...[
      Uint32Array.of(2, 5, 1 + 2 + 8 + 16, 99),
      Float32Array.of(0.5, 0, 1, 1, 1),
      new Uint8Array(88),
      Uint16Array.of(1, 2),
    ].map(({ buffer }) => Buffer.from(buffer)),
    Buffer.from(Float32Array.from({ length: 15 + 5 + 15 }, (_, index) => index).buffer),
  ]);
  const { strands } = readStrandFile(file, 'a.hair', { unit: 'cm', up: 'z' });
  expect([...strands.starts]).toEqual([0, 2, 5]);
  expect([...strands.positions.subarray(3, 6)]).toEqual([0.03, 0.05, -0.04].map(Math.fround));
  expect(strands.widths![4]).toBeCloseTo(0.005);
  expect(strands.colours![0]).toBe(20);
});

test.each([
  ['m', 1, 'y'],
  ['cm', 100, 'y'],
  ['mm', 1000, 'z'],
  ['in', 1 / 0.0254, 'y'],
  ['tenth-in', 10 / 0.0254, 'z'],
])('a head of hair in %s is recognised, with its vertical', (unit, scale, up) => {
  const { starts, positions } = wig(300);
  const turned = positions.map(
    (value, at) => scale * (up === 'y' ? value : [value, -positions[at + 1], positions[at - 1]][at % 3]),
  );
  const read = readStrandFile(write({ starts, positions: turned }, 'tfx'), 'a.tfx');
  expect(read).toMatchObject({ unit, up });
  expect(largestGap(read.strands.positions, positions)).toBeLessThan(1e-5);
});

describe.each(['hair', 'tfx'] as const)('a damaged .%s file', (format) => {
  const whole = write({ ...wig(3), colours: new Float32Array(72).map((_, at) => at / 72) }, format);
  const read = (bytes) => readStrandFile(bytes, `a.${format}`);

  test('that is cut short anywhere says where it ends', () => {
    expect(() => read(new Uint8Array())).toThrow('the file is empty');
    for (let size = 1; size < whole.length; size++)
      expect(() => read(whole.subarray(0, size))).toThrow(`a.${format}: byte ${size}: the file ends here`);
  });

  test('names the byte of a number that is none', () => {
    const bytes = whole.slice();
    new DataView(bytes.buffer).setFloat32(176, NaN, true);
    expect(() => read(bytes)).toThrow(/byte 176: .* cannot be NaN/);
  });

  test('is refused with a place, or gives sound strands', () => {
    const word = fc.oneof(
      fc.nat(400),
      fc.constantFrom(0xffffffff, 0x7fc00000, 0x7f800000, 0x40000000),
      fc.nat(),
    );
    const damage = fc.array(fc.tuple(fc.oneof(fc.nat(9), fc.nat(whole.length / 4 - 1)), word), {
      minLength: 1,
      maxLength: 3,
    });
    fc.assert(
      fc.property(damage, (changes) => {
        const bytes = whole.slice();
        for (const [at, value] of changes) new Uint32Array(bytes.buffer)[at] = value;
        try {
          const { starts, positions } = read(bytes).strands;
          return positions.length === 3 * starts.at(-1)! && positions.every(Number.isFinite);
        } catch (error) {
          return error instanceof InputError && /: byte \d+$/.test(error.place);
        }
      }),
      { ...seeded, numRuns: 1500 },
    );
  });
});

test('USD has every strand in centimetres, with widths, UVs, colours and groups', () => {
  fc.assert(
    fc.property(
      strandsOf(fc.array(fc.integer({ min: 2, max: 40 }), { minLength: 1, maxLength: 4 })),
      (strands) => {
        const text = new TextDecoder().decode(
          writeStrandFile(
            [
              { ...wig(2), name: 'a' },
              { ...strands, name: 'My "bob"\n\\' },
            ],
            'usda',
          ),
        );
        const second = text.slice(text.indexOf('"Group1_My_bob_"'));
        const numbers = (name) =>
          Float32Array.from(
            second.split(`${name} = [`)[1].split(']')[0].replace(/[()]/g, '').split(','),
            Number,
          );
        expect(second).toContain('displayName = "My \\"bob\\" \\\\"\n');
        expect(
          largestGap(
            numbers('points').map((value) => value / 100),
            strands.positions,
          ),
        ).toBeLessThan(2e-6);
        expect(numbers('curveVertexCounts').reduce((a, b) => a + b)).toBe(strands.starts.at(-1));
        expect(numbers('widths')[0]).toBeCloseTo(100 * strands.widths[0], 4);
        expect([...numbers('groom_root_uv')]).toEqual(
          [...strands.rootUvs].map((value) => expect.closeTo(value, 4)),
        );
        expect(numbers('displayColor')).toHaveLength(3 * strandCount(strands));
        expect([...numbers('groom_group_id')]).toEqual(Array(strandCount(strands)).fill(1));
      },
    ),
    { ...seeded, numRuns: 30 },
  );
});

test('several grooms go into one file, one after another', () => {
  const { strands } = readStrandFile(
    writeStrandFile(
      [
        { ...wig(2), name: 'a' },
        { ...wig(3), name: 'b' },
      ],
      'hair',
    ),
    'a.hair',
  );
  expect([...strands.starts]).toEqual([0, 8, 16, 24, 32, 40]);
  expect(strands.positions.subarray(48)).toEqual(wig(3).positions);
});

describe.skipIf(!hasHairSamples)('files by other tools (skipped without ../shared/samples)', () => {
  test.each([
    ['sintel-11400x16.tfx', 11_400, 182_400, 0.1031, [-0.04138, 1.50341, -0.06094]],
    ['ratboy-mohawk-2228x32.tfx', 2228, 71_296, 0.1033, [-0.05516, 0.44669, -0.06727]],
  ])('%s', (name, count, points, meanLength, first) => {
    const { strands, unit, up } = readSample(name);
    expect([strandCount(strands), strands.positions.length / 3, unit, up]).toEqual([count, points, 'm', 'y']);
    expect([...strands.positions.subarray(0, 3)]).toEqual(first.map((value) => expect.closeTo(value, 4)));
    const lengths = Array.from({ length: count }, (_, strand) => distancesAlong(strands, strand).at(-1)!);
    expect(lengths.reduce((a, b) => a + b) / count).toBeCloseTo(meanLength, 3);
    const through = readStrandFile(
      write(readStrandFile(write(strands, 'hair'), 'a.hair').strands, 'tfx'),
      'a.tfx',
    );
    expect(largestGap(through.strands.positions, strands.positions)).toBe(0);
  });
});
