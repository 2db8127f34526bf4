<script setup lang="ts">
import { Box, Crown, Eye, Grab, LogOut, Mic, MicOff, PersonStanding, Smile } from '@lucide/vue';
import { onKeyStroke } from '@vueuse/core';
import { DropdownMenuContent, DropdownMenuItem, DropdownMenuPortal } from 'reka-ui';
import { DropdownMenuRoot, DropdownMenuTrigger } from 'reka-ui';
import { computed, inject, onUnmounted, ref, shallowRef } from 'vue';
import { gestureSeconds, type StageGesture } from '../../../src-core/life/state';
import { capitalised } from '../../../src-core/wording';
import PushButton from '../../controls/PushButton.vue';
import { identity } from '../identity';
import { isForRoom } from '../keys';
import type { Faces } from '../media/faces';
import { openMicrophone } from '../media/microphone';
import { Visit } from '../visit';
import FaceButton from './FaceButton.vue';

defineProps<{ faces: Faces }>();
const visit = inject(Visit.key)!;
const { outlook, people, client, send } = visit;
const gestures = Object.keys(gestureSeconds) as StageGesture[];
const holding = computed(() => people.value.find(({ id }) => id === client.id)?.holds);
const [stopMicrophone, opening] = [shallowRef<() => void>(), ref(false)];

async function toggleMicrophone(): Promise<void> {
  if (stopMicrophone.value || opening.value) return stopMicrophone.value?.();
  opening.value = true;
  stopMicrophone.value = await openMicrophone(
    (packet) => send('voice', packet),
    () => (stopMicrophone.value = undefined),
  ).finally(() => (opening.value = false));
  if (client.standing === 'gone') stopMicrophone.value();
}
onUnmounted(() => stopMicrophone.value?.());

function leave(): Promise<void> {
  identity.value.inside = false;
  return client.leave();
}

onKeyStroke(
  isForRoom,
  ({ code }) => {
    const name = gestures[Number(code.replace('Digit', '')) - 1];
    if (name) send('gesture', { name });
    if (code === 'KeyF') visit.grasp();
    if (code === 'KeyV') outlook.value = outlook.value === 'behind' ? 'eyes' : 'behind';
  },
  { dedupe: true },
);
</script>

<template>
  <nav class="floating room-bar" aria-label="Actions">
    <PushButton
      label="Walk"
      :icon="PersonStanding"
      :pressed="outlook === 'behind'"
      shortcut="V"
      @click="outlook = 'behind'"
    />
    <PushButton
      label="Eyes"
      :icon="Eye"
      :pressed="outlook === 'eyes'"
      shortcut="V"
      @click="outlook = 'eyes'"
    />
    <PushButton label="Chess" :icon="Crown" :pressed="outlook === 'chess'" @click="visit.goTo('chess')" />
    <PushButton label="Puzzle" :icon="Box" :pressed="outlook === 'puzzle'" @click="visit.goTo('puzzle')" />
    <hr />
    <PushButton :label="holding ? 'Put down' : 'Pick up'" :icon="Grab" shortcut="F" @click="visit.grasp()" />
    <DropdownMenuRoot>
      <DropdownMenuTrigger class="gestures field"><Smile :size="14" /> Gesture</DropdownMenuTrigger>
      <DropdownMenuPortal>
        <DropdownMenuContent class="floating menu" side="top" :side-offset="10">
          <DropdownMenuItem
            v-for="(name, index) in gestures"
            :key="name"
            class="menu-item"
            @select="send('gesture', { name })"
          >
            {{ capitalised(name) }} <kbd class="menu-end">{{ index + 1 }}</kbd>
          </DropdownMenuItem>
        </DropdownMenuContent>
      </DropdownMenuPortal>
    </DropdownMenuRoot>
    <hr />
    <PushButton
      label="Microphone"
      :icon="stopMicrophone ? Mic : MicOff"
      :pressed="!!stopMicrophone"
      help="Those near you hear your voice from where you stand."
      @click="toggleMicrophone"
    />
    <FaceButton :faces />
    <hr />
    <PushButton label="Leave" :icon="LogOut" @click="leave" />
  </nav>
</template>

<style scoped>
.gestures {
  display: flex;
  align-items: center;
  gap: 6px;
  font-weight: 500;
}
</style>
