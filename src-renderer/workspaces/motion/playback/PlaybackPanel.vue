<script setup lang="ts">
import PanelSection from '../../../controls/PanelSection.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useTimelinePlayer } from '../../../simulation/player';
import { followingFigure } from '../../../viewport/following';

const player = useTimelinePlayer();
</script>

<template>
  <PanelSection title="Playback">
    <SwitchField
      v-model="player.previewing"
      label="Real time"
      help="Clothes go along with the skin while it plays. Otherwise they are simulated, which may be slower than life."
    />
    <SwitchField
      v-model="followingFigure"
      label="Follow figure"
      help="The view goes along with the figure."
    />
  </PanelSection>
</template>
