import type { Skin } from '@gltf-transform/core';
import { Vector3 } from 'three';
import type { Joint } from '../../body/body';
import type { CardMesh } from '../../hair/short/card-mesh';
import type { GlbBuilder } from '../glb-builder';
import type { NamedCards } from './scene-cards';

/** Across the hair, which is the way that its highlight is drawn out. */
function tangentsOf({ normals, tangents }: CardMesh): Float32Array {
  const across = new Float32Array((4 * normals.length) / 3).fill(1);
  const [normal, along] = [new Vector3(), new Vector3()];
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    normal.fromArray(normals, 3 * vertex).cross(along.fromArray(tangents, 3 * vertex));
    (normal.lengthSq() > 1e-8 ? normal.normalize() : normal.set(1, 0, 0)).toArray(across, 4 * vertex);
  }
  return across;
}

/** The dense inner cards are cut out, so they write depth. The cap and the wisps are blended over them, in their order. */
export function addCards(
  glb: GlbBuilder,
  { name, mesh, atlas, roughness }: NamedCards,
  rest?: { skin: Skin; joints: Joint[] },
): void {
  const count = mesh.shades.length;
  const wisps = glb.material({
    name,
    picture: atlas,
    roughness: 0.2 + 0.8 * roughness,
    cutOut: true,
    twoSided: true,
    fibrous: true,
  });
  const dense = wisps.clone().setName(`${name}: inner`).setAlphaMode('MASK');
  const [from, to] = [3 * mesh.capTriangles, 3 * (mesh.capTriangles + mesh.denseTriangles)];
  const [first, ...parts] = [
    { material: dense, triangles: mesh.triangles.subarray(from, to) },
    { material: wisps, triangles: mesh.triangles.filter((_, corner) => corner < from || corner >= to) },
  ].filter(({ triangles }) => triangles.length);
  const head = Math.max(0, rest?.joints.findIndex((joint) => joint.name === 'head') ?? 0);
  glb.mesh({
    name,
    ...first,
    parts,
    positions: mesh.positions,
    normals: mesh.normals,
    tangents: tangentsOf(mesh),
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
