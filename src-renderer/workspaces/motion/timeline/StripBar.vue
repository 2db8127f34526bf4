<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import type { Command } from '../../../../src-core/document/command';
import { trimmed } from '../../../../src-core/motion/blend';
import { FRAME_TIME } from '../../../../src-core/motion/clip';
import { moveStrip, trimEnd, trimStart } from '../../../../src-core/motion/editing';
import { allowedDelay, moveKeys, placesOf } from '../../../../src-core/motion/keys/curve-edits';
import type { Keys } from '../../../../src-core/motion/keys/schema';
import type { MotionTrack, Strip } from '../../../../src-core/motion/timeline';
import { useTimelinePlayer } from '../../../simulation/player';
import type { TimeAxis } from '../contribution';
import { kindOf } from '../contributions';
import { useMotionTab } from '../state';
import { pixelsPerSecond, xOf } from './axis';

/** In pixels. */
const [SNAP, NARROWEST] = [7, 14];

const props = defineProps<{ strip: Strip; track: MotionTrack; axis: TimeAxis }>();
const emit = defineEmits<{
  drag: [down: PointerEvent, label: string, commandFor: (event: PointerEvent) => Command];
}>();
const [tab, player] = [useMotionTab(), useTimelinePlayer()];

const kind = computed(() => kindOf(props.strip));
const report = computed(() => tab.animation?.strips[props.strip.id]);
const scale = computed(() => pixelsPerSecond(props.axis));
const width = computed(() => Math.max(NARROWEST, (tab.endOf(props.strip) - props.strip.start) * scale.value));
const keyTimes = computed(() => {
  const { source } = props.strip;
  const [from, to] = trimmed(props.strip, tab.durationOf(props.strip));
  const times = source.kind === 'keys' ? placesOf(source.curves).map(({ time }) => time) : [];
  return [...new Set(times)].filter((time) => time >= from && time <= to);
});

/** Drags some moments of the strip, which snap to the playhead, to other strips' ends, or else to frames. Ctrl frees them. */
function drag(
  down: PointerEvent,
  label: string,
  moments: number[],
  commandFor: (delay: number, event: PointerEvent) => Command,
): void {
  const others = tab.tracks.flatMap(({ strips }) => strips).filter(({ id }) => id !== props.strip.id);
  const stops = [0, player.time, ...others.flatMap((other) => [other.start, tab.endOf(other)])];
  const perSecond = scale.value;
  tab.stripId = props.strip.id;
  emit('drag', down, label, (event) => {
    const delay = (event.clientX - down.clientX) / perSecond;
    const [snapped] = stops
      .flatMap((stop) => moments.map((moment) => stop - moment))
      .filter((each) => !event.ctrlKey && Math.abs(each - delay) * perSecond < SNAP)
      .sort((a, b) => Math.abs(a - delay) - Math.abs(b - delay));
    return commandFor(snapped ?? FRAME_TIME * Math.round(delay / FRAME_TIME), event);
  });
}

function move(down: PointerEvent): void {
  const { strip, track } = props;
  drag(down, 'Move strip', [strip.start, tab.endOf(strip)], (delay, { clientX, clientY }) => {
    const lane = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-track]');
    return moveStrip(strip.id, strip.start + delay, lane?.dataset.track ?? track.id);
  });
}

function trim(down: PointerEvent, edge: number, command: typeof trimStart): void {
  const [{ strip }, duration] = [props, tab.durationOf(props.strip)];
  drag(down, 'Trim strip', [edge], (delay) => command(strip, duration, edge + delay));
}

function retime(down: PointerEvent, time: number): void {
  const strip = props.strip as Strip<Keys>;
  const chosen = placesOf(strip.source.curves).filter((place) => place.time === time);
  drag(down, 'Move keys', [strip.start + (time - strip.from) / strip.speed], (delay) =>
    moveKeys(strip, chosen, allowedDelay(chosen, delay * strip.speed)),
  );
}
</script>

<template>
  <div
    class="strip"
    :class="{
      chosen: tab.stripId === strip.id,
      faulty: report?.fault,
      holds: strip.hold,
      keyed: keyTimes.length,
    }"
    role="button"
    tabindex="0"
    :aria-label="`Strip ${strip.name}`"
    :aria-pressed="tab.stripId === strip.id"
    :title="report?.fault ?? report?.warnings.join('\n')"
    :style="{
      left: `${xOf(axis, strip.start)}px`,
      width: `${width}px`,
      '--tint': kind?.colour,
      '--round': `${width / strip.repeats}px`,
      '--fade-in': `${strip.start ? strip.fadeIn * scale : 0}px`,
      '--fade-out': `${strip.hold ? 0 : strip.fadeOut * scale}px`,
    }"
    @pointerdown.left="move"
    @keydown.enter="tab.stripId = strip.id"
  >
    <span class="label">
      <TriangleAlert v-if="report?.fault || report?.warnings.length" class="warning" :size="13" />
      <component :is="kind?.icon" v-else :size="13" />
      <span class="clipped">{{ strip.name }}</span>
    </span>
    <span class="edge start" @pointerdown.left.stop="trim($event, strip.start, trimStart)" />
    <span class="edge end" @pointerdown.left.stop="trim($event, tab.endOf(strip), trimEnd)" />
    <span
      v-for="(time, index) in keyTimes"
      :key="index"
      class="key"
      role="img"
      :aria-label="`Keys at ${time.toFixed(2)} s`"
      :style="{ left: `${((time - strip.from) / strip.speed) * scale}px` }"
      @pointerdown.left.stop="retime($event, time)"
    />
  </div>
</template>

<style scoped>
.strip {
  --fill: color-mix(in srgb, var(--tint, var(--guide)) 38%, var(--panel));
  --faded: color-mix(in srgb, var(--tint, var(--guide)) 12%, var(--panel));

  position: absolute;
  top: 3px;
  bottom: 3px;
  border-radius: 5px;
  background:
    repeating-linear-gradient(to right, transparent 0 var(--round), var(--panel) 0 calc(var(--round) + 1px)),
    linear-gradient(
      to right,
      var(--faded),
      var(--fill) var(--fade-in) calc(100% - var(--fade-out)),
      var(--faded)
    );
  box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--tint, var(--guide)) 45%, transparent);
  cursor: grab;
  touch-action: none;
}

.chosen {
  z-index: 1;
  box-shadow: inset 0 0 0 1.5px var(--text);
}

.faulty {
  --tint: var(--error) !important;
}

/* A held posture trails off to the right. */
.holds::after {
  content: '';
  position: absolute;
  inset: 4px auto 4px 100%;
  width: 48px;
  background: linear-gradient(to right, var(--faded), transparent);
  pointer-events: none;
}

.label {
  display: flex;
  align-items: center;
  gap: 5px;
  height: 100%;
  padding: 0 8px;
  overflow: hidden;
  font-size: 11.5px;
}

.keyed .label {
  display: none;
}

.label svg {
  flex: none;
}

.warning {
  color: var(--warning);
}

.edge {
  position: absolute;
  top: 0;
  bottom: 0;
  width: min(7px, 25%);
  cursor: ew-resize;
}

.end {
  right: 0;
}

.key {
  position: absolute;
  top: 50%;
  width: 9px;
  height: 9px;
  border: 1px solid var(--panel);
  background: var(--text);
  translate: -50% -50%;
  rotate: 45deg;
  cursor: ew-resize;
}

.key:hover {
  background: var(--accent);
}
</style>
