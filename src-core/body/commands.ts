import { characterCommand, type Command } from '../document/command';
import type { Parameter } from '../document/parameter';
import type { Vector } from '../geometry/mesh';
import { bodyJoints } from '../metaballs/skeleton';
import type { Pose } from './body';
import { limitPose, mirrorAngles, oppositeJoint } from './pose';
import { templateRecipeOf, type BodyRecipe, type FigureRecipe } from './recipe';
import { withPerson, type Person } from './sizing/person';

export type NumberSection = 'shape' | 'size' | 'appearance';

/** Does nothing to a character whose body is a plain mesh. */
export function recipeCommand(label: string, id: string, change: (draft: FigureRecipe) => void): Command {
  return characterCommand(label, id, ({ body }) => body.kind !== 'mesh' && change(body));
}

export function setBodyValue(
  id: string,
  section: NumberSection,
  parameter: Parameter,
  value: number,
): Command {
  return recipeCommand(`Change ${parameter.label.toLowerCase()}`, id, (recipe) => {
    if (section === 'size') delete recipe.size.byWeight;
    Object.assign(recipe[section], { [parameter.name]: value });
  });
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

/** Makes the character a template figure with this person's tapes, in place of any that were typed. */
export function takeMeasurements(label: string, id: string, person: Person): Command {
  return characterCommand(label, id, (character) => {
    const { body } = character;
    character.body = withPerson(
      body.kind === 'template' ? body : templateRecipeOf(body.kind === 'metaballs' ? body : undefined),
      person,
    );
    if (body.kind !== 'template') character.pose = {};
  });
}

export function replaceBody(label: string, id: string, body: BodyRecipe): Command {
  return characterCommand(label, id, (character) => Object.assign(character, { body, pose: {} }));
}

/** Only a metaball design's joints have limits. */
export function allowedPose(body: BodyRecipe, pose: Pose): Pose {
  return body.kind === 'metaballs' ? limitPose(bodyJoints(body.design.joints), pose) : pose;
}

export function setPose(label: string, id: string, pose: Pose): Command {
  return characterCommand(label, id, (character) => (character.pose = allowedPose(character.body, pose)));
}

export function turnJoint(id: string, joint: string, angles: Vector, bothSides: boolean): Command {
  return characterCommand('Turn joint', id, ({ body, pose }) => {
    const opposite = bothSides ? { [oppositeJoint(joint)]: mirrorAngles(angles) } : {};
    Object.assign(pose, allowedPose(body, { ...opposite, [joint]: angles }));
  });
}
