import { beforeAll, describe, expect, test } from 'vitest';
import { boundsOf, distance, vertexAt } from '../../../src-core/body/vectors';
import { characterCommand, command } from '../../../src-core/document/command';
import { createProp } from '../../../src-core/document/prop';
import { createCharacter, createScene, type Scene } from '../../../src-core/document/scene';
import { addPin, garmentCommand, keepsake, resew, wear } from '../../../src-core/dressing/commands';
import { designGarment } from '../../../src-core/dressing/designs';
import { createGarment } from '../../../src-core/dressing/garment';
import { meanStrain } from '../../../src-core/dressing/refitting/refit';
import { readGarmentCode } from '../../../src-core/formats/garment-code';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { figures } from '../../support/figures';
import { dresser, open } from '../../support/fitting';
import { skirtFile, topFile } from '../../support/patterns';

const imported = (file: object, id: string) =>
  createGarment(readGarmentCode(JSON.stringify(file), id), { id, spacing: 0.025 });
const resize = (size: object) =>
  characterCommand('Resize', 'she', ({ body }) =>
    Object.assign(body.kind === 'template' ? body.size : {}, size),
  );
const set = (values: Record<string, number>) =>
  garmentCommand('Set', 'shirt', (garment) => (garment.values = values));

let dressed: Scene;
beforeAll(async () => {
  const garments = [designGarment('t-shirt', { id: 'shirt', spacing: 0.025 })];
  const { history, rest, sewings } = await open(
    createScene([{ ...createCharacter('She', figures.average), id: 'she', garments }]),
  );
  await rest();
  expect(sewings).toEqual(['shirt']);
  expect(history.undoLabel).toBeUndefined();
  dressed = history.scene;
});

test('a saved drape opens as it was, with no sewing', async () => {
  const { room, sewings } = await open(readProject(writeProject(dressed), 'a.galatea').scene);
  expect(room.worn.get('shirt')!.positions).toEqual(dressed.characters[0].garments[0].drape!.positions);
  expect(sewings).toEqual([]);
});

describe('is carried, not sewn anew,', () => {
  test('onto a taller, fuller body, whose last value wins; undo puts it back exactly', async () => {
    const { history, room, rest, drape, sewings } = await open(dressed);
    const before = drape();
    const gesture = history.begin('Resize');
    for (const chest of [0.96, 1, 1.04]) gesture.update(resize({ chest, stature: 1.76 }));
    gesture.commit();
    await room.working;
    expect(drape().cut.size!.chest).toBeCloseTo(1.04, 2);
    expect(meanStrain(drape().mesh, drape().positions)).toBeLessThan(0.06);
    await rest();
    expect(boundsOf(drape().positions).high[1] - boundsOf(before.positions).high[1]).toBeGreaterThan(0.07);
    history.undo();
    await room.working;
    expect(drape().positions).toEqual(before.positions);
    expect(sewings).toEqual([]);
  });

  test('onto a longer cut: the hem drops by as much and the neck stays', async () => {
    const { history, room, rest, drape, sewings } = await open(dressed);
    const before = boundsOf(drape().positions);
    history.execute(set({ extraLength: 0.08 }));
    await room.working;
    const after = boundsOf(drape().positions);
    expect(before.low[1] - after.low[1]).toBeCloseTo(0.08, 1);
    expect(after.high[1]).toBeCloseTo(before.high[1], 2);
    await rest();
    expect(sewings).toEqual([]);
  });

  test('onto a finer mesh, where its pin holds the same spot', async () => {
    const { history, room, drape, sewings } = await open(dressed);
    const before = drape();
    const position = vertexAt(before.positions, 200);
    history.execute(addPin({ id: 'pin', cloth: 'shirt', vertex: 200, position }));
    history.execute(garmentCommand('Refine', 'shirt', (garment) => (garment.spacing = 0.0125)));
    await room.working;
    expect(drape().positions.length / before.positions.length).toBeGreaterThan(3);
    expect(distance(vertexAt(drape().positions, history.scene.pins[0].vertex), position)).toBeLessThan(0.01);
    expect(sewings).toEqual([]);
  });

  test('into a pose, in which the sleeve rises with the arm', async () => {
    const { history, rest, drape, sewings } = await open(dressed);
    const { positions } = drape();
    const cuff = positions.findIndex(
      (value, index) => index % 3 === 0 && value === boundsOf(positions).high[0],
    );
    const pose = { leftUpperArm: [0, 0, 0.6] as [number, number, number] };
    history.execute(characterCommand('Pose', 'she', (character) => (character.pose = pose)));
    await rest();
    expect(drape().positions[cuff + 1] - positions[cuff + 1]).toBeGreaterThan(0.04);
    expect(drape().wornOn.pose).toEqual(pose);
    expect(sewings).toEqual([]);
  });

  test('from the wardrobe onto another body, in the size that it had', async () => {
    const kept = keepsake(dressed.characters[0].garments[0], 'kept');
    const { history, rest, drape, sewings } = await open(
      createScene([{ ...createCharacter('Other', figures.small), id: 'other' }]),
    );
    history.execute(wear('other', kept, await dresser.planWearing(kept, figures.small, [], false)));
    await rest();
    expect(drape().mesh.flat).toEqual(kept.drape!.mesh.flat);
    expect(boundsOf(drape().positions).high[1]).toBeLessThan(boundsOf(kept.drape!.positions).high[1] - 0.1);
    expect(sewings).toEqual([]);
  });
});

