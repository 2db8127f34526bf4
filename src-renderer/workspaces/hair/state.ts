import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { newId } from '../../../src-core/document/schema';
import type { BrushShape } from '../../../src-core/hair/brushing/beds';
import type { FieldName } from '../../../src-core/hair/database';
import { groomCommand, rivalOf, wearStyle } from '../../../src-core/hair/edits';
import { defaultsOf, type Groom, type Style } from '../../../src-core/hair/groom';
import { strokeParameters } from '../../../src-core/hair/grooming/settings';
import type { Lying } from '../../../src-core/hair/grow';
import { useHairSimulation } from '../../simulation/hair';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';

/** What the Hair tab is working on, and with. None of it is part of the document. */
export const useHair = defineStore('hair', () => {
  const [document, selection, simulation, workspaces] = [
    useDocument(),
    useSelection(),
    useHairSimulation(),
    useWorkspaces(),
  ];
  const open = computed(() => workspaces.active?.id === 'hair');
  const lastGroom = ref<string>();
  /** The one selected last, or else the character's first that shows. */
  const groom = computed(() => {
    const grooms = selection.character?.grooms ?? [];
    return (
      grooms.find(({ id }) => id === lastGroom.value) ?? grooms.find(({ hidden }) => !hidden) ?? grooms.at(0)
    );
  });
  const head = computed(() => simulation.heads.get(selection.character?.id ?? ''));
  /** The selected polygons of the scalp. While there are any, tools keep to their hair. */
  const section = shallowRef<ReadonlySet<number>>(new Set());
  const options = reactive({
    ...defaultsOf(strokeParameters),
    brush: 'round' as BrushShape,
    mirror: false,
    nearSide: false,
    field: 'density' as FieldName,
    value: 200,
  });
  /** Where the tool is, and where its line began, in client pixels. */
  const cursor = shallowRef<{ x: number; y: number; from?: { x: number; y: number } }>();

  watch(
    () => selection.current,
    (item) => item?.kind === 'groom' && (lastGroom.value = item.id),
    { immediate: true, flush: 'sync' },
  );
  watch(
    () => (open.value ? selection.character?.id : undefined),
    (id) => (simulation.sitting = id),
    { immediate: true },
  );
  document.onChange(({ cause }) => cause === 'load' && (section.value = new Set()));

  const lying = (id = groom.value?.id): Lying | undefined => simulation.frames.get(id ?? '')?.lying;

  const edit = (label: string, change: (groom: Groom) => Partial<Groom>): Command =>
    groomCommand(label, groom.value!.id, change);

  /** Puts a style on the character, in place of its hair in the same region. */
  function wear(name: string, style: Style): void {
    document.execute(wearStyle(selection.character!.id, name, style, newId('groom')));
    const worn = rivalOf(selection.character!.grooms!, style)!;
    selection.select({ kind: 'groom', id: worn.id });
    section.value = new Set();
  }

  return { open, groom, head, section, options, cursor, lying, edit, wear };
});
