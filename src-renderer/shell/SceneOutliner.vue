<script setup lang="ts">
import { ChevronRight, Eye, EyeOff, Trash2 } from '@lucide/vue';
import { computed, reactive, useTemplateRef, watch } from 'vue';
import { canRemove, hideItem, removeItem, renameItem, sameItem } from '../../src-core/document/items';
import PushButton from '../controls/PushButton.vue';
import { useDocument } from '../stores/document';
import { useSelection } from '../stores/selection';
import { useWorkspaces } from '../stores/workspaces';
import { hasName, renaming } from './actions';
import { outlineOf, type OutlineNode } from './outline';

interface Row extends OutlineNode {
  level: number;
  open: boolean;
}

const document = useDocument();
const selection = useSelection();
const workspaces = useWorkspaces();
const tree = useTemplateRef('tree');
const opened = reactive(new Map<string, boolean>());

const isSelected = (node: OutlineNode): boolean => sameItem(node.item, selection.current);

function flatten(nodes: OutlineNode[], level: number): Row[] {
  return nodes.flatMap((node) => {
    const open =
      node.children.some(({ item }) => sameItem(item, renaming.value)) ||
      (opened.get(node.key) ?? (node.item.kind === 'character' || node.children.some(isSelected)));
    return [{ ...node, level, open }, ...(open ? flatten(node.children, level + 1) : [])];
  });
}

const rows = computed(() => flatten(outlineOf(document.scene, workspaces.all), 1));
const current = computed(() => rows.value.findIndex(isSelected));

function select(row: Row | undefined): void {
  if (!row) return;
  if (!workspaces.active?.edits?.includes(row.item.kind)) {
    const editor = workspaces.all.find(({ edits }) => edits?.includes(row.item.kind));
    if (editor) workspaces.open(editor.id);
  }
  selection.select(row.item);
}

function setOpen(row: Row | undefined, open: boolean): void {
  if (row) opened.set(row.key, open);
}

function finishRenaming(row: Row, typed?: string): void {
  if (!renaming.value) return;
  renaming.value = undefined;
  if (typed?.trim()) document.execute(renameItem(row.item, typed.trim()));
}

watch(current, (index) => tree.value?.children[index]?.scrollIntoView({ block: 'nearest' }), {
  flush: 'post',
});
watch(renaming, () => tree.value?.querySelector('input')?.select(), { flush: 'post' });
</script>

<template>
  <div
    ref="tree"
    class="tree"
    role="tree"
    tabindex="0"
    aria-label="Outliner"
    :aria-activedescendant="current < 0 ? undefined : `outline-${current}`"
    @click.self="selection.select()"
    @keydown.self.down.prevent="select(rows[current + 1])"
    @keydown.self.up.prevent="select(rows[Math.max(0, current - 1)])"
    @keydown.self.left.prevent="setOpen(rows[current], false)"
    @keydown.self.right.prevent="setOpen(rows[current], true)"
  >
    <div
      v-for="(row, index) in rows"
      :id="`outline-${index}`"
      :key="row.key"
      v-memo="[
        index,
        index === current,
        row.label,
        row.open,
        row.hidden,
        row.children.length,
        renaming,
        document.scene.characters.length,
      ]"
      class="entry"
      :class="{ hidden: row.hidden }"
      role="treeitem"
      :aria-label="row.label"
      :aria-level="row.level"
      :aria-selected="index === current"
      :aria-expanded="row.children.length ? row.open : undefined"
      :style="{ paddingLeft: `${row.level * 14 - 14}px` }"
      @click="select(row)"
    >
      <span class="twist" @click.stop="setOpen(row, !row.open)">
        <ChevronRight v-if="row.children.length" :size="13" />
      </span>
      <component :is="row.icon" class="kind" :size="15" />
      <input
        v-if="sameItem(renaming, row.item)"
        class="field"
        aria-label="Name"
        maxlength="120"
        :defaultValue.prop="row.label"
        @click.stop
        @blur="finishRenaming(row, ($event.target as HTMLInputElement).value)"
        @keydown.enter="tree?.focus()"
        @keydown.escape.stop="(finishRenaming(row), tree?.focus())"
      />
      <span v-else class="label clipped" @dblclick="hasName(row.item) && (renaming = row.item)">{{
        row.label
      }}</span>
      <PushButton
        v-if="canRemove(document.scene, row.item)"
        class="quiet"
        icon-only
        tabindex="-1"
        label="Delete"
        shortcut="Delete"
        :icon="Trash2"
        @click.stop="document.execute(removeItem(row.item))"
      />
      <PushButton
        v-if="hasName(row.item)"
        icon-only
        tabindex="-1"
        :label="row.hidden ? 'Show' : 'Hide'"
        shortcut="H"
        :icon="row.hidden ? EyeOff : Eye"
        @click.stop="document.execute(hideItem(row.item, !row.hidden))"
      />
    </div>
  </div>
</template>

<style scoped>
.tree {
  --control-height: 22px;
  padding: 6px;
}

.entry {
  display: flex;
  align-items: center;
  height: 26px;
  padding-right: 2px;
  border-radius: var(--radius);
}

.entry:hover {
  background: var(--hover);
}

.entry[aria-selected='true'] {
  background: var(--accent-soft);
}

.twist {
  display: grid;
  flex: 0 0 20px;
  place-items: center;
  height: 100%;
  color: var(--text-faint);
}

[aria-expanded='true'] > .twist {
  rotate: 90deg;
}

.kind {
  margin-right: 7px;
  color: var(--text-soft);
}

[aria-selected='true'] > .kind {
  color: var(--accent);
}

.label,
input {
  flex: 1;
}

.hidden > :is(.kind, .label) {
  opacity: 0.45;
}

.entry :deep(.button) {
  color: var(--text-faint);
}

.entry :deep(.button svg) {
  width: 14px;
}

.entry:not(:hover) :deep(.quiet) {
  opacity: 0;
}
</style>
