<script setup lang="ts">
import { FlipHorizontal2, RotateCcw } from '@lucide/vue';
import { computed } from 'vue';
import { setPose, turnJoint } from '../../../src-core/body/commands';
import { isRestPose, mirrorPose } from '../../../src-core/body/pose';
import { posePresets, presetPose, type PosePreset } from '../../../src-core/body/pose-presets';
import type { Command } from '../../../src-core/document/command';
import type { Vector } from '../../../src-core/geometry/mesh';
import { inWords } from '../../../src-core/wording';
import PanelSection from '../../controls/PanelSection.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import VectorField from '../../controls/VectorField.vue';
import { useDocument } from '../../stores/document';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';
import { useBodyTab } from './state';

const tab = useBodyTab();
const { execute } = useDocument();
const joints = computed(() => tab.built?.body.skeleton?.joints ?? []);
const options = computed(() =>
  joints.value.map(({ name, label }) => ({ value: name, label: label ?? inWords(name) })),
);

const presets = computed(() =>
  joints.value.some(({ name }) => /^leftUpper(Arm|Leg)$/.test(name)) ? posePresets : [],
);

const turn = (angles: Vector): Command => turnJoint(tab.id, tab.joint!, angles, tab.bothSides);
const usePreset = (preset: PosePreset): void =>
  void execute(setPose(`Pose: ${preset.label.toLowerCase()}`, tab.id, presetPose(joints.value, preset)));

function choose(id: string): void {
  useWorkspaces().useTool('pose');
  useSelection().select({ kind: 'joint', id, character: tab.id });
}
</script>

<template>
  <PanelSection v-if="joints.length" title="Pose">
    <template v-if="!isRestPose(tab.pose)" #actions>
      <PushButton
        label="Mirror pose"
        :icon="FlipHorizontal2"
        icon-only
        @click="execute(setPose('Mirror pose', tab.id, mirrorPose(tab.pose)))"
      />
    </template>
    <div class="presets">
      <PushButton label="Rest" @click="execute(setPose('Reset pose', tab.id, {}))" />
      <PushButton
        v-for="preset in presets"
        :key="preset.label"
        :label="preset.label"
        @click="usePreset(preset)"
      />
    </div>
    <SelectField
      label="Joint"
      placeholder="None"
      :model-value="tab.joint ?? ''"
      :options
      @update:model-value="choose"
    >
      <PushButton
        v-if="tab.joint"
        label="Reset joint"
        :icon="RotateCcw"
        icon-only
        @click="execute(turn([0, 0, 0]))"
      />
    </SelectField>
    <template v-if="tab.joint">
      <VectorField
        label="Rotation"
        quantity="angle"
        :minimum="-Math.PI"
        :maximum="Math.PI"
        :model-value="tab.pose[tab.joint] ?? [0, 0, 0]"
        :command="turn"
      />
      <SwitchField
        v-model="tab.bothSides"
        label="Both sides"
        help="Turning a joint also turns its opposite."
      />
    </template>
  </PanelSection>
  <PanelSection v-else-if="tab.built && useWorkspaces().tool?.id === 'pose'" title="Pose">
    <p class="note">This body has no skeleton, so it cannot be posed.</p>
  </PanelSection>
</template>

<style scoped>
.presets {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 4px;
  margin-bottom: 4px;
}
</style>
