<script setup lang="ts">
import { Eye, EyeOff, Plus, Trash2 } from '@lucide/vue';
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { Command } from '../../../src-core/document/command';
import { addLayer, changeLayer, removeLayer } from '../../../src-core/sculpt/layer-commands';
import { createLayer, layerStrength, verticesAt, type SculptLayer } from '../../../src-core/sculpt/layers';
import PanelSection from '../../controls/PanelSection.vue';
import ParameterSlider from '../../controls/ParameterSlider.vue';
import PushButton from '../../controls/PushButton.vue';
import SelectField from '../../controls/SelectField.vue';
import ActionButton from '../../shell/ActionButton.vue';
import { runAction } from '../../shell/actions';
import { ask } from '../../shell/dialogs/ask';
import { useDocument } from '../../stores/document';
import { useSettings } from '../../stores/settings';
import { bodyWorker } from '../../body-worker';
import { copyFigureAction } from './actions';
import { useSubject } from './subject';

const [document, settings, subject] = [useDocument(), useSettings(), useSubject()];
const renaming = ref<string>();
const list = useTemplateRef('list');

const levels = computed(() =>
  ['Forms', 'Features', 'Fine detail'].map((name, value) => ({
    value,
    label: `${value} · ${name}`,
    detail: `${verticesAt(value, subject.coarse).toLocaleString('en')} vertices`,
  })),
);

const change = (label: string, { id }: SculptLayer, values: Partial<SculptLayer>): Command =>
  changeLayer(label, subject.character!.id, id, values);

function add(): void {
  const layer = createLayer('Layer', subject.level, subject.coarse);
  document.execute(addLayer(subject.character!.id, layer));
  subject.layerId = layer.id;
}

function finishRenaming(layer: SculptLayer, typed?: string): void {
  if (!renaming.value) return;
  renaming.value = undefined;
  if (typed?.trim()) document.execute(change('Rename layer', layer, { name: typed.trim() }));
}

async function setLevel(layer: SculptLayer, level: number): Promise<void> {
  const { id } = subject.character!;
  const loses = level < layer.level && layer.offsets.pages.some((page) => page.some(Boolean));
  const message = `${layer.name} loses whatever is finer than level ${level}. Undo brings it back.`;
  if (loses && !(await ask('Lower the level?', message, ['Lower']))) return;
  const offsets = await bodyWorker().layerAt(subject.built!.figure!.shape, layer, level);
  // A stroke that came meanwhile must not be overwritten.
  if (subject.layers.some((each) => each.offsets === layer.offsets))
    document.execute(changeLayer('Change level', id, layer.id, { level, offsets }));
}

watch(renaming, () => list.value?.querySelector('input')?.select(), { flush: 'post' });
</script>

<template>
  <PanelSection v-if="subject.recipe" title="Layers">
    <template #actions>
      <PushButton label="Add layer" :icon="Plus" icon-only @click="add" />
    </template>
    <p v-if="!subject.layers.length" class="note">
      Your first stroke makes a layer. Layers follow the figure through any change of size or pose.
    </p>
    <ul v-else ref="list" class="layers" aria-label="Layers">
      <li
        v-for="layer in subject.layers"
        :key="layer.id"
        :class="{ hidden: layer.hidden }"
        :aria-label="layer.name"
        :aria-current="layer === subject.layer"
      >
        <input
          v-if="renaming === layer.id"
          class="field name"
          aria-label="Layer name"
          maxlength="120"
          :defaultValue.prop="layer.name"
          @blur="finishRenaming(layer, ($event.target as HTMLInputElement).value)"
          @keydown.enter="($event.target as HTMLInputElement).blur()"
          @keydown.escape.stop="finishRenaming(layer)"
        />
        <button
          v-else
          type="button"
          class="name clipped"
          title="Double-click to rename"
          @click="subject.layerId = layer.id"
          @dblclick="renaming = layer.id"
          @keydown.f2.prevent="renaming = layer.id"
        >
          {{ layer.name }}
        </button>
        <span class="facts">{{ settings.format(layer.strength, 'fraction') }}</span>
        <PushButton
          label="Delete layer"
          :icon="Trash2"
          icon-only
          @click="document.execute(removeLayer(subject.character!.id, layer.id))"
        />
        <PushButton
          :label="layer.hidden ? 'Show layer' : 'Hide layer'"
          :icon="layer.hidden ? EyeOff : Eye"
          icon-only
          @click="
            document.execute(
              change(layer.hidden ? 'Show layer' : 'Hide layer', layer, { hidden: !layer.hidden }),
            )
          "
        />
      </li>
    </ul>
    <template v-if="subject.layer">
      <ParameterSlider
        :parameter="layerStrength"
        :model-value="subject.layer.strength"
        :command="(strength) => change('Change layer strength', subject.layer!, { strength })"
      />
      <SelectField
        label="Level"
        help="How often the skin is subdivided for this layer. Finer layers ride on coarser ones."
        :options="levels"
        :model-value="subject.layer.level"
        @update:model-value="
          (level) => runAction({ label: 'Change level', run: () => setLevel(subject.layer!, level) })
        "
      />
    </template>
    <p v-if="subject.layers.length < (subject.recipe.sculpt?.layers.length ?? 0)" class="note">
      Layers that were sculpted before its limbs changed are kept, but cannot be worked on until the limbs are
      as they were.
    </p>
  </PanelSection>
  <PanelSection v-else-if="subject.character" title="Layers">
    <p class="note">
      This body is a plain mesh, which has no layers. Sculpt a copy of it, and then use that as the body.
    </p>
    <ActionButton :action="copyFigureAction" />
  </PanelSection>
</template>

<style scoped>
.layers {
  --control-height: 22px;
  margin: 0 0 4px;
  padding: 3px;
  border-radius: var(--radius);
  background: var(--chrome);
}

li {
  display: flex;
  align-items: center;
  height: 26px;
  padding-right: 2px;
  border-radius: 4px;
}

li[aria-current='true'] {
  background: var(--accent-soft);
}

.name {
  flex: 1;
  height: 100%;
  padding: 0 8px;
  text-align: left;
}

.hidden > .name {
  opacity: 0.45;
}

.facts {
  margin: 0 6px;
  font-variant-numeric: tabular-nums;
}

.facts,
li :deep(.button) {
  color: var(--text-faint);
}

li :deep(.button svg) {
  width: 14px;
}
</style>
