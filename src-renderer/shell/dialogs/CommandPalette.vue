<script setup lang="ts">
import { Check, Search } from '@lucide/vue';
import { computed, ref, useTemplateRef, watch } from 'vue';
import ModalDialog from '../../controls/ModalDialog.vue';
import { shortcutLabel } from '../shortcuts';
import type { Action } from '../workspace';

const props = defineProps<{ actions: Action[] }>();
const emit = defineEmits<{ close: [action?: Action] }>();

const query = ref('');
const index = ref(0);
const list = useTemplateRef('list');

const placeOf = (action: Action): string => action.submenu ?? action.menu ?? action.group ?? '';

/** Every typed word must occur; labels that begin with what was typed come first. */
const found = computed(() => {
  const typed = query.value.toLowerCase().trim();
  const leads = (action: Action): number => Number(action.label.toLowerCase().startsWith(typed));
  return props.actions
    .filter((action) => {
      const words = `${action.menu ?? ''} ${placeOf(action)} ${action.label}`.toLowerCase();
      return typed.split(/\s+/).every((word) => words.includes(word));
    })
    .sort((a, b) => leads(b) - leads(a));
});
watch(query, () => (index.value = 0));

function move(by: number): void {
  index.value = (index.value + by + found.value.length) % found.value.length;
  list.value?.children[index.value]?.scrollIntoView({ block: 'nearest' });
}
</script>

<template>
  <ModalDialog title="Find a command" bare :width="520" @close="emit('close')">
    <label class="search">
      <Search :size="16" />
      <input
        v-model="query"
        role="combobox"
        aria-label="Command"
        aria-expanded="true"
        aria-controls="commands"
        :aria-activedescendant="`command-${index}`"
        placeholder="Find a command"
        spellcheck="false"
        @keydown.down.prevent="move(1)"
        @keydown.up.prevent="move(-1)"
        @keydown.enter.prevent="found[index] && emit('close', found[index])"
      />
    </label>
    <div id="commands" ref="list" class="commands" role="listbox" aria-label="Commands">
      <div
        v-for="(action, at) in found"
        :id="`command-${at}`"
        :key="at"
        class="menu-item"
        role="option"
        :aria-selected="at === index"
        :data-highlighted="at === index || undefined"
        @pointermove="index = at"
        @click="emit('close', action)"
      >
        <span class="menu-icon">
          <component
            :is="action.checked?.() ? Check : action.icon"
            v-if="action.icon || action.checked?.()"
            :size="15"
          />
        </span>
        <span class="clipped">{{ action.label }}</span>
        <span class="note">{{ placeOf(action) }}</span>
        <kbd v-if="action.shortcut" class="menu-end">{{ shortcutLabel(action.shortcut) }}</kbd>
      </div>
      <p v-if="!found.length" class="note none">No command matches.</p>
    </div>
  </ModalDialog>
</template>

<style scoped>
.search {
  display: flex;
  align-items: center;
  gap: 9px;
  padding: 0 14px;
  border-bottom: 1px solid var(--line);
  color: var(--text-faint);
}

input {
  flex: 1;
  height: 46px;
  outline: none;
  color: var(--text);
  font-size: 14px;
}

.commands {
  max-height: 342px;
  padding: 6px;
  overflow-y: auto;
}

.menu-item {
  height: 30px;
}

.none {
  padding: 8px;
}
</style>
