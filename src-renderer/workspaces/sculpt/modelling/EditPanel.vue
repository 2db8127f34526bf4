<script setup lang="ts">
import { Vector3 } from 'three';
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Parameter } from '../../../../src-core/document/parameter';
import type { Vector } from '../../../../src-core/geometry/mesh';
import {
  mirrorTwins,
  moveVertices,
  selectionCentre,
  softCurves,
} from '../../../../src-core/modelling/transform';
import { replaceMesh } from '../../../../src-core/sculpt/commands';
import { capitalised } from '../../../../src-core/wording';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import VectorField from '../../../controls/VectorField.vue';
import { useWorkspaces } from '../../../stores/workspaces';
import ActionButton from '../../../shell/ActionButton.vue';
import { buildActions, cutActions, removeActions, smoothAction } from './actions';
import { MOST_CUTS } from './cut-tools';
import { useEditor } from './editor';

const [editor, workspaces] = [useEditor(), useWorkspaces()];

const radius: Parameter = {
  name: 'softRadius',
  label: 'Falloff radius',
  quantity: 'length',
  minimum: 0.001,
  maximum: 0.5,
  default: 0.06,
  help: 'How far from the selection a move is felt. The wheel changes it during a move.',
};
const cuts: Parameter = {
  name: 'cuts',
  label: 'Cuts',
  quantity: 'count',
  minimum: 1,
  maximum: MOST_CUTS,
  default: 1,
  help: 'How many loops one cut makes.',
};
const curves = Object.keys(softCurves).map((value) => ({
  value: value as keyof typeof softCurves,
  label: capitalised(value),
}));

const centre = computed(
  () => editor.mesh && selectionCentre(editor.mesh, editor.selection).multiplyScalar(editor.object!.scale),
);

function moveTo(place: Vector): Command {
  const [mesh, weights, { id, scale }] = [editor.mesh!, editor.weights!, editor.object!];
  const motion = {
    pivot: centre.value!,
    translation: new Vector3(...place).sub(centre.value!).divideScalar(scale),
  };
  const twins = editor.options.symmetric ? mirrorTwins(mesh, weights) : undefined;
  return replaceMesh('Move', id, moveVertices(mesh, weights, motion, twins));
}
</script>

<template>
  <PanelSection title="Edit">
    <ParameterSlider
      v-if="workspaces.tool?.id === 'model-loop-cut'"
      :parameter="cuts"
      :model-value="editor.options.cuts"
      @update:model-value="editor.options.cuts = Math.round($event)"
    />
    <div class="operations">
      <ActionButton
        v-for="action in [...buildActions, ...cutActions, smoothAction, ...removeActions]"
        :key="action.label"
        :action
      />
    </div>
    <SwitchField
      v-model="editor.options.soft"
      label="Soft falloff"
      help="Vertices near the selection follow a move in part."
    />
    <template v-if="editor.options.soft">
      <ParameterSlider v-model="editor.options.softRadius" :parameter="radius" />
      <SelectField v-model="editor.options.softCurve" label="Falloff curve" :options="curves" />
    </template>
    <VectorField
      v-if="centre && editor.selection.members.length"
      style="--label-width: 64px"
      label="Centre"
      help="Of the selection, from the object’s origin and along its axes."
      quantity="length"
      :model-value="centre.toArray()"
      :minimum="-100"
      :maximum="100"
      :command="moveTo"
    />
  </PanelSection>
</template>

<style scoped>
.operations {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 4px;
}

.operations > :deep(*) {
  padding: 0 2px;
}
</style>
