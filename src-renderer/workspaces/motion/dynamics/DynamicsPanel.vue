<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { changeSource } from '../../../../src-core/motion/commands';
import { dynamicsParameters, type Dynamics } from '../../../../src-core/motion/dynamics/schema';
import type { Strip } from '../../../../src-core/motion/timeline';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import { labelOf } from '../joints';
import { useMotionTab } from '../state';

const LIMBS: Record<string, string> = {
  leftUpperArm: 'Left arm',
  rightUpperArm: 'Right arm',
  leftUpperLeg: 'Left leg',
  rightUpperLeg: 'Right leg',
  neck: 'Head and neck',
  spine: 'Upper body',
};
const WHOLE = 'whole body';

const props = defineProps<{ strip: Strip<Dynamics> }>();
const tab = useMotionTab();
const branches = computed(() => {
  const names = tab.rig?.joints.slice(1).map(({ name }) => name) ?? [];
  return [
    { value: WHOLE, label: 'Whole body' },
    ...Object.entries(LIMBS).flatMap(([value, label]) => (names.includes(value) ? { value, label } : [])),
    ...names.filter((name) => !(name in LIMBS)).map((value) => ({ value, label: labelOf(value) })),
  ];
});
const parameters = computed(() =>
  Object.values(dynamicsParameters).filter(({ name }) => name !== 'push' || !props.strip.source.joint),
);
const change = (label: string, values: Partial<Dynamics>): Command =>
  changeSource(label, props.strip, values);
</script>

<template>
  <PanelSection title="Dynamics">
    <SelectField
      label="Lets go"
      help="This joint and all that hangs from it fall under gravity. The rest of the body carries them."
      :model-value="strip.source.joint ?? WHOLE"
      :options="branches"
      placeholder="A missing joint"
      :command="(joint) => change('Change what lets go', { joint: joint === WHOLE ? undefined : joint })"
    />
    <ParameterSlider
      v-for="parameter in parameters"
      :key="parameter.name"
      :parameter
      :model-value="strip.source[parameter.name]"
      :command="(value) => change(`Change ${parameter.label.toLowerCase()}`, { [parameter.name]: value })"
    />
  </PanelSection>
</template>
