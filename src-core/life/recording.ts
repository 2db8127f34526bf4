import { deflateSync, strFromU8, strToU8, zipSync } from 'fflate';
import { z } from 'zod';
import { vectorSchema } from '../document/schema';
import { voices } from '../face/speech-schema';
import { inflateWithin } from '../formats/inflate';
import { joinBytes } from '../formats/join-bytes';
import { limits } from '../formats/limits';
import { readZip } from '../formats/zip';
import { InputError } from '../input-error';
import { recent } from '../recent';
import { stateBetween } from './between';
import type { StageTake, Thing } from './schema';
import { gestureSeconds, isPortable, TICKS_A_SECOND } from './state';
import type { SoundEvent, StageGesture, WorldState } from './state';

/** A take is a zip of deflated JSON: its sounds, and a reel for each second, so that any moment is quick to reach. */
const REEL = TICKS_A_SECOND;
export const LONGEST_TAKE = 600;

const number = z.number();
const footing = z.object({ x: number, z: number, heading: number });
const print = footing.extend({ striding: number });
const foot = z.object({ from: print, to: print, push: number, strike: number });
const bearing = z.object({ yaw: number, pitch: number });
const hand = z.object({
  at: vectorSchema,
  reach: number,
  tool: number,
  holds: z.string().optional(),
  girth: number.optional(),
});

const reelSchema = z.array(
  z.object({
    actors: z.array(
      footing.extend({
        id: z.string(),
        name: z.string(),
        character: z.string(),
        stature: number,
        velocity: z.tuple([number, number]),
        turning: number,
        gait: z.object({ phase: number, stepping: number, feet: z.tuple([foot, foot]) }),
        gaze: bearing.extend({ fieldOfView: number }),
        head: bearing,
        hands: z.object({ left: hand, right: hand }),
        gesture: z
          .object({ name: z.enum(Object.keys(gestureSeconds) as StageGesture[]), start: number })
          .optional(),
        speech: z.object({ text: z.string(), start: number, duration: number }).optional(),
      }),
    ),
    /** Those that can move. */
    things: z.array(
      z.object({
        id: z.string(),
        position: vectorSchema,
        rotation: vectorSchema,
        holder: z.string().optional(),
      }),
    ),
  }),
);
type Reel = z.infer<typeof reelSchema>;

const soundsSchema = z.array(
  z.object({
    source: z.string(),
    kind: z.string(),
    position: vectorSchema,
    start: number,
    duration: number,
    level: number,
    text: z.string().optional(),
    voice: z.enum(voices).optional(),
  }),
);

/** To a tenth of a millimetre. */
export const roundedJson = (value: unknown): string =>
  JSON.stringify(value, (_, each) => (typeof each === 'number' ? Math.round(each * 1e4) / 1e4 : each));
const packed = (value: unknown): Uint8Array => deflateSync(strToU8(roundedJson(value)), { level: 3 });

/** Give it every state, from the first. A take's time starts at zero, wherever the play's was. */
export class Recorder {
  ticks = 0;
  readonly sounds: SoundEvent[] = [];
  private readonly files: Record<string, Uint8Array> = {};
  private reel: Reel = [];
  private origin = 0;

  constructor(private readonly things: readonly Thing[]) {}

  get full(): boolean {
    return this.ticks > LONGEST_TAKE * TICKS_A_SECOND;
  }

  add({ time, actors, things, sounds }: WorldState): void {
    if (!this.ticks) this.origin = time;
    const shifted = <Event extends { start: number }>(event: Event): Event => ({
      ...event,
      start: event.start - this.origin,
    });
    this.sounds.push(...sounds.map(shifted));
    this.reel.push({
      actors: actors.map(({ gesture, speech, ...actor }) => ({
        ...actor,
        gesture: gesture && shifted(gesture),
        speech: speech && shifted(speech),
      })),
      things: things
        .filter(isPortable)
        .map(({ id, position, rotation, holder }) => ({ id, position, rotation, holder })),
    });
    if (++this.ticks % REEL) return;
    this.files[this.ticks / REEL - 1] = packed(this.reel);
    this.reel = [];
  }

  take(id: string, name: string): StageTake {
    const files = {
      ...this.files,
      [Math.floor(this.ticks / REEL)]: packed(this.reel),
      sounds: packed(this.sounds),
    };
    const frames = zipSync(files, { level: 0, mtime: new Date(2000, 0, 1) });
    return { id, name, ticks: this.ticks, things: [...this.things], frames };
  }
}

export const secondsOfTake = ({ ticks }: StageTake): number => (ticks - 1) / TICKS_A_SECOND;

export class Replay {
  readonly sounds: SoundEvent[];
  readonly duration: number;
  private files?: Record<string, Uint8Array>;
  private readonly reels = recent<Reel, number>(4);
  private readonly things: WorldState['things'];

  constructor(readonly take: StageTake) {
    this.duration = secondsOfTake(take);
    this.sounds = this.read('sounds', soundsSchema);
    this.things = take.things.map(({ sound: _, media: __, ...thing }) => ({ ...thing, velocity: [0, 0, 0] }));
  }

  stateAt(time: number): WorldState {
    const at = Math.max(0, Math.min(this.duration, time)) * TICKS_A_SECOND;
    const tick = Math.floor(at + 1e-6);
    const state = this.frame(tick);
    return at - tick < 1e-6 ? state : stateBetween(state, this.frame(tick + 1), at - tick);
  }

  private frame(tick: number): WorldState {
    const index = Math.floor(tick / REEL);
    const length = Math.min(REEL, this.take.ticks - index * REEL);
    const reel = this.reels(index, () => this.read(String(index), reelSchema.length(length)));
    const { actors, things } = reel[tick % REEL];
    const moved = new Map(things.map((thing) => [thing.id, thing]));
    return {
      time: tick / TICKS_A_SECOND,
      actors,
      things: this.things.map((thing) =>
        moved.has(thing.id) ? { ...thing, ...moved.get(thing.id) } : thing,
      ),
      sounds: [],
    };
  }

  private read<Value>(name: string, schema: z.ZodType<Value>): Value {
    try {
      this.files ??= readZip(this.take.frames, this.take.name);
      const pieces: Uint8Array[] = [];
      inflateWithin(limits.drawing[0], [this.files[name]], 'none', (piece) => pieces.push(piece));
      return schema.parse(JSON.parse(strFromU8(joinBytes(pieces))));
    } catch {
      const part = name === 'sounds' ? 'its list of sounds' : `second ${name} of it`;
      throw new InputError(this.take.name, `${part} is damaged`);
    }
  }
}
