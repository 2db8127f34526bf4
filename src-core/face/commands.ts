import { byId, command, type Command } from '../document/command';
import type { Face } from './face';

/** @param id A character's or a free mesh's. */
export function faceCommand(label: string, id: string, change: (draft: Face) => void): Command {
  return command(label, (scene) => {
    const owner = byId<{ id: string; face?: Face }>([...scene.characters, ...scene.meshes], id);
    owner.face ??= {};
    change(owner.face);
  });
}
