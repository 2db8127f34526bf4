import { z } from 'zod';
import { parameterSchema, type Parameter } from '../../document/parameter';

// prettier-ignore
export const dynamicsParameters = {
  duration: { name: 'duration', label: 'Length', quantity: 'time', minimum: 0.1, maximum: 20, default: 3, help: 'How long it is simulated for.' },
  damping: { name: 'damping', label: 'Damping', quantity: 'fraction', minimum: 0, maximum: 1, default: 0.2, help: 'Friction in the joints. With none, a limb swings for ever.' },
  tone: { name: 'tone', label: 'Muscle tone', quantity: 'fraction', minimum: 0, maximum: 1, default: 0, ends: ['Limp', 'Braced'], help: 'How hard the muscles pull towards the motion beneath.' },
  push: { name: 'push', label: 'Push', quantity: 'speed', minimum: -3, maximum: 3, default: 0, ends: ['Back', 'Forward'], help: 'A shove to the whole body as it lets go.' },
} as const satisfies Record<string, Parameter>;

export const dynamicsSchema = z.object({
  kind: z.literal('dynamics'),
  /** The joint that lets go, with all that hangs from it. Without one, the whole body does. */
  joint: z.string().optional(),
  duration: parameterSchema(dynamicsParameters.duration),
  damping: parameterSchema(dynamicsParameters.damping),
  tone: parameterSchema(dynamicsParameters.tone),
  push: parameterSchema(dynamicsParameters.push),
});
export type Dynamics = z.infer<typeof dynamicsSchema>;

/** A whole body keeps a little tone and pitches forward, as a person who faints does. */
export function createDynamics(joint?: string): Dynamics {
  const { duration, damping } = dynamicsParameters;
  return {
    kind: 'dynamics',
    joint,
    duration: duration.default,
    damping: damping.default,
    tone: joint ? 0 : 0.15,
    push: joint ? 0 : 0.6,
  };
}
