import { z } from 'zod';
import { parameter, parameterSchema } from '../../document/parameter';

export const dynamicsParameters = {
  duration: parameter('duration', 'Length', 'time', [0.1, 3, 20], 'How long it is simulated for.'),
  damping: parameter(
    'damping',
    'Damping',
    'fraction',
    [0, 0.2, 1],
    'Friction in the joints. With none, a limb swings for ever.',
  ),
  tone: parameter(
    'tone',
    'Muscle tone',
    'fraction',
    [0, 0, 1],
    'How hard the muscles pull towards the motion beneath.',
  ),
  push: parameter(
    'push',
    'Push',
    'speed',
    [-3, 0, 3],
    'Tips the whole body forwards as it lets go, or backwards.',
  ),
};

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
