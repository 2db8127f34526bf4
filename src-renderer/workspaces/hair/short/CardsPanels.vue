<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { HairMaterial } from '../../../../src-core/hair/groom';
import { budgetParameter } from '../../../../src-core/hair/short/card-hair';
import { changeCardHair } from '../../../../src-core/hair/short/commands';
import { dryerParameters } from '../../../../src-core/hair/short/dryer';
import { counted } from '../../../../src-core/wording';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import ActionButton from '../../../shell/ActionButton.vue';
import { useWorkspaces } from '../../../stores/workspaces';
import { useChosenEntry } from '../chosen-entry';
import MaterialFields from '../MaterialFields.vue';
import { addAction, selectedAreaAction, turnAction } from './actions';
import { dryerTool } from './dryer-tool';
import ShortHairPanel from './ShortHairPanel.vue';
import { cardLooks } from './staging';
import { useCards } from './state';

const cards = useCards();
const workspaces = useWorkspaces();
const mesh = computed(() => cardLooks.value.find(({ hair }) => hair.id === cards.hair?.id)?.mesh);
const chosen = useChosenEntry(() => cards.hair?.materials.length ?? 1);

const replace = (next: HairMaterial): Command =>
  changeCardHair('Change hair colour', cards.hair!.id, ({ materials }) => (materials[chosen.value] = next));
</script>

<template>
  <PanelSection v-if="workspaces.tool === dryerTool" title="Hair dryer">
    <ParameterSlider
      v-for="parameter in dryerParameters"
      :key="parameter.name"
      v-model="cards.dryer[parameter.name]"
      :parameter
    />
  </PanelSection>
  <PanelSection title="Cards">
    <p class="note" role="status" aria-label="Cards">
      <template v-if="mesh"
        >{{ cards.hair!.name }}: {{ counted(mesh.triangles.length / 3, 'triangle') }}</template
      >
      <template v-else-if="!cards.hair">Outline an area of the scalp, or start from one of these.</template>
    </p>
    <ActionButton
      :action="{ ...addAction, label: 'Add short hair' }"
      help="Over the whole scalp. Other hair there is hidden."
    />
    <ActionButton v-if="selectedAreaAction.enabled!()" :action="selectedAreaAction" />
    <template v-if="turnAction.enabled!()">
      <ParameterSlider v-model="cards.budget" :parameter="{ ...budgetParameter, label: 'Budget' }" />
      <ActionButton
        :action="turnAction"
        help="The selected groom as it lies now. The groom is kept, and hidden."
      />
    </template>
  </PanelSection>
  <ShortHairPanel v-if="cards.hair && cards.strips" :id="cards.hair.id" :strips="cards.strips" />
  <PanelSection v-if="cards.hair" title="Card colour">
    <MaterialFields :material="cards.hair.materials[chosen]" :replace>
      <SelectField
        v-if="cards.hair.materials.length > 1"
        v-model="chosen"
        label="Material"
        :options="cards.hair.materials.map(({ name }, value) => ({ value, label: name }))"
      />
    </MaterialFields>
  </PanelSection>
</template>
