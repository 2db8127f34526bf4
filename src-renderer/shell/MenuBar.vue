<script setup lang="ts">
import { MenubarContent, MenubarMenu, MenubarPortal, MenubarRoot, MenubarTrigger } from 'reka-ui';
import { computed } from 'vue';
import { actions } from './actions';
import MenuItems from './MenuItems.vue';
import { menuNames } from './workspace';

const menus = computed(() =>
  menuNames
    .map((name) => ({ name, items: actions.value.filter(({ menu }) => menu === name) }))
    .filter(({ items }) => items.length),
);
</script>

<template>
  <MenubarRoot class="menu-bar" loop>
    <MenubarMenu v-for="{ name, items } in menus" :key="name" :value="name">
      <MenubarTrigger class="menu-name">{{ name }}</MenubarTrigger>
      <MenubarPortal>
        <MenubarContent class="floating menu" :side-offset="4" @close-auto-focus.prevent>
          <MenuItems :actions="items" />
        </MenubarContent>
      </MenubarPortal>
    </MenubarMenu>
  </MenubarRoot>
</template>

<style>
.menu-bar {
  display: flex;
}

.menu-name {
  height: 28px;
  padding: 0 9px;
  border-radius: var(--radius);
  color: var(--text-soft);
}

.menu-name:hover,
.menu-name[data-state='open'] {
  background: var(--hover);
  color: var(--text);
}
</style>
