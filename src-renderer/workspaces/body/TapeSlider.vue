<script setup lang="ts">
import { Lock, LockOpen } from '@lucide/vue';
import { computed } from 'vue';
import type { TapeName } from '../../../src-core/body/body';
import { clearBodyValues, setBodyValue } from '../../../src-core/body/commands';
import { unmetSizes } from '../../../src-core/body/template/template-body';
import type { Parameter } from '../../../src-core/document/parameter';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import { useDocument } from '../../stores/document';
import { useSettings } from '../../stores/settings';
import { useBodyTab } from './state';

const { parameter } = defineProps<{ parameter: Parameter & { name: TapeName } }>();
const [tab, { format }] = [useBodyTab(), useSettings()];
const asked = computed(() => tab.recipe?.size[parameter.name]);
const reached = computed(() => tab.built?.body.tapes?.[parameter.name]?.value ?? parameter.default);
const missed = computed(
  () =>
    tab.built?.recipe.kind === 'template' &&
    unmetSizes(tab.built.recipe, tab.built.body.tapes).includes(parameter.name),
);
const words = parameter.label.toLowerCase();

function toggle(): void {
  const allowed = Math.min(parameter.maximum, Math.max(parameter.minimum, reached.value));
  useDocument().execute(
    asked.value
      ? clearBodyValues(`Release ${words}`, tab.id, 'size', [parameter])
      : { ...setBodyValue(tab.id, 'size', parameter, allowed), label: `Hold ${words}` },
  );
}
</script>

<template>
  <ParameterSlider
    :parameter
    :model-value="asked ?? reached"
    :command="(value) => setBodyValue(tab.id, 'size', parameter, value)"
    @pointerenter="tab.pointedTape = parameter.name"
    @pointerleave="tab.pointedTape = undefined"
  >
    <PushButton
      :label="`Hold ${words}`"
      :help="
        asked ? 'It stays at this value whatever else changes.' : 'It follows the held tapes and the sliders.'
      "
      :icon="asked ? Lock : LockOpen"
      :pressed="!!asked"
      icon-only
      @click="toggle"
    />
  </ParameterSlider>
  <p v-if="missed" class="note reached">reached {{ format(reached, 'length') }}</p>
</template>

<style scoped>
.reached {
  margin: -4px 36px 0 0;
  color: var(--warning);
  text-align: right;
}
</style>
