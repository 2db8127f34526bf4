import { packsOf, shapeFigure } from '../body/figure-packs';
import type { FigureRecipe } from '../body/recipe';
import { loadShapePack } from '../body/template/pack';
import type { Platform } from '../platform';
import { figureHead } from './figure-face';
import { loadFacePack, type Head, type LandmarkName } from './head';
import { sculptedAction } from './sculpted-action';
import { transferSetUp } from './transfer';

/** The face's longer jobs, which the body's worker takes on. */
export function faceService(platform: Platform) {
  return {
    async transferSetUp(head: Head, marks: Record<LandmarkName, number>) {
      const [{ points, triangles }, pack] = await Promise.all([
        loadShapePack(platform),
        loadFacePack(platform),
      ]);
      return transferSetUp({ positions: points, triangles }, pack, head, marks);
    },
    sculptedAction: async (name: string, head: Head, sculpted: Float32Array) =>
      sculptedAction(name, head, sculpted),
    /** From the figure with that layer hidden to the figure with it showing. */
    async layerAction(name: string, recipe: FigureRecipe, layer: string) {
      const headWith = async (hidden: boolean): Promise<Head> => {
        const layers = recipe.sculpt!.layers.map((each) => (each.id === layer ? { ...each, hidden } : each));
        const shape = await shapeFigure({ ...recipe, sculpt: { layers } }, platform);
        return figureHead(...(await packsOf(shape, platform)), shape);
      };
      return sculptedAction(name, await headWith(true), (await headWith(false)).positions);
    },
  };
}

export type FaceService = ReturnType<typeof faceService>;
