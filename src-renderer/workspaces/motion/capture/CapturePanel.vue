<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { capturedFrames, jointCount } from '../../../../src-core/motion/capture/captured';
import { upAxes, type Capture } from '../../../../src-core/motion/capture/schema';
import { changeSource } from '../../../../src-core/motion/commands';
import type { Strip } from '../../../../src-core/motion/timeline';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useMotionTab } from '../state';
import MappingSection from './MappingSection.vue';

const PLACEMENTS = [
  { value: 'figure', label: 'From the figure' },
  { value: 'recorded', label: 'As recorded' },
  { value: 'inPlace', label: 'In place' },
] as const;
const UP_AXES = upAxes.map((value) => ({ value, label: value.toUpperCase().replace('-', '−') }));
const SWITCHES = [
  {
    key: 'clearArms',
    label: 'Clear arms',
    help: 'Swings the upper arms out of a larger trunk, and turns the forearms back.',
  },
  { key: 'plantFeet', label: 'Plant feet', help: 'Stops a sole from sliding while it is on the floor.' },
  {
    key: 'balance',
    label: 'Keep balance',
    help: 'Leans, so that the zero moment point is no further from the feet than in the source.',
  },
] as const;

const props = defineProps<{ strip: Strip<Capture> }>();
const tab = useMotionTab();
const capture = computed(() => props.strip.source);
const frames = computed(() => capturedFrames(capture.value.motion));
const rate = computed(() => Number((1 / capture.value.motion.frameTime).toFixed(1)));
const change = (label: string, values: Partial<Capture>): Command => changeSource(label, props.strip, values);
</script>

<template>
  <PanelSection title="Clip">
    <p class="note">{{ jointCount(capture.motion) }} joints, {{ frames }} frames at {{ rate }} a second</p>
    <SelectField
      label="Travel"
      help="It sets out from where the figure stands, happens where it was recorded, or goes nowhere."
      :model-value="capture.placement"
      :options="PLACEMENTS"
      :command="(placement) => change('Change travel', { placement })"
    />
    <SelectField
      label="Up axis"
      help="The file’s vertical. Change it if the figure lies on its side."
      :model-value="capture.up"
      :options="UP_AXES"
      :command="(up) => change('Change up axis', { up })"
    />
    <FieldRow
      label="Skip frames"
      help="Frames at its start that are no part of the motion, such as a T-pose."
    >
      <NumberField
        label="Skip frames"
        quantity="count"
        :model-value="capture.skip"
        :minimum="0"
        :maximum="frames - 1"
        :command="(skip) => change('Skip frames', { skip: Math.round(skip) })"
      />
    </FieldRow>
  </PanelSection>
  <PanelSection title="Retargeting">
    <SwitchField
      v-for="{ key, label, help } in SWITCHES"
      :key
      :label
      :help
      :model-value="capture[key]"
      :command="(on) => change(`Switch “${label}”`, { [key]: on })"
    />
    <p v-for="note in tab.animation?.strips[strip.id]?.notes" :key="note" class="note">{{ note }}</p>
  </PanelSection>
  <MappingSection :strip />
</template>
