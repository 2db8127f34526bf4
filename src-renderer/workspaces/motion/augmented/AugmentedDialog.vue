<script setup lang="ts">
import { Camera, Circle, Film, Pause, Play, Smartphone, Square, X } from '@lucide/vue';
import { useFileDialog } from '@vueuse/core';
import { Quaternion, Vector3 } from 'three';
import { computed, onUnmounted, shallowRef } from 'vue';
import { normalOf } from '../../../../src-core/augmented/pose';
import { fieldOfView, scale, TABLE_SCALE, turn } from '../../../../src-core/augmented/settings';
import { listCameras, openCamera, type CameraChoice } from '../../../augmented/camera-feed';
import { Session } from '../../../augmented/session';
import SessionPicture from '../../../augmented/SessionPicture.vue';
import { openVideo, videoExtensions } from '../../../augmented/video-feed';
import FieldRow from '../../../controls/FieldRow.vue';
import ModalDialog from '../../../controls/ModalDialog.vue';
import PanelSection from '../../../controls/PanelSection.vue';
import ParameterSlider from '../../../controls/ParameterSlider.vue';
import PushButton from '../../../controls/PushButton.vue';
import SelectField from '../../../controls/SelectField.vue';
import SwitchField from '../../../controls/SwitchField.vue';
import { host } from '../../../host/connection';
import { saveExport } from '../../../project/exporting';
import { useDialogs } from '../../../stores/dialogs';
import { useSettings } from '../../../stores/settings';
import { exportCharacter } from './character';
import MarkerSection from './MarkerSection.vue';
import { usePhoneLink } from './phone-link';
import PhoneDialog from './PhoneDialog.vue';

const emit = defineEmits<{ close: [] }>();
const { augmented: settings, format } = useSettings();
const link = usePhoneLink();
const session = new Session({
  settings,
  movieFormats: ['webm'],
  onMovie: ({ bytes }) => void saveExport('', 'webm', async () => bytes),
});
const { state } = session;
onUnmounted(() => session.close());

const character = exportCharacter();
void session.showFigure(character.then(({ glb }) => glb));

const cameras = shallowRef<CameraChoice[]>([]);
const cameraOptions = computed(() => cameras.value.map(({ id, label }) => ({ value: id, label })));
const cameraId = computed(() => cameras.value.find(({ label }) => label === state.feed?.name)?.id ?? '');

async function useCamera(id?: string): Promise<void> {
  await session.use(openCamera(id));
  if (!state.fault) cameras.value = await listCameras();
}

const picker = useFileDialog({
  accept: videoExtensions.map((each) => `.${each}`).join(),
  multiple: false,
  reset: true,
});
picker.onChange((files) => files?.length && session.use(openVideo(files[0])));

/** The camera's place, as a person with a tape could check it. */
const seenFrom = computed(() => {
  const pose = state.tracking?.pose;
  if (!pose) return '–';
  const [position, rotation] = [new Vector3(...pose.position), new Quaternion(...pose.rotation)];
  const elevation = normalOf({ position, rotation }).angleTo(position) - Math.PI / 2;
  return `${format(position.length(), 'length')} away, ${format(elevation, 'angle')} up`;
});

function typeField(value: number): void {
  Object.assign(settings, { fieldOfView: value, estimateField: false });
}

async function showOnPhone(): Promise<void> {
  if (link.url) await link.show(await character);
  await useDialogs().show(PhoneDialog, {
    addresses: await host.phoneAddresses(),
    character: () => character,
  });
}
</script>

