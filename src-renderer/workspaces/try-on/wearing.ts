import { ref } from 'vue';
import { resew, wear } from '../../../src-core/dressing/commands';
import { designGarment, type DesignName } from '../../../src-core/dressing/designs';
import type { Dresser } from '../../../src-core/dressing/dresser';
import { createGarment, type Garment } from '../../../src-core/dressing/garment';
import { pickFile } from '../../project/browser-files';
import type { PickedFile } from '../../shell/workspace';
import { useSimulation } from '../../simulation/session';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';
import { taskRunner } from '../../task-runner';

export const garmentColours = [
  '#e9e5dc',
  '#2a2b30',
  '#33405a',
  '#6f93b8',
  '#3f6b57',
  '#c99a3c',
  '#b9573f',
  '#a8323e',
] as const;

/** Whether a new garment goes over what is worn, rather than in its place. */
export const addAsLayer = ref(false);

const inWorker = taskRunner<Dresser>('dressing');

/** Cuts the garment on trial in a worker of its own, so that a bad one changes nothing and can be cancelled. */
async function putOn(name: string, make: (dresser: Dresser) => Promise<Garment> | Garment): Promise<void> {
  const [document, selection] = [useDocument(), useSelection()];
  const { character } = selection;
  if (!character) return;
  const [garment, plan] = await inWorker(`Cutting ${name}`, async (dresser) => {
    const made = await make(dresser);
    return [
      made,
      await dresser.planWearing(made, character.body, character.garments, addAsLayer.value),
    ] as const;
  });
  document.execute(wear(character.id, garment, plan));
  selection.select({ kind: 'garment', id: garment.id });
  if (!useWorkspaces().active?.edits?.includes('garment')) useWorkspaces().open('try-on');
  const replaced = character.garments.filter(({ id }) => plan.replaces.includes(id)).map((each) => each.name);
  if (replaced.length) {
    useNotices().inform(
      `Took off ${replaced.join(' and ')}`,
      'Undo brings it back. “Add as a layer” keeps it on.',
    );
  }
  await useSimulation().setPlaying(true);
}

export const wearGarment = (garment: Garment): Promise<void> => putOn(garment.name, () => garment);

export const wearDesign = (name: DesignName): Promise<void> => wearGarment(designGarment(name));

export const wearPatternFile = ({ name, bytes }: PickedFile): Promise<void> =>
  putOn(name, async (dresser) => createGarment(await dresser.readPattern(bytes, name)));

export async function choosePatternFile(): Promise<void> {
  const file = await pickFile(['json']);
  if (file) await wearPatternFile(file);
}

export function sew({ id, unsewn }: Garment): void {
  useDocument().execute(resew(unsewn ? 'Sew' : 'Sew again', id, { unsewn: false }));
  void useSimulation().setPlaying(true);
}

export function arrangePanels({ id }: Garment): void {
  useDocument().execute(resew('Arrange panels', id, { unsewn: true }));
  useSelection().select({ kind: 'garment', id });
  useWorkspaces().open('try-on');
  useWorkspaces().useTool('arrange');
}
