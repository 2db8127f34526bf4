<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, ref, useTemplateRef } from 'vue';
import { displayUnit } from '../../../../src-core/document/units';
import { FRAME_TIME } from '../../../../src-core/motion/clip';
import { slopeAt, valueAt } from '../../../../src-core/motion/keys/curve';
import {
  addKey,
  allowedDelay,
  changeKeys,
  isAmong,
  moveKeys,
  type KeyPlace,
} from '../../../../src-core/motion/keys/curve-edits';
import type { Curve, Keys } from '../../../../src-core/motion/keys/schema';
import type { Strip } from '../../../../src-core/motion/timeline';
import { useDrag } from '../../../controls/edit';
import { useDocument } from '../../../stores/document';
import { useSettings } from '../../../stores/settings';
import type { TimeAxis } from '../contribution';
import { pixelsPerSecond, ticksBetween, xOf } from '../timeline/axis';
import { useCommandDrag } from '../timeline/drag';
import { CURVE_COLOURS, useCurves } from './state';

/** In pixels. */
const [MARGIN, HANDLE] = [14, 34];
/** The plot spans at least this many radians, or metres. */
const LEAST_SPAN = 0.3;

const props = defineProps<{ axis: TimeAxis; strip: Strip<Keys> }>();
const [editor, settings, document, drag, startDrag] = [
  useCurves(),
  useSettings(),
  useDocument(),
  useCommandDrag(),
  useDrag(),
];
const plot = useTemplateRef('plot');
const { height } = useElementSize(plot);

/** It stays put under a pressed pointer. */
const frozen = ref<number[]>();
const range = computed(() => {
  const values = editor.curves.flatMap(({ keys }) => keys.map(({ value }) => value));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const spare = Math.max(0, LEAST_SPAN - high + low) / 2;
  return frozen.value ?? [low - spare, high + spare];
});
const perValue = computed(() => Math.max(1, height.value - 2 * MARGIN) / (range.value[1] - range.value[0]));
const perSecond = computed(() => pixelsPerSecond(props.axis) / props.strip.speed);
const x = (time: number): number =>
  xOf(props.axis, props.strip.start) + (time - props.strip.from) * perSecond.value;
const y = (value: number): number => MARGIN + (range.value[1] - value) * perValue.value;
const timeAt = (pixel: number): number => (pixel - x(0)) / perSecond.value;

const levels = computed(() => {
  const { scale, symbol } = displayUnit(editor.quantity, settings.lengthUnit);
  const ticks = ticksBetween(range.value[0] / scale, range.value[1] / scale, 26 / perValue.value / scale);
  return ticks.map((tick) => ({ text: `${tick}${symbol}`, y: y(tick * scale) }));
});
const lines = computed(() =>
  editor.curves.map((curve) => {
    const pixels = Array.from({ length: Math.ceil(props.axis.width / 2) + 1 }, (_, step) => 2 * step);
    return {
      curve,
      path: `M${pixels.map((pixel) => `${pixel} ${y(valueAt(curve.keys, timeAt(pixel))).toFixed(1)}`).join('L')}`,
    };
  }),
);
const keys = computed(() =>
  editor.curves.flatMap((curve) =>
    curve.keys.map((key, index) => {
      const place = { joint: curve.joint, axis: curve.axis, time: key.time };
      const angle = Math.atan2(-slopeAt(curve.keys, index) * perValue.value, perSecond.value);
      return {
        place,
        x: x(key.time),
        y: y(key.value),
        chosen: isAmong(editor.places, place),
        handle: [HANDLE * Math.cos(angle), HANDLE * Math.sin(angle)],
      };
    }),
  ),
);

