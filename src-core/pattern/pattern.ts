import { z } from 'zod';

const id = z.string().min(1);

/** Metres or radians, or a formula that gives them, such as `chest / 4 + 2cm`. */
const dimension = z.union([z.number(), z.string().min(1)]);
const point = z.tuple([dimension, dimension]);
const vector = z.tuple([dimension, dimension, dimension]);
const fraction = z.number().min(0).max(1);

/** An edge ends where the next one starts, so no edit can leave a loop open. */
const edgeSchema = z.object({
  /** Unique in its panel, and kept through every edit: seams and formulas refer to it. */
  id,
  start: point,
  /** One control point makes a quadratic Bézier, two a cubic. */
  controls: z.array(point).min(1).max(2).optional(),
  /** Makes a circular arc: the tangent of a quarter of its sweep, positive anticlockwise. */
  bulge: dimension.optional(),
  /** Overrides the panel's allowance. */
  allowance: dimension.optional(),
  /** Fractions of the edge's length. */
  notches: z.array(fraction).optional(),
});

const regionSchema = z.enum(['torso', 'head', 'arm', 'leg']);

/** Where the flat panel starts, beside a figure that faces +Z with its soles at y = 0. */
const placementSchema = z.object({
  position: vector,
  /** About the fixed axes X, then Y, then Z. */
  rotation: vector,
  /** What the panel goes around. Arranging infers it where this is absent. */
  region: regionSchema.optional(),
});

const panelSchema = z.object({
  id,
  name: z.string(),
  /** The sewing line, in either winding. The cut line lies `allowance` outside it. */
  outline: z.array(edgeSchema).min(2),
  holes: z.array(z.array(edgeSchema).min(2)).optional(),
  /** Lines that are drawn and not cut. */
  lines: z.array(z.object({ edges: z.array(edgeSchema).min(1), end: point })).optional(),
  allowance: dimension.optional(),
  /** The warp's angle, anticlockwise from the panel's Y axis. */
  grain: dimension.optional(),
  /** Drawn with the fabric's wrong side up. */
  flipped: z.boolean().optional(),
  /** Cut twice, the mirrored twin going on the figure's other side. */
  pair: z.boolean().optional(),
  /** The straight edge that lies on the fold: the drawing is half of the panel. */
  fold: id.optional(),
  placement: placementSchema,
});

/** Part of an edge, in fractions of its length. It runs backwards when `from` exceeds `to`. */
const edgeRangeSchema = z.object({
  panel: id,
  edge: id,
  from: fraction.default(0),
  to: fraction.default(1),
  /** Means the edge's twin on a pair or across a fold. */
  mirrored: z.boolean().optional(),
});

const seamSideSchema = z.array(edgeRangeSchema).min(1);

/** The start of one side meets the start of the other, and the longer side is eased in evenly. */
const seamSchema = z.object({
  id,
  sides: z.tuple([seamSideSchema, seamSideSchema]),
  /** Sewn again on the other side of the figure. */
  symmetric: z.boolean().optional(),
});

const parameterSchema = z.object({
  name: id,
  label: z.string(),
  quantity: z.enum(['length', 'angle', 'fraction', 'number']),
  minimum: z.number(),
  maximum: z.number(),
  default: z.number(),
  help: z.string(),
});

export const patternSchema = z.object({
  name: z.string(),
  /** The design's sliders. */
  parameters: z.array(parameterSchema).default([]),
  /** Named steps of the draft, in any order. */
  variables: z.record(id, dimension).default({}),
  /** The stature of the figure that the placements were made for; the wearer's own if absent. */
  placedForStature: z.number().positive().optional(),
  panels: z.array(panelSchema).min(1),
  seams: z.array(seamSchema),
});

export type Pattern = z.infer<typeof patternSchema>;
export type Panel = z.infer<typeof panelSchema>;
export type Edge = z.infer<typeof edgeSchema>;
export type EdgeRange = z.infer<typeof edgeRangeSchema>;
export type Seam = z.infer<typeof seamSchema>;
export type Dimension = z.infer<typeof dimension>;
export type Region = z.infer<typeof regionSchema>;
