<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import { computed } from 'vue';
import { clearBodyValues, setBodyValue } from '../../../src-core/body/commands';
import type { Parameter } from '../../../src-core/document/parameter';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import { useDocument } from '../../stores/document';
import { useBodyTab } from './state';

const props = defineProps<{
  title: string;
  section: 'shape' | 'appearance';
  parameters: readonly Parameter[];
  collapsed?: boolean;
}>();

const tab = useBodyTab();
const valueOf = (parameter: Parameter): number =>
  tab.recipe?.[props.section][parameter.name] ?? parameter.default;
const changed = computed(() =>
  props.parameters.some((parameter) => valueOf(parameter) !== parameter.default),
);
const resetLabel = computed(() => `Reset ${props.title.toLowerCase()}`);
/** A section with several groups names each. */
const headingOf = (index: number): string | undefined => {
  const { group } = props.parameters[index];
  return index > 0 && group !== props.parameters[index - 1].group ? group : undefined;
};
</script>

<template>
  <PanelSection :title :collapsed>
    <template #actions>
      <PushButton
        v-if="changed"
        :label="resetLabel"
        :icon="RotateCcw"
        icon-only
        @click="useDocument().execute(clearBodyValues(resetLabel, tab.id, section, parameters))"
      />
    </template>
    <template v-for="(parameter, index) in parameters" :key="parameter.name">
      <h4 v-if="headingOf(index)">{{ headingOf(index) }}</h4>
      <ParameterSlider
        :parameter
        :model-value="valueOf(parameter)"
        :command="(value) => setBodyValue(tab.id, section, parameter, value)"
      />
    </template>
    <slot />
  </PanelSection>
</template>

<style scoped>
h4 {
  margin: 8px 0 0;
  color: var(--text-faint);
  font-size: 11px;
  font-weight: 550;
}
</style>
