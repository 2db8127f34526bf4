/** What each layer holds in DXF-AAMA and ASTM D6673. */
export const LAYER = {
  boundary: 1,
  turnPoint: 2,
  curvePoint: 3,
  notch: 4,
  gradeReference: 5,
  mirror: 6,
  grain: 7,
  internal: 8,
  stripe: 9,
  plaid: 10,
  cutOut: 11,
  drill: 13,
  sewing: 14,
  annotation: 15,
} as const;

/** ASTM's layers for the notches that AAMA lacks. */
export const NOTCH_LAYER = { t: 80, castle: 81, check: 82, u: 83 } as const;

/** ASTM repeats these layers for checking a reader's curves. The copies are never geometry. */
export const VALIDATION_LAYER: Record<number, number> = { 1: 84, 8: 85, 11: 86, 14: 87 };
