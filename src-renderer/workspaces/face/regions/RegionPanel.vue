<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { keepSetUp, replacedRegion } from '../../../../src-core/face/commands';
import { MOST_CONTROL_POINTS, type Region } from '../../../../src-core/face/face';
import type { Vector } from '../../../../src-core/geometry/mesh';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useWorkspaces } from '../../../stores/workspaces';
import { useHead } from '../head';
import { useFaceSubject } from '../subject';
import ItemChooser from './ItemChooser.vue';
import { fade, radius, stiffness } from './parameters';
import { useRegionEditor } from './state';

const [editor, subject, head, workspaces] = [useRegionEditor(), useFaceSubject(), useHead(), useWorkspaces()];
const tool = computed(() => workspaces.tool?.id ?? '');
const strays = computed(() =>
  (subject.face?.regions ?? []).filter(
    ({ headVertices }) => head.placed && headVertices * 3 !== head.placed.head.positions.length,
  ),
);

function change(label: string, changes: Partial<Region>): Command {
  const was = editor.region!;
  return keepSetUp(
    label,
    subject.id,
    replacedRegion(head.placed!.head, head.setUp, was, { ...was, ...changes }),
  );
}
</script>

<template>
  <PanelSection v-if="/polygons|lasso|anchors|stiffness/.test(tool)" title="Brush">
    <ParameterSlider v-if="tool !== 'lasso'" v-model="editor.options.radius" :parameter="radius" />
    <ParameterSlider v-if="tool === 'stiffness'" v-model="editor.options.stiffness" :parameter="stiffness" />
    <SwitchField
      v-model="editor.options.mirror"
      label="Both sides"
      help="Does the same on the other side of the head."
    />
  </PanelSection>
  <PanelSection v-if="head.placed" title="Region">
    <template #actions>
      <PushButton label="New region" :icon="Plus" icon-only @click="editor.addRegion" />
    </template>
    <ItemChooser kind="region" label="Region" />
    <template v-if="editor.region">
      <VectorField
        label="Lattice"
        help="Control points across, up and forward. The region's actions are fitted to the new lattice."
        quantity="count"
        :minimum="2"
        :maximum="MOST_CONTROL_POINTS"
        :model-value="editor.region.points"
        :command="(points) => change('Resize the lattice', { points: points.map(Math.round) as Vector })"
      />
      <ParameterSlider
        :parameter="fade"
        :model-value="editor.region.fade"
        :command="(value) => change('Change the fade', { fade: value })"
      />
      <p class="note">
        {{ editor.region.vertices.length }} vertices, {{ editor.region.anchors.length }} anchored
      </p>
    </template>
    <p v-if="strays.length" class="note">
      {{ strays.length }} of its regions were made before its vertices changed in number, and do nothing now.
    </p>
  </PanelSection>
</template>
