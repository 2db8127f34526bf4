<script setup lang="ts">
import { Color } from 'three';
import type { Command } from '../../../src-core/document/command';
import { meanColour } from '../../../src-core/hair/colour';
import { materialParameters, type HairMaterial } from '../../../src-core/hair/groom';
import { materialLibrary } from '../../../src-core/hair/styles';
import ColourField from '../../controls/ColourField.vue';
import HoverTip from '../../controls/HoverTip.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import { useDocument } from '../../stores/document';

// The colour of strands or of cards. The slot is for choosing among their materials.
defineProps<{ material: HairMaterial; replace: (next: HairMaterial) => Command }>();

const DYES = ['#ffffff', '#f08fb0', '#c8402f', '#8e62d9', '#4f8fe0', '#45b59b'];
const document = useDocument();
const swatchOf = (each: HairMaterial): string => new Color(...meanColour(each)).getStyle();
</script>

<template>
  <div class="swatches">
    <HoverTip v-for="each in materialLibrary" :key="each.name" :label="each.name">
      <button
        type="button"
        :aria-label="each.name"
        :style="{ background: swatchOf(each) }"
        @click="document.execute(replace(each))"
      />
    </HoverTip>
  </div>
  <slot />
  <ParameterSlider
    v-for="parameter in materialParameters"
    :key="parameter.name"
    :parameter
    :model-value="material[parameter.name]"
    :command="(value) => replace({ ...material, [parameter.name]: value })"
  />
  <ColourField
    label="Dye"
    help="Tints what the melanin leaves, so it shows best on light hair. White is none."
    :model-value="material.dye ?? DYES[0]"
    :swatches="DYES"
    :command="(dye) => replace({ ...material, dye })"
  />
</template>

<style scoped>
.swatches {
  display: flex;
  gap: 4px;
  margin-bottom: 2px;
}

.swatches button {
  flex: 1;
  height: 22px;
  border-radius: var(--radius);
  box-shadow: inset 0 0 0 1px var(--line-strong);
}

.swatches button:hover {
  outline: 2px solid var(--accent);
}
</style>
