<script setup lang="ts">
import { Eye, EyeOff } from '@lucide/vue';
import { trackCommand } from '../../../../src-core/motion/commands';
import type { MotionTrack } from '../../../../src-core/motion/timeline';
import PushButton from '../../../controls/PushButton.vue';
import { useDocument } from '../../../stores/document';
import type { TimeAxis } from '../contribution';
import { useMotionTab } from '../state';
import { useCommandDrag } from './drag';
import StripBar from './StripBar.vue';

defineProps<{ axis: TimeAxis }>();
// The drag is kept here, since a strip that goes to another lane gets a new bar.
const [tab, document, drag] = [useMotionTab(), useDocument(), useCommandDrag()];

function choose(track?: MotionTrack): void {
  [tab.stripId, tab.chosenTrack] = [undefined, track?.id];
}

function mute({ id, muted }: MotionTrack): void {
  document.execute(
    trackCommand(muted ? 'Unmute track' : 'Mute track', id, (track) => (track.muted = !muted)),
  );
}
</script>

<template>
  <div class="lanes" @pointerdown.left.self="choose()">
    <p v-if="!tab.tracks.length" class="note empty">
      {{
        tab.rig
          ? 'Draw a path to walk, pose the figure and press I, add a motion, or drop a BVH or GLB clip here.'
          : 'This body has no skeleton to move. Rig it in the Body tab.'
      }}
    </p>
    <div
      v-for="track in tab.tracks.toReversed()"
      :key="track.id"
      class="lane"
      :class="{ chosen: tab.track === track, muted: track.muted }"
      :data-track="track.id"
      role="group"
      :aria-label="`Track ${track.name}`"
    >
      <div class="name">
        <button type="button" class="clipped" @click="choose(track)">{{ track.name }}</button>
        <PushButton
          :label="`${track.muted ? 'Unmute' : 'Mute'} ${track.name}`"
          :icon="track.muted ? EyeOff : Eye"
          icon-only
          @click="mute(track)"
        />
      </div>
      <div class="strips" :style="{ width: `${axis.width}px` }" @pointerdown.left.self="choose()">
        <StripBar v-for="strip in track.strips" :key="strip.id" :strip :track :axis @drag="drag" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.lanes {
  height: 100%;
  overflow: hidden auto;
}

.empty {
  margin: 18px 18px 0 calc(var(--gutter) + 24px);
  pointer-events: none;
}

.lane {
  display: flex;
  height: 30px;
  border-bottom: 1px solid var(--line);
}

.name {
  display: flex;
  flex: 0 0 var(--gutter);
  align-items: center;
  padding-right: 4px;
  color: var(--text-soft);
}

.name > .clipped {
  flex: 1;
  height: 100%;
  padding-left: 12px;
  text-align: left;
}

.chosen .name {
  background: var(--hover);
  color: var(--text);
}

.strips {
  position: relative;
  flex: none;
  overflow: hidden;
}

.muted .strips {
  opacity: 0.35;
}
</style>