<template>
  <ModalDialog title="Augmented reality" bare :width="1400" @close="emit('close')">
    <div class="augmented">
      <SessionPicture class="picture" :session>
        <ol class="steps">
          <li>Print the marker, and lay it flat on a table or the floor.</li>
          <li>Point a camera at it, or open a video of it.</li>
          <li>Drag to turn the figure, scroll to scale it, and click to pause.</li>
        </ol>
      </SessionPicture>
      <aside>
        <header>
          <strong>Augmented reality</strong>
          <PushButton label="Close" icon-only :icon="X" @click="emit('close')" />
        </header>
        <div class="sections">
          <PanelSection title="Picture">
            <div class="pair">
              <PushButton label="Use the camera" data-first :icon="Camera" @click="useCamera()" />
              <PushButton label="Open a video…" :icon="Film" @click="picker.open()" />
            </div>
            <SelectField
              v-if="cameras.length > 1"
              label="Camera"
              placeholder="None"
              :model-value="cameraId"
              :options="cameraOptions"
              @update:model-value="useCamera"
            />
            <ParameterSlider
              :parameter="fieldOfView"
              :model-value="state.tracking?.estimated ? state.tracking.fieldOfView : settings.fieldOfView"
              @update:model-value="typeField"
            />
            <SwitchField
              v-model="settings.estimateField"
              label="Estimate it"
              help="Finds the field of view from the marker."
            />
            <p v-if="settings.estimateField && state.tracking">
              {{
                state.tracking.estimated
                  ? 'Estimated from the marker.'
                  : 'Show the marker from near, at a slant.'
              }}
            </p>
          </PanelSection>
          <PanelSection title="Marker">
            <MarkerSection />
            <FieldRow label="Seen from"
              ><span aria-label="Seen from">{{ seenFrom }}</span></FieldRow
            >
          </PanelSection>
          <PanelSection title="Figure in the room">
            <div class="pair">
              <PushButton
                label="Table size"
                :pressed="settings.scale === TABLE_SCALE"
                @click="settings.scale = TABLE_SCALE"
              />
              <PushButton label="True size" :pressed="settings.scale === 1" @click="settings.scale = 1" />
            </div>
            <ParameterSlider v-model="settings.scale" :parameter="scale" />
            <ParameterSlider v-model="settings.turn" :parameter="turn" />
            <SwitchField
              v-model="settings.onTheSpot"
              label="On the spot"
              help="A figure that walks stays on the marker."
            />
            <p v-if="state.figure === 'still'">To make it move, add to its timeline on the Motion tab.</p>
          </PanelSection>
        </div>
        <footer>
          <div class="pair">
            <PushButton
              :label="state.playing ? 'Pause' : 'Play'"
              :icon="state.playing ? Pause : Play"
              :disabled="state.figure !== 'animated'"
              @click="session.togglePlaying()"
            />
            <PushButton
              v-if="state.recorded === undefined"
              label="Record"
              help="A WebM movie. A video is recorded from its start, with every frame."
              primary
              :icon="Circle"
              :disabled="!state.feed || !state.figure"
              @click="session.toggleRecording()"
            />
            <PushButton
              v-else
              label="Stop recording"
              primary
              :icon="Square"
              @click="session.toggleRecording()"
            />
          </div>
          <PushButton
            :label="link.url ? 'Phone link is on…' : 'Show on a phone…'"
            :icon="Smartphone"
            @click="showOnPhone"
          />
        </footer>
      </aside>
    </div>
  </ModalDialog>
</template>

<style>
.floating.dialog:has(> .augmented) {
  --control-height: 26px;
  top: 44px;
  height: calc(100% - 80px);
  max-height: none;
  overflow: hidden;
}
</style>

<style scoped>
.augmented {
  display: flex;
  height: 100%;
}

.picture {
  flex: 1;
}

.steps {
  color: var(--text-soft);
  font-size: 14px;
  line-height: 2.2;
}

aside {
  display: flex;
  flex-direction: column;
  width: 312px;
  border-left: 1px solid var(--line);
}

header {
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding: 8px 8px 8px 14px;
  border-bottom: 1px solid var(--line);
}

.sections {
  flex: 1;
  overflow-y: auto;
}

p {
  margin: 0;
  color: var(--text-faint);
}

footer {
  display: grid;
  gap: 6px;
  padding: 12px;
}

.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 6px;
}

.augmented :deep(.button:not(.icon-only)) {
  padding: 0 8px;
}
</style>
