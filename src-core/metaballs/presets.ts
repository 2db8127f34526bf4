import { shapeParameters } from '../body/parameters';
import { withDefaults, type MetaballRecipe, type TemplateRecipe } from '../body/recipe';
import { jointsOf } from '../body/template/measure';
import type { ShapePack } from '../body/template/pack';
import stored from '../../assets/metaballs/presets.json';
import type { Vector } from '../geometry/mesh';
import { anatomyOn } from './anatomy';
import { carryDesign } from './carry';
import { metaballRecipe } from './commands';
import type { Design, Metaball } from './design';
import { humanoidJoints } from './humanoid';
import { figureOf } from './metaball-shape';
import { morph, type KeyDesign } from './morph';

/** The sliders of the template figure that each preset was fitted to. */
export const presetShapes = {
  female: { sex: 0 },
  male: { sex: 1 },
  athletic: { sex: 1, muscle: 1, weight: 0.7, taper: 0.1 },
  heavy: { sex: 0, weight: 1, muscle: 0.3, belly: 0.25 },
} satisfies Record<string, TemplateRecipe['shape']>;

export type PresetName = keyof typeof presetShapes;
export const presetNames = Object.keys(presetShapes) as PresetName[];

function fittedDesign(template: ShapePack, name: PresetName): KeyDesign {
  const figure = { shape: { ...presetShapes[name] }, size: {} };
  const joints = humanoidJoints(jointsOf(template, figureOf(template, figure)));
  const placements: Record<string, number[]> = stored[name];
  const design = anatomyOn(joints, ({ id }) => {
    const [position, rotation, radii] = [0, 3, 6].map((at) => placements[id].slice(at, at + 3) as Vector);
    return { position, rotation, radii };
  });
  return { ...figure, design };
}

/** The template is smooth all over. An athlete has less fat, and muscles that are fuller and blend less. */
function withDefinition(metaball: Metaball): Metaball {
  const [x, y, z] = metaball.radii;
  if (/ErectorSpinae|Latissimus/.test(metaball.id)) return metaball;
  if (metaball.tissue === 'muscle') return { ...metaball, reach: 1.27, radii: [1.09 * x, y, 1.07 * z] };
  return metaball.tissue === 'fat' ? { ...metaball, radii: [0.96 * x, y, 0.92 * z] } : metaball;
}

export function presetDesign(template: ShapePack, name: PresetName): KeyDesign {
  const { design, ...figure } = fittedDesign(template, name);
  const metaballs = name === 'athletic' ? design.metaballs.map(withDefinition) : design.metaballs;
  return { ...figure, design: { ...design, metaballs } };
}

export const presetRecipe = (template: ShapePack, name: PresetName): MetaballRecipe =>
  metaballRecipe(presetDesign(template, name));

/** The blend of the presets that is most like a figure, carried onto it: where a fit starts. */
export function likeliestDesign(template: ShapePack, figure: Pick<TemplateRecipe, 'shape' | 'size'>): Design {
  const { sex, weight, muscle } = withDefaults(shapeParameters, figure.shape);
  const [female, male, athletic, heavy] = presetNames.map((name) => fittedDesign(template, name));
  const blend = morph(morph(female, heavy, 2 * weight - 1), morph(male, athletic, 2 * muscle - 1), sex);
  return carryDesign(template, blend.design, figureOf(template, blend), figureOf(template, figure));
}
