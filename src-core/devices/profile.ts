import { z } from 'zod';
import { parameterSchema, type Parameter } from '../document/parameter';

export const navigationModes = {
  object: { label: 'Object', help: 'The model copies the cap, as if you held it.' },
  camera: { label: 'Camera', help: 'The view copies the cap, as if you flew it.' },
  'target-camera': { label: 'Target camera', help: 'As Camera, but turning circles the pivot.' },
  helicopter: { label: 'Helicopter', help: 'As Camera, but flying forwards stays level.' },
  '2d': { label: '2D', help: 'Pan and zoom only.' },
} as const;
export type NavigationMode = keyof typeof navigationModes;

/** The view frame's x, y and z, and the turns about them. */
export const axisLabels = ['Sideways', 'Up, down', 'Zoom', 'Tilt', 'Spin', 'Roll'] as const;

export const responseParameters = {
  speed: {
    name: 'speed',
    label: 'Speed',
    quantity: 'fraction',
    minimum: 0.1,
    maximum: 4,
    default: 1,
    help: 'Scales all six axes.',
  },
  deadZone: {
    name: 'deadZone',
    label: 'Dead zone',
    quantity: 'fraction',
    minimum: 0,
    maximum: 0.5,
    default: 0.06,
    help: 'A lighter touch than this moves nothing. Raise it if the view drifts.',
  },
  curve: {
    name: 'curve',
    label: 'Curve',
    quantity: 'number',
    minimum: 1,
    maximum: 3,
    default: 1.6,
    help: 'At 1, speed follows the push. More gives finer control near the centre.',
  },
} as const satisfies Record<string, Parameter>;

export const FASTEST_AXIS = 4;

const setting = (parameter: Parameter) => parameterSchema(parameter).catch(parameter.default);
const plainAxes = () => axisLabels.map(() => ({ speed: 1, inverted: false }));
const short = z.string().max(200);

/** How a six-axis device behaves. A value that is missing or wrong takes its default. */
const profileSchema = z.object({
  name: short.min(1),
  mode: z.enum(Object.keys(navigationModes) as NavigationMode[]).catch('object'),
  horizonLock: z.boolean().catch(true),
  rotationLock: z.boolean().catch(false),
  pivotOnSelection: z.boolean().catch(true),
  /** Only the axis that is pushed hardest counts. */
  dominantAxis: z.boolean().catch(false),
  /** Lifting the cap zooms, and pushing it away moves up. */
  liftToZoom: z.boolean().catch(false),
  speed: setting(responseParameters.speed),
  deadZone: setting(responseParameters.deadZone),
  curve: setting(responseParameters.curve),
  axes: z
    .array(z.object({ speed: z.number().min(0).max(FASTEST_AXIS), inverted: z.boolean() }))
    .length(6)
    .catch(plainAxes),
  /** An action's name for each button's name, where that is not the default. */
  buttons: z.record(short, short).catch(() => ({})),
});
export type Profile = z.infer<typeof profileSchema>;

export const profilesSchema = z
  .object({ active: z.int().nonnegative(), profiles: z.array(profileSchema).min(1).max(100) })
  .refine(({ active, profiles }) => active < profiles.length, 'the active profile is not in the list');
export type Profiles = z.infer<typeof profilesSchema>;

export const createProfile = (name = 'Default'): Profile => profileSchema.parse({ name });
export const defaultProfiles = (): Profiles => ({ active: 0, profiles: [createProfile()] });
