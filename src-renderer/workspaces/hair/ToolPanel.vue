<script setup lang="ts">
import { computed } from 'vue';
import { COLUMN, fields, type FieldName } from '../../../src-core/hair/database';
import { strokeParameters } from '../../../src-core/hair/grooming/settings';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import { useSettings } from '../../stores/settings';
import { useWorkspaces } from '../../stores/workspaces';
import BrushFields from './brush/BrushFields.vue';
import FieldValue from './database/FieldValue.vue';
import { FIELD_COLOURS, rangeOf } from './scalp-map';
import { useHair } from './state';

const [hair, workspaces, settings] = [useHair(), useWorkspaces(), useSettings()];
const { options } = hair;
const [radius, strength, guard] = strokeParameters;
const tool = computed(() => workspaces.tool?.id ?? '');
const field = computed(() => fields[COLUMN[options.field]]);
const paintable = fields
  .filter(({ name }) => name !== 'tie')
  .map(({ name, label }) => ({ value: name, label }));
const range = computed(() =>
  rangeOf(hair.groom!.database, options.field).map((end) => settings.format(end, field.value.quantity)),
);

function choose(name: FieldName): void {
  options.field = name;
  options.value = field.value.default || (name === 'density' ? 200 : 0);
}
</script>

<template>
  <PanelSection v-if="hair.groom && workspaces.tool" :title="workspaces.tool.label">
    <p v-if="/tie|part/.test(tool)" class="note">{{ workspaces.tool.help }}</p>
    <ParameterSlider v-else v-model="options.radius" :parameter="radius" />
    <ParameterSlider v-if="tool === 'clippers'" v-model="options.guard" :parameter="guard" />
    <SwitchField
      v-else-if="tool === 'cut'"
      v-model="options.nearSide"
      label="Near side only"
      help="Spares the hair that hangs beyond the middle of the head."
    />
    <ParameterSlider
      v-else-if="!/tie|part|clip|hold|sect|select/.test(tool)"
      v-model="options.strength"
      :parameter="strength"
    />
    <BrushFields />
    <template v-if="tool === 'paint'">
      <SelectField
        label="Field"
        :model-value="options.field"
        :options="paintable"
        @update:model-value="choose"
      />
      <FieldValue v-model="options.value" :name="options.field" />
      <div class="row note">
        <span>{{ range[0] }}</span>
        <span class="ramp" :style="{ background: `linear-gradient(to right, ${FIELD_COLOURS})` }" />
        <span>{{ range[1] }}</span>
      </div>
    </template>
  </PanelSection>
</template>

<style scoped>
.row {
  align-items: center;
}

.row > span {
  flex: none;
}

.row > .ramp {
  flex: 1;
  height: 6px;
  border-radius: 3px;
}
</style>
