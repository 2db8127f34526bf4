<script setup lang="ts">
import { FileText } from '@lucide/vue';
import { computed } from 'vue';
import { tapeLabels } from '../../src-core/body/tapes';
import { comfortOf, formatReading, mapNames } from '../../src-core/fit/scales';
import { sizeLabel, sizesOf } from '../../src-core/fit/sizes';
import { feelColours, formatEase } from '../../src-core/fit/wording';
import PanelSection from '../controls/PanelSection.vue';
import PushButton from '../controls/PushButton.vue';
import { useTimelinePlayer } from '../simulation/player';
import { useSettings } from '../stores/settings';
import { compareSizes } from './actions';
import MapChoice from './MapChoice.vue';
import { useFitReadings } from './readings';
import { saveFitReport } from './report';
import { useTrials } from './trials';

const [fit, settings, trials] = [useFitReadings(), useSettings(), useTrials()];
const player = useTimelinePlayer();
const figures = computed(() => fit.figures.get(fit.garment?.id ?? ''));
const pattern = computed(() => fit.garment?.pattern);
const hasSizes = computed(() => pattern.value && sizesOf({ pattern: pattern.value }).length > 1);
</script>

<template>
  <PanelSection v-if="fit.garment" title="Fit">
    <MapChoice v-model="fit.map" />
    <table v-if="figures" aria-label="Fit figures">
      <thead>
        <tr>
          <th class="clipped">{{ fit.garment.name }}</th>
          <th>Ease</th>
          <th>{{ sizeLabel(fit.garment) }}</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="tape in figures.tapes"
          :key="tape.tape"
          :title="`Garment ${settings.format(tape.garment, 'length')}, body ${settings.format(tape.body, 'length')}, pressure ${formatReading('pressure', tape.pressure)}`"
        >
          <th>{{ tapeLabels[tape.tape] }}</th>
          <td>{{ formatEase(tape.ease, settings.lengthUnit) }}</td>
          <td>{{ tape.feel }}<i :style="{ background: feelColours[tape.feel] }" /></td>
        </tr>
      </tbody>
      <tbody>
        <tr v-for="name in mapNames" :key="name">
          <th>Peak {{ name }}</th>
          <td>{{ formatReading(name, figures.peak[name]) }}</td>
          <td>{{ name === 'pressure' ? comfortOf(figures.peak.pressure).toLowerCase() : '' }}</td>
        </tr>
      </tbody>
    </table>
    <p v-else>The fit is read once {{ fit.garment.name }} is {{ fit.garment.hidden ? 'shown' : 'sewn' }}.</p>
    <p v-if="figures && player.playing && !player.quality">
      These are as last simulated; in a preview, clothes are only carried.
    </p>
    <p v-if="trials.recommendation" class="advice">{{ trials.recommendation.reasons[0] }}</p>
    <div class="row">
      <PushButton
        v-if="hasSizes"
        label="Compare sizes"
        help="Sews it in several sizes on this body, shows them side by side, and recommends one."
        primary
        @click="compareSizes"
      />
      <PushButton
        label="Fit report"
        help="A PDF file with the maps, the ease, and any sizes that you have compared."
        :icon="FileText"
        :disabled="!figures"
        @click="saveFitReport"
      />
    </div>
  </PanelSection>
</template>

<style scoped>
table {
  margin: 4px 0 6px;
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
}

tr > * {
  height: 22px;
  padding: 0;
  font-weight: 400;
  text-align: right;
  white-space: nowrap;
}

tr > :first-child {
  max-width: 90px;
  text-align: left;
}

tr > :first-child,
td:last-child {
  color: var(--text-soft);
}

thead tr > th {
  color: var(--text-faint);
  font-size: 11px;
}

tbody {
  border-top: 1px solid var(--line);
}

i {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-left: 6px;
  border-radius: 50%;
}

p {
  margin: 4px 0;
  color: var(--text-faint);
}

.advice {
  margin-top: 0;
  color: var(--text-soft);
}
</style>
