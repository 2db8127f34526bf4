import { byId, command, type Command } from '../document/command';
import { unusedName } from '../document/items';
import type { PolygonMesh } from '../geometry/polygon-mesh';
import { isPolygonMesh, type FreeMesh } from './free-mesh';
import { pageMesh, type PagedMesh } from './paged-mesh';

export function addFreeMesh(label: string, object: FreeMesh): Command {
  return command(label, ({ meshes }) => meshes.push({ ...object, name: unusedName(object.name, meshes) }));
}

export function changeFreeMesh(label: string, id: string, values: Partial<Omit<FreeMesh, 'id'>>): Command {
  return command(label, ({ meshes }) => Object.assign(byId(meshes, id), values));
}

/** Quads or UVs switch dynamic topology off, so that no stroke discards them unasked. */
export function replaceMesh(label: string, id: string, next: PolygonMesh | PagedMesh): Command {
  return {
    label,
    apply(scene) {
      const object = byId(scene.meshes, id);
      const mesh = isPolygonMesh(next) ? pageMesh(next, object.mesh) : next;
      const ends = object.dynamicTopology && (mesh.faceStarts || mesh.uvs);
      return changeFreeMesh(label, id, { mesh, ...(ends && { dynamicTopology: false }) }).apply(scene);
    },
  };
}
