import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Triangle, Vector2, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { defaultRecipe } from '../../src-core/body/recipe';
import { fitScalp } from '../../src-core/hair/scalp';
import { ATLAS_SIZE } from '../../src-core/hair/short/atlas-layout';
import type { BuiltCards } from '../../src-core/hair/short/on-head';
import { bodyOf } from './figures';

export const scalp = fitScalp((await bodyOf(defaultRecipe())).surface());

export const pointAt = (values: Float32Array, index: number) => new Vector3().fromArray(values, 3 * index);

/** Gives the share of the light along a ray that cards stop, as their atlas has it. */
export function opacityMeter({ mesh, atlas }: BuiltCards, withCap = true) {
  const triangles = mesh.triangles.slice(withCap ? 0 : 3 * mesh.capTriangles);
  const tree = new MeshBVH(
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(mesh.positions, 3))
      .setIndex(new BufferAttribute(triangles, 1)),
  );
  return (ray: Ray, far = Infinity) =>
    1 -
    tree.raycast(ray, DoubleSide, 0, far).reduce((left, { point, face }) => {
      const corners = [face!.a, face!.b, face!.c];
      const shares = new Triangle(...corners.map((corner) => pointAt(mesh.positions, corner))).getBarycoord(
        point,
        new Vector3(),
      )!;
      const { x, y } = corners
        .reduce(
          (uv, corner, index) =>
            uv.addScaledVector(new Vector2().fromArray(mesh.uvs, 2 * corner), shares.getComponent(index)),
          new Vector2(),
        )
        .multiplyScalar(ATLAS_SIZE)
        .floor();
      return left * (1 - atlas[4 * (y * ATLAS_SIZE + x) + 3] / 255);
    }, 1);
}

/** How well the middle of each polygon is hidden from straight above it. */
export function hiddenShares(built: BuiltCards, polygons: number[], withCap = true) {
  const opacity = opacityMeter(built, withCap);
  return polygons.map((polygon) => {
    const normal = pointAt(scalp.normals, polygon);
    return opacity(
      new Ray(pointAt(scalp.centres, polygon).addScaledVector(normal, 0.2), normal.clone().negate()),
      0.2,
    );
  });
}

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
