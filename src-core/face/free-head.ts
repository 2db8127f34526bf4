import { joinPages, paginate } from '../document/paged';
import { gather } from '../geometry/normals';
import { triangulate } from '../geometry/triangulate-polygons';
import { polygonMeshOf, type FreeMesh } from '../sculpt/free-mesh';
import { pageMesh, type PagedMesh } from '../sculpt/paged-mesh';
import type { Head } from './head';

const heads = new WeakMap<PagedMesh, Head>();

/** In the mesh's own frame, numbered as the modeler has it. */
export function freeHead(object: FreeMesh): Head {
  if (!heads.has(object.mesh)) {
    const { positions, triangles } = triangulate(polygonMeshOf(object));
    heads.set(object.mesh, { positions, triangles });
  }
  return heads.get(object.mesh)!;
}

/** The stored mesh with its head's vertices elsewhere. */
export function withPositions(object: FreeMesh, positions: Float32Array): PagedMesh {
  const { mesh } = object;
  if (!mesh.order) return pageMesh({ ...polygonMeshOf(object), positions });
  return {
    ...mesh,
    positions: paginate(gather(positions, joinPages(mesh.order.vertices), 3), mesh.positions),
  };
}
