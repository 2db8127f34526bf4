import { packsOf, shapeFigure } from '../body/figure-packs';
import type { FigureRecipe } from '../body/recipe';
import { loadShapePack } from '../body/template/pack';
import type { Platform } from '../platform';
import type { SetUp } from './face';
import { figureHead } from './figure-face';
import { loadFacePack, type Head, type LandmarkName } from './head';
import { sculptedAction, type SculptedAction } from './sculpted-action';
import { transferSetUp } from './transfer';

/** The face's longer jobs, which the body's worker takes on. */
export interface FaceService {
  transferSetUp(head: Head, marks: Record<LandmarkName, number>): Promise<SetUp>;
  sculptedAction(name: string, head: Head, sculpted: Float32Array): Promise<SculptedAction>;
  /** From the figure with that layer hidden to the figure with it showing. */
  layerAction(name: string, recipe: FigureRecipe, layer: string): Promise<SculptedAction>;
}

export function faceService(platform: Platform): FaceService {
  return {
    async transferSetUp(head, marks) {
      const [{ points, triangles }, pack] = await Promise.all([
        loadShapePack(platform),
        loadFacePack(platform),
      ]);
      return transferSetUp({ positions: points, triangles }, pack, head, marks);
    },
    sculptedAction: async (name, head, sculpted) => sculptedAction(name, head, sculpted),
    async layerAction(name, recipe, layer) {
      const headWith = async (hidden: boolean): Promise<Head> => {
        const layers = recipe.sculpt!.layers.map((each) => (each.id === layer ? { ...each, hidden } : each));
        const shape = await shapeFigure({ ...recipe, sculpt: { layers } }, platform);
        return figureHead(...(await packsOf(shape, platform)), shape);
      };
      return sculptedAction(name, await headWith(true), (await headWith(false)).positions);
    },
  };
}
