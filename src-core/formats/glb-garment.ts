import type { Skin } from '@gltf-transform/core';
import { Color } from 'three';
import type { Skeleton } from '../body/body';
import { borrowWeights } from '../body/borrow-weights';
import { appearanceOf } from '../dressing/looks/appearance';
import { trimPositions } from '../dressing/looks/trims';
import { gather, vertexNormals } from '../geometry/normals';
import { joinedVertices, sewnNormals } from '../geometry/sewn-surface';
import { flattenOn } from '../texture/flatten';
import type { NamedGarment } from './exhibits';
import type { GlbBuilder } from './glb-builder';

/** What garments need to move with a figure. They are bound in the pose that they were draped in. */
export interface Rig {
  skin(): Skin;
  posedSkin: Float32Array;
  skeleton: Skeleton;
}

/** One mesh with a primitive for each kind of cloth, and another for its thread, buttons and zips. */
export function addGarment(glb: GlbBuilder, { name, garment, drape }: NamedGarment, rig?: Rig): void {
  const { mesh, positions } = drape;
  const { dyes, printUvs, trims } = appearanceOf(garment, drape);
  const surface = { positions, triangles: mesh.triangles };
  const joined = joinedVertices(positions.length / 3, mesh.stitches);
  // glTF's second coordinate runs down the picture.
  const uvs = mesh.flat.map((value, i) => (i % 2 ? 1 - value : value));
  const [first, ...parts] = dyes.map(({ fabric, colour, ink, runs }) => {
    const triangles = mesh.triangles.filter((_, corner) =>
      runs.some(({ start, count }) => corner >= start && corner < start + count),
    );
    if (ink)
      for (const vertex of triangles) uvs.set(printUvs.subarray(vertex * 2, vertex * 2 + 2), vertex * 2);
    const material = glb.material({
      name: `${garment.name}: ${fabric.label}`,
      ...(ink ? { picture: flattenOn(new Color(colour), [ink]) } : { colour: new Color(colour) }),
      roughness: 0.92 - 0.5 * fabric.sheen ** 2,
      sheen: (0.2 + 0.7 * fabric.sheen) * (ink ? 0.3 : 1),
      twoSided: true,
    });
    return { material, triangles };
  });
  const binding =
    rig && !garment.inAir
      ? { skin: rig.skin(), weights: borrowWeights(surface, joined, rig.posedSkin, rig.skeleton) }
      : undefined;
  glb.mesh({ name, positions, ...first, parts, normals: sewnNormals(surface, joined), uvs, binding });

  if (!trims.spots.length) return;
  const carriers = Uint32Array.from(
    trims.spots,
    ({ corners, shares }) => corners[shares.indexOf(Math.max(...shares))],
  );
  glb.mesh({
    name: `trims_${name}`,
    positions: trimPositions(trims, positions, vertexNormals(surface)),
    triangles: trims.triangles,
    normals: 'flat',
    colours: trims.colours,
    material: glb.material({ name: `${garment.name}: trims`, roughness: 0.55, twoSided: true }),
    binding: binding && {
      skin: binding.skin,
      weights: {
        ...binding.weights,
        skinJoints: gather(binding.weights.skinJoints, carriers, 4),
        skinWeights: gather(binding.weights.skinWeights, carriers, 4),
      },
    },
  });
}
