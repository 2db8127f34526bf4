<script setup lang="ts">
import { Pause, Play, SkipBack, ZoomIn, ZoomOut } from '@lucide/vue';
import { useElementSize } from '@vueuse/core';
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import type { TimedPhone } from '../../../../src-core/speech/performance';
import { retimed, type Clip } from '../../../../src-core/speech/schedule';
import { useDrag } from '../../../controls/edit';
import PushButton from '../../../controls/PushButton.vue';
import { useDocument } from '../../../stores/document';
import { usePlayer } from './player';

const [RULER, WAVE, PHONES, LANE, MARGIN] = [18, 46, 20, 22, 12];
const SHORTEST_PHONE = 0.01;
const [player, document, startDrag] = [usePlayer(), useDocument(), useDrag()];
const scroller = useTemplateRef('scroller');
const { width } = useElementSize(scroller);
const zoom = ref(1);
/** Pixels a second. It stays put during a drag. */
const frozen = ref<number>();
const scale = computed(
  () => frozen.value ?? (zoom.value * Math.max(100, width.value - 2 * MARGIN)) / Math.max(3, player.duration),
);
const xOf = (time: number): number => MARGIN + time * scale.value;
const performance = computed(() => player.worked?.performance);
/** Only while it shows the script as it is can a drag rewrite that. */
const current = computed(() => player.worked?.face.script === player.face.script);

const lanes = computed(() => {
  const ends: number[] = [];
  return [...(performance.value?.clips ?? [])]
    .sort((a, b) => a.start - b.start)
    .map((clip) => {
      const free = ends.findIndex((end) => end <= clip.start + 1e-6);
      const lane = free < 0 ? ends.length : free;
      ends[lane] = clip.end;
      return {
        clip,
        lane,
        text: `${clip.label ? `${clip.label.text}: ` : ''}${clip.verb} ${clip.subject}`.trim(),
      };
    });
});
const height = computed(
  () => RULER + WAVE + PHONES + 6 + LANE * Math.max(2, ...lanes.value.map(({ lane }) => lane + 1)),
);
const ticks = computed(() => {
  const step = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60].find((each) => each * scale.value > 50) ?? 120;
  return Array.from({ length: Math.max(3, player.duration) / step + 1 }, (_, tick) =>
    Number((tick * step).toFixed(1)),
  );
});
const wave = computed(() => {
  const { samples, rate } = performance.value?.sound ?? { samples: new Float32Array(), rate: 1 };
  const step = Math.max(1, Math.round(rate / scale.value));
  let path = '';
  for (let at = 0; at < samples.length; at += step) {
    const peak = Math.min(
      1,
      1.4 * samples.subarray(at, at + step).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0),
    );
    if (peak > 0.004)
      path += `M${xOf(at / rate).toFixed(1)} ${(RULER + (WAVE * (1 - peak)) / 2).toFixed(1)}v${(WAVE * peak).toFixed(1)}`;
  }
  return path;
});
const isRecorded = ({ clip }: TimedPhone): boolean => performance.value!.clips[clip].verb === 'play';

function scrub(down: PointerEvent): void {
  const { left } = (down.currentTarget as Element).getBoundingClientRect();
  const move = ({ clientX }: PointerEvent): void => player.seek((clientX - left - MARGIN) / scale.value);
  move(down);
  startDrag(down, { move, commit() {}, cancel() {} });
}

/** One undo step. */
function drag(down: PointerEvent, label: string, commandFor: (shift: number) => Command): void {
  const gesture = document.begin(label);
  frozen.value = scale.value;
  const ending = (end: () => void) => () => ((frozen.value = undefined), end());
  let moved = false;
  startDrag(down, {
    move({ clientX }) {
      moved ||= Math.abs(clientX - down.clientX) > 2;
      if (moved) gesture.update(commandFor((clientX - down.clientX) / scale.value));
    },
    commit: ending(gesture.commit),
    cancel: ending(gesture.cancel),
  });
}

function dragClip(down: PointerEvent, clip: Clip, byEnd: boolean): void {
  player.pointedAt = { from: clip.from, to: clip.to };
  if (!clip.timingText || !current.value) return;
  const [{ script }, label] = [player, byEnd ? 'Change duration' : 'Move action'];
  drag(down, label, (shift) =>
    player.edit(
      label,
      (face) =>
        (face.script = retimed(script, clip, byEnd ? { duration: clip.duration + shift } : { shift })),
    ),
  );
}

function dragBoundary(down: PointerEvent, { clip, index }: TimedPhone): void {
  const { subject } = performance.value!.clips[clip];
  const place = player.face.recordings!.findIndex(({ name }) => name === subject);
  const { phones } = player.face.recordings![place];
  const [least, most] = [
    (phones[index - 1]?.end ?? 0) + SHORTEST_PHONE,
    (phones[index + 1] ?? phones[index]).end - SHORTEST_PHONE,
  ];
  if (least > most) return;
  drag(down, 'Move phone', (shift) =>
    player.edit(
      'Move phone',
      (face) =>
        (face.recordings![place].phones[index].end = Math.max(
          least,
          Math.min(most, phones[index].end + shift),
        )),
    ),
  );
}

