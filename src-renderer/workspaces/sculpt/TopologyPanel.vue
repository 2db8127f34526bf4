<script setup lang="ts">
import { strokeParameters } from '../../../src-core/sculpt/settings';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import SwitchField from '../../controls/SwitchField.vue';
import { runAction } from '../../shell/actions';
import { dynamicTopologyAction } from './actions';
import { useBrushOptions } from './brush-options';
import { useSubject } from './subject';

const [options, subject] = [useBrushOptions(), useSubject()];
</script>

<template>
  <PanelSection v-if="options.brush && subject.mesh" title="Topology">
    <SwitchField
      label="Dynamic"
      help="Brushes add triangles where they work, so the surface never runs out."
      :model-value="subject.mesh.dynamicTopology === true"
      @update:model-value="runAction(dynamicTopologyAction)"
    />
    <template v-if="subject.mesh.dynamicTopology">
      <ParameterSlider v-model="options.shared.detail" :parameter="strokeParameters.detail" />
      <SwitchField
        v-model="options.shared.collapse"
        label="Collapse edges"
        help="Also merge short edges. Switch it off to keep fine detail under a large brush."
      />
    </template>
  </PanelSection>
</template>
