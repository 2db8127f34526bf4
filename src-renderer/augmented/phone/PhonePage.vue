<script setup lang="ts">
import { Download, Pause, Play } from '@lucide/vue';
import { computed, reactive, ref, shallowRef } from 'vue';
import { augmentedSettingsSchema, phoneSetupSchema, TABLE_SCALE } from '../../../src-core/augmented/settings';
import { InputError } from '../../../src-core/input-error';
import { download } from '../../project/browser-files';
import { openCamera } from '../camera-feed';
import type { Movie } from '../recorder';
import { Session } from '../session';
import SessionPicture from '../SessionPicture.vue';

const name = ref('Galatea');
const settings = reactive(augmentedSettingsSchema.parse({}));
/** Kept behind a button, as a phone's browser may refuse a download that no touch asked for. */
const movie = shallowRef<Movie>();
const session = new Session({
  settings,
  movieFormats: ['mp4', 'webm'],
  onMovie: (made) => (movie.value = made),
});
const { state } = session;
const recording = computed(() => state.recorded !== undefined);

async function fromStudio(file: string): Promise<Response> {
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok) throw new InputError('The studio', 'it has stopped this link. Scan its code again');
  return response;
}

async function load(): Promise<Uint8Array> {
  const setup = phoneSetupSchema.parse(await (await fromStudio('setup.json')).json());
  // The studio's camera says nothing of this one's lens.
  const { markerSide, scale, turn, onTheSpot } = setup.settings;
  Object.assign(settings, { markerSide, scale, turn, onTheSpot });
  name.value = setup.name;
  return new Uint8Array(await (await fromStudio('character.glb')).arrayBuffer());
}

void session.showFigure(load());
</script>

<template>
  <SessionPicture class="picture" :session>
    <div class="welcome">
      <h1>{{ name }}</h1>
      <p>Lay the printed marker flat, and point the camera at it.</p>
      <button type="button" class="pill primary" @click="session.use(openCamera())">Start the camera</button>
      <p>Pinch to scale, and twist or drag to turn.<br />Tap to pause or play.</p>
    </div>
  </SessionPicture>
  <button
    v-if="movie"
    type="button"
    class="pill primary save"
    @click="download(`${name}.${movie.format}`, movie.bytes)"
  >
    <Download :size="18" /> Save the movie
  </button>
  <footer v-if="state.feed">
    <button
      type="button"
      class="pill"
      aria-label="Change between true size and table size"
      @click="settings.scale = settings.scale === 1 ? TABLE_SCALE : 1"
    >
      {{ settings.scale === 1 ? 'True size' : `${Math.round(100 * settings.scale)}%` }}
    </button>
    <button
      type="button"
      class="shutter"
      :class="{ recording }"
      :aria-label="recording ? 'Stop recording' : 'Record'"
      :disabled="!state.figure"
      @click="session.toggleRecording()"
    />
    <button
      type="button"
      class="pill"
      :aria-label="state.playing ? 'Pause' : 'Play'"
      :disabled="state.figure !== 'animated'"
      @click="session.togglePlaying()"
    >
      <component :is="state.playing ? Pause : Play" :size="20" />
    </button>
  </footer>
</template>

<style scoped>
.picture.picture {
  position: fixed;
  inset: 0;
  font-size: 14px;
}

.welcome {
  display: grid;
  justify-items: center;
  gap: 20px;
  font-size: 16px;
  line-height: 1.45;
  text-align: center;
}

.welcome > * {
  margin: 0;
}

.welcome p {
  color: var(--text-soft);
}

footer {
  position: fixed;
  inset: auto 0 max(20px, env(safe-area-inset-bottom));
  display: grid;
  grid-template-columns: 1fr auto 1fr;
  place-items: center;
  pointer-events: none;
}

button {
  pointer-events: auto;
  touch-action: manipulation;
}

.pill {
  display: flex;
  align-items: center;
  gap: 8px;
  height: 48px;
  padding: 0 20px;
  border-radius: 24px;
  background: #2a2d33d9;
  font-size: 16px;
  font-weight: 600;
}

.primary {
  background: var(--accent);
  color: var(--on-accent);
}

.save {
  position: fixed;
  bottom: 116px;
  left: 50%;
  white-space: nowrap;
  translate: -50%;
}

.shutter {
  display: grid;
  place-content: center;
  width: 72px;
  height: 72px;
  border: 4px solid #fff;
  border-radius: 50%;
}

.shutter::before {
  content: '';
  width: 56px;
  height: 56px;
  border-radius: 28px;
  background: #f4534d;
  transition: 0.15s;
}

.shutter.recording::before {
  width: 28px;
  height: 28px;
  border-radius: 6px;
}
</style>
