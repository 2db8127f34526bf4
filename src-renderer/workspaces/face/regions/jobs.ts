import type { BodyService } from '../../../../src-core/body/worker';
import { inOneStep } from '../../../../src-core/document/one-step';
import { keepSetUp } from '../../../../src-core/face/commands';
import { freeHead } from '../../../../src-core/face/free-head';
import { landmarkNames, type LandmarkName } from '../../../../src-core/face/head';
import type { SculptedAction } from '../../../../src-core/face/sculpted-action';
import { byId, command } from '../../../../src-core/document/command';
import type { FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { taskRunner } from '../../../task-runner';
import { useHead } from '../head';
import { useFaceSubject } from '../subject';
import { useRegionEditor } from './state';

const inWorker = taskRunner<BodyService>('body');

export async function transferSetUp(): Promise<void> {
  const [{ id }, { positions, triangles }, { landmarks }] = [
    useFaceSubject(),
    useHead().placed!.head,
    useRegionEditor(),
  ];
  const marks = Object.fromEntries(landmarkNames.map((name, k) => [name, landmarks[k]])) as Record<
    LandmarkName,
    number
  >;
  const setUp = await inWorker('Setting up the face', (remote) =>
    remote.transferSetUp({ positions, triangles }, marks),
  );
  useDocument().execute(keepSetUp("Transfer the template's set-up", id, setUp));
  useNotices().inform(`The head has ${setUp.regions.length} regions and ${setUp.actions.length} actions`);
}

export interface SculptSource {
  id: string;
  name: string;
  /** A sculpted copy of the head. Without it, this is a layer of the figure. */
  copy?: FreeMesh;
}

export function sculptSources(): SculptSource[] {
  const [{ owner }, { placed }] = [useFaceSubject(), useHead()];
  if (owner && 'body' in owner && owner.body.kind !== 'mesh') return owner.body.sculpt?.layers ?? [];
  return useDocument()
    .scene.meshes.filter(
      ({ id, mesh }) => id !== owner?.id && mesh.positions.length === placed?.head.positions.length,
    )
    .map((copy) => ({ id: copy.id, name: copy.name, copy }));
}

/** The sculpt is hidden, or it would show twice. */
export async function saveAsAction({ id: source, name: label, copy }: SculptSource): Promise<void> {
  const [{ id, owner }, editor, { head }] = [useFaceSubject(), useRegionEditor(), useHead().placed!];
  const name = editor.freeName(
    label
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^\P{L}+/u, '')
      .slice(0, 60) || 'sculpt',
  );
  const body = owner && 'body' in owner && owner.body.kind !== 'mesh' ? owner.body : undefined;
  const { region, action, error }: SculptedAction = await inWorker('Fitting a lattice', (remote) =>
    copy
      ? remote.sculptedAction(
          name,
          { positions: head.positions, triangles: head.triangles },
          freeHead(copy).positions,
        )
      : remote.layerAction(name, body!, source),
  );
  const keep = keepSetUp('Save the sculpt as an action', id, { regions: [region], actions: [action] });
  const hide = command(keep.label, ({ characters, meshes }) => {
    const layers = characters.flatMap(
      (each) => (each.id === id && each.body.kind !== 'mesh' && each.body.sculpt?.layers) || [],
    );
    byId<{ id: string; hidden?: boolean }>([...layers, ...meshes], source).hidden = true;
  });
  useDocument().execute(inOneStep(keep.label, [keep, hide]));
  editor.openAction(name);
  useNotices().inform(
    `Saved as ${name}`,
    `It follows the sculpt to within ${Math.ceil(error * 100)}% of its largest move.`,
  );
}
