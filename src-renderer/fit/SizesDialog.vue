<script setup lang="ts">
import { FileText, RotateCw } from '@lucide/vue';
import { useElementSize } from '@vueuse/core';
import { computed, onUnmounted, ref, useTemplateRef } from 'vue';
import { garmentCommand } from '../../src-core/dressing/commands';
import { likelySizes, sizeLabel, type MapName, type Trial } from '../../src-core/fit';
import { comparisonRows, feelColours } from '../../src-core/fit/wording';
import ModalDialog from '../controls/ModalDialog.vue';
import PushButton from '../controls/PushButton.vue';
import SelectField from '../controls/SelectField.vue';
import { useDocument } from '../stores/document';
import { useSelection } from '../stores/selection';
import { useSettings } from '../stores/settings';
import { useBodies } from '../viewport/bodies';
import { useGallery } from './gallery';
import MapChoice from './MapChoice.vue';
import MapLegend from './MapLegend.vue';
import { useFit } from './readings';
import { saveFitReport } from './report';
import SizePicture from './SizePicture.vue';
import { useTrials } from './trials';

const emit = defineEmits<{ close: [] }>();

const RADIANS_A_PIXEL = 0.012;
const PREFERENCES = [
  { value: 'closer', label: 'Closer' },
  { value: 'usual', label: 'As designed' },
  { value: 'looser', label: 'Looser' },
] as const;

const [fit, trials, settings] = [useFit(), useTrials(), useSettings()];
const garment = fit.garment!;
const wearer = useBodies().bodies.value.get(useSelection().character!.id)?.body;
if (!trials.chosen.length && wearer) likelySizes(garment, wearer).forEach(trials.toggle);
onUnmounted(trials.stop);

const map = ref<MapName | undefined>(fit.map ?? 'pressure');
const turn = ref(0);
const dragging = ref(false);
const room = useElementSize(useTemplateRef('turntable'));
const pictures = useGallery(
  () => trials.sewn,
  () => {
    const density = dragging.value ? 1 : Math.min(devicePixelRatio, 2);
    return {
      width: Math.round((density * room.width.value) / (trials.chosen.length || 1)),
      height: Math.round(density * room.height.value),
      turn: turn.value,
      map: map.value,
      draft: dragging.value,
    };
  },
);

const rows = computed(() => comparisonRows(trials.sewn, settings.lengthUnit));
const columns = computed(() =>
  trials.chosen.map((attempt, index) => ({
    attempt,
    style: { gridColumn: index + 2 },
    cells: attempt.trial ? rows.value.map(({ cells }) => cells[trials.sewn.indexOf(attempt.trial!)]) : [],
    verdict: trials.recommendation?.verdicts.find(({ size }) => size === attempt.size)?.verdict,
    best: trials.recommendation?.size === attempt.size,
  })),
);

function startTurning({ currentTarget, pointerId }: PointerEvent): void {
  (currentTarget as Element).setPointerCapture(pointerId);
  dragging.value = true;
}

function wear({ size: name, garment: { size, grade } }: Trial): void {
  useDocument().execute(
    garmentCommand(`Wear size ${name}`, garment.id, (draft) => Object.assign(draft, { size, grade })),
  );
  emit('close');
}
</script>

