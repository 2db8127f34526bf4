<script setup lang="ts">
import { Download } from '@lucide/vue';
import { useElementSize } from '@vueuse/core';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { computed, onBeforeUnmount, onMounted, ref, useTemplateRef, watch } from 'vue';
import { torqueNames } from '../../../../src-core/motion/dynamics/torques';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import { useTimelinePlayer } from '../../../simulation/player';
import { useNotices } from '../../../stores/notices';
import { useSettings } from '../../../stores/settings';
import type { TimeAxis } from '../contribution';
import { labelOf, selectedJoint } from '../joints';
import { exportTorques, useTorques } from './torques';

const COLOURS = ['--error', '--good', '--accent'];
/** Pixels of the gutter that the scale takes. */
const SCALE = 34;

const props = defineProps<{ axis: TimeAxis }>();
const [player, settings, notices, torques] = [useTimelinePlayer(), useSettings(), useNotices(), useTorques()];
const chosen = ref('leftLowerLeg');
const joints = computed(() => Object.keys(torques.value?.joints ?? {}));
const joint = computed(() => (joints.value.includes(chosen.value) ? chosen.value : joints.value[0]));
const rows = computed(() => torques.value?.joints[joint.value]);
const readings = computed(() =>
  rows.value?.map((row) =>
    row[Math.min(Math.round(player.time / torques.value!.frameTime), row.length - 1)].toFixed(1),
  ),
);
watch(selectedJoint, (selected) => (chosen.value = selected ?? chosen.value), { immediate: true });

const element = useTemplateRef<HTMLElement>('element');
const { width, height } = useElementSize(element);
let plot: uPlot | undefined;
const themed = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(name);

onMounted(() => {
  const options: uPlot.Options = {
    width: 100,
    height: 100,
    padding: [8, 0, 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: () => [props.axis.from, props.axis.to] },
      y: { range: (_plot, low, high) => [Math.min(-1, 1.1 * low), Math.max(1, 1.1 * high)] },
    },
    axes: [
      { show: false },
      {
        stroke: themed('--text-faint'),
        grid: { stroke: themed('--line'), width: 1 },
        ticks: { show: false },
        font: '10px "Inter Variable"',
        size: SCALE,
        gap: 4,
        space: 22,
      },
    ],
    series: [
      {},
      ...COLOURS.map((colour) => ({ stroke: themed(colour), width: 1.5, points: { show: false } })),
    ],
  };
  plot = new uPlot(options, [[], [], [], []], element.value!);
});
watch([rows, width, height, () => props.axis, () => settings.dark], () => {
  const traces = rows.value ?? torqueNames.map(() => new Float32Array());
  plot?.setSize({ width: width.value, height: height.value });
  plot?.setData([Float64Array.from(traces[0], (_, frame) => frame * torques.value!.frameTime), ...traces]);
});
onBeforeUnmount(() => plot?.destroy());
</script>

<template>
  <div class="torques" role="group" aria-label="Joint torques" :style="{ '--scale': `${SCALE}px` }">
    <div v-show="rows" ref="element" class="plot" />
    <div v-if="readings" class="legend">
      <SelectField
        v-model="chosen"
        label="Joint"
        :placeholder="labelOf(joint)"
        :options="joints.map((value) => ({ value, label: labelOf(value) }))"
      />
      <p v-for="(name, index) in torqueNames" :key="name" :style="{ color: `var(${COLOURS[index]})` }">
        <span class="name">{{ name }}</span>
        <output :aria-label="`${name} torque`">{{ readings[index] }}</output>
      </p>
      <p>
        <PushButton
          label="Export all joints’ torques as CSV"
          :icon="Download"
          icon-only
          @click="exportTorques().catch(notices.report)"
        />
        N·m
      </p>
    </div>
    <p v-else class="note">Add a motion, and the torques that it asks of each joint are shown here.</p>
  </div>
</template>

<style scoped>
.torques {
  position: relative;
  height: 100%;
  overflow: hidden;
}

.plot {
  position: absolute;
  inset: 0 0 0 calc(var(--gutter) - var(--scale));
}

.legend {
  position: relative;
  width: calc(var(--gutter) - var(--scale) + 4px);
  height: 100%;
  padding-left: 6px;
  overflow: hidden auto;
  font-size: 11px;
  font-variant-numeric: tabular-nums;
}

.legend :deep(.field-row) {
  display: flex;
}

.legend :deep(.field-row > :first-child) {
  display: none;
}

.legend p {
  display: flex;
  align-items: center;
  justify-content: space-between;
  margin: 2px 4px;
}

.name {
  text-transform: capitalize;
}

.note {
  margin: 18px 24px 0 calc(var(--gutter) + 24px);
}
</style>
