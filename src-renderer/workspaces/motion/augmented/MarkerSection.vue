<script setup lang="ts">
import { Printer } from '@lucide/vue';
import { markerSide } from '../../../../src-core/augmented/settings';
import type { MarkerPaper } from '../../../../src-core/augmented/sheet';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PushButton from '../../../controls/PushButton.vue';
import { exportFile } from '../../../project/exporting';
import { useSettings } from '../../../stores/settings';

const settings = useSettings();
const papers: Record<MarkerPaper, string> = { a4: 'A4', letter: 'Letter' };
const print = (paper: MarkerPaper): Promise<boolean> =>
  exportFile(`Marker ${papers[paper]}`, 'pdf', (formats) => formats.markerSheet(paper));
</script>

<template>
  <FieldRow label="Print the marker" help="A PDF to print at 100%, with a rule to check it by.">
    <PushButton
      v-for="(label, paper) in papers"
      :key="paper"
      class="paper"
      :label
      :icon="Printer"
      @click="print(paper)"
    />
  </FieldRow>
  <FieldRow :label="markerSide.label" :help="markerSide.help">
    <NumberField
      v-model="settings.augmented.markerSide"
      :label="markerSide.label"
      quantity="length"
      :minimum="markerSide.minimum"
      :maximum="markerSide.maximum"
    />
  </FieldRow>
</template>

<style scoped>
:deep(.paper) {
  flex: 1;
}
</style>
