<script setup lang="ts">
import { Box2, MathUtils, Vector2 } from 'three';
import { computed, ref, shallowRef } from 'vue';
import { changePhoto } from '../../../../src-core/photo/commands';
import {
  dragLandmark,
  features,
  LANDMARK_COUNT,
  lineOf,
  pixelOf,
  type Feature,
} from '../../../../src-core/photo/landmarks';
import type { Photo } from '../../../../src-core/photo/photo';
import { useDrag, useEdit } from '../../../controls/edit';
import { useBodyTab } from '../state';
import { usePhoto } from './state';

const props = defineProps<{ photo: Photo }>();

/** Shares of the view's width: how far neighbours follow, and how near a press must be to take a point. */
const [REACH, GRIP] = [0.14, 0.03];
/** Where a PNG file gives its width. */
const WIDTH_OFFSET = 16;

const tab = useBodyTab();
const state = usePhoto();
const startDrag = useDrag();
const edit = useEdit<Float32Array>(
  {
    get modelValue() {
      return props.photo.landmarks;
    },
    command: (landmarks) => changePhoto('Move landmark', tab.id, { landmarks }),
  },
  () => {},
);

const svg = ref<SVGSVGElement>();
const pointed = ref<number>();
const side = computed(() => {
  const { buffer, byteOffset } = props.photo.picture;
  return new DataView(buffer, byteOffset).getUint32(WIDTH_OFFSET);
});
const points = computed(() =>
  Array.from(
    { length: LANDMARK_COUNT },
    (_, landmark) => new Vector2(...pixelOf(props.photo.landmarks, landmark)),
  ),
);
const lines = computed(() =>
  (Object.keys(features) as Feature[]).map(
    (name) =>
      `M${lineOf(props.photo.landmarks, name).join(' ')}${name === 'bridge' || name === 'nose' ? '' : 'Z'}`,
  ),
);

function viewOf(shown: Feature[]): { corner: Vector2; size: number } {
  const box = new Box2().setFromPoints(
    shown.flatMap((name) => features[name].map((each) => points.value[each])),
  );
  const size = 1.25 * Math.max(8, ...box.getSize(new Vector2()));
  return { corner: box.getCenter(new Vector2()).subScalar(size / 2), size };
}

const view = shallowRef(viewOf(['outline']));
defineExpose({ frame: (shown: Feature[]) => void (view.value = viewOf(shown)) });

/** In the photo's pixels. */
function placeOf({ clientX, clientY }: MouseEvent, { corner, size } = view.value): Vector2 {
  const { left, top, width } = svg.value!.getBoundingClientRect();
  return new Vector2(clientX - left, clientY - top).multiplyScalar(size / width).add(corner);
}

function landmarkAt(event: MouseEvent): number | undefined {
  const place = placeOf(event);
  const distances = points.value.map((point) => point.distanceTo(place));
  const least = Math.min(...distances);
  return least < GRIP * view.value.size ? distances.indexOf(least) : undefined;
}

function press(down: PointerEvent): void {
  const [landmark, start, before] = [
    down.button === 0 ? landmarkAt(down) : undefined,
    placeOf(down),
    view.value,
  ];
  const { landmarks } = props.photo;
  const reach = state.neighboursFollow ? REACH * before.size : 0;
  startDrag(down, {
    move(event) {
      const by = placeOf(event, before)
        .clampScalar(-side.value, 2 * side.value)
        .sub(start);
      if (landmark === undefined) view.value = { ...before, corner: before.corner.clone().sub(by) };
      else edit.preview(dragLandmark(landmarks, landmark, [by.x, by.y], reach));
    },
    commit: edit.commit,
    cancel: edit.cancel,
  });
}

function zoom(event: WheelEvent): void {
  const { corner, size } = view.value;
  const next = MathUtils.clamp(size * Math.exp(0.0015 * event.deltaY), side.value / 16, 1.5 * side.value);
  view.value = { corner: placeOf(event).lerp(corner, next / size), size: next };
}
</script>

<template>
  <svg
    ref="svg"
    :viewBox="`${view.corner.x} ${view.corner.y} ${view.size} ${view.size}`"
    :class="{ pointing: pointed !== undefined }"
    role="img"
    aria-label="Photo with its landmarks"
    @pointerdown="press"
    @pointermove="pointed = $event.buttons ? pointed : landmarkAt($event)"
    @pointerleave="pointed = undefined"
    @wheel.prevent.stop="zoom"
  >
    <image :href="state.address" :width="side" :height="side" />
    <path v-for="(line, index) in lines" :key="index" :d="line" />
    <circle
      v-for="({ x, y }, landmark) in points"
      :key="landmark"
      :data-landmark="landmark"
      :cx="x"
      :cy="y"
      :r="view.size * (landmark === pointed ? 0.013 : 0.0055)"
    />
  </svg>
</template>

<style scoped>
svg {
  width: 100%;
  aspect-ratio: 1;
  border-radius: var(--radius);
  background: var(--field);
  cursor: grab;
  touch-action: none;
}

.pointing {
  cursor: crosshair;
}

path {
  fill: none;
  stroke: #fff;
  stroke-opacity: 0.5;
  vector-effect: non-scaling-stroke;
}

circle {
  fill: #6fe3ff;
  stroke: #06303b;
  stroke-width: 0.7;
  vector-effect: non-scaling-stroke;
}
</style>
