import type { Node, Skin } from '@gltf-transform/core';
import { Color } from 'three';
import type { Body } from '../body/body';
import { weightsFor } from '../dressing/carrying';

import { appearanceOf, smoothJoins } from '../dressing/looks/appearance';
import { trimPositions } from '../dressing/looks/trims';
import { gather, vertexNormals } from '../geometry/normals';
import { sewnNormals } from '../geometry/sewn-surface';
import { flattenOn } from '../texture/flatten';
import type { NamedGarment } from './exhibits';
import type { GlbBuilder, GlbMesh } from './glb-builder';
import { flipUvs } from './named-mesh';

/** What garments need to move with a figure. They are bound in the pose that they were draped in. */
export interface Rig {
  skin(): Skin;
  body: Body;
  nodes: Node[];
}

/** One mesh with a primitive for each kind of cloth, and another for its thread, buttons and zips. */
export function addGarment(glb: GlbBuilder, { name, garment, drape }: NamedGarment, rig?: Rig): void {
  const { dyes, printUvs, trims, shell } = appearanceOf(garment, drape);
  const { sources } = shell;
  const positions = gather(drape.positions, sources, 3);
  const surface = { positions, triangles: shell.triangles };
  const uvs = flipUvs(gather(drape.mesh.flat, sources, 2));
  const [first, ...parts] = dyes.map(({ fabric, colour, ink, runs }) => {
    const triangles = shell.triangles.filter((_, corner) =>
      runs.some(({ start, count }) => corner >= start && corner < start + count),
    );
    if (ink)
      for (const vertex of triangles)
        uvs.set(printUvs.subarray(sources[vertex] * 2, sources[vertex] * 2 + 2), vertex * 2);
    const material = glb.material({
      name: `${garment.name}: ${fabric.label}`,
      ...(ink ? { picture: flattenOn(new Color(colour), [ink]) } : { colour: new Color(colour) }),
      roughness: 0.92 - 0.5 * fabric.sheen ** 2,
      sheen: (0.2 + 0.7 * fabric.sheen) * (ink ? 0.3 : 1),
      twoSided: true,
    });
    return { material, triangles };
  });
  const weights = rig && !garment.inAir ? weightsFor(drape, rig.body) : undefined;
  const boundAs = (vertices: Uint32Array): GlbMesh['binding'] =>
    weights && {
      skin: rig!.skin(),
      weights: {
        ...weights,
        skinJoints: gather(weights.skinJoints, vertices, 4),
        skinWeights: gather(weights.skinWeights, vertices, 4),
      },
    };
  const normals = sewnNormals(surface, smoothJoins(drape.mesh, shell));
  glb.mesh({ name, positions, ...first, parts, normals, uvs, binding: boundAs(sources) });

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
    binding: boundAs(carriers),
  });
}
