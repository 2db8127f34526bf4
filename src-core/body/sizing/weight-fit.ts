import { MathUtils, Matrix4, Vector4 } from 'three';
import type { TemplateRecipe } from '../recipe';
import { TemplateTapes } from '../template/measure';
import { addBlend, cupBlend, SHORTER, TALLER, tapeBlend, weightBlend, type Blend } from '../template/morph';
import type { ShapePack } from '../template/pack';
import { partThighs, takeStance } from '../template/stance';

/** The fit of format versions 1 and 2. It is kept as it was, since their saved drapes and grooms lie on its figures. */
const sizeNames = ['stature', 'chest', 'waist', 'hip'] as const;
type SizeName = (typeof sizeNames)[number];

/** A way to change the figure: one displacement of all points below 0, another above. */
interface Control {
  less: Float32Array;
  more: Float32Array;
  /** Beyond these the figure stops looking human. */
  range: [number, number];
  /** How readily the fit uses it. */
  ease: number;
}

const TOLERANCE = 0.0002;
const MOST_STEPS = 14;
/** Girths that cannot be met are not bought with height. */
const STATURE_PRIORITY = 6;

/**
 * Each typed tape has a control of its own. Girths share one more, the figure's weight, so that a large waist
 * comes with the arms, neck and face that go with it.
 */
function controlsFor(pack: ShapePack, recipe: TemplateRecipe, typed: SizeName[]): Control[] {
  const control = (less: Blend, more: Blend, range: Control['range'], ease = 1): Control => ({
    less: addBlend(new Float32Array(pack.points.length), pack, less),
    more: addBlend(new Float32Array(pack.points.length), pack, more),
    range,
    ease,
  });
  const girth = (weights: Record<string, number>, range: Control['range'], more: Blend = []): Control =>
    control(tapeBlend('decrease', weights), [...tapeBlend('increase', weights), ...more], range);
  const own: Record<SizeName, () => Control> = {
    stature: () => control([[SHORTER, 1]], [[TALLER, 1]], [-1.4, 1]),
    chest: () =>
      girth({ bust: 1, underbust: 0.5, upperarm: 0.25 }, [-1.4, 2.2], cupBlend(recipe.shape, 0.35)),
    waist: () => girth({ waist: 1, underbust: 0.2 }, [-1.8, 3.2], [['stomach/stomach-pregnant-incr', 0.06]]),
    hip: () => girth({ hips: 1, thighcirc: 0.4 }, [-1.5, 2.4]),
  };
  const controls = typed.map((name) => own[name]());
  if (typed.some((name) => name !== 'stature')) {
    const slider = 2 * (recipe.shape.weight ?? 0.5) - 1;
    const [lighter, heavier] = [weightBlend(recipe.shape, 'min'), weightBlend(recipe.shape, 'max')];
    controls.push(control(lighter, heavier, [-1 - slider, 2 - Math.max(slider, 0)], 0.8));
  }
  return controls;
}

function addScaled(points: Float32Array, change: Float32Array, scale: number): Float32Array {
  for (let i = 0; i < points.length; i++) points[i] += scale * change[i];
  return points;
}

/** The smallest step, weighed by ease, that meets the linearised tapes: W Jᵀ (J W Jᵀ)⁻¹ error. */
function leastStep(slopes: number[][], ease: number[], errors: number[]): number[] {
  const normal = new Matrix4();
  errors.forEach((_, row) =>
    errors.forEach((_, column) => {
      const sum = slopes.reduce((total, slope, c) => total + ease[c] * slope[row] * slope[column], 0);
      // The small addition keeps the step finite when a tape has no free control left.
      normal.elements[column * 4 + row] = sum + (row === column ? 1e-5 : 0);
    }),
  );
  const padded = new Vector4(errors[0], errors[1] ?? 0, errors[2] ?? 0, errors[3] ?? 0);
  const multipliers = padded.applyMatrix4(normal.invert()).toArray();
  return slopes.map(
    (slope, c) => ease[c] * slope.reduce((sum, each, row) => sum + each * multipliers[row], 0),
  );
}

/**
 * Prepares a Gauss-Newton fit of the recipe's typed tapes, measured on the mesh at every step.
 * The returned function starts from where its last call ended, and gives the nearest figure that it found.
 */
function sizeFitter(pack: ShapePack, recipe: TemplateRecipe): (start: Float32Array) => Float32Array {
  const typed = sizeNames.filter((name) => recipe.size[name] !== undefined);
  const controls = controlsFor(pack, recipe, typed);
  const amounts = controls.map(() => 0);
  const errorsOf = (points: Float32Array): number[] =>
    typed.map(
      (name) =>
        (recipe.size[name]! - new TemplateTapes(pack, points).take(name).value) *
        (name === 'stature' ? STATURE_PRIORITY : 1),
    );
  const side = (c: number): Float32Array => (amounts[c] < 0 ? controls[c].less : controls[c].more);

  return (start) => {
    const points = new Float32Array(start.length);
    const probe = new Float32Array(start.length);
    for (let step = 0; ; step++) {
      points.set(start);
      amounts.forEach((amount, c) => addScaled(points, side(c), Math.abs(amount)));
      const errors = errorsOf(points);
      if (step === MOST_STEPS || errors.every((error) => Math.abs(error) < TOLERANCE)) return points;

      const slopes = amounts.map((amount, c) => {
        probe.set(points);
        const nudged = errorsOf(addScaled(probe, side(c), 0.02));
        return nudged.map((error, row) => (errors[row] - error) / (amount < 0 ? -0.02 : 0.02));
      });
      const ease = controls.map((control) => control.ease ** 2);
      const atLimit = (change: number, c: number): boolean =>
        change !== 0 && amounts[c] === controls[c].range[change < 0 ? 0 : 1];
      let changes = leastStep(slopes, ease, errors);
      while (changes.some(atLimit)) {
        ease[changes.findIndex(atLimit)] = 0;
        changes = leastStep(slopes, ease, errors);
      }
      const before = [...amounts];
      changes.forEach(
        (change, c) => (amounts[c] = MathUtils.clamp(amounts[c] + change, ...controls[c].range)),
      );
      if (amounts.every((amount, c) => Math.abs(amount - before[c]) < 1e-4)) return points;
    }
  };
}

export function fitByWeight(pack: ShapePack, recipe: TemplateRecipe, morphed: Float32Array): Float32Array {
  const fit = sizeFitter(pack, recipe);
  // The stance depends on the size and changes it a little, so the size is met before it and again after.
  const sized = fit(morphed);
  const standing = takeStance(pack, sized);
  const points = fit(morphed.map((value, i) => value + (standing[i] - sized[i])));
  partThighs(pack, points);
  return points;
}
