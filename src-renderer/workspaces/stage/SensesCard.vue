<script setup lang="ts">
import { Eye, X } from '@lucide/vue';
import { computed, ref, useTemplateRef, watchPostEffect } from 'vue';
import { wrapAngle } from '../../../src-core/geometry/wrap-angle';
import { FLOOR, NOTHING } from '../../../src-core/life/senses/vision';
import { inWords } from '../../../src-core/wording';
import PushButton from '../../controls/PushButton.vue';
import { useSettings } from '../../stores/settings';
import { toggleEyes } from './actions';
import { useChoice } from './choice';
import { usePlay } from './play';
import { drawDepths, drawMemory, drawObjects } from './sense-pictures';
import { sensed } from './senses';

/** The seconds for which a sound stays in the list, and between two drawings of the map. */
const [RECENT, MAP_INTERVAL] = [4, 0.2];

const [play, choice, settings] = [usePlay(), useChoice(), useSettings()];
const objects = useTemplateRef('objects');
const depths = useTemplateRef('depths');
const map = useTemplateRef('map');
/** Where the pointer is over either image, from 0 to 1. */
const probe = ref<[number, number]>();
let mapped = { agent: {}, time: 0, canvas: {} };

watchPostEffect(() => {
  const agent = sensed.value?.agent;
  if (!agent || !objects.value || !depths.value || !map.value) return;
  drawObjects(objects.value, agent.vision);
  drawDepths(depths.value, agent.vision);
  const fresh =
    mapped.agent === agent && mapped.canvas === map.value && agent.time - mapped.time < MAP_INTERVAL;
  if (fresh && play.playing) return;
  drawMemory(map.value, agent);
  mapped = { agent, time: agent.time, canvas: map.value };
});

const rows = computed(() => {
  const { vision, memory, touches, self, time, actor } = sensed.value!.agent;
  const listed = (names: string[], none = 'Nothing'): string => names.join(', ') || none;
  const fixedLast = (each: { role: string }): number => Number(each.role === 'obstacle');
  const named = (labels: { name: string; role: string }[]): string[] =>
    labels.toSorted((a, b) => fixedLast(a) - fixedLast(b)).map(({ name }) => name);
  let sees = actor.blind ? 'Nothing: it is blind' : listed(named(vision.labels));
  if (probe.value) {
    const [column, row] = probe.value.map((share) =>
      Math.min(vision.size - 1, Math.floor(share * vision.size)),
    );
    const [object, depth] = [
      vision.objects[row * vision.size + column],
      vision.depths[row * vision.size + column],
    ];
    sees =
      object === NOTHING
        ? 'Nothing there'
        : `${object === FLOOR ? 'Floor' : vision.labels[object].name}, ${settings.format(depth, 'length')} deep`;
  }
  const sounds = memory.sounds.filter((sound) => time - sound.time < RECENT).slice(-1);
  const heard = sounds.map(({ kind, text, level, bearing }) => {
    const degrees = Math.round((180 / Math.PI) * wrapAngle(bearing - self.heading));
    return `${inWords(kind)}, ${level.toFixed(0)} dB, ${Math.abs(degrees)}° ${degrees > 0 ? 'left' : 'right'}${text ? `: “${text}”` : ''}`;
  });
  return {
    Sees: sees,
    Knows: listed(named([...memory.seen.values()])),
    Hears: listed(heard, actor.deaf ? 'Nothing: it is deaf' : undefined),
    Touches: listed(touches.map(({ sensor, label }) => `${label.name} (${inWords(sensor).toLowerCase()})`)),
  };
});

function point({ offsetX, offsetY, currentTarget }: PointerEvent): void {
  const { clientWidth } = currentTarget as HTMLElement;
  probe.value = [Math.max(0, offsetX / clientWidth), Math.max(0, offsetY / clientWidth)];
}
</script>

<template>
  <section v-if="sensed" class="senses" aria-label="Senses">
    <header>
      <strong class="clipped">{{ sensed.agent.self.name }}</strong>
      <span class="note clipped" role="status">{{ sensed.agent.doing }}</span>
      <PushButton
        icon-only
        label="Look through its eyes"
        shortcut="0"
        :icon="Eye"
        :pressed="!!play.eyes"
        @click="toggleEyes"
      />
      <PushButton icon-only label="Hide senses" shortcut="I" :icon="X" @click="choice.showsSenses = false" />
    </header>
    <div class="pictures">
      <figure>
        <canvas
          ref="objects"
          class="pixels"
          role="img"
          aria-label="Vision"
          @pointermove="point"
          @pointerleave="probe = undefined"
        />
        <figcaption>Vision</figcaption>
      </figure>
      <figure>
        <canvas
          ref="depths"
          class="pixels"
          role="img"
          aria-label="Depth"
          @pointermove="point"
          @pointerleave="probe = undefined"
        />
        <figcaption>Depth</figcaption>
      </figure>
      <figure>
        <canvas ref="map" role="img" aria-label="Memory" />
        <figcaption>{{ play.take ? 'This moment' : 'Memory' }}</figcaption>
      </figure>
    </div>
    <dl>
      <template v-for="(text, sense) in rows" :key="sense">
        <dt>{{ sense }}</dt>
        <dd class="clipped" :title="text" :aria-label="sense">{{ text }}</dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
.senses {
  --control-height: 22px;
  position: absolute;
  bottom: 8px;
  left: 8px;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  width: clamp(290px, 32%, 480px);
  padding: 6px 8px 8px;
  border-radius: 8px;
  background: color-mix(in srgb, var(--panel) 92%, transparent);
  font-size: 12px;
}

header {
  display: flex;
  align-items: center;
  gap: 6px;
}

header .note {
  flex: 1;
}

.pictures {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 6px;
}

figure,
dl,
dd {
  margin: 0;
}

canvas {
  display: block;
  width: 100%;
  aspect-ratio: 1;
  border-radius: 4px;
}

.pixels {
  image-rendering: pixelated;
  cursor: crosshair;
}

figcaption,
dt {
  color: var(--text-faint);
}

figcaption {
  text-align: center;
}

dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 1px 10px;
}
</style>
