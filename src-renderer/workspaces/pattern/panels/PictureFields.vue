<script setup lang="ts">
import { computed } from 'vue';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PushButton from '../../../controls/PushButton.vue';
import { pickAndImport } from '../../../project/browser-files';
import { useDocument } from '../../../stores/document';
import { usePatternEditor } from '../editor';
import { setUnderlay, underlayImporter } from '../page/underlay';

const underlay = computed(() => usePatternEditor().garment?.underlay);
const fields = [
  { key: 'width', label: 'Picture width', quantity: 'length', minimum: 0.01, maximum: 20 },
  { key: 'angle', label: 'Picture angle', quantity: 'angle', minimum: -Math.PI, maximum: Math.PI },
  { key: 'opacity', label: 'Opacity', quantity: 'fraction', minimum: 0, maximum: 1 },
] as const;
</script>

<template>
  <FieldRow v-for="{ key, ...field } in underlay ? fields : []" :key :label="field.label">
    <NumberField
      v-bind="field"
      :model-value="underlay![key]"
      :command="(value) => setUnderlay('Change picture', { ...underlay!, [key]: value })"
    />
  </FieldRow>
  <div class="row">
    <PushButton label="Choose a picture…" :primary="!underlay" @click="pickAndImport(underlayImporter)" />
    <PushButton
      v-if="underlay"
      label="Remove"
      @click="useDocument().execute(setUnderlay('Remove picture', undefined))"
    />
  </div>
</template>
