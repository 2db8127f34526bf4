<script setup lang="ts">
import { changeFreeMesh } from '../../../../src-core/sculpt/commands';
import type { FreeMesh } from '../../../../src-core/sculpt/free-mesh';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PlacementFields from '../../../controls/PlacementFields.vue';
import ActionButton from '../../../shell/ActionButton.vue';
import { propAction } from './actions';

defineProps<{ object: FreeMesh }>();
</script>

<template>
  <PanelSection title="Object" style="--label-width: 64px">
    <PlacementFields
      :position="object.position"
      :rotation="object.rotation"
      :move="(position) => changeFreeMesh('Move', object.id, { position })"
      :turn="(rotation) => changeFreeMesh('Rotate', object.id, { rotation })"
    />
    <FieldRow label="Scale">
      <NumberField
        label="Scale"
        quantity="fraction"
        :model-value="object.scale"
        :minimum="0.0001"
        :maximum="1000"
        :command="(scale) => changeFreeMesh('Scale', object.id, { scale })"
      />
    </FieldRow>
    <ActionButton :action="propAction" help="A rigid copy that cloth collides with." />
  </PanelSection>
</template>
