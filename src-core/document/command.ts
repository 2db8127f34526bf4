import { Immer } from 'immer';
import { InputError } from '../input-error';
import type { Character, Scene } from './scene';

/** One change to a scene. Scenes are immutable and share what did not change, so the inverse is the scene before. */
export interface Command {
  /** Follows "Undo" in the menu: "Change waist". */
  label: string;
  apply(scene: Scene): Scene;
}

// Typed arrays cannot be frozen, and a deep freeze on every slider step would be wasted work.
const immer = new Immer({ autoFreeze: false });

/** The scene that results from changing a draft of it. Replace typed arrays; never write into them. */
export function revise(scene: Scene, change: (draft: Scene) => void): Scene {
  return immer.produce(scene, (draft) => void change(draft as Scene));
}

export function command(label: string, change: (draft: Scene) => void): Command {
  return { label, apply: (scene) => revise(scene, change) };
}

export function characterCommand(label: string, id: string, change: (draft: Character) => void): Command {
  return command(label, (scene) => change(byId(scene.characters, id)));
}

export function byId<Item extends { id: string }>(items: Item[], id: string): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (!item) throw new InputError(id, 'it is no longer in the scene');
  return item;
}
