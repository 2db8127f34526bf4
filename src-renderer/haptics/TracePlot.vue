<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue';

const props = defineProps<{
  label: string;
  /** The latest value, in words. */
  reading: string;
  /** Seconds before now, then a row for each trace. */
  rows: number[][];
  traces: { label: string; colour: string }[];
  /** The scale reaches at least this far. */
  top: number;
}>();

const HEIGHT = 84;
const element = useTemplateRef<HTMLElement>('element');
let plot: uPlot | undefined;
const themed = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(name);

onMounted(() => {
  const axis = {
    stroke: themed('--text-faint'),
    grid: { stroke: themed('--line'), width: 1 },
    ticks: { show: false },
    font: '10px "Inter Variable"',
  };
  const options: uPlot.Options = {
    width: element.value!.clientWidth,
    height: HEIGHT,
    padding: [6, 0, 6, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: [-5, 0] },
      y: { range: (_plot, _low, high) => [0, Math.max(props.top, high ?? 0)] },
    },
    axes: [{ show: false }, { ...axis, size: 26, gap: 2, space: 20 }],
    series: [
      {},
      ...props.traces.map(({ colour }) => ({ stroke: themed(colour), width: 1.5, points: { show: false } })),
    ],
  };
  plot = new uPlot(options, props.rows as uPlot.AlignedData, element.value!);
});
watch(
  () => props.rows,
  (rows) => plot?.setData(rows as uPlot.AlignedData),
);
useResizeObserver(element, ([{ contentRect }]) =>
  plot?.setSize({ width: contentRect.width, height: HEIGHT }),
);
onBeforeUnmount(() => plot?.destroy());
</script>

<template>
  <figure :aria-label="label">
    <figcaption>
      {{ label }}
      <span
        v-for="trace in traces"
        :key="trace.label"
        class="trace"
        :style="{ '--trace': `var(${trace.colour})` }"
      >
        {{ trace.label }}
      </span>
      <span class="reading">{{ reading }}</span>
    </figcaption>
    <div ref="element" class="plot" />
  </figure>
</template>

<style scoped>
figure {
  margin: 6px 0 0;
}

figcaption {
  display: flex;
  align-items: baseline;
  gap: 10px;
  color: var(--text-soft);
  white-space: nowrap;
}

.trace {
  color: var(--text-faint);
  font-size: 11px;
}

.trace::before {
  content: '';
  display: inline-block;
  width: 8px;
  height: 2px;
  margin-right: 4px;
  background: var(--trace);
  vertical-align: middle;
}

.reading {
  margin-left: auto;
  color: var(--text);
  font-variant-numeric: tabular-nums;
}

.plot {
  overflow: hidden;
}
</style>
