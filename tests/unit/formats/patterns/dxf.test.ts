import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../../src-core/input-error';
import { distance } from '../../../../src-core/pattern/curve';
import { draftPattern, panelArea } from '../../../../src-core/pattern/draft';
import { patternSchema } from '../../../../src-core/pattern/pattern';
import { cutAreas, gradedTop, mismatch, piecesOf, read, write } from '../../../support/pattern-files';

const record = (type: string, ...groups: (string | number)[]) => [0, type, ...groups].join('\n');
const text = (words: string, layer = 1, [x, y] = [0, 0]) => record('TEXT', 8, layer, 10, x, 20, y, 1, words);
const line = (layer: number | string, ...[x, y, x2, y2]: number[]) =>
  record('LINE', 8, layer, 10, x, 20, y, 11, x2, 21, y2);
const polyline = (layer: number | string, closed: number, ...points: number[][]) =>
  [
    record('POLYLINE', 8, layer, 70, closed),
    ...points.map(([x, y]) => record('VERTEX', 8, layer, 10, x, 20, y)),
    record('SEQEND'),
  ].join('\n');
const box = (layer: number | string, x: number, y: number, width: number, height: number) =>
  polyline(layer, 1, [x, y], [x + width, y], [x + width, y + height], [x, y + height]);
const section = (name: string, parts: string[]) => [record('SECTION', 2, name), ...parts, record('ENDSEC')];
const file = (blocks: Record<string, string[]>, entities = [text('Units: METRIC')]) =>
  [
    ...section(
      'BLOCKS',
      Object.entries(blocks).flatMap(([name, parts]) => [
        record('BLOCK', 2, name),
        ...parts,
        record('ENDBLK'),
      ]),
    ),
    ...section('ENTITIES', [...Object.keys(blocks).map((name) => record('INSERT', 2, name)), ...entities]),
    record('EOF'),
  ].join('\n');
const one = (...parts: string[]) => file({ A: [text('Piece Name: A'), ...parts] });
const areas = async (content: string | Uint8Array, options = {}) =>
  cutAreas((await read(content, 'a.dxf', options)).pattern);

test.each([
  ['DXF-AAMA', {}],
  ['ASTM in inches', { dialect: 'astm', unit: 'in' }],
  ['DXF-AAMA with a rule table', { ruleTable: true }],
  ['ASTM with a rule table', { dialect: 'astm', ruleTable: true }],
] as const)('%s keeps every size, allowance, notch, mark and grain', async (_, options) => {
  const pattern = gradedTop();
  const { bytes, rules } = await write(pattern, { format: 'dxf', ...options });
  expect(bytes.every((byte) => byte < 128)).toBe(true);
  const { pattern: again, warnings } = await read(bytes, 'top.dxf', {
    rules: rules && { name: 'top.rul', bytes: rules },
  });
  expect(warnings).toEqual([]);
  expect(patternSchema.parse(again).grading).toMatchObject({ sizes: pattern.grading!.sizes, sample: 'M' });
  for (const size of pattern.grading!.sizes)
    expect(mismatch(cutAreas(again, size), cutAreas(pattern, size))).toBeLessThan(0.002);

  const [front, sleeve] = again.panels;
  expect(front).toMatchObject({
    name: 'Front',
    allowance: 0.01,
    fold: expect.any(String),
    labels: [{ text: 'Fuse here' }],
  });
  expect(front.outline.filter(({ allowance }) => allowance)).toMatchObject([
    { allowance: 0.03, corner: 'mirror' },
  ]);
  expect([front.holes, front.lines, front.drills].map((each) => each!.length)).toEqual([1, 1, 1]);
  expect(sleeve).toMatchObject({
    pair: true,
    material: 'Lace',
    allowance: 0.015,
    grain: expect.closeTo(0.5, 3),
  });
  const [before, after] = [pattern, again].map((each) => piecesOf(each)[0]);
  const notches = ({ notches, drills }: typeof before) =>
    notches.map(({ at }) => distance(at, drills[0])).sort();
  expect(mismatch(notches(after), notches(before))).toBeLessThan(0.003);
  expect(after.notches.some(({ kind }) => kind === 'castle')).toBe('dialect' in options);
});

