<script setup lang="ts">
import { computed } from 'vue';
import { fields, hairyPolygons, valueAt, type FieldName } from '../../../../src-core/hair/database';
import { setField } from '../../../../src-core/hair/edits';
import PanelSection from '../../../controls/PanelSection.vue';
import { useHair } from '../state';
import FieldValue from './FieldValue.vue';

const hair = useHair();
const polygons = computed(() =>
  hair.section.size ? [...hair.section] : hairyPolygons(hair.groom!.database),
);
const shown = fields.filter(({ name }) => name !== 'tie');

function median(name: FieldName): number {
  const values = Float32Array.from(polygons.value, (polygon) =>
    valueAt(hair.groom!.database, polygon, name),
  ).sort();
  return values[values.length >> 1] ?? 0;
}
</script>

<template>
  <PanelSection v-if="hair.groom" title="Records" collapsed>
    <p class="note">
      The middle values of
      {{ hair.section.size ? `the ${hair.section.size} selected polygons` : 'all polygons with hair' }}. A
      change sets them all.
    </p>
    <FieldValue
      v-for="{ name } in shown"
      :key="name"
      :name
      :model-value="median(name)"
      :command="(value) => setField(hair.groom!.id, polygons, name, value)"
    />
  </PanelSection>
</template>
