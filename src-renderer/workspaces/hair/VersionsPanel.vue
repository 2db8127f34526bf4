<script setup lang="ts">
import { History, Trash2 } from '@lucide/vue';
import { changeVersion, returnToVersion } from '../../../src-core/hair/edits';
import NameField from '../../controls/NameField.vue';
import PanelSection from '../../controls/PanelSection.vue';
import PushButton from '../../controls/PushButton.vue';
import ActionButton from '../../shell/ActionButton.vue';
import { useDocument } from '../../stores/document';
import { compareAction, keepVersionAction } from './actions';
import { useHair } from './state';
import StylePortrait from './StylePortrait.vue';

const [hair, document] = [useHair(), useDocument()];
</script>

<template>
  <PanelSection v-if="hair.groom" title="Versions">
    <div v-for="({ name, style }, index) in hair.groom.versions" :key="index" class="version">
      <StylePortrait :hairstyle="style" :size="88" />
      <NameField
        label="Name of the version"
        :name
        @rename="document.execute(changeVersion(hair.groom!.id, index, $event))"
      />
      <PushButton
        :label="`Go back to ${name}`"
        :icon="History"
        icon-only
        @click="document.execute(returnToVersion(hair.groom!.id, index))"
      />
      <PushButton
        :label="`Delete ${name}`"
        :icon="Trash2"
        icon-only
        @click="document.execute(changeVersion(hair.groom!.id, index))"
      />
    </div>
    <div class="row">
      <ActionButton :action="keepVersionAction" help="It is saved in the project." />
      <ActionButton :action="compareAction" />
    </div>
  </PanelSection>
</template>

<style scoped>
.version {
  display: grid;
  grid-template-columns: 44px minmax(0, 1fr) auto auto;
  align-items: center;
  gap: 6px;
}

canvas {
  width: 100%;
  border-radius: var(--radius);
  background: #d9d8d4;
}
</style>
