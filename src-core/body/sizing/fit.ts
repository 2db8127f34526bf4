import { tapeNames, type TapeName } from '../body';
import type { TemplateRecipe } from '../recipe';
import { TemplateTapes } from '../template/measure';
import { addBlend } from '../template/morph';
import type { ShapePack } from '../template/pack';
import { partThighs, takeStance } from '../template/stance';
import { TapeModel, type Aim } from './amounts';
import { sizingControls } from './controls';
import { expectedTapes } from './survey';

const TOLERANCE = 0.0005;
const MOST_STEPS = 10;
/** From this step on, a lesser tape that is still not met is left as near as it has come. */
const PATIENCE = 4;
/** Where a set cannot be met, stature is kept first, then what sizes are sold by, and then the rest. */
const PRIORITIES: Partial<Record<TapeName, number>> = {
  stature: 20_000,
  crotchHeight: 6000,
  chest: 5000,
  hip: 5000,
  navelWaist: 5000,
  waist: 4000,
};
const LEAST_PRIORITY = 500;

function inStance(pack: ShapePack, points: Float32Array): Float32Array {
  const standing = takeStance(pack, points);
  partThighs(pack, standing);
  return standing;
}

/** The sliders' own figure is asked for at every step of a tape's drag. */
const lastFigure = new WeakMap<ShapePack, { key: string; values: number[] }>();

function ownTapes(pack: ShapePack, { shape }: TemplateRecipe, morphed: Float32Array): number[] {
  const key = JSON.stringify(shape);
  if (lastFigure.get(pack)?.key !== key) {
    const tapes = new TemplateTapes(pack, inStance(pack, morphed));
    lastFigure.set(pack, { key, values: tapeNames.map((name) => tapes.take(name).value) });
  }
  return lastFigure.get(pack)!.values;
}

/**
 * The figure in its stance, with the recipe's typed tapes. A linear model of the tapes gives the controls' amounts; the
 * mesh is then measured, the model corrected, and so on until they agree.
 */
export function fitTapes(pack: ShapePack, recipe: TemplateRecipe, morphed: Float32Array): Float32Array {
  const { size, shape } = recipe;
  if (!tapeNames.some((name) => size[name])) return inStance(pack, morphed);
  const [controls, own, sex] = [sizingControls(shape), ownTapes(pack, recipe, morphed), shape.sex ?? 0];
  const [female, male] = pack.sizing!;
  const [standard, slopes] = (['tapes', 'slopes'] as const).map((part) =>
    female[part].map((value, i) => value + sex * (male[part][i] - value)),
  );
  const aims = expectedTapes(sex, size, own, standard).map(({ value, spread }, tape): Aim => {
    const name = tapeNames[tape];
    return size[name]
      ? { value: size[name], spread, priority: PRIORITIES[name] ?? LEAST_PRIORITY }
      : { value, spread };
  });
  const model = new TapeModel(controls, slopes, own);

  const points = new Float32Array(morphed.length);
  let amounts = controls.map(() => 0);
  let best = { cost: Infinity, figure: morphed };
  for (let step = 0; step < MOST_STEPS; step++) {
    amounts = model.solve(aims, amounts);
    points.set(morphed);
    controls.forEach(({ less, more }, control) =>
      addBlend(points, pack, amounts[control] < 0 ? less : more, Math.abs(amounts[control])),
    );
    const figure = inStance(pack, points);
    const tapes = new TemplateTapes(pack, figure);
    let [cost, met] = [0, true];
    tapeNames.forEach((name, tape) => {
      // The tapes that only follow need no more than one look.
      if (step && !size[name]) return;
      const { value } = tapes.take(name);
      model.correct(tape, amounts, value);
      if (!size[name]) return;
      const error = Math.abs(value - size[name]);
      cost += error * (PRIORITIES[name] ?? LEAST_PRIORITY);
      if (step >= PATIENCE && !PRIORITIES[name] && error > 4 * TOLERANCE)
        aims[tape] = { value, spread: 0.005 };
      met &&= error < TOLERANCE || !aims[tape].priority;
    });
    if (met) return figure;
    if (cost < best.cost) best = { cost, figure };
  }
  return best.figure;
}
