import { defaultRecipe, type MetaballRecipe } from '../body/recipe';
import { heightTape, type Tapes } from '../body/tapes';
import { measureTemplate } from '../body/template/measure';
import type { ShapePack } from '../body/template/pack';
import { sculptPoints } from '../body/template/sculpted';
import { sizeTemplate, type TemplateShape } from '../body/template/template-body';
import { boundsOf } from '../body/vectors';
import { recent } from '../recent';
import { shapingLayers, type SculptLayer } from '../sculpt/layers';
import { isHuman } from './humanoid';
import { castSkin, makeMould, type Mould } from './skin/mould';

const [figures, moulds] = [recent<Float32Array>(3), recent<Mould>(3)];

/** The template's points for a recipe's sliders and typed tapes: the figure that it is fitted to. */
export function figureOf(
  template: ShapePack,
  { shape, size }: Pick<MetaballRecipe, 'shape' | 'size'>,
): Float32Array {
  return figures(JSON.stringify([shape, size]), () =>
    sizeTemplate(template, { ...defaultRecipe(), shape, size }),
  );
}

export function mouldOf(template: ShapePack, recipe: MetaballRecipe): Mould {
  const { shape, size, design } = recipe;
  return moulds(JSON.stringify([shape, size, design.joints, design.scalings]), () =>
    makeMould(template, figureOf(template, recipe), design),
  );
}

/** A creature has only its height. A tape that finds nothing to go round is left out. */
function tapesOf(pack: ShapePack, points: Float32Array, human: boolean): Tapes {
  if (human) {
    const tapes = Object.entries(measureTemplate(pack, points));
    return Object.fromEntries(tapes.filter(([, tape]) => tape?.value > 0 && Number.isFinite(tape.height)));
  }
  const { low, high } = boundsOf(points, pack.skinVertices);
  return { stature: heightTape([high[0] + 0.04, high[1], 0], low[1]) };
}

/** A design at rest, in the form that the template's sculpting, posing, drawing and export all work on. */
export function shapeMetaballs(
  template: ShapePack,
  recipe: MetaballRecipe,
  inherited: SculptLayer[] = [],
): TemplateShape {
  const mould = mouldOf(template, recipe);
  const { points, flesh } = castSkin(mould, recipe.design);
  const pack = { ...mould.pack, flesh };
  const layers = [...inherited, ...shapingLayers(recipe.sculpt, pack.skinVertices)];
  const shape = layers.length ? sculptPoints(pack, points, layers) : { points };
  return {
    ...shape,
    tapes: tapesOf(pack, shape.points, isHuman(recipe.design.joints)),
    own: { pack, inherited, layout: mould.layout, sections: mould.sections, resolution: recipe.resolution },
  };
}
