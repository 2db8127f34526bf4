<script setup lang="ts">
import { computed } from 'vue';
import { recipeCommand, replaceBody } from '../../../src-core/body/commands';
import {
  appearanceParameters,
  BROW_STYLES,
  buildParameters,
  colourParts,
} from '../../../src-core/body/parameters';
import { faceShapes, figureShapes } from '../../../src-core/body/parameters';
import { templateRecipeOf } from '../../../src-core/body/recipe';
import type { Command } from '../../../src-core/document/command';
import { isHuman } from '../../../src-core/metaballs/humanoid';
import ColourField from '../../controls/ColourField.vue';
import PanelSection from '../../controls/PanelSection.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import { useDocument } from '../../stores/document';
import { useWorkspaces } from '../../stores/workspaces';
import PhotoSection from './photo/PhotoSection.vue';
import { rigMesh } from './scan/actions';
import ScanPanel from './scan/ScanPanel.vue';
import { useScanTab } from './scan/state';
import SizeSection from './SizeSection.vue';
import SliderSection from './SliderSection.vue';
import { useBodyTab } from './state';

const tab = useBodyTab();
const scan = useScanTab();
const hasFace = computed(() => tab.recipe?.kind !== 'metaballs' || isHuman(tab.recipe.design.joints));
const useTemplate = (): void =>
  useDocument().execute(replaceBody('Use the template body', tab.id, templateRecipeOf(tab.recipe)));

type ColourPart = (typeof colourParts)[number];
const swatches: Record<ColourPart['name'], string[]> = {
  eyeColour: ['#3d2a1e', '#6b4a2b', '#667355', '#617b92', '#7b8184'],
  hairColour: ['#1f1c1b', '#3d2f27', '#74432c', '#a3856a', '#aaa8a4'],
  baseLayerColour: ['#1f2024', '#55575d', '#7b8794', '#b89c88', '#e4e1db'],
};
const browStyles = Array.from({ length: BROW_STYLES }, (_, i) => ({ value: i + 1, label: `Style ${i + 1}` }));

const setColour = ({ name, label }: ColourPart, colour: string): Command =>
  recipeCommand(`Change colour of ${label.toLowerCase()}`, tab.id, ({ colours }) => (colours[name] = colour));
const setBrows = (style: number): Command =>
  recipeCommand('Change brows', tab.id, (recipe) => (recipe.browStyle = style));
</script>

<template>
  <template v-if="tab.recipe">
    <template v-if="tab.recipe.kind === 'template'">
      <SizeSection />
      <SliderSection title="Build" section="shape" :parameters="buildParameters" />
      <SliderSection title="Figure" section="shape" :parameters="figureShapes" collapsed />
      <PhotoSection />
    </template>
    <PanelSection v-else title="Metaball body">
      <p class="note">Its build comes from its skeleton, muscle and fat.</p>
      <PushButton label="Edit its metaballs" @click="useWorkspaces().open('metaballs')" />
      <PushButton label="Use the template body" @click="useTemplate" />
    </PanelSection>
    <SliderSection v-if="hasFace" title="Face" section="shape" :parameters="faceShapes" collapsed />
    <SliderSection title="Skin and hair" section="appearance" :parameters="appearanceParameters">
      <SelectField
        label="Brows"
        :model-value="tab.recipe.browStyle"
        :options="browStyles"
        :command="setBrows"
      />
      <ColourField
        v-for="part in colourParts"
        :key="part.name"
        :label="part.label"
        :model-value="tab.recipe.colours[part.name]"
        :swatches="swatches[part.name]"
        :command="(colour) => setColour(part, colour)"
      />
    </SliderSection>
  </template>
  <ScanPanel v-else-if="scan.recipe">
    <PushButton label="Use the template body" @click="useTemplate" />
  </ScanPanel>
  <PanelSection v-else-if="tab.id" title="Mesh body">
    <p class="note">A plain mesh has no sliders and no skeleton. Its tapes are estimated from its shape.</p>
    <PushButton
      label="Rig it"
      primary
      help="Finds its joints and skins it, so that it can pose and walk."
      @click="rigMesh"
    />
    <PushButton label="Use the template body" @click="useTemplate" />
  </PanelSection>
</template>
