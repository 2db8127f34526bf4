<script setup lang="ts">
import { MenubarContent, MenubarMenu, MenubarPortal, MenubarRoot, MenubarTrigger } from 'reka-ui';
import MenuItems from '../../../shell/MenuItems.vue';
import { contextActions } from '../context';
import type { PageEvent } from './tool';

const props = defineProps<{ at: PageEvent }>();
const emit = defineEmits<{ close: [] }>();
const actions = contextActions(props.at);
</script>

<template>
  <MenubarRoot model-value="page" as="div" role="none" @update:model-value="emit('close')">
    <MenubarMenu value="page">
      <MenubarTrigger
        class="anchor"
        aria-label="Under the pointer"
        :style="{ left: `${at.pixel[0]}px`, top: `${at.pixel[1]}px` }"
      />
      <MenubarPortal>
        <MenubarContent class="floating menu" :collision-padding="8" @close-auto-focus.prevent>
          <MenuItems :actions />
        </MenubarContent>
      </MenubarPortal>
    </MenubarMenu>
  </MenubarRoot>
</template>

<style scoped>
.anchor {
  position: absolute;
  width: 1px;
  height: 1px;
}
</style>
