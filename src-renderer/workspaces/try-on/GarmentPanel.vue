<script setup lang="ts">
import { ArrowDownToLine, ArrowUpFromLine, BookmarkPlus } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { garmentCommand, moveLayer, setDesignValue, setGrade } from '../../../src-core/dressing/commands';
import { measurementsOf, needsTapes } from '../../../src-core/dressing/cutting';
import type { Garment } from '../../../src-core/dressing/garment';
import { gradeTo, sizeChests, sizeNames, sizeOf, type SizeName } from '../../../src-core/dressing/sizes';
import { gradedSize } from '../../../src-core/pattern/grading';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { useSimulation } from '../../simulation/session';
import { currentGarment as garment } from '../../stores/current-garment';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useSettings } from '../../stores/settings';
import { useBodies } from '../../viewport/bodies';
import { useWardrobe } from './wardrobe';

const [document, selection, simulation, wardrobe] = [
  useDocument(),
  useSelection(),
  useSimulation(),
  useWardrobe(),
];
const settings = useSettings();
const { bodies } = useBodies();

const id = computed(() => garment.value!.id);
const pattern = computed(() => garment.value!.pattern);
const followsBody = computed(() => needsTapes(pattern.value));
const layers = computed(() => selection.character!.garments.map((each) => each.id));

type Sizing = SizeName | 'measured' | 'kept';
const sizing = computed((): Sizing =>
  garment.value!.size ? (sizeOf(garment.value!.size) ?? 'kept') : 'measured',
);
const sizings = computed(() => [
  { value: 'measured' as Sizing, label: 'Made to measure' },
  { value: 'kept' as Sizing, label: 'As it is cut now' },
  ...sizeNames.map((value) => ({
    value,
    label: value,
    detail: `chest ${settings.format(sizeChests[value], 'length')}`,
  })),
]);

function setSize(choice: Sizing): Command {
  const wearer = bodies.value.get(selection.character!.id)?.body;
  let size: Garment['size'];
  if (choice === 'kept') size = simulation.worn(id.value)?.cut.size;
  else if (choice !== 'measured' && wearer) size = gradeTo(choice, measurementsOf(wearer));
  return garmentCommand('Change size', id.value, (draft) => (draft.size = size));
}

function shiftLayer(direction: 1 | -1): void {
  selection.select({ kind: 'garment', id: id.value });
  document.execute(moveLayer(id.value, direction));
}
</script>

<template>
  <PanelSection v-if="garment" :title="garment.name">
    <template #actions>
      <PushButton
        label="Wear further in"
        :icon="ArrowDownToLine"
        icon-only
        :disabled="id === layers[0]"
        @click="shiftLayer(-1)"
      />
      <PushButton
        label="Wear further out"
        :icon="ArrowUpFromLine"
        icon-only
        :disabled="id === layers.at(-1)"
        @click="shiftLayer(1)"
      />
      <PushButton
        label="Keep in the wardrobe"
        help="Keeps it as it is sewn, to put on any body in any project."
        :icon="BookmarkPlus"
        icon-only
        :disabled="!garment.drape"
        @click="wardrobe.keep(id)"
      />
    </template>
    <div v-if="layers.length > 1" class="row" role="group" aria-label="Layers">
      <PushButton
        v-for="layer in selection.character!.garments"
        :key="layer.id"
        :label="layer.name"
        :pressed="layer.id === id"
        @click="selection.select({ kind: 'garment', id: layer.id })"
      />
    </div>
    <SelectField
      v-if="followsBody"
      label="Size"
      help="Made to measure, it is drafted again whenever the body changes. Any other size stays as it is cut."
      :model-value="sizing"
      :options="sizings"
      :command="setSize"
    />
    <div v-if="followsBody" class="row sizes" role="group" aria-label="Sizes">
      <PushButton
        v-for="size in sizeNames"
        :key="size"
        :label="size"
        :pressed="sizing === size"
        @click="document.execute(setSize(size))"
      />
    </div>
    <SelectField
      v-if="garment.pattern.grading"
      label="Graded size"
      :model-value="gradedSize(garment.pattern.grading, garment.grade)"
      :options="garment.pattern.grading.sizes.map((value) => ({ value, label: value }))"
      :command="(grade) => setGrade(id, grade)"
    />
    <ParameterSlider
      v-for="parameter in garment.pattern.parameters"
      :key="`${id} ${parameter.name}`"
      :parameter
      :model-value="garment.values[parameter.name] ?? parameter.default"
      :command="(value) => setDesignValue(id, parameter, value)"
    />
  </PanelSection>
</template>

<style scoped>
.sizes {
  gap: 3px;
  margin-bottom: 4px;
}

.sizes :deep(.button) {
  padding: 0;
}
</style>
