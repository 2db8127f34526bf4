<script setup lang="ts">
import { Brackets, RotateCcw, Save, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { isAtRest } from '../../../../src-core/face/actions';
import { removeSnapshot, setExpression } from '../../../../src-core/face/commands';
import type { Snapshot } from '../../../../src-core/face/face';
import FieldRow from '../../../controls/FieldRow.vue';
import NameField from '../../../controls/NameField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import { useDialogs } from '../../../stores/dialogs';
import { useDocument } from '../../../stores/document';
import { useFaceSubject } from '../subject';
import NotationDialog from './NotationDialog.vue';
import { useSnapshots } from './state';

const [snapshots, subject, document] = [useSnapshots(), useFaceSubject(), useDocument()];
const kinds = { expression: 'Expressions', phoneme: 'Phonemes' } as const;
const own = computed(() =>
  subject.face?.snapshots?.find(({ kind, name }) => kind === snapshots.kind && name === snapshots.name),
);
const shows = ({ intensities }: Snapshot): boolean =>
  Object.keys({ ...intensities, ...snapshots.intensities }).every(
    (action) => (intensities[action] ?? 0) === (snapshots.intensities[action] ?? 0),
  );
</script>

<template>
  <PanelSection title="Snapshots">
    <template #actions>
      <PushButton
        v-if="!isAtRest(snapshots.intensities)"
        label="Relax the face"
        :icon="RotateCcw"
        icon-only
        @click="document.execute(setExpression('Relax the face', subject.id, {}))"
      />
      <PushButton
        label="Edit as text"
        help="In the bracket notation."
        :icon="Brackets"
        icon-only
        @click="useDialogs().show(NotationDialog)"
      />
    </template>
    <div class="row">
      <PushButton
        v-for="(label, kind) in kinds"
        :key="kind"
        :label
        :pressed="snapshots.kind === kind"
        @click="snapshots.kind = kind"
      />
    </div>
    <div class="tiles" :class="snapshots.kind">
      <PushButton
        v-for="snapshot in snapshots.all"
        :key="snapshot.name"
        :label="snapshot.name"
        :pressed="shows(snapshot)"
        @click="snapshots.show(snapshot)"
      />
    </div>
    <FieldRow label="Keep as" help="A built-in name is replaced, for this face only.">
      <NameField label="Name of the snapshot" :name="snapshots.name" @rename="snapshots.rename" />
      <PushButton :label="`Keep the ${snapshots.kind}`" :icon="Save" icon-only @click="snapshots.keep" />
      <PushButton
        v-if="own"
        :label="`Delete ${own.name}`"
        :icon="Trash2"
        icon-only
        @click="document.execute(removeSnapshot(subject.id, own))"
      />
    </FieldRow>
  </PanelSection>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 4px;
  margin: 6px 0;
}

.phoneme {
  grid-template-columns: repeat(5, minmax(0, 1fr));
}
</style>
