<script setup lang="ts">
import type { Dimension } from '../../../../src-core/pattern/pattern';
import FieldRow from '../../../controls/FieldRow.vue';
import { moveBy } from '../actions';
import { valueOf } from '../formulas';
import DimensionField from './DimensionField.vue';

const move = (axis: number, by: Dimension): void => moveBy(axis ? [0, valueOf(by)] : [valueOf(by), 0]);
</script>

<template>
  <FieldRow label="Move by" help="Across and up the page. Formulas are kept, and get an offset.">
    <DimensionField
      v-for="(way, axis) in ['right', 'up']"
      :key="way"
      bare
      :label="`Move ${way}`"
      :placeholder="way"
      quantity="length"
      :model-value="undefined"
      @update:model-value="move(axis, $event)"
    />
  </FieldRow>
</template>
