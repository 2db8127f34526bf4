<script setup lang="ts">
import { Lock, LockOpen } from '@lucide/vue';
import { computed } from 'vue';
import { clearBodyValues, setBodyValue } from '../../../src-core/body/commands';
import { sizeParameters, type SizeName } from '../../../src-core/body/parameters';
import { unmetSizes } from '../../../src-core/body/template/template-body';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import { useDocument } from '../../stores/document';
import { useSettings } from '../../stores/settings';
import { useBodyTab } from './state';

const tab = useBodyTab();
const { format } = useSettings();

const rows = computed(() =>
  sizeParameters.map((parameter) => {
    const name = parameter.name as SizeName;
    const asked = tab.recipe?.size[name];
    const reached = tab.built?.body.tapes?.[name]?.value ?? parameter.default;
    return { parameter, name, held: asked !== undefined, value: asked ?? reached, reached };
  }),
);

/** Of the figure that was last built, so that a value is never judged before it has been tried. */
const misses = computed(() => {
  const { recipe, body } = tab.built ?? {};
  if (recipe?.kind !== 'template') return [];
  return unmetSizes(recipe, body?.tapes).map(
    (name) =>
      `${name} ${format(body!.tapes![name]!.value, 'length')} for ${format(recipe.size[name]!, 'length')}`,
  );
});

function toggle({ parameter, name, held, reached }: (typeof rows.value)[number]): void {
  const allowed = Math.min(parameter.maximum, Math.max(parameter.minimum, reached));
  useDocument().execute(
    held
      ? clearBodyValues(`Release ${name}`, tab.id, 'size', [parameter])
      : { ...setBodyValue(tab.id, 'size', parameter, allowed), label: `Hold ${name}` },
  );
}
</script>

<template>
  <PanelSection title="Size">
    <ParameterSlider
      v-for="row in rows"
      :key="row.name"
      :parameter="row.parameter"
      :model-value="row.value"
      :command="(value) => setBodyValue(tab.id, 'size', row.parameter, value)"
      @pointerenter="tab.pointedTape = row.name"
      @pointerleave="tab.pointedTape = undefined"
    >
      <PushButton
        :label="`Hold ${row.name}`"
        :help="row.held ? 'It stays at this value whatever else changes.' : 'It follows the other sliders.'"
        :icon="row.held ? Lock : LockOpen"
        :pressed="row.held"
        icon-only
        @click="toggle(row)"
      />
    </ParameterSlider>
    <p v-if="misses.length" class="note miss" role="status">
      <template v-if="tab.built?.figure?.shape.sculpted"
        >With its sculpt, the figure has {{ misses.join(', ') }}.</template
      >
      <template v-else>The figure cannot meet this set. Its nearest is {{ misses.join(', ') }}.</template>
    </p>
  </PanelSection>
</template>

<style scoped>
.miss {
  color: var(--warning);
}
</style>
