<script setup lang="ts">
import { Copy, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { unusedName } from '../../../src-core/document/items';
import { withValue } from '../../../src-core/hair/database';
import { removeEntry, setField } from '../../../src-core/hair/edits';
import { MOST_ENTRIES } from '../../../src-core/hair/groom';
import FieldRow from '../../controls/FieldRow.vue';
import NameField from '../../controls/NameField.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { useDocument } from '../../stores/document';
import { useHair } from './state';

// Chooses among a style's curves or materials, and adds, names, assigns and deletes them.
const { kind } = defineProps<{ kind: 'curve' | 'material' }>();
const chosen = defineModel<number>({ required: true });
const [hair, document] = [useHair(), useDocument()];
const list = computed(() => `${kind}s` as const);
const entries = computed((): { name: string }[] => hair.groom![list.value]);
const options = computed(() =>
  entries.value.map(({ name }, value) => ({ value, label: name, detail: `${value}` })),
);

function duplicate(): void {
  const [entry, index] = [entries.value[chosen.value], entries.value.length];
  document.execute(
    hair.edit(`Add ${kind}`, ({ database }) => ({
      [list.value]: [...entries.value, { ...entry, name: unusedName(entry.name, entries.value) }],
      database: withValue(database, hair.section, kind, index),
    })),
  );
  chosen.value = index;
}

const renamed = (name: string): Command =>
  hair.edit(`Rename ${kind}`, () => ({
    [list.value]: entries.value.map((entry, index) => (index === chosen.value ? { ...entry, name } : entry)),
  }));
</script>

<template>
  <SelectField v-model="chosen" :label="kind === 'curve' ? 'Curve' : 'Material'" :options>
    <PushButton
      :label="`Add a ${kind}`"
      help="A copy of this one. If there is a section, it goes there."
      :icon="Copy"
      icon-only
      :disabled="entries.length >= MOST_ENTRIES"
      @click="duplicate"
    />
    <PushButton
      v-if="entries.length > 1"
      :label="`Delete the ${kind}`"
      :icon="Trash2"
      icon-only
      @click="document.execute(removeEntry(hair.groom!.id, kind, chosen))"
    />
  </SelectField>
  <FieldRow v-if="entries.length > 1" label="Name">
    <NameField
      :label="`Name of the ${kind}`"
      :name="entries[chosen].name"
      @rename="document.execute(renamed($event))"
    />
  </FieldRow>
  <PushButton
    v-if="entries.length > 1 && hair.section.size"
    :label="`Give the section this ${kind}`"
    @click="document.execute(setField(hair.groom!.id, hair.section, kind, chosen))"
  />
</template>
