import { BufferAttribute, Matrix4 } from 'three';
import type { Pose, Skeleton } from '../../body/body';
import { hasSkeleton } from '../../body/recipe';
import type { BodyRecipe } from '../../body/recipe';
import type { ClothSnapshot, ClothSolver, StepReport } from '../../cloth/solver';
import { revise } from '../../document/command';
import type { History, SceneChange } from '../../document/history';
import type { Character, Scene } from '../../document/scene';
import { InputError } from '../../input-error';
import { tracksOf } from '../../motion/commands';
import { clothKey } from '../../pattern/wearable';
import { bodyKey, poseKey } from '../body-key';
import { atHome } from '../carrying';
import { withMoves } from '../cutting';
import type { Dresser } from '../dresser';
import type { Garment } from '../garment';
import { hangerPins, retie, untie } from './attachments';
import { Stage } from './stage';
import { reachesBetween, travelBetween, type Reach } from './stride';
import { drapeOf, findGarment, fitKey, followGarment, hasCloth, shownGarments, type Worn } from './worn';

export interface FittingEvents {
  /** Anything but positions has changed: the garments, their meshes, their stages, or whether work goes on. */
  changed(): void;
  notice(message: string): void;
  error(error: unknown): void;
}

/** A character's collider, as the solver has it. */
interface Standing {
  body: string;
  pose: Pose;
  skin: Float32Array;
  /** On its way to that pose: until it arrives, no drape lies on a body that can be named. */
  moving: boolean;
  /** The pose that its strides lead to. */
  goal?: Pose;
}

/** Cloth is not led further than this from one pose of the timeline to another; it starts again from home. */
const JUMP: Reach = { turn: 0.5, travel: 0.25 };
/** No limb goes further in a frame, unless the animation is cut there. */
const CUT: Reach = { turn: 0.4, travel: 0.15 };

const REST: Pose = {};
const RESTORING: SceneChange['cause'][] = ['undo', 'redo', 'cancel', 'load'];

/**
 * Makes a running solver follow a document, and puts the drapes back into it. One pass works at a time, on
 * the newest scene, so a slider's steps that arrive meanwhile are passed over.
 */
export class FittingRoom {
  readonly worn = new Map<string, Worn>();
  readonly stage: Stage;
  /** Characters that stand in their rest pose, whatever the document says, while a garment is sewn onto them. */
  private readonly standingStill = new Set<string>();
  private readonly standing = new Map<string, Standing>();
  /** Garments that could not be cut, with the `fitKey` for which that was reported. */
  private readonly uncut = new Map<string, string>();
  private readonly complaining = new Set<string>();
  private readonly weights = new Map<string, { mesh: Worn['mesh']; weights: Skeleton }>();
  /** While the playhead is scrubbed, or while anything is dragged, the solver does not follow the timeline. */
  private held = false;
  private dragging = false;
  private phase: StepReport['phase'] = 'resting';
  /** Crossings and penetrations when the cloth last came to rest. */
  private tangles = 0;
  private inspected = true;
  private restored = false;
  private wanted = false;
  private pass?: Promise<void>;

  constructor(
    private readonly document: Pick<History, 'scene' | 'amend' | 'onChange' | 'onCapture'>,
    private readonly dresser: Dresser,
    private readonly solver: Pick<ClothSolver, 'edit' | 'query' | 'step' | 'snapshot'>,
    private readonly events: FittingEvents,
  ) {
    this.stage = new Stage(solver);
  }

  start(): void {
    this.document.onCapture((scene) => this.capture(scene));
    this.document.onChange(({ scene, previous, cause }) => {
      if (cause === 'amend') return this.followPoses(previous);
      this.dragging = cause === 'gesture';
      const restoring = RESTORING.includes(cause);
      if (!restoring && (scene.pins !== previous.pins || scene.elastics !== previous.elastics))
        this.makeHome();
      this.follow(restoring);
    });
    this.follow(true);
  }

  /** Resolves once the solver has been told of every change so far; absent when it already has. */
  get working(): Promise<void> | undefined {
    return this.pass;
  }

