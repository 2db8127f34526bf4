import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Cloth, ClothSolver, StepReport } from '../../../src-core/cloth/solver';
import { characterCommand } from '../../../src-core/document/command';
import { History } from '../../../src-core/document/history';
import { hideItem, removeItem } from '../../../src-core/document/items';
import { createCharacter, createScene, type Character } from '../../../src-core/document/scene';
import { bodyKey, poseKey } from '../../../src-core/dressing/body-key';
import { garmentCommand, moveLayer, resew } from '../../../src-core/dressing/commands';
import { createDresser } from '../../../src-core/dressing/dresser';
import { createGarment } from '../../../src-core/dressing/garment';
import { FittingRoom } from '../../../src-core/dressing/session/fitting-room';
import { readGarmentCode } from '../../../src-core/formats/garment-code';
import { figures } from '../../support/figures';
import { skirtFile } from '../../support/patterns';
import { testPlatform } from '../../support/platform';

/** A solver that only keeps time, as the worker does: it sews and settles in a few frames, and sleeps at rest. */
class Clockwork implements Pick<ClothSolver, 'edit' | 'query'> {
  readonly cloths = new Map<string, Cloth & { age: number }>();
  awake = false;
  private journey = 0;
  private still = 0;

  edit: ClothSolver['edit'] = async (edit) => {
    Object.assign(this, { awake: true, still: 0 });
    if (edit.type === 'setCloth')
      this.cloths.set(edit.cloth.id, { ...edit.cloth, age: edit.cloth.sewn ? 9 : 0 });
    if (edit.type === 'removeCloth') this.cloths.delete(edit.id);
    if (edit.type === 'moveCollider') this.journey = 2;
    if (edit.type === 'setCollider') this.journey = 0;
  };

  query = (async () => ({ crossings: 0, penetrations: 0 })) as ClothSolver['query'];

  step(room: FittingRoom) {
    if (!this.awake) return;
    const cloths = [...this.cloths.values()];
    const youngest = Math.min(...cloths.map((cloth) => ++cloth.age));
    if (cloths.length && this.journey) this.journey--;
    let phase: StepReport['phase'] = youngest < 2 ? 'sewing' : youngest < 4 ? 'settling' : 'moving';
    if (!cloths.length || (phase === 'moving' && !this.journey && ++this.still > 2)) phase = 'resting';
    this.awake = phase !== 'resting';
    room.frame(
      { time: 0, phase, sewingProgress: 0, speed: 0, collidersMoving: this.journey > 0, notices: [] },
      cloths.map(({ id, positions, age }) => ({ id, positions: positions.slice(), sewn: age >= 2 })),
    );
  }
}

const dresser = createDresser(testPlatform);
const pattern = readGarmentCode(JSON.stringify(skirtFile({ length: 12 })), 'skirt');
const skirt = (id: string) => createGarment(pattern, { id, spacing: 0.025 });
const change = (edit: (character: Character) => unknown) => characterCommand('Change', 'she', edit);

const actions = {
  undo: (history: History) => history.undo(),
  redo: (history: History) => history.redo(),
  grow: () =>
    change(
      (she) =>
        (she.body =
          she.body.kind === 'template' && she.body.size.waist === 0.8
            ? figures.average
            : { ...figures.average, size: { ...figures.average.size, waist: 0.8 } }),
    ),
  pose: () => change((she) => (she.pose = 'head' in she.pose ? {} : { head: [0, 0.4, 0] })),
  add: () =>
    change(
      ({ garments }) =>
        garments.length < 3 &&
        garments.push(skirt(`skirt-${Math.max(0, ...garments.map(({ id }) => +id.slice(6))) + 1}`)),
    ),
  remove: (_: History, id: string) => removeItem({ kind: 'garment', id }),
  hide: (_: History, id: string) => hideItem({ kind: 'garment', id }, true),
  show: (_: History, id: string) => hideItem({ kind: 'garment', id }, false),
  unsew: (_: History, id: string) => resew('Unsew', id, { unsewn: true }),
  sew: (_: History, id: string) => resew('Sew', id, { unsewn: false }),
  air: (_: History, id: string) => resew('Air', id, { inAir: true }),
  swap: (_: History, id: string) => moveLayer(id, 1),
  refine: (_: History, id: string) =>
    garmentCommand('Refine', id, (garment) => (garment.spacing = garment.spacing === 0.02 ? 0.025 : 0.02)),
};

test('whatever is done, however soon after the last thing, the cloth ends up as the document says', async () => {
  const move = fc.record({
    action: fc.constantFrom(...(Object.keys(actions) as (keyof typeof actions)[])),
    garment: fc.nat(2),
    frames: fc.constantFrom(0, 0, 1, 3, 20),
    ticks: fc.nat(40),
  });
  const property = fc.asyncProperty(fc.array(move, { minLength: 6, maxLength: 12 }), async (moves) => {
    const she = { ...createCharacter('She', figures.average), id: 'she', garments: [skirt('skirt-1')] };
    const history = new History(createScene([she]));
    const solver = new Clockwork();
    const errors: unknown[] = [];
    const room = new FittingRoom(history, dresser, solver, {
      changed() {},
      notice() {},
      error: (error) => errors.push(error),
    });
    const run = async (frames: number) => {
      for (let frame = 0; frame < frames; frame++) {
        await room.working;
        solver.step(room);
      }
    };
    room.start();
    await run(20);
    for (const { action, garment, frames, ticks } of moves) {
      const { garments } = history.scene.characters[0];
      const id = garments[garment % garments.length]?.id;
      const command = id || actions[action].length < 2 ? actions[action](history, id) : undefined;
      if (command) history.execute(command);
      await run(frames);
      // Leaves a pass part of the way through.
      for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
    }
    for (const { id } of history.scene.characters[0].garments.filter(({ unsewn }) => unsewn))
      history.execute(actions.sew(history, id));
    await run(150);

    const { body, pose, garments } = history.capture().characters[0];
    const shown = garments.filter(({ hidden }) => !hidden);
    expect({ errors, awake: solver.awake, unfinished: room.unfinished }).toEqual({
      errors: [],
      awake: false,
      unfinished: false,
    });
    expect([...solver.cloths.keys()].sort()).toEqual(shown.map(({ id }) => id).sort());
    expect(room.laggingPoses().size).toBe(0);
    for (const { id, drape, spacing, inAir } of shown) {
      expect(drape!.cut.spacing).toBe(spacing);
      expect(solver.cloths.get(id)!.mesh.flat).toBe(drape!.mesh.flat);
      if (!inAir)
        expect([bodyKey(drape!.wornOn.body), poseKey(drape!.wornOn.pose)]).toEqual([
          bodyKey(body),
          poseKey(pose),
        ]);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
});
