<script setup lang="ts">
import { computed, onUnmounted } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { changeSource } from '../../../../src-core/motion/commands';
import {
  constraints,
  correctionParameters,
  type Correction,
} from '../../../../src-core/motion/correction/schema';
import { placeJoints } from '../../../../src-core/motion/posture';
import type { Strip } from '../../../../src-core/motion/timeline';
import { inWords } from '../../../../src-core/wording';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useSelection } from '../../../stores/selection';
import { holdGizmo } from '../../../viewport/hold-gizmo';
import { postureAt } from '../adding';
import { jointOptions } from '../joints';
import { useMotionTab } from '../state';

/** Mounted anew for each strip, and holds the gizmo while no joint or prop wants it. */
const props = defineProps<{ strip: Strip<Correction> }>();
const [tab, selection] = [useMotionTab(), useSelection()];
const correction = computed(() => props.strip.source);
const change = (label: string, values: Partial<Correction>): Command =>
  changeSource(label, props.strip, values);

const joints = computed(jointOptions);
const kinds = constraints.map((value) => ({ value, label: `${inWords(value)} the point` }));

/** The point goes to the new joint, so that the figure is not torn across. */
function changeJoint(joint: string): Command {
  const placed = placeJoints(tab.rig!, postureAt(props.strip.start + correction.value.ease));
  return change('Change joint', { joint, position: placed[tab.rig!.index(joint)].position.toArray() });
}

onUnmounted(
  holdGizmo({
    label: 'Move constraint',
    modes: ['translate'],
    placement: () =>
      selection.prop || selection.current?.kind === 'joint'
        ? undefined
        : { position: correction.value.position, quaternion: [0, 0, 0, 1] },
    drag:
      () =>
      ({ position }) =>
        change('Move constraint', { position }),
  }),
);
</script>

<template>
  <PanelSection title="Constraint">
    <SelectField label="Keep" :model-value="correction.joint" :options="joints" :command="changeJoint" />
    <SelectField
      label="Where"
      help="Left and ahead are those of a figure that faces the front."
      :model-value="correction.constraint"
      :options="kinds"
      :command="(constraint) => change('Change constraint', { constraint })"
    />
    <VectorField
      label="Point"
      quantity="length"
      :model-value="correction.position"
      :command="(position) => change('Move constraint', { position })"
    />
    <ParameterSlider
      v-for="parameter in correctionParameters"
      :key="parameter.name"
      :parameter
      :model-value="correction[parameter.name]"
      :command="(value) => change('Change constraint', { [parameter.name]: value })"
    />
    <SwitchField
      label="Whole body"
      help="Lets the trunk and the legs help. The feet keep to their steps either way."
      :model-value="correction.wholeBody"
      :command="(wholeBody) => change('Change constraint', { wholeBody })"
    />
  </PanelSection>
</template>
