import { defaultRecipe } from '../../src-core/body/recipe';
import { createDresser, type Draped } from '../../src-core/dressing/dresser';
import { startingScene } from '../../src-core/dressing/starting-scene';

const STEPS = 10;

/** What one step of a slider costs the dressing worker, on the starting scene's dress. Each figure is a median. */
export async function refit(platform) {
  const dresser = createDresser(platform);
  const [first] = (await startingScene(platform)).characters[0].garments as Draped[];

  async function drag(stepTo: (step: number) => { values?: object; size?: object }) {
    let garment = first;
    const times: number[] = [];
    for (let step = 1; step <= STEPS; step++) {
      const { values = {}, size = {} } = stepTo(step);
      const started = performance.now();
      const [drape] = (await dresser.refit([{ ...garment, values }], { ...defaultRecipe(), size }, {}))
        .drapes;
      times.push(performance.now() - started);
      if (typeof drape === 'string') throw new Error(`The drape was not carried: ${drape}`);
      garment = { ...garment, drape };
    }
    return times.sort((a, b) => a - b)[STEPS / 2];
  }

  return {
    vertices: first.drape.positions.length / 3,
    bodyStepMs: await drag((step) => ({ size: { waist: 0.68 + 0.01 * step } })),
    designStepMs: await drag((step) => ({ values: { skirtLength: 0.54 + 0.01 * step } })),
  };
}