<template>
  <ModalDialog :title="`${garment.name}: sizes side by side`" :width="1120" @close="emit('close')">
    <div class="sizes-side-by-side">
      <header>
        <div class="ticked" role="group" aria-label="Sizes to compare">
          <PushButton
            v-for="size in trials.sizes"
            :key="size"
            :label="size"
            :pressed="trials.chosen.some((attempt) => attempt.size === size)"
            @click="trials.toggle(size)"
          />
        </div>
        <PushButton label="Turn round" :icon="RotateCw" @click="turn += Math.PI / 2" />
        <MapChoice v-model="map" />
      </header>

      <div class="grid" :style="{ '--sizes': columns.length || 1 }">
        <div class="labels lines">
          <div v-for="{ label } in rows" :key="label">{{ label }}</div>
        </div>
        <section
          v-for="{ attempt, style, cells, verdict, best } in columns"
          :key="attempt.size"
          :class="{ best }"
          :aria-label="`Size ${attempt.size}`"
          :style
        >
          <h3>
            {{ attempt.size }} <span>{{ verdict }}</span>
          </h3>
          <div class="picture">
            <SizePicture
              v-if="attempt.trial && pictures.has(attempt.size)"
              :picture="pictures.get(attempt.size)!"
              :label="`${garment.name} in size ${attempt.size}`"
            />
            <p v-else-if="attempt.failure" role="alert">{{ attempt.failure }}</p>
            <template v-else>
              {{ attempt.progress === undefined ? 'Waiting' : 'Sewing' }}
              <progress :value="attempt.progress ?? 0" :aria-label="`Sewing size ${attempt.size}`" />
            </template>
          </div>
          <div class="lines">
            <div v-for="({ text, feel }, row) in cells" :key="row" :title="feel">
              <i v-if="feel" :style="{ background: feelColours[feel] }" />{{ text }}
            </div>
          </div>
          <PushButton
            :label="sizeLabel(garment) === attempt.size ? 'Worn now' : `Wear ${attempt.size}`"
            :primary="best"
            :disabled="!attempt.trial || sizeLabel(garment) === attempt.size"
            @click="wear(attempt.trial!)"
          />
        </section>
        <div
          ref="turntable"
          class="turntable"
          title="Drag to turn"
          @pointerdown="startTurning"
          @pointermove="dragging && (turn += $event.movementX * RADIANS_A_PIXEL)"
          @lostpointercapture="dragging = false"
        />
      </div>

      <aside aria-label="Recommendation">
        <template v-if="trials.recommendation">
          <h3>
            <small>{{ trials.recommendation.fits ? 'Recommended' : 'None of these fits; nearest' }}</small>
            {{ trials.recommendation.size }}
          </h3>
          <p v-for="reason in trials.recommendation.reasons" :key="reason">{{ reason }}</p>
        </template>
        <p v-else-if="trials.unfinished.length">Each size is being sewn on this body and left to settle.</p>
        <p v-else>Choose the sizes to compare.</p>
        <SelectField v-model="trials.preference" label="Wanted fit" :options="PREFERENCES" />
      </aside>

      <footer>
        <MapLegend v-if="map" :map />
        <PushButton v-if="trials.unfinished.length" label="Stop sewing" @click="trials.stop" />
        <PushButton
          label="Fit report"
          :icon="FileText"
          :disabled="!trials.recommendation || !garment.drape || garment.hidden"
          @click="saveFitReport"
        />
        <PushButton label="Close" data-first @click="emit('close')" />
      </footer>
    </div>
  </ModalDialog>
</template>

<style>
.floating.dialog:has(.sizes-side-by-side) {
  top: 3%;
  height: 94%;
  max-height: 900px;
}
</style>

<style scoped>
.sizes-side-by-side {
  --label-width: 72px;
  display: grid;
  flex: 1;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr) 230px;
  gap: 10px 18px;
  min-height: 0;
}

header,
footer,
.ticked {
  display: flex;
  align-items: center;
  gap: 8px;
}

.ticked {
  flex-wrap: wrap;
  gap: 2px;
  margin-right: auto;
}

footer {
  grid-column: 1 / -1;
  justify-content: end;
}

footer > figure.legend {
  width: 440px;
  margin-right: auto;
}

.grid {
  display: grid;
  grid-area: 2 / 1;
  grid-template: auto minmax(160px, 1fr) auto auto / 104px repeat(var(--sizes), minmax(0, 1fr));
  overflow-y: auto;
  font-variant-numeric: tabular-nums;
}

section {
  display: grid;
  grid-row: 1 / -1;
  grid-template: subgrid / minmax(0, 1fr);
  border-radius: 9px;
  text-align: center;
}

section.best {
  background: var(--hover);
  box-shadow: inset 0 0 0 1px var(--accent);
}

section > :deep(.button) {
  margin: 6px 10px 10px;
}

h3 {
  margin: 8px 0 0;
  font-size: 16px;
}

h3 span {
  color: var(--text-soft);
  font-size: 12px;
  font-weight: 400;
}

.picture {
  position: relative;
  display: grid;
  place-content: center;
  gap: 8px;
  color: var(--text-faint);
}

progress {
  width: 90px;
  height: 6px;
  accent-color: var(--accent);
}

.turntable {
  z-index: 1;
  grid-area: 2 / 2 / 3 / -1;
  cursor: grab;
  touch-action: none;
}

.labels {
  grid-area: 3 / 1;
  color: var(--text-soft);
}

.lines > div {
  border-top: 1px solid var(--line);
  line-height: 19px;
  white-space: nowrap;
}

i {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 6px;
  border-radius: 50%;
}

aside {
  display: flex;
  flex-direction: column;
  grid-area: 1 / 2 / 3;
  gap: 10px;
  padding-left: 18px;
  overflow-y: auto;
  border-left: 1px solid var(--line);
}

aside h3 {
  margin: 0;
  color: var(--accent);
  font-size: 40px;
  line-height: 1.15;
}

aside small {
  display: block;
  font-size: 12px;
}

aside p {
  margin: 0;
  color: var(--text-soft);
}

aside h3 + p {
  color: var(--text);
}

aside > :last-child {
  margin-top: auto;
}
</style>
