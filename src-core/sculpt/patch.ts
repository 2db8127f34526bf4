import { Vector3 } from 'three';
import { IndexSet, withRoom } from './marks';
import type { WorkingMesh } from './working-mesh';

/** One touch of a brush, in the frame of the mesh that it deforms. */
export interface Dab {
  centre: Vector3;
  /** Out of the surface, towards the viewer or the stylus. */
  facing: Vector3;
  radius: number;
  /** How much the brush does: 1 at full strength and pressure, and the usual spacing. Negative when inverted. */
  flow: number;
  /** The way that the brush has come since the last dab. */
  motion: Vector3;
  /** How far it has turned about `facing` since then. */
  angle: number;
}

export function mirrorDab(dab: Dab): Dab {
  const [centre, facing, motion] = [dab.centre, dab.facing, dab.motion].map((vector) =>
    vector.clone().setX(-vector.x),
  );
  return { ...dab, centre, facing, motion, angle: -dab.angle };
}

/** The vertices under a dab, each with its share of it. */
export class Patch {
  readonly vertices = new IndexSet();
  weights = new Float32Array(0);

  /** `weigh` gets a distance in radii. A masked vertex gets nothing, unless `throughMask`. */
  gather(
    mesh: WorkingMesh,
    { centre, radius, facing }: Dab,
    weigh: (distance: number) => number,
    { throughMask, frontFacesOnly }: { throughMask: boolean; frontFacesOnly: boolean },
  ): void {
    const { members, size } = mesh.tree.verticesNear(centre, radius, this.vertices.clear());
    const { positions, normals, mask } = mesh;
    const weights = (this.weights = withRoom(this.weights, size));
    for (let i = 0; i < size; i++) {
      const at = members[i] * 3;
      const dx = positions[at] - centre.x;
      const dy = positions[at + 1] - centre.y;
      const dz = positions[at + 2] - centre.z;
      let weight = weigh(Math.sqrt(dx * dx + dy * dy + dz * dz) / radius);
      if (!throughMask) weight *= 1 - mask[members[i]];
      if (frontFacesOnly) {
        const front = normals[at] * facing.x + normals[at + 1] * facing.y + normals[at + 2] * facing.z;
        weight *= Math.min(1, Math.max(0, 4 * front));
      }
      weights[i] = weight;
    }
  }

  /** The plane that fits the side of the patch that faces the brush. The mask does not tilt it. */
  plane(
    { positions, normals }: WorkingMesh,
    { centre, radius, facing }: Dab,
  ): { origin: Vector3; normal: Vector3 } {
    const { members, size } = this.vertices;
    const [origin, normal] = [new Vector3(), new Vector3()];
    let total = 0;
    for (let i = 0; i < size; i++) {
      const at = members[i] * 3;
      const front = normals[at] * facing.x + normals[at + 1] * facing.y + normals[at + 2] * facing.z;
      if (front <= 0) continue;
      const dx = positions[at] - centre.x;
      const dy = positions[at + 1] - centre.y;
      const dz = positions[at + 2] - centre.z;
      const weight = Math.min(1, 4 * front) * (1 - (dx * dx + dy * dy + dz * dz) / (radius * radius)) ** 2;
      origin.x += weight * dx;
      origin.y += weight * dy;
      origin.z += weight * dz;
      normal.x += weight * normals[at];
      normal.y += weight * normals[at + 1];
      normal.z += weight * normals[at + 2];
      total += weight;
    }
    if (total < 1e-9) return { origin: centre.clone(), normal: facing.clone() };
    return { origin: origin.divideScalar(total).add(centre), normal: normal.normalize() };
  }
}
