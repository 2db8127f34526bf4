<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue';
import { sexOf, type Person, type Sex } from '../../../src-core/body/sizing/person';
import { sizeParameters } from '../../../src-core/body/tape-definitions';
import type { ImportedPeople } from '../../../src-core/formats/measurements/file';
import FieldRow from '../../controls/FieldRow.vue';
import ModalDialog from '../../controls/ModalDialog.vue';
import NumberField from '../../controls/NumberField.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { useSettings } from '../../stores/settings';
import { useBodyTab } from './state';

/** Beyond so many people, a row is typed and not picked from a list. */
const LONGEST_LIST = 250;
const SEXES = [
  { value: 'female', label: 'Female' },
  { value: 'male', label: 'Male' },
] as const;

const props = defineProps<{ fileName: string; imported: ImportedPeople }>();
const emit = defineEmits<{ close: [person?: Person] }>();
const [tab, { format }] = [useBodyTab(), useSettings()];
const { people, unused } = props.imported;
const row = ref(1);
const person = computed(() => people[Math.round(row.value) - 1]);
const options = people.map(({ name }, index) => ({ value: index + 1, label: name ?? `Row ${index + 1}` }));
const sex = ref<Sex>('female');
watchEffect(
  () => (sex.value = sexOf(person.value) ?? ((tab.recipe?.shape.sex ?? 0) < 0.5 ? 'female' : 'male')),
);
const shown = computed(() => sizeParameters.filter(({ name }) => person.value.tapes[name]));
</script>

<template>
  <ModalDialog :title="`Measurements from “${fileName}”`" :width="480" @close="emit('close')">
    <FieldRow v-if="people.length > LONGEST_LIST" :label="`Row, of ${people.length}`">
      <NumberField v-model="row" label="Row" quantity="count" :minimum="1" :maximum="people.length" />
    </FieldRow>
    <SelectField v-else-if="people.length > 1" v-model="row" label="Person" :options />
    <SelectField
      v-model="sex"
      label="Sex"
      :help="person.sex ? undefined : 'The file does not say.'"
      :options="SEXES"
    />
    <p v-if="person.fault" class="fault" role="alert">{{ person.fault.place }}: {{ person.fault.reason }}</p>
    <p v-for="warning in person.doubts" :key="warning" class="doubt" role="alert">
      Check this file: {{ warning }}.
    </p>
    <dl>
      <div v-for="{ name, label } in shown" :key="name">
        <dt>{{ label }}</dt>
        <dd>{{ format(person.tapes[name]!, 'length') }}</dd>
      </div>
      <div v-if="person.mass">
        <dt>Weight</dt>
        <dd>{{ person.mass.toFixed(1) }} kg</dd>
      </div>
    </dl>
    <p v-if="unused.length" class="note unused" :title="unused.join(', ')">
      Not used: {{ unused.join(', ') }}
    </p>
    <template #buttons>
      <PushButton label="Cancel" @click="emit('close')" />
      <PushButton
        label="Make this body"
        primary
        :disabled="!shown.length"
        @click="emit('close', { ...person, sex })"
      />
    </template>
  </ModalDialog>
</template>

<style scoped>
dl {
  columns: 2;
  column-gap: 28px;
  margin: 6px 0 0;
}

dl > div {
  display: flex;
  justify-content: space-between;
  line-height: 22px;
}

dt {
  color: var(--text-soft);
}

dd {
  margin: 0;
  font-variant-numeric: tabular-nums;
}

.fault {
  color: var(--error);
}

.doubt {
  color: var(--warning);
}

.unused {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
