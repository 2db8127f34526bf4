import type { Vector } from '../../geometry/mesh';
import type { DigitName } from './hand';
import type { GraspName } from './schema';

/**
 * What a kind of grasp looks like before it is fitted to a thing. Vectors are the hand's: along the fingers, towards
 * the thumb and out of the palm, in palm lengths.
 */
export interface Pattern {
  /** In degrees: the first joint's flexion and abduction, and the other two's flexions. */
  digits: Record<DigitName, [number, number, number, number]>;
  /** Where the hand meets the thing, and how far past its near surface that is. */
  centre: Vector;
  bite: number;
  /** From the hand into the thing. */
  inward: Vector;
  /** From the thumb's side of the thing to the fingers'. */
  across: Vector;
  /** The way that the hand comes in. */
  entry: Vector;
  /** The digits whose tips touch. Where one has a bearing, it is in degrees about `inward`, from `across` towards the thumb's edge. */
  tips: Partial<Record<DigitName, number | 'anywhere'>>;
  /** Palm and phalanges lie against it too. */
  enfolds?: boolean;
}

export type PatternName = GraspName | 'broadPinch' | 'ball' | 'palm' | 'fingertips';

const ALL: Pattern['tips'] = {
  Thumb: 'anywhere',
  Index: 'anywhere',
  Middle: 'anywhere',
  Ring: 'anywhere',
  Little: 'anywhere',
};

// prettier-ignore
export const patterns: Record<PatternName, Pattern> = {
  lateral: {
    digits: { Thumb: [-8, 0, 10, 15], Index: [48, 0, 70, 35], Middle: [58, 0, 80, 42], Ring: [66, 0, 84, 45], Little: [72, 0, 84, 45] },
    centre: [1.05, 0.42, 0.5], bite: 0.16, inward: [0.7, 0, 0.7], across: [0, -1, 0], entry: [0.7, 0, 0.7],
    tips: { Thumb: 180, Index: 'anywhere' },
  },
  pinch: {
    digits: { Thumb: [0, 8, 10, 15], Index: [42, 0, 38, 20], Middle: [26, -2, 32, 16], Ring: [18, -5, 30, 15], Little: [10, -10, 26, 14] },
    centre: [1.1, 0.3, 0.72], bite: 0.1, inward: [0.5, 0, 0.85], across: [0.85, -0.1, -0.5], entry: [0.5, 0, 0.85],
    tips: { Thumb: 180, Index: 0 },
  },
  broadPinch: {
    digits: { Thumb: [5, 12, 8, 12], Index: [30, 2, 30, 16], Middle: [32, 0, 34, 18], Ring: [22, -4, 28, 14], Little: [12, -10, 24, 12] },
    centre: [1.05, 0.17, 0.72], bite: 0.18, inward: [0.45, 0, 0.9], across: [0.9, -0.25, -0.45], entry: [0.45, 0, 0.9],
    tips: { Thumb: 180, Index: 'anywhere', Middle: 'anywhere' },
  },
  tripod: {
    digits: { Thumb: [5, 12, 10, 15], Index: [34, 6, 36, 20], Middle: [40, -4, 38, 20], Ring: [52, -4, 70, 35], Little: [58, -6, 72, 35] },
    centre: [1.08, 0.2, 0.72], bite: 0.3, inward: [0.45, 0, 0.9], across: [0.9, -0.2, -0.45], entry: [0.45, 0, 0.9],
    tips: { Thumb: 180, Index: 42, Middle: -42 },
  },
  disk: {
    digits: { Thumb: [-5, 10, 10, 20], Index: [20, 12, 45, 25], Middle: [20, 0, 48, 26], Ring: [22, -10, 46, 25], Little: [28, -18, 36, 20] },
    centre: [0.95, 0.02, 0.68], bite: 0.12, inward: [0.2, 0, 1], across: [1, -0.25, -0.2], entry: [0.2, 0, 1],
    tips: { Thumb: 170, Index: 50, Middle: 12, Ring: -26, Little: -66 },
  },
  wrap: {
    digits: { Thumb: [5, 25, 15, 25], Index: [32, 2, 45, 28], Middle: [36, 0, 48, 30], Ring: [38, -2, 46, 28], Little: [36, -5, 40, 25] },
    centre: [0.92, 0, 0.18], bite: 0, inward: [0, 0, 1], across: [1, -0.2, 0], entry: [0.6, 0, 0.8],
    tips: ALL, enfolds: true,
  },
  ball: {
    digits: { Thumb: [0, 12, 15, 25], Index: [28, 12, 40, 25], Middle: [28, 0, 42, 26], Ring: [30, -8, 42, 26], Little: [32, -16, 36, 22] },
    centre: [0.9, 0.02, 0.18], bite: 0, inward: [0, 0, 1], across: [1, -0.2, 0], entry: [0.25, 0, 0.95],
    tips: ALL, enfolds: true,
  },
  palm: {
    digits: { Thumb: [-12, -18, 0, 0], Index: [10, 9, 12, 6], Middle: [10, 0, 12, 6], Ring: [10, -6, 12, 6], Little: [10, -14, 10, 5] },
    centre: [0.95, 0, 0.25], bite: 0, inward: [0, 0, 1], across: [1, 0, 0], entry: [0.1, 0, 1],
    tips: ALL, enfolds: true,
  },
  fingertips: {
    digits: { Thumb: [-12, -10, 0, 0], Index: [18, 5, 20, 10], Middle: [20, 0, 26, 14], Ring: [18, -4, 22, 12], Little: [12, -8, 12, 6] },
    centre: [1.7, 0, 0.55], bite: 0, inward: [0, 0, 1], across: [1, 0, 0], entry: [0.5, 0, 0.85],
    tips: { Index: 'anywhere', Middle: 'anywhere', Ring: 'anywhere' },
  },
};
