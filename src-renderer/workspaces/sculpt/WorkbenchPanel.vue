<script setup lang="ts">
import { watch } from 'vue';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import SelectField from '../../controls/SelectField.vue';
import SwitchField from '../../controls/SwitchField.vue';
import ActionButton from '../../shell/ActionButton.vue';
import { runAction } from '../../shell/actions';
import { useSettings } from '../../stores/settings';
import { useViewport } from '../../viewport/use-viewport';
import { copyFigureAction, magnifierAction, useAsBodyAction } from './actions';
import { useBrushOptions, zoomParameter } from './brush-options';
import { keyPresets } from './keys';
import { useSubject } from './subject';

const [options, settings, subject] = [useBrushOptions(), useSettings(), useSubject()];
const { magnifier } = useViewport();
const presets = (['blender', 'sculptgl'] as const).map((value) => ({
  value,
  label: keyPresets[value].label,
}));
watch(
  () => options.zoom,
  (zoom) => magnifier.lens.value && magnifier.setZoom(zoom),
);
</script>

<template>
  <PanelSection title="Workbench">
    <SwitchField
      label="Magnifier"
      help="A lens that you push about with the pointer. Every tool works through it. Z switches it."
      :model-value="magnifier.lens.value !== undefined"
      @update:model-value="runAction(magnifierAction)"
    />
    <ParameterSlider v-if="magnifier.lens.value" v-model="options.zoom" :parameter="zoomParameter" />
    <SwitchField
      v-model="subject.alone"
      label="Subject alone"
      help="Leave everything else out of the view."
    />
    <SwitchField
      v-model="subject.realSkin"
      label="Real skin"
      help="Show figures in their skin between strokes, unless there is a mask to show."
    />
    <SelectField
      v-model="settings.sculptKeys"
      label="Keys"
      help="Whose keys choose and size the brushes."
      :options="presets"
    />
    <ActionButton
      v-if="subject.recipe"
      :action="copyFigureAction"
      help="A free mesh takes dynamic topology and the polygon tools, but has no sliders or skeleton."
    />
    <ActionButton
      v-else-if="subject.mesh"
      :action="useAsBodyAction"
      help="The figure becomes this plain mesh, which can be measured and dressed."
    />
  </PanelSection>
</template>
