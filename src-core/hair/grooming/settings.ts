import type { Parameter } from '../../document/parameter';
import type { BrushShape } from '../brushing/beds';
import type { FieldName } from '../database';

export type GroomingTool =
  | 'comb'
  | 'brush'
  | 'grow'
  | 'curl'
  | 'straighten'
  | 'clump'
  | 'frizz'
  | 'wet'
  | 'dry'
  | 'spray'
  | 'highlight'
  | 'tie'
  | 'clip'
  | 'hold'
  | 'cut'
  | 'thin'
  | 'clippers'
  | 'paint'
  | 'part';

export const strokeParameters = [
  {
    name: 'radius',
    label: 'Size',
    quantity: 'length',
    minimum: 0.004,
    maximum: 0.12,
    default: 0.028,
    help: 'The tool’s radius.',
  },
  {
    name: 'strength',
    label: 'Strength',
    quantity: 'fraction',
    minimum: 0.05,
    maximum: 1,
    default: 0.6,
    help: 'How much one pass does. A pen’s pressure scales it.',
  },
  {
    name: 'guard',
    label: 'Guard',
    quantity: 'length',
    minimum: 0.0005,
    maximum: 0.05,
    default: 0.009,
    help: 'The length that the clippers leave.',
  },
] as const satisfies Parameter[];

export interface StrokeSettings extends Record<(typeof strokeParameters)[number]['name'], number> {
  tool: GroomingTool;
  brush: BrushShape;
  mirror: boolean;
  /** Does the opposite, where there is one. */
  invert: boolean;
  /** The polygons whose hair may change; without it, all. */
  section?: number[];
  /** Whether a cut along a line spares the hair beyond the head. */
  nearSide: boolean;
  /** What `paint` paints. */
  field: FieldName;
  value: number;
}
