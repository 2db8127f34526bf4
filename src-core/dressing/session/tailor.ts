import type { ClothSolver } from '../../cloth/solver';
import type { History } from '../../document/history';
import type { Character } from '../../document/scene';
import { InputError } from '../../input-error';
import { clothKey } from '../../pattern/wearable';
import { bodyKey, poseKey } from '../body-key';
import { withMoves } from '../cutting';
import type { Dresser } from '../dresser';
import { retie, untie } from './attachments';
import { REST, type FittingEvents, type RoomState } from './room-state';
import { drapeOf, findGarment, fitKey, shownGarments } from './worn';

/** Cuts a fitting room's garments, alters them when the body or the pattern changes, and unpicks those that it cannot. */
export class Tailor {
  /** Whether the cloth has been checked for tangles since it last moved. */
  inspected = true;
  /** Crossings and penetrations when the cloth last came to rest. */
  private tangles = 0;
  private readonly complaining = new Set<string>();

  constructor(
    private readonly state: RoomState,
    private readonly document: Pick<History, 'scene'>,
    private readonly dresser: Dresser,
    private readonly solver: Pick<ClothSolver, 'query'>,
    private readonly events: FittingEvents,
  ) {}

  /** Carries the sewn garments onto the character's body as it now is. */
  async refit(character: Character): Promise<void> {
    const { id, body } = character;
    const standing = this.state.standing.get(id);
    const sewn = this.state.wornBy(character).filter(({ stage }) => stage === 'sewn');
    const keys = sewn.map(({ garment }) => fitKey(garment, character));
    const fitted =
      standing?.body === bodyKey(body) && sewn.every((worn, index) => worn.fittedTo === keys[index]);
    if (fitted || standing?.moving) return;

    const { pose } = sewn.find(({ garment }) => !garment.inAir)?.wornOn ?? standing ?? character;
    const garments = sewn.map((worn) => ({ ...worn.garment, drape: drapeOf(worn) }));
    const { skin, drapes, notices } = await this.dresser.refit(garments, body, pose);
    if (this.state.restored || sewn.some((worn) => this.state.worn.get(worn.garment.id) !== worn)) return;

    // Clothes are altered at home, or the next jump would undo it.
    if (drapes.some((drape) => drape !== 'unchanged') && this.state.recall(character)) return;

    this.tell('refit', notices);
    sewn.forEach((worn, index) => {
      const drape = drapes[index];
      worn.fittedTo = keys[index];
      if (drape === 'unchanged') return;
      if (drape === 'sew') return this.unpick(worn.garment.id);
      // The worker sent back a copy of the recipe, which shares no sculpt with the history.
      drape.wornOn = { ...drape.wornOn, body };
      if (clothKey(drape.pattern) === clothKey(worn.garment.pattern)) drape.pattern = worn.garment.pattern;
      this.state.worn.set(worn.garment.id, {
        ...worn,
        ...drape,
        home: undefined,
        stored: drape,
        loaded: false,
        carried: true,
      });
      this.state.wanted ||= this.state.isAnimated(character);
      this.state.amend((scene) => {
        findGarment(scene, worn.garment.id)!.drape = drape;
        if (drape.mesh.flat.length !== worn.mesh.flat.length) retie(scene, worn.garment.id, worn, drape);
      });
    });
    for (const worn of this.state.wornBy(character)) {
      if (worn.stage !== 'sewn' && worn.fittedTo !== fitKey(worn.garment, character))
        this.unpick(worn.garment.id);
    }
    this.state.standing.set(id, { body: bodyKey(body), pose, skin: skin.positions, moving: false });
    this.events.changed();
    await this.state.stage.unload(this.state.worn);
    if (standing?.body === bodyKey(body) && poseKey(standing.pose) === poseKey(pose)) return;
    // Sent together, so that the solver never steps with the old cloth on the new body.
    await Promise.all([this.state.stage.setCollider(id, skin), this.state.load(character)]);
  }

