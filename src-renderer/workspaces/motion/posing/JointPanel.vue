<script setup lang="ts">
import { Pin, RotateCcw } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Parameter } from '../../../../src-core/document/parameter';
import type { Vector } from '../../../../src-core/geometry/mesh';
import type { JointAngles } from '../../../../src-core/motion/anatomy';
import { copyPosture, standingPosture, type Posture } from '../../../../src-core/motion/posture';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useDocument } from '../../../stores/document';
import { jointOptions } from '../joints';
import { useMotionTab } from '../state';
import KeyButtons from './KeyButtons.vue';
import { usePosing } from './state';
import { selectJoint } from './tools';

const ANGLES = [
  ['Flexion', 'Bends it, from the neutral stance: upright, with the arms hanging.'],
  ['Abduction', 'Swings a limb outwards, and the trunk to its left.'],
  ['Twist', 'Turns a limb outwards about its length, and the trunk to its left.'],
];
const SCOPES = [
  { value: 'changed', label: 'Changed joints' },
  { value: 'selected', label: 'Selected joint' },
  { value: 'whole', label: 'Whole pose' },
] as const;

const [tab, posing] = [useMotionTab(), usePosing()];
const options = computed(jointOptions);
const index = computed(() => (posing.joint ? tab.rig!.index(posing.joint) : -1));
const angles = computed(() => tab.rig!.anatomy.angles(index.value, posing.posture!.rotations[index.value]));

/** One for each way in which the joint can turn. */
const sliders = computed(() =>
  tab.rig!.anatomy.ranges(index.value).flatMap(([minimum, maximum], axis) => {
    const [label, help] = ANGLES[axis];
    const parameter: Parameter = {
      name: label,
      label,
      help,
      quantity: 'angle',
      minimum,
      maximum,
      default: 0,
    };
    return maximum > minimum ? { axis, parameter } : [];
  }),
);

function edit(label: string, change: (draft: Posture) => void): Command {
  const posture = copyPosture(posing.posture!);
  change(posture);
  return posing.change(label, posture);
}

const turn = (axis: number, angle: number): Command =>
  edit('Turn joint', ({ rotations }) => {
    rotations[index.value] = tab.rig!.anatomy.rotation(
      index.value,
      angles.value.with(axis, angle) as JointAngles,
    );
  });
const move = (to: Vector): Command => edit('Move figure', ({ shift }) => shift.fromArray(to));
const reset = (): Command =>
  edit('Reset joint', ({ rotations }) =>
    rotations[index.value].copy(standingPosture(tab.rig!).rotations[index.value]),
  );
</script>

<template>
  <PanelSection v-if="tab.rig" title="Pose">
    <template #actions><KeyButtons /></template>
    <SelectField
      label="Joint"
      placeholder="None"
      :model-value="posing.joint ?? ''"
      :options
      @update:model-value="selectJoint"
    >
      <template v-if="posing.joint">
        <PushButton
          label="Pin"
          help="A pinned joint stays put while another is dragged."
          shortcut="Shift+P"
          :icon="Pin"
          icon-only
          :pressed="posing.pins.includes(posing.joint)"
          @click="posing.togglePin(posing.joint)"
        />
        <PushButton label="Reset joint" :icon="RotateCcw" icon-only @click="useDocument().execute(reset())" />
      </template>
    </SelectField>
    <template v-if="posing.joint">
      <ParameterSlider
        v-for="{ axis, parameter } in sliders"
        :key="`${posing.joint} ${axis}`"
        :parameter
        :model-value="angles[axis]"
        :command="(angle) => turn(axis, angle)"
      />
      <VectorField
        v-if="index === 0"
        label="Offset"
        help="How far the figure is from where it rests."
        quantity="length"
        :minimum="-1000"
        :maximum="1000"
        :model-value="posing.posture!.shift.toArray()"
        :command="move"
      />
    </template>
    <SwitchField
      v-model="posing.wholeBody"
      label="Whole body"
      help="Trunk and legs follow a dragged joint. Off, only its own limb does."
    />
    <SelectField v-model="posing.scope" label="Key" help="What Insert key records." :options="SCOPES" />
  </PanelSection>
  <PanelSection v-else title="Pose">
    <p class="note">This body has no skeleton, so it cannot be posed.</p>
  </PanelSection>
</template>
