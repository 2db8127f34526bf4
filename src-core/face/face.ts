import { z } from 'zod';
import { floatsSchema, indicesSchema, vectorSchema } from '../document/schema';
import { speechKeys } from './speech-schema';

/** One word, so that it can stand in a script or between brackets. */
const NAME_PATTERN = /^\p{L}[\p{L}\p{N}_-]*$/u;
export const nameSchema = z.string().max(80).regex(NAME_PATTERN, 'expected one word, such as raise_brow');

export const MOST_CONTROL_POINTS = 9;
const pointCount = z.int().min(2).max(MOST_CONTROL_POINTS);

const intensitiesSchema = z.record(z.string(), z.number().min(-1).max(1));

const snapshotSchema = z.object({
  kind: z.enum(['expression', 'phoneme']),
  name: nameSchema,
  intensities: intensitiesSchema,
});

const regionSchema = z
  .object({
    name: nameSchema,
    /** How many vertices the head had that it was made on. On any other it does nothing. */
    headVertices: z.int().positive(),
    /** The corners of its polygons, ascending. Its lattice is the box around them, so it follows the face's shape. */
    vertices: indicesSchema,
    /** For each of those, from 0, which follows the lattice fully, to 1. */
    stiffness: floatsSchema,
    /** Vertices that it never moves. */
    anchors: indicesSchema,
    /** Control points across, up and forward. */
    points: z.tuple([pointCount, pointCount, pointCount]),
    /** How far from its border and its anchors the pull fades in, as a share of the box's diagonal. */
    fade: z.number().min(0).max(1),
    /** What it turns about, in shares of the box. Without it, the middle. */
    pivot: vectorSchema.optional(),
  })
  .refine(
    ({ vertices, stiffness, anchors, headVertices }) =>
      stiffness.length === vertices.length &&
      stiffness.every((value) => value >= 0 && value <= 1) &&
      vertices.every((vertex, i) => vertex < headVertices && (!i || vertex > vertices[i - 1])) &&
      anchors.every((vertex) => vertex < headVertices),
    'a region needs ascending vertices of its head, each with a stiffness from 0 to 1',
  );

const deformationSchema = z
  .object({
    region: nameSchema,
    /** Three for each control point, in shares of the box. Points count across first, then up, then forward. */
    offsets: floatsSchema,
    weights: floatsSchema,
    /** A turn of the whole lattice about the pivot, after all offsets: the axis, as long as the angle. */
    turn: vectorSchema.optional(),
    /** Pairs of vertices that it brings together, and for each how far apart they were on the face it was made on. */
    seal: z.object({ pairs: indicesSchema, gaps: floatsSchema }).optional(),
  })
  .refine(
    ({ offsets, weights, seal }) =>
      offsets.length === weights.length * 3 &&
      weights.every((weight) => weight > 0) &&
      (!seal || seal.gaps.length * 2 === seal.pairs.length * 3),
    'each control point needs an offset and a weight above 0, and each sealed pair a gap',
  );

const actionSchema = z.object({
  name: nameSchema,
  /** At an intensity of 1. */
  deformations: z.array(deformationSchema),
  /** At an intensity of -1. Without these, the others are reversed. */
  opposite: z.array(deformationSchema).optional(),
});

/** Regions, actions and snapshots are the user's own, and each takes the place of a built-in one of its name. */
export const faceSchema = z.object({
  /** What the face shows while nothing plays. */
  expression: intensitiesSchema.optional(),
  snapshots: z.array(snapshotSchema).optional(),
  regions: z.array(regionSchema).optional(),
  actions: z.array(actionSchema).optional(),
  ...speechKeys,
});

export type Face = z.infer<typeof faceSchema>;
/** The face at one moment: an expression, or a phoneme, which moves only the mouth. */
export type Snapshot = z.infer<typeof snapshotSchema>;
export type Region = z.infer<typeof regionSchema>;
export type Deformation = z.infer<typeof deformationSchema>;
export type FaceAction = z.infer<typeof actionSchema>;

/** All that makes a head move. */
export interface SetUp {
  regions: Region[];
  actions: FaceAction[];
}

/** The built-in items in their order, each replaced by an own one of its name, and then the other own ones. */
export function overlaid<Item extends { name: string }>(
  builtIn: readonly Item[],
  own: readonly Item[] = [],
): Item[] {
  return [...new Map([...builtIn, ...own].map((item) => [item.name, item])).values()];
}