test('a cancelled pull leaves the cloth exactly as it was', async () => {
  const { history, room, solver, step, drape } = await open(dressed);
  const { positions } = drape();
  const gesture = history.begin('Pull');
  gesture.update();
  await solver.edit({ type: 'grab', point: { cloth: 'shirt', vertex: 40 }, target: [0, 1, 0.6] });
  for (let frame = 0; frame < 10; frame++) await step();
  expect(room.worn.get('shirt')!.positions).not.toEqual(positions);
  gesture.cancel();
  await room.working;
  expect((await solver.snapshot())[0].positions).toEqual(positions);
});

test('a prop that is moved into the cloth pushes it', async () => {
  const { history, rest, drape } = await open(dressed);
  const front = () =>
    boundsOf(drape().positions.filter((_, index, all) => Math.abs(all[index - (index % 3) + 1] - 1) < 0.02))
      .high[2];
  const before = front();
  const box = createProp('Box', { kind: 'box', size: [0.5, 0.1, 0.1] }, [0, 1, before + 0.08]);
  history.execute(command('Add', ({ props }) => props.push(box)));
  await rest();
  history.execute(command('Move', ({ props }) => (props[0].position = [0, 1, before + 0.03])));
  await rest();
  expect(before - front()).toBeGreaterThan(0.02);
});

test('unsewn panels wait, move as they are told, and keep out of the solver', async () => {
  const { history, room, solver } = await open(dressed);
  history.execute(resew('Arrange', 'shirt', { unsewn: true }));
  await room.working;
  const placed = room.worn.get('shirt')!.positions;
  history.execute(
    resew('Move', 'shirt', { moves: { front: { shift: [0, 0, 0.1], quaternion: [0, 0, 0, 1] } } }),
  );
  expect(room.worn.get('shirt')!.positions[2] - placed[2]).toBeCloseTo(0.1, 5);
  await room.working;
  expect(await solver.snapshot()).toEqual([]);
});

test('a skirt goes under the shirt, which is sewn again over it; a top takes the shirt’s place', async () => {
  const worn = dressed.characters[0].garments;
  const top = imported(topFile(), 'top');
  expect((await dresser.planWearing(top, figures.average, worn, false)).replaces).toEqual(['shirt']);
  expect((await dresser.planWearing(top, figures.average, worn, true)).replaces).toEqual([]);

  const { history, solver, rest, sewings } = await open(dressed);
  const skirt = imported(skirtFile(), 'skirt');
  history.execute(wear('she', skirt, await dresser.planWearing(skirt, figures.average, worn, false)));
  await rest();
  expect(sewings).toEqual(['skirt', 'shirt']);
  expect(await solver.query('statistics', null)).toMatchObject({ crossings: 0, penetrations: 0 });
});

test('a garment sewn in the air hangs from two pins beside the figure', async () => {
  const { history, step, drape } = await open(dressed);
  history.execute(resew('Air', 'shirt', { inAir: true }));
  while ((await step()).phase !== 'moving');
  expect(history.scene.pins).toHaveLength(2);
  const { low, high } = boundsOf(drape().positions);
  expect(low[0]).toBeGreaterThan(0.6);
  expect(high[1]).toBeGreaterThan(1.2);
});

test('a garment that cannot be cut is reported once, and the rest goes on', async () => {
  const { history, room, messages } = await open(dressed);
  const broken = designGarment('dress', { id: 'broken', size: {} });
  history.execute(command('Add', ({ characters }) => characters[0].garments.push(broken)));
  await room.working;
  history.execute(garmentCommand('Dye', 'shirt', (garment) => (garment.colour = '#000000')));
  await room.working;
  expect(messages.map(String)).toEqual([expect.stringContaining('Dress: it is drafted from the tape')]);
  expect([...room.worn.keys()]).toEqual(['shirt']);
  expect(room.unfinished).toBe(false);
});
