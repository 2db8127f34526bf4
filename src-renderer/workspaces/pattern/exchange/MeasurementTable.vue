<script setup lang="ts">
import { computed } from 'vue';
import { displayUnit } from '../../../../src-core/document/units';
import type { MeasurementRow } from '../../../../src-core/pattern/production/measurement-sheet';
import { useSettings } from '../../../stores/settings';

defineProps<{ rows: MeasurementRow[]; sizes: string[] }>();
const settings = useSettings();
const unit = computed(() => displayUnit('length', settings.lengthUnit));

function shown(value: number | undefined, { quantity }: MeasurementRow): string {
  const { scale, decimals } = unit.value;
  return value === undefined
    ? ''
    : quantity === 'area'
      ? (value / scale ** 2).toFixed(0)
      : (value / scale).toFixed(decimals);
}
</script>

<template>
  <table>
    <thead>
      <tr>
        <th>{{ unit.symbol }}</th>
        <th v-for="size in sizes" :key="size">{{ size }}</th>
      </tr>
    </thead>
    <tbody>
      <template v-for="(row, index) in rows" :key="index">
        <tr v-if="row.part !== rows[index - 1]?.part">
          <th :colspan="sizes.length + 1">{{ row.part }}</th>
        </tr>
        <tr>
          <td>{{ row.measure }}</td>
          <td v-for="(value, size) in row.values" :key="size">{{ shown(value, row) }}</td>
        </tr>
      </template>
    </tbody>
  </table>
</template>

<style scoped>
table {
  width: 100%;
  padding: 0 10px 10px;
  border-spacing: 0;
  font-variant-numeric: tabular-nums;
  text-align: right;
  white-space: nowrap;
}

th {
  padding: 8px 4px 2px;
  font-weight: 600;
}

thead th {
  position: sticky;
  top: 0;
  background: var(--chrome);
}

td {
  padding: 1px 4px;
  color: var(--text-soft);
}

tr > :first-child {
  text-align: left;
}
</style>
