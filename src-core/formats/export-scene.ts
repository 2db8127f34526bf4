import { detailedSkin } from '../body/build-body';
import { propMesh } from '../document/prop';
import type { Scene } from '../document/scene';
import { InputError } from '../input-error';
import type { Platform } from '../platform';
import { placedMeshOf } from '../sculpt/free-mesh';
import { exhibitsOf, type Exhibits } from './exhibits';
import { writeGlb } from './glb-writer';
import { cardsOf, type NamedCards } from './hair/scene-cards';
import { writeMeshFile, type MeshFormat } from './mesh-file';
import { asPolygons, type NamedMesh, type NamedTriangles } from './named-mesh';

async function surfacesOf(
  { characters, props, meshes }: Exhibits,
  hair: NamedCards[][],
  platform: Platform,
): Promise<NamedMesh[]> {
  const objects: NamedTriangles[] = [];
  for (const { name, character, garments } of characters) {
    objects.push({ name, ...(await detailedSkin(character.body, character.pose, platform)) });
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
    // OBJ's second coordinate runs up the picture.
    const uvs = mesh.uvs.map((value, i) => (i % 2 ? 1 - value : value));
    objects.push({ name, positions: posed, triangles: mesh.triangles, uvs });
  }
  for (const { name, prop } of props) objects.push({ name, ...propMesh(prop) });
  return [
    ...objects.map(asPolygons),
    ...meshes.map(({ name, object }) => ({ name, ...placedMeshOf(object) })),
  ];
}

/**
 * All that shows in a scene, as it stands: posed bodies, sewn garments, props, free meshes and, in GLB and OBJ, hair.
 * @param hairTriangles The budget for the cards that each groom is turned into.
 */
export async function exportScene(
  scene: Scene,
  format: MeshFormat,
  platform: Platform,
  ascii = false,
  hairTriangles?: number,
): Promise<Uint8Array> {
  const exhibits = exhibitsOf(scene);
  if (!exhibits.characters.length && !exhibits.props.length && !exhibits.meshes.length) {
    throw new InputError('The scene', 'everything in it is hidden, so there is nothing to export');
  }
  const hair: NamedCards[][] = [];
  for (const exhibit of format === 'glb' || format === 'obj' ? exhibits.characters : [])
    hair.push(await cardsOf(exhibit, platform, hairTriangles));
  if (format === 'glb') return writeGlb(exhibits, hair, platform);
  return writeMeshFile(await surfacesOf(exhibits, hair, platform), format, ascii);
}
