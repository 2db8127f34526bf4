import { defaultRecipe } from '../body/recipe';
import { createCharacter, createScene, type Scene } from './scene';

/** What a new document holds: the studio never opens empty. */
export function starterScene(): Scene {
  return createScene([createCharacter('Figure', defaultRecipe())]);
}
