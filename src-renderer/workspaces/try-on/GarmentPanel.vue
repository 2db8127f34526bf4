<script setup lang="ts">
import { ArrowDownToLine, ArrowUpFromLine, BookmarkPlus, Move3d, Spool } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../src-core/document/command';
import type { Parameter } from '../../../src-core/document/parameter';
import { garmentCommand, moveLayer, resew } from '../../../src-core/dressing/commands';
import { measurementsOf } from '../../../src-core/dressing/cutting';
import { spacingParameter, type Garment } from '../../../src-core/dressing/garment';
import { gradeTo, sizeChests, sizeNames, sizeOf, type SizeName } from '../../../src-core/dressing/sizes';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import { useSimulation } from '../../simulation/session';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useSettings } from '../../stores/settings';
import { useBodies } from '../../viewport/bodies';
import PiecesPreview from './PiecesPreview.vue';
import { useWardrobe } from './wardrobe';
import { arrangePanels, sew, useCurrentGarment } from './wearing';

const [document, selection, simulation, wardrobe] = [
  useDocument(),
  useSelection(),
  useSimulation(),
  useWardrobe(),
];
const settings = useSettings();
const { bodies } = useBodies();
const garment = useCurrentGarment();
const id = computed(() => garment.value!.id);
const layers = computed(() => selection.character!.garments.map((each) => each.id));

const setValue =
  ({ name, label }: Parameter) =>
  (value: number): Command =>
    garmentCommand(`Change ${label.toLowerCase()}`, id.value, ({ values }) => (values[name] = value));

const setSpacing = (value: number): Command =>
  garmentCommand('Change mesh spacing', id.value, (draft) => (draft.spacing = value));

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

const sewInAir = (inAir: boolean): Command =>
  resew(inAir ? 'Sew in the air' : 'Sew on the body', id.value, { inAir });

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
    <PiecesPreview :garment />
    <SelectField
      v-if="garment.pattern.parameters.length"
      label="Size"
      help="Made to measure, it is drafted again whenever the body changes. Any other size stays as it is cut."
      :model-value="sizing"
      :options="sizings"
      :command="setSize"
    />
    <ParameterSlider
      v-for="parameter in garment.pattern.parameters"
      :key="`${id} ${parameter.name}`"
      :parameter
      :model-value="garment.values[parameter.name] ?? parameter.default"
      :command="setValue(parameter)"
    />
    <ParameterSlider :parameter="spacingParameter" :model-value="garment.spacing" :command="setSpacing" />
    <SwitchField
      label="Sew in the air"
      help="Sews it beside the figure, and hangs it on two pins."
      :model-value="garment.inAir ?? false"
      :command="sewInAir"
    />
    <div class="row">
      <PushButton
        v-if="garment.unsewn"
        label="Reset places"
        :disabled="!Object.keys(garment.moves).length"
        @click="document.execute(resew('Reset places', id, { moves: {} }))"
      />
      <PushButton
        v-else
        label="Arrange panels"
        help="Takes the seams out, so that you can move the panels."
        :icon="Move3d"
        @click="arrangePanels(garment)"
      />
      <PushButton
        :label="garment.unsewn ? 'Sew' : 'Sew again'"
        :icon="Spool"
        :primary="garment.unsewn"
        @click="sew(garment)"
      />
    </div>
  </PanelSection>
</template>
