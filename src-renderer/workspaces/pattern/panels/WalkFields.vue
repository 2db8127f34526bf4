<script setup lang="ts">
import { computed } from 'vue';
import { curveLength } from '../../../../src-core/pattern/curve';
import { Bench } from '../../../../src-core/pattern/editing/bench';
import { kinkAt, trueCorner, trueLength } from '../../../../src-core/pattern/editing/truing';
import FieldRow from '../../../controls/FieldRow.vue';
import PushButton from '../../../controls/PushButton.vue';
import { useSettings } from '../../../stores/settings';
import { usePatternEditor } from '../editor';
import { walkedEdges } from '../tools/walk';

const [editor, settings] = [usePatternEditor(), useSettings()];
const edges = computed(walkedEdges);
const ready = computed(
  () => edges.value.length === 2 && edges.value.every(({ piece }) => !piece.faults.length),
);
const difference = computed(() => curveLength(edges.value[1].curve) - curveLength(edges.value[0].curve));
const kinks = computed(() =>
  [false, true].map((far) =>
    kinkAt(new Bench(editor.pattern!, editor.inputs), edges.value[0], edges.value[1], far),
  ),
);
</script>

<template>
  <template v-if="ready">
    <FieldRow v-for="({ piece, curve }, index) in edges" :key="index" :label="piece.panel.name">
      {{ settings.format(curveLength(curve), 'length') }}
    </FieldRow>
    <FieldRow label="Difference">
      <span class="reading">{{ settings.format(difference, 'length') }}</span>
      <PushButton
        label="True the length"
        help="Moves the walked edge’s far end until the two are equally long."
        :disabled="Math.abs(difference) < 1e-5"
        @click="editor.edit('True length', (bench) => trueLength(bench, edges[0], edges[1]))"
      />
    </FieldRow>
    <FieldRow v-for="(kink, far) in kinks" :key="far" :label="far ? 'Kink at the end' : 'Kink at the start'">
      <span class="reading">{{ settings.format(Math.abs(kink), 'angle') }}</span>
      <PushButton
        :label="far ? 'True the end' : 'True the start'"
        help="Curves the edges on both sides, so that they run smoothly over the seam."
        :disabled="Math.abs(kink) < 0.01"
        @click="editor.edit('True corner', (bench) => trueCorner(bench, edges[0], edges[1], far > 0))"
      />
    </FieldRow>
  </template>
  <p v-else class="note">
    Click the edge that stays, then the one to walk along it, each near the end where they meet.
  </p>
</template>

<style scoped>
.reading {
  flex: 1;
  white-space: nowrap;
}
</style>
