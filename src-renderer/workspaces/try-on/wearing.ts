import { ref } from 'vue';
import { resew, wear } from '../../../src-core/dressing/commands';
import { designGarment, type DesignName } from '../../../src-core/dressing/designs';
import type { Dresser } from '../../../src-core/dressing/dresser';
import { createGarment, type Garment } from '../../../src-core/dressing/garment';
import { connectWorker } from '../../../src-core/rpc';
import { platform } from '../../platform';
import { pickFile } from '../../project/browser-files';
import type { PickedFile } from '../../shell/workspace';
import { useSimulation } from '../../simulation/session';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useSelection } from '../../stores/selection';
import { useStatus } from '../../stores/status';
import { useWorkspaces } from '../../stores/workspaces';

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

/** Cuts the garment on trial in a worker of its own, so that a bad one changes nothing and can be cancelled. */
async function putOn(name: string, make: (dresser: Dresser) => Promise<Garment> | Garment): Promise<void> {
  const [document, selection] = [useDocument(), useSelection()];
  const { character } = selection;
  if (!character) return;
  const { remote, close } = connectWorker<Dresser>(platform.spawnWorker('dressing'));
  const task = useStatus().startTask(`Cutting ${name}`, close);
  try {
    const garment = await make(remote);
    const plan = await remote.planWearing(garment, character.body, character.garments, addAsLayer.value);
    document.execute(wear(character.id, garment, plan));
    selection.select({ kind: 'garment', id: garment.id });
    if (!useWorkspaces().active?.edits?.includes('garment')) useWorkspaces().open('try-on');
    const replaced = character.garments
      .filter(({ id }) => plan.replaces.includes(id))
      .map((each) => each.name);
    if (replaced.length) {
      useNotices().inform(
        `Took off ${replaced.join(' and ')}`,
        'Undo brings it back. “Add as a layer” keeps it on.',
      );
    }
    await useSimulation().setPlaying(true);
  } finally {
    task.finish();
    close();
  }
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
