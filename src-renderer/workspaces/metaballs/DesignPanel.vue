<script setup lang="ts">
import { computed } from 'vue';
import { metaballCommand } from '../../../src-core/metaballs/commands';
import { verticesAt } from '../../../src-core/sculpt/layers';
import PanelSection from '../../controls/PanelSection.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import ActionButton from '../../shell/ActionButton.vue';
import { isEnabled } from '../../shell/actions';
import { useSelection } from '../../stores/selection';
import { fitAction, fromNothingAction, presetActions, standAction } from './actions';
import { useMetaballTab } from './state';

const [tab, selection] = [useMetaballTab(), useSelection()];
const resolutions = computed(() =>
  ['Coarse', 'Medium', 'Fine'].map((label, value) => ({
    value,
    label,
    detail: `${verticesAt(value, tab.built?.figure?.shape.own?.pack.skinVertices).toLocaleString('en')} vertices`,
  })),
);
</script>

<template>
  <PanelSection :title="tab.design ? 'Design' : 'Start a design'">
    <p v-if="!tab.design" class="note">
      Build this body from skeleton, muscle and fat. Begin with a preset, with metaballs fitted to the figure
      as it is now, or with a single joint.
    </p>
    <div class="presets">
      <ActionButton v-for="action in presetActions" :key="action.label" :action />
    </div>
    <ActionButton
      :action="fitAction"
      help="Moves, turns and sizes the metaballs until their skin lies on the template figure that the design came from. It takes that figure’s skeleton, with no scalings."
    />
    <ActionButton
      :action="fromNothingAction"
      help="One joint with one metaball, for a creature of any kind."
    />
    <template v-if="tab.recipe">
      <ActionButton
        v-if="isEnabled(standAction)"
        :action="standAction"
        help="Puts its lowest point at height 0, where exports and props expect it."
      />
      <SelectField
        label="Resolution"
        help="How finely the skin’s patches are drawn and exported."
        :model-value="tab.recipe.resolution"
        :options="resolutions"
        :command="(resolution) => metaballCommand('Change resolution', tab.id, () => ({ resolution }))"
      />
      <SwitchField
        v-if="selection.character?.garments.length"
        label="Clothes"
        help="Shows them on the skin, and refits them as you work."
        :model-value="tab.clothes && tab.view === 'skin'"
        @update:model-value="(clothes) => tab.$patch({ clothes, view: 'skin' })"
      />
    </template>
  </PanelSection>
</template>

<style scoped>
.presets {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 4px;
}
</style>