  /** Cuts and places the innermost garment that is not yet sewn, once those beneath it have come down. */
  async layOut(character: Character): Promise<void> {
    const waiting = this.state.waiting(character);
    const next = [waiting.find(({ inAir }) => !inAir), ...waiting.filter(({ inAir }) => inAir)];
    for (const garment of next.filter((each) => each !== undefined)) {
      const key = fitKey(garment, character);
      const order = shownGarments(character).filter(({ inAir }) => !inAir && !garment.inAir);
      const place = order.indexOf(garment);
      // What is worn over it is in the way, and goes back on afterwards.
      for (const { id } of order.slice(place + 1)) if (this.state.worn.has(id)) this.unpick(id);
      if (this.state.worn.get(garment.id)?.fittedTo === key) continue;
      const beneath = order.slice(0, place).flatMap(({ id }) => this.state.worn.get(id) ?? []);
      const standing = this.state.standing.get(character.id);
      if (standing?.body !== bodyKey(character.body) || standing.moving) continue;
      if (beneath.length && this.state.settling && !this.state.worn.has(garment.id)) continue;

      try {
        const layers = beneath.map(({ mesh, positions }) => ({ positions, triangles: mesh.triangles }));
        const laidOut = await this.dresser.layOut(garment, character.body, layers);
        const now = findGarment(this.document.scene, garment.id);
        if (this.state.restored || !now || now.hidden || now.drape || now.inAir !== garment.inAir) return;
        this.unpick(garment.id);
        this.tell(garment.id, laidOut.notices);
        if (!laidOut.panels.length) {
          this.state.uncut.set(garment.id, key);
          this.state.wanted = true;
          continue;
        }
        this.state.worn.set(garment.id, {
          garment: now,
          laidOut,
          mesh: laidOut.mesh,
          cut: laidOut.cut,
          pattern: garment.pattern,
          positions: withMoves(laidOut, now.moves),
          wornOn: { body: character.body, pose: REST },
          stage: now.unsewn ? 'arranging' : 'sewing',
          fittedTo: key,
          loaded: false,
        });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.state.uncut.set(garment.id, key);
        this.unpick(garment.id);
        this.tell(garment.id, [error.message], () => this.events.error(error));
        this.state.wanted = true;
      }
    }
    this.events.changed();
    await this.state.stage.unload(this.state.worn);
  }

  /** A carried drape that comes to rest more tangled than it was is sewn anew. */
  async inspect(): Promise<void> {
    if (this.state.phase !== 'resting' || this.inspected) return;
    const { crossings, penetrations } = await this.solver.query('statistics', null);
    if (this.state.wanted) return;
    const worse = crossings + penetrations > this.tangles;
    this.inspected = true;
    this.tangles = crossings + penetrations;
    for (const worn of [...this.state.worn.values()].filter(({ carried }) => carried)) {
      worn.carried = false;
      this.state.wanted = true;
      if (worse) this.unpick(worn.garment.id);
    }
  }

  /** Takes a garment off, to be cut and sewn anew. */
  private unpick(id: string): void {
    this.state.wanted ||= this.state.worn.has(id);
    this.state.worn.delete(id);
    const { pins, elastics } = this.document.scene;
    this.state.amend((scene) => {
      delete findGarment(scene, id)?.drape;
      untie(scene, id);
    });
    const { scene } = this.document;
    if (scene.pins === pins && scene.elastics === elastics) return;
    this.events.notice(
      `${findGarment(scene, id)!.name} is being sewn anew, which releases its pins and elastics.`,
    );
  }

  /** Passes on what a source has to say, unless it also had something to say the last time: a drag would say it at every step. */
  private tell(source: string, messages: string[], say = this.events.notice): void {
    if (!this.complaining.has(source)) for (const message of messages) say(message);
    this.complaining[messages.length ? 'add' : 'delete'](source);
  }
}