test('a file whose rule table is missing opens in its sample size, and says so', async () => {
  const { bytes } = await write(gradedTop(), { format: 'dxf', ruleTable: true });
  expect(await read(bytes, 'top.dxf')).toMatchObject({
    needsRules: true,
    pattern: { grading: { sizes: ['M'] } },
  });
  const rules = {
    name: 'top.rul',
    bytes: new TextEncoder().encode('SIZE LIST: S M\nSAMPLE SIZE: M\nRULE: DELTA 1\n0,0\n'),
  };
  await expect(read(bytes, 'top.dxf', { rules })).rejects.toThrow(
    'top.rul: line 3: rule 1 has 2 numbers; 2 sizes need 4',
  );
});

test('points between two ruled ones share their grade', async () => {
  const outline = polyline(1, 1, [0, 0], [200, 0], [400, 0], [400, 500], [0, 500]);
  const numbers = [
    text('# 1', 2, [0, 0]),
    text('# 2', 2, [400, 0]),
    text('# 2', 2, [400, 500]),
    text('# 1', 2, [0, 500]),
  ];
  const table =
    'UNITS: ENGLISH\nSIZE LIST: 8 10 12\nSAMPLE SIZE: 10\nRULE: DELTA 1 0,0 0,0 0,0\nRULE: DELTA 2\n-1.0, 0\n0, 0\n1.0, 0\nEND';
  const { pattern } = await read(one(outline, ...numbers), 'a.dxf', {
    rules: { name: 'a.rul', bytes: new TextEncoder().encode(table) },
  });
  expect(cutAreas(pattern, '12')[0]).toBeCloseTo(0.4254 * 0.5, 6);
  expect(Object.keys(pattern.grading!.rules)).toEqual(['1', '2']);
});

