<script setup lang="ts">
import { computed } from 'vue';
import type { FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import { recipes, reshapeCommand } from './shapes';

const props = defineProps<{ object: FreeMesh }>();
const recipe = computed(() => recipes.get(props.object.mesh));
</script>

<template>
  <PanelSection
    v-if="recipe"
    :title="`New ${recipe.shape.label.replace(/^.(?=[a-z])/, (first) => first.toLowerCase())}`"
  >
    <ParameterSlider
      v-for="(parameter, index) in recipe.shape.parameters"
      :key="parameter.name"
      :parameter
      :model-value="recipe.values[index]"
      :command="(value) => reshapeCommand(object.id, object.mesh, index, value)"
    />
  </PanelSection>
</template>
