<script setup lang="ts">
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { currentGarment as garment } from '../../../stores/current-garment';
import { useWorkspaces } from '../../../stores/workspaces';
import { crumple, startFolding, takeOffOrPutOn } from './handle';

const workspaces = useWorkspaces();
</script>

<template>
  <PanelSection v-if="garment" title="Handling">
    <PushButton
      :label="garment.inAir ? 'Put it on' : 'Take it off'"
      :help="
        garment.inAir
          ? 'Sews it around the figure again.'
          : 'Lays it on the floor, to throw, fold or crumple.'
      "
      :disabled="!garment.drape"
      @click="takeOffOrPutOn(garment)"
    />
    <div v-if="garment.inAir && garment.drape" class="row">
      <PushButton label="Throw it" @click="workspaces.useTool('throw')" />
      <PushButton label="Fold it" @click="startFolding(garment)" />
      <PushButton label="Crumple it" @click="crumple(garment)" />
    </div>
  </PanelSection>
</template>
