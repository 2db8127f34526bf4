<script setup lang="ts">
import { Move3d, Spool } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { garmentCommand, resew } from '../../../src-core/dressing/commands';
import { spacingParameter } from '../../../src-core/dressing/garment';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import SwitchField from '../../controls/SwitchField.vue';
import { currentGarment as garment } from '../../stores/current-garment';
import { useDocument } from '../../stores/document';
import PiecesPreview from './PiecesPreview.vue';
import { arrangePanels, sew } from './wearing';

const document = useDocument();
const id = computed(() => garment.value!.id);

const setSpacing = (value: number): Command =>
  garmentCommand('Change mesh spacing', id.value, (draft) => (draft.spacing = value));

const sewInAir = (inAir: boolean): Command =>
  resew(inAir ? 'Sew in the air' : 'Sew on the body', id.value, { inAir });
</script>

<template>
  <PanelSection v-if="garment" title="Tailoring">
    <PiecesPreview :garment />
    <ParameterSlider :parameter="spacingParameter" :model-value="garment.spacing" :command="setSpacing" />
    <SwitchField
      label="Sew in the air"
      help="Sews it beside the figure, and hangs it on two pins."
      :model-value="garment.inAir ?? false"
      :command="sewInAir"
    />
    <div class="row">
      <PushButton
        v-if="garment.unsewn"
        label="Reset places"
        :disabled="!Object.keys(garment.moves).length"
        @click="document.execute(resew('Reset places', id, { moves: {} }))"
      />
      <PushButton
        v-else
        label="Arrange panels"
        help="Takes the seams out, so that you can move the panels."
        :icon="Move3d"
        @click="arrangePanels(garment)"
      />
      <PushButton
        :label="garment.unsewn ? 'Sew' : 'Sew again'"
        :icon="Spool"
        :primary="garment.unsewn"
        @click="sew(garment)"
      />
    </div>
  </PanelSection>
</template>
