import { byId, characterCommand, command, type Command } from '../document/command';
import { removeItem, unusedName } from '../document/items';
import { inOneStep } from '../document/one-step';
import { parameter, type Parameter } from '../document/parameter';
import type { Scene } from '../document/scene';
import type { WearingPlan } from './dresser';
import type { Garment } from './garment';
import { untie } from './session/attachments';

export function garmentCommand(
  label: string,
  id: string,
  change: (garment: Garment, scene: Scene) => void,
): Command {
  return command(label, (scene) =>
    change(
      byId(
        scene.characters.flatMap(({ garments }) => garments),
        id,
      ),
      scene,
    ),
  );
}

/** Moves one of the design's sliders. */
export const setDesignValue = (id: string, { name, label }: Parameter, value: number): Command =>
  garmentCommand(`Change ${label.toLowerCase()}`, id, ({ values }) => (values[name] = value));

export const setGrade = (id: string, grade: string): Command =>
  garmentCommand('Change size', id, (garment) => (garment.grade = grade));

/** Takes the seams out. The garment is sewn again at once, unless the change leaves it `unsewn`. */
export function resew(
  label: string,
  id: string,
  change: Partial<Pick<Garment, 'unsewn' | 'inAir' | 'moves'>> = {},
): Command {
  return garmentCommand(label, id, (garment, scene) => {
    delete garment.drape;
    Object.assign(garment, change);
    untie(scene, id);
  });
}

export function wear(characterId: string, garment: Garment, plan: WearingPlan): Command {
  const add = characterCommand(`Put on ${garment.name}`, characterId, ({ garments }) => {
    const index = garments.findIndex(({ id }) => id === plan.beneath);
    const worn = { ...garment, name: unusedName(garment.name, garments) };
    if (plan.meetsOthers) delete worn.drape;
    garments.splice(index < 0 ? garments.length : index, 0, worn);
  });
  const steps = [...plan.replaces.map((id) => removeItem({ kind: 'garment', id })), add];
  return inOneStep(add.label, steps);
}

/** Swaps a garment with the one over it (1) or under it (-1). The outer of the two is sewn again. */
export function moveLayer(id: string, direction: 1 | -1): Command {
  return garmentCommand(direction > 0 ? 'Move layer out' : 'Move layer in', id, (garment, scene) => {
    const { garments } = scene.characters.find((character) => character.garments.includes(garment))!;
    const inner = garments.indexOf(garment) + Math.min(direction, 0);
    if (inner < 0 || inner + 1 >= garments.length) return;
    garments.splice(inner, 2, garments[inner + 1], garments[inner]);
    delete garments[inner + 1].drape;
    untie(scene, garments[inner + 1].id);
  });
}

/** A garment as it is kept in a wardrobe: cut once, it keeps its size on any body. */
export function keepsake(garment: Garment, id: string): Garment {
  const { name, fabric, colour, print, printPictures, pattern, values, grade, spacing, moves, drape, inAir } =
    garment;
  const size = garment.size ?? drape?.cut.size;
  return {
    id,
    name,
    fabric,
    colour,
    print,
    printPictures,
    pattern,
    values,
    grade,
    spacing,
    moves,
    size,
    drape: inAir ? undefined : drape,
  };
}

/** Follows a change of print by keeping the picture that it brings, and dropping those that nothing prints. */
export function withPrintPicture(
  id: string,
  change: Command,
  picture?: { id: string; name: string; bytes: Uint8Array },
): Command {
  const tidy = garmentCommand(change.label, id, (garment) => {
    const used = new Set([garment, ...garment.pattern.panels].map(({ print }) => print?.picture));
    if (picture) (garment.printPictures ??= {})[picture.id] = { name: picture.name, bytes: picture.bytes };
    for (const key of Object.keys(garment.printPictures ?? {}))
      if (!used.has(key)) delete garment.printPictures![key];
  });
  return { label: change.label, apply: (scene) => tidy.apply(change.apply(scene)) };
}

export const elasticLength = parameter(
  'length',
  'Slack length',
  'length',
  [0, 0, 1.5],
  'It pulls once its ends are further apart than this.',
);

export const elasticStiffness = parameter(
  'stiffness',
  'Stiffness',
  'number',
  [1, 25, 200],
  'Newtons of pull for each metre that it is stretched.',
);

export function addPin(pin: Scene['pins'][number]): Command {
  return command('Pin cloth', (scene) => {
    scene.pins = [
      ...scene.pins.filter(({ cloth, vertex }) => cloth !== pin.cloth || vertex !== pin.vertex),
      pin,
    ];
  });
}

export const releaseAll = command('Release all', (scene) => Object.assign(scene, { pins: [], elastics: [] }));
