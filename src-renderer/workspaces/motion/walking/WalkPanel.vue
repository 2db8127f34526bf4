<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { wrapAngle } from '../../../../src-core/geometry/wrap-angle';
import { changeSource } from '../../../../src-core/motion/commands';
import type { Strip } from '../../../../src-core/motion/timeline';
import { cycleOf } from '../../../../src-core/motion/walking/gait';
import {
  styleParameters,
  walkSpeed,
  walkStyles,
  type Walk,
} from '../../../../src-core/motion/walking/schema';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useSettings } from '../../../stores/settings';
import { useMotionTab } from '../state';
import { footingAt } from './path';

const props = defineProps<{ strip: Strip<Walk> }>();
const [tab, settings] = [useMotionTab(), useSettings()];
const walk = computed(() => props.strip.source);
const change = (label: string, values: Partial<Walk>): Command => changeSource(label, props.strip, values);

const presets: Record<string, Walk['style']> = walkStyles;
const options = Object.keys(presets).map((label) => ({ value: label, label }));
const preset = computed(() =>
  Object.keys(presets).find((label) =>
    styleParameters.every(({ name }) => presets[label][name] === walk.value.style[name]),
  ),
);

const pace = computed(() => {
  if (!tab.rig?.isHumanoid) return '';
  const { duration } = cycleOf(walk.value.speed / tab.rig.hipHeight, walk.value.style.stride);
  return `${Math.round(120 / duration)} steps a minute, of ${settings.format((walk.value.speed * duration) / 2, 'length')} each.`;
});
const lastHeading = (): number => wrapAngle(footingAt(tab.endOf(props.strip)).heading);
</script>

<template>
  <PanelSection title="Walk">
    <ParameterSlider
      :parameter="walkSpeed"
      :model-value="walk.speed"
      :command="(speed) => change('Change speed', { speed })"
    />
    <p class="note">{{ pace }}</p>
    <SelectField
      label="Style"
      placeholder="Your own"
      :model-value="preset ?? ''"
      :options
      :command="(label) => change('Change walking style', { style: presets[label] })"
    />
    <SwitchField
      label="From standing"
      help="Otherwise it begins in full stride."
      :model-value="walk.starts"
      :command="(starts) => change('Change start', { starts })"
    />
    <SwitchField
      label="To standing"
      help="Otherwise it ends in full stride."
      :model-value="walk.stops"
      :command="(stops) => change('Change stop', { stops })"
    />
    <SwitchField
      v-if="walk.stops"
      label="Turn at the end"
      :model-value="walk.facing !== undefined"
      :command="(turns) => change('Change last turn', { facing: turns ? lastHeading() : undefined })"
    />
    <FieldRow
      v-if="walk.stops && walk.facing !== undefined"
      label="Facing"
      help="At 0° the figure faces the front; at 90°, its own left of that."
    >
      <NumberField
        label="Facing"
        quantity="angle"
        :minimum="-Math.PI"
        :maximum="Math.PI"
        :model-value="walk.facing"
        :command="(facing) => change('Change last turn', { facing })"
      />
    </FieldRow>
  </PanelSection>
  <PanelSection title="Walking style" collapsed>
    <ParameterSlider
      v-for="parameter in styleParameters"
      :key="parameter.name"
      :parameter
      :model-value="walk.style[parameter.name] ?? parameter.default"
      :command="
        (value) =>
          change(`Change ${parameter.label.toLowerCase()}`, {
            style: { ...walk.style, [parameter.name]: value },
          })
      "
    />
  </PanelSection>
</template>
