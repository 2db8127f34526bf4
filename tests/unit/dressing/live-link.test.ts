import { unzipSync, zipSync } from 'fflate';
import { beforeAll, expect, test, vi } from 'vitest';
import { boundsOf, distance } from '../../../src-core/body/vectors';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { garmentCommand, resew } from '../../../src-core/dressing/commands';
import { wornDraft } from '../../../src-core/dressing/cutting';
import { createGarment } from '../../../src-core/dressing/garment';
import { patternPlaceAt, placeOnCloth } from '../../../src-core/dressing/looks/on-cloth';
import { stitchesOf } from '../../../src-core/dressing/refitting/stitches';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { editPattern } from '../../../src-core/pattern/editing/bench';
import { cutAlong } from '../../../src-core/pattern/editing/cutting';
import { patternSchema } from '../../../src-core/pattern/pattern';
import { figures } from '../../support/figures';
import { dresser, open } from '../../support/fitting';
import { loopOf, patternOf, rectangle } from '../../support/patterns';

const on = (point) => ({ position: [0, 0, 0], rotation: [0, 0, 0], point });
const half = (id, point) => ({
  id,
  name: id,
  fold: 'centre',
  flipped: id === 'back',
  placement: on(point),
  outline: [
    { id: 'waist', start: [0, 0], rule: 'waist' },
    { id: 'side', start: [0.19, 0.02], rule: 'waist' },
    { id: 'hem', start: [0.36, -0.4], rule: 'hem' },
    { id: 'centre', start: [0, -0.44], rule: 'hem' },
  ],
});
const range = (panel, edge, from = 0, to = 1) => ({ panel, edge, from, to });
const skirt = patternOf(
  [half('front', 'skirtFront'), half('back', 'skirtBack')],
  [{ id: 'side', symmetric: true, sides: [[range('front', 'side')], [range('back', 'side')]] }],
  {
    grading: {
      sizes: ['Short', 'Long'],
      sample: 'Short',
      rules: {
        waist: [
          [0, 0],
          [0, 0],
        ],
        hem: [
          [0, 0],
          [0, -0.1],
        ],
      },
    },
  },
);
const wearing = (pattern) =>
  createScene([
    {
      ...createCharacter('She', figures.average),
      garments: [createGarment(pattern, { id: 'skirt', fabric: 'cotton-twill', spacing: 0.025 })],
    },
  ]);
const edit = (change) => garmentCommand('Edit', 'skirt', ({ pattern }) => change(pattern));
const at = (drape, panel, point, mirrored = false) =>
  placeOnCloth(drape, { panel, mirrored, point })!.position;
const ids = (drape) => wornDraft(drape).panels.map(({ id }) => id);

let dressed;
beforeAll(async () => {
  const { history, rest } = await open(wearing(skirt));
  await rest();
  dressed = history.scene;
});

/** Makes an edit, and checks that the garment was not laid out again and that its back stayed where it was. */
async function carried(command) {
  const session = await open(dressed);
  const before = session.drape();
  const layOut = vi.spyOn(dresser, 'layOut').mockClear();
  session.history.execute(command);
  await session.room.working;
  expect(
    distance(at(session.drape(), 'back', [0.05, -0.05]), at(before, 'back', [0.05, -0.05])),
  ).toBeLessThan(0.015);
  const settle = async () => {
    await session.rest();
    expect(stitchesOf(session.drape(), 'open')).toHaveLength(0);
    expect(layOut.mock.calls).toHaveLength(0);
    return session.drape();
  };
  return { ...session, before, settle };
}

test('panels that are dropped on points hang from the waist, right side out', () => {
  const { drape } = dressed.characters[0].garments[0];
  expect(boundsOf(drape.positions).high[1]).toBeGreaterThan(0.95);
  expect(
    placeOnCloth(drape, { panel: 'front', mirrored: false, point: [0.02, -0.05] })!.normal[2],
  ).toBeGreaterThan(0.6);
  expect(
    placeOnCloth(drape, { panel: 'back', mirrored: false, point: [0.02, -0.05] })!.normal[2],
  ).toBeLessThan(-0.6);
});

