<script setup lang="ts">
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { moveKeys } from '../../../../src-core/motion/keys/curve-edits';
import { interpolations, type Key } from '../../../../src-core/motion/keys/schema';
import { LONGEST_TIMELINE } from '../../../../src-core/motion/timeline';
import { inWords } from '../../../../src-core/wording';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useDocument } from '../../../stores/document';
import { useCurves } from './state';

const [editor, document] = [useCurves(), useDocument()];
const first = computed(() => editor.chosen.toSorted((a, b) => a.time - b.time)[0]);
const options = interpolations.map((value) => ({ value, label: inWords(value) }));

/** The keys stay selected at their new time. */
function retime(time: number): Command {
  const [{ chosen }, delay] = [editor, time - first.value.time];
  editor.places = [...chosen, ...chosen.map((key) => ({ ...key, time: key.time + delay }))];
  return moveKeys(editor.strip!, chosen, delay);
}

const withoutSlope = ({ time, value, interpolation }: Key): Key => ({ time, value, interpolation });
</script>

<template>
  <PanelSection v-if="first" :title="editor.chosen.length > 1 ? 'Keys' : 'Key'">
    <FieldRow label="Key time" help="In the strip’s own time.">
      <NumberField
        label="Key time"
        quantity="time"
        :minimum="0"
        :maximum="LONGEST_TIMELINE"
        :model-value="first.time"
        :command="retime"
      />
    </FieldRow>
    <FieldRow :label="editor.axisNames[first.axis]">
      <NumberField
        label="Key value"
        :quantity="editor.quantity"
        :model-value="first.value"
        :command="(value) => editor.change('Change keys', (key) => ({ ...key, value }))"
      />
    </FieldRow>
    <SelectField
      label="To the next key"
      :model-value="first.interpolation ?? 'smooth'"
      :options
      :command="
        (interpolation) => editor.change('Change interpolation', (key) => ({ ...key, interpolation }))
      "
    />
    <PushButton
      v-if="editor.chosen.some(({ slope }) => slope !== undefined)"
      label="Automatic slope"
      @click="document.execute(editor.change('Reset slope', withoutSlope))"
    />
  </PanelSection>
</template>
