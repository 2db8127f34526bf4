import { z } from 'zod';
import { PAGE_LENGTH, pagedSchema, pagedZeros, type Paged } from '../document/paged';
import { parameterSchema, type Parameter } from '../document/parameter';
import { idSchema, newId } from '../document/schema';
import { subdivide, type Subdivision } from '../geometry/subdivision';

const TEMPLATE_QUADS = 13_378;
export const FINEST_LEVEL = 2;
export const USUAL_LEVEL = 1;

/** Each level keeps the vertices of the one before, under their numbers, and adds its own after them. */
export const verticesAt = (level: number, coarse = TEMPLATE_QUADS + 2): number =>
  (coarse - 2) * 4 ** level + 2;

/** The other way: how many vertices the coarsest level has. */
const coarseOf = (vertices: number, level: number): number => (vertices - 2) / 4 ** level + 2;

export const layerStrength: Parameter = {
  name: 'strength',
  label: 'Layer strength',
  quantity: 'fraction',
  minimum: -1,
  maximum: 2,
  default: 1,
  help: 'How much of the layer shows. Above 100% it is exaggerated, and below zero reversed.',
};

const level = z.int().min(0).max(FINEST_LEVEL);
const floats = pagedSchema<Float32Array>(Float32Array);

const layerSchema = z.object({
  id: idSchema,
  name: z.string(),
  hidden: z.boolean().optional(),
  strength: parameterSchema(layerStrength),
  level,
  /** Three a vertex of that level, each in its vertex's surface frame. */
  offsets: floats,
});

function sculptSchema(isCoarseCount: (vertices: number) => boolean) {
  return z.object({
    layers: z.array(
      layerSchema.refine(
        (layer) => isCoarseCount(coarseOf(layer.offsets.length / 3, layer.level)),
        'the offsets do not match the level in number',
      ),
    ),
    mask: z
      .object({ level, values: floats })
      .refine(
        (mask) => isCoarseCount(coarseOf(mask.values.length, mask.level)),
        'the values do not match the level in number',
      )
      .optional(),
  });
}

export const templateSculptSchema = sculptSchema((vertices) => vertices === verticesAt(0));
/** A metaball design's skin has as many vertices as its skeleton gives it. */
export const figureSculptSchema = sculptSchema(Number.isInteger);

export type SculptLayer = z.infer<typeof layerSchema>;
export type FigureSculpt = z.infer<typeof figureSculptSchema>;

export function createLayer(name: string, level = USUAL_LEVEL, coarse?: number): SculptLayer {
  return { id: newId('layer'), name, strength: 1, level, offsets: pagedZeros(3 * verticesAt(level, coarse)) };
}

const pageHashes = new WeakMap<Float32Array, number>();

/** FNV-1a a word at a time, with the high bits folded down. A page of zeros gives 0. */
function hashOf(page: Float32Array): number {
  if (!pageHashes.has(page)) {
    let hash = 0;
    for (const word of new Uint32Array(page.buffer, page.byteOffset, page.length)) {
      hash = Math.imul(hash ^ word, 0x01000193);
      hash ^= hash >>> 15;
    }
    pageHashes.set(page, hash);
  }
  return pageHashes.get(page)!;
}

/** Whether a layer was made on a skin with so many coarse vertices. One that was not is kept, but lies idle. */
export const fitsSkin = ({ offsets, level }: SculptLayer, coarse: number): boolean =>
  offsets.length === 3 * verticesAt(level, coarse);

/** The layers that change the figure. */
export function shapingLayers(sculpt: FigureSculpt | undefined, coarse?: number): SculptLayer[] {
  return (sculpt?.layers ?? []).filter(
    (layer) =>
      !layer.hidden &&
      layer.strength !== 0 &&
      (coarse === undefined || fitsSkin(layer, coarse)) &&
      layer.offsets.pages.some(hashOf),
  );
}

/** Equal for sculpts that give the same surface, and empty for one that changes nothing. */
export function sculptKey(sculpt: FigureSculpt | undefined): string {
  return shapingLayers(sculpt)
    .map(({ level, strength, offsets }) => {
      const hash = offsets.pages.reduce((sum, page) => Math.imul(sum ^ hashOf(page), 0x01000193), 0x811c9dc5);
      return ` ${level} ${strength} ${hash}`;
    })
    .join();
}

function addScaled(sum: Float32Array, { pages }: Paged<Float32Array>, factor: number): void {
  pages.forEach((page, index) => {
    const start = index * PAGE_LENGTH;
    if (start >= sum.length || !hashOf(page)) return;
    const count = Math.min(page.length, sum.length - start);
    for (let at = 0; at < count; at++) sum[start + at] += factor * page[at];
  });
}

/**
 * The layers added up, at the level that `steps` lead to. Coarser layers are subdivided, and finer ones count at the
 * vertices that this level shares with theirs.
 */
export function sumOfLayers(layers: readonly SculptLayer[], steps: readonly Subdivision[]): Float32Array {
  const coarse = layers.length ? coarseOf(layers[0].offsets.length / 3, layers[0].level) : steps[0]?.vertices;
  let sum: Float32Array | undefined;
  for (let at = 0; at <= steps.length; at++) {
    const here = layers.filter(({ level }) => Math.min(level, steps.length) === at);
    if (sum) sum = subdivide(steps[at - 1], sum, 3);
    else if (here.length || at === steps.length) sum = new Float32Array(3 * verticesAt(at, coarse));
    for (const { offsets, strength } of here) addScaled(sum!, offsets, strength);
  }
  return sum!;
}

/** `width` numbers a vertex, carried from one level to the one that `steps` lead to. */
export function resample(
  values: Float32Array,
  width: number,
  from: number,
  steps: readonly Subdivision[],
): Float32Array {
  if (from >= steps.length)
    return values.subarray(0, width * verticesAt(steps.length, coarseOf(values.length / width, from)));
  return steps.slice(from).reduce((coarse, step) => subdivide(step, coarse, width), values);
}
