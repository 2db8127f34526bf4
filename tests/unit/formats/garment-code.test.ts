import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readGarmentCode } from '../../../src-core/formats/garment-code';
import { InputError } from '../../../src-core/input-error';
import { pointAt } from '../../../src-core/pattern/curve';
import { draftPattern, panelArea } from '../../../src-core/pattern/draft';
import { skirtFile } from '../../support/patterns';
import { repository } from '../../support/platform';

type File = ReturnType<typeof skirtFile>;
function read(change: (file: File) => unknown = () => {}, file = skirtFile()) {
  change(file);
  return readGarmentCode(JSON.stringify(file), 'skirt_specification.json');
}

test('units scale shapes and places alike, and a figure centred on its chest is stood on the floor', () => {
  const standing = read();
  expect(standing.name).toBe('skirt');
  expect(panelArea(draftPattern(standing).panels[0])).toBeCloseTo(0.53 * 0.5, 9);
  expect(read(undefined, skirtFile({ soles: -112.1 })).panels[0].placement.position[1]).toBeCloseTo(1.05, 9);
  const halved = read((file) => (file.properties.units_in_meter = 200), skirtFile({ top: 210 }));
  expect(panelArea(draftPattern(halved).panels[0])).toBeCloseTo((0.53 * 0.5) / 4, 9);
  expect(halved.panels[0].placement.position).toEqual([0, 1.05, 0.1]);
});

// The hem runs 68 cm along +X, so its left is up.
test.each([
  [[0.5, -0.2], -0.068],
  [{ type: 'quadratic', params: [[0.5, 0.2]] }, 0.068],
  [
    {
      type: 'cubic',
      params: [
        [0.25, -0.1],
        [0.75, -0.1],
      ],
    },
    -0.051,
  ],
  [{ type: 'circle', params: [42.5, 0, 1] }, -0.17],
  [{ type: 'circle', params: [42.5, 0, 0] }, 0.17],
  [{ type: 'circle', params: [42.5, 1, 1] }, -0.68],
])('curvature %j lifts the middle of the hem by %d', (curvature, lift) => {
  const pattern = read((file) => (file.pattern.panels.front.edges[1].curvature = curvature));
  expect(pointAt(draftPattern(pattern).panels[0].loops[0][1].curve, 0.5)[1]).toBeCloseTo(lift - 0.5, 4);
});

test('a stitch joins start to end, unless it is right to wrong; a clockwise panel is flipped', () => {
  const pattern = read(({ pattern: { stitches, panels } }) => {
    stitches[1].push('right_wrong');
    panels.back.vertices.reverse();
  });
  expect(pattern.seams.map(({ sides }) => sides[1][0].from)).toEqual([1, 0]);
  expect(pattern.panels.map(({ flipped }) => flipped)).toEqual([false, true]);
});

test.each<[(file: File) => unknown, string]>([
  [
    ({ pattern }) => (pattern.stitches[1][1] = { panel: 'back', edge: 7 }),
    'stitch 1: panel "back" has no edge 7; its edges are 0 to 3',
  ],
  [
    ({ pattern }) => (pattern.stitches[0][0] = { panel: 'toString', edge: 0 }),
    'stitch 0: there is no panel "toString"',
  ],
  [
    ({ pattern }) => (pattern.panels.back.vertices[0] = [60, -20]),
    'panel "back", edge 0: the panel crosses itself',
  ],
  [
    ({ pattern }) => (pattern.panels.back.edges[2].endpoints = [2, 0]),
    'panel "back", edge 2: the outline is open',
  ],
  [({ pattern }) => pattern.panels.back.vertices.pop(), 'panel "back", edge 2: there is no vertex 3'],
  [
    ({ pattern }) => (pattern.panels.front.edges[1].curvature = { type: 'circle', params: [5, 0, 1] }),
    'radius 5 cannot reach',
  ],
  [
    ({ pattern }) => (pattern.panels.front.edges[1].curvature = { type: 'spline' }),
    'pattern.panels.front.edges[1].curvature: expected [u, v]',
  ],
  [(file) => Object.assign(file, { properties: {} }), 'properties.units_in_meter'],
  [(file) => Object.assign(file, { pattern: [] }), 'it is not a GarmentCode pattern'],
])('names the place and the cause of fault %#', (change, message) => {
  expect(() => read(change)).toThrow(message);
  expect(() => read(change)).toThrow(/^skirt_specification.json: /);
});

test('a file cut short anywhere says so, with its line', () => {
  const text = JSON.stringify(skirtFile(), null, 1);
  for (let length = 1; length < text.length; length += 7) {
    expect(() => readGarmentCode(text.slice(0, length), 'a.json')).toThrow(
      /^a.json: line \d+, column \d+: the file ends too soon/,
    );
  }
  expect(() => readGarmentCode('{"a": 1,}', 'a.json')).toThrow('column 9: the JSON is broken');
  expect(() => readGarmentCode('v 0 0 0', 'a.json')).toThrow('it is not JSON');
  expect(() => readGarmentCode('{\n"a": 1 "b": 2}', 'a.json')).toThrow(
    'line 2, column 8: the JSON is broken: comma expected',
  );
});

test('any value in any place is read or refused with an InputError', () => {
  const text = JSON.stringify(skirtFile());
  const numbers = [...text.matchAll(/-?\d+/g)];
  fc.assert(
    fc.property(
      fc.constantFrom(...numbers),
      fc.oneof(fc.integer({ min: -99, max: 99 }), fc.jsonValue({ maxDepth: 1 })),
      (match, value) => {
        const changed =
          text.slice(0, match.index) + JSON.stringify(value) + text.slice(match.index + match[0].length);
        try {
          return readGarmentCode(changed, 'a.json').panels.length === 2;
        } catch (error) {
          return error instanceof InputError;
        }
      },
    ),
    { seed: 4, numRuns: 500 },
  );
});

const samples = join(repository, '../shared/samples/garments');
describe.skipIf(!existsSync(samples))('files written by GarmentCode (skipped without ../shared)', () => {
  test('have the panels, stitches and area that their notes give', () => {
    const notes = readFileSync(join(samples, 'SOURCES.md'), 'utf8');
    const rows = [
      ...notes.matchAll(
        /^\| `(\S+\.json)` .*\| (\d+) panels \((\d+) clockwise\), (\d+) stitches .* area (\d+) cm2/gm,
      ),
    ];
    expect(rows).toHaveLength(11);
    for (const [, file, panels, clockwise, stitches, area] of rows) {
      const draft = draftPattern(readGarmentCode(readFileSync(join(samples, file), 'utf8'), file));
      const counts = [
        draft.panels.length,
        draft.panels.filter(({ flipped }) => flipped).length,
        draft.seams.length,
      ];
      expect(counts, file).toEqual([+panels, +clockwise, +stitches]);
      expect(
        draft.panels.reduce((sum, panel) => sum + panelArea(panel), 0),
        file,
      ).toBeCloseTo(+area / 1e4, 3);
    }
  });
});
