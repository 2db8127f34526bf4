import { buildBody } from '../../src-core/body/build-body';
import { defaultRecipe, type TemplateRecipe } from '../../src-core/body/recipe';
import { sectionPieces } from '../../src-core/geometry/section';
import { testPlatform } from './platform';

const sized = (sex: 'female' | 'male', size: TemplateRecipe['size']): TemplateRecipe => ({
  ...defaultRecipe(sex),
  size,
});

export const figures = {
  small: sized('female', { stature: 1.52, chest: 0.8, waist: 0.62, hip: 0.86 }),
  average: sized('female', { stature: 1.66, chest: 0.94, waist: 0.77, hip: 1.01 }),
  large: sized('male', { stature: 1.9, chest: 1.2, waist: 1.08, hip: 1.18 }),
};

export const bodyOf = (recipe: TemplateRecipe) => buildBody(recipe, testPlatform);

/** By Cauchy's formula, a convex outline's length is pi times its mean width: no hull code is shared. */
export function girthByWidths(mesh, height: number) {
  const points = sectionPieces(mesh, { origin: [0, height, 0], normal: [0, 1, 0] })
    .filter((piece) => piece.some(([x]) => Math.abs(x) < 0.05))
    .flat();
  const widths = Array.from({ length: 180 }, (_, degrees) => {
    const angle = (degrees * Math.PI) / 180;
    const along = points.map(([x, , z]) => x * Math.cos(angle) + z * Math.sin(angle));
    return Math.max(...along) - Math.min(...along);
  });
  return (Math.PI * widths.reduce((sum, width) => sum + width)) / widths.length;
}
