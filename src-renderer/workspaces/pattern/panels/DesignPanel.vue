<script setup lang="ts">
import { Pencil, Plus, Trash2 } from '@lucide/vue';
import { ref } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { garmentCommand, setDesignValue } from '../../../../src-core/dressing/commands';
import { unusedId } from '../../../../src-core/pattern/editing/bench';
import {
  checkName,
  removeName,
  rename,
  type DesignParameter,
} from '../../../../src-core/pattern/editing/names';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { usePatternEditor } from '../editor';
import TextField from './TextField.vue';

const quantities = [
  { value: 'length', label: 'Length' },
  { value: 'angle', label: 'Angle' },
  { value: 'fraction', label: 'Percentage' },
  { value: 'number', label: 'Number' },
] as const;
const RANGES = {
  length: [0, 0.2, 0.04],
  angle: [0, Math.PI / 2, 0],
  fraction: [0, 1, 0.5],
  number: [0, 10, 1],
};
const limits = [
  ['minimum', 'Least'],
  ['maximum', 'Most'],
  ['default', 'Default'],
] as const;

const [editor, document] = [usePatternEditor(), useDocument()];
/** The index of the slider whose definition is open. */
const editing = ref<number>();

const valueOf = (parameter: DesignParameter): number =>
  editor.garment!.values[parameter.name] ?? parameter.default;
const ranged = (
  quantity: DesignParameter['quantity'],
): Pick<DesignParameter, 'quantity' | 'minimum' | 'maximum' | 'default'> => {
  const [minimum, maximum, usual] = RANGES[quantity];
  return { quantity, minimum, maximum, default: usual };
};

function add(): void {
  const { parameters, variables } = editor.pattern!;
  const name = unusedId('slider', [...parameters.map((each) => each.name), ...Object.keys(variables)]);
  editor.change('Add slider', (pattern) =>
    pattern.parameters.push({
      name,
      label: name.replace('slider', 'Slider '),
      help: '',
      ...ranged('length'),
    }),
  );
  editing.value = parameters.length;
}

/** The range stays in order, and the slider's setting goes with its name and stays in its range. */
function define(index: number, values: Partial<DesignParameter>): Command {
  const before = editor.pattern!.parameters[index];
  const next = { ...before, ...values };
  if (next.name !== before.name) checkName(editor.pattern!, editor.measurements, next.name);
  if (next.name !== before.name && /^Slider \d+$/.test(before.label)) next.label = next.name;
  if (next.maximum <= next.minimum) Object.assign(next, { minimum: before.minimum, maximum: before.maximum });
  const within = (value: number): number => Math.min(next.maximum, Math.max(next.minimum, value));
  return garmentCommand('Change slider', editor.garment!.id, ({ pattern, values: settings }) => {
    rename(pattern, before.name, next.name);
    pattern.parameters[index] = { ...next, default: within(next.default) };
    const setting = settings[before.name];
    delete settings[before.name];
    if (setting !== undefined && next.quantity === before.quantity) settings[next.name] = within(setting);
  });
}

function remove(parameter: DesignParameter): void {
  const [{ name }, value] = [parameter, valueOf(parameter)];
  editing.value = undefined;
  document.execute(
    garmentCommand('Remove slider', editor.garment!.id, ({ pattern, values }) => {
      delete values[name];
      if (removeName(pattern, name, value))
        useNotices().warn(`Formulas that named ${name} now have its last value instead.`);
    }),
  );
}
</script>

<template>
  <PanelSection v-if="editor.pattern" title="Design sliders">
    <template #actions><PushButton icon-only label="Add a slider" :icon="Plus" @click="add" /></template>
    <template v-for="(parameter, index) in editor.pattern.parameters" :key="`${editor.garment!.id} ${index}`">
      <div class="slider">
        <ParameterSlider
          :parameter
          :model-value="valueOf(parameter)"
          :command="(value) => setDesignValue(editor.garment!.id, parameter, value)"
        />
        <PushButton
          icon-only
          :label="`Define ${parameter.label}`"
          :icon="Pencil"
          :pressed="editing === index"
          @click="editing = editing === index ? undefined : index"
        />
      </div>
      <div v-if="editing === index" class="definition">
        <TextField
          label="Slider label"
          :model-value="parameter.label"
          @update:model-value="document.execute(define(index, { label: $event }))"
        />
        <TextField
          label="In formulas"
          :model-value="parameter.name"
          @update:model-value="document.execute(define(index, { name: $event }))"
        />
        <SelectField
          label="Kind"
          :model-value="parameter.quantity"
          :options="quantities"
          :command="(quantity) => define(index, ranged(quantity))"
        />
        <FieldRow v-for="[key, label] in limits" :key :label>
          <NumberField
            :label
            :quantity="parameter.quantity"
            :model-value="parameter[key]"
            :command="(value) => define(index, { [key]: value })"
          />
        </FieldRow>
        <PushButton label="Remove the slider" :icon="Trash2" @click="remove(parameter)" />
      </div>
    </template>
    <p v-if="!editor.pattern.parameters.length" class="note">
      A slider, such as ease or length, is a name that any formula can use.
    </p>
  </PanelSection>
</template>

<style scoped>
.slider {
  display: flex;
  align-items: center;
  gap: 2px;
}

.slider > :deep(:first-child) {
  flex: 1;
  min-width: 0;
}

.definition {
  display: grid;
  gap: 4px;
  margin-bottom: 6px;
  padding-left: 10px;
  border-left: 2px solid var(--accent-soft);
}
</style>
