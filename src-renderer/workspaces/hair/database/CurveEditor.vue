<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue';
import { distance } from '../../../../src-core/body/vectors';
import type { Command } from '../../../../src-core/document/command';
import type { Vector } from '../../../../src-core/geometry/mesh';
import { MOST_CURVE_POINTS, type HairCurve } from '../../../../src-core/hair/groom';
import { shapeOf } from '../../../../src-core/hair/guides';
import { useDrag, useEdit } from '../../../controls/edit';

const props = defineProps<{
  modelValue: HairCurve;
  /** The axis that is drawn upwards: 1 for the normal, 2 for sideways. */
  axis: 1 | 2;
  command: (curve: HairCurve) => Command;
}>();
const chosen = defineModel<number>('chosen', { required: true });

const [WIDTH, HEIGHT, SKULL] = [260, 170, 0.09];
const edit = useEdit(props, () => {});
const startDrag = useDrag();
const drawing = useTemplateRef('drawing');
/** The view stays put during a drag. */
const frozen = ref<{ scale: number; x: number; y: number }>();

const view = computed(() => {
  const points = [[0, 0, 0], ...props.modelValue.points];
  const [[left, right], [low, high]] = [0, props.axis].map((axis) =>
    [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))),
  );
  const scale = Math.min((WIDTH - 60) / (right - left + 0.002), (HEIGHT - 60) / (high - low + 0.002));
  return (
    frozen.value ?? { scale, x: (WIDTH - scale * (left + right)) / 2, y: (HEIGHT + scale * (low + high)) / 2 }
  );
});
const placed = (point: number[]): number[] => [
  view.value.x + view.value.scale * point[0],
  view.value.y - view.value.scale * point[props.axis],
];
const line = computed(() =>
  shapeOf(props.modelValue)
    .points.map((point) => placed(point.toArray()))
    .join(' '),
);

function pointUnder({ clientX, clientY }: MouseEvent, like: Vector): Vector {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.value!.getScreenCTM()!.inverse());
  const within = (value: number): number => Math.max(-1.5, Math.min(1.5, value / view.value.scale));
  return Object.assign([...like], {
    0: within(x - view.value.x),
    [props.axis]: within(view.value.y - y),
  }) as Vector;
}

const spliced = (index: number, count: number, ...points: Vector[]): HairCurve => {
  const all = [...props.modelValue.points];
  all.splice(index, count, ...points);
  return { ...props.modelValue, points: all };
};

function drag(down: PointerEvent, index: number): void {
  if (down.button) return;
  [chosen.value, frozen.value] = [index, view.value];
  const ending = (end: () => void) => () => ((frozen.value = undefined), end());
  startDrag(down, {
    move: (event) => edit.preview(spliced(index, 1, pointUnder(event, props.modelValue.points[index]))),
    commit: ending(edit.commit),
    cancel: ending(edit.cancel),
  });
}

/** It goes in where it lengthens the curve the least. */
function add(event: MouseEvent): void {
  const points: Vector[] = [[0, 0, 0], ...props.modelValue.points];
  if (points.length > MOST_CURVE_POINTS) return;
  const detours = points.map((before, index) => {
    const [point, after] = [pointUnder(event, before), points[index + 1]];
    return distance(before, point) + (after ? distance(point, after) - distance(before, after) : 0);
  });
  const index = detours.indexOf(Math.min(...detours));
  edit.set(spliced(index, 0, pointUnder(event, points[index])));
  chosen.value = index;
}

function remove(index: number): void {
  if (props.modelValue.points.length > 1) edit.set(spliced(index, 1));
}

defineExpose({ spliced, remove });
</script>

<template>
  <svg
    ref="drawing"
    :viewBox="`0 0 ${WIDTH} ${HEIGHT}`"
    role="group"
    aria-label="Curve editor"
    @dblclick="add"
  >
    <circle
      v-if="axis === 1"
      class="skull"
      :cx="view.x"
      :cy="view.y + SKULL * view.scale"
      :r="SKULL * view.scale"
    />
    <path class="axes" :d="`M0 ${view.y}H${WIDTH}M${view.x} 0V${HEIGHT}`" />
    <polyline :points="line" />
    <circle
      v-for="(point, index) in modelValue.points"
      :key="index"
      :class="['point', { chosen: index === chosen }]"
      :cx="placed(point)[0]"
      :cy="placed(point)[1]"
      r="5"
      role="button"
      tabindex="0"
      :aria-label="`Point ${index + 1}`"
      @focus="chosen = index"
      @pointerdown="drag($event, index)"
      @dblclick.stop="remove(index)"
      @keydown.delete.stop="remove(index)"
    />
  </svg>
</template>

<style scoped>
svg {
  width: 100%;
  border-radius: var(--radius);
  background: var(--field);
  touch-action: none;
}

.skull {
  fill: var(--hover);
}

.axes {
  stroke: var(--line-strong);
  stroke-dasharray: 3 3;
}

polyline {
  fill: none;
  stroke: var(--accent);
  stroke-linejoin: round;
  stroke-width: 2;
}

.point {
  outline: none;
  fill: var(--panel);
  stroke: var(--text);
  stroke-width: 1.5;
  cursor: grab;
}

.chosen {
  fill: var(--accent);
}
</style>
