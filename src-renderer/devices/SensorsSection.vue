<script setup lang="ts">
import { Circle, Crosshair, Radio, Square, Timer, X } from '@lucide/vue';
import { changeBinding, removeBinding } from '../../src-core/devices/commands';
import { protocols } from '../../src-core/devices/protocols';
import { bindingParameters, type Binding } from '../../src-core/devices/sensor-schema';
import PanelSection from '../controls/PanelSection.vue';
import ParameterSlider from '../controls/ParameterSlider.vue';
import PushButton from '../controls/PushButton.vue';
import SwitchField from '../controls/SwitchField.vue';
import { useDocument } from '../stores/document';
import { useSensors } from './sensors';
import SensorSource from './SensorSource.vue';
import { kindOf, useDevices } from './store';
import { targetLabel } from './target-label';

const [devices, sensors, document] = [useDevices(), useSensors(), useDocument()];

function parametersOf({ target, reference }: Binding) {
  const { smoothing, heading, reach } = bindingParameters;
  if (target.kind === 'hand') return [smoothing];
  return target.kind !== 'joint' && reference?.position ? [smoothing, heading, reach] : [smoothing, heading];
}

function sourceOf(binding: Binding): string {
  const device = sensors.deviceOf(binding);
  if (!device) return `${protocols[binding.protocol].label}, not connected`;
  return device.name + (binding.station ? `, receiver ${binding.station}` : '');
}
</script>

<template>
  <PanelSection title="Sensors">
    <template #actions>
      <PushButton
        :icon-only="!sensors.countdown"
        :label="sensors.countdown ? `Take the pose: ${sensors.countdown}` : 'Calibrate all in three seconds'"
        help="Time to take the starting pose, with gloved hands flat."
        :icon="Timer"
        :disabled="!sensors.ready"
        @click="sensors.calibrateSoon"
      />
    </template>
    <div class="row">
      <PushButton
        label="Follow"
        help="Bound things follow their sensors. Switching off keeps the pose; Escape takes it back."
        :icon="Radio"
        :pressed="sensors.live"
        :disabled="!sensors.ready"
        @click="sensors.setLive(!sensors.live)"
      />
      <PushButton
        :label="sensors.recording ? 'Stop recording' : 'Record'"
        :icon="sensors.recording ? Square : Circle"
        :primary="sensors.recording"
        :disabled="!sensors.ready"
        @click="sensors.setRecording(!sensors.recording)"
      />
    </div>
    <template
      v-for="device in devices.connected.filter((each) => kindOf(each) === 'sensor')"
      :key="device.id"
    >
      <SensorSource v-for="station in devices.stations[device.id]" :key="station" :device :station />
    </template>
    <div
      v-for="binding in document.scene.bindings"
      :key="binding.id"
      class="binding"
      role="group"
      :aria-label="`Binding of ${targetLabel(document.scene, binding.target)}`"
    >
      <div class="head">
        <span class="target clipped">{{ targetLabel(document.scene, binding.target) }}</span>
        <span class="note clipped">{{ sourceOf(binding) }}</span>
        <PushButton icon-only label="Unbind" :icon="X" @click="document.execute(removeBinding(binding.id))" />
      </div>
      <ParameterSlider
        v-for="parameter in parametersOf(binding)"
        :key="parameter.name"
        :parameter
        :model-value="binding[parameter.name]"
        :command="
          (value) => changeBinding(`Change ${parameter.name}`, binding.id, { [parameter.name]: value })
        "
      />
      <SwitchField
        v-if="binding.target.kind === 'camera'"
        label="Handheld"
        help="The camera turns about its own eye, and no longer circles what it looks at."
        :model-value="binding.handheld ?? false"
        :command="(handheld) => changeBinding('Change camera', binding.id, { handheld })"
      />
      <div v-if="binding.target.kind === 'hand'" class="row">
        <PushButton
          label="Set open hand"
          help="Hold your hand flat, and press this."
          :disabled="!sensors.deviceOf(binding)"
          @click="sensors.calibrate(binding, 'open')"
        />
        <PushButton
          label="Set fist"
          help="Make a fist, and press this."
          :disabled="!sensors.deviceOf(binding)"
          @click="sensors.calibrate(binding, 'closed')"
        />
      </div>
      <PushButton
        v-else
        label="Calibrate"
        :help="
          sensors.live
            ? 'Go back to the starting pose, and press this.'
            : 'Take the pose that you see, and press this.'
        "
        :icon="Crosshair"
        :disabled="!sensors.deviceOf(binding)"
        @click="sensors.calibrate(binding)"
      />
    </div>
  </PanelSection>
</template>

<style scoped>
.binding {
  --label-width: 68px;
  display: flex;
  flex-direction: column;
  gap: 4px;
  margin-top: 6px;
  padding: 4px 8px 8px;
  border: 1px solid var(--line);
  border-radius: 8px;
}

.head {
  display: flex;
  align-items: center;
  gap: 8px;
  margin-right: -4px;
}

.target {
  flex: 0 0 auto;
  max-width: 60%;
  font-weight: 500;
}

.head .note {
  flex: 1;
}
</style>
