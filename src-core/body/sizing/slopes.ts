import { tapeNames } from '../body';
import type { TemplateRecipe } from '../recipe';
import { measureTemplate } from '../template/measure';
import { addBlend, sliderBlend } from '../template/morph';
import type { ShapePack, Sizing } from '../template/pack';
import { takeStance } from '../template/stance';
import { sizingControls } from './controls';

const PROBE = 0.5;

/** A figure's tapes, and the change of each for a unit of each control, below 0 and then above. The build stores them in the pack. */
export function measureSlopes(pack: ShapePack, shape: TemplateRecipe['shape']): Sizing {
  const figure = takeStance(pack, addBlend(pack.points.slice(), pack, sliderBlend(shape)));
  const before = measureTemplate(pack, figure);
  const slopes = sizingControls(shape).flatMap(({ less, more }) =>
    [less, more].flatMap((blend, way) => {
      const after = measureTemplate(pack, addBlend(figure.slice(), pack, blend, PROBE));
      return tapeNames.map((name) => (after[name].value - before[name].value) / (way ? PROBE : -PROBE));
    }),
  );
  return {
    tapes: Float32Array.from(tapeNames, (name) => before[name].value),
    slopes: Float32Array.from(slopes),
  };
}
