import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { findItem, unusedName } from '../../../src-core/document/items';
import { createScene, type Scene } from '../../../src-core/document/scene';
import { newId } from '../../../src-core/document/schema';
import { keepsake } from '../../../src-core/dressing/commands';
import type { Garment } from '../../../src-core/dressing/garment';
import { host } from '../../host/connection';
import { formats } from '../../project/formats';
import { ask } from '../../shell/dialogs/ask';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { wearGarment } from './wearing';

export async function keptScenes(): Promise<Scene[]> {
  const files = await host.listWardrobe();
  const scenes = await Promise.all(
    files.map(({ id, bytes }) =>
      formats.readProject(bytes, `wardrobe/${id}.galatea`).catch(useNotices().report),
    ),
  );
  return scenes.flatMap((scene) => scene ?? []);
}

/** Sewn garments that the host keeps for every project, each as a project file that holds nothing else. */
export const useWardrobe = defineStore('wardrobe', () => {
  const notices = useNotices();
  const garments = shallowRef<Garment[]>([]);

  async function refresh(): Promise<void> {
    garments.value = (await keptScenes())
      .flatMap((scene) => scene.wardrobe)
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  async function keep(id: string): Promise<void> {
    const worn = findItem(useDocument().capture(), { kind: 'garment', id }) as Garment;
    const kept = { ...keepsake(worn, newId('garment')), name: unusedName(worn.name, garments.value) };
    await host.storeWardrobe(kept.id, await formats.writeProject({ ...createScene(), wardrobe: [kept] }));
    await refresh();
    notices.inform(`Kept ${kept.name} in the wardrobe`);
  }

  async function discard({ id, name }: Garment): Promise<void> {
    const answer = await ask(
      `Remove “${name}” from the wardrobe?`,
      'Projects in which it is worn keep their copy.',
      ['Remove'],
    );
    if (!answer) return;
    await host.storeWardrobe(id, null);
    await refresh();
  }

  return {
    garments,
    refresh,
    keep,
    discard,
    putOn: (garment: Garment) => wearGarment({ ...garment, id: newId('garment') }),
  };
});
