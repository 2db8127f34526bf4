import type { TriangleMesh, Vector } from '../geometry/mesh';
import type { Platform, Port } from '../platform';
import { connect, type Remote } from '../rpc';
import { HairFeel, type FeltTool } from './brushing/feel';
import { withoutEmptyTies } from './edits';
import type { RodSet } from './gpu/rod-set';
import type { Style } from './groom';
import type { StrokeSettings } from './grooming/settings';
import { Stroke, type Touch } from './grooming/stroke';
import type { Lying } from './grow';
import type { HeadPose, RodMove } from './rod-model';
import { FRAME, Salon, type Setting } from './salon';
import type { Scalp } from './scalp';
import { bodyField, headOn } from './surroundings';

/** A groom as it is now. */
export interface HairFrame {
  id: string;
  /** The number of the last `restyle` that it shows. */
  edition: number;
  lying: Lying;
  /** Given once it has stopped: what to store. */
  guides?: Float32Array;
  /** Whether fingers hold a lock. */
  held: boolean;
  /** With `everyStrand`: the guides at rest, or in a wind or an animation, and after that what their head has done, while nothing else has touched them. */
  rodSet?: RodSet;
  moves?: RodMove[];
}

export interface HairListener {
  /** The next comes when this one has been drawn. */
  frame(frame: HairFrame): Promise<void>;
  /** A new style falls into place out of sight. */
  growing(id: string, share: number): void;
  failed(message: string): void;
}

export interface Conditions {
  playing: boolean;
  /** While the timeline plays, hair moves on by `play` alone. */
  clocked?: boolean;

  gravity: boolean;
  wind: Vector;
  /** The least time between two frames of a groom. */
  interval: number;
  /** Whether the window simulates every strand beside the guides. */
  everyStrand?: boolean;
}

export type StrokeResult = Pick<Style, 'database' | 'ties' | 'guides'>;

interface Chair {
  character: string;
  salon: Salon;
  edition: number;
  /** Whether it has changed since it was last shown. */
  fresh: boolean;
  shownAt: number;
}

/** After a stall the physics makes up for this many frames, and beyond that slows down. */
const MOST_FRAMES = 3;

/** Keeps every groom of a scene running. Calls are taken in order, between frames. */
export class HairService {
  readonly chairs = new Map<string, Chair>();
  stroke?: { id: string; stroke: Stroke; changes: number };
  private readonly settings = new Map<string, Setting>();
  private conditions: Conditions = {
    playing: true,
    gravity: true,
    wind: [0, 0, 0],
    interval: 0,
  };
  /** A lock that has been left in the air is no longer in the fingers. */
  private readonly feel = new HairFeel(({ groom, bed }) =>
    bed === 'fingers' && !this.stroke ? undefined : this.chairs.get(groom)?.salon,
  );
  private queue: Promise<unknown> = Promise.resolve();
  private scheduled = false;
  private steppedAt = 0;
  private showing = false;

  constructor(
    private readonly platform: Platform,
    private readonly listener: () => Remote<HairListener>,
  ) {}

  readonly functions = {
    setHead: this.inTurn(
      async (character: string, name: string, skin: TriangleMesh, pose: HeadPose): Promise<Scalp> => {
        const head = headOn(skin, name);
        await this.resettle(character, { ...this.settings.get(character), head, pose });
        return head.scalp;
      },
    ),
    setPose: this.inTurn((character: string, pose: HeadPose) =>
      this.resettle(character, { ...this.settings.get(character)!, pose }),
    ),
    /** Takes a head to the pose that an animation gives it so many seconds on. */
    play: this.inTurn((character: string, pose: HeadPose, seconds: number) => {
      this.settings.set(character, { ...this.settings.get(character)!, pose });
      for (const chair of this.chairs.values()) {
        if (chair.character !== character) continue;
        chair.salon.play(pose, seconds);
        chair.fresh = true;
      }
    }),
    setBody: this.inTurn((character: string, skin: TriangleMesh, clothes: TriangleMesh[]) => {
      const setting = this.settings.get(character)!;
      return this.resettle(character, {
        ...setting,
        body: bodyField(setting.head.scalp, setting.pose, skin, clothes),
      });
    }),
    restyle: this.inTurn(
      async (id: string, character: string, style: Style, restore: boolean, edition: number) => {
        const chair = this.chairs.get(id);
        if (this.stroke?.id === id) this.stroke = undefined;
        if (chair) await chair.salon.restyle(style, restore);
        const salon = chair?.salon ?? (await Salon.open(this.platform, style, this.settings.get(character)!));
        this.chairs.set(id, { character, salon, edition, fresh: true, shownAt: 0 });
      },
    ),
    remove: this.inTurn((id: string) => {
      if (this.stroke?.id === id) this.stroke = undefined;
      this.chairs.delete(id);
    }),
    /** Lets go of a character's head and of the distance field of its body. */
    forget: this.inTurn((character: string) => void this.settings.delete(character)),
    setConditions: this.inTurn((conditions: Conditions) => {
      this.conditions = conditions;
      for (const chair of this.chairs.values()) chair.fresh = true;
    }),
    begin: this.inTurn((id: string, settings: StrokeSettings) => {
      const salon = this.chairs.get(id)?.salon;
      this.feel.takeLoad();
      this.stroke = salon && { id, stroke: new Stroke(salon, settings), changes: salon.changes };
    }),
    touch: this.inTurn((touches: Touch[]) => {
      this.feel.keepUp();
      this.stroke?.stroke.touch(touches, this.feel.takeLoad());
      if (this.stroke) this.chairs.get(this.stroke.id)!.fresh = true;
    }),
    /** Gives nothing if the stroke changed nothing. */
    end: this.inTurn(async (): Promise<StrokeResult | undefined> => {
      const ended = this.stroke;
      const chair = ended && this.chairs.get(ended.id);
      this.stroke = undefined;
      if (!chair) return undefined;
      await ended.stroke.finish();
      const { salon } = chair;
      chair.fresh = true;
      salon.style = { ...salon.style, ...withoutEmptyTies(salon.style) };
      const changed = salon.changes !== ended.changes;
      return changed
        ? { database: salon.style.database, ties: salon.style.ties, guides: salon.pack() }
        : undefined;
    }),
    joinHaptics: async (key: string): Promise<void> =>
      this.feel.join(this.platform.openHapticChannel!(), key),
    carry: async (tool?: FeltTool): Promise<void> => void (this.feel.tool = tool),
    letGo: this.inTurn(() => this.chairs.forEach(({ salon }) => salon.letGo())),
    shake: this.inTurn(() => this.chairs.forEach(({ salon }) => salon.shake())),
  };

