import { Texture, type Material, type Mesh } from 'three/webgpu';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';

export const loadModel = (glb: Uint8Array): Promise<GLTF> =>
  new GLTFLoader().parseAsync(glb.slice().buffer, '');

/** Keeps the expression that the face has, and drops all shapes but those named, as they would take most of a phone's graphics memory. */
export function bakeShapes(mesh: Mesh, keep: string[] = []): void {
  const { attributes, morphAttributes } = mesh.geometry;
  const shapes = mesh.morphTargetDictionary ?? {};
  const kept = keep.filter((name) => name in shapes);
  for (const name of ['position', 'normal'] as const) {
    const values = attributes[name];
    morphAttributes[name]?.forEach((shape, index) => {
      const weight = mesh.morphTargetInfluences![index];
      for (let vertex = 0; weight && vertex < values.count; vertex++) {
        for (let axis = 0; axis < 3; axis++)
          values.setComponent(
            vertex,
            axis,
            values.getComponent(vertex, axis) + weight * shape.getComponent(vertex, axis),
          );
      }
    });
  }
  mesh.geometry.morphAttributes = {};
  mesh.morphTargetInfluences = mesh.morphTargetDictionary = undefined;
  if (!kept.length) return;
  mesh.geometry.morphAttributes.position = kept.map((name) =>
    Object.assign(morphAttributes.position![shapes[name]], { name }),
  );
  mesh.updateMorphTargets();
}

export function disposeMeshes(meshes: Mesh[]): void {
  for (const { geometry, material } of meshes) {
    geometry.dispose();
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    (material as Material).dispose();
  }
}
