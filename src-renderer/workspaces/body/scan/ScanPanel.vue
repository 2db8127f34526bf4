<script setup lang="ts">
import { computed } from 'vue';
import { boundsOf } from '../../../../src-core/body/vectors';
import type { Command } from '../../../../src-core/document/command';
import { setUnit } from '../../../../src-core/scan/edits';
import { scanUnits } from '../../../../src-core/scan/upright';
import { inWords } from '../../../../src-core/wording';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useWorkspaces } from '../../../stores/workspaces';
import { useBodyTab } from '../state';
import { findJointsAgain } from './actions';
import { useScanTab } from './state';

const [SHORTEST, TALLEST] = [0.3, 6];
const [tab, scan, workspaces] = [useBodyTab(), useScanTab(), useWorkspaces()];
const recipe = computed(() => scan.recipe!);
const stature = computed(() => boundsOf(recipe.value.positions).high[1]);
const inFile = computed(() => stature.value / recipe.value.rig.unit);
const triangles = computed(() =>
  ((recipe.value.detail ?? recipe.value).triangles.length / 3).toLocaleString('en'),
);
const unitOptions = computed(() =>
  Object.entries(scanUnits)
    .filter(([, unit]) => inFile.value * unit >= SHORTEST && inFile.value * unit <= TALLEST)
    .map(([name, unit]) => ({ value: unit, label: inWords(name) })),
);
const setStature = (height: number): Command => setUnit(tab.id, height / inFile.value);
</script>

<template>
  <PanelSection title="Scan">
    <p class="note">
      {{ triangles }} triangles on {{ recipe.rig.joints.length }} joints{{ recipe.rig.own && ' of its own' }}.
    </p>
    <SelectField
      label="Unit"
      help="What the numbers in its file are."
      placeholder="Other"
      :model-value="recipe.rig.unit"
      :options="unitOptions"
      :command="(unit) => setUnit(tab.id, unit)"
    />
    <FieldRow label="Height" help="Scales the whole scan, as one from photographs needs.">
      <NumberField
        label="Scan height"
        quantity="length"
        :model-value="stature"
        :minimum="SHORTEST"
        :maximum="TALLEST"
        :command="setStature"
      />
    </FieldRow>
    <div class="pairs">
      <PushButton label="Correct joints" @click="workspaces.useTool('joints')" />
      <PushButton label="Paint weights" @click="workspaces.useTool('weights')" />
      <PushButton
        label="Turn round"
        help="For a scan whose back was taken for its front. Its joints are found again."
        @click="findJointsAgain(true)"
      />
      <PushButton
        label="Find joints again"
        help="In place of its joints, bands and weights as they are."
        @click="findJointsAgain(false)"
      />
    </div>
    <slot />
  </PanelSection>
</template>

<style scoped>
.pairs {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 6px;
}
</style>
