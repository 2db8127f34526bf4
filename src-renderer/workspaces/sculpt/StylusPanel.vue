<script setup lang="ts">
import { computed } from 'vue';
import { pressingBrushes, raisingBrushes, yieldParameter } from '../../../src-core/sculpt/pressing';
import { strokeParameters } from '../../../src-core/sculpt/settings';
import ColourField from '../../controls/ColourField.vue';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import { useHaptics } from '../../haptics/haptics';
import { useWorkspaces } from '../../stores/workspaces';
import { brushLooks } from './brush-looks';
import { radiusParameter, useBrushOptions } from './brush-options';
import { stylusTool, yieldForce } from './stylus';

const [haptics, options, workspaces] = [useHaptics(), useBrushOptions(), useWorkspaces()];
const isTool = computed(() => workspaces.tool === stylusTool);
const own = computed(() => options.own[options.lastBrush]);
const inverse = computed(() =>
  raisingBrushes.includes(options.lastBrush) ? 'Raise' : brushLooks[options.lastBrush].inverse,
);
const choices = pressingBrushes.map((value) => ({ value, label: brushLooks[value].label }));
</script>

<template>
  <PanelSection v-if="isTool || (options.brush && haptics.status.forceOn)" title="Stylus">
    <template v-if="isTool">
      <SelectField v-model="options.lastBrush" label="Brush" :options="choices" />
      <ParameterSlider v-model="options.radius" :parameter="radiusParameter" />
      <ParameterSlider v-model="own.strength" :parameter="strokeParameters.strength" />
      <ColourField
        v-if="options.lastBrush === 'paint'"
        v-model="options.colour"
        label="Colour"
        :swatches="[]"
      />
      <SwitchField v-if="inverse" v-model="own.invert" label="Invert" :help="`${inverse} instead.`" />
      <SwitchField
        v-model="options.shared.symmetry"
        label="X symmetry"
        help="Repeat each stroke on the subject’s other side."
      />
    </template>
    <ParameterSlider v-model="yieldForce" :parameter="yieldParameter" />
  </PanelSection>
</template>
