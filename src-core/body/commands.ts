import { characterCommand, type Command } from '../document/command';
import type { Parameter } from '../document/parameter';
import type { Vector } from '../geometry/mesh';
import type { Pose } from './body';
import { mirrorAngles, oppositeJoint } from './pose';
import type { BodyRecipe, TemplateRecipe } from './recipe';

export type NumberSection = 'shape' | 'size' | 'appearance';

/** Does nothing to a character whose body is not the template. */
export function recipeCommand(label: string, id: string, change: (draft: TemplateRecipe) => void): Command {
  return characterCommand(label, id, ({ body }) => body.kind === 'template' && change(body));
}

export function setBodyValue(
  id: string,
  section: NumberSection,
  parameter: Parameter,
  value: number,
): Command {
  return recipeCommand(`Change ${parameter.label.toLowerCase()}`, id, (recipe) =>
    Object.assign(recipe[section], { [parameter.name]: value }),
  );
}

/** Sliders go back to their defaults, and typed tapes follow the sliders again. */
export function clearBodyValues(
  label: string,
  id: string,
  section: NumberSection,
  parameters: readonly Parameter[],
): Command {
  return recipeCommand(label, id, (recipe) => {
    for (const { name } of parameters) Reflect.deleteProperty(recipe[section], name);
  });
}

export function replaceBody(label: string, id: string, body: BodyRecipe): Command {
  return characterCommand(label, id, (character) => Object.assign(character, { body, pose: {} }));
}

export function setPose(label: string, id: string, pose: Pose): Command {
  return characterCommand(label, id, (character) => (character.pose = pose));
}

export function turnJoint(id: string, joint: string, angles: Vector, bothSides: boolean): Command {
  return characterCommand('Turn joint', id, ({ pose }) => {
    if (bothSides) pose[oppositeJoint(joint)] = mirrorAngles(angles);
    pose[joint] = angles;
  });
}
