import { byId, characterCommand, command, type Command } from '../../document/command';
import { unusedName } from '../../document/items';
import type { Character } from '../../document/scene';
import { regionOf } from '../edits';
import type { CardHair, Strips } from './card-hair';
import { rootColourOf } from './on-head';

/** The ids of the grooms and cards that show on top of a head, where other hair would tangle with them. */
export const scalpHairOf = ({ grooms = [], cardHair = [] }: Character): string[] =>
  [...grooms.filter((groom) => regionOf(groom) === 'scalp'), ...cardHair.filter(rootColourOf)].map(
    ({ id }) => id,
  );

export function hideHair({ grooms = [], cardHair = [] }: Character, ids: string[]): void {
  for (const hair of [...grooms, ...cardHair]) if (ids.includes(hair.id)) hair.hidden = true;
}

/** @param replaces The ids of hair that this stands in for, which is hidden. */
export function addCardHair(
  label: string,
  character: string,
  hair: CardHair,
  replaces: string[] = [],
): Command {
  return characterCommand(label, character, (wearer) => {
    wearer.cardHair = [
      ...(wearer.cardHair ?? []),
      { ...hair, name: unusedName(hair.name, wearer.cardHair ?? []) },
    ];
    hideHair(wearer, replaces);
  });
}

export function changeCardHair(label: string, id: string, change: (draft: CardHair) => void): Command {
  return command(label, ({ characters }) =>
    change(
      byId(
        characters.flatMap(({ cardHair = [] }) => cardHair),
        id,
      ),
    ),
  );
}

export const changeStrips = (label: string, id: string, values: Partial<Strips>): Command =>
  changeCardHair(label, id, ({ source }) => Object.assign(source, values));

export const coverings = {
  replace: (_old: number, outlined: number): number => outlined,
  add: (old: number, outlined: number): number => Math.max(old, outlined),
  remove: (old: number, outlined: number): number => Math.min(old, 1 - outlined),
};

export const changeCover = (id: string, outlined: Float32Array, how: keyof typeof coverings): Command =>
  changeCardHair('Outline short hair', id, (hair) => {
    hair.cover = hair.cover.map((old, polygon) => coverings[how](old, outlined[polygon]));
  });
