import { byId, command, type Command } from '../document/command';
import { unusedName } from '../document/items';
import { gather } from '../geometry/normals';
import { fromTriangles, type PolygonMesh } from '../geometry/polygon-mesh';
import { triangulate } from '../geometry/triangulate-polygons';
import { isPolygonMesh, polygonMeshOf, type FreeMesh } from './free-mesh';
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

/** The mesh as triangles without UVs, which is all that dynamic topology can keep. */
function inTriangles(object: FreeMesh): PagedMesh {
  const mesh = polygonMeshOf(object);
  const { triangles, faces } = triangulate(mesh);
  const kept = faces
    .map((_, at) => at)
    .filter((at) => {
      const [a, b, c] = [triangles[at * 3], triangles[at * 3 + 1], triangles[at * 3 + 2]];
      return a !== b && b !== c && c !== a;
    });
  return pageMesh({
    ...fromTriangles({ positions: mesh.positions, triangles: gather(triangles, kept, 3) }),
    colours: mesh.colours,
    mask: mesh.mask,
    hiddenFaces: mesh.hiddenFaces && gather(mesh.hiddenFaces, gather(faces, kept, 1), 1),
  });
}

export function startDynamicTopology(id: string): Command {
  const label = 'Start dynamic topology';
  return {
    label,
    apply(scene) {
      const object = byId(scene.meshes, id);
      const mesh = object.mesh.faceStarts ? inTriangles(object) : { ...object.mesh, uvs: undefined };
      return changeFreeMesh(label, id, { mesh, dynamicTopology: true }).apply(scene);
    },
  };
}
