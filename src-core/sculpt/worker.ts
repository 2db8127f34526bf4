import type { Port } from '../platform';
import { connect, transfer } from '../rpc';
import { storedMesh, type PagedMesh } from './paged-mesh';
import { buffersOf, WorkingMesh, type PackedMesh } from './working-mesh';

export interface SculptFunctions {
  workingMesh(mesh: PagedMesh): PackedMesh;
}

/** Works out a large mesh's triangles, neighbours, normals and index away from the window's thread. */
export function serve(port: Port): void {
  const functions: SculptFunctions = {
    workingMesh(mesh) {
      const packed = new WorkingMesh(storedMesh(mesh)).pack();
      return transfer(packed, buffersOf(packed));
    },
  };
  connect(port, functions);
}
