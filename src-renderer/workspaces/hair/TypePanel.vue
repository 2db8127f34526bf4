<script setup lang="ts">
import { computed } from 'vue';
import { typeParameters } from '../../../src-core/hair/groom';
import { typeLibrary } from '../../../src-core/hair/styles';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import SelectField from '../../controls/SelectField.vue';
import { useHair } from './state';

const hair = useHair();
const options = typeLibrary.map(({ name, type }, value) => ({
  value,
  label: name,
  detail: `${type.diameter} µm`,
}));
const chosen = computed(() =>
  typeLibrary.findIndex(({ type }) =>
    typeParameters.every(({ name }) => type[name] === hair.groom!.type[name]),
  ),
);
</script>

<template>
  <PanelSection v-if="hair.groom" title="Hair type">
    <SelectField
      label="Type"
      :model-value="chosen"
      :options
      placeholder="Your own"
      :command="(index) => hair.edit('Change hair type', () => ({ type: typeLibrary[index].type }))"
    />
    <ParameterSlider
      v-for="parameter in typeParameters"
      :key="parameter.name"
      :parameter
      :model-value="hair.groom.type[parameter.name]"
      :command="
        (value) =>
          hair.edit('Change hair type', ({ type }) => ({ type: { ...type, [parameter.name]: value } }))
      "
    />
  </PanelSection>
</template>
