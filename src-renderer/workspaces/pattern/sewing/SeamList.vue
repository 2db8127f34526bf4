<script setup lang="ts">
import { Check, TriangleAlert, WandSparkles, X } from '@lucide/vue';
import { UNNOTICED } from '../../../../src-core/pattern/sewing/review';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { useSettings } from '../../../stores/settings';
import { usePatternEditor } from '../editor';
import SeamRow from './SeamRow.vue';
import { isFaulty, threadColour, useSewing } from './state';

const [editor, sewing, settings] = [usePatternEditor(), useSewing(), useSettings()];

function difference([first, second]: number[]): string {
  return Math.abs(first - second) < UNNOTICED
    ? ''
    : `± ${settings.format(Math.abs(first - second), 'length')}`;
}
</script>

<template>
  <PanelSection v-if="sewing.suggestions.length" title="Suggested seams">
    <ul>
      <SeamRow
        v-for="(each, index) in sewing.suggestions"
        :key="JSON.stringify(each.sides)"
        :sides="each.sides"
        :colour="threadColour(sewing.reviews.length + index)"
        :number="index + 1"
      >
        <span class="difference">{{ each.kind.replace(' seam', '') }}</span>
        <PushButton
          :label="`Sew suggestion ${index + 1}`"
          :icon="Check"
          icon-only
          @click="sewing.accept([each])"
        />
        <PushButton
          :label="`Dismiss suggestion ${index + 1}`"
          :icon="X"
          icon-only
          @click="sewing.dismiss([each])"
        />
      </SeamRow>
    </ul>
    <div class="row">
      <PushButton label="Dismiss all" @click="sewing.dismiss(sewing.suggestions)" />
      <PushButton label="Sew all" primary @click="sewing.accept(sewing.suggestions)" />
    </div>
  </PanelSection>
  <PanelSection v-else-if="editor.pieces.length" title="Seams">
    <ul v-if="sewing.reviews.length">
      <SeamRow
        v-for="(review, index) in sewing.reviews"
        :key="review.seam.id"
        v-memo="[
          review.seam,
          index,
          sewing.chosen.includes(review),
          difference(review.lengths),
          isFaulty(review),
          review.twisted,
        ]"
        :sides="review.seam.sides"
        :seam="review.seam.id"
        :colour="threadColour(index)"
        :selected="sewing.chosen.includes(review)"
        @choose="
          editor.select([{ kind: 'seam', id: review.seam.id }], $event.shiftKey ? 'toggle' : 'replace')
        "
      >
        <span class="difference">{{ difference(review.lengths) }}</span>
        <TriangleAlert
          v-if="isFaulty(review)"
          :size="13"
          :class="review.twisted ? 'error' : 'warning'"
          aria-label="Needs a look"
        />
      </SeamRow>
    </ul>
    <p v-else class="note">Nothing is sewn yet. Press S and click two edges, or have seams suggested.</p>
    <PushButton
      label="Suggest seams"
      :icon="WandSparkles"
      help="Matches free edges by length and notches."
      @click="sewing.suggest"
    />
  </PanelSection>
</template>

<style scoped>
ul {
  display: flex;
  flex-direction: column;
  max-height: 221px;
  margin: 0;
  padding: 0;
  overflow-y: auto;
}

.difference {
  color: var(--text-faint);
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

.warning {
  color: var(--warning);
}

.error {
  color: var(--error);
}
</style>
