import { z } from 'zod';
import { parameter, parameterSchema } from '../document/parameter';
import { propSchema } from '../document/prop';
import { bytesSchema, colourSchema, idSchema, vectorSchema } from '../document/schema';
import { voices } from '../face/speech-schema';

const DEGREE = Math.PI / 180;
/** The floor reaches this far from the origin along each axis, in metres. */
export const STAGE_REACH = 25;

// prettier-ignore
export const actorParameters = {
  speed: parameter('speed', 'Walking speed', 'speed', [0.3, 1.2, 2], 'How fast it goes when nothing hurries it.'),
  resolution: parameter('resolution', 'Pixels across', 'count', [8, 30, 96], 'The width and the height of the image that it sees.'),
  fieldOfView: parameter('fieldOfView', 'Field of view', 'angle', [20 * DEGREE, 100 * DEGREE, 140 * DEGREE], 'A behaviour may narrow it to watch something small.'),
  range: parameter('range', 'Range', 'length', [1, 25, 70], 'Beyond this it sees nothing.'),
};

// prettier-ignore
export const soundParameters = {
  level: parameter('level', 'Level (dB)', 'number', [20, 75, 100], 'At one metre. Talk is about 60 dB.'),
  period: parameter('period', 'Repeats every', 'time', [0.3, 1.5, 60], 'From the start of one sound to the start of the next.'),
  start: parameter('start', 'Starts at', 'time', [0, 0.5, 600], 'When it first sounds.'),
};

// prettier-ignore
export const lightParameters = {
  intensity: parameter('intensity', 'Strength', 'number', [0, 3, 20], 'How brightly it lights what it is aimed at. Daylight on the stage is about 2.'),
  cone: parameter('cone', 'Cone', 'angle', [5 * DEGREE, 50 * DEGREE, 160 * DEGREE], 'The width of a spot’s beam.'),
};

// prettier-ignore
export const daylightParameter = parameter('daylight', 'Daylight', 'fraction', [0, 1, 1.5], 'The light that is there without any lamp.');

const coordinate = z.number().min(-STAGE_REACH).max(STAGE_REACH);

const taskSchema = z.object({
  /** A built-in behaviour's name, or that of one from a module. */
  behaviour: z.string(),
  /** One that is absent has its default. */
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
});

const actorSchema = z.object({
  id: idSchema,
  name: z.string(),
  /** Who plays it. Several actors may share a character; if it is gone, the first one stands in. */
  character: idSchema,
  x: coordinate,
  z: coordinate,
  heading: z.number(),
  speed: parameterSchema(actorParameters.speed),
  resolution: parameterSchema(actorParameters.resolution).int(),
  fieldOfView: parameterSchema(actorParameters.fieldOfView),
  range: parameterSchema(actorParameters.range),
  voice: z.enum(voices),
  blind: z.boolean().optional(),
  deaf: z.boolean().optional(),
  /** Whether it steps round the people that it sees. */
  avoids: z.boolean(),
  /** A thing that is in its right hand at the start. */
  holds: idSchema.optional(),
  /** Done one after another. */
  tasks: z.array(taskSchema),
});

/** An obstacle and a surface stand in the way, a mark is only seen, and the other three can be picked up. */
export const thingRoles = ['obstacle', 'surface', 'mark', 'item', 'ball', 'racket'] as const;
export const toneKinds = ['bell', 'phone', 'knock', 'hum'] as const;

const thingSchema = propSchema.omit({ carried: true, hidden: true }).extend({
  role: z.enum(thingRoles),
  /** How it is drawn, where that is more than its shape. */
  look: z.enum(['net']).optional(),
  sound: z
    .object({
      kind: z.enum(toneKinds),
      level: parameterSchema(soundParameters.level),
      period: parameterSchema(soundParameters.period),
      start: parameterSchema(soundParameters.start),
      /** A WAV file, played in place of the built-in tone. */
      recording: bytesSchema.optional(),
    })
    .optional(),
  /** A picture or a video on its +Z face: the file as it was given, and its media type. */
  media: z.object({ type: z.string().regex(/^(image|video)\/[\w.+-]+$/), bytes: bytesSchema }).optional(),
});

export const lightSchema = z.object({
  id: idSchema,
  name: z.string(),
  kind: z.enum(['spot', 'point', 'sun']),
  colour: colourSchema,
  position: vectorSchema,
  target: vectorSchema,
  intensity: parameterSchema(lightParameters.intensity),
  cone: parameterSchema(lightParameters.cone),
});

const takeSchema = z.object({
  id: idSchema,
  name: z.string(),
  ticks: z.int().positive(),
  /** As they were when it was recorded. */
  things: z.array(thingSchema),
  /** See `recording.ts`. */
  frames: bytesSchema,
});

export const stageSchema = z.object({
  seed: z.int().nonnegative(),
  daylight: parameterSchema(daylightParameter),
  actors: z.array(actorSchema),
  things: z.array(thingSchema),
  takes: z.array(takeSchema),
});

export type Task = z.infer<typeof taskSchema>;
/** An actor as the document has it, before the play begins. */
export type Actor = z.infer<typeof actorSchema>;
export type Thing = z.infer<typeof thingSchema>;
export type ThingRole = Thing['role'];
export type Light = z.infer<typeof lightSchema>;
export type StageTake = z.infer<typeof takeSchema>;
export type Stage = z.infer<typeof stageSchema>;

export const emptyStage: Stage = { seed: 1, daylight: 1, actors: [], things: [], takes: [] };

export function createActor(id: string, name: string, character: string, rest: Partial<Actor> = {}): Actor {
  const { speed, resolution, fieldOfView, range } = actorParameters;
  return {
    id,
    name,
    character,
    x: 0,
    z: 0,
    heading: 0,
    speed: speed.default,
    resolution: resolution.default,
    fieldOfView: fieldOfView.default,
    range: range.default,
    voice: 'slt',
    avoids: true,
    tasks: [],
    ...rest,
  };
}
