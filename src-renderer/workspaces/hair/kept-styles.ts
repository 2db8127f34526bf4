import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { unusedName } from '../../../src-core/document/items';
import { createScene } from '../../../src-core/document/scene';
import { newId } from '../../../src-core/document/schema';
import { styleOf, type Groom } from '../../../src-core/hair/groom';
import { host } from '../../host/connection';
import { formats } from '../../project/formats';
import { ask } from '../../shell/dialogs/ask';
import { useNotices } from '../../stores/notices';
import { keptScenes } from '../try-on/wardrobe';

/** The user's own styles, which the host keeps with the wardrobe for every project. */
export const useKeptStyles = defineStore('kept-styles', () => {
  const styles = shallowRef<Groom[]>([]);

  async function refresh(): Promise<void> {
    styles.value = (await keptScenes())
      .flatMap(({ hairstyles = [] }) => hairstyles)
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  async function keep(groom: Groom): Promise<void> {
    const kept = { ...styleOf(groom), id: newId('groom'), name: unusedName(groom.name, styles.value) };
    await host.storeWardrobe(kept.id, await formats.writeProject({ ...createScene(), hairstyles: [kept] }));
    await refresh();
    useNotices().inform(`Kept ${kept.name} in the library`);
  }

  async function discard({ id, name }: Groom): Promise<void> {
    if (
      !(await ask(`Remove “${name}” from the library?`, 'Projects in which it is worn keep their copy.', [
        'Remove',
      ]))
    )
      return;
    await host.storeWardrobe(id, null);
    await refresh();
  }

  return { styles, refresh, keep, discard };
});
