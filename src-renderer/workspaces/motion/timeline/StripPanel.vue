<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { Parameter } from '../../../../src-core/document/parameter';
import { trimmed } from '../../../../src-core/motion/blend';
import { stripCommand } from '../../../../src-core/motion/commands';
import { removeStrip } from '../../../../src-core/motion/editing';
import { stripParameters, type Strip } from '../../../../src-core/motion/timeline';
import FieldRow from '../../../controls/FieldRow.vue';
import NameField from '../../../controls/NameField.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import PushButton from '../../../controls/PushButton.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useDocument } from '../../../stores/document';
import { useMotionTab } from '../state';

const [tab, document] = [useMotionTab(), useDocument()];
const change = (label: string, values: Partial<Strip>): Command =>
  stripCommand(label, tab.strip!.id, (strip) => Object.assign(strip, values));

const fields = computed((): (Parameter & { value: number })[] => {
  const [strip, duration] = [tab.strip!, tab.durationOf(tab.strip!)];
  const [from, to] = trimmed(strip, duration);
  const { start, speed, repeats, fadeIn, fadeOut } = stripParameters;
  return [
    { ...start, value: strip.start },
    { ...stripParameters.from, value: from, maximum: to },
    { ...stripParameters.to, value: to, minimum: from, maximum: duration },
    ...[speed, repeats, fadeIn, ...(strip.hold ? [] : [fadeOut])].map((each) => ({
      ...each,
      value: strip[each.name as 'speed'],
    })),
  ];
});
</script>

<template>
  <PanelSection v-if="tab.strip" title="Strip">
    <template #actions>
      <PushButton
        label="Delete strip"
        :icon="Trash2"
        icon-only
        @click="document.execute(removeStrip(tab.strip.id))"
      />
    </template>
    <FieldRow label="Name">
      <NameField
        label="Strip name"
        :name="tab.strip.name"
        @rename="(name) => document.execute(change('Rename strip', { name }))"
      />
    </FieldRow>
    <FieldRow
      v-for="{ name, label, help, quantity, minimum, maximum, value } in fields"
      :key="name"
      :label
      :help
    >
      <NumberField
        :label
        :quantity
        :minimum
        :maximum
        :model-value="value"
        :command="(next) => change(`Change ${label.toLowerCase()}`, { [name]: next })"
      />
    </FieldRow>
    <SwitchField
      label="Hold"
      help="Keeps its last posture until the next strip of its track."
      :model-value="tab.strip.hold"
      :command="(hold) => change('Change hold', { hold })"
    />
  </PanelSection>
</template>
