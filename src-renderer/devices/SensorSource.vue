<script setup lang="ts">
import { Euler, Quaternion } from 'three';
import { computed } from 'vue';
import { fullFlex } from '../../src-core/devices/calibration';
import type { DeviceEntry } from '../../src-core/devices/contract';
import { trackedJoints, type SensorTarget } from '../../src-core/devices/sensor-schema';
import { sameTarget } from '../../src-core/devices/targets';
import FieldRow from '../controls/FieldRow.vue';
import SelectField from '../controls/SelectField.vue';
import { useDocument } from '../stores/document';
import { useSelection } from '../stores/selection';
import { useSettings } from '../stores/settings';
import LevelBar from './LevelBar.vue';
import { useLive } from './live';
import { jointsOf, targetOf } from './movables';
import { humanoidOf } from './performers';
import { useSensors } from './sensors';
import { useDevices } from './store';
import { targetLabel } from './target-label';

/** One receiver of a tracker, or a whole glove or inertial sensor. */
const props = defineProps<{ device: DeviceEntry; station: number }>();
const [document, selection, settings] = [useDocument(), useSelection(), useSettings()];
const reading = useLive(() => useDevices().reading(props.device.id, props.station) ?? {});
const name = computed(() => props.device.name + (props.station ? `, receiver ${props.station}` : ''));

const angles = computed(() => {
  if (!reading.value.orientation) return undefined;
  const { x, y, z } = new Euler().setFromQuaternion(
    new Quaternion(...reading.value.orientation).normalize(),
    'ZYX',
  );
  return [z, y, x];
});

const targets = computed((): SensorTarget[] => {
  const character = selection.character?.id ?? '';
  const joints = jointsOf(character) ?? [];
  if (props.device.protocol === '5dt') {
    return joints.length
      ? (['right', 'left'] as const).map((side) => ({ kind: 'hand', character, side }))
      : [];
  }
  const selected = targetOf(selection.current);
  const reaching = reading.value.position && humanoidOf(character) ? trackedJoints : [];
  const all: SensorTarget[] = [
    ...reaching.map((joint) => ({ kind: 'tracked' as const, character, joint })),
    { kind: 'camera' },
    ...[...document.scene.props, ...document.scene.meshes].map(({ id }) => ({ kind: 'object' as const, id })),
    ...joints
      .filter(({ name }) => !/Proximal|Intermediate|Distal|Metacarpal/.test(name))
      .map(({ name }) => ({ kind: 'joint' as const, character, joint: name })),
  ];
  return selected ? [selected, ...all.filter((target) => !sameTarget(target, selected))] : all;
});
const options = computed(() =>
  targets.value.map((target, value) => ({
    value,
    label: targetLabel(document.scene, target),
    detail: !value && target.kind !== 'hand' && targetOf(selection.current) ? 'Selected' : undefined,
  })),
);
</script>

<template>
  <div class="source" role="group" :aria-label="`Readings of ${name}`">
    <div class="name clipped">{{ name }}</div>
    <FieldRow v-if="reading.position" label="Position">
      <output v-for="(value, axis) in reading.position" :key="axis" aria-live="off">{{
        settings.format(value, 'length')
      }}</output>
    </FieldRow>
    <FieldRow v-if="angles" label="Angles" help="Yaw, pitch and roll, as the sensor gives them.">
      <output v-for="(value, axis) in angles" :key="axis" aria-live="off">{{
        settings.format(value, 'angle')
      }}</output>
    </FieldRow>
    <div v-if="reading.flex" class="flex">
      <LevelBar
        v-for="(value, sensor) in reading.flex"
        :key="sensor"
        one-sided
        :label="`Bend ${sensor + 1}`"
        :value="value / fullFlex(reading.flex.length)"
      />
    </div>
    <p v-if="reading.fault" class="note">The tracker reports error “{{ reading.fault }}”.</p>
    <SelectField
      v-if="options.length"
      label="Bind to"
      placeholder="Choose…"
      :model-value="-1"
      :options
      @update:model-value="useSensors().bind(device, station, targets[$event])"
    />
    <p v-else class="note">This figure has no skeleton, and so no fingers.</p>
  </div>
</template>

<style scoped>
.source {
  --label-width: 66px;
  margin-top: 6px;
}

.name {
  margin-bottom: 2px;
  font-weight: 500;
}

output {
  flex: 1;
  font-variant-numeric: tabular-nums;
  text-align: right;
  white-space: nowrap;
}

.flex {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(30px, 1fr));
  gap: 4px;
  margin: 6px 0 8px;
}
</style>
