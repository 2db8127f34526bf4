import { modelledObjects, readPolygonObjects } from '../formats/mesh-file';
import type { TriangleMesh } from '../geometry/mesh';
import { faceCount, triangleCount } from '../geometry/polygon-mesh';
import { triangulate } from '../geometry/triangulate-polygons';
import { InputError } from '../input-error';
import type { Port } from '../platform';
import type { Progress } from '../progress';
import { connect } from '../rpc';
import { pageMesh, unpageMesh, type PagedMesh } from '../sculpt/paged-mesh';
import { decimate } from './decimate';
import { operations, type OperationName, type Outcome } from './operations';
import { turnOutwards } from './parts';
import type { Selection } from './selection';
import { survey, type Survey } from './survey';

export interface ModellingFunctions {
  operate(
    name: OperationName,
    mesh: PagedMesh,
    selection: Selection,
    amount: number,
  ): Promise<Outcome<PagedMesh>>;
  survey(mesh: PagedMesh): Survey;
  readMeshes(
    bytes: Uint8Array,
    fileName: string,
  ): Promise<(Outcome<PagedMesh> & { name: string; survey: Survey })[]>;
  /** The shape alone, right side out, and decimated if it has more triangles than `most`. */
  surfaceOf(mesh: PagedMesh, most: number): Promise<TriangleMesh & { decimated: boolean; closed: boolean }>;
}

/** Works on whole meshes away from the window's thread. */
export function serve(port: Port): void {
  const functions: ModellingFunctions = {
    async operate(name, paged, selection, amount) {
      const outcome = await operations[name](unpageMesh(paged), selection, amount, window.progress.asEvent);
      return { ...outcome, mesh: pageMesh(outcome.mesh, paged) };
    },
    survey: (paged) => survey(unpageMesh(paged)),
    async readMeshes(bytes, fileName) {
      const objects = modelledObjects(await readPolygonObjects(bytes, fileName), fileName).filter(faceCount);
      if (!objects.length) throw new InputError(fileName, 'all of its faces have collapsed to lines');
      return objects.map(({ name, note, ...mesh }) => ({
        name,
        note,
        mesh: pageMesh(mesh),
        survey: survey(mesh),
      }));
    },
    async surfaceOf(paged, most) {
      const whole = turnOutwards({ ...unpageMesh(paged), uvs: undefined, colours: undefined });
      if (!faceCount(whole)) throw new InputError('Make a prop', 'this mesh has no faces');
      const decimated = triangleCount(whole) > most;
      const mesh = decimated ? await decimate(whole, most / triangleCount(whole)) : whole;
      const { positions, triangles } = triangulate(mesh);
      return { positions, triangles, decimated, closed: survey(mesh).diagnosis.closed };
    },
  };
  const window = connect<{ progress: Progress }>(port, functions);
}
