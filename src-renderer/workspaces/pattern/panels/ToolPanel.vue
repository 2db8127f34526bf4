<script setup lang="ts">
import { computed } from 'vue';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useWorkspaces } from '../../../stores/workspaces';
import { curveKinds, notchKinds, options } from '../tools/options';
import DimensionField from './DimensionField.vue';
import PictureFields from './PictureFields.vue';
import TextField from './TextField.vue';
import WalkFields from './WalkFields.vue';

const SHAPES = ['line', 'rectangle', 'circle'];
const WITH_OPTIONS = [
  ...SHAPES,
  'curve',
  'guide',
  'dart',
  'pivot',
  'spread',
  'pleat',
  'gather',
  'notch',
  'label',
  'walk',
  'picture',
];

const workspaces = useWorkspaces();
const id = computed(() => workspaces.tool?.id ?? '');

const insides = computed((): { value: typeof options.inside; label: string }[] => [
  { value: 'line', label: 'An internal line' },
  { value: 'hole', label: 'A hole' },
  ...(id.value === 'line' ? [] : [{ value: 'panel' as const, label: 'A new panel' }]),
]);
const guides = [
  { value: 'parallel', label: 'Parallel' },
  { value: 'perpendicular', label: 'Perpendicular' },
] as const;
const openings = [
  { value: 'dart', label: 'A new dart' },
  { value: 'flare', label: 'Flare: no dart' },
] as const;
const pleats = [
  { value: 'knife', label: 'Knife' },
  { value: 'reversed', label: 'Knife, the other way' },
  { value: 'inverted box', label: 'Inverted box' },
] as const;
</script>

<template>
  <PanelSection v-if="WITH_OPTIONS.includes(id)" :title="`${workspaces.tool!.label} tool`">
    <SelectField
      v-if="SHAPES.includes(id)"
      v-model="options.inside"
      label="In a panel"
      help="What a closed shape becomes."
      placeholder="An internal line"
      :options="insides"
    />
    <SelectField
      v-if="id === 'curve'"
      v-model="options.curve"
      label="Bends into"
      :options="curveKinds.slice(1)"
    />
    <SelectField v-if="id === 'guide'" v-model="options.guide" label="To the edge" :options="guides" />
    <DimensionField v-if="id === 'dart'" v-model="options.dartWidth" label="Dart width" quantity="length" />
    <template v-if="id === 'pivot'">
      <SelectField v-model="options.pivotInto" label="Opens as" :options="openings" />
      <FieldRow label="Share closed"
        ><NumberField
          v-model="options.pivotShare"
          label="Share closed"
          quantity="fraction"
          :minimum="0.05"
          :maximum="1"
      /></FieldRow>
    </template>
    <template v-if="id === 'spread'">
      <DimensionField v-model="options.spreadWidth" label="Spread by" quantity="length" />
      <SwitchField
        v-model="options.spreadEvenly"
        label="At both ends"
        help="An even strip, in place of a wedge."
      />
    </template>
    <template v-if="id === 'pleat'">
      <SelectField v-model="options.pleat" label="Pleat" :options="pleats" />
      <DimensionField
        v-model="options.pleatDepth"
        label="Pleat depth"
        help="Each fold takes twice this much cloth."
        quantity="length"
      />
    </template>
    <FieldRow v-if="id === 'gather'" label="Fullness" help="How many times as long the edge becomes.">
      <NumberField
        v-model="options.fullness"
        label="Fullness"
        quantity="number"
        :minimum="1.05"
        :maximum="4"
      />
    </FieldRow>
    <SelectField v-if="id === 'notch'" v-model="options.notch" label="Cut as" :options="notchKinds" />
    <TextField v-if="id === 'label'" v-model="options.label" label="New text" />
    <WalkFields v-if="id === 'walk'" />
    <PictureFields v-if="id === 'picture'" />
  </PanelSection>
</template>
