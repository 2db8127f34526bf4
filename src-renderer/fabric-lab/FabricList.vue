<script setup lang="ts">
import { Copy, Download, Trash2, Upload } from '@lucide/vue';
import { computed, nextTick, useTemplateRef, watch } from 'vue';
import { fabrics } from '../../src-core/cloth/fabrics';
import { isPreset, isWorn, removeFabric } from '../../src-core/fabric-lab/library';
import PushButton from '../controls/PushButton.vue';
import { pickFile } from '../project/browser-files';
import { useDocument } from '../stores/document';
import { weight } from './choices';
import { FABRIC_FILES, useLab } from './lab';

const [lab, document] = [useLab(), useDocument()];
const list = useTemplateRef('list');
const groups = computed(() => ({ 'In this project': lab.own, Measured: fabrics }));
const worn = computed(() => isWorn(document.scene, lab.fabric.name));

async function importFile(): Promise<void> {
  const file = await pickFile(FABRIC_FILES);
  if (file) await lab.importFile(file).catch(lab.report);
}

function step(by: number): void {
  const all = [...lab.own, ...fabrics];
  const next = all[all.findIndex(({ name }) => name === lab.fabric.name) + by];
  if (next) lab.select(next.name);
}

watch(
  () => lab.fabric.name,
  () =>
    nextTick(() => list.value?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' })),
  { immediate: true },
);
</script>

<template>
  <div class="fabrics">
    <div
      ref="list"
      class="list"
      role="listbox"
      aria-label="Fabrics"
      tabindex="0"
      data-docked
      @keydown.up.prevent="step(-1)"
      @keydown.down.prevent="step(1)"
    >
      <div v-for="(group, title) in groups" :key="title" role="group" :aria-label="title">
        <h3 aria-hidden="true">{{ title }}</h3>
        <p v-if="!group.length" class="note">
          Import measurements, or change a measured fabric to make your own.
        </p>
        <div
          v-for="{ name, label, material } in group"
          :key="name"
          role="option"
          :aria-selected="name === lab.fabric.name"
          @click="lab.select(name)"
        >
          <span class="clipped">{{ label }}</span>
          <span class="weight">{{ weight(material.density) }}</span>
        </div>
      </div>
    </div>
    <footer>
      <PushButton
        class="import"
        label="Import…"
        :icon="Upload"
        help="KES-F or FAST values, or force-elongation curves, as CSV."
        @click="importFile"
      />
      <PushButton
        label="Export as CSV"
        :icon="Download"
        icon-only
        @click="lab.exportFile().catch(lab.report)"
      />
      <PushButton label="Copy fabric" :icon="Copy" icon-only @click="lab.duplicate" />
      <PushButton
        label="Delete fabric"
        :icon="Trash2"
        icon-only
        :help="
          isPreset(lab.fabric)
            ? 'Measured fabrics stay.'
            : worn
              ? 'Not while a garment is made of it.'
              : undefined
        "
        :disabled="isPreset(lab.fabric) || worn"
        @click="document.execute(removeFabric(lab.fabric.name))"
      />
    </footer>
  </div>
</template>

<style scoped>
.fabrics {
  display: flex;
  flex-direction: column;
}

.list {
  flex: 1;
  padding: 0 6px 6px;
  overflow-y: auto;
}

h3 {
  margin: 12px 8px 4px;
  color: var(--text-faint);
  font-size: 11.5px;
  font-weight: 600;
}

.note {
  margin: 0 8px;
}

[role='option'] {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 6px;
  height: 26px;
  padding: 0 8px;
  border-radius: 5px;
}

[role='option']:hover {
  background: var(--hover);
}

[role='option'][aria-selected='true'] {
  background: var(--accent-soft);
}

.weight {
  flex: none;
  color: var(--text-faint);
  font-size: 11.5px;
  font-variant-numeric: tabular-nums;
}

footer {
  display: flex;
  gap: 2px;
  padding: 8px;
  border-top: 1px solid var(--line);
}

footer :deep(.import) {
  flex: 1;
}
</style>
