<script setup lang="ts">
import { RefreshCw, ScanLine, Unplug } from '@lucide/vue';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { useNotices } from '../../../stores/notices';
import { exportCharacter } from './character';
import { canOpenView, openView } from './opening';
import { usePhoneLink } from './phone-link';

const link = usePhoneLink();

async function update(): Promise<void> {
  await link.show(await exportCharacter());
  useNotices().inform('The phone’s link is up to date', 'Reload the page on the phone.');
}
</script>

<template>
  <PanelSection title="Augmented reality">
    <PushButton
      label="Show in the room…"
      help="Stands the character on a printed marker, seen by a camera or in a video."
      :icon="ScanLine"
      :disabled="!canOpenView()"
      @click="openView"
    />
    <FieldRow v-if="link.url" label="Phone link is on">
      <PushButton label="Update" help="Sends the character as it is now." :icon="RefreshCw" @click="update" />
      <PushButton label="Stop" :icon="Unplug" @click="link.stop()" />
    </FieldRow>
  </PanelSection>
</template>
