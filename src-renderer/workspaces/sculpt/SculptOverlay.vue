<script setup lang="ts">
import { useElementBounding } from '@vueuse/core';
import type { Vector2 } from 'three';
import { computed } from 'vue';
import { hideItem } from '../../../src-core/document/items';
import PushButton from '../../controls/PushButton.vue';
import { useDocument } from '../../stores/document';
import { useSettings } from '../../stores/settings';
import { useViewport } from '../../viewport/use-viewport';
import { adjusting } from './adjusting';
import { useBrushOptions } from './brush-options';
import { cursor } from './cursor';
import { modelling } from './modelling';
import { useSubject } from './subject';

const [options, settings, viewport] = [useBrushOptions(), useSettings(), useViewport()];
const [document, subject] = [useDocument(), useSubject()];
const worked = computed(() => subject.mesh ?? subject.character);
const { magnifier } = viewport;
const { left, top } = useElementBounding(viewport.element);
const strength = computed(() => options.own[options.lastBrush].strength);

const outline = (points: Vector2[]): string =>
  points
    .map((point) =>
      magnifier
        .toLens(point)
        .toArray()
        .map((value) => value.toFixed(1))
        .join(),
    )
    .join(' ');

const rings = computed(() => {
  const { ring, mirror } = cursor.value ?? {};
  return Object.entries({ brush: ring, mirror }).flatMap(([kind, each]) => {
    if (!each) return [];
    const inner = each.points.map((point) => each.centre.clone().lerp(point, strength.value));
    return [
      { kind, centre: magnifier.toLens(each.centre), outer: outline(each.points), inner: outline(inner) },
    ];
  });
});

const reading = computed(() =>
  adjusting.value === 'radius'
    ? settings.format(options.radius, 'pixels')
    : settings.format(strength.value, 'fraction'),
);
</script>

<template>
  <svg class="marks" :class="{ off: !cursor?.onSurface }" aria-hidden="true">
    <g :transform="`translate(${-left} ${-top})`">
      <template v-if="magnifier.lens.value">
        <clipPath id="sculpt-lens">
          <circle
            :cx="magnifier.lens.value.centre.x"
            :cy="magnifier.lens.value.centre.y"
            :r="magnifier.lens.value.radius"
          />
        </clipPath>
        <circle
          class="lens"
          :cx="magnifier.lens.value.centre.x"
          :cy="magnifier.lens.value.centre.y"
          :r="magnifier.lens.value.radius"
        />
      </template>
      <g
        v-for="{ kind, centre, outer, inner } in rings"
        :key="kind"
        :class="kind"
        :clip-path="magnifier.lens.value && 'url(#sculpt-lens)'"
      >
        <polygon class="halo" :points="outer" />
        <polygon class="ring" :points="outer" />
        <polygon v-if="adjusting === 'strength' && kind === 'brush'" class="strength" :points="inner" />
        <circle class="dot" :cx="centre.x" :cy="centre.y" r="2" />
        <text v-if="adjusting && kind === 'brush'" :x="centre.x" :y="centre.y - 10">{{ reading }}</text>
      </g>
      <polyline v-if="cursor?.leash" class="ring" :points="outline([cursor.ring.centre, cursor.leash])" />
    </g>
  </svg>
  <div v-if="worked?.hidden" class="floating absent" role="status">
    <span class="clipped">{{ worked.name }} is hidden</span>
    <PushButton label="Show it" @click="document.execute(hideItem(subject.item!, false))" />
  </div>
  <component :is="modelling.overlay" v-if="modelling.overlay" />
</template>

<style scoped>
.marks {
  --mark: #ff7a4d;
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  fill: none;
  stroke-linejoin: round;
  pointer-events: none;
}

.absent {
  position: absolute;
  top: 80px;
  right: 8px;
  display: flex;
  align-items: center;
  gap: 10px;
  max-width: calc(100% - 16px);
  padding: 4px 4px 4px 12px;
}

.off {
  --mark: #ffffff80;
}

.halo {
  stroke: #0004;
  stroke-width: 3;
}

.ring {
  stroke: var(--mark);
  stroke-width: 1.5;
}

.dot,
.strength {
  fill: var(--mark);
}

.strength {
  opacity: 0.35;
}

.mirror {
  opacity: 0.5;
}

.lens {
  stroke: var(--text-soft);
  stroke-width: 2.5;
}

text {
  fill: #fff;
  stroke: #000a;
  stroke-width: 3;
  font-weight: 600;
  paint-order: stroke;
  text-anchor: middle;
}
</style>
