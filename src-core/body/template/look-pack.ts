import type { Subdivision } from '../../geometry/subdivision';
import { packLoader } from './pack';

/** The side of every picture in the pack. */
export const PICTURE_SIZE = 512;
/** The byte that stands for the skin's mean colour in a complexion. */
export const MEAN_LEVEL = 128;

export const partNames = ['eyes', 'corneas', 'brows', 'lashes', 'teeth', 'tongue'] as const;
export type PartName = (typeof partNames)[number];

/** A mesh that rides on the figure: each vertex is a weighted sum of three points, plus an offset. */
export interface Part {
  carriers: Uint16Array | Uint32Array;
  weights: Float32Array;
  offsets: Float32Array;
  uvs: Float32Array;
  triangles: Uint32Array;
  /** For each vertex, the share of light from all around that reaches it. */
  openness: Float32Array;
  /** A PNG file. */
  picture: Uint8Array;
}

/**
 * What is drawn on the skin, for each vertex. The first four are metres inside an outline, negative outside
 * it, so that edges stay sharp at any zoom; the others are shares.
 */
export const markNames = ['shorts', 'top', 'scalp', 'lips', 'openness', 'beard', 'oil', 'flush'] as const;
export type MarkName = (typeof markNames)[number];

/** The subdivided skin, with vertices split along the texture's seams. */
export interface SkinLayout {
  /** For each vertex, the subdivided vertex that it copies. */
  sources: Uint32Array;
  uvs: Float32Array;
  triangles: Uint32Array;
  /** The skin before subdivision uses only the first `coarseVertices`. */
  coarseTriangles: Uint32Array;
  coarseVertices: number;
  /** Fewer still, for moving pictures on a slow adapter. */
  draftTriangles: Uint32Array;
  /** Positions on the unmorphed mesh: fine detail is a function of these, so that it stays put on the skin. */
  places: Float32Array;
  marks: Float32Array;
}

export interface LookPack {
  subdivision: Subdivision;
  weldedTriangles: Uint32Array;
  skin: SkinLayout;
  parts: Record<Exclude<PartName, 'brows'>, Part>;
  brows: Part[];
  /** RGBA: linear colour over the skin's mean, and in alpha how much the texel is palm or sole. */
  complexions: Record<'female' | 'male', Record<'young' | 'old', Uint8Array>>;
  /** Whether the subdivided skin is to pass through the coarse one's vertices, and not just near them. */
  interpolating?: boolean;
}

export const loadLookPack = packLoader<LookPack>('template/look.pack');

export function partsOf(look: LookPack, browStyle: number): Record<PartName, Part> {
  return { ...look.parts, brows: look.brows[browStyle - 1] };
}
