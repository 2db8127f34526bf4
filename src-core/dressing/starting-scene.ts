import type { Scene } from '../document/scene';
import { readProject } from '../formats/project';
import type { Platform } from '../platform';

export const STARTING_SCENE = 'scenes/start.galatea';

/** What a new document holds: a figure whose clothes the build has already sewn and settled. */
export async function startingScene(platform: Platform): Promise<Scene> {
  return readProject(await platform.readAsset(STARTING_SCENE), STARTING_SCENE).scene;
}
