import type { Skin } from '@gltf-transform/core';
import type { Joint } from '../../body/body';
import type { GlbBuilder } from '../glb-builder';
import type { NamedCards } from './scene-cards';

/** Low, since a hair is thinner than a texel of the smaller mipmaps. */
const CUT_OFF = 0.3;

/** The cards are cut out, which needs no sorting. The cap lies on the skin, and blends into it at the hairline. */
export function addCards(
  glb: GlbBuilder,
  { name, mesh, atlas, roughness }: NamedCards,
  rest?: { skin: Skin; joints: Joint[] },
): void {
  const count = mesh.shades.length;
  const cards = glb.material({ name, picture: atlas, roughness: 0.3 + 0.8 * roughness, twoSided: true });
  const cap = cards
    .clone()
    .setName(`${name}: cap`)
    .setAlphaMode('BLEND')
    .setDoubleSided(false)
    .setRoughnessFactor(0.9);
  cards.setAlphaMode('MASK').setAlphaCutoff(CUT_OFF);
  const [first, ...parts] = [
    { material: cap, triangles: mesh.triangles.subarray(0, 3 * mesh.capTriangles) },
    { material: cards, triangles: mesh.triangles.subarray(3 * mesh.capTriangles) },
  ].filter(({ triangles }) => triangles.length);
  const head = Math.max(0, rest?.joints.findIndex((joint) => joint.name === 'head') ?? 0);
  glb.mesh({
    name,
    ...first,
    parts,
    positions: mesh.positions,
    normals: mesh.normals,
    uvs: mesh.uvs,
    colours: new Float32Array(3 * count).map((_, at) => mesh.shades[Math.floor(at / 3)]),
    binding: rest && {
      skin: rest.skin,
      weights: {
        joints: rest.joints,
        skinJoints: new Uint16Array(4 * count).map((_, at) => (at % 4 ? 0 : head)),
        skinWeights: new Float32Array(4 * count).map((_, at) => +!(at % 4)),
      },
    },
  });
}
