import { z } from 'zod';
import { parameterSchema, type Parameter } from '../document/parameter';
import { floatsSchema, idSchema, vectorSchema } from '../document/schema';
import { protocolSchema } from './protocols';

/** An `object` is a prop or a free mesh. A target that has left the scene is passed over. */
const targetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('joint'), character: idSchema, joint: z.string() }),
  /** A joint that follows a tracker's position too, and that the rest of the body reaches for. */
  z.object({ kind: z.literal('tracked'), character: idSchema, joint: z.string() }),
  z.object({ kind: z.literal('hand'), character: idSchema, side: z.enum(['left', 'right']) }),
  z.object({ kind: z.literal('object'), id: idSchema }),
  z.object({ kind: z.literal('camera') }),
]);
export type SensorTarget = z.infer<typeof targetSchema>;

/**
 * How many numbers place each kind of target. A hand has the curl of two knuckles for each finger, thumb first.
 * The others start with a quaternion in the scene's frame; then come an object's or a tracked joint's position, or the point that the
 * camera looks at and its distance.
 */
export const DRIVE_WIDTHS = { joint: 4, tracked: 7, hand: 10, object: 7, camera: 8 } as const;
export type Drive = number[];

export const trackedJoints = ['head', 'leftHand', 'rightHand', 'hips', 'leftFoot', 'rightFoot'];

export const bindingParameters = {
  smoothing: {
    name: 'smoothing',
    label: 'Smoothing',
    quantity: 'fraction',
    minimum: 0,
    maximum: 1,
    default: 0.4,
    help: 'Steadies a sensor that is nearly still. Quick moves keep up all the same.',
  },
  heading: {
    name: 'heading',
    label: 'Heading',
    quantity: 'angle',
    minimum: -Math.PI,
    maximum: Math.PI,
    default: 0,
    help: 'How far the X axis of the transmitter, or of an inertial sensor when calibrated, points to your left.',
  },
  reach: {
    name: 'reach',
    label: 'Reach',
    quantity: 'number',
    minimum: 0,
    maximum: 10,
    default: 1,
    help: 'How far it moves for each metre that the sensor does. At 0 it only turns.',
  },
} as const satisfies Record<string, Parameter>;

const numbers = z.array(z.number());

export const bindingSchema = z
  .object({
    id: idSchema,
    protocol: protocolSchema,
    /** Where the device was. If none is there, any other of its protocol serves. */
    address: z.string(),
    station: z.int().nonnegative(),
    target: targetSchema,
    smoothing: parameterSchema(bindingParameters.smoothing),
    heading: parameterSchema(bindingParameters.heading),
    reach: parameterSchema(bindingParameters.reach),
    /** A camera then turns about its eye, and otherwise circles its target. */
    handheld: z.boolean().optional(),
    /** A reading, the target's place at that reading, and which way the user's forward is about the vertical. */
    reference: z
      .object({
        position: vectorSchema.optional(),
        orientation: z.tuple([z.number(), z.number(), z.number(), z.number()]),
        drive: numbers,
        facing: z.number(),
      })
      .optional(),
    /** A glove's readings for a flat hand and for a fist. */
    open: numbers.optional(),
    closed: numbers.optional(),
  })
  .refine(
    ({ target, reference }) => !reference || reference.drive.length === DRIVE_WIDTHS[target.kind],
    'its reference does not fit its target',
  );
export type Binding = z.infer<typeof bindingSchema>;

const trackSchema = z
  .object({ target: targetSchema, times: floatsSchema, drives: floatsSchema })
  .refine(
    ({ target, times, drives }) =>
      times.length > 0 && drives.length === times.length * DRIVE_WIDTHS[target.kind],
    'its times and its values do not match',
  )
  .refine(
    ({ times }) => times.every((time, index) => time >= (times[index - 1] ?? 0)),
    'its times run backwards',
  );
export type Track = z.infer<typeof trackSchema>;

/** Where the targets were, and not what the sensors read, so that it replays without device or calibration. */
export const recordingSchema = z.object({
  id: idSchema,
  name: z.string(),
  tracks: z.array(trackSchema),
  /** By character, at its start. What has no sensor is filled in from these. */
  poses: z.record(idSchema, z.record(z.string(), vectorSchema)).optional(),
});
export type Recording = z.infer<typeof recordingSchema>;
