<script setup lang="ts">
import { ArrowLeftRight, ListOrdered, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { canMirror } from '../../../../src-core/pattern/sewing/make-seam';
import { UNNOTICED } from '../../../../src-core/pattern/sewing/review';
import FieldRow from '../../../controls/FieldRow.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useSettings } from '../../../stores/settings';
import { usePatternEditor } from '../editor';
import { seamName, sideName, useSewing } from './state';

const [editor, sewing, { format }] = [usePatternEditor(), useSewing(), useSettings()];
const review = computed(() => sewing.chosen.at(-1));

const ease = computed(() => {
  const { lengths, ease: share } = review.value!;
  const more = Math.abs(lengths[0] - lengths[1]);
  return more < UNNOTICED / 4 ? 'None' : `${format(more, 'length')}, ${(share * 100).toFixed(1)}%`;
});

const sharing = computed(() =>
  sewing.reviews
    .filter(({ seam }) => review.value!.shares.includes(seam.id))
    .map(({ sewn, seam }) => `“${seamName(sewn[0], seam.id)}”`),
);

function setSymmetric(symmetric: boolean): Command {
  const { id } = review.value!.seam;
  return editor.command(
    'Change seam symmetry',
    ({ seams }) => (seams.find((seam) => seam.id === id)!.symmetric = symmetric || undefined),
  );
}

function unpick(): void {
  const ids = sewing.chosen.map(({ seam }) => seam.id);
  editor.change('Unpick', (pattern) => (pattern.seams = pattern.seams.filter(({ id }) => !ids.includes(id))));
}
</script>

<template>
  <PanelSection v-if="review" title="Seam">
    <FieldRow v-for="(side, index) in review.sewn[0]" :key="index" :label="sideName(side)">
      <output>{{ format(review.lengths[index], 'length') }}</output>
    </FieldRow>
    <FieldRow label="Ease" help="The longer side is eased in evenly.">
      <output aria-label="Ease">{{ ease }}</output>
    </FieldRow>
    <p v-if="review.twisted" class="note error" role="alert">
      Twisted: one panel would turn wrong side out. Flip the seam.
    </p>
    <p v-if="review.uneven" class="note warning" role="alert">
      More than cloth can ease. True the edges, or mark the longer as gathered.
    </p>
    <p v-if="sharing.length" class="note warning" role="alert">
      Sewn twice: the seam {{ sharing.join(', ') }} takes the same stretch.
    </p>
    <SwitchField
      v-if="review.seam.symmetric || canMirror(sewing.stretches, review.seam)"
      label="Both sides"
      help="Sewn again on the figure’s other side."
      :model-value="!!review.seam.symmetric"
      :command="setSymmetric"
    />
    <div class="row">
      <PushButton
        label="Flip"
        :icon="ArrowLeftRight"
        shortcut="X"
        help="Joins the start of one side to the other’s end."
        @click="sewing.flip"
      />
      <PushButton
        v-if="review.seam.sides.flat().length > 2"
        label="Reorder"
        :icon="ListOrdered"
        shortcut="Shift+X"
        help="Takes a side’s edges in the opposite order."
        @click="sewing.reorder"
      />
      <PushButton label="Unpick" :icon="Trash2" @click="unpick" />
    </div>
  </PanelSection>
</template>

<style scoped>
output {
  font-variant-numeric: tabular-nums;
}

.note.warning {
  color: var(--warning);
}

.note.error {
  color: var(--error);
}
</style>
