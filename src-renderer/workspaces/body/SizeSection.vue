<script setup lang="ts">
import { FileUp, LockOpen } from '@lucide/vue';
import { computed, ref } from 'vue';
import { clearBodyValues, takeMeasurements } from '../../../src-core/body/commands';
import { sizeCharts } from '../../../src-core/body/sizing/charts';
import { sizeParameters } from '../../../src-core/body/tape-definitions';
import { tapeLabels } from '../../../src-core/body/tapes';
import { unmetSizes } from '../../../src-core/body/template/template-body';
import PanelSection from '../../controls/PanelSection.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { pickAndImport } from '../../project/browser-files';
import { useDocument } from '../../stores/document';
import { useSettings } from '../../stores/settings';
import { measurementImporter } from './measurement-files';
import { useBodyTab } from './state';
import TapeSlider from './TapeSlider.vue';

const [tab, document, { format }] = [useBodyTab(), useDocument(), useSettings()];
const [main, ...regions] = [...new Set(sizeParameters.map(({ group }) => group))].map((group) => ({
  group,
  parameters: sizeParameters.filter((each) => each.group === group),
}));
const held = computed(() => sizeParameters.filter(({ name }) => tab.recipe?.size[name]));
const region = ref<string>();

/** The charts for the figure's sex. */
const sizes = computed(() =>
  sizeCharts
    .flatMap(({ label, sizes: people }) =>
      people.map((person) => ({
        person,
        value: `${label} ${person.name}`,
        label: person.name!,
        detail: label,
      })),
    )
    .filter(({ person }) => (person.sex === 'male') === (tab.recipe?.shape.sex ?? 0) >= 0.5),
);
const size = computed(() =>
  sizes.value.find(({ person }) =>
    sizeParameters.every(({ name }) => person.tapes[name] === tab.recipe?.size[name]),
  ),
);

/** Of the figure that was last built, so that a value is never judged before it has been tried. */
const misses = computed(() => {
  const { recipe, body } = tab.built ?? {};
  if (recipe?.kind !== 'template') return [];
  return unmetSizes(recipe, body?.tapes).map(
    (name) =>
      `${tapeLabels[name].toLowerCase()} ${format(body!.tapes![name]!.value, 'length')} for ${format(recipe.size[name]!, 'length')}`,
  );
});
</script>

<template>
  <PanelSection title="Size">
    <template #actions>
      <PushButton
        label="Import measurements"
        help="A table, or a Seamly, Valentina or GarmentCode file."
        :icon="FileUp"
        icon-only
        @click="pickAndImport(measurementImporter)"
      />
      <PushButton
        label="Release all tapes"
        :icon="LockOpen"
        icon-only
        :disabled="!held.length"
        @click="document.execute(clearBodyValues('Release all tapes', tab.id, 'size', held))"
      />
    </template>
    <TapeSlider v-for="parameter in main.parameters" :key="parameter.name" :parameter />
    <SelectField
      label="From a chart"
      placeholder="Choose a size"
      :model-value="size?.value ?? ''"
      :options="sizes"
      :command="
        (value) => takeMeasurements('Choose size', tab.id, sizes.find((each) => each.value === value)!.person)
      "
    />
    <div class="regions" role="group" aria-label="More tapes">
      <PushButton
        v-for="{ group } in regions"
        :key="group"
        :label="group"
        :pressed="region === group"
        @click="region = region === group ? undefined : group"
      />
    </div>
    <TapeSlider
      v-for="parameter in regions.find(({ group }) => group === region)?.parameters"
      :key="parameter.name"
      :parameter
    />
    <p v-if="misses.length" class="note miss" role="status">
      <template v-if="tab.built?.figure?.shape.sculpted"
        >With its sculpt, the figure has {{ misses.join(', ') }}.</template
      >
      <template v-else>The figure cannot meet this set. Its nearest is {{ misses.join(', ') }}.</template>
    </p>
  </PanelSection>
</template>

<style scoped>
.regions {
  display: flex;
  gap: 3px;
  margin: 2px 0;
}

.regions :deep(button) {
  flex: auto;
  padding: 0 6px;
}

.miss {
  color: var(--warning);
}
</style>
