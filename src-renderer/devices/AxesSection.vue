<script setup lang="ts">
import { ArrowLeftRight } from '@lucide/vue';
import { storeToRefs } from 'pinia';
import { computed } from 'vue';
import { assigned, response } from '../../src-core/devices/navigation';
import { axisLabels, FASTEST_AXIS, responseParameters } from '../../src-core/devices/profile';
import FieldRow from '../controls/FieldRow.vue';
import NumberField from '../controls/NumberField.vue';
import PanelSection from '../controls/PanelSection.vue';
import ParameterSlider from '../controls/ParameterSlider.vue';
import PushButton from '../controls/PushButton.vue';
import LevelBar from './LevelBar.vue';
import { useLive } from './live';
import { useNavigation } from './navigation';
import { useProfiles } from './profiles';

const [WIDTH, HEIGHT, MARGIN] = [292, 96, 8];

const { profile } = storeToRefs(useProfiles());
const pushes = useLive(() => assigned(useNavigation().deflection(), profile.value));

const across = (push: number): number => MARGIN + push * (WIDTH - 2 * MARGIN);
const down = (push: number): number =>
  HEIGHT - MARGIN - response(push, profile.value) * (HEIGHT - 2 * MARGIN);
const curve = computed(() =>
  Array.from({ length: 101 }, (_, step) => `${across(step / 100)},${down(step / 100)}`).join(' '),
);
const hardest = computed(() => Math.max(...pushes.value.map(Math.abs)));
</script>

<template>
  <PanelSection title="Axes">
    <FieldRow v-for="(label, axis) in axisLabels" :key="label" :label class="axis">
      <LevelBar :label :value="pushes[axis]" :dead-zone="profile.deadZone" />
      <NumberField
        v-model="profile.axes[axis].speed"
        class="speed"
        :label="`${label} speed`"
        quantity="fraction"
        :minimum="0"
        :maximum="FASTEST_AXIS"
      />
      <PushButton
        icon-only
        :label="`Invert ${label.toLowerCase()}`"
        :icon="ArrowLeftRight"
        :pressed="profile.axes[axis].inverted"
        @click="profile.axes[axis].inverted = !profile.axes[axis].inverted"
      />
    </FieldRow>
    <svg class="plot" :viewBox="`0 0 ${WIDTH} ${HEIGHT}`" role="img" aria-label="Speed against push">
      <rect class="dead" :width="across(profile.deadZone)" :height="HEIGHT" />
      <path class="linear" :d="`M${across(0)},${down(0)} L${across(1)},${down(1)}`" />
      <polygon class="area" :points="`${curve} ${across(1)},${down(0)}`" />
      <polyline class="curve" :points="curve" />
      <text :x="across(profile.deadZone) + 6" y="16">Speed</text>
      <text :x="WIDTH - MARGIN - 4" :y="HEIGHT - MARGIN - 5" text-anchor="end">Push</text>
      <circle v-if="hardest" :cx="across(hardest)" :cy="down(hardest)" r="4" />
    </svg>
    <ParameterSlider
      v-for="parameter in responseParameters"
      :key="parameter.name"
      v-model="profile[parameter.name]"
      :parameter
      style="--label-width: 66px"
    />
  </PanelSection>
</template>

<style scoped>
.axis {
  --label-width: 66px;
}

.axis .speed {
  flex: 0 0 62px;
}

.plot {
  width: 100%;
  margin: 6px 0 4px;
  border-radius: var(--radius);
  background: var(--field);
}

.dead {
  fill: var(--line);
}

.linear {
  stroke: var(--line-strong);
  stroke-dasharray: 3 4;
  stroke-width: 1;
}

.area {
  fill: var(--accent-soft);
}

.curve {
  fill: none;
  stroke: var(--accent);
}

circle {
  fill: var(--text);
}

text {
  fill: var(--text-faint);
  font-size: 11px;
}
</style>
