<script setup lang="ts">
import type { Command } from '../../src-core/document/command';
import type { Vector } from '../../src-core/geometry/mesh';
import VectorField from './VectorField.vue';

/** Where a thing is and, unless it is round, how it is turned. */
const { furthest = 50, rotation = undefined } = defineProps<{
  position: Vector;
  rotation?: Vector;
  furthest?: number;
  move: (position: Vector) => Command;
  turn: (rotation: Vector) => Command;
}>();
</script>

<template>
  <VectorField
    label="Position"
    quantity="length"
    :model-value="position"
    :minimum="-furthest"
    :maximum="furthest"
    :command="move"
  />
  <VectorField v-if="rotation" label="Rotation" quantity="angle" :model-value="rotation" :command="turn" />
</template>
