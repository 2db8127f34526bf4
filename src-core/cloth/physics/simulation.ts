import { GRAVITY } from '../../gravity';
import {
  FRAME,
  type Cloth,
  type ClothEdit,
  type ClothSnapshot,
  type ClothStatistics,
  type Environment,
  type Handiwork,
  type StepReport,
} from '../solver';
import { Colliders } from './colliders';
import { stepsFor, type Effort } from './effort';
import { crumpling, folding, type Hands } from './hands';
import { readVectors, writeVectors, type Backend, type ClothModel, type Run, type StepResult } from './model';
import { RestWatch } from './rest-watch';
import { Sewing, starched } from './sewing';
import { Tethers } from './tethers';

export interface SolverSettings {
  /** The longest step in seconds; a frame is divided evenly. */
  timeStep: number;
}

/** A Green strain that no fabric survives: a thread at four times its length. */
const TORN = 7.5;
/** Seconds of simulated time between states kept to go back to. */
const CHECKPOINT_INTERVAL = 0.5;
/** Each divergence in a row halves the step; after this many the solver stops until something is changed. */
const RETRIES = 3;

const speedUnlessTorn = ({ speed, strain }: StepResult): number => (strain < TORN ? speed : NaN);

interface Entry {
  cloth: Cloth;
  velocities?: Float32Array;
  sewing?: Sewing;
  hands?: Hands;
}

/** The cloths, what acts on them, and their course in time. */
export class Simulation {
  private readonly entries = new Map<string, Entry>();
  private readonly colliders = new Colliders();
  private readonly tethers = new Tethers(this.colliders);
  private readonly rest = new RestWatch();
  private environment: Environment = {
    gravity: [0, -GRAVITY, 0],
    wind: [0, 0, 0],
    airDensity: 1.2,
    floor: null,
  };
  /** Made when first needed, and dropped by any edit that it cannot follow. */
  private running?: Run;
  private time = 0;
  private speed = 0;
  private checkpoint?: { time: number; good: ClothSnapshot; pending: ClothSnapshot };
  private failures = 0;

  constructor(
    public backend: Backend,
    private readonly settings: Partial<SolverSettings> = {},
  ) {}

  get model(): ClothModel | undefined {
    return this.running?.model;
  }

  get cloths(): Cloth[] {
    return [...this.entries.values()].map(({ cloth }) => cloth);
  }

  edit(edit: ClothEdit): void {
    this.rest.disturb();
    this.failures = 0;
    switch (edit.type) {
      case 'moveCollider':
        return this.colliders.move(edit.id, edit.positions, edit.duration ?? 0, edit.punctual);
      case 'setPins':
        return void (this.tethers.pins = edit.pins);
      case 'setElastics':
        return void (this.tethers.elastics = edit.elastics);
      case 'grab':
        return this.tethers.grab(edit.point, edit.target);
      case 'release':
        return this.tethers.release();
      case 'press':
        return void (this.tethers.press = edit.press);
      case 'pinch':
        return void (this.tethers.pinch = edit.pinch);
      case 'setEnvironment':
        if (edit.environment.floor !== undefined && edit.environment.floor !== this.environment.floor)
          this.unload();
        return void (this.environment = { ...this.environment, ...edit.environment });
    }
    this.unload();
    this.checkpoint = undefined;
    switch (edit.type) {
      case 'setCloth':
        return this.place(edit.cloth, edit.velocities);
      case 'removeCloth':
        return void this.entries.delete(edit.id);
      case 'setMaterial': {
        const entry = this.entries.get(edit.id);
        if (entry) entry.cloth = { ...entry.cloth, material: edit.material, patches: edit.patches };
        return;
      }
      case 'handle':
        return this.handle(this.entries.get(edit.id), edit.work);
      case 'setCollider':
        return this.colliders.set(edit.collider);
      case 'removeCollider':
        return this.colliders.remove(edit.id);
      case 'restore':
        return this.restore(edit.snapshot);
    }
  }