  /** Whether a garment is still to be cut, placed or sewn. */
  get unfinished(): boolean {
    return this.document.scene.characters.some((character) => this.waiting(character).length > 0);
  }

  /** Whether the solver has every figure in the document's pose. */
  get inPose(): boolean {
    const posed = ({ id, pose, hidden }: Character): boolean => {
      const standing = this.standing.get(id);
      return hidden || (!!standing && !standing.moving && poseKey(standing.pose) === poseKey(pose));
    };
    return !this.pass && (!this.stage.hasCloth || this.document.scene.characters.every(posed));
  }

  /** Whether there is cloth for the timeline to move, and nothing else is being done to it. */
  get canAdvance(): boolean {
    const played = this.document.scene.characters.filter((character) => this.isAnimated(character));
    return (
      !this.dragging && !this.unfinished && played.some((character) => this.onBody(character).length > 0)
    );
  }

  hold(held: boolean): void {
    const released = this.held && !held;
    this.held = held;
    if (released) this.schedule();
  }

  /** Makes the drapes, as they now are, those that jumps of the playhead start from: the user has worked on them. */
  makeHome(): void {
    for (const worn of this.worn.values()) worn.home = undefined;
  }

  /**
   * How to show a garment in a pose that the solver has not reached: carry these positions from this pose by these
   * weights. Absent where the figure should wait for its clothes instead.
   */
  carriageOf(
    character: Character,
    worn: Worn,
  ): { positions: Float32Array; pose: Pose; weights: Skeleton } | undefined {
    const weights = this.weights.get(worn.garment.id)?.weights;
    if (!this.isAnimated(character) || worn.stage !== 'sewn') return undefined;
    if (weights?.skinWeights.length !== (4 * worn.positions.length) / 3) return undefined;
    const { positions, wornOn } = (this.standing.get(character.id)?.moving && worn.stored) || worn;
    return { positions, pose: wornOn.pose, weights };
  }

  /**
   * Simulates the cloth while figures and props go to where a scene has them, which takes exactly `seconds`. The room
   * must be `inPose`, and the solver not running by itself. Across a cut it does nothing; the room follows the document there.
   */
  advance(scene: Scene, seconds: number): Promise<void> {
    this.pass = this.step(scene, seconds).finally(() => {
      this.pass = undefined;
      if (this.wanted) this.schedule();
    });
    return this.pass;
  }

  /** The poses that characters' clothes are in, where those are not yet the document's and they cannot be carried there. */
  laggingPoses(): Map<string, Pose> {
    const poses = this.document.scene.characters.flatMap((character): [string, Pose][] => {
      const [worn] = this.wornBy(character);
      const pose = worn && !worn.loaded ? worn.wornOn.pose : this.standing.get(character.id)?.pose;
      const carried =
        this.isAnimated(character) &&
        this.onBody(character).every((each) => this.carriageOf(character, each));
      const held = (worn !== undefined && !carried) || this.standingStill.has(character.id);
      return held && pose && poseKey(pose) !== poseKey(character.pose) ? [[character.id, pose]] : [];
    });
    return new Map(poses);
  }

  /** The skin that a character's cloth lies on, if it is of this body. */
  skinOf(character: string, body: BodyRecipe): Float32Array | undefined {
    const standing = this.standing.get(character);
    return standing?.body === bodyKey(body) ? standing.skin : undefined;
  }

  /** Takes a frame from the solver. */
  frame(report: StepReport, cloths: ClothSnapshot): void {
    if (!this.take(report, cloths) && report.phase === this.phase) return;
    this.phase = report.phase;
    this.inspected = false;
    this.document.amend((scene) => this.capture(scene));
    this.schedule();
  }

