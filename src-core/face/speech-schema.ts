import { z } from 'zod';
import { bytesSchema } from '../document/schema';

export const voices = ['slt', 'rms', 'awb', 'kal16'] as const;

/** Seconds, and the share of its peak at which an emotion lasts. */
const envelopeSchema = z.object({
  duration: z.number().min(0.1).max(30),
  attack: z.number().min(0.02).max(5),
  decay: z.number().min(0).max(5),
  sustain: z.number().min(0).max(1),
  release: z.number().min(0.02).max(5),
});

/** Each phone is in lower-case ARPAbet, and starts where the one before it ends. */
const phonesSchema = z
  .array(z.object({ phone: z.string(), end: z.number().nonnegative() }))
  .refine(
    (phones) => phones.every(({ end }, index) => end >= (phones[index - 1]?.end ?? 0)),
    'the phones are out of order',
  );

const recordingSchema = z.object({
  name: z.string(),
  text: z.string(),
  /** A WAV file. */
  sound: bytesSchema,
  phones: phonesSchema,
});

/** The keys that scripts and speech add to a `face`. */
export const speechKeys = {
  /** HLSS, as it was typed. It may have faults. */
  script: z.string().optional(),
  voice: z.enum(voices).optional(),
  /** How much the face blinks, glances and nods of itself while a script plays. */
  liveliness: z.number().min(0).max(1).optional(),
  /** They take the place of the built-in ones of these emotions. */
  envelopes: z.array(envelopeSchema.extend({ name: z.string() })).optional(),
  recordings: z.array(recordingSchema).optional(),
};

export type Voice = (typeof voices)[number];
export type Envelope = z.infer<typeof envelopeSchema>;
export type Phones = z.infer<typeof phonesSchema>;
export type Recording = z.infer<typeof recordingSchema>;