test('a place on the cloth is found again in the pattern, on either side of a fold', () => {
  const { drape } = dressed.characters[0].garments[0];
  const seen = new Set();
  for (let triangle = 0; triangle < drape.mesh.triangles.length / 3; triangle += 37) {
    const corners = [...drape.mesh.triangles.subarray(triangle * 3, triangle * 3 + 3)];
    const middle = [0, 1, 2].map((axis) =>
      corners.reduce((sum, vertex) => sum + drape.positions[vertex * 3 + axis] / 3, 0),
    );
    const place = patternPlaceAt(drape, triangle, middle);
    expect(place.point[0]).toBeGreaterThan(-1e-6);
    expect(distance(placeOnCloth(drape, place)!.position, middle)).toBeLessThan(1e-5);
    seen.add(`${place.panel} ${place.mirrored}`);
  }
  expect(seen.size).toBe(4);
});

test.each([
  [
    'moved points',
    edit(({ panels }) =>
      panels.forEach(({ outline }) => outline.slice(2).forEach(({ start }) => (start[1] -= 0.1))),
    ),
  ],
  ['a graded size', garmentCommand('Grade', 'skirt', (garment) => (garment.grade = 'Long'))],
  [
    'moved points and a split edge',
    edit(({ panels }) => {
      for (const { outline } of panels) for (const { start } of outline.slice(2)) start[1] -= 0.1;
      panels[0].outline.splice(1, 0, { id: 'outerWaist', start: [0.095, 0.01] });
    }),
  ],
])('%s lower the hem by as much', async (_, command) => {
  const { before, settle } = await carried(command);
  const drop = at(before, 'front', [0.01, -0.44])[1] - at(await settle(), 'front', [0.01, -0.54])[1];
  expect(Math.abs(drop - 0.1)).toBeLessThan(0.015);
});

test('a new dart closes on the running drape, and undo brings back the cloth before it', async () => {
  const { history, room, drape, before, settle } = await carried(
    edit(({ panels: [front], seams }) => {
      front.outline.splice(
        1,
        0,
        ...loopOf(
          [
            [0.09, 0.009],
            [0.1, -0.09],
            [0.11, 0.011],
          ],
          'dart',
        ),
      );
      seams.push({
        id: 'dart',
        symmetric: true,
        sides: [[range('front', 'dart0')], [range('front', 'dart1', 1, 0)]],
      });
    }),
  );
  expect(stitchesOf(drape(), 'open').length).toBeGreaterThan(0);
  const after = await settle();
  expect(distance(at(after, 'front', [0.09, 0.009]), at(after, 'front', [0.11, 0.011]))).toBeLessThan(1e-4);
  history.undo();
  await room.working;
  expect(drape().positions).toEqual(before.positions);
});

test('a panel that is cut in two keeps its cloth, and its parts start side by side when it is sewn again', async () => {
  const cut = editPattern(skirt, {}, (bench) => {
    const [front] = bench.pattern.panels;
    front.lines = [{ edges: [{ id: 'knife', start: [0.1, 0.1] }], end: [0.15, -0.5] }];
    cutAlong(bench, front, front.lines[0]);
  }).pattern;
  const { history, room, drape, settle } = await carried(edit((pattern) => Object.assign(pattern, cut)));
  expect(stitchesOf(drape(), 'open')).toHaveLength(0);
  expect(ids(await settle())).toHaveLength(4);
  history.execute(resew('Arrange', 'skirt', { unsewn: true }));
  await room.working;
  const heights = room.worn.get('skirt').laidOut.panels.map(({ centre }) => centre[1]);
  expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.05);
});

test('a pocket needs no place of its own, and lies outside its host', async () => {
  const { settle } = await carried(
    edit(({ panels, seams }) => {
      panels[0].lines = [
        {
          edges: loopOf(
            [
              [0.05, -0.08],
              [0.05, -0.2],
              [0.17, -0.2],
            ],
            'l',
          ),
          end: [0.17, -0.08],
        },
      ];
      panels.push({ id: 'pocket', name: 'Pocket', outline: rectangle(0.12, 0.12) });
      const own = ['e3', 'e0', 'e1'].map((edge) => range('pocket', edge));
      seams.push({ id: 'pocket', sides: [own, ['l0', 'l1', 'l2'].map((edge) => range('front', edge))] });
    }),
  );
  const after = await settle();
  const host = placeOnCloth(after, { panel: 'front', mirrored: false, point: [0.11, -0.13] })!;
  const over = at(after, 'pocket', [0.06, 0.07]).reduce(
    (sum, value, axis) => sum + (value - host.position[axis]) * host.normal[axis],
    0,
  );
  expect(over).toBeGreaterThan(0.001);
  expect(over).toBeLessThan(0.02);
});

