<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { Vector3 } from 'three/webgpu';
import { computed } from 'vue';
import { vertexAt } from '../../../../src-core/body/vectors';
import type { Command } from '../../../../src-core/document/command';
import type { Vector } from '../../../../src-core/geometry/mesh';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useDocument } from '../../../stores/document';
import { useHead } from '../head';
import ItemChooser from './ItemChooser.vue';
import { saveAsAction, sculptSources } from './jobs';
import { withPointsMoved } from './lattice-tool';
import { intensity, weight } from './parameters';
import { useRegionEditor } from './state';

const [editor, head] = [useRegionEditor(), useHead()];
const sources = computed(sculptSources);
const pulls = computed(() => editor.deformations.some(({ region }) => region === editor.region?.name));

/** Of the point that was selected last, in metres. */
const offset = computed(
  () =>
    vertexAt(editor.deformation!.offsets, editor.points.at(-1)!).map(
      (share, axis) => share * editor.lattice!.size[axis],
    ) as Vector,
);
const moveTo = (to: Vector): Command =>
  editor.deform(
    'Move control points',
    withPointsMoved(editor.deformation!, new Vector3(...to).sub(new Vector3(...offset.value))),
  );

function weigh(value: number): Command {
  const weights = editor.deformation!.weights.map((was, point) =>
    editor.points.includes(point) ? value : was,
  );
  return editor.deform('Weight control points', { ...editor.deformation!, weights });
}
</script>

<template>
  <PanelSection v-if="head.placed" title="Action">
    <template #actions>
      <PushButton label="New action" :icon="Plus" icon-only @click="editor.addAction" />
    </template>
    <ItemChooser kind="action" label="Action" />
    <template v-if="editor.action">
      <ParameterSlider v-model="editor.options.intensity" :parameter="intensity" />
      <div class="regions" role="group" aria-label="Regions that it pulls">
        <PushButton
          v-for="{ region } in editor.deformations"
          :key="region"
          :label="region"
          :pressed="region === editor.region?.name"
          @click="editor.chosen.region = region"
        />
      </div>
    </template>
  </PanelSection>
  <PanelSection v-if="editor.deformation" title="Pull on this region">
    <template v-if="editor.points.length">
      <VectorField
        label="Offset"
        help="Of the selected control points."
        quantity="length"
        :model-value="offset"
        :command="moveTo"
      />
      <ParameterSlider
        :parameter="weight"
        :model-value="editor.deformation.weights[editor.points.at(-1)!]"
        :command="weigh"
      />
    </template>
    <p v-else class="note">With the Lattice tool, drag control points, or select some to weight them.</p>
    <VectorField
      label="Turn"
      help="Turns the whole lattice, as for an eye or the head."
      quantity="angle"
      :model-value="editor.deformation.turn ?? [0, 0, 0]"
      :command="(turn) => editor.deform('Turn the lattice', { ...editor.deformation!, turn })"
    />
    <PushButton
      v-if="pulls"
      label="Let go of this region"
      @click="useDocument().execute(editor.deform('Let go of a region', undefined))"
    />
  </PanelSection>
  <PanelSection v-if="head.placed" title="From a sculpt">
    <PushButton
      v-for="source in sources"
      :key="source.id"
      :label="`Save ${source.name} as an action`"
      @click="saveAsAction(source)"
    />
    <p v-if="!sources.length" class="note">
      Sculpt a shape on a layer of the figure, or on a copy of an imported head, and save it here as an
      action.
    </p>
  </PanelSection>
</template>

<style scoped>
.regions {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
</style>
