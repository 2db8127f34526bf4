import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { characterOf, findItem, type ItemReference } from '../../src-core/document/items';
import { useDocument } from './document';

export const useSelection = defineStore('selection', () => {
  const document = useDocument();
  const chosen = shallowRef<ItemReference>();
  const lastCharacter = ref<string>();

  /** Nothing while the chosen item is not in the scene; undoing its removal selects it again. */
  const current = computed(() =>
    chosen.value && findItem(document.scene, chosen.value) ? chosen.value : undefined,
  );

  /** The character being worked on: the one selected last, or else the first. */
  const character = computed(() => {
    const { characters } = document.scene;
    return characters.find(({ id }) => id === lastCharacter.value) ?? characters.at(0);
  });

  /** The selected garment, or the selected panel's. */
  const garment = computed(() => {
    const item = current.value;
    const id = item?.kind === 'panel' ? item.garment : item?.id;
    return character.value?.garments.find((worn) => worn.id === id);
  });

  const prop = computed(() => document.scene.props.find(({ id }) => id === current.value?.id));
  const mesh = computed(() => document.scene.meshes.find(({ id }) => id === current.value?.id));

  function select(item?: ItemReference): void {
    chosen.value = item;
    lastCharacter.value = (item && characterOf(document.scene, item)?.id) ?? lastCharacter.value;
  }

  return { current, character, garment, prop, mesh, select };
});
