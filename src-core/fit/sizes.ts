import type { Body } from '../body/body';
import { buildBody } from '../body/build-body';
import type { BodyRecipe } from '../body/recipe';
import { createClothSolver } from '../cloth/cpu-solver';
import { createCharacter } from '../document/scene';
import { measurementsOf, needsTapes } from '../dressing/cutting';
import { dress } from '../dressing/dress';
import type { Garment } from '../dressing/garment';
import { gradeTo, sizeChests, sizeNames, sizeOf, type SizeName } from '../dressing/sizes';
import { InputError } from '../input-error';
import { gradedSize } from '../pattern/grading';
import type { Platform } from '../platform';
import { measureFit, type Fit } from './figures';

/** A garment sewn alone on a body at rest, in one size. */
export interface Trial extends Fit {
  size: string;
  /** With its drape. */
  garment: Garment;
  atRest: boolean;
  notices: string[];
}

/** From the smallest up; none if it comes in one size only. */
export const sizesOf = ({ pattern }: Pick<Garment, 'pattern'>): string[] =>
  pattern.grading?.sizes ?? (needsTapes(pattern) ? sizeNames : []);

/** What to call the size that a garment is in. */
export function sizeLabel({ pattern, size, grade }: Garment): string {
  if (pattern.grading) return gradedSize(pattern.grading, grade);
  if (!needsTapes(pattern)) return 'One size';
  return size ? (sizeOf(size) ?? 'As cut') : 'Made to measure';
}

/** The three sizes that are most worth sewing for this body. */
export function likelySizes(garment: Garment, body: Body): string[] {
  const sizes = sizesOf(garment);
  const misses = sizeNames.map((name) => Math.abs(sizeChests[name] - (body.tapes?.chest?.value ?? 0)));
  const middle = garment.pattern.grading
    ? sizes.indexOf(sizeLabel(garment))
    : misses.indexOf(Math.min(...misses));
  const first = Math.max(0, Math.min(middle - 1, sizes.length - 3));
  return sizes.slice(first, first + 3);
}

/** What to change in a garment to have it in a size. */
export function sizing(
  garment: Garment,
  size: string,
  body: Body,
  place = 'Size',
): Pick<Garment, 'size' | 'grade'> {
  const sizes = sizesOf(garment);
  if (!sizes.length) throw new InputError(place, `${garment.name} comes in one size only`);
  if (!sizes.includes(size))
    throw new InputError(place, `${garment.name} comes in ${sizes.join(', ')}, not in ${size}`);
  return garment.pattern.grading
    ? { grade: size }
    : { size: gradeTo(size as SizeName, measurementsOf(body)) };
}

/** Settling has no known end, so its share of the progress nears the whole with this many frames as its measure. */
const SETTLING_FRAMES = 150;
const SEWING_SHARE = 0.35;

/**
 * Sews, settles and measures on the calling thread; never call it from the window's.
 * @param size Without one, the garment stays in its own.
 * @param onProgress May throw, to cancel.
 */
export async function trySize(
  garment: Garment,
  size: string | undefined,
  recipe: BodyRecipe,
  platform: Platform,
  onProgress?: (fraction: number) => void,
): Promise<Trial> {
  const body = await buildBody(recipe, platform);
  const sized = { ...garment, ...(size && sizing(garment, size, body)), drape: undefined, inAir: false };
  const solver = await createClothSolver(platform);
  try {
    let settling = 0;
    const { scene, atRest, notices } = await dress(
      { ...createCharacter('Figure', recipe), garments: [sized] },
      solver,
      platform,
      (_, { phase, sewingProgress }) =>
        onProgress?.(
          phase === 'sewing'
            ? SEWING_SHARE * sewingProgress
            : 1 - (1 - SEWING_SHARE) * Math.exp(-++settling / SETTLING_FRAMES),
        ),
    );
    const [sewn] = scene.characters[0].garments;
    return { ...measureFit(sewn, body), size: sizeLabel(sewn), garment: sewn, atRest, notices };
  } finally {
    solver.dispose();
  }
}
