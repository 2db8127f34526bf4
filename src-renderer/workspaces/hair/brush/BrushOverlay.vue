<script setup lang="ts">
// Drawn over the picture, like the stylus, so that it follows the hand without the hair being drawn again.
import { Quaternion, Vector3 } from 'three';
import { computed } from 'vue';
import { inWorld } from '../../../../src-core/hair/surroundings';
import { useHaptics } from '../../../haptics/haptics';
import { useViewport } from '../../../viewport/use-viewport';
import { useHair } from '../state';
import { useHolding } from './holding';
import { outlines } from './outline';

const [hair, holding, haptics, viewport] = [useHair(), useHolding(), useHaptics(), useViewport()];

/** A flat tool that points straight into the screen would hide its own bristles. */
const TILT = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), -0.9);

const poses = computed(() => {
  void viewport.viewRevision.value;
  const { stylus, status } = haptics;
  const found = [];
  if (stylus) {
    const { solids, hair: strands } = stylus.contacts;
    const point = solids.touching ? solids.proxy : stylus.tip;
    const { inFront, ...place } = viewport.project(point);
    if (inFront) found.push({ ...place, point, orientation: strands.orientation, working: strands.touching });
  }
  if (hair.cursor && hair.head && (status.device || !stylus)) {
    const point = inWorld(hair.head.pose, new Vector3(...hair.head.scalp.centre)).toArray();
    found.push({ ...hair.cursor, point, orientation: holding.orientation(), working: false });
  }
  return found;
});

const drawings = computed(() => {
  const { bed } = holding;
  if (!bed || bed === 'fingers') return [];
  const { left, top } = viewport.element.getBoundingClientRect();
  const { rods, plate, bristles } = outlines[bed];
  return poses.value.map(({ x, y, point, orientation, working }) => {
    const toView = viewport.view.rotation
      .clone()
      .conjugate()
      .multiply(new Quaternion(...orientation));
    const facing = Math.abs(new Vector3(0, 1, 0).applyQuaternion(toView).z);
    if (bed !== 'round') toView.multiply(new Quaternion().slerp(TILT, facing ** 4));
    const pixels = hair.options.radius / (viewport.pixelSize(point) || 1);
    const seen = (corner: Vector3): Vector3 => corner.clone().applyQuaternion(toView).multiplyScalar(pixels);
    const path = (corners: Vector3[]): string =>
      `M${corners.map(seen).map((corner) => `${corner.x.toFixed(1)} ${-corner.y.toFixed(1)}`)}`;
    const layer = (near: boolean): { hairs: string; tips: string } => {
      const some = bristles.filter(([foot, tip]) => seen(tip).z > seen(foot).z === near);
      return { hairs: some.map(path).join(''), tips: some.map(([, tip]) => path([tip, tip])).join('') };
    };
    return {
      place: `translate(${x - left} ${y - top})`,
      working,
      thin: Math.max(1, 0.035 * pixels),
      layers: [layer(false), layer(true)],
      faces: plate.toSorted((a, b) => seen(a[0]).z - seen(b[0]).z).map((face) => `${path(face)}Z`),
      rods: rods.map(({ line, width, part }) => ({ path: path(line), width: width * pixels, part })),
    };
  });
});
</script>

<template>
  <svg v-if="drawings.length" class="tool" role="img" :aria-label="`Tool: ${holding.bed}`">
    <g
      v-for="({ place, working, thin, layers, faces, rods }, index) in drawings"
      :key="index"
      :transform="place"
      :class="{ working }"
    >
      <template v-for="({ hairs, tips }, near) in layers" :key="near">
        <template v-if="near">
          <g v-for="(rod, each) in rods" :key="each" :class="rod.part">
            <path class="edge" :d="rod.path" :stroke-width="rod.width + 2" />
            <path class="body" :d="rod.path" :stroke-width="rod.width" />
            <path class="shine" :d="rod.path" :stroke-width="0.6 * rod.width" />
            <path class="shine" :d="rod.path" :stroke-width="0.2 * rod.width" />
          </g>
          <path v-for="(face, each) in faces" :key="each" class="face" :class="{ far: !each }" :d="face" />
        </template>
        <path class="edge" :d="hairs" :stroke-width="thin + 1" />
        <path class="bristles" :d="hairs" :stroke-width="thin" />
        <path class="tips" :d="tips" :stroke-width="2 * thin" />
      </template>
    </g>
  </svg>
</template>

<style scoped>
.tool {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  fill: none;
  stroke-linecap: round;
  opacity: 0.92;
  pointer-events: none;
}

.edge {
  stroke: #14161a99;
}

.handle .body {
  stroke: #2f7f86;
}

.barrel .body {
  stroke: #7b828c;
}

.shine {
  stroke: #ffffff30;
}

.face {
  fill: #3b969e;
  stroke: #14161a99;
}

.face.far {
  fill: #22595e;
}

.bristles,
.tips {
  stroke: #eceff2;
}

.working .tips {
  stroke: #ffc233;
}
</style>
