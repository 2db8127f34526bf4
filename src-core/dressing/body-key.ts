import type { Pose } from '../body/body';
import { isRestPose, ROOT_SHIFT } from '../body/pose';
import type { BodyRecipe } from '../body/recipe';
import { designKey } from '../metaballs/design';
import { photoShapeKey } from '../photo/photo';
import { sculptKey } from '../sculpt/layers';

const hashes = new WeakMap<Float32Array, number>();

/** FNV-1a, a word at a time. */
function hashOf(values: Float32Array): number {
  if (!hashes.has(values)) {
    const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
    hashes.set(
      values,
      words.reduce((sum, word) => Math.imul(sum ^ word, 0x01000193), 0x811c9dc5),
    );
  }
  return hashes.get(values)!;
}

/** Equal for recipes that give the same surface, whatever their colours. */
export function bodyKey(recipe: BodyRecipe): string {
  if (recipe.kind !== 'mesh')
    return (
      JSON.stringify([recipe.shape, recipe.size].map((part) => Object.entries(part).sort())) +
      (recipe.kind === 'metaballs' ? designKey(recipe.design) : photoShapeKey(recipe.photo)) +
      sculptKey(recipe.sculpt)
    );
  const { positions, triangles, rig } = recipe;
  const mesh = `mesh ${positions.length} ${triangles.length} ${hashOf(positions)}`;
  if (!rig) return mesh;
  const painted = Object.entries(rig.painted ?? {}).map(([joint, added]) => [joint, hashOf(added)]);
  return mesh + JSON.stringify([rig.joints, painted, rig.own && hashOf(rig.own.skinWeights)]);
}

/** A root that is said to be unmoved is not let down to the floor, so that counts wherever a joint is turned. */
export function poseKey(pose: Pose): string {
  const counts = ([name, angles]: [string, number[]]): boolean => name === ROOT_SHIFT || angles.some(Boolean);
  return JSON.stringify(isRestPose(pose) ? [] : Object.entries(pose).filter(counts).sort());
}
