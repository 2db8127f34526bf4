import { command, type Command } from './command';
import type { Character, Scene } from './scene';

/** Names one thing in a scene. A panel and a joint are named within their owner. */
export type ItemReference =
  | {
      kind: 'character' | 'garment' | 'groom' | 'cards' | 'prop' | 'mesh' | 'reference' | 'pin' | 'elastic';
      id: string;
    }
  | { kind: 'panel'; id: string; garment: string }
  | { kind: 'joint'; id: string; character: string };

interface Item {
  id: string;
  name?: string;
  hidden?: boolean;
}

export function sameItem(a: ItemReference | undefined, b: ItemReference | undefined): boolean {
  return a?.kind === b?.kind && a?.id === b?.id && ownerId(a) === ownerId(b);
}

function ownerId(item: ItemReference | undefined): string | undefined {
  return item?.kind === 'panel' ? item.garment : item?.kind === 'joint' ? item.character : item?.id;
}

/** The character that an item is, or is part of, or is worn by. */
export function characterOf(scene: Scene, item: ItemReference): Character | undefined {
  const id = ownerId(item);
  return scene.characters.find((each) =>
    [each, ...each.garments, ...(each.grooms ?? []), ...(each.cardHair ?? [])].some((part) => part.id === id),
  );
}

function lists(scene: Scene): Item[][] {
  const { characters, props, meshes, references, pins, elastics } = scene;
  const worn = characters.flatMap(({ garments, grooms = [], cardHair = [] }) => [garments, grooms, cardHair]);
  return [characters, props, meshes, references, pins, elastics, ...worn];
}

/** A repeat makes a file unfit to open or save. The stage is left out, since no `ItemReference` reaches into it. */
export function repeatedId(scene: Scene): string | undefined {
  const ids = lists(scene).flatMap((list) => list.map(({ id }) => id));
  return ids.find((id, index) => ids.indexOf(id) !== index);
}

/** For a panel or a joint, its owner. */
export function findItem(scene: Scene, item: ItemReference): Item | undefined {
  return lists(scene)
    .flat()
    .find(({ id }) => id === ownerId(item));
}

export function renameItem(item: ItemReference, name: string): Command {
  return command(`Rename ${item.kind}`, (scene) => Object.assign(findItem(scene, item) ?? {}, { name }));
}

export function hideItem(item: ItemReference, hidden: boolean): Command {
  return command(`${hidden ? 'Hide' : 'Show'} ${item.kind}`, (scene) =>
    Object.assign(findItem(scene, item) ?? {}, { hidden }),
  );
}

/** The last character stays, since the workspaces need one to work on. */
export function canRemove(scene: Scene, item: ItemReference): boolean {
  if (item.kind === 'character') return scene.characters.length > 1;
  return item.kind !== 'panel' && item.kind !== 'joint';
}

function removeWhere<Entry>(list: Entry[], test: (entry: Entry) => boolean): void {
  for (let index = list.length - 1; index >= 0; index--) if (test(list[index])) list.splice(index, 1);
}

/** Pins and elastics go with what they were tied to. */
export function removeItem(item: ItemReference): Command {
  return command(`Delete ${item.kind}`, (scene) => {
    if (!canRemove(scene, item)) return;
    for (const list of lists(scene)) removeWhere(list, ({ id }) => id === item.id);
    const remaining = new Set(lists(scene).flatMap((list) => list.map(({ id }) => id)));
    removeWhere(scene.timeline.tracks, (track) => !remaining.has(track.character));
    removeWhere(scene.pins, (pin) => !remaining.has(pin.cloth));
    removeWhere(scene.elastics, ({ from, to }) =>
      [from, to].some((end) =>
        'cloth' in end ? !remaining.has(end.cloth) : 'collider' in end && !remaining.has(end.collider),
      ),
    );
  });
}

/** `Sphere`, or `Sphere 2` if that is taken. */
export function unusedName(wanted: string, taken: readonly { name: string }[]): string {
  let name = wanted;
  for (let count = 2; taken.some((item) => item.name === name); count++) name = `${wanted} ${count}`;
  return name;
}
