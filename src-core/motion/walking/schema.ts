import { z } from 'zod';
import { parameterSchema, type Parameter } from '../../document/parameter';

const DEGREE = Math.PI / 180;
/** No point of a path lies further from the origin along an axis, in metres. */
export const FLOOR_REACH = 20_000;

export const walkSpeed: Parameter = {
  name: 'speed',
  label: 'Speed',
  quantity: 'speed',
  minimum: 0.2,
  maximum: 2.5,
  default: 1.2,
  help: 'On the straight. The length and the pace of the steps follow from it and from the length of the legs.',
};

// prettier-ignore
export const styleParameters = [
  { name: 'stride', label: 'Stride', quantity: 'fraction', minimum: 0.7, maximum: 1.2, default: 1, help: 'Longer and slower steps, or shorter and quicker ones, at the same speed.' },
  { name: 'stepWidth', label: 'Step width', quantity: 'fraction', minimum: 0.2, maximum: 1.5, default: 0.65, help: 'How far apart the feet fall, against how they stand.' },
  { name: 'toeOut', label: 'Toes out', quantity: 'angle', minimum: -15 * DEGREE, maximum: 20 * DEGREE, default: 0, help: 'Turns the feet further out than is usual, or in.' },
  { name: 'spring', label: 'Spring', quantity: 'fraction', minimum: 0, maximum: 2, default: 1, help: 'How far a knee gives as it takes the weight.' },
  { name: 'crouch', label: 'Crouch', quantity: 'angle', minimum: 0, maximum: 40 * DEGREE, default: 0, help: 'Keeps the knees bent.' },
  { name: 'hipSway', label: 'Hip sway', quantity: 'fraction', minimum: 0, maximum: 2.5, default: 1, help: 'How far the pelvis turns and drops at each step.' },
  { name: 'lean', label: 'Lean', quantity: 'angle', minimum: -10 * DEGREE, maximum: 25 * DEGREE, default: 0, help: 'Stoops the back, or throws out the chest.' },
  { name: 'shoulderSway', label: 'Shoulder sway', quantity: 'fraction', minimum: 0, maximum: 4, default: 1, help: 'How far the chest turns against the pelvis.' },
  { name: 'armSwing', label: 'Arm swing', quantity: 'fraction', minimum: 0, maximum: 2.5, default: 1, help: 'How far the arms swing.' },
  { name: 'armsOut', label: 'Arms out', quantity: 'angle', minimum: -5 * DEGREE, maximum: 30 * DEGREE, default: 0, help: 'Holds the arms away from the body, as over a full skirt.' },
  { name: 'elbowBend', label: 'Elbow bend', quantity: 'angle', minimum: 0, maximum: 80 * DEGREE, default: 0, help: 'Carries the forearms higher.' },
] as const satisfies readonly Parameter[];

export type Style = Record<(typeof styleParameters)[number]['name'], number>;

export const walkStyles = {
  Natural: {},
  Catwalk: {
    stride: 1.06,
    stepWidth: 0.35,
    toeOut: -3 * DEGREE,
    spring: 0.6,
    hipSway: 1.9,
    lean: -4 * DEGREE,
    shoulderSway: 2,
    armSwing: 0.9,
    armsOut: 2 * DEGREE,
  },
  Brisk: { stride: 0.92, lean: 4 * DEGREE, shoulderSway: 1.8, armSwing: 1.5, elbowBend: 45 * DEGREE },
  Swagger: {
    stepWidth: 1,
    toeOut: 9 * DEGREE,
    spring: 1.4,
    hipSway: 0.6,
    lean: -5 * DEGREE,
    shoulderSway: 3.6,
    armSwing: 1.3,
    armsOut: 8 * DEGREE,
  },
  Weary: {
    stride: 0.8,
    stepWidth: 0.85,
    toeOut: 5 * DEGREE,
    crouch: 12 * DEGREE,
    hipSway: 0.6,
    lean: 17 * DEGREE,
    armSwing: 0.4,
  },
} satisfies Record<string, Partial<Style>>;

const coordinate = z.number().min(-FLOOR_REACH).max(FLOOR_REACH);

export const walkSchema = z.object({
  kind: z.literal('walk'),
  /** Points on the floor, as x and z, to pass through from wherever the figure stands. */
  path: z.array(z.tuple([coordinate, coordinate])),
  speed: parameterSchema(walkSpeed),
  /** One that is absent has its default. */
  style: z.object(
    Object.fromEntries(styleParameters.map((each) => [each.name, parameterSchema(each).optional()])),
  ) as z.ZodType<Partial<Style>>,
  /** Whether it sets out from standing and comes to a stand, or is in full stride at that end. */
  starts: z.boolean(),
  stops: z.boolean(),
  /** The heading to turn to on stopping. */
  facing: z.number().optional(),
});
export type Walk = z.infer<typeof walkSchema>;

export function createWalk(path: Walk['path']): Walk {
  return { kind: 'walk', path, speed: walkSpeed.default, style: {}, starts: true, stops: true };
}

/** In full stride throughout, along +Z from the origin. */
export function straightWalk(speed: number, seconds: number): Walk {
  return { ...createWalk([[0, speed * seconds]]), speed, starts: false, stops: false };
}