function local({ clientX, clientY }: MouseEvent): [number, number] {
  const { left, top } = plot.value!.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** Shift keeps a drag to the nearer of the two directions. */
function moveChosen(down: PointerEvent, place: KeyPlace): void {
  if (!isAmong(editor.places, place)) editor.places = [...(down.shiftKey ? editor.places : []), place];
  const [{ strip }, { chosen }] = [props, editor];
  drag(
    down,
    'Move keys',
    ({ clientX, clientY, shiftKey }) => {
      const [across, up] = [clientX - down.clientX, down.clientY - clientY];
      const level = Math.abs(across) > Math.abs(up);
      const delay = shiftKey && !level ? 0 : allowedDelay(chosen, across / perSecond.value);
      editor.places = chosen.map((key) => ({ ...key, time: key.time + delay }));
      return moveKeys(strip, chosen, delay, shiftKey && level ? 0 : up / perValue.value);
    },
    () => (editor.places = chosen),
  );
}

function tilt(down: PointerEvent, key: { place: KeyPlace; x: number; y: number }, side: number): void {
  const { strip } = props;
  drag(down, 'Change slope', (event) => {
    const [across, downwards] = local(event);
    const slope =
      (side * (key.y - downwards) * perSecond.value) /
      (perValue.value * Math.max(2, side * (across - key.x)));
    return changeKeys('Change slope', strip, [key.place], (each) => ({ ...each, slope }));
  });
}

const box = ref<{ x: number; y: number; width: number; height: number }>();
function boxSelect(down: PointerEvent): void {
  const [[left, top], kept] = [local(down), down.shiftKey ? editor.places : []];
  const end = (): void => (box.value = undefined);
  editor.places = kept;
  startDrag(down, {
    move(event) {
      const [right, bottom] = local(event);
      box.value = {
        x: Math.min(left, right),
        y: Math.min(top, bottom),
        width: Math.abs(right - left),
        height: Math.abs(bottom - top),
      };
      const inside = keys.value.filter(
        (key) => (key.x - left) * (key.x - right) <= 0 && (key.y - top) * (key.y - bottom) <= 0,
      );
      editor.places = [...kept, ...inside.map(({ place }) => place)];
    },
    commit: end,
    cancel: end,
  });
}

function insert(event: MouseEvent, { joint, axis }: Curve): void {
  const place = { joint, axis, time: FRAME_TIME * Math.round(timeAt(local(event)[0]) / FRAME_TIME) };
  document.execute(addKey(props.strip, place));
  editor.places = [place];
}
</script>

<template>
  <div ref="plot" class="plot" @pointerdown.capture="frozen = range" @pointerup.capture="frozen = undefined">
    <svg aria-label="Curves" @pointerdown.left.self="boxSelect">
      <g v-for="level in levels" :key="level.text" class="level" :transform="`translate(0 ${level.y})`">
        <path :d="`M0 0H${axis.width}`" />
        <text :x="axis.width - 6" y="-3">{{ level.text }}</text>
      </g>
      <g v-for="({ curve, path }, index) in lines" :key="curve.axis" :color="CURVE_COLOURS[curve.axis]">
        <path class="curve" :d="path" />
        <path class="grip" :d="path" @dblclick="insert($event, curve)" />
        <text class="legend" :x="axis.width - 250 + 68 * index" y="13">
          {{ editor.axisNames[curve.axis] }}
        </text>
      </g>
      <g
        v-for="(key, index) in keys"
        :key="index"
        :transform="`translate(${key.x} ${key.y})`"
        :color="CURVE_COLOURS[key.place.axis]"
      >
        <g v-for="side in key.chosen ? [-1, 1] : []" :key="side" class="handle">
          <path :d="`M0 0L${side * key.handle[0]} ${side * key.handle[1]}`" />
          <circle
            :cx="side * key.handle[0]"
            :cy="side * key.handle[1]"
            r="3.5"
            role="img"
            aria-label="Slope handle"
            @pointerdown.left="tilt($event, key, side)"
          />
        </g>
        <circle
          class="key"
          :class="{ chosen: key.chosen }"
          r="4"
          role="img"
          :aria-label="`${editor.axisNames[key.place.axis]} key at ${key.place.time.toFixed(2)} s`"
          @pointerdown.left="moveChosen($event, key.place)"
        />
      </g>
      <rect v-if="box" class="box" v-bind="box" />
    </svg>
  </div>
</template>

<style scoped>
.plot {
  flex: 1;
  min-width: 0;
}

svg {
  display: block;
  width: 100%;
  height: 100%;
  touch-action: none;
}

text {
  font-size: 10px;
  pointer-events: none;
}

.level {
  fill: var(--text-faint);
  text-anchor: end;
  pointer-events: none;
}

.level path {
  stroke: var(--line);
}

.curve {
  fill: none;
  stroke: currentcolor;
  stroke-width: 1.5;
}

.grip {
  fill: none;
  stroke: transparent;
  stroke-width: 9;
  cursor: copy;
}

.legend {
  fill: currentcolor;
}

circle {
  stroke: transparent;
  stroke-width: 7;
  cursor: move;
}

.key {
  fill: currentcolor;
}

.key.chosen,
.handle circle {
  fill: var(--text);
}

.handle path {
  stroke: var(--text-faint);
  pointer-events: none;
}

.box {
  fill: var(--accent-soft);
  stroke: var(--accent);
  pointer-events: none;
}
</style>
