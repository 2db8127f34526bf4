<script setup lang="ts">
import { ListPlus, Trash2 } from '@lucide/vue';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import ActionButton from '../../../shell/ActionButton.vue';
import { useDocument } from '../../../stores/document';
import { exportActions, loadRecordingAction } from './files';
import { usePlayer } from './player';

const [player, document] = [usePlayer(), useDocument()];
</script>

<template>
  <PanelSection title="Recordings and files">
    <FieldRow
      v-for="({ name, text }, index) in player.face.recordings"
      :key="name"
      :label="name"
      :help="text"
    >
      <span class="note clipped">{{ text }}</span>
      <PushButton
        :label="`Add ${name} to the script`"
        :icon="ListPlus"
        icon-only
        @click="player.append('Add recording', `play ${name}`)"
      />
      <PushButton
        :label="`Delete ${name}`"
        :icon="Trash2"
        icon-only
        @click="
          document.execute(player.edit('Delete recording', (face) => face.recordings!.splice(index, 1)))
        "
      />
    </FieldRow>
    <p v-if="player.face.recordings?.length" class="note">
      Drag the line after a phone on the timeline to correct its time.
    </p>
    <ActionButton :action="loadRecordingAction" />
    <div class="row"><ActionButton v-for="action in exportActions" :key="action.label" :action /></div>
    <p class="note">A GLB of the scene holds the script as an animation.</p>
  </PanelSection>
</template>

<style scoped>
span.note {
  flex: 1;
}
</style>
