import { Box3, Matrix4, Vector3 } from 'three';
import { byId, command, type Command } from '../../../../src-core/document/command';
import { unusedName } from '../../../../src-core/document/items';
import { inOneStep } from '../../../../src-core/document/one-step';
import { createProp } from '../../../../src-core/document/prop';
import { newId } from '../../../../src-core/document/schema';
import { stemOf } from '../../../../src-core/formats/file-name';
import { meshExtensions } from '../../../../src-core/formats/mesh-file';
import type { PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import { findings } from '../../../../src-core/modelling/diagnosis';
import { joinMeshes, transformMesh } from '../../../../src-core/modelling/parts';
import { addFreeMesh, changeFreeMesh, replaceMesh } from '../../../../src-core/sculpt/commands';
import {
  createFreeMesh,
  matrixOf,
  polygonMeshOf,
  type FreeMesh,
} from '../../../../src-core/sculpt/free-mesh';
import { pageMesh } from '../../../../src-core/sculpt/paged-mesh';
import { counted } from '../../../../src-core/wording';
import { ask } from '../../../shell/dialogs/ask';
import type { Importer } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { useViewport } from '../../../viewport/use-viewport';
import { useSubject } from '../subject';
import { meshOf } from './editor';
import { attempt, runJob } from './jobs';

function executeAll(label: string, commands: Command[]): void {
  useDocument().execute(inOneStep(label, commands));
}

/** Adds objects as one step, and opens the first in the Sculpt tab. With a margin, it frames them. */
export function addObjects(label: string, objects: FreeMesh[], margin?: number): void {
  executeAll(
    label,
    objects.map((object) => addFreeMesh(label, object)),
  );
  useSelection().select({ kind: 'mesh', id: objects[0].id });
  useWorkspaces().open('sculpt');
  const viewport = useViewport();
  const bounds = objects
    .filter(({ mesh }) => mesh.corners.length)
    .reduce((box, { id }) => box.union(viewport.stage.bounds(id)), new Box3());
  if (margin !== undefined && !bounds.isEmpty())
    viewport.frame(bounds.expandByScalar(margin * bounds.getSize(new Vector3()).length()), false);
}

/** Mesh files do not give their unit. One that is larger than this is unlikely to be in metres. */
const LARGEST_IN_METRES = 10;
const units = { Millimetres: 0.001, Centimetres: 0.01, Metres: 1 };

export const meshImporter: Importer = {
  label: 'Mesh to sculpt',
  extensions: meshExtensions,
  async read({ name: fileName, bytes }) {
    const read = await runJob(`Reading ${fileName}`, (remote) => remote.readMeshes(bytes, fileName));
    const largest = Math.max(...read.flatMap(({ survey }) => survey.size));
    const question = `It is ${Math.round(largest)} units across. Exports are in metres, so only Metres gives the same numbers back.`;
    const unit =
      largest > LARGEST_IN_METRES
        ? await ask(`What is “${fileName}” measured in?`, question, ['Millimetres', 'Centimetres', 'Metres'])
        : 'Metres';
    if (!unit) return;
    const objects = read.map(({ name, mesh }) => ({
      ...createFreeMesh(name || stemOf(fileName), mesh),
      scale: units[unit],
    }));
    // It stands where its file has it, which is often inside the figure.
    useSubject().alone = objects.length === 1;
    addObjects(`Import ${fileName}`, objects, 0.02);
    const found = read.flatMap(({ name, survey, note }) => {
      const faults = [...findings(survey.diagnosis).map(({ text }) => text), ...(note ? [note] : [])].join(
        ', ',
      );
      return faults ? [read.length > 1 ? `${name}: ${faults}` : faults] : [];
    });
    if (!found.length) return;
    const more = found.length > 4 ? `; and faults in ${counted(found.length - 4, 'more object')}` : '';
    useNotices().warn(
      `Found in ${fileName}`,
      `${found.slice(0, 4).join('; ')}${more}. The Mesh panel shows where.`,
    );
  },
};

export function joinObjects(object: FreeMesh, others: FreeMesh[]): void {
  const toObject = matrixOf(object).invert();
  const parts = others.map((other) =>
    transformMesh(polygonMeshOf(other), matrixOf(other).premultiply(toObject)),
  );
  const gone = new Set(others.map(({ id }) => id));
  executeAll('Join', [
    replaceMesh('Join', object.id, joinMeshes([meshOf(object), ...parts])),
    command('Join', (scene) => (scene.meshes = scene.meshes.filter(({ id }) => !gone.has(id)))),
  ]);
}

/** The first of the pieces stays in the object, and each other becomes an object of its own. */
export function separateObject(object: FreeMesh, divide: (mesh: PolygonMesh) => PolygonMesh[]): void {
  const [kept, ...parted] = attempt(() => divide(meshOf(object))) ?? [];
  if (!kept) return;
  const objects = parted.map((mesh) => ({
    ...object,
    id: newId('mesh'),
    dynamicTopology: undefined,
    mesh: pageMesh(mesh),
  }));
  executeAll('Separate', [
    replaceMesh('Separate', object.id, kept),
    ...objects.map((each) => addFreeMesh('Separate', each)),
  ]);
}

export function duplicateObject(object: FreeMesh): void {
  addObjects('Duplicate', [{ ...object, id: newId('mesh') }]);
}

/** Gives the object another frame, and leaves its vertices where they are in the scene. */
function reframe(label: string, object: FreeMesh, frame: Partial<FreeMesh>): void {
  const change: Matrix4 = matrixOf({ ...object, ...frame })
    .invert()
    .multiply(matrixOf(object));
  executeAll(label, [
    replaceMesh(label, object.id, transformMesh(meshOf(object), change)),
    changeFreeMesh(label, object.id, frame),
  ]);
}

export function centreOrigin(object: FreeMesh): void {
  const centre = new Box3().setFromArray(meshOf(object).positions).getCenter(new Vector3());
  reframe('Centre the origin', object, { position: centre.applyMatrix4(matrixOf(object)).toArray() });
}

export function applyRotationAndScale(object: FreeMesh): void {
  reframe('Apply rotation and scale', object, { rotation: [0, 0, 0], scale: 1 });
}

/** Cloth is tested against every triangle that is near, so a prop keeps no more than this. */
const MOST_PROP_TRIANGLES = 40_000;

/** The prop takes the object's place, and the object is kept, hidden. */
export async function makeProp(object: FreeMesh): Promise<void> {
  const { decimated, closed, ...mesh } = await runJob('Making a prop', (remote) =>
    remote.surfaceOf(object.mesh, MOST_PROP_TRIANGLES),
  );
  const prop = {
    ...createProp(object.name, { kind: 'mesh', mesh, scale: object.scale }, object.position),
    rotation: object.rotation,
  };
  useDocument().execute(
    command('Make a prop', ({ props, meshes }) => {
      props.push({ ...prop, name: unusedName(prop.name, props) });
      byId(meshes, object.id).hidden = true;
    }),
  );
  useSubject().alone = false;
  useSelection().select({ kind: 'prop', id: prop.id });
  const notes = [
    'The mesh is kept, hidden.',
    decimated && `The prop is decimated to ${counted(mesh.triangles.length / 3, 'triangle')}.`,
    !closed && 'It is not closed, so cloth may get in through its holes.',
  ];
  useNotices()[closed ? 'inform' : 'warn'](
    `${object.name} is now a prop that cloth collides with`,
    notes.filter(Boolean).join(' '),
  );
}
