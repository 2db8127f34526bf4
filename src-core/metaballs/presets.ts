import { shapeParameters } from '../body/parameters';
import { withDefaults, type MetaballRecipe, type TemplateRecipe } from '../body/recipe';
import { jointsOf } from '../body/template/measure';
import type { ShapePack } from '../body/template/pack';
import stored from '../../assets/metaballs/presets.json';
import type { Vector } from '../geometry/mesh';
import { anatomyOn } from './anatomy';
import { metaballRecipe } from './commands';
import type { Design } from './design';
import { humanoidJoints } from './humanoid';
import { figureOf } from './metaball-shape';
import { morph, type KeyDesign } from './morph';

/** The sliders of the template figure that each preset was fitted to. */
export const presetShapes = {
  female: { sex: 0 },
  male: { sex: 1 },
  athletic: { sex: 1, muscle: 1, weight: 0.55, taper: 0.35, shoulders: 0.2 },
  heavy: { sex: 0, weight: 1, muscle: 0.3, belly: 0.25 },
} satisfies Record<string, TemplateRecipe['shape']>;

export type PresetName = keyof typeof presetShapes;
export const presetNames = Object.keys(presetShapes) as PresetName[];

export function presetDesign(template: ShapePack, name: PresetName): KeyDesign {
  const figure = { shape: { ...presetShapes[name] }, size: {} };
  const joints = humanoidJoints(jointsOf(template, figureOf(template, figure)));
  const placements: Record<string, number[]> = stored[name];
  const design = anatomyOn(joints, ({ id }) => {
    const [position, rotation, radii] = [0, 3, 6].map((at) => placements[id].slice(at, at + 3) as Vector);
    return { position, rotation, radii };
  });
  return { ...figure, design };
}

export const presetRecipe = (template: ShapePack, name: PresetName): MetaballRecipe =>
  metaballRecipe(presetDesign(template, name));

/** The blend of the presets that is most like a figure, from which to start fitting it. */
export function likeliestDesign(template: ShapePack, shape: TemplateRecipe['shape']): Design {
  const { sex, weight, muscle } = withDefaults(shapeParameters, shape);
  const [female, male, athletic, heavy] = presetNames.map((name) => presetDesign(template, name));
  return morph(morph(female, heavy, 2 * weight - 1), morph(male, athletic, 2 * muscle - 1), sex).design;
}
