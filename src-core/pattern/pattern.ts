import { z } from 'zod';
import { dimension, fraction, id, point, vector } from './dimension';
import { edgeFinishes, lineFinishes, panelFinishes, seamFinishes } from './finishes';
import { pointNames } from './points';

/** An edge ends where the next one starts, so no edit can leave a loop open. */
const edgeSchema = z.object({
  /** Unique in its panel, and kept through every edit: seams and formulas refer to it. */
  id,
  start: point,
  /** One control point makes a quadratic Bézier, two a cubic. */
  controls: z.array(point).min(1).max(2).optional(),
  /** Makes a circular arc: the tangent of a quarter of its sweep, positive anticlockwise. */
  bulge: dimension.optional(),
  /** Makes a smooth curve through these points, which pattern CAD calls curve points. */
  through: z.array(point).min(1).optional(),
  /** Overrides the panel's allowance. */
  allowance: dimension.optional(),
  /** How its allowance ends; mitred if absent. */
  corner: z.enum(['mitre', 'bevel', 'round', 'square', 'mirror']).optional(),
  /** One of a dart's two legs. The cut line passes over the dart's mouth. */
  dart: z.boolean().optional(),
  /** Nothing was drawn here: the outline is open, and the panel cannot be cut. */
  gap: z.boolean().optional(),
  /** Marked to be gathered. */
  gathered: z.boolean().optional(),
  /** Fractions of the edge's length. */
  notches: z.array(fraction).optional(),
  /** How they are cut; a slit if absent. */
  notchKind: z.enum(['slit', 'v', 't', 'castle', 'check', 'u']).optional(),
  /** The grade rule of its start. A point without one moves with its neighbours. */
  rule: id.optional(),
  /** One for each control or curve point: what it moves beyond following the edge's ends. */
  innerRules: z.array(id).optional(),
  ...edgeFinishes,
});

/** Drawn and not cut. Its edges' ids are unique in the panel too, so a seam can name them. */
const lineSchema = z.object({
  edges: z.array(edgeSchema).min(1),
  end: point,
  endRule: id.optional(),
  ...lineFinishes,
});

const drillSchema = z.object({ at: point, rule: id.optional() });

const labelSchema = z.object({
  at: point,
  text: z.string(),
  /** Anticlockwise from the panel's X axis. */
  angle: z.number().optional(),
  height: z.number().positive().optional(),
});

const pagePointSchema = z.tuple([z.number(), z.number()]);
const pagePlaceSchema = z.object({ position: pagePointSchema, angle: z.number() });

const regionSchema = z.enum(['torso', 'head', 'arm', 'leg']);

/** Where the flat panel starts, beside a figure that faces +Z with its soles at y = 0. */
const placementSchema = z.object({
  position: vector,
  /** About the fixed axes X, then Y, then Z. */
  rotation: vector,
  /** What the panel goes around. Arranging infers it where this is absent. */
  region: regionSchema.optional(),
  /** A named place on the figure. The panel is then only turned about Z, and `position` shifts it from there. */
  point: z.enum(pointNames).optional(),
});

const panelSchema = z.object({
  id,
  name: z.string(),
  /** The sewing line, in either winding. The cut line lies `allowance` outside it. */
  outline: z.array(edgeSchema).min(2),
  holes: z.array(z.array(edgeSchema).min(2)).optional(),
  lines: z.array(lineSchema).optional(),
  drills: z.array(drillSchema).optional(),
  labels: z.array(labelSchema).optional(),
  allowance: dimension.optional(),
  /** The warp's angle, anticlockwise from the panel's Y axis. */
  grain: dimension.optional(),
  /** Drawn with the fabric's wrong side up. */
  flipped: z.boolean().optional(),
  /** Cut twice, the mirrored twin going on the figure's other side. */
  pair: z.boolean().optional(),
  /** The straight edge that lies on the fold: the drawing is half of the panel. */
  fold: id.optional(),
  /** How many are cut, or how many pairs; one if absent. Only the first is draped. */
  quantity: z.int().positive().optional(),
  /** What it is cut from, such as `Lining`; the main fabric if absent. Each gets its own marker. */
  material: z.string().optional(),
  /** Where the editor's page shows it: turned about its origin, then moved. Laid out in rows if absent. */
  page: pagePlaceSchema.optional(),
  /** The same for a pair's twin, which is first mirrored about its Y axis. */
  twinPage: pagePlaceSchema.optional(),
  /** Absent until the panel has been given a place on the figure. */
  placement: placementSchema.optional(),
  ...panelFinishes,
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
  ...seamFinishes,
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

/** The pattern is drawn in its sample size. A rule moves a point by one offset for each of the sizes. */
const gradingSchema = z
  .object({
    sizes: z.array(z.string().min(1)).min(1),
    sample: z.string(),
    rules: z.record(id, z.array(z.tuple([z.number(), z.number()]))),
  })
  .refine(({ sizes, sample }) => sizes.includes(sample), 'the sample size is not among the sizes')
  .refine(
    ({ sizes, rules }) => Object.values(rules).every((offsets) => offsets.length === sizes.length),
    'a rule needs one offset for each size',
  );

export const patternSchema = z.object({
  name: z.string(),
  /** The design's sliders. */
  parameters: z.array(parameterSchema).default([]),
  /** Named steps of the draft, in any order. */
  variables: z.record(id, dimension).default({}),
  /** The stature of the figure that the placements were made for; the wearer's own if absent. */
  placedForStature: z.number().positive().optional(),
  grading: gradingSchema.optional(),
  /** Endless lines on the page to snap to. The angle is anticlockwise from its X axis. */
  guides: z.array(z.object({ through: pagePointSchema, angle: z.number() })).optional(),
  /** The cloth that each material's marker is laid on, by the material's name. */
  bolts: z.record(z.string(), z.object({ width: z.number().positive(), nap: z.boolean() })).optional(),
  panels: z.array(panelSchema),
  seams: z.array(seamSchema),
});

export type Pattern = z.infer<typeof patternSchema>;
export type Panel = z.infer<typeof panelSchema>;
export type Edge = z.infer<typeof edgeSchema>;
export type Line = z.infer<typeof lineSchema>;
export type Grading = z.infer<typeof gradingSchema>;
export type EdgeRange = z.infer<typeof edgeRangeSchema>;
export type Seam = z.infer<typeof seamSchema>;
export type Dimension = z.infer<typeof dimension>;
export type Region = z.infer<typeof regionSchema>;