test('strokes in any order and direction make one outline', async () => {
  const strokes = [
    [0, 0, 400, 0],
    [400, 0, 400, 500],
    [400, 500, 0, 500],
    [0, 500, 0, 0],
  ];
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(strokes, { minLength: 4 }), fc.nat(15), async (shuffled, turned) => {
      const lines = shuffled.map(([a, b, c, d], index) =>
        (turned >> index) & 1 ? line(1, c, d, a, b) : line(1, a, b, c, d),
      );
      expect(await areas(one(...lines))).toEqual([expect.closeTo(0.2, 9)]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('sizes with other numbers of points, starts and windings are matched by their corners', async () => {
  const fan = (radius: number, count: number) => [
    [0, 0],
    ...Array.from({ length: count + 1 }, (_, step) =>
      [Math.cos, Math.sin].map((along) => radius * along((step * Math.PI) / 2 / count)),
    ),
  ];
  const block = (size: string, points: number[][]) => [
    text('Piece Name: Fan'),
    text(`Size: ${size}`),
    polyline(1, 1, ...points),
  ];
  const content = file(
    {
      S: block('S', fan(450, 31).reverse()),
      M: block('M', fan(500, 40)),
      L: block('L', [...fan(560, 47).slice(5), ...fan(560, 47).slice(0, 5)]),
    },
    [text('Units: METRIC'), text('Sample Size: M')],
  );
  const { pattern, warnings } = await read(content, 'a.dxf');
  expect(warnings).toEqual([]);
  expect(
    mismatch(
      ['S', 'M', 'L'].map((size) => cutAreas(pattern, size)[0]),
      [0.45, 0.5, 0.56].map((radius) => (Math.PI * radius ** 2) / 4),
    ),
  ).toBeLessThan(0.002);
});

test('a half piece that is left open along its mirror line is cut on the fold', async () => {
  const { pattern } = await read(
    one(polyline(1, 0, [0, 0], [200, 0], [150, 500], [0, 500]), line(6, 0, 100, 0, 400)),
    'a.dxf',
  );
  expect(piecesOf(pattern, '', true)[0].edges).toHaveLength(6);
  const whole = await read(one(box(1, -200, 0, 400, 500), line(6, 0, 0, 0, 500)), 'a.dxf');
  expect(whole.pattern.panels[0].fold).toBeUndefined();
});

test('a piece on its side is stood up, and its few curve points give the smooth curve', async () => {
  const neck = [0, 1, 2, 3, 4].map((step) => [
    700 - 80 * Math.cos((step * Math.PI) / 8),
    80 * Math.sin((step * Math.PI) / 8),
  ]);
  const marks = neck.slice(1, -1).map(([x, y]) => record('POINT', 8, 3, 10, x, 20, y));
  const outline = polyline(1, 1, [0, 250], [0, 0], ...neck, [650, 220], [480, 180], [460, 250]);
  const { pattern } = await read(one(outline, ...marks, line(7, 100, 100, 400, 100)), 'a.dxf');
  const [{ outline: edges, grain }] = pattern.panels;
  expect(edges.flatMap(({ through }) => through?.length ?? [])).toEqual([3]);
  expect([grain, edges[0].start[1]]).toEqual([0, expect.closeTo(-0.35, 9)]);
  const curve = piecesOf(pattern)[0].edges[2];
  const centre: [number, number] = [curve[0][0], curve.at(-1)![1]];
  for (const point of curve) expect(distance(point, centre)).toBeCloseTo(0.08, 4);
});

test('a dart in the sewing line is known by the cut line that passes over it', async () => {
  const sewing = polyline(14, 1, [0, 0], [400, 0], [400, 500], [215, 500], [200, 380], [185, 500], [0, 500]);
  const { pattern, warnings } = await read(one(box(1, -10, -10, 420, 520), sewing), 'a.dxf');
  expect(warnings).toEqual([]);
  expect(pattern.panels[0].outline.map(({ dart, allowance }) => dart ?? allowance)).toEqual([
    undefined,
    undefined,
    undefined,
    true,
    true,
    undefined,
    undefined,
  ]);
});

test('an allowance that the outlines include is taken off, except along a fold', async () => {
  const half = [polyline(1, 1, [0, 0], [200, 0], [200, 500], [0, 500]), line(6, 0, 500, 0, 0)];
  const content = file({
    A: [text('Piece Name: A'), ...half],
    B: [text('Piece Name: B'), box(1, 0, 0, 300, 15)],
  });
  const { pattern, warnings } = await read(content, 'a.dxf', { allowance: 0.01 });
  expect(warnings).toEqual([]);
  expect(pattern.panels.map(({ allowance }) => allowance)).toEqual([0.01, undefined]);
  expect(cutAreas(pattern)[0]).toBeCloseTo(0.1, 5);
  expect(panelArea(draftPattern(pattern).panels[0])).toBeCloseTo(0.38 * 0.48, 5);
});

test('a plain CAD drawing gives a piece for each outline, with arcs, splines and its unit', async () => {
  const header = section('HEADER', ['9\n$INSUNITS\n70\n5']).join('\n');
  const knots = [0, 0, 0, 1, 1, 1].flatMap((knot) => [40, knot]);
  const entities = [
    record('LWPOLYLINE', 8, 'Cut', 70, 1, 10, 0, 20, 0, 42, 1, 10, 40, 20, 0),
    record('CIRCLE', 8, 0, 10, 100, 20, 0, 40, 10),
    record('SPLINE', 8, 0, 71, 2, ...knots, 10, 200, 20, 0, 10, 215, 20, 60, 10, 230, 20, 0),
    line(0, 200, 0, 230, 0),
    record('ARC', 8, 0, 10, 300, 20, 0, 40, 20, 50, 0, 51, 180),
    line(0, 280, 0, 320, 0),
  ];
  const expected = [(Math.PI * 0.04) / 2, Math.PI * 0.01, (2 / 3) * 0.3 * 0.3, (Math.PI * 0.04) / 2];
  expect(mismatch(await areas(`${header}\n${file({}, entities)}`), expected)).toBeLessThan(0.004);
});

test('Seamly’s dialect: the sewing line among the internal ones, notches in strokes, and facts in words', async () => {
  const content = file({
    Flap: [
      box(1, 0, 0, 110, 50),
      box(8, 10, 10, 90, 30),
      ...[line(4, 27, 0, 30, 5), line(4, 30, 5, 33, 0)],
      ...[line(4, 70, 50, 70, 45), line(4, 67, 45, 73, 45)],
      ...['Flap', 'Lining, Cut 4', 'Press flat'].map((words) => text(words, 1, [30, 20])),
    ],
  });
  const [flap] = (await read(content, 'a.dxf')).pattern.panels;
  expect(flap).toMatchObject({ allowance: 0.01, pair: true, quantity: 2, material: 'Lining' });
  expect(flap.labels).toMatchObject([{ text: 'Press flat' }]);
  expect(flap.outline.filter(({ notches }) => notches)).toMatchObject([
    { notches: [expect.closeTo(20 / 90, 6)], notchKind: 'v' },
    { notches: [expect.closeTo(30 / 90, 6)] },
  ]);
});

test('the slight bends of a long dart are corners, so that its legs do not cross', async () => {
  const dart = [
    [199, 0],
    [199.9, 130],
    [187, 260],
    [200, 490],
    [213, 260],
    [200.1, 130],
    [201, 0],
  ];
  const { pattern } = await read(
    one(polyline(1, 1, [0, 0], ...dart, [400, 0], [400, 700], [0, 700])),
    'a.dxf',
  );
  expect(pattern.panels[0].outline.some(({ through }) => through)).toBe(false);
  expect(draftPattern(pattern).panels).toHaveLength(1);
});

test.each([1, 2])('binary DXF with group codes of %i bytes is read as its text would be', async (width) => {
  const content = one(box(1, 0, 0, 400.25, 500), record('POINT', 8, 4, 10, 90, 20, 0, 1071, 7));
  const groups = [...content.matchAll(/(.+)\n(.+)/g)].flatMap(([, digits, value]) => {
    const code = Number(digits);
    const numbers = code > 1000 ? Int32Array : code >= 60 ? Int16Array : Float64Array;
    return [
      ...(width === 2 ? [code & 255, code >> 8] : code < 255 ? [code] : [255, code & 255, code >> 8]),
      ...(code < 10 ? Buffer.from(`${value}\0`) : new Uint8Array(numbers.of(Number(value)).buffer)),
    ];
  });
  const bytes = Uint8Array.from([...Buffer.from('AutoCAD Binary DXF\r\n\x1a\0'), ...groups]);
  expect(await read(bytes, 'a.dxf')).toEqual(await read(content, 'a.dxf'));
  for (let length = 22; length < bytes.length - 10; length += 37)
    await expect(read(bytes.slice(0, length), 'a.dxf')).rejects.toThrow(InputError);
});

test('an open outline and a missing unit are reported', async () => {
  const { warnings } = await read(
    file({ A: [polyline(1, 0, [0, 0], [400, 0], [400, 500], [0, 500])] }, []),
    'a.dxf',
  );
  expect(warnings).toEqual([
    expect.stringMatching(/does not say what its unit is/),
    expect.stringMatching(/^A: its outline is open/),
  ]);
});

test('the style’s own unit outranks the header’s, which Optitex gives as metres for inches', async () => {
  const header = section('HEADER', ['9\n$INSUNITS\n70\n6']).join('\n');
  const drawing = (texts: string[]) =>
    read(`${header}\n${file({ A: [box(1, 0, 0, 30, 20)] }, texts)}`, 'a.dxf');
  expect(await drawing([text('Units: ENGLISH')])).toMatchObject({ unit: 'in', warnings: [] });
  expect(await drawing([])).toMatchObject({ unit: 'm', likelyUnit: 'in' });
});

test('names come in the code page that the file names', async () => {
  const content = `${section('HEADER', ['9\n$DWGCODEPAGE\n3\nANSI_1251']).join('\n')}\n${file({ A: [text('Piece Name: \xd0\xf3\xea\xe0\xe2'), box(1, 0, 0, 400, 500)] })}`;
  expect((await read(Buffer.from(content, 'latin1'), 'a.dxf')).pattern.panels[0].name).toBe('Рукав');
});

test.each([
  ['', 'a.dxf: the file is empty'],
  ['<svg/>', 'a.dxf: it is not a DXF file'],
  ['AutoCAD Binary DXF\r\n\x1a\0', /a\.dxf: byte 22: .*cut short/],
  [one(box(1, 0, 0, 400, 500)).slice(0, 150), 'cut short'],
  [
    one(box(1, 0, 0, 400, 500)).replace('400', 'wide'),
    /a\.dxf: line 38: group 10 of this VERTEX must be a number, not "wide"/,
  ],
  [file({}), 'no closed outline'],
])('bad file %#: the error names place and cause', (content, message) =>
  expect(read(content, 'a.dxf')).rejects.toThrow(message),
);

test('a damaged file gives a sound pattern or an InputError', async () => {
  const lines = new TextDecoder()
    .decode(
      (await write(gradedTop(), { format: 'dxf', sizes: [{ name: 'M', inputs: {} }], sample: 0 })).bytes,
    )
    .split('\r\n');
  const damage = fc.array(
    fc.tuple(
      fc.nat(lines.length - 1),
      fc.constantFrom('0', '1', '14', '-3e9', 'LINE', 'BLOCK', 'ENDBLK', ''),
    ),
    { maxLength: 12 },
  );
  await fc.assert(
    fc.asyncProperty(damage, async (edits) => {
      const content = edits
        .reduce((all, [index, value]) => all.with(index | 1, value), [...lines, ''])
        .join('\n');
      await read(content, 'a.dxf').then(
        ({ pattern }) => patternSchema.parse(pattern),
        (error) => expect(error).toBeInstanceOf(InputError),
      );
    }),
    { seed: 2, numRuns: 40 },
  );
});
