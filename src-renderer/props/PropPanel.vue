<script setup lang="ts">
import { Euler, Quaternion } from 'three';
import { computed, onUnmounted, watch } from 'vue';
import { byId, command, type Command } from '../../src-core/document/command';
import type { Gesture } from '../../src-core/document/history';
import type { Prop, PropShape } from '../../src-core/document/prop';
import type { Vector } from '../../src-core/geometry/mesh';
import ColourField from '../controls/ColourField.vue';
import FieldRow from '../controls/FieldRow.vue';
import NumberField from '../controls/NumberField.vue';
import PanelSection from '../controls/PanelSection.vue';
import VectorField from '../controls/VectorField.vue';
import { useDocument } from '../stores/document';
import type { Placement } from '../viewport/gizmo';
import { useViewport } from '../viewport/use-viewport';

/** Mounted anew for each prop, and holds the gizmo for as long as it is. */
const props = defineProps<{ prop: Prop }>();
const document = useDocument();

const change = (label: string, values: Partial<Prop>): Command =>
  command(label, (scene) => Object.assign(byId(scene.props, props.prop.id), values));
const resize = (values: Partial<PropShape>): Command =>
  command('Resize prop', (scene) => Object.assign(byId(scene.props, props.prop.id).shape, values));

const placement = computed<Placement>(() => ({
  position: props.prop.position,
  quaternion: new Quaternion().setFromEuler(new Euler(...props.prop.rotation)).toArray(),
}));

let gesture: Gesture | undefined;
const gizmo = useViewport().attachGizmo({
  ...placement.value,
  modes: props.prop.shape.kind === 'sphere' ? ['translate'] : ['translate', 'rotate'],
  onStart: () => (gesture = document.begin('Move prop')),
  onChange({ position, quaternion }) {
    const rotation = [...new Euler().setFromQuaternion(new Quaternion(...quaternion))].slice(0, 3) as Vector;
    gesture?.update(change('Move prop', { position, rotation }));
  },
  onCommit: () => gesture?.commit(),
  onCancel: () => gesture?.cancel(),
});
watch(placement, gizmo.moveTo);
onUnmounted(gizmo.detach);
</script>

<template>
  <PanelSection title="Prop" style="--label-width: 64px">
    <VectorField
      label="Position"
      quantity="length"
      :model-value="prop.position"
      :minimum="-50"
      :maximum="50"
      :command="(position) => change('Move prop', { position })"
    />
    <FieldRow v-if="prop.shape.kind === 'sphere'" label="Radius">
      <NumberField
        label="Radius"
        quantity="length"
        :model-value="prop.shape.radius"
        :minimum="0.01"
        :maximum="5"
        :command="(radius) => resize({ radius })"
      />
    </FieldRow>
    <VectorField
      v-else
      label="Rotation"
      quantity="angle"
      :model-value="prop.rotation"
      :command="(rotation) => change('Turn prop', { rotation })"
    />
    <VectorField
      v-if="prop.shape.kind === 'box'"
      label="Size"
      quantity="length"
      :model-value="prop.shape.size"
      :minimum="0.01"
      :maximum="10"
      :command="(size) => resize({ size })"
    />
    <FieldRow v-if="prop.shape.kind === 'mesh'" label="Scale" help="Of the size in its file, read as metres.">
      <NumberField
        label="Scale"
        quantity="fraction"
        :model-value="prop.shape.scale"
        :minimum="0.0001"
        :maximum="1000"
        :command="(scale) => resize({ scale })"
      />
    </FieldRow>
    <ColourField
      label="Colour"
      :model-value="prop.colour"
      :command="(colour) => change('Change colour', { colour })"
    />
    <p class="note">Cloth collides with a prop unless it is hidden.</p>
  </PanelSection>
</template>
