<script setup lang="ts">
import type { Command } from '../../../src-core/document/command';
import type { HairMaterial } from '../../../src-core/hair/groom';
import PanelSection from '../../controls/PanelSection.vue';
import { useChosenEntry } from './chosen-entry';
import EntryPicker from './EntryPicker.vue';
import MaterialFields from './MaterialFields.vue';
import { useHair } from './state';

const hair = useHair();
const chosen = useChosenEntry(() => hair.groom?.materials.length ?? 1);

const replace = (next: HairMaterial): Command =>
  hair.edit('Change hair colour', ({ materials }) => ({ materials: materials.with(chosen.value, next) }));
</script>

<template>
  <PanelSection v-if="hair.groom" title="Colour">
    <MaterialFields :material="hair.groom.materials[chosen]" :replace>
      <EntryPicker v-model="chosen" kind="material" />
    </MaterialFields>
  </PanelSection>
</template>
