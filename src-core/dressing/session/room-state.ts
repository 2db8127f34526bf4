import type { Pose } from '../../body/body';
import { hasSkeleton } from '../../body/recipe';
import type { ClothSnapshot, StepReport } from '../../cloth/solver';
import { revise } from '../../document/command';
import type { History } from '../../document/history';
import type { Character, Scene } from '../../document/scene';
import { tracksOf } from '../../motion/commands';
import { poseKey } from '../body-key';
import { atHome } from '../carrying';
import type { Garment } from '../garment';
import { hangerPins } from './attachments';
import type { Stage } from './stage';
import { drapeOf, findGarment, fitKey, hasCloth, shownGarments, type Worn } from './worn';

export interface FittingEvents {
  /** Anything but positions has changed: the garments, their meshes, their stages, or whether work goes on. */
  changed(): void;
  notice(message: string): void;
  error(error: unknown): void;
}

/** A character's collider, as the solver has it. */
export interface Standing {
  body: string;
  pose: Pose;
  skin: Float32Array;
  /** On its way to that pose: until it arrives, no drape lies on a body that can be named. */
  moving: boolean;
  /** The pose that its strides lead to. */
  goal?: Pose;
}

/** The pose in which garments are sewn on. */
export const REST: Pose = {};

/** What is worn and who stands where, between the document and the solver. The parts of a fitting room share it. */
export class RoomState {
  readonly worn = new Map<string, Worn>();
  readonly standing = new Map<string, Standing>();
  /** Characters that stand in their rest pose, whatever the document says, while a garment is sewn onto them. */
  readonly standingStill = new Set<string>();
  /** Garments that could not be cut, with the `fitKey` for which that was reported. */
  readonly uncut = new Map<string, string>();
  phase: StepReport['phase'] = 'resting';
  /** Earlier drapes have been put back, so what the running pass has worked out is void. */
  restored = false;
  /** Another pass is needed. */
  wanted = false;

  constructor(
    private readonly document: Pick<History, 'scene' | 'amend'>,
    readonly stage: Stage,
    private readonly events: FittingEvents,
  ) {}

  get settling(): boolean {
    return this.stage.hasCloth && (this.phase === 'sewing' || this.phase === 'settling');
  }

  wornBy(character: Character): Worn[] {
    return shownGarments(character).flatMap(({ id }) => this.worn.get(id) ?? []);
  }

  onBody(character: Character): Worn[] {
    return this.wornBy(character).filter(({ garment, stage }) => !garment.inAir && stage === 'sewn');
  }

  isAnimated({ id, body }: Character): boolean {
    return hasSkeleton(body) && tracksOf(this.document.scene, id).length > 0;
  }

  /** Garments that are still to be sewn, innermost first. */
  waiting(character: Character): Garment[] {
    return shownGarments(character).filter(
      (garment) =>
        hasCloth(garment) &&
        this.worn.get(garment.id)?.stage !== 'sewn' &&
        this.uncut.get(garment.id) !== fitKey(garment, character),
    );
  }

  amend(change: (draft: Scene) => void): void {
    this.document.amend((scene) => revise(scene, change));
  }

  capture(scene: Scene): Scene {
    const fresh = scene.characters
      .filter(({ id }) => !this.standing.get(id)?.moving)
      .flatMap((character) => this.wornBy(character))
      .filter(({ stage, stored, positions }) => stage === 'sewn' && stored?.positions !== positions);
    return revise(scene, (draft) => {
      for (const worn of fresh) findGarment(draft, worn.garment.id)!.drape = worn.stored = drapeOf(worn);
    });
  }

  async load(character: Character): Promise<void> {
    const ready = this.wornBy(character).filter(({ stage, fittedTo }) => stage !== 'arranging' && fittedTo);
    for (const { stage } of ready.filter(({ loaded }) => !loaded))
      this.phase = stage === 'sewing' ? 'sewing' : 'moving';
    await Promise.all(ready.map((worn) => this.stage.load(worn)));
  }

  /** Gives whether a garment's seams have closed, or a figure has arrived. */
  take(report: StepReport, cloths: ClothSnapshot): boolean {
    let newlySewn = false;
    for (const { id, positions, sewn } of cloths) {
      const worn = this.worn.get(id);
      if (!worn?.loaded) continue;
      worn.positions = positions;
      if (!sewn || worn.stage === 'sewn') continue;
      Object.assign(worn, { stage: 'sewn', laidOut: undefined });
      if (worn.garment.inAir) this.amend((scene) => scene.pins.push(...hangerPins(id, worn)));
      newlySewn = true;
    }
    let arrived = false;
    for (const character of report.collidersMoving ? [] : this.document.scene.characters) {
      const standing = this.standing.get(character.id);
      if (!standing?.moving) continue;
      standing.moving = false;
      for (const worn of this.wornBy(character).filter(({ loaded }) => loaded)) {
        worn.wornOn = { ...worn.wornOn, pose: standing.pose };
      }
      arrived = true;
    }
    for (const notice of report.notices) this.events.notice(notice);
    return newlySewn || arrived;
  }

  /** Puts clothes back as they hung before the timeline moved them. Gives whether any had left. */
  recall(character: Character): boolean {
    const moving = this.standing.get(character.id)?.moving;
    const away = this.onBody(character).filter(
      ({ home, wornOn }) => home && (moving || poseKey(home.pose) !== poseKey(wornOn.pose)),
    );
    if (!away.length) return false;
    for (const worn of away) this.worn.set(worn.garment.id, { ...atHome(worn), loaded: false });
    this.standing.delete(character.id);
    this.restored = this.wanted = true;
    return true;
  }
}
