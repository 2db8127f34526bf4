<script setup lang="ts">
import { useDebounceFn } from '@vueuse/core';
import { computed, shallowRef, watch } from 'vue';
import type { Vector } from '../../../../src-core/geometry/mesh';
import type { Placement } from '../../../../src-core/hair/exchange/placement';
import { strandCount } from '../../../../src-core/hair/strands';
import { counted } from '../../../../src-core/wording';
import FieldRow from '../../../controls/FieldRow.vue';
import NumberField from '../../../controls/NumberField.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { useNotices } from '../../../stores/notices';
import { useHair } from '../state';
import { fit, fittingOf, type Fitting } from './importing';

/** A dragged field is fitted once it has rested this long. */
const PAUSE_MS = 350;
const axes = [
  { value: 'y', label: 'Y' },
  { value: 'z', label: 'Z' },
] as const;

const hair = useHair();
const fitted = computed(() => (hair.groom?.hidden ? undefined : fittingOf(hair.groom)));
/** What the fields say, which is ahead of the groom while that is being made. */
const asked = shallowRef<Fitting>();
const shown = computed(() => asked.value ?? fitted.value);
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, since each replaces the groom that the last one made. */
function enqueue(job: () => Promise<unknown>): void {
  queue = queue.then(() => fitted.value && job()).catch(useNotices().report);
}

const refit = useDebounceFn(() => {
  const wanted = asked.value;
  enqueue(async () => {
    if (!wanted || wanted !== asked.value) return;
    await fit(wanted, hair.groom).finally(() => wanted === asked.value && (asked.value = undefined));
  });
}, PAUSE_MS);
watch(
  () => fitted.value?.file,
  () => (asked.value = undefined),
);

function ask(change: Partial<Fitting>): void {
  asked.value = { ...shown.value!, ...change };
  void refit();
}
const place = (change: Partial<Placement>): void =>
  ask({ placement: { ...shown.value!.placement, ...change } });

function stand(up: 'y' | 'z'): void {
  const { file, filled } = shown.value!;
  asked.value = undefined;
  enqueue(() => fit({ file, filled }, hair.groom, { up }));
}
</script>

<template>
  <PanelSection v-if="shown" title="Imported strands" style="--label-width: 72px">
    <p class="note">
      {{ shown.file.name }}: {{ counted(strandCount(shown.read.strands), 'strand') }}. A change here grows the
      hair from the file again, so fit it before you groom it.
    </p>
    <SelectField label="Up axis" :model-value="shown.read.up" :options="axes" @update:model-value="stand" />
    <FieldRow label="Scale" :help="`Of the file, read in ${shown.read.unit}.`">
      <NumberField
        label="Scale"
        quantity="fraction"
        :model-value="shown.placement.scale"
        :minimum="0.001"
        :maximum="1000"
        @update:model-value="place({ scale: $event })"
      />
    </FieldRow>
    <FieldRow label="Turn" help="About the vertical.">
      <NumberField
        label="Turn"
        quantity="angle"
        :model-value="shown.placement.turn"
        @update:model-value="place({ turn: $event })"
      />
    </FieldRow>
    <FieldRow label="Offset" help="From where the strands fitted best.">
      <NumberField
        v-for="(name, axis) in ['X', 'Y', 'Z']"
        :key="name"
        :label="`Offset ${name}`"
        quantity="length"
        :model-value="shown.placement.offset[axis]"
        :minimum="-1"
        :maximum="1"
        @update:model-value="place({ offset: shown.placement.offset.with(axis, $event) as Vector })"
      />
    </FieldRow>
    <SwitchField
      label="Fill out"
      help="Grows a full head of hair. Off, it has as many strands as the file."
      :model-value="shown.filled"
      @update:model-value="ask({ filled: $event })"
    />
  </PanelSection>
</template>
