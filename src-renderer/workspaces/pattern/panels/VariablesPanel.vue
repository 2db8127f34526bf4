<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { unusedId } from '../../../../src-core/pattern/editing/bench';
import { checkName, removeName, rename } from '../../../../src-core/pattern/editing/names';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { useNotices } from '../../../stores/notices';
import { usePatternEditor } from '../editor';
import { quantityOf } from '../formulas';
import DimensionField from './DimensionField.vue';
import TextField from './TextField.vue';

const editor = usePatternEditor();

function add(): void {
  editor.change('Add variable', ({ variables, parameters }) => {
    variables[unusedId('value', [...Object.keys(variables), ...parameters.map(({ name }) => name)])] = 0.1;
  });
}

function setName(from: string, to: string): void {
  checkName(editor.pattern!, editor.measurements, to);
  editor.edit('Rename variable', ({ pattern }) => rename(pattern, from, to));
}

function remove(name: string): void {
  const used = editor.edit('Remove variable', ({ pattern }) =>
    removeName(pattern, name, pattern.variables[name]),
  );
  if (used) useNotices().inform(`Formulas that named ${name} now spell it out.`);
}
</script>

<template>
  <PanelSection
    v-if="editor.pattern"
    title="Variables"
    :collapsed="Object.keys(editor.pattern.variables).length > 8"
  >
    <template #actions><PushButton icon-only label="Add a variable" :icon="Plus" @click="add" /></template>
    <div v-for="(value, name) in editor.pattern.variables" :key="name" class="variable">
      <TextField
        bare
        :label="`Name of ${name}`"
        :model-value="name"
        @update:model-value="setName(name, $event)"
      />
      <DimensionField
        bare
        :label="name"
        :quantity="quantityOf(value)"
        :model-value="value"
        @update:model-value="
          (next) => editor.change('Change variable', ({ variables }) => (variables[name] = next))
        "
      />
      <PushButton icon-only :label="`Remove ${name}`" :icon="X" @click="remove(name)" />
    </div>
    <p v-if="!Object.keys(editor.pattern.variables).length" class="note">
      A variable names a step of the draft, such as (waist + ease) / 4.
    </p>
  </PanelSection>
</template>

<style scoped>
.variable {
  display: grid;
  grid-template-columns: 92px minmax(0, 1fr) auto;
  align-items: start;
  gap: 3px;
}

.variable:has(.dimension:focus-within) {
  grid-template-columns: 48px minmax(0, 1fr) auto;
}
</style>
