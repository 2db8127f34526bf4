import { recipeCommand } from '../body/commands';
import type { TemplateRecipe } from '../body/recipe';
import type { Command } from '../document/command';
import type { Photo } from './photo';
import type { Portrait } from './portrait';

/** The photo goes on the face, and its skin tone and eye colour to the sliders, where they can be changed. */
export function takePortrait(recipe: TemplateRecipe, { photo, complexion }: Portrait): void {
  const { skinTone, undertone, eyeColour } = complexion;
  recipe.photo = photo;
  Object.assign(recipe.appearance, { skinTone, undertone });
  if (eyeColour) recipe.colours.eyeColour = eyeColour;
}

const templateCommand = (label: string, id: string, change: (recipe: TemplateRecipe) => void): Command =>
  recipeCommand(label, id, (recipe) => recipe.kind === 'template' && change(recipe));

export const addPhoto = (id: string, portrait: Portrait): Command =>
  templateCommand('Take face from photo', id, (recipe) => takePortrait(recipe, portrait));

export const changePhoto = (label: string, id: string, parts: Partial<Photo>): Command =>
  templateCommand(label, id, ({ photo }) => photo && Object.assign(photo, parts));

export const removePhoto = (id: string): Command =>
  templateCommand('Remove photo', id, (recipe) => delete recipe.photo);
