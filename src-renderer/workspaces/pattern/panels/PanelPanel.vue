<script setup lang="ts">
import { computed } from 'vue';
import { bounds } from '../../../../src-core/pattern/curve';
import { panelArea } from '../../../../src-core/pattern/draft';
import type { Bench } from '../../../../src-core/pattern/editing/bench';
import { openFold, setPair, unlinkPair } from '../../../../src-core/pattern/editing/panels';
import type { Panel } from '../../../../src-core/pattern/pattern';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { runAction } from '../../../shell/actions';
import { useSettings } from '../../../stores/settings';
import { panelActions } from '../actions';
import { usePatternEditor } from '../editor';
import { selectedPanels, setOnPanels } from '../finishes/selected';
import { revealSelection } from '../page/framing';
import DimensionField from './DimensionField.vue';
import TextField from './TextField.vue';

const [editor, settings] = [usePatternEditor(), useSettings()];
const panels = computed(() => selectedPanels());
const only = computed(() => (panels.value.length === 1 ? panels.value[0] : undefined));

const size = computed(() => {
  const piece = only.value && editor.piece(only.value.id);
  if (!piece) return undefined;
  const { low, high } = bounds(piece.polygons[0]);
  const [width, height] = high.map((value, axis) => settings.format(value - low[axis], 'length'));
  const [unit, side] = settings.lengthUnit === 'in' ? ['in²', 0.0254] : ['cm²', 0.01];
  return `${width.split(' ')[0]} × ${height}, ${Math.round(panelArea(piece.draft) / side ** 2)} ${unit}`;
});

function shared<Value>(read: (panel: Panel) => Value): Value | undefined {
  const value = read(panels.value[0]);
  return panels.value.every((panel) => read(panel) === value) ? value : undefined;
}

function each(label: string, edit: (bench: Bench, panel: Panel) => unknown): void {
  const ids = panels.value.map(({ id }) => id);
  editor.edit(label, (bench) => ids.forEach((id) => edit(bench, bench.panel(id))));
}

const set = (label: string, values: Partial<Panel>): void =>
  each(label, (_, panel) => Object.assign(panel, values));

const setQuantity = (quantity: number) => setOnPanels('Change quantity', 'quantity', Math.round(quantity));

function pair(on: boolean): void {
  each(on ? 'Cut as a pair' : 'Cut singly', (bench, panel) => setPair(bench, panel, on));
  if (on) revealSelection();
}
</script>

<template>
  <PanelSection v-if="panels.length" :title="only ? 'Panel' : `${panels.length} panels`">
    <template #actions>
      <PushButton
        v-for="action in panelActions"
        :key="action.label"
        icon-only
        :label="action.label"
        :icon="action.icon"
        :shortcut="action.shortcut"
        @click="runAction(action)"
      />
    </template>
    <TextField
      v-if="only"
      label="Panel name"
      :help="`Formulas know it as ${only.id}`"
      :model-value="only.name"
      @update:model-value="set('Rename panel', { name: $event })"
    />
    <FieldRow v-if="size" label="As drawn" help="Within the sewing line.">{{ size }}</FieldRow>
    <DimensionField
      label="Allowance"
      help="For each edge that has none of its own."
      quantity="length"
      :model-value="shared((panel) => panel.allowance ?? 0)"
      @update:model-value="set('Change allowance', { allowance: $event })"
    />
    <DimensionField
      label="Grain"
      help="Anticlockwise from upright; 45° is the bias."
      quantity="angle"
      :model-value="shared((panel) => panel.grain ?? 0)"
      @update:model-value="set('Change grain', { grain: $event })"
    />
    <TextField
      label="Material"
      help="Each material gets a marker of its own."
      placeholder="Main fabric"
      :model-value="shared((panel) => panel.material) ?? ''"
      @update:model-value="set('Change material', { material: $event || undefined })"
    />
    <FieldRow label="Quantity" help="How many are cut, or how many pairs. One is draped.">
      <NumberField
        label="Quantity"
        quantity="count"
        :minimum="1"
        :maximum="99"
        :model-value="panels[0].quantity ?? 1"
        :command="setQuantity"
      />
    </FieldRow>
    <SwitchField
      label="Mirrored pair"
      help="A linked twin for the figure’s other side: an edit to either changes both."
      :model-value="shared((panel) => panel.pair) ?? false"
      @update:model-value="pair"
    />
    <div v-if="only?.pair || only?.fold !== undefined" class="row">
      <PushButton
        v-if="only.pair"
        label="Unlink the pair"
        help="Makes the twin a panel of its own."
        @click="each('Unlink pair', unlinkPair)"
      />
      <PushButton
        v-if="only.fold !== undefined"
        label="Open the fold"
        help="Draws the other half, so that the two can differ."
        @click="each('Open fold', openFold)"
      />
    </div>
  </PanelSection>
</template>
