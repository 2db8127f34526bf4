<script setup lang="ts">
import { Box2, Vector2 } from 'three';
import { computed } from 'vue';
import { sampleFrames } from '../../../../src-core/motion/capture/captured';
import { referencePose } from '../../../../src-core/motion/capture/reference-pose';
import type { Capture } from '../../../../src-core/motion/capture/schema';

/** A clip's own skeleton from the front. The bones that the `marked` joints follow stand out. */
const props = defineProps<{ capture: Capture; marked: string[] }>();

const points = computed(() => {
  const { motion, mapping, skip } = props.capture;
  const { pose, up, front } = referencePose(motion, mapping, sampleFrames(motion, skip, 12));
  const left = up.clone().cross(front);
  const flat = pose.map(({ position }) => new Vector2(position.dot(left), -position.dot(up)));
  const box = new Box2().setFromPoints(flat);
  const [centre, size] = [box.getCenter(new Vector2()), box.getSize(new Vector2())];
  return flat.map((point) => point.sub(centre).multiplyScalar(100 / (Math.max(size.x / 1.5, size.y) || 1)));
});
const lines = computed(() =>
  props.capture.motion.bones
    .flatMap(({ parent }, bone) =>
      parent < 0 ? [] : `M${points.value[parent].toArray()}L${points.value[bone].toArray()}`,
    )
    .join(''),
);
const dots = computed(() =>
  Object.entries(props.capture.mapping)
    .map(([joint, bone]) => ({ joint, point: points.value[bone], isMarked: props.marked.includes(joint) }))
    .sort((a, b) => Number(a.isMarked) - Number(b.isMarked)),
);
</script>

<template>
  <svg viewBox="-80 -55 160 110" role="img" aria-label="The clip’s skeleton">
    <path :d="lines" />
    <circle
      v-for="{ joint, point, isMarked } in dots"
      :key="joint"
      :class="{ marked: isMarked }"
      :cx="point.x"
      :cy="point.y"
      :r="isMarked ? 2.4 : 1.3"
    />
  </svg>
</template>

<style scoped>
svg {
  width: 100%;
  height: 140px;
}

path {
  fill: none;
  stroke: var(--text-faint);
  stroke-linecap: round;
  stroke-width: 0.9;
}

circle {
  fill: var(--text);
}

.marked {
  fill: var(--accent);
}
</style>
