<script setup lang="ts">
import { ArrowUp, X } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { ChoiceSetting, Setting } from '../../../../src-core/life/behaviour';
import { builtInBehaviours } from '../../../../src-core/life/behaviours';
import { changeActor } from '../../../../src-core/life/commands';
import { toneKinds, type Actor } from '../../../../src-core/life/schema';
import { thingsOf } from '../../../../src-core/life/setup';
import { gestureSeconds } from '../../../../src-core/life/state';
import { inWords } from '../../../../src-core/wording';
import FieldRow from '../../../controls/FieldRow.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useDocument } from '../../../stores/document';

/** A list cannot hold an empty value, so this stands for one. */
const NONE = ' ';

const props = defineProps<{ actor: Actor; index: number }>();
const document = useDocument();
const task = computed(() => props.actor.tasks[props.index]);
const behaviour = computed(() => builtInBehaviours.find(({ name }) => name === task.value.behaviour));
const behaviours = builtInBehaviours.map(({ name, label }) => ({ value: name, label: label ?? name }));

const change = (label: string, edit: (tasks: Actor['tasks']) => void): Command =>
  changeActor(label, props.actor.id, ({ tasks }) => edit(tasks));
const valueOf = ({ name, default: usual }: Setting): string | number => task.value.settings[name] ?? usual;
const set = ({ name, label }: Setting, value: string | number): Command =>
  change(`Change “${label}”`, (tasks) => (tasks[props.index].settings[name] = value === NONE ? '' : value));
const replace = (name: string): Command =>
  change('Change behaviour', (tasks) => (tasks[props.index] = { behaviour: name, settings: {} }));
const raise = (): void =>
  document.execute(
    change('Move behaviour', (tasks) => tasks.splice(props.index - 1, 0, ...tasks.splice(props.index, 1))),
  );
const remove = (): void =>
  document.execute(change('Remove behaviour', (tasks) => tasks.splice(props.index, 1)));

function optionsOf({ choice }: ChoiceSetting): { value: string; label: string }[] {
  const named = (items: { id: string; name: string }[]) =>
    items.map(({ id, name }) => ({ value: id, label: name }));
  const words = (names: string[]) => names.map((value) => ({ value, label: inWords(value) }));
  if (choice === 'gesture') return words(Object.keys(gestureSeconds));
  if (choice === 'sound') return [{ value: NONE, label: 'Any' }, ...words([...toneKinds, 'speech'])];
  const others = document.scene.stage!.actors.filter(({ id }) => id !== props.actor.id);
  return [{ value: NONE, label: 'None' }, ...named(choice === 'actor' ? others : thingsOf(document.scene))];
}
</script>

<template>
  <div class="task" role="group" :aria-label="`Behaviour ${index + 1}`">
    <SelectField
      :label="index ? 'Then' : 'First'"
      :help="behaviour?.help"
      :model-value="task.behaviour"
      :options="behaviours"
      :placeholder="task.behaviour"
      :command="replace"
    >
      <PushButton v-if="index" icon-only label="Do it sooner" :icon="ArrowUp" @click="raise" />
      <PushButton icon-only label="Remove behaviour" :icon="X" @click="remove" />
    </SelectField>
    <p v-if="!behaviour" class="note">
      This one is from a module. It runs in <code>galatea stage</code>, and is passed over here.
    </p>
    <template v-for="setting in behaviour?.settings" :key="setting.name">
      <ParameterSlider
        v-if="'quantity' in setting"
        :parameter="setting"
        :model-value="Number(valueOf(setting))"
        :command="(value) => set(setting, value)"
      />
      <FieldRow
        v-else-if="setting.choice === 'text' || setting.choice === 'lines'"
        :label="setting.label"
        :help="setting.help"
      >
        <component
          :is="setting.choice === 'lines' ? 'textarea' : 'input'"
          class="field"
          maxlength="4000"
          :aria-label="setting.label"
          :value="valueOf(setting)"
          @change="document.execute(set(setting, $event.target.value))"
        />
      </FieldRow>
      <SelectField
        v-else
        :label="setting.label"
        :help="setting.help"
        :model-value="String(valueOf(setting)) || NONE"
        :options="optionsOf(setting)"
        placeholder="Not on the stage"
        :command="(value) => set(setting, value)"
      />
    </template>
  </div>
</template>

<style scoped>
.task {
  --label-width: 84px;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  padding: 6px 6px 6px 8px;
  border: 1px solid var(--line);
  border-radius: 8px;
}

.field {
  flex: 1;
  min-width: 0;
}

textarea.field {
  height: auto;
  max-height: 160px;
  padding-block: 4px;
  border: 0;
  color: inherit;
  font: inherit;
  field-sizing: content;
  resize: none;
}
</style>
