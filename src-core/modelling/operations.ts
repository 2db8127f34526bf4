import type { PolygonMesh } from '../geometry/polygon-mesh';
import type { Progress } from '../progress';
import { counted } from '../wording';
import { bridge } from './bridge';
import { connectVertices, flipEdges, pokeFaces, splitEdges, triangulateFaces } from './cut';
import { decimate } from './decimate';
import { fillHoles } from './fill';
import { collapseEdges, deleteSelected, dissolveSelected, weldAtCentre, weldByDistance } from './merge';
import { flipNormals, mirrorMesh, symmetrise, turnOutwards } from './parts';
import { voxelRemesh } from './remesh';
import { repair } from './repair';
import { hideSelected, isolateSelected, reveal, selectAll, type Selection } from './selection';
import { subdivideMesh } from './subdivide';
import { smoothVertices } from './transform';
import { unwrap } from './unwrap';

/** Without a selection, the old one stays as long as the faces do. */
export interface Outcome<Mesh = PolygonMesh> {
  mesh: Mesh;
  selection?: Selection;
  /** Something that the user should know of it. */
  note?: string;
}

type Operation = (
  mesh: PolygonMesh,
  selection: Selection,
  amount: number,
  progress: Progress,
) => Outcome | Promise<Outcome>;

const orAll = (mesh: PolygonMesh, selection: Selection): Selection =>
  selection.members.length ? selection : selectAll(mesh, 'face');

const table = {
  bridge,
  smooth: (mesh, selection) => ({ mesh: smoothVertices(mesh, selection) }),
  split: splitEdges,
  connect: connectVertices,
  poke: (mesh, selection) => pokeFaces(mesh, selection),
  triangulate: (mesh, selection) => triangulateFaces(mesh, orAll(mesh, selection)),
  flipEdge: flipEdges,
  collapse: collapseEdges,
  weld: weldAtCentre,
  weldByDistance(mesh, selection, distance) {
    const edit = weldByDistance(
      mesh,
      selection.members.length ? selection : selectAll(mesh, 'vertex'),
      distance,
    );
    const gone = (mesh.positions.length - edit.mesh.positions.length) / 3;
    return { ...edit, note: `${counted(gone, 'vertex', 'vertices')} fewer` };
  },
  delete: deleteSelected,
  dissolve: dissolveSelected,
  fillHoles,
  flipNormals: (mesh, selection) => flipNormals(mesh, orAll(mesh, selection)),
  turnOutwards: (mesh) => ({ mesh: turnOutwards(mesh) }),
  repair: (mesh) => ({ mesh: repair(mesh) }),
  hide: hideSelected,
  isolate: isolateSelected,
  reveal,
  mirror: (mesh, _, axis) => ({ mesh: mirrorMesh(mesh, axis) }),
  symmetrise: (mesh, _, side) => symmetrise(mesh, side < 0 ? -1 : 1),
  subdivide: (mesh) => ({ mesh: subdivideMesh(mesh, true) }),
  subdivideFlat: (mesh) => ({ mesh: subdivideMesh(mesh, false) }),
  decimate: async (mesh, _, share) => ({ mesh: await decimate(mesh, share) }),
  remesh: (mesh, _, voxelSize, progress) => ({
    mesh: voxelRemesh(mesh, voxelSize, progress),
    note: mesh.uvs && 'The old UVs do not fit the new faces. Unwrap makes new ones.',
  }),
  unwrap(source, _selection, _amount, progress) {
    const { mesh, islands } = unwrap(source, progress);
    return { mesh, note: counted(islands, 'island') };
  },
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof table;

/** All that is done at one go and with one number at most, by name, so that a worker can be asked for it. */
export const operations: Record<OperationName, Operation> = table;
