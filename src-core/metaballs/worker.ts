import type { FigureRecipe } from '../body/recipe';
import { loadShapePack } from '../body/template/pack';
import type { Platform, Port } from '../platform';
import type { Progress } from '../progress';
import { connect } from '../rpc';
import { fitDesign, type Fit } from './fit';
import { figureOf } from './metaball-shape';
import { likeliestDesign } from './presets';

export interface MetaballFunctions {
  /** Fits a human design to its own figure, or the presets' anatomy to a template body. */
  fit(recipe: FigureRecipe): Promise<Fit>;
}

export function serve(port: Port, platform: Platform): void {
  const functions: MetaballFunctions = {
    async fit(recipe) {
      const template = await loadShapePack(platform);
      const start = recipe.kind === 'metaballs' ? recipe.design : likeliestDesign(template, recipe);
      return fitDesign(
        template,
        figureOf(template, recipe),
        start,
        (fraction) => void window.progress.asEvent(fraction, 'Shaping the metaballs'),
      );
    },
  };
  const window = connect<{ progress: Progress }>(port, functions);
}