  /** Gives whether a garment's seams have closed, or a figure has arrived. */
  private take(report: StepReport, cloths: ClothSnapshot): boolean {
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

  /** Passes on what a source has to say, unless it also had something to say the last time: a drag would say it at every step. */
  private tell(source: string, messages: string[], say = this.events.notice): void {
    if (!this.complaining.has(source)) for (const message of messages) say(message);
    this.complaining[messages.length ? 'add' : 'delete'](source);
  }

  private wornBy(character: Character): Worn[] {
    return shownGarments(character).flatMap(({ id }) => this.worn.get(id) ?? []);
  }

  private onBody(character: Character): Worn[] {
    return this.wornBy(character).filter(({ garment, stage }) => !garment.inAir && stage === 'sewn');
  }

  private isAnimated({ id, body }: Character): boolean {
    return hasSkeleton(body) && tracksOf(this.document.scene, id).length > 0;
  }

  private amend(change: (draft: Scene) => void): void {
    this.document.amend((scene) => revise(scene, change));
  }

  private capture(scene: Scene): Scene {
    const fresh = scene.characters
      .filter(({ id }) => !this.standing.get(id)?.moving)
      .flatMap((character) => this.wornBy(character))
      .filter(({ stage, stored, positions }) => stage === 'sewn' && stored?.positions !== positions);
    return revise(scene, (draft) => {
      for (const worn of fresh) findGarment(draft, worn.garment.id)!.drape = worn.stored = drapeOf(worn);
    });
  }

  /** What can be done at once, so that an undo or a newly opened file shows before any worker answers. */
  private follow(restoring: boolean): void {
    const garments = this.document.scene.characters.flatMap(shownGarments);
    const shown = new Map(
      garments.map((garment) => [garment.id, followGarment(garment, this.worn.get(garment.id), restoring)]),
    );
    this.worn.clear();
    for (const [id, worn] of shown) if (worn) this.worn.set(id, worn);
    if (restoring) {
      this.restored = true;
      for (const [id, { moving }] of this.standing) if (moving) this.standing.delete(id);
    }
    for (const id of this.weights.keys()) if (!this.worn.has(id)) this.weights.delete(id);
    for (const character of this.document.scene.characters) this.recallAfterJump(character);
    this.schedule();
  }

  /** The playhead changes poses without a command. */
  private followPoses(previous: Scene): void {
    for (const character of this.document.scene.characters) {
      const { id, pose } = character;
      if (pose === previous.characters.find((each) => each.id === id)?.pose) continue;
      const standing = this.standing.get(id);
      const arrived = standing && !standing.moving && poseKey(standing.pose) === poseKey(pose);
      if (this.recallAfterJump(character) || !(arrived || this.held)) this.schedule();
    }
  }

  private recallAfterJump(character: Character): boolean {
    const from = this.standing.get(character.id)?.goal ?? this.onBody(character)[0]?.wornOn.pose;
    if (!from || this.standingStill.has(character.id)) return false;
    return reachesBetween(from, character.pose, JUMP) > 1 && this.recall(character);
  }

  /** Puts clothes back as they hung before the timeline moved them. Gives whether any had left. */
  private recall(character: Character): boolean {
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

  private syncForces(scene: Scene): Promise<void> {
    const adrift = scene.characters.flatMap((character) =>
      this.onBody(character).filter(
        ({ home }) => home && travelBetween(home.pose, character.pose) > CUT.travel,
      ),
    );
    return this.stage.syncForces(scene, new Set(adrift.map(({ garment }) => garment.id)));
  }

  private async step(scene: Scene, seconds: number): Promise<void> {
    const moves = scene.characters.flatMap((character) => {
      const standing = this.standing.get(character.id);
      return standing && this.isAnimated(character) ? { character, standing } : [];
    });
    if (moves.some(({ character, standing }) => reachesBetween(standing.pose, character.pose, CUT) > 1))
      return;
    const skins = await Promise.all(
      moves.map(({ character }) => this.dresser.skin(character.body, character.pose)),
    );
    if (this.wanted) return;
    for (const { character } of moves) this.leaveHome(character);
    await Promise.all([
      ...moves.map(({ character }, index) => this.stage.moveCollider(character.id, skins[index], seconds)),
      this.stage.syncColliders(scene, false, seconds),
      this.syncForces(scene),
    ]);
    const [report, cloths] = await Promise.all([this.solver.step(seconds), this.solver.snapshot()]);
    if (this.restored) {
      // The solver has gone on from a state that is no longer wanted.
      for (const worn of this.worn.values()) worn.loaded = false;
      return this.standing.clear();
    }
    moves.forEach(({ character: { id, pose }, standing }, index) =>
      this.standing.set(id, { ...standing, pose, goal: pose, skin: skins[index].positions, moving: true }),
    );
    this.take(report, cloths);
    this.phase = report.phase;
    // A solver that diverged has gone back in time, and left the figure behind.
    if (report.notices.length) for (const { character } of moves) this.recall(character);
  }

  private schedule(): void {
    this.wanted = true;
    this.pass ??= (async () => {
      await Promise.resolve();
      while (this.wanted) {
        this.wanted = false;
        await this.synchronise().catch(this.events.error);
      }
      this.pass = undefined;
      this.events.changed();
    })();
    this.events.changed();
  }

  private async synchronise(): Promise<void> {
    const atOnce = this.restored;
    this.restored = false;
    await this.stage.unload(this.worn);
    await this.stage.syncColliders(this.document.scene, atOnce);
    for (const [id, { moving }] of this.standing) {
      // A solver without cloth takes no steps, so a collider would never arrive.
      if (!this.stage.colliders.has(id) || (moving && !this.stage.hasCloth)) this.standing.delete(id);
    }
    const { characters } = this.document.scene;
    const clothed = characters.some((character) => shownGarments(character).length > 0);
    if (!clothed) this.standingStill.clear();
    for (const { id } of clothed ? characters : []) {
      for (const step of [this.bind, this.refit, this.load, this.pose, this.layOut, this.load]) {
        const character = this.document.scene.characters.find((each) => each.id === id && !each.hidden);
        // After an undo, the next pass starts again from the first step.
        if (character && !this.restored) await step.call(this, character);
      }
    }
    await this.stage.unload(this.worn);
    await this.syncForces(this.document.scene);
    if (!this.wanted) await this.inspect();
  }

  private async bind(character: Character): Promise<void> {
    for (const worn of this.isAnimated(character) ? this.onBody(character) : []) {
      const [{ mesh, garment }, known] = [worn, this.weights.get(worn.garment.id)];
      // During a drag, the weights of a mesh with as many vertices will do.
      if (known?.mesh === mesh || (this.dragging && this.carriageOf(character, worn))) continue;
      if (!hasSkeleton(worn.wornOn.body)) continue;
      this.weights.set(garment.id, { mesh, weights: await this.dresser.weights(drapeOf(worn)) });
      this.events.changed();
    }
  }

  /** Carries the sewn garments onto the character's body as it now is. */
  private async refit(character: Character): Promise<void> {
    const { id, body } = character;
    const standing = this.standing.get(id);
    const sewn = this.wornBy(character).filter(({ stage }) => stage === 'sewn');
    const keys = sewn.map(({ garment }) => fitKey(garment, character));
    const fitted =
      standing?.body === bodyKey(body) && sewn.every((worn, index) => worn.fittedTo === keys[index]);
    if (fitted || standing?.moving) return;

    const { pose } = sewn.find(({ garment }) => !garment.inAir)?.wornOn ?? standing ?? character;
    const garments = sewn.map((worn) => ({ ...worn.garment, drape: drapeOf(worn) }));
    const { skin, drapes, notices } = await this.dresser.refit(garments, body, pose);
    if (this.restored || sewn.some((worn) => this.worn.get(worn.garment.id) !== worn)) return;

    // Clothes are altered at home, or the next jump would undo it.
    if (drapes.some((drape) => drape !== 'unchanged') && this.recall(character)) return;

    this.tell('refit', notices);
    sewn.forEach((worn, index) => {
      const drape = drapes[index];
      worn.fittedTo = keys[index];
      if (drape === 'unchanged') return;
      if (drape === 'sew') return this.unpick(worn.garment.id);
      // The worker sent back a copy of the recipe, which shares no sculpt with the history.
      drape.wornOn = { ...drape.wornOn, body };
      if (clothKey(drape.pattern) === clothKey(worn.garment.pattern)) drape.pattern = worn.garment.pattern;
      this.worn.set(worn.garment.id, {
        ...worn,
        ...drape,
        home: undefined,
        stored: drape,
        loaded: false,
        carried: true,
      });
      this.wanted ||= this.isAnimated(character);
      this.amend((scene) => {
        findGarment(scene, worn.garment.id)!.drape = drape;
        if (drape.mesh.flat.length !== worn.mesh.flat.length) retie(scene, worn.garment.id, worn, drape);
      });
    });
    for (const worn of this.wornBy(character)) {
      if (worn.stage !== 'sewn' && worn.fittedTo !== fitKey(worn.garment, character))
        this.unpick(worn.garment.id);
    }
    this.standing.set(id, { body: bodyKey(body), pose, skin: skin.positions, moving: false });
    this.events.changed();
    await this.stage.unload(this.worn);
    if (standing?.body === bodyKey(body) && poseKey(standing.pose) === poseKey(pose)) return;
    // Sent together, so that the solver never steps with the old cloth on the new body.
    await Promise.all([this.stage.setCollider(id, skin), this.load(character)]);
  }

  /** Takes a garment off, to be cut and sewn anew. */
  private unpick(id: string): void {
    this.wanted ||= this.worn.has(id);
    this.worn.delete(id);
    const { pins, elastics } = this.document.scene;
    this.amend((scene) => {
      delete findGarment(scene, id)?.drape;
      untie(scene, id);
    });
    const { scene } = this.document;
    if (scene.pins === pins && scene.elastics === elastics) return;
    this.events.notice(
      `${findGarment(scene, id)!.name} is being sewn anew, which releases its pins and elastics.`,
    );
  }

  private async load(character: Character): Promise<void> {
    const ready = this.wornBy(character).filter(({ stage, fittedTo }) => stage !== 'arranging' && fittedTo);
    for (const { stage } of ready.filter(({ loaded }) => !loaded))
      this.phase = stage === 'sewing' ? 'sewing' : 'moving';
    await Promise.all(ready.map((worn) => this.stage.load(worn)));
  }

  /** Garments that are still to be sewn, innermost first. */
  private waiting(character: Character): Garment[] {
    return shownGarments(character).filter(
      (garment) =>
        hasCloth(garment) &&
        this.worn.get(garment.id)?.stage !== 'sewn' &&
        this.uncut.get(garment.id) !== fitKey(garment, character),
    );
  }

  private async pose(character: Character): Promise<void> {
    const { id, body } = character;
    const still =
      this.waiting(character).some(({ inAir }) => !inAir) || (this.standingStill.has(id) && this.settling);
    const wanted = still ? REST : character.pose;
    if (still) this.standingStill.add(id);
    else this.standingStill.delete(id);
    const played = !still && this.isAnimated(character);
    if (still && this.recall(character)) return;
    if (!played) for (const worn of this.onBody(character)) worn.home = undefined;
    let standing = this.standing.get(id);
    if (standing?.body !== bodyKey(body) || standing.moving || poseKey(standing.pose) === poseKey(wanted))
      return;
    if (played && (this.held || this.dragging || this.isBeingAltered(character))) return;

    const leaves = played && this.leaveHome(character);
    if (leaves || travelBetween(standing.pose, wanted) > JUMP.travel)
      standing = await this.slide(character, standing, wanted);
    const moving = (played ? this.onBody(character) : this.wornBy(character)).some(({ loaded }) => loaded);
    const pose = moving ? await this.dresser.stride(body, standing.pose, wanted) : wanted;
    const skin = await this.dresser.skin(body, pose);
    if (this.restored) return;
    this.document.amend((scene) => this.capture(scene));
    await (moving ? this.stage.moveCollider(id, skin) : this.stage.setCollider(id, skin));
    this.standing.set(id, { ...standing, pose, goal: wanted, skin: skin.positions, moving });
    // An undo that came meanwhile found no movement to call off.
    if (this.restored) this.standing.delete(id);
  }

  /** A refitted drape must come to rest, and be found sound, before it is a home. In a wind it never would. */
  private isBeingAltered(character: Character): boolean {
    const windy = this.document.scene.environment.wind.some(Boolean);
    return !windy && this.onBody(character).some(({ carried }) => carried);
  }

  /** Notes how the clothes hang, if that has not been done. Gives whether they still hang so. */
  private leaveHome(character: Character): boolean {
    const worn = this.onBody(character);
    for (const each of worn) {
      each.home ??= { positions: each.positions, pose: each.wornOn.pose };
      each.carried = false;
    }
    return worn.some(({ home, wornOn }) => poseKey(home!.pose) === poseKey(wornOn.pose));
  }

  /** Puts a figure and its clothes down where a pose stands, so that only its limbs have yet to go there. */
  private async slide(character: Character, standing: Standing, to: Pose): Promise<Standing> {
    const { id, body } = character;
    const slide = this.onBody(character).length
      ? await this.dresser.slide(body, standing.pose, to)
      : undefined;
    if (!slide) return standing;
    const { pose, matrix } = slide;
    const [skin] = await Promise.all([this.dresser.skin(body, pose), this.syncForces(this.document.scene)]);
    if (this.restored) return standing;
    for (const worn of this.onBody(character)) {
      const positions = worn.positions.slice();
      new BufferAttribute(positions, 3).applyMatrix4(new Matrix4().fromArray(matrix));
      this.worn.set(worn.garment.id, { ...worn, positions, wornOn: { ...worn.wornOn, pose }, loaded: false });
    }
    const slid = { ...standing, pose, goal: to, skin: skin.positions };
    this.standing.set(id, slid);
    await Promise.all([this.stage.setCollider(id, skin), this.load(character)]);
    return slid;
  }

  private get settling(): boolean {
    return this.stage.hasCloth && (this.phase === 'sewing' || this.phase === 'settling');
  }

  /** Cuts and places the innermost garment that is not yet sewn, once those beneath it have come down. */
  private async layOut(character: Character): Promise<void> {
    const waiting = this.waiting(character);
    const next = [waiting.find(({ inAir }) => !inAir), ...waiting.filter(({ inAir }) => inAir)];
    for (const garment of next.filter((each) => each !== undefined)) {
      const key = fitKey(garment, character);
      const order = shownGarments(character).filter(({ inAir }) => !inAir && !garment.inAir);
      const place = order.indexOf(garment);
      // What is worn over it is in the way, and goes back on afterwards.
      for (const { id } of order.slice(place + 1)) if (this.worn.has(id)) this.unpick(id);
      if (this.worn.get(garment.id)?.fittedTo === key) continue;
      const beneath = order.slice(0, place).flatMap(({ id }) => this.worn.get(id) ?? []);
      const standing = this.standing.get(character.id);
      if (standing?.body !== bodyKey(character.body) || standing.moving) continue;
      if (beneath.length && this.settling && !this.worn.has(garment.id)) continue;

      try {
        const layers = beneath.map(({ mesh, positions }) => ({ positions, triangles: mesh.triangles }));
        const laidOut = await this.dresser.layOut(garment, character.body, layers);
        const now = findGarment(this.document.scene, garment.id);
        if (this.restored || !now || now.hidden || now.drape || now.inAir !== garment.inAir) return;
        this.unpick(garment.id);
        this.tell(garment.id, laidOut.notices);
        if (!laidOut.panels.length) {
          this.uncut.set(garment.id, key);
          this.wanted = true;
          continue;
        }
        this.worn.set(garment.id, {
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
        this.uncut.set(garment.id, key);
        this.unpick(garment.id);
        this.tell(garment.id, [error.message], () => this.events.error(error));
        this.wanted = true;
      }
    }
    this.events.changed();
    await this.stage.unload(this.worn);
  }

  /** A carried drape that comes to rest more tangled than it was is sewn anew. */
  private async inspect(): Promise<void> {
    if (this.phase !== 'resting' || this.inspected) return;
    const { crossings, penetrations } = await this.solver.query('statistics', null);
    if (this.wanted) return;
    const worse = crossings + penetrations > this.tangles;
    this.inspected = true;
    this.tangles = crossings + penetrations;
    for (const worn of [...this.worn.values()].filter(({ carried }) => carried)) {
      worn.carried = false;
      this.wanted = true;
      if (worse) this.unpick(worn.garment.id);
    }
  }
}
