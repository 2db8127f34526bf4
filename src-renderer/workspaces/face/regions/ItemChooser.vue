<script setup lang="ts">
import { RotateCcw, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import {
  checkedName,
  renameAction,
  renameRegion,
  resetAction,
  resetRegion,
} from '../../../../src-core/face/commands';
import { actionNamesOf } from '../../../../src-core/face/snapshots';
import FieldRow from '../../../controls/FieldRow.vue';
import NameField from '../../../controls/NameField.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useDocument } from '../../../stores/document';
import { useHead } from '../head';
import { useFaceSubject } from '../subject';
import { useRegionEditor } from './state';

/** Chooses, renames and deletes a region or an action, or takes a built-in one back to how it was. */
const props = defineProps<{ kind: 'region' | 'action'; label: string }>();
const [editor, subject, head, document] = [useRegionEditor(), useFaceSubject(), useHead(), useDocument()];

const list = computed(() => `${props.kind}s` as const);
const name = computed(() => editor[props.kind]?.name ?? '');
const namesIn = (items: { name: string }[] = []): string[] => items.map((item) => item.name);
const builtIn = computed(() => namesIn(head.placed?.builtIn?.[list.value]).includes(name.value));
const changed = computed(() => namesIn(subject.face?.[list.value]).includes(name.value));
const options = computed(() => namesIn(head.setUp[list.value]).map((value) => ({ value, label: value })));

const choose = (chosen: string): void =>
  props.kind === 'action' ? editor.openAction(chosen) : void (editor.chosen.region = chosen);

/** Without a name, deletes it. */
function rename(typed?: string): void {
  const isAction = props.kind === 'action';
  const next =
    typed && checkedName(typed, isAction ? actionNamesOf(subject.face) : namesIn(head.setUp.regions));
  document.execute((isAction ? renameAction : renameRegion)(subject.id, name.value, next));
  if (next) editor.chosen[props.kind] = next;
}

function reset(): void {
  const { head: shape, builtIn: template } = head.placed!;
  document.execute(
    (props.kind === 'action' ? resetAction : resetRegion)(
      subject.id,
      name.value,
      shape,
      head.setUp,
      template!,
    ),
  );
}
</script>

<template>
  <SelectField :label :model-value="name" :options placeholder="None yet" @update:model-value="choose">
    <PushButton
      v-if="builtIn && changed"
      :label="`Reset ${name}`"
      :icon="RotateCcw"
      icon-only
      @click="reset"
    />
  </SelectField>
  <FieldRow v-if="name && !builtIn" label="Name">
    <NameField :label="`Name of the ${kind}`" :name @rename="rename" />
    <PushButton :label="`Delete ${name}`" :icon="Trash2" icon-only @click="rename()" />
  </FieldRow>
</template>
