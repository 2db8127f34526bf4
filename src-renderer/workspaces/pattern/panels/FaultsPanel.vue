<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import type { Piece } from '../../../../src-core/pattern/editing/pieces';
import type { Fault } from '../../../../src-core/pattern/editing/solve';
import { findEdge } from '../../../../src-core/pattern/paths';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { usePatternEditor } from '../editor';
import { frameSelection } from '../page/framing';

const MOST_LISTED = 6;
const editor = usePatternEditor();
const faults = computed(() =>
  editor.pieces
    .filter(({ mirrored, acrossFold }) => !mirrored && !acrossFold)
    .flatMap((piece) => piece.faults.map((fault) => ({ ...fault, piece }))),
);

const gapOf = ({ part, piece }: Fault & { piece: Piece }): string | undefined =>
  part.kind === 'edge' && findEdge(piece.panel, part.edge)?.edge.gap ? part.edge : undefined;

function close(panel: string, edge: string): void {
  editor.edit('Close outline', (bench) => delete bench.site(bench.panel(panel), edge).edge.gap);
}
</script>

<template>
  <PanelSection v-if="faults.length" title="Faults">
    <div v-for="(fault, index) in faults.slice(0, MOST_LISTED)" :key="index" class="fault">
      <button type="button" @click="(editor.select([fault.part]), frameSelection())">
        <TriangleAlert :size="14" />
        <span
          ><strong>{{ fault.piece.panel.name }}.</strong> {{ fault.reason }}</span
        >
      </button>
      <PushButton v-if="gapOf(fault)" label="Close" @click="close(fault.piece.panel.id, gapOf(fault)!)" />
    </div>
    <p class="note">
      <template v-if="faults.length > MOST_LISTED">And {{ faults.length - MOST_LISTED }} more.</template>
      The drape takes no notice of a panel’s changes until its faults are mended.
    </p>
  </PanelSection>
</template>

<style scoped>
.fault {
  display: flex;
  align-items: start;
  gap: 6px;
}

.fault > button:first-child {
  display: flex;
  flex: 1;
  gap: 7px;
  min-width: 0;
  padding: 4px;
  border-radius: var(--radius);
  text-align: left;
  overflow-wrap: anywhere;
}

.fault > button:first-child:hover {
  background: var(--hover);
}

svg {
  margin-top: 2px;
  color: var(--error);
}

strong {
  font-weight: 600;
}
</style>
