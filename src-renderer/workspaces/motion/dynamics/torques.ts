import { shallowRef, watch, type Ref } from 'vue';
import { torqueTable, type Torques } from '../../../../src-core/motion/dynamics/torques';
import { saveExport } from '../../../project/exporting';
import { motionWorker } from '../../../simulation/player';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { labelOf } from '../joints';
import { useMotionTab } from '../state';

/** Of the animation as it is now. What the figure carries does not hold it up. */
async function currentTorques(): Promise<Torques | undefined> {
  const [{ animation }, { character }] = [useMotionTab(), useSelection()];
  if (!animation || !character) return undefined;
  const standing = useDocument().scene.props.filter(({ id }) => !(id in animation.props));
  return motionWorker().torques({ name: character.name, body: character.body }, animation.clip, standing);
}

/** Keeps up with the animation for as long as the calling component lives, one request at a time. */
export function useTorques(): Ref<Torques | undefined> {
  const [tab, torques] = [useMotionTab(), shallowRef<Torques>()];
  let working = false;
  async function catchUp(): Promise<void> {
    if (working) return;
    working = true;
    for (let asked: unknown = null; asked !== tab.animation;) {
      asked = tab.animation;
      torques.value = (await currentTorques().catch(useNotices().report)) ?? undefined;
    }
    working = false;
  }
  watch(() => tab.animation, catchUp, { immediate: true });
  return torques;
}

export async function exportTorques(): Promise<void> {
  const torques = await currentTorques();
  if (!torques) return;
  const table = new TextEncoder().encode(torqueTable(torques, labelOf));
  await saveExport(`${useSelection().character!.name} torques`, 'csv', async () => table);
}
