<script setup lang="ts">
import { Check, ChevronRight } from '@lucide/vue';
import {
  MenubarItem,
  MenubarPortal,
  MenubarSeparator,
  MenubarSub,
  MenubarSubContent,
  MenubarSubTrigger,
} from 'reka-ui';
import { computed } from 'vue';
import { isEnabled, runAction } from './actions';
import { shortcutLabel } from './shortcuts';
import type { Action } from './workspace';

const props = defineProps<{ actions: Action[] }>();

function gather<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

/** Groups of entries; an entry is one action, or all those of one submenu. */
const groups = computed(() =>
  gather(props.actions, (action) => action.group).map((group) =>
    gather(group, (action) => action.submenu ?? action),
  ),
);

/** After the menu has closed and given the focus back, since the action may want it. */
const choose = (action: Action): unknown => setTimeout(() => runAction(action));
</script>

<template>
  <template v-for="(group, index) in groups" :key="index">
    <MenubarSeparator v-if="index" class="menu-rule" />
    <template v-for="(entry, at) in group" :key="at">
      <MenubarSub v-if="entry[0].submenu">
        <MenubarSubTrigger class="menu-item">
          <span class="menu-icon" />{{ entry[0].submenu }}<ChevronRight class="menu-end" :size="13" />
        </MenubarSubTrigger>
        <MenubarPortal>
          <MenubarSubContent class="floating menu" :side-offset="4" :align-offset="-5" :collision-padding="8">
            <MenuItems :actions="entry.map((action) => ({ ...action, submenu: undefined }))" />
          </MenubarSubContent>
        </MenubarPortal>
      </MenubarSub>
      <MenubarItem v-else class="menu-item" :disabled="!isEnabled(entry[0])" @select="choose(entry[0])">
        <span class="menu-icon">
          <Check v-if="entry[0].checked?.()" :size="15" />
          <component :is="entry[0].icon" v-else-if="entry[0].icon && !entry[0].checked" :size="15" />
        </span>
        <span class="clipped">{{ entry[0].label }}</span>
        <kbd v-if="entry[0].shortcut" class="menu-end" aria-hidden="true">{{
          shortcutLabel(entry[0].shortcut)
        }}</kbd>
      </MenubarItem>
    </template>
  </template>
</template>
