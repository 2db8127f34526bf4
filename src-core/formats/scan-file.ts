import type { Primitive, Texture } from '@gltf-transform/core';
import { Color, MathUtils, SRGBColorSpace } from 'three';
import type { Joint, Skeleton } from '../body/body';
import { gather } from '../geometry/normals';
import { triangulate } from '../geometry/triangulate-polygons';
import { InputError } from '../input-error';
import { weldCoincident } from '../modelling/coincident';
import { joinMeshes } from '../modelling/parts';
import type { ScanMesh } from '../scan/schema';
import { extensionOf } from './file-name';
import { attributeOf, readGlbParts, type GlbPart } from './glb-reader';
import { lineageOf, linkedJoints } from './gltf-document';
import { checkLimit } from './limits';
import { bodyObjects, readPolygonObjects } from './mesh-file';
import type { NamedMesh } from './named-mesh';
import { readPicture, type Picture } from './picture';

/** A picture that cannot be read, such as a WebP, leaves the scan plain. */
function pictureOf(texture: Texture): Picture | undefined {
  try {
    return readPicture(texture.getImage() ?? new Uint8Array(), texture.getName());
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A primitive's texture, as colours at its vertices. A scan has about as many of those as it has details. */
function bakedColours(
  primitive: Primitive,
  pictures: Map<Texture, Picture | undefined>,
): Float32Array | undefined {
  const [texture, uvs] = [
    primitive.getMaterial()?.getBaseColorTexture(),
    attributeOf(primitive, 'TEXCOORD_0', 2),
  ];
  if (!texture || !uvs) return undefined;
  if (!pictures.has(texture)) pictures.set(texture, pictureOf(texture));
  const picture = pictures.get(texture);
  if (!picture) return undefined;
  const { width, height, data } = picture;
  const texel = (share: number, size: number): number =>
    Math.min(size - 1, Math.floor(size * (share === 1 ? 1 : MathUtils.euclideanModulo(share, 1))));
  const [colours, colour] = [new Float32Array(1.5 * uvs.length), new Color()];
  for (let vertex = 0; 2 * vertex < uvs.length; vertex++) {
    const at = 4 * (texel(uvs[2 * vertex + 1], height) * width + texel(uvs[2 * vertex], width));
    colour
      .setRGB(data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, SRGBColorSpace)
      .toArray(colours, 3 * vertex);
  }
  return colours;
}

/** The skins of all the parts as one. A part without one, such as a hat, follows the joint that it hangs from. */
function skeletonOf(parts: GlbPart[], fileName: string): Skeleton | undefined {
  const used = new Set(parts.flatMap(({ node }) => node.getSkin()?.listJoints() ?? []));
  if (!used.size) return undefined;
  checkLimit('joints', used.size, fileName);
  const nodes = linkedJoints(used);
  const joints = nodes.map((node): Joint => ({
    name: node.getName(),
    parent: nodes.indexOf(node.getParentNode()!),
    position: node.getWorldTranslation(),
  }));
  const slots = parts.reduce((sum, { object }) => sum + (4 * object.positions.length) / 3, 0);
  const [skinJoints, skinWeights] = [new Uint16Array(slots), new Float32Array(slots)];
  let slot = 0;
  for (const { object, node, primitive } of parts) {
    const numbers = node
      .getSkin()
      ?.listJoints()
      .map((joint) => nodes.indexOf(joint));
    const [indices, weights] = ['JOINTS_0', 'WEIGHTS_0'].map((name) => attributeOf(primitive, name, 4));
    const carrier = Math.max(0, ...lineageOf(node).map((each) => nodes.indexOf(each)));
    for (let at = 0; at < (4 * object.positions.length) / 3; at++, slot++) {
      skinJoints[slot] = numbers && indices ? numbers[indices[at]] : carrier;
      skinWeights[slot] = numbers && weights ? weights[at] : Number(at % 4 === 0);
    }
  }
  return { joints, skinJoints, skinWeights };
}

/** One surface with its colours, and for each vertex the first of those in the objects that were welded into it. */
function welded(objects: NamedMesh[], fileName: string): { mesh: ScanMesh; sources: Float32Array } {
  const joined = joinMeshes(objects.map((object) => ({ ...object, uvs: undefined })));
  // The mask is a channel that welding carries along.
  const mask = new Float32Array(joined.positions.length / 3).map((_, vertex) => vertex);
  const whole = weldCoincident({ ...joined, mask });
  const { positions, colours } = whole;
  const { triangles } = triangulate(whole);
  if (!triangles.length) throw new InputError(fileName, 'all of its faces have collapsed to lines');
  return { mesh: { positions, triangles, ...(colours && { colours }) }, sources: whole.mask! };
}

/** A mesh file as one welded surface, with its colours and, from a GLB, its skeleton as the scene poses it. */
export async function readScanFile(
  bytes: Uint8Array,
  fileName: string,
): Promise<ScanMesh & { skeleton?: Skeleton }> {
  if (extensionOf(fileName) !== 'glb')
    return welded(bodyObjects(await readPolygonObjects(bytes, fileName)), fileName).mesh;
  const all = await readGlbParts(bytes, fileName);
  const chosen = bodyObjects(all.map(({ object }) => object));
  const parts = all.filter(({ object }) => chosen.includes(object));
  const pictures = new Map<Texture, Picture | undefined>();
  const { mesh, sources } = welded(
    parts.map(({ object, primitive }) => ({
      ...object,
      colours: bakedColours(primitive, pictures) ?? object.colours,
    })),
    fileName,
  );
  const skeleton = skeletonOf(parts, fileName);
  if (!skeleton) return mesh;
  const { joints, skinJoints, skinWeights } = skeleton;
  return {
    ...mesh,
    skeleton: {
      joints,
      skinJoints: gather(skinJoints, sources, 4),
      skinWeights: gather(skinWeights, sources, 4),
    },
  };
}
