<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { entryOf, materialParameters, type HairMaterial } from '../../../../src-core/hair/groom';
import type { CardHair } from '../../../../src-core/hair/short/card-hair';
import { changeCardHair } from '../../../../src-core/hair/short/commands';
import { materialLibrary } from '../../../../src-core/hair/styles';
import ColourField from '../../../controls/ColourField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';

const props = defineProps<{ hair: CardHair }>();

const chosen = ref(0);
const material = computed(() => entryOf(props.hair.materials, chosen.value));
const change = (values: Partial<HairMaterial>): Command =>
  changeCardHair('Change hair colour', props.hair.id, ({ materials }) =>
    Object.assign(entryOf(materials, chosen.value), values),
  );
const numbered = (materials: HairMaterial[]) => materials.map(({ name }, value) => ({ value, label: name }));
</script>

<template>
  <PanelSection title="Card colour">
    <SelectField
      v-if="hair.materials.length > 1"
      v-model="chosen"
      label="Material"
      :options="numbered(hair.materials)"
    />
    <SelectField
      label="Colour"
      placeholder="Your own"
      :model-value="
        materialLibrary.findIndex((each) =>
          materialParameters.every(({ name }) => each[name] === material[name]),
        )
      "
      :options="numbered(materialLibrary)"
      :command="(index) => change({ dye: undefined, ...materialLibrary[index] })"
    />
    <ParameterSlider
      v-for="parameter in materialParameters"
      :key="parameter.name"
      :parameter
      :model-value="material[parameter.name]"
      :command="(value) => change({ [parameter.name]: value })"
    />
    <ColourField
      label="Dye"
      help="White is none."
      :model-value="material.dye ?? '#ffffff'"
      :command="(dye) => change({ dye })"
    />
  </PanelSection>
</template>