  /** If the back end fails, the frame has not happened, and can be run on another. */
  async step(duration: number, effort: Effort): Promise<StepReport> {
    const notices: string[] = [];
    let speed = 0;
    const stopped = this.entries.size === 0 || this.failures > RETRIES;
    if (!stopped) {
      this.keepCheckpoint();
      const run = this.load();
      // Only speed against the cloth's mean counts: a steady walk is as good as rest.
      const travel = Math.max(run.measureHaste(), this.colliders.startingSpeed) * duration;
      const timeSteps = duration / (this.settings.timeStep ?? FRAME);
      const steps = stepsFor(timeSteps, travel, effort) * 2 ** this.failures;
      const rewind = this.colliders.mark();
      try {
        for (let step = 0; step < steps && Number.isFinite(speed); step++)
          speed = this.advance(duration / steps, effort);
        if (run.collect) speed = speedUnlessTorn(await run.collect());
      } catch (error) {
        rewind();
        this.unload();
        throw error;
      }
      if (Number.isFinite(speed)) notices.push(...this.mergeClosedSeams());
      else notices.push(this.goBack());
    }
    this.time += duration;
    this.speed = speed || 0;

    const sewing = [...this.entries.values()].flatMap((entry) => entry.sewing ?? []);
    const open = this.cloths.some((cloth) => !cloth.sewn);
    const windy =
      this.environment.airDensity > 0 && this.environment.wind.some((component) => component !== 0);
    const handled = [...this.entries.values()].some(({ hands }) => hands);
    if (sewing.length || handled || windy || this.colliders.moving || this.tethers.holding || !this.running)
      this.rest.disturb();
    const resting = stopped || this.rest.observe(this.time, () => this.snapshot());
    return {
      time: this.time,
      phase: resting ? 'resting' : open ? 'sewing' : sewing.length ? 'settling' : 'moving',
      sewingProgress: open ? Math.min(...sewing.map(({ progress }) => progress)) : 1,
      speed: this.speed,
      collidersMoving: this.colliders.moving,
      notices,
    };
  }

  snapshot(): ClothSnapshot {
    const { model } = this;
    return this.cloths.map(({ id, positions, sewn }, index) => ({
      id,
      positions: model ? readVectors(model.sheet, index, model.vectors('positions')) : positions.slice(),
      sewn,
    }));
  }

  async statistics(): Promise<ClothStatistics> {
    if (this.entries.size === 0) return { vertices: 0, triangles: 0, crossings: 0, penetrations: 0 };
    const run = this.load();
    const { vertexCount, areas } = run.model.sheet;
    return { vertices: vertexCount, triangles: areas.length, ...(await run.findFaults()) };
  }

  asEdits(): ClothEdit[] {
    this.unload();
    return [
      { type: 'setEnvironment', environment: this.environment },
      ...this.colliders.asEdits(),
      ...[...this.entries.values()].map(({ cloth, velocities }): ClothEdit => ({
        type: 'setCloth',
        cloth,
        velocities,
      })),
      { type: 'setPins', pins: this.tethers.pins },
      { type: 'setElastics', elastics: this.tethers.elastics },
    ];
  }

  /** Carries on in another back end, from the end of the last whole frame. */
  moveTo(backend: Backend): void {
    this.dispose();
    this.backend = backend;
  }

  dispose(): void {
    this.unload();
    this.backend.dispose?.();
  }

  private place(cloth: Cloth, velocities?: Float32Array): void {
    if (!cloth.positions.every(Number.isFinite))
      throw new Error(`Cloth "${cloth.id}" has positions that are not numbers`);
    const sewn = cloth.sewn || cloth.mesh.stitches.length === 0;
    if (sewn) this.rest.trust();
    this.entries.set(cloth.id, {
      cloth: { ...cloth, sewn },
      velocities,
      sewing: sewn ? undefined : new Sewing(cloth),
    });
  }

