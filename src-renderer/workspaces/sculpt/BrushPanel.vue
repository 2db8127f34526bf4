<script setup lang="ts">
import { computed } from 'vue';
import { brushes } from '../../../src-core/sculpt/brushes';
import { strokeParameters, strokeSettings, type Falloff } from '../../../src-core/sculpt/settings';
import ColourField from '../../controls/ColourField.vue';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import ActionButton from '../../shell/ActionButton.vue';
import { maskActions } from './actions';
import { brushLooks } from './brush-looks';
import { radiusParameter, useBrushOptions } from './brush-options';

const options = useBrushOptions();
const own = computed(() => options.own[options.lastBrush]);
const look = computed(() => brushLooks[options.lastBrush]);
const trails = computed(() => brushes[options.lastBrush].handling === 'trail');
const strength = computed(() => ({
  ...strokeParameters.strength,
  default: strokeSettings(options.lastBrush, 1).strength,
}));

const falloffs: { value: Falloff; label: string }[] = [
  { value: 'smooth', label: 'Smooth' },
  { value: 'dome', label: 'Dome' },
  { value: 'sharp', label: 'Sharp' },
  { value: 'linear', label: 'Linear' },
  { value: 'flat', label: 'Flat' },
];
const pressures = [
  { value: 'strength', label: 'Sets strength' },
  { value: 'radius', label: 'Sets radius' },
  { value: 'both', label: 'Sets both' },
  { value: 'nothing', label: 'Is ignored' },
] as const;
const swatches = ['#c8553d', '#e0a458', '#5b8e7d', '#3d5a80', '#2b2118', '#ffffff'];
</script>

<template>
  <template v-if="options.brush">
    <PanelSection :title="`${look.label} brush`">
      <ParameterSlider v-model="options.radius" :parameter="radiusParameter" />
      <ParameterSlider v-model="own.strength" :parameter="strength" />
      <ColourField v-if="options.brush === 'paint'" v-model="options.colour" label="Colour" :swatches />
      <SelectField
        v-model="own.falloff"
        label="Falloff"
        help="How the brush fades from its centre to its rim."
        :options="falloffs"
      />
      <SwitchField
        v-if="look.inverse"
        v-model="own.invert"
        label="Invert"
        :help="`${look.inverse} instead.`"
      />
      <SwitchField
        v-model="options.shared.symmetry"
        label="X symmetry"
        help="Repeat each stroke on the subject’s other side."
      />
      <div v-if="options.brush === 'mask'" class="row">
        <ActionButton v-for="action in maskActions" :key="action.label" :action />
      </div>
    </PanelSection>
    <PanelSection title="Stroke" collapsed>
      <ParameterSlider v-if="trails" v-model="own.spacing" :parameter="strokeParameters.spacing" />
      <ParameterSlider v-model="options.steadiness" :parameter="strokeParameters.steadiness" />
      <SelectField
        v-if="trails"
        v-model="options.shared.pressure"
        label="Pen pressure"
        :options="pressures"
      />
      <SwitchField
        v-model="own.frontFacesOnly"
        label="Front faces only"
        help="Leave the far side of a thin part, such as an ear, alone."
      />
    </PanelSection>
  </template>
</template>
