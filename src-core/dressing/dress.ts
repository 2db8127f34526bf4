import { buildBody } from '../body/build-body';
import { boundsOf } from '../body/vectors';
import { settle, type Settled } from '../cloth/settle';
import type { ClothSolver, StepReport } from '../cloth/solver';
import { createScene, type Character, type Scene } from '../document/scene';
import { InputError } from '../input-error';
import type { Platform } from '../platform';
import { layOutGarment, withMoves, wornDraft } from './cutting';
import type { Garment } from './garment';
import { hangerPins } from './session/attachments';
import { clothOf, drapeOf, type Worn } from './session/worn';

export interface Dressed extends Settled {
  /** The character in its rest pose, with a drape for every garment. */
  scene: Scene;
}

/** Sews a character's garments from the innermost out, letting each come to rest. They stay in the solver. */
export async function dress(
  character: Character,
  solver: ClothSolver,
  platform: Platform,
  onFrame?: (garment: Garment, report: StepReport) => void,
): Promise<Dressed> {
  const body = await buildBody(character.body, platform);
  const skin = body.surface();
  const result: Dressed = { scene: createScene(), atRest: true, seconds: 0, notices: [] };
  await solver.edit({ type: 'setCollider', collider: { id: character.id, ...skin } });
  await solver.edit({ type: 'setEnvironment', environment: { floor: boundsOf(skin.positions).low[1] } });

  const worn: Worn[] = [];
  async function readBack(): Promise<void> {
    for (const { id, positions, sewn } of await solver.snapshot()) {
      Object.assign(
        worn.find(({ garment }) => garment.id === id)!,
        { positions, stage: sewn ? 'sewn' : 'sewing' },
      );
    }
  }

  for (const garment of character.garments) {
    const layers = worn.map(({ mesh, positions }) => ({ positions, triangles: mesh.triangles }));
    const laidOut = layOutGarment(garment, body, layers);
    const [fault] = wornDraft(laidOut).faults.values();
    if (fault) throw fault;
    if (!laidOut.panels.length)
      throw new InputError(garment.name, 'none of its panels has a place on the figure');
    const next: Worn = {
      ...laidOut,
      garment,
      positions: withMoves(laidOut, garment.moves),
      wornOn: { body: character.body, pose: {} },
      stage: 'sewing',
      loaded: true,
    };
    worn.push(next);
    await solver.edit({ type: 'setCloth', cloth: clothOf(next) });
    if (garment.inAir) {
      for (let report = await solver.step(); report.phase === 'sewing'; report = await solver.step()) {
        onFrame?.(garment, report);
      }
      await readBack();
      result.scene.pins.push(...hangerPins(garment.id, next));
      await solver.edit({ type: 'setPins', pins: result.scene.pins });
    }
    const { atRest, seconds, notices } = await settle(solver, {
      onFrame: (report) => onFrame?.(garment, report),
    });
    await readBack();
    result.atRest = atRest;
    result.seconds += seconds;
    result.notices.push(...laidOut.notices, ...notices);
  }
  const garments = worn.map((each) => ({ ...each.garment, drape: drapeOf(each) }));
  result.scene.characters.push({ ...character, pose: {}, garments });
  return result;
}