  private handle(entry: Entry | undefined, work: Handiwork): void {
    if (!entry?.cloth.sewn) return;
    const { positions } = entry.cloth;
    if (work.kind === 'throw') entry.velocities = positions.map((_, place) => work.velocity[place % 3]);
    else entry.hands = work.kind === 'fold' ? folding(positions, work) : crumpling(positions, work.seed);
  }

  private restore(snapshot: ClothSnapshot): void {
    for (const { id, positions, sewn } of snapshot) {
      const cloth = this.entries.get(id)?.cloth;
      if (cloth?.positions.length === positions.length) this.place({ ...cloth, positions, sewn });
    }
  }

  private load(): Run {
    if (this.running) return this.running;
    const floor = this.environment.floor ?? -1e9;
    const run = this.backend.load(this.cloths.map(starched), floor, (store) => this.colliders.lay(store));
    [...this.entries.values()].forEach(({ velocities }, index) => {
      if (velocities) writeVectors(run.model.sheet, index, run.model.vectors('velocities'), velocities);
    });
    return (this.running = run);
  }

  /** Takes positions and velocities back out of the back end. */
  private unload(): void {
    const { model } = this;
    if (!model) return;
    [...this.entries.values()].forEach((entry, index) => {
      entry.cloth = {
        ...entry.cloth,
        positions: readVectors(model.sheet, index, model.vectors('positions')),
      };
      entry.velocities = readVectors(model.sheet, index, model.vectors('velocities'));
    });
    this.drop();
  }

  private drop(): void {
    this.running?.dispose?.();
    this.running = undefined;
  }

  /** One step. Returns the highest speed, or not a number if the solver has diverged. */
  private advance(timeStep: number, effort: Effort): number {
    const run = this.load();
    const { model } = run;
    this.colliders.beginStep(timeStep);
    let pulls = this.tethers.pulls(model, timeStep).concat(model.hinges);
    [...this.entries.values()].forEach((entry, index) => {
      const { material, sewn } = entry.cloth;
      if (entry.sewing?.hanging) entry.sewing = undefined;
      const handling = entry.sewing?.handling(material, sewn, timeStep) ?? {
        friction: material.friction,
        gravityShare: 1,
        damping: 0,
        ease: Infinity,
      };
      for (const tables of model.materials[index]) tables.handle(handling);
      if (entry.hands?.done) entry.hands = undefined;
      if (entry.hands) pulls = pulls.concat(entry.hands.ties(model, index, timeStep));
      if (!sewn) pulls = pulls.concat(entry.sewing!.ties(model, index, timeStep));
    });
    const result = run.step(timeStep, this.environment, pulls, effort);
    this.colliders.finishStep();
    return speedUnlessTorn(result);
  }

  private mergeClosedSeams(): string[] {
    const notices: string[] = [];
    for (const entry of this.entries.values()) {
      const gap = entry.cloth.sewn ? undefined : entry.sewing!.finalGap;
      if (gap === undefined) continue;
      this.unload();
      entry.cloth = { ...entry.cloth, sewn: true };
      entry.velocities = undefined;
      if (gap > 0.01)
        notices.push(
          `A seam was still ${Math.round(gap * 1000)} mm open and has been forced shut. The garment may be too small, or a panel may lie on the wrong side of the body.`,
        );
    }
    return notices;
  }

  /** A state counts as good once the solver has gone on from it for a whole interval. */
  private keepCheckpoint(): void {
    const { checkpoint } = this;
    if (checkpoint && this.time < checkpoint.time + CHECKPOINT_INTERVAL) return;
    const pending = this.snapshot();
    this.checkpoint = { time: this.time, good: checkpoint?.pending ?? pending, pending };
  }

  private goBack(): string {
    const { good } = this.checkpoint!;
    this.drop();
    this.restore(good);
    this.tethers.release();
    this.checkpoint = { time: this.time, good, pending: good };
    return ++this.failures > RETRIES
      ? 'The cloth solver diverged again. It has gone back to its last good state, and waits for you to change something.'
      : 'The cloth solver diverged. It has gone back to its last good state, and is trying smaller steps.';
  }
}
