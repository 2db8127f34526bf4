import { buildBody } from '../../src-core/body/build-body';
import { defaultRecipe, type TemplateRecipe } from '../../src-core/body/recipe';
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