watch(
  () => player.time,
  (time) => {
    const element = scroller.value!;
    if (player.playing && Math.abs(xOf(time) - element.scrollLeft - width.value / 2) > width.value / 2)
      element.scrollLeft = xOf(time) - MARGIN;
  },
);
</script>

<template>
  <section class="timeline" aria-label="Timeline" :aria-busy="player.working">
    <div class="transport">
      <PushButton label="To the start" :icon="SkipBack" icon-only @click="player.seek(0)" />
      <PushButton
        :label="player.playing ? 'Pause the script' : 'Play the script'"
        shortcut="Space"
        :icon="player.playing ? Pause : Play"
        icon-only
        :disabled="!player.duration || !!player.fault"
        @click="player.playing ? player.pause() : player.play()"
      />
      <span class="note" role="timer" aria-label="Time"
        >{{ player.time.toFixed(2) }} / {{ player.duration.toFixed(2) }} s</span
      >
      <PushButton label="Zoom out" :icon="ZoomOut" icon-only :disabled="zoom <= 1" @click="zoom /= 2" />
      <PushButton label="Zoom in" :icon="ZoomIn" icon-only :disabled="scale > 1500" @click="zoom *= 2" />
    </div>
    <div ref="scroller" class="scroller">
      <svg
        :width="Math.max(width, xOf(player.duration) + MARGIN)"
        :height
        :class="{ outdated: player.fault }"
        @pointerdown="scrub"
      >
        <g v-for="tick in ticks" :key="tick" class="tick" :transform="`translate(${xOf(tick)})`">
          <path :d="`M0 4V${height}`" />
          <text x="4" y="13">{{ tick }}</text>
        </g>
        <path class="wave" :d="wave" />
        <g v-for="phone in performance?.phones" :key="`${phone.clip} ${phone.index}`" class="phone">
          <path :d="`M${xOf(phone.end)} ${RULER + WAVE}v${PHONES - 3}`" />
          <text
            v-if="phone.phone !== 'pau' && (phone.end - phone.start) * scale > 5.5 * phone.phone.length"
            :x="xOf((phone.start + phone.end) / 2)"
            :y="RULER + WAVE + 12"
          >
            {{ phone.phone }}
          </text>
          <rect
            v-if="isRecorded(phone)"
            class="handle"
            :aria-label="`End of ${phone.phone}`"
            :x="xOf(phone.end) - 3"
            :y="RULER"
            width="6"
            :height="WAVE + PHONES"
            @pointerdown.stop="dragBoundary($event, phone)"
          />
        </g>
        <svg
          v-for="{ clip, lane, text } in lanes"
          :key="performance!.clips.indexOf(clip)"
          :class="[
            'clip',
            clip.verb,
            { chosen: player.caret >= clip.from && player.caret <= clip.to, movable: clip.timingText },
          ]"
          role="img"
          :aria-label="text"
          :x="xOf(clip.start)"
          :y="RULER + WAVE + PHONES + lane * LANE"
          :width="Math.max(3, (clip.end - clip.start) * scale - 1)"
          :height="LANE - 2"
          @pointerdown.stop="dragClip($event, clip, false)"
        >
          <rect class="body" width="100%" height="100%" rx="4" />
          <text x="6" y="14">{{ text }}</text>
          <rect
            v-if="clip.timingText"
            class="handle"
            x="100%"
            width="14"
            height="100%"
            transform="translate(-7)"
            @pointerdown.stop="dragClip($event, clip, true)"
          />
        </svg>
        <path class="playhead" :d="`M${xOf(player.time)} 0V${height}`" />
      </svg>
    </div>
  </section>
</template>

<style scoped>
.timeline {
  display: flex;
  flex: none;
  flex-direction: column;
  max-height: 230px;
  margin-top: 6px;
  border-radius: 9px;
  background: var(--panel);
}

.transport {
  display: flex;
  align-items: center;
  gap: 2px;
  padding: 4px 6px;
  border-bottom: 1px solid var(--line);
}

.note {
  flex: 1;
  padding-left: 8px;
  font-variant-numeric: tabular-nums;
}

.scroller {
  overflow: auto;
}

.scroller > svg {
  display: block;
  max-width: none;
  touch-action: none;
}

.outdated {
  opacity: 0.4;
}

text {
  fill: var(--text-faint);
  font-size: 10px;
  pointer-events: none;
}

.tick path {
  stroke: var(--line);
}

.wave {
  stroke: var(--good);
}

.phone path {
  stroke: var(--line-strong);
}

.phone text {
  fill: var(--text-soft);
  text-anchor: middle;
}

.handle {
  fill: transparent;
  cursor: ew-resize;
}

.handle:hover {
  fill: var(--accent-soft);
}

.clip {
  --tint: var(--accent);
}

.movable {
  cursor: grab;
}

.say,
.play {
  --tint: var(--good);
}

.head,
.look,
.blink {
  --tint: var(--guide);
}

.wait {
  --tint: var(--text-faint);
}

.body {
  fill: color-mix(in srgb, var(--tint) 30%, var(--panel));
}

.chosen .body {
  stroke: var(--tint);
  stroke-width: 3;
}

.clip text {
  fill: var(--text);
  font-size: 11px;
}

.playhead {
  stroke: var(--accent);
  stroke-width: 1.5;
  pointer-events: none;
}
</style>
