<script setup lang="ts">
import { Quaternion } from 'three';
import { onUnmounted } from 'vue';
import { anglesOf } from '../../src-core/body/pose';
import { byId, command, type Command } from '../../src-core/document/command';
import type { Prop, PropShape } from '../../src-core/document/prop';
import { orientationOf } from '../../src-core/geometry/placement';
import ColourField from '../controls/ColourField.vue';
import FieldRow from '../controls/FieldRow.vue';
import NumberField from '../controls/NumberField.vue';
import PanelSection from '../controls/PanelSection.vue';
import PlacementFields from '../controls/PlacementFields.vue';
import VectorField from '../controls/VectorField.vue';
import { holdGizmo } from '../viewport/hold-gizmo';

/** Mounted anew for each prop, and holds the gizmo for as long as it is. */
const props = defineProps<{ prop: Prop }>();

const CYLINDER_SIZES = { radius: 'Radius', topRadius: 'Top radius', height: 'Height' } as const;

const change = (label: string, values: Partial<Prop>): Command =>
  command(label, (scene) => Object.assign(byId(scene.props, props.prop.id), values));
const resize = (values: Partial<PropShape>): Command =>
  command('Resize prop', (scene) => Object.assign(byId(scene.props, props.prop.id).shape, values));

onUnmounted(
  holdGizmo({
    label: 'Move prop',
    modes: props.prop.shape.kind === 'sphere' ? ['translate'] : ['translate', 'rotate'],
    placement: () => ({
      position: props.prop.position,
      quaternion: orientationOf(props.prop).toArray(),
    }),
    drag:
      () =>
      ({ position, quaternion }) =>
        change('Move prop', { position, rotation: anglesOf(new Quaternion(...quaternion)) }),
  }),
);
</script>

<template>
  <PanelSection title="Prop" style="--label-width: 64px">
    <PlacementFields
      :position="prop.position"
      :rotation="prop.shape.kind === 'sphere' ? undefined : prop.rotation"
      :move="(position) => change('Move prop', { position })"
      :turn="(rotation) => change('Turn prop', { rotation })"
    />
    <FieldRow v-if="prop.shape.kind === 'sphere'" label="Radius">
      <NumberField
        label="Radius"
        quantity="length"
        :model-value="prop.shape.radius"
        :minimum="0.001"
        :maximum="5"
        :command="(radius) => resize({ radius })"
      />
    </FieldRow>
    <VectorField
      v-if="prop.shape.kind === 'box'"
      label="Size"
      quantity="length"
      :model-value="prop.shape.size"
      :minimum="0.001"
      :maximum="10"
      :command="(size) => resize({ size })"
    />
    <template v-if="prop.shape.kind === 'cylinder'">
      <FieldRow v-for="(label, size) in CYLINDER_SIZES" :key="size" :label>
        <NumberField
          :label
          quantity="length"
          :model-value="prop.shape[size]"
          :minimum="0.001"
          :maximum="10"
          :command="(value) => resize({ [size]: value })"
        />
      </FieldRow>
    </template>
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
