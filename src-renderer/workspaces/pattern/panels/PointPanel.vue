<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { curveLength } from '../../../../src-core/pattern/curve';
import { placeOf, type MarkPart, type PointPart } from '../../../../src-core/pattern/editing/parts';
import type { Spot } from '../../../../src-core/pattern/editing/picking';
import { draftEdge } from '../../../../src-core/pattern/editing/pieces';
import { findEdge } from '../../../../src-core/pattern/paths';
import type { Dimension, Panel } from '../../../../src-core/pattern/pattern';
import PanelSection from '../../../controls/PanelSection.vue';
import { usePatternEditor } from '../editor';
import { valueOf } from '../formulas';
import { labelsAdded } from '../tools/options';
import DimensionField from './DimensionField.vue';
import MoveFields from './MoveFields.vue';
import TextField from './TextField.vue';

const TITLES = { point: 'Point', drill: 'Drill hole', label: 'Label', notch: 'Notch' };

const editor = usePatternEditor();
const parts = computed(() => editor.selection.filter((part): part is Spot => part.kind in TITLES));
const part = computed(() => (parts.value.length === 1 ? parts.value[0] : undefined));
const piece = computed(() => editor.piece(parts.value[0]?.panel));
const place = computed(() =>
  part.value && part.value.kind !== 'notch' ? placeOf(piece.value!.panel, part.value) : undefined,
);
const label = computed(() =>
  part.value?.kind === 'label' ? piece.value!.panel.labels![part.value.index] : undefined,
);
const notch = computed(() => {
  if (part.value?.kind !== 'notch') return undefined;
  const { curve, notches } = draftEdge(piece.value!, part.value.edge)!;
  return { ...part.value, length: curveLength(curve), fraction: notches[part.value.index] };
});

const text = useTemplateRef('text');
watch(labelsAdded, () => text.value?.focus(), { flush: 'post' });

function change(label: string, edit: (panel: Panel) => unknown): void {
  const { panel } = part.value!;
  editor.change(label, (pattern) => edit(pattern.panels.find(({ id }) => id === panel)!));
}

const setCoordinate = (axis: number, value: Dimension): void =>
  change('Move point', (panel) => (placeOf(panel, part.value as PointPart | MarkPart)![axis] = value));

const setLabel = (values: object): void =>
  change('Change label', (panel) => Object.assign(panel.labels![(part.value as MarkPart).index], values));

function setNotch(end: number, value: Dimension): void {
  const { edge, index, length } = notch.value!;
  const fraction = Math.abs(end - Math.min(1, Math.max(0, valueOf(value) / length)));
  change('Move notch', (panel) => (findEdge(panel, edge)!.edge.notches![index] = fraction));
}
</script>

<template>
  <PanelSection v-if="piece" :title="part ? TITLES[part.kind] : `${parts.length} points`">
    <TextField
      v-if="label"
      ref="text"
      label="Text"
      :model-value="label.text"
      @update:model-value="setLabel({ text: $event })"
    />
    <DimensionField
      v-for="(value, axis) in place"
      :key="axis"
      :label="'XY'[axis]"
      help="From the panel’s origin: a number, or a formula. Type = to see the names on offer."
      quantity="length"
      :model-value="value"
      @update:model-value="setCoordinate(axis, $event)"
    />
    <template v-if="label">
      <DimensionField
        label="Text height"
        quantity="length"
        :model-value="label.height ?? 0.01"
        @update:model-value="setLabel({ height: Math.max(0.001, valueOf($event)) })"
      />
      <DimensionField
        label="Text angle"
        quantity="angle"
        :model-value="label.angle ?? 0"
        @update:model-value="setLabel({ angle: valueOf($event) })"
      />
    </template>
    <template v-if="notch">
      <DimensionField
        v-for="(name, end) in ['From the start', 'From the end']"
        :key="name"
        :label="name"
        quantity="length"
        :model-value="Math.abs(end - notch.fraction) * notch.length"
        @update:model-value="setNotch(end, $event)"
      />
    </template>
    <MoveFields v-else-if="!editor.selected('edge').length" />
  </PanelSection>
</template>
