import { expect, test } from 'vitest';
import { cutAreas, gradedTop, mismatch, read, write } from '../../../support/pattern-files';

const drawing = (body: string, size = 'width="1000mm" height="1000mm" viewBox="0 0 1000 1000"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${size}>${body}</svg>`;
const areas = async (content: string) => cutAreas((await read(content, 'a.svg')).pattern);

test('our own file comes back with its allowances, fold, marks and facts, and without the other sizes', async () => {
  const pattern = gradedTop();
  const { pattern: again, warnings } = await read((await write(pattern, { format: 'svg' })).bytes, 'top.svg');
  expect(warnings).toEqual([]);
  expect(mismatch(cutAreas(again), cutAreas(pattern))).toBeLessThan(0.001);
  const [front, sleeve] = again.panels;
  expect(front).toMatchObject({
    name: 'Front',
    allowance: 0.01,
    fold: expect.any(String),
    labels: [{ text: 'Fuse here' }],
  });
  expect([front.holes, front.lines, front.drills].map((each) => each!.length)).toEqual([1, 1, 1]);
  expect(front.outline.flatMap(({ notchKind }) => notchKind ?? [])).toEqual(['castle']);
  expect(sleeve).toMatchObject({ pair: true, material: 'Lace', allowance: 0.015 });
});

test.each([
  ['width="100cm" height="100cm" viewBox="0 0 500 500"', 0.002],
  ['width="40in" height="40in" viewBox="0 0 1000 1000"', 0.001016],
  ['width="2000pt" height="2000pt" viewBox="0 0 1000 1000"', 0.0254 / 36],
  ['viewBox="0 0 1000 1000"', 0.0254 / 96],
])('the scale follows %s', async (size, scale) => {
  const { pattern, warnings } = await read(drawing('<rect width="300" height="400"/>', size), 'a.svg');
  expect(mismatch(cutAreas(pattern), [300 * 400 * scale ** 2])).toBeLessThan(1e-6);
  expect(warnings.some((text) => /no size in real units/.test(text))).toBe(!size.includes('width'));
});

test('every kind of shape is read, through nested transforms, and what is hidden or background is not', async () => {
  const body = `<rect width="1000" height="1000"/><defs><path id="tab" d="m0 0h100v50h-100z"/></defs>
    <g transform="translate(200 200) rotate(30)"><g transform="scale(2 1)"><circle r="50"/></g></g>
    <polygon points="500,0 700,0 600,300"/><use xlink:href="#tab" x="800" y="800"/>
    <path d="M0 600q150-200 300 0"/><line x1="0" y1="600" x2="300" y2="600"/>
    <rect x="500" y="500" width="99" height="99" style="display: none"/>`;
  expect(
    mismatch(await areas(drawing(body)), [Math.PI * 0.005, 0.03, 0.005, (2 / 3) * 0.3 * 0.1]),
  ).toBeLessThan(0.002);
});

test('an outline inside another is its sewing line, a subpath a hole, and a layer’s label its name', async () => {
  const body = `<g id="Back_x20_yoke"><path id="path12" d="M0 0H420V320H0Z M100 100h50v50h-50z"/><rect x="10" y="10" width="400" height="300"/></g>`;
  const { pattern } = await read(drawing(body), 'a.svg');
  expect(pattern.panels).toMatchObject([{ name: 'Back yoke', allowance: 0.01, holes: [expect.anything()] }]);
});

test('bare strokes, as Seamly and Valentina draw them, give the notches, the grain, the name and the count', async () => {
  const body = `<path d="M0 0L420 0L420 520L0 520L0 0"/><path d="M10 10L410 10L410 510L10 510L10 10"/>
    <path d="M110 0L110 5 M420 260L415 260 M415 257L415 263 M410 260L405 260"/>
    <path d="M200 300L201 294L206 299L200 300L300 200L299 206L294 201L300 200"/><path d="M50 400L150 400"/>
    <text x="50" y="50">A</text><text x="50" y="70">Side front</text><text x="50" y="90">Cut 2 of fabric</text>`;
  const [panel] = (await read(drawing(body), 'a.svg')).pattern.panels;
  expect(panel).toMatchObject({ name: 'Side front', pair: true, grain: expect.closeTo(-Math.PI / 4, 5) });
  expect(panel.outline.flatMap(({ notches = [] }) => notches)).toEqual([
    expect.closeTo(0.25, 6),
    expect.closeTo(0.5, 6),
  ]);
  expect([panel.lines!.length, panel.material, panel.quantity]).toEqual([1, undefined, undefined]);
});

test('letters that were turned into paths are neither holes nor drill holes, and a line’s name is not its piece’s', async () => {
  const letter = (x: number) => `<path d="M${x} 100h6v11h-6z m2 2h2v7h-2z"/>`;
  const body = `<g><path id="cutline" d="M0 0H400V500H0Z"/>${letter(50)}<circle cx="90" cy="300" r="2"/>
    <g id="text12" aria-label="Back">${letter(150)}</g><path id="grainline" d="M200 400L300 300"/></g>`;
  const [panel] = (await read(drawing(body), 'a.svg')).pattern.panels;
  expect(panel).toMatchObject({ name: 'Back', grain: expect.closeTo(-Math.PI / 4, 5) });
  expect([panel.holes, panel.lines, panel.drills!.length]).toEqual([undefined, undefined, 1]);
});

test.each([
  ['', 'a.svg: the file is empty'],
  ['<html/>', 'not an SVG drawing'],
  [drawing('\n<g>\n<rect width="300" height="400"/>'), /a\.svg: line \d: it is not well-formed/],
  [drawing('\n\n<path d="M0 0L5"/>'), 'a.svg: line 3: this path cannot be read'],
  [drawing('<path d="M0 0L500 0L500 400"/>'), /no closed outline.*One line is open/],
])('bad file %#: the error names place and cause', (content, message) =>
  expect(read(content, 'a.svg')).rejects.toThrow(message),
);