test('a new panel waits where it is dropped, and joins the garment when it is sewn', async () => {
  const { history, room, drape, step, settle } = await carried(
    edit(({ panels }) =>
      panels.push({
        id: 'band',
        name: 'Band',
        outline: rectangle(0.76, 0.04),
        placement: on('waistbandFront'),
      }),
    ),
  );
  const dropped = at(drape(), 'band', [0.38, 0.02]);
  for (let frame = 0; frame < 20; frame++) await step();
  expect(distance(at(drape(), 'band', [0.38, 0.02]), dropped)).toBeLessThan(0.001);
  const waist = (panel, mirrored, ...ends) => ({ ...range(panel, 'waist', ...ends), mirrored });
  const around = [
    waist('back', true, 0, 1),
    waist('front', true, 1, 0),
    waist('front', false, 0, 1),
    waist('back', false, 1, 0),
  ];
  history.execute(edit(({ seams }) => seams.push({ id: 'band', sides: [[range('band', 'e0')], around] })));
  await room.working;
  const after = await settle();
  expect(distance(at(after, 'band', [0.38, 0]), at(after, 'front', [0, 0]))).toBeLessThan(0.001);
});

test('unplaced, hidden and faulty panels are left out in silence, and a worn one keeps its last sound shape', async () => {
  const { history, room, drape, before, settle } = await carried(
    edit(({ panels, seams }) => {
      panels.push(
        { id: 'loose', name: 'Loose', outline: rectangle(0.1, 0.1) },
        { id: 'hidden', name: 'Hidden', outline: rectangle(0.1, 0.1), placement: on('front'), hidden: true },
        { id: 'faulty', name: 'Faulty', outline: rectangle('nonsense', 0.1), placement: on('back') },
      );
      for (const id of ['loose', 'hidden', 'faulty'])
        seams.push({ id, sides: [[range(id, 'e0')], [range('front', 'hem')]] });
    }),
  );
  const gesture = history.begin('Drag');
  for (const y of [0.1, 0.2, 0.3]) {
    gesture.update(edit(({ panels }) => (panels[0].outline[2].start = [0.1, y])));
    await room.working;
    expect(drape().mesh.flat).toEqual(before.mesh.flat);
  }
  gesture.commit();
  expect(ids(await settle())).toEqual(['front', 'back']);
});

test('an empty pattern waits for its first panel', async () => {
  const { history, room, messages } = await open(
    wearing(patternSchema.parse({ name: 'New', panels: [], seams: [] })),
  );
  expect([room.worn.size, room.unfinished]).toEqual([0, false]);
  history.execute(edit(({ panels }) => panels.push(skirt.panels[0])));
  await room.working;
  expect(ids(room.worn.get('skirt'))).toEqual(['front']);
  expect(messages).toEqual([]);
});

test('a frozen panel stays still while the rest falls away from it', async () => {
  const { drape, before, step } = await carried(
    edit((pattern) => {
      pattern.panels[0].frozen = true;
      pattern.seams[0].symmetric = false;
    }),
  );
  for (let frame = 0; frame < 40; frame++) await step();
  const moved = (panel) =>
    Math.max(
      ...[false, true].map((side) =>
        distance(at(drape(), panel, [0.19, 0], side), at(before, panel, [0.19, 0], side)),
      ),
    );
  expect(moved('front')).toBeLessThan(0.005);
  expect(moved('back')).toBeGreaterThan(0.025);
});

test('a drape from before patterns could be edited follows an edit too', async () => {
  const files = unzipSync(writeProject(dressed));
  const document = JSON.parse(new TextDecoder().decode(files['document.json']));
  const { drape: stored } = document.scene.characters[0].garments[0];
  delete stored.pattern;
  delete stored.mesh.segments;
  files['document.json'] = new TextEncoder().encode(JSON.stringify({ ...document, formatVersion: 2 }));
  const { history, room, drape, sewings } = await open(readProject(zipSync(files), 'old.galatea').scene);
  const before = boundsOf(drape().positions).low[1];
  history.execute(edit(({ panels }) => (panels[0].outline[3].start[1] -= 0.1)));
  await room.working;
  expect(before - boundsOf(drape().positions).low[1]).toBeGreaterThan(0.06);
  expect(sewings).toEqual([]);
});
