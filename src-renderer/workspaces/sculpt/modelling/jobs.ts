import { InputError } from '../../../../src-core/input-error';
import { operations, type OperationName, type Outcome } from '../../../../src-core/modelling/operations';
import type { ModellingFunctions } from '../../../../src-core/modelling/worker';
import type { FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import { ask } from '../../../shell/dialogs/ask';
import { runAction } from '../../../shell/actions';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { taskRunner } from '../../../task-runner';
import { copyFigureAction } from '../actions';
import { useSubject } from '../subject';
import { meshOf, useEditor } from './editor';
import { ref } from 'vue';

export const runJob = taskRunner<ModellingFunctions>('modelling');

/** An edit that is refused has lost nothing, so its reason is a warning that goes away by itself. */
function reportRefusal(error: unknown): void {
  if (error instanceof InputError) useNotices().warn(error.place, `${error.reason}.`);
  else useNotices().report(error);
}

export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    reportRefusal(error);
  }
}

export const WHY_NOT_ON_A_FIGURE =
  'A figure’s sliders, pose, clothes and sculpt layers all go by its vertices, so its faces cannot change. ' +
  'A free copy of its surface takes every polygon tool, and keeps the quads and UVs.';

/** Says why a figure cannot be modelled, and offers a copy that can. */
export async function offerFreeCopy(): Promise<void> {
  const { character } = useSubject();
  if (
    character &&
    (await ask(`${character.name} keeps its polygons`, WHY_NOT_ON_A_FIGURE, [copyFigureAction.label]))
  ) {
    await runAction(copyFigureAction);
  }
}

/** Below this many corners an edit takes about a frame, and less than a worker needs to start. */
const MOST_INLINE_CORNERS = 40_000;
const alwaysLong: OperationName[] = ['decimate', 'remesh', 'unwrap'];

export const operating = ref(false);

async function operateInWorker(
  label: string,
  name: OperationName,
  object: FreeMesh,
  amount: number,
): Promise<Outcome<FreeMesh['mesh']>> {
  const { kind, members } = useEditor().selection;
  operating.value = true;
  try {
    const outcome = await runJob(label, (remote) =>
      remote.operate(name, object.mesh, { kind, members }, amount),
    );
    const document = useDocument();
    if (
      document.openGesture() ||
      document.scene.meshes.find(({ id }) => id === object.id)?.mesh !== object.mesh
    ) {
      throw new InputError(label, `${object.name} was being edited meanwhile, so it was left as it is`);
    }
    return outcome;
  } finally {
    operating.value = false;
  }
}

/** A texture lies on the UVs, which these replace or discard. */
const textureFates: Partial<Record<OperationName, string>> = {
  unwrap: 'New UVs will scramble it.',
  remesh: 'The new faces will have no UVs to show it on.',
};

/** Does an operation to the mesh that is being worked on, as one undo step. */
export async function operate(label: string, name: OperationName, amount = 0): Promise<void> {
  const editor = useEditor();
  const { object } = editor;
  if (!object) return offerFreeCopy();
  const fate = object.texture && object.mesh.uvs && textureFates[name];
  if (fate && !(await ask(`${object.name} has a texture`, `${fate} Undo brings it back.`, [label]))) return;
  try {
    const outcome =
      alwaysLong.includes(name) || object.mesh.corners.length > MOST_INLINE_CORNERS
        ? await operateInWorker(label, name, object, amount)
        : await operations[name](meshOf(object), editor.selection, amount, () => {});
    editor.apply(label, object.id, outcome);
    if (outcome.note) useNotices().inform(label, outcome.note);
  } catch (error) {
    reportRefusal(error);
  }
}
