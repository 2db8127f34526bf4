<script setup lang="ts">
import { computed } from 'vue';
import { budgetParameter } from '../../../../src-core/hair/short/card-hair';
import { dryerParameters } from '../../../../src-core/hair/short/dryer';
import { counted } from '../../../../src-core/modelling/diagnosis';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import ActionButton from '../../../shell/ActionButton.vue';
import { useWorkspaces } from '../../../stores/workspaces';
import { addAction, selectedAreaAction, turnAction } from './actions';
import CardColourPanel from './CardColourPanel.vue';
import { dryerTool } from './dryer-tool';
import ShortHairPanel from './ShortHairPanel.vue';
import { cardLooks } from './staging';
import { useCards } from './state';

const cards = useCards();
const workspaces = useWorkspaces();
const mesh = computed(() => cardLooks.value.find(({ hair }) => hair.id === cards.hair?.id)?.mesh);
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
  <CardColourPanel v-if="cards.hair" :hair="cards.hair" />
</template>
