import { describe, expect, test } from 'vitest';
import { MARGIN, papers, tileOf } from '../../../../src-core/formats/patterns/pdf/tiles';
import { previewPattern } from '../../../../src-core/formats/patterns/write';
import { curveLength, pointAt, polyline, type Point } from '../../../../src-core/pattern/curve';
import { draftPattern, panelArea, rangeLength } from '../../../../src-core/pattern/draft';
import { ring, sizeOf } from '../../../../src-core/pattern/polylines';
import {
  gradedTop,
  hasPoppler,
  measureTestSquare,
  mismatch,
  pdfText,
  piecesOf,
  rasterise,
  read,
  write,
} from '../../../support/pattern-files';
import { panelOf, patternOf, rectangle } from '../../../support/patterns';

const sampleSize = { sizes: [{ name: 'M', inputs: {} }], sample: 0 };
const NAMES = ['<b>&amp; "x" ]]>', 'Piece Name: \\U+0041 %%d ^J', 'Ärmel Рукав (1)', '前身頃', '=1+1'];
const named = () =>
  patternOf(
    NAMES.map((name, index) => panelOf(`p${index}`, rectangle(0.3, 0.2), { name })),
    [],
    { name: NAMES[0] },
  );

describe.skipIf(!hasPoppler)('PDF, as Poppler reads it (skipped without pdftoppm)', () => {
  test.each(['a4', 'letter', undefined] as const)('on %s the test square measures 100 mm', async (paper) => {
    const { bytes } = await write(gradedTop(), { format: 'pdf', paper, ...sampleSize });
    for (const side of measureTestSquare(bytes)) expect(Math.abs(side - 100)).toBeLessThan(0.21);
  });

  test('the tiles, laid frame to frame, have ink all along every cut line', async () => {
    const options = { format: 'pdf', paper: 'letter', ...sampleSize } as const;
    const [{ pieces, tiles }] = previewPattern(gradedTop(), options).sheets;
    const { bytes } = await write(gradedTop(), options);
    const pages = tiles.map((_, index) => rasterise(bytes, index + 2, 3));
    expect(Math.abs(pages[0].width - papers.letter[0] * 3000)).toBeLessThan(1);
    const points = pieces.flatMap(({ cut }) =>
      Array.from({ length: 200 }, (_, step) => pointAt(ring(cut), step / 200)),
    );
    const missed = points.filter((point) => {
      const page = tiles.findIndex(({ low }) =>
        point.every((value, axis) => value >= low[axis] && value < low[axis] + tileOf('letter')[axis]),
      );
      const [x, y] = point.map((value, axis) => value - tiles[page].low[axis] + MARGIN);
      const [column, row] = [x, papers.letter[1] - y].map((length) => Math.floor(length * 3000));
      return ![
        [0, 0],
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ].some(([right, down]) => pages[page].ink(column + right, row + down));
    });
    expect(missed).toEqual([]);
  });

  test('names stay text', async () => {
    const text = pdfText((await write(named(), { format: 'pdf' })).bytes);
    for (const name of NAMES) expect(text).toContain(name);
  });
});

test.each(['dxf', 'svg', 'json'] as const)('names stay text in %s', async (format) => {
  const { pattern } = await read((await write(named(), { format })).bytes, `a.${format}`);
  expect(pattern.panels.map(({ name }) => name)).toEqual(NAMES);
});

test('a line break or a control character in a name starts no record or command', async () => {
  const pattern = patternOf([panelOf('a', rectangle(0.3, 0.2), { name: 'A\n0\nEOF\x03PD0,0;' })]);
  expect((await read((await write(pattern, { format: 'dxf' })).bytes, 'a.dxf')).pattern.panels[0].name).toBe(
    'A 0 EOF PD0,0;',
  );
  const plot = new TextDecoder().decode((await write(pattern, { format: 'hpgl' })).bytes);
  expect(plot.split('\x03').filter((part) => !part.includes('LB'))).toHaveLength(1);
  expect(plot).toContain('LBA?0?EOF?PD0,0;\x03');
});

test('HPGL draws the cut line with pen 1, at 40 units a millimetre', async () => {
  const pattern = patternOf([panelOf('a', rectangle(0.3, 0.2), { allowance: 0.01 })]);
  const plot = new TextDecoder().decode((await write(pattern, { format: 'hpgl' })).bytes);
  const [, start, rest] = /SP1;LT;PU([\d,]+);\nPD([\d,]+);/.exec(plot)!;
  const points = `${start},${rest}`.match(/\d+,\d+/g)!.map((pair) => pair.split(',').map(Number) as Point);
  expect(sizeOf(points).sort((a, b) => a - b)).toEqual([220 * 40, 320 * 40]);
  expect(curveLength(polyline(points))).toBe(1080 * 40);
});

test('the measurement sheet has a column for each size, and no name that a spreadsheet would run', async () => {
  const pattern = gradedTop();
  pattern.panels[0].name = '=Front';
  const rows = new TextDecoder().decode((await write(pattern, { format: 'csv' })).bytes).split('\r\n');
  expect(rows[0]).toBe('"Piece","Measurement","Unit","S","M","L","XL"');
  expect(rows).toContain(`"'=Front","Edge hem","cm",25.80,27.00,28.20,29.40`);
  expect(rows).toContain(`"'=Front","Width across the grain","cm",51.60,54.00,56.40,58.80`);
});

test('GarmentCode gets a stitch for each part of a seam that joins one edge to several', async () => {
  const pattern = gradedTop();
  const armhole = { panel: 'front', edge: 'armhole', from: 0, to: 1 };
  pattern.seams.push({
    id: 'cap',
    sides: [
      [{ panel: 'sleeve', edge: 'cap', from: 0.5, to: 0 }],
      [armhole, { ...armhole, edge: 'shoulder', to: 0.3 }],
    ],
    symmetric: true,
  });
  const { bytes, warnings } = await write(pattern, { format: 'json' });
  expect(warnings).toEqual(['GarmentCode has no holes; they are left out.']);
  const [before, after] = [pattern, (await read(bytes, 'a.json')).pattern].map((each) => draftPattern(each));
  const sewn = ({ seams }: typeof before) =>
    [0, 1].map((side) =>
      seams.flatMap(({ sides }) => sides[side]).reduce((sum, range) => sum + rangeLength(range), 0),
    );
  expect(mismatch(sewn(after), sewn(before))).toBeLessThan(0.003);
  expect(mismatch(after.panels.slice(1).map(panelArea), before.panels.slice(1).map(panelArea))).toBeLessThan(
    0.002,
  );
});

test('a panel that cannot be cut is left out with its reason, and the rest is written', async () => {
  const pattern = gradedTop();
  pattern.panels[0].outline[1].start[0] = 'chest /';
  const { bytes, warnings } = await write(pattern, { format: 'svg' });
  expect(warnings).toEqual([expect.stringMatching(/^Front is left out\..*panel "front", edge/)]);
  expect(piecesOf((await read(bytes, 'a.svg')).pattern).map(({ name }) => name)).toEqual(['Sleeve']);
});
