<script setup lang="ts">
import { Quaternion } from 'three';
import { onUnmounted } from 'vue';
import { anglesOf } from '../../../../src-core/body/pose';
import { byId, command, type Command } from '../../../../src-core/document/command';
import type { Parameter } from '../../../../src-core/document/parameter';
import type { Reference } from '../../../../src-core/document/reference';
import { orientationOf } from '../../../../src-core/geometry/placement';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PlacementFields from '../../../controls/PlacementFields.vue';
import PushButton from '../../../controls/PushButton.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useDocument } from '../../../stores/document';
import { holdGizmo } from '../../../viewport/hold-gizmo';
import { facings, placeBehindSubject } from './references';

/** Mounted anew for each image, and holds the gizmo for as long as it is. */
const props = defineProps<{ reference: Reference }>();
const document = useDocument();
const PLACING = 'Place reference image';

const change = (label: string, values: Partial<Reference>): Command =>
  command(label, ({ references }) => Object.assign(byId(references, props.reference.id), values));

const opacity: Parameter = {
  name: 'opacity',
  label: 'Opacity',
  quantity: 'fraction',
  minimum: 0,
  maximum: 1,
  default: 0.6,
  help: '',
};

onUnmounted(
  holdGizmo({
    label: PLACING,
    modes: ['translate', 'rotate'],
    placement: () => ({
      position: props.reference.position,
      quaternion: orientationOf(props.reference).toArray(),
    }),
    drag:
      () =>
      ({ position, quaternion }) =>
        change(PLACING, { position, rotation: anglesOf(new Quaternion(...quaternion)) }),
  }),
);
</script>

<template>
  <PanelSection title="Reference image" style="--label-width: 64px">
    <div class="row">
      <PushButton
        v-for="facing in facings"
        :key="facing.label"
        :label="facing.label"
        help="Put it behind the subject, for this view."
        @click="document.execute(change(PLACING, placeBehindSubject(facing)))"
      />
    </div>
    <PlacementFields
      :position="reference.position"
      :rotation="reference.rotation"
      :move="(position) => change(PLACING, { position })"
      :turn="(rotation) => change(PLACING, { rotation })"
    />
    <FieldRow label="Height">
      <NumberField
        label="Image height"
        quantity="length"
        :model-value="reference.height"
        :minimum="0.01"
        :maximum="50"
        :command="(height) => change('Resize reference image', { height })"
      />
    </FieldRow>
    <ParameterSlider
      :parameter="opacity"
      :model-value="reference.opacity"
      :command="(value) => change('Change opacity', { opacity: value })"
    />
    <SwitchField
      label="In front"
      help="Draw it over the model, to trace."
      :model-value="reference.inFront === true"
      :command="(inFront) => change('Change reference image', { inFront })"
    />
  </PanelSection>
</template>

<style scoped>
.row > :deep(*) {
  padding: 0;
}
</style>