  private inTurn<Inputs extends unknown[], Result>(
    work: (...inputs: Inputs) => Result,
  ): (...inputs: Inputs) => Promise<Awaited<Result>> {
    return (...inputs) => {
      const result = this.queue.then(() => work(...inputs));
      this.queue = result.catch(() => {}).then(() => this.schedule());
      return result as Promise<Awaited<Result>>;
    };
  }

  private async resettle(character: string, setting: Setting): Promise<void> {
    this.settings.set(character, setting);
    for (const chair of this.chairs.values()) {
      if (chair.character !== character) continue;
      await chair.salon.resettle(setting);
      chair.fresh = true;
    }
  }

  private runs({ salon }: Chair): boolean {
    return salon.growing < 1 || (this.conditions.playing && !salon.atRest);
  }

  private schedule(): void {
    const { wind, gravity } = this.conditions;
    const chairs = [...this.chairs.values()];
    for (const { salon } of chairs) salon.setWeather(wind, gravity);
    if (this.scheduled || !chairs.some((chair) => chair.fresh || this.runs(chair))) return;
    this.scheduled = true;
    const hurried = chairs.some(({ salon }) => salon.growing < 1);
    const advance = this.inTurn(() => {
      this.scheduled = false;
      this.advance();
    });
    setTimeout(
      () => void advance().catch((error: Error) => this.fail(error)),
      hurried ? 0 : Math.max(2, this.steppedAt + 1000 * FRAME - performance.now()),
    );
  }

  private fail(error: Error): void {
    this.stroke = undefined;
    this.chairs.clear();
    void this.listener().failed(error.message);
  }

  private advance(): void {
    const now = performance.now();
    const due = Math.min(MOST_FRAMES, Math.max(1, Math.floor((now - this.steppedAt) / 1000 / FRAME)));
    const frames = this.conditions.clocked ? 0 : due;
    this.steppedAt = now;
    for (const [id, chair] of this.chairs) {
      const { salon } = chair;
      const growing = salon.growing < 1;
      for (let frame = 0; frame < (growing ? 10 : frames) && this.runs(chair); frame++) {
        if (this.stroke?.id === id) this.stroke.stroke.tick();
        this.feel.keepUp();
        salon.step();
        chair.fresh = true;
      }
      if (growing) void this.listener().growing.asEvent(id, salon.growing);
      if (salon.growing === 1 && chair.fresh) this.show(id, chair, now);
    }
  }

  /** Never while the last frame is still on its way. */
  private show(id: string, chair: Chair, now: number): void {
    const stopped = !this.runs(chair) && this.stroke?.id !== id;
    const waiting = [...this.chairs.values()].some(
      (other) => other.fresh && other.salon.growing === 1 && other.shownAt < chair.shownAt,
    );
    if (this.showing || waiting || (!stopped && now - chair.shownAt < this.conditions.interval)) return;
    const [{ salon, edition }, { everyStrand, clocked, wind }] = [chair, this.conditions];
    const driven = !this.stroke && (clocked || wind.some(Boolean));
    this.feel.keepUp();
    const frame = {
      id,
      edition,
      lying: salon.lying(),
      guides: stopped ? salon.pack() : undefined,
      held: salon.held.size > 0,
      moves: salon.rods.journal,
      rodSet:
        everyStrand && (stopped ? salon.atRest : driven && !salon.rods.journal) ? salon.rodSet() : undefined,
    };
    salon.rods.journal = frame.rodSet || (everyStrand && frame.moves) ? [] : undefined;
    [chair.fresh, chair.shownAt, this.showing] = [false, performance.now(), true];
    const shown = (): void => void (this.showing = false);
    this.listener().frame(frame).then(shown, shown);
  }
}

export type HairFunctions = HairService['functions'];

export function serve(port: Port, platform: Platform): void {
  const service = new HairService(platform, () => listener);
  const listener: Remote<HairListener> = connect<HairListener>(port, service.functions);
}
