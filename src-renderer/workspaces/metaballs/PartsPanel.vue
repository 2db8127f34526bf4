<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import { type Design } from '../../../src-core/metaballs/design';
import { isFaceJoint } from '../../../src-core/metaballs/humanoid';
import PanelSection from '../../controls/PanelSection.vue';
import { useWorkspaces } from '../../stores/workspaces';
import { CARVING_COLOUR, tissueColours } from './looks';
import { useMetaballTab } from './state';

const props = defineProps<{ design: Design }>();
const [tab, workspaces] = [useMetaballTab(), useWorkspaces()];
const [list, search] = [useTemplateRef('list'), ref('')];

interface Row {
  id: string;
  name: string;
  depth: number;
  colour?: string;
}

/** A limb's joints stand in line, and only a branch is set in. */
function jointRows(id: string, depth: number): Row[] {
  const { joints } = props.design;
  const { name, group } = joints.find((joint) => joint.id === id)!;
  const children = joints.filter((joint) => joint.parent === id && !isFaceJoint(joint.id));
  const onward =
    children.length === 1
      ? children[0]
      : /Hand$/.test(id)
        ? undefined
        : children.find((child) => child.group === group);
  const branches = children
    .filter((child) => child !== onward)
    .flatMap((child) => jointRows(child.id, depth + 1));
  return [{ id, name, depth }, ...branches, ...(onward ? jointRows(onward.id, depth) : [])];
}

const rows = computed((): Row[] => {
  const { joints, metaballs } = props.design;
  const all = tab.onSkeleton
    ? jointRows(joints[0].id, 0)
    : metaballs
        .filter(({ tissue }) => !tab.hiddenTissues.includes(tissue))
        .map(({ id, name, tissue, weight }) => ({
          id,
          name,
          depth: 0,
          colour: weight < 0 ? CARVING_COLOUR : tissueColours[tissue],
        }));
  return all.filter(({ name }) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
});
const count = computed(() => (tab.onSkeleton ? props.design.joints : props.design.metaballs).length);
const emptyHint = computed(() => {
  if (!count.value) return 'Add bone, muscle or fat from the Add menu.';
  return search.value.trim() ? 'No part that shows has this name.' : 'Their tissues are hidden.';
});
const selected = computed({
  get: () => (tab.onSkeleton ? tab.jointId : tab.metaballId),
  set: (id) => (tab[tab.onSkeleton ? 'jointId' : 'metaballId'] = id),
});

function choose(id: string): void {
  selected.value = id;
  if (workspaces.tool?.id === 'add') workspaces.useTool('translate');
}

function step(by: number): void {
  const next = rows.value[rows.value.findIndex(({ id }) => id === selected.value) + by];
  if (next) choose(next.id);
}

watch(
  () => tab.onSkeleton,
  () => (search.value = ''),
);
watch(
  [selected, list],
  () => {
    // Only the list scrolls, and not the panels round it.
    const [box, row] = [list.value, list.value?.querySelector<HTMLElement>('[aria-selected=true]')];
    if (box && row)
      box.scrollTop = Math.min(
        row.offsetTop,
        Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
      );
  },
  { flush: 'post' },
);
</script>

<template>
  <PanelSection :title="tab.onSkeleton ? 'Skeleton' : 'Flesh'">
    <template #actions>
      <input
        v-model="search"
        class="field search"
        type="search"
        :placeholder="`Find among ${count}`"
        aria-label="Find a part"
        spellcheck="false"
      />
    </template>
    <div
      ref="list"
      class="parts"
      role="listbox"
      data-docked
      tabindex="0"
      :aria-label="tab.onSkeleton ? 'Joints' : 'Metaballs'"
      @keydown.down.prevent="step(1)"
      @keydown.up.prevent="step(-1)"
      @pointerleave="tab.pointed = undefined"
    >
      <div
        v-for="{ id, name, depth, colour } in rows"
        :key="id"
        role="option"
        class="clipped"
        :aria-selected="id === selected"
        :style="{ paddingLeft: `${8 + 12 * depth}px` }"
        @click="choose(id)"
        @pointerenter="tab.pointed = id"
      >
        <i v-if="colour" :style="{ background: colour }" />{{ name }}
      </div>
    </div>
    <p v-if="!rows.length" class="note">{{ emptyHint }}</p>
  </PanelSection>
</template>

<style scoped>
.search {
  flex: none;
  width: 140px;
  margin-right: 4px;
}

.parts {
  position: relative;
  height: 110px;
  overflow-y: auto;
  border-radius: var(--radius);
  background: var(--chrome);
}

[role='option'] {
  height: 22px;
  color: var(--text-soft);
  line-height: 22px;
  cursor: default;
}

[role='option']:hover {
  background: var(--hover);
}

[role='option'][aria-selected='true'] {
  background: var(--accent-soft);
  color: var(--text);
}

i {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 7px;
  border-radius: 50%;
  box-shadow: 0 0 0 1px var(--line-strong);
}
</style>
