import { loadShapePack } from '../../src-core/body/template/pack';
import { metaballRecipe } from '../../src-core/metaballs/commands';
import type { Design } from '../../src-core/metaballs/design';
import { addJoint, lonelyDesign } from '../../src-core/metaballs/joint-edits';
import { presetRecipe, type PresetName } from '../../src-core/metaballs/presets';
import { testPlatform } from './platform';

export const template = await loadShapePack(testPlatform);

export const preset = (name: PresetName) => presetRecipe(template, name);
export const creature = (design: Design) => metaballRecipe({ design, shape: {}, size: {} });

/** Grows a limb through these places, with a mirror image if it leaves the midline. */
export function grow(start: Design, from: string, ...places) {
  const ids: string[] = [];
  let design = start;
  for (const place of places) {
    const added = addJoint(design, ids.at(-1) ?? from, place, true);
    design = added.design;
    ids.push(added.id);
  }
  return { design, ids };
}

/** A trunk that runs on into neck and head, four legs and a tail. */
export function quadruped() {
  const trunk = grow(lonelyDesign(), 'hips', [0, 0.7, 0.3], [0, 0.72, 0.55], [0, 0.92, 0.72], [0, 0.9, 0.92]);
  const hind = grow(trunk.design, 'hips', [0.12, 0.45, 0.05], [0.12, 0.24, -0.08], [0.12, 0.04, -0.03]);
  const fore = grow(hind.design, trunk.ids[1], [0.11, 0.48, 0.5], [0.11, 0.25, 0.54], [0.11, 0.04, 0.54]);
  return grow(fore.design, 'hips', [0, 0.8, -0.24], [0, 0.8, -0.42], [0, 0.68, -0.56]).design;
}

/** A woman with a tail and a second pair of arms. */
export function chimera() {
  const recipe = preset('female');
  const tailed = grow(recipe.design, 'hips', [0, 0.9, -0.2], [0, 0.72, -0.38], [0, 0.66, -0.62]);
  const { design } = grow(tailed.design, 'chest', [0.3, 1.02, 0.08], [0.42, 0.84, 0.18]);
  return { ...recipe, design };
}

export function enclosedVolume(
  { positions: p, triangles },
  keeps = (_vertex: number) => true,
  origin = [0, 0, 0],
) {
  let sum = 0;
  for (let t = 0; t < triangles.length; t += 3) {
    const corners = [triangles[t], triangles[t + 1], triangles[t + 2]];
    if (!corners.every(keeps)) continue;
    const [a, b, c] = corners.map((v) => origin.map((value, axis) => p[v * 3 + axis] - value));
    sum +=
      a[0] * (b[1] * c[2] - b[2] * c[1]) -
      a[1] * (b[0] * c[2] - b[2] * c[0]) +
      a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return sum / 6;
}

/** Why a mesh is no finite, closed, manifold sphere that faces outwards; empty if it is one. */
export function flawsOf({ positions, triangles }) {
  const count = positions.length / 3;
  const onward = new Map<number, number>();
  const [degrees, firstNeighbours] = [new Uint16Array(count), new Uint32Array(count)];
  const flaws = new Set<string>();
  triangles.forEach((from, corner) => {
    const first = corner - (corner % 3);
    const [to, third] = [1, 2].map((step) => triangles[first + ((corner + step) % 3)]);
    if (from === to || onward.has(from * count + to)) flaws.add('an edge is used twice in one direction');
    onward.set(from * count + to, third);
    degrees[from]++;
    firstNeighbours[from] = to;
  });
  degrees.forEach((degree, vertex) => {
    let [neighbour, steps] = [firstNeighbours[vertex], 0];
    do neighbour = onward.get(vertex * count + neighbour);
    while (++steps <= degree && neighbour !== undefined && neighbour !== firstNeighbours[vertex]);
    if (neighbour === undefined || steps !== degree) flaws.add('a vertex is not ringed by one fan');
  });
  if (count - triangles.length / 6 !== 2) flaws.add('it is not one sphere');
  if (!positions.every(Number.isFinite)) flaws.add('a position is not finite');
  return [...flaws];
}
