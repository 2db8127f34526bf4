<script setup lang="ts">
import { ArrowDown, ArrowUp, Trash2 } from '@lucide/vue';
import type { Command } from '../../../../src-core/document/command';
import { bodyParts, type BodyPart } from '../../../../src-core/motion/body-parts';
import { trackCommand } from '../../../../src-core/motion/commands';
import { removeTrack, swapTracks } from '../../../../src-core/motion/editing';
import { trackWeight, type MotionTrack } from '../../../../src-core/motion/timeline';
import { inWords } from '../../../../src-core/wording';
import FieldRow from '../../../controls/FieldRow.vue';
import NameField from '../../../controls/NameField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useDocument } from '../../../stores/document';
import { useMotionTab } from '../state';

const [tab, { execute }] = [useMotionTab(), useDocument()];
const change = (label: string, values: Partial<MotionTrack>): Command =>
  trackCommand(label, tab.track!.id, (track) => Object.assign(track, values));
const neighbour = (way: number): MotionTrack | undefined => tab.tracks[tab.tracks.indexOf(tab.track!) + way];

function toggle(part: BodyPart): void {
  execute(
    change('Change body parts', {
      parts: bodyParts.filter((each) => tab.track!.parts.includes(each) !== (each === part)),
    }),
  );
}
</script>

<template>
  <PanelSection v-if="tab.track" title="Track">
    <template #actions>
      <PushButton
        label="Raise track"
        help="A track lies over those beneath it."
        :icon="ArrowUp"
        icon-only
        :disabled="!neighbour(1)"
        @click="execute(swapTracks(tab.track.id, neighbour(1)!.id))"
      />
      <PushButton
        label="Lower track"
        :icon="ArrowDown"
        icon-only
        :disabled="!neighbour(-1)"
        @click="execute(swapTracks(tab.track.id, neighbour(-1)!.id))"
      />
      <PushButton label="Delete track" :icon="Trash2" icon-only @click="execute(removeTrack(tab.track.id))" />
    </template>
    <FieldRow label="Name">
      <NameField
        label="Track name"
        :name="tab.track.name"
        @rename="(name) => execute(change('Rename track', { name }))"
      />
    </FieldRow>
    <ParameterSlider
      :parameter="trackWeight"
      :model-value="tab.track.weight"
      :command="(weight) => change('Change influence', { weight })"
    />
    <SwitchField
      label="Additive"
      help="Adds each strip’s change from its own first posture to what is beneath, and does not replace it."
      :model-value="!!tab.track.additive"
      :command="(additive) => change('Change blending', { additive })"
    />
    <div class="parts" role="group" aria-label="Body parts">
      <PushButton
        v-for="part in bodyParts"
        :key="part"
        :style="{ gridArea: part }"
        :label="inWords(part)"
        :pressed="tab.track.parts.includes(part)"
        @click="toggle(part)"
      />
    </div>
  </PanelSection>
</template>

<style scoped>
/* Laid out as the figure is seen from the front. */
.parts {
  display: grid;
  grid-template:
    '. head .'
    'rightArm trunk leftArm'
    'rightHand legs leftHand' / 1fr 1fr 1fr;
  gap: 3px;
  margin-top: 4px;
}
</style>
