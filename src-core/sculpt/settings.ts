import { parameter } from '../document/parameter';

export const brushNames = [
  'draw',
  'clay',
  'inflate',
  'smooth',
  'flatten',
  'pinch',
  'crease',
  'grab',
  'snakeHook',
  'twist',
  'mask',
  'paint',
] as const;
export type BrushName = (typeof brushNames)[number];

/** How much of a dab a point gets, by its distance from the centre in radii. */
export const falloffs = {
  smooth: (t: number) => 1 - t * t * (3 - 2 * t),
  dome: (t: number) => 1 - t * t * t * (4 - 3 * t),
  sharp: (t: number) => (1 - t) * (1 - t),
  linear: (t: number) => 1 - t,
  /** With a narrow rim, so that no vertex is torn from its neighbour. */
  flat: (t: number) => Math.min(1, 8 * (1 - t)),
} satisfies Record<string, (t: number) => number>;
export type Falloff = keyof typeof falloffs;

/** All that stays the same along a stroke. */
export interface StrokeSettings {
  brush: BrushName;
  /** Metres in the scene. */
  radius: number;
  strength: number;
  falloff: Falloff;
  /** Between dabs, in radii. */
  spacing: number;
  invert: boolean;
  /** Smooths what the brush would change: the surface, the mask or the colours. */
  smoothing: boolean;
  symmetry: boolean;
  frontFacesOnly: boolean;
  /** What pen pressure scales. */
  pressure: 'strength' | 'radius' | 'both' | 'nothing';
  /** Linear RGB. */
  colour: [number, number, number];
  /** The longest edge that dynamic topology leaves, in radii. */
  detail: number;
  /** Whether dynamic topology also takes edges away. */
  collapse: boolean;
}

export const strokeParameters = {
  strength: parameter(
    'strength',
    'Strength',
    'fraction',
    [0, 0.5, 1],
    'How much one pass does. Each brush keeps its own.',
  ),
  spacing: parameter(
    'spacing',
    'Spacing',
    'fraction',
    [0.03, 0.15, 2],
    'The way from one dab to the next, as a share of the radius.',
  ),
  steadiness: parameter(
    'steadiness',
    'Steady stroke',
    'fraction',
    [0, 0, 1],
    'The brush trails the pointer on a string, which smooths a shaky line.',
  ),
  detail: parameter(
    'detail',
    'Edge length',
    'fraction',
    [0.05, 0.2, 0.6],
    'Edges under the brush are split until they are no longer than this share of its radius.',
  ),
};

export function strokeSettings(
  brush: BrushName,
  radius: number,
  others: Partial<StrokeSettings> = {},
): StrokeSettings {
  return {
    brush,
    radius,
    strength: ['grab', 'snakeHook', 'twist', 'mask'].includes(brush) ? 1 : strokeParameters.strength.default,
    falloff: 'smooth',
    spacing: strokeParameters.spacing.default,
    invert: false,
    smoothing: false,
    symmetry: true,
    frontFacesOnly: false,
    pressure: 'strength',
    colour: [0.6, 0.1, 0.08],
    detail: strokeParameters.detail.default,
    collapse: true,
    ...others,
  };
}
