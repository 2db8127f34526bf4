import { detailedSkin } from '../body/build-body';
import { propMesh } from '../document/prop';
import type { Character, Scene } from '../document/scene';
import { atHome, withClothesCarried } from '../dressing/carrying';
import { InputError } from '../input-error';
import { clipDuration } from '../motion/clip';
import { animationsOf } from '../motion/playhead';
import type { Platform } from '../platform';
import { placedMeshOf } from '../sculpt/free-mesh';
import { isClothed } from '../dressing/garment';
import { exhibitsOf, type Exhibits } from './exhibits';
import { writeGlb } from './glb-writer';
import { cardsOf, type NamedCards } from './hair/scene-cards';
import { writeMeshFile, type MeshFormat } from './mesh-file';
import { asPolygons, flipUvs, type NamedMesh, type NamedTriangles } from './named-mesh';

async function surfacesOf(
  { characters, props, meshes }: Exhibits,
  hair: NamedCards[][],
  platform: Platform,
): Promise<NamedMesh[]> {
  const objects: NamedTriangles[] = [];
  for (const { name, character, garments } of characters) {
    objects.push({
      name,
      ...(await detailedSkin(character.body, character.pose, platform, isClothed(character))),
    });
    for (const { name, drape } of garments) {
      objects.push({
        name,
        positions: drape.positions,
        triangles: drape.mesh.triangles,
        uvs: drape.mesh.flat,
      });
    }
  }
  for (const { name, posed, mesh } of hair.flat()) {
    objects.push({ name, positions: posed, triangles: mesh.triangles, uvs: flipUvs(mesh.uvs) });
  }
  for (const { name, prop } of props) objects.push({ name, ...propMesh(prop) });
  return [
    ...objects.map(asPolygons),
    ...meshes.map(({ name, object }) => ({ name, ...placedMeshOf(object) })),
  ];
}

/** An animated figure is bound as its clothes hung before they were played, which suits every frame. */
function inBindPose(character: Character): Character {
  const garments = character.garments.map((garment) => ({
    ...garment,
    drape: garment.drape && atHome(garment.drape),
  }));
  const worn = garments.find(({ drape, hidden, inAir }) => drape && !hidden && !inAir);
  return { ...character, garments, pose: worn?.drape!.wornOn.pose ?? {} };
}

/**
 * All that shows in a scene, as it stands: posed bodies, sewn garments, props, free meshes and, in GLB and OBJ, hair.
 * A GLB also holds each character's timeline, as an animation.

 * @param hairTriangles The budget for the cards that each groom is turned into.
 */
export async function exportScene(
  scene: Scene,
  format: MeshFormat,
  platform: Platform,
  ascii = false,
  hairTriangles?: number,
): Promise<Uint8Array> {
  const animations = new Map(format === 'glb' ? await animationsOf(scene, platform) : []);
  const characters: Character[] = [];
  for (const character of scene.characters) {
    const clip = animations.get(character.id)?.clip;
    if (character.hidden || !clip || !clipDuration(clip)) animations.delete(character.id);
    characters.push(
      await withClothesCarried(animations.has(character.id) ? inBindPose(character) : character, platform),
    );
  }
  const exhibits = exhibitsOf({ ...scene, characters });
  if (!exhibits.characters.length && !exhibits.props.length && !exhibits.meshes.length) {
    throw new InputError('The scene', 'everything in it is hidden, so there is nothing to export');
  }
  const hair: NamedCards[][] = [];
  for (const exhibit of format === 'glb' || format === 'obj' ? exhibits.characters : [])
    hair.push(await cardsOf(exhibit, platform, hairTriangles));
  if (format === 'glb') return writeGlb(exhibits, hair, animations, platform);
  return writeMeshFile(await surfacesOf(exhibits, hair, platform), format, ascii);
}
