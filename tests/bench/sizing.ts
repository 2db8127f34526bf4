import { defaultRecipe } from '../../src-core/body/recipe';
import { loadShapePack } from '../../src-core/body/template/pack';
import { shapeTemplate } from '../../src-core/body/template/template-body';
import { median } from './timing';

const TYPED = { stature: 1.7, crotchHeight: 0.79, chest: 1.02, navelWaist: 0.91, hip: 1.08 };
const MORE = {
  head: 0.56,
  midNeck: 0.34,
  armLength: 0.56,
  wrist: 0.16,
  handLength: 0.18,
  thigh: 0.63,
  calf: 0.38,
  ankle: 0.22,
  footLength: 0.25,
};

/** From a recipe to the figure in its stance with all its tapes taken, by the clock. */
export async function sizing(platform) {
  const pack = await loadShapePack(platform);
  const timed = (changes) => {
    const started = performance.now();
    shapeTemplate(pack, { ...defaultRecipe(), ...changes });
    return performance.now() - started;
  };
  const steps = (count, changes) =>
    median(Array.from({ length: count }, (_, step) => timed(changes(step / count))));
  const scaled = (scale) =>
    Object.fromEntries(Object.entries({ ...TYPED, ...MORE }).map(([name, value]) => [name, value * scale]));
  return {
    firstFitMs: timed({ size: scaled(1) }),
    fitMs: steps(30, (share) => ({
      shape: { sex: Math.round(30 * share) % 2, age: 25 + 30 * share },
      size: scaled(0.96 + 0.1 * share),
    })),
    dragMs: steps(100, (share) => ({ size: { ...TYPED, chest: 0.92 + 0.2 * share } })),
    shapeDragMs: steps(60, (share) => ({ shape: { muscle: 0.2 + 0.6 * share }, size: TYPED })),
  };
}
