import { z } from 'zod';
import { parameter, parameterSchema, type Parameter } from '../document/parameter';

const DEGREE = Math.PI / 180;

/** The side of the black square on a sheet that is printed at true size. */
export const PRINTED_SIDE = 0.16;
export const TABLE_SCALE = 0.125;

export const markerSide = parameter(
  'markerSide',
  'Marker’s side',
  'length',
  [0.02, PRINTED_SIDE, 2],
  'The black square, as a ruler measures it on your print.',
);
export const fieldOfView = parameter(
  'fieldOfView',
  'Field of view',
  'angle',
  [15 * DEGREE, 65 * DEGREE, 130 * DEGREE],
  'Across the longer side of the picture.',
);
export const scale = parameter(
  'scale',
  'Scale',
  'fraction',
  [0.02, TABLE_SCALE, 1.5],
  'The figure’s size in the room. 100% is true to life.',
);
export const turn = parameter(
  'turn',
  'Turn',
  'angle',
  [-Math.PI, 0, Math.PI],
  'At 0° the figure faces the foot of the sheet.',
);

const withDefault = (of: Parameter): z.ZodCatch<z.ZodNumber> => parameterSchema(of).catch(of.default);

/** These belong to a printer, a camera and a room, so they are preferences and no part of a project. */
export const augmentedSettingsSchema = z.object({
  markerSide: withDefault(markerSide),
  fieldOfView: withDefault(fieldOfView),
  /** Lets the marker correct `fieldOfView`. */
  estimateField: z.boolean().catch(true),
  scale: withDefault(scale),
  turn: withDefault(turn),
  /** Keeps a figure that walks from leaving the marker. */
  onTheSpot: z.boolean().catch(true),
});

export type AugmentedSettings = z.infer<typeof augmentedSettingsSchema>;

/** What the phone's page is told, beside the character's GLB. */
export const phoneSetupSchema = z.object({ name: z.string().max(1000), settings: augmentedSettingsSchema });

export type PhoneSetup = z.infer<typeof phoneSetupSchema>;
