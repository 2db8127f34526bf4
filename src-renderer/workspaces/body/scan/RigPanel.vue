<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { bandParameter, scanCommand, setBand, setJoints, withJointAt } from '../../../../src-core/scan/edits';
import { brushParameters } from '../../../../src-core/scan/weight-stroke';
import { inWords } from '../../../../src-core/wording';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useDocument } from '../../../stores/document';
import { useWorkspaces } from '../../../stores/workspaces';
import { useBodyTab } from '../state';
import { HEAT } from './staging';
import { useScanTab } from './state';
import { chooseJoint } from './tools';

const [tab, scan, workspaces] = [useBodyTab(), useScanTab(), useWorkspaces()];
const painting = computed(() => workspaces.tool?.id === 'weights');
const options = computed(() =>
  scan.joints!.map(({ name, label }) => ({ value: name, label: label ?? inWords(name) })),
);
const actions = (['add', 'subtract', 'smooth'] as const).map((value) => ({
  value,
  label: inWords(value),
}));

const moveTo = (position: Vector): Command =>
  setJoints(tab.id, withJointAt(scan.joints!, scan.joint!.name, position, scan.mirrored));
const clearPaint = (): void =>
  void useDocument().execute(scanCommand('Clear painted weights', tab.id, ({ rig }) => delete rig.painted));
</script>

<template>
  <PanelSection :title="painting ? 'Weights' : 'Joints'">
    <p v-if="!scan.recipe || !scan.joint" class="note">
      This tool is for a scan. Drop an OBJ, PLY, STL, GLB or FBX of a standing person on the window.
    </p>
    <template v-else>
      <SelectField label="Joint" :model-value="scan.joint.name" :options @update:model-value="chooseJoint" />
      <SwitchField v-model="scan.mirrored" label="Both sides" help="Does the same on the other side." />
      <VectorField
        v-if="!painting"
        label="Position"
        quantity="length"
        :model-value="scan.joint.position"
        :minimum="-10"
        :maximum="10"
        :command="moveTo"
      />
      <ParameterSlider
        v-if="scan.joint.band"
        :parameter="bandParameter"
        :model-value="scan.joint.band"
        :command="(band) => setBand(tab.id, scan.joint!.name, band, scan.mirrored)"
      />
      <template v-if="painting">
        <SelectField v-model="scan.brush.action" label="Brush" :options="actions" />
        <ParameterSlider
          v-for="parameter in brushParameters"
          :key="parameter.name"
          v-model="scan.brush[parameter.name]"
          :parameter
        />
        <div class="heat">
          Stays <span :style="{ background: `linear-gradient(to right, ${HEAT.join()})` }" /> Follows
        </div>
        <PushButton label="Clear paint" :disabled="!scan.recipe.rig.painted" @click="clearPaint" />
      </template>
    </template>
  </PanelSection>
</template>

<style scoped>
.heat {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 4px 0;
  color: var(--text-soft);
}

.heat span {
  flex: 1;
  height: 8px;
  border-radius: 4px;
}
</style>
