import { BufferAttribute, BufferGeometry, DoubleSide, Quaternion, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { vertexNormals } from '../../src-core/geometry/normals';

const RAYS = 48;
/** Only near hollows count, such as nostrils, ears and eye sockets: the rest change with the pose. */
const REACH = 0.035;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Gives a function that bakes ambient occlusion by the skin for the vertices of any mesh. */
export function opennessBaker(skin: TriangleMesh): (mesh: TriangleMesh) => Float32Array {
  const tree = new MeshBVH(
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(skin.positions, 3))
      .setIndex(new BufferAttribute(skin.triangles.slice(), 1)),
  );
  // Even on the disc, and so cosine-weighted on the hemisphere.
  const directions = Array.from({ length: RAYS }, (_, i) => {
    const radius = Math.sqrt((i + 0.5) / RAYS);
    const angle = i * GOLDEN_ANGLE;
    return new Vector3(radius * Math.cos(angle), radius * Math.sin(angle), Math.sqrt(1 - radius ** 2));
  });
  return (mesh) => {
    const normals = vertexNormals(mesh);
    const ray = new Ray();
    return Float32Array.from({ length: normals.length / 3 }, (_, v) => {
      const normal = new Vector3().fromArray(normals, v * 3);
      const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 0, 1), normal);
      ray.origin.fromArray(mesh.positions, v * 3).addScaledVector(normal, 0.0002);
      let open = 0;
      for (const direction of directions) {
        ray.direction.copy(direction).applyQuaternion(turn);
        const hit = tree.raycastFirst(ray, DoubleSide, 0, REACH);
        open += hit ? (hit.distance / REACH) ** 2 : 1;
      }
      return open / RAYS;
    });
  };
}
