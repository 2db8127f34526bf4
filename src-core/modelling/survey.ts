import { Box3, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { faceCount, triangleCount, vertexCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf } from '../geometry/topology';
import { diagnose, type Diagnosis } from './diagnosis';
import { remeshedFaces } from './remesh';

/** What there is to say of a mesh, in its own frame. */
export interface Survey {
  vertices: number;
  edges: number;
  faces: number;
  triangles: number;
  size: Vector;
  /** About how many faces remeshing makes, times the square of the voxel size. */
  remeshedArea: number;
  diagnosis: Diagnosis;
}

export function survey(mesh: PolygonMesh): Survey {
  return {
    vertices: vertexCount(mesh),
    edges: topologyOf(mesh).edgeCount,
    faces: faceCount(mesh),
    triangles: triangleCount(mesh),
    size: new Box3().setFromArray(mesh.positions).getSize(new Vector3()).toArray(),
    remeshedArea: remeshedFaces(mesh, 1),
    diagnosis: diagnose(mesh),
  };
}
