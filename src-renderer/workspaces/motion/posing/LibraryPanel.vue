<script setup lang="ts">
import { Pencil, Plus, X } from '@lucide/vue';
import { computed, ref, shallowRef } from 'vue';
import { builtInPoses } from '../../../../src-core/motion/posing/built-in';
import { deletePose, renamePose, savePose } from '../../../../src-core/motion/posing/commands';
import { capturePose, fingersOf } from '../../../../src-core/motion/posing/library';
import type { SavedPose } from '../../../../src-core/motion/posing/schema';
import NameField from '../../../controls/NameField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import ActionButton from '../../../shell/ActionButton.vue';
import { useDocument } from '../../../stores/document';
import { useMotionTab } from '../state';
import { poseActions, takePose } from './actions';
import PoseTile from './PoseTile.vue';
import { usePosing } from './state';

const HANDS = [
  { value: 'right', label: 'Right' },
  { value: 'left', label: 'Left' },
  { value: 'both', label: 'Both' },
] as const;

const [document, tab, posing] = [useDocument(), useMotionTab(), usePosing()];
const mirrored = ref(false);
const hand = ref<(typeof HANDS)[number]['value']>('right');
const renamed = shallowRef<SavedPose>();

const saved = computed(() => document.scene.poses);
const builtIn = computed(() => (tab.rig ? builtInPoses(tab.rig) : []));
const shelves = computed(() => {
  const poses = [...builtIn.value, ...(saved.value ?? [])];
  const bodies = { title: 'Pose library', ofHands: false, poses: poses.filter((pose) => !pose.hand) };
  const hands = { title: 'Hand poses', ofHands: true, poses: poses.filter((pose) => pose.hand) };
  if (!tab.rig) return [];
  return fingersOf(tab.rig, 'right').length ? [bodies, hands] : [bodies];
});

function mirrorsOf(pose: SavedPose): boolean[] {
  if (!pose.hand) return [mirrored.value];
  return hand.value === 'both' ? [false, true] : [hand.value === 'left'];
}

function save(ofHand: boolean): void {
  const side = hand.value === 'left' ? 'left' : 'right';
  document.execute(
    savePose(capturePose(tab.rig!, posing.posture!, ofHand ? 'Hand' : 'Pose', ofHand ? side : undefined)),
  );
}
</script>

<template>
  <PanelSection v-for="{ title, ofHands, poses } in shelves" :key="title" :title>
    <template #actions>
      <template v-if="!ofHands">
        <ActionButton :action="poseActions.mirror" :icon="poseActions.mirror.icon" icon-only />
        <ActionButton :action="poseActions.copy" :icon="poseActions.copy.icon" icon-only />
        <ActionButton :action="poseActions.paste" :icon="poseActions.paste.icon" icon-only />
      </template>
      <PushButton
        :label="ofHands ? 'Save hand pose' : 'Save pose'"
        :icon="Plus"
        icon-only
        @click="save(ofHands)"
      />
    </template>
    <div class="shelf">
      <div v-for="pose in poses" :key="pose.id" class="place">
        <PoseTile
          :pose
          :mirrored="mirrorsOf(pose)[0]"
          @click="takePose(`Pose: ${pose.name}`, pose, mirrorsOf(pose))"
        />
        <div v-if="saved?.includes(pose)" class="own">
          <PushButton :label="`Rename ${pose.name}`" :icon="Pencil" icon-only @click="renamed = pose" />
          <PushButton
            :label="`Delete ${pose.name}`"
            :icon="X"
            icon-only
            @click="document.execute(deletePose(pose.id))"
          />
        </div>
        <NameField
          v-if="renamed === pose"
          class="name"
          label="Pose name"
          :name="pose.name"
          @vue:mounted="({ el }) => el?.focus()"
          @rename="document.execute(renamePose(pose.id, $event))"
          @focusout="renamed = undefined"
        />
      </div>
    </div>
    <SelectField v-if="ofHands" v-model="hand" label="Hand" :options="HANDS" />
    <SwitchField
      v-else
      v-model="mirrored"
      label="Mirrored"
      help="Applies a pose with left and right exchanged."
    />
  </PanelSection>
</template>

<style scoped>
.shelf {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(64px, 1fr));
  gap: 4px;
  margin-bottom: 4px;
}

.place {
  position: relative;
}

.own {
  position: absolute;
  inset: 0 0 auto;
  display: flex;
  justify-content: space-between;
  opacity: 0;
  pointer-events: none;
}

.place:is(:hover, :focus-within) .own {
  opacity: 1;
}

.own :deep(button) {
  pointer-events: auto;
}

.name {
  position: absolute;
  inset: auto 0 0;
  width: 100%;
}
</style>
