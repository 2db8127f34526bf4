import { buildBody } from '../body/build-body';
import { propMesh } from '../document/prop';
import type { Scene } from '../document/scene';
import { InputError } from '../input-error';
import type { Platform } from '../platform';
import { exhibitsOf, type Exhibits } from './exhibits';
import { writeGlb } from './glb-writer';
import { writeObj, type ObjObject } from './obj';

async function objObjects({ characters, props }: Exhibits, platform: Platform): Promise<ObjObject[]> {
  const objects: ObjObject[] = [];
  for (const { name, character, garments } of characters) {
    objects.push({ name, ...(await buildBody(character.body, platform)).surface(character.pose) });
    for (const { name, drape } of garments) {
      objects.push({
        name,
        positions: drape.positions,
        triangles: drape.mesh.triangles,
        uvs: drape.mesh.flat,
      });
    }
  }
  return [...objects, ...props.map(({ name, prop }) => ({ name, ...propMesh(prop) }))];
}

/** All that shows in a scene, as it stands: posed bodies, sewn garments and props. */
export async function exportScene(
  scene: Scene,
  format: 'obj' | 'glb',
  platform: Platform,
): Promise<Uint8Array> {
  const exhibits = exhibitsOf(scene);
  if (!exhibits.characters.length && !exhibits.props.length) {
    throw new InputError('The scene', 'everything in it is hidden, so there is nothing to export');
  }
  if (format === 'glb') return writeGlb(exhibits, platform);
  return new TextEncoder().encode(writeObj(await objObjects(exhibits, platform)));
}
