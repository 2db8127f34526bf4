import { buildBody } from '../../body/build-body';
import type { Scene } from '../../document/scene';
import { InputError } from '../../input-error';
import { animate } from '../../motion/animation';
import { tracksOf } from '../../motion/commands';
import { uncarried } from '../../motion/playhead';
import { Rig } from '../../motion/rig';
import type { Platform } from '../../platform';
import { writeBvh } from './bvh-writer';

/** A BVH file holds one skeleton: that character's, or else the first that has motion. */
export async function sceneBvh(scene: Scene, platform: Platform, id?: string): Promise<string> {
  const character = scene.characters.find(
    (each) => each.id === (id ?? each.id) && tracksOf(scene, each.id).some(({ strips }) => strips.length),
  );
  if (!character) throw new InputError('The timeline', 'it is empty, so there is no motion to write');
  const rig = new Rig(await buildBody(character.body, platform), character.name);
  return writeBvh(rig, animate(rig, tracksOf(scene, character.id), scene.props.map(uncarried)).clip);
}
