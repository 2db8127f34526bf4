import { byId, characterCommand, command, type Command } from '../../document/command';
import { unusedName } from '../../document/items';
import type { CardHair, Strips } from './card-hair';

/** @param replaces A groom that the cards stand in for, which is hidden. */
export function addCardHair(label: string, character: string, hair: CardHair, replaces?: string): Command {
  return characterCommand(label, character, (wearer) => {
    wearer.cardHair = [
      ...(wearer.cardHair ?? []),
      { ...hair, name: unusedName(hair.name, wearer.cardHair ?? []) },
    ];
    for (const groom of wearer.grooms ?? []) if (groom.id === replaces) groom.hidden = true;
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
