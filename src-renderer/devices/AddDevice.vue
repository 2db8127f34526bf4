<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { protocols, type ProtocolName } from '../../src-core/devices/protocols';
import FieldRow from '../controls/FieldRow.vue';
import PushButton from '../controls/PushButton.vue';
import SelectField from '../controls/SelectField.vue';
import { host } from '../host/connection';
import AdviceNote from './AdviceNote.vue';
import { useDevices } from './store';

const KINDS = { 'six-axis': 'Six-axis', haptic: 'Haptic', sensor: 'Sensor' };
const TYPED = 'typed';

const devices = useDevices();
const protocol = ref<ProtocolName>('spaceball');
/** No port is chosen for the user. */
const port = ref('');
const typed = ref('');
/** The index of the choice, by the option's name. */
const chosen = ref<Record<string, number>>({});
watch(protocol, () => (chosen.value = {}));

const driver = computed(() => devices.list.drivers.find((each) => each.protocol === protocol.value));
const serial = computed(() => protocols[protocol.value].transport === 'serial');
const models = computed(() =>
  devices.list.drivers.map(({ protocol: value }) => ({
    value,
    label: protocols[value].label,
    detail: KINDS[protocols[value].kind],
  })),
);
const ports = computed(() => [
  ...devices.list.ports.map(({ path, label }) => ({
    value: path,
    label: path.replace(/^.*[/\\]emulators[/\\]/, ''),
    detail: label,
  })),
  { value: TYPED, label: 'Another port…' },
]);
const address = computed(() => (port.value === TYPED ? typed.value.trim() : port.value));

function connect(): Promise<void> | void {
  const options = driver.value!.options.map(({ name, choices }) => [
    name,
    choices[chosen.value[name] ?? 0].value,
  ]);
  if (address.value)
    return host.connectDevice({
      protocol: protocol.value,
      address: address.value,
      options: Object.fromEntries(options),
    });
}
</script>

<template>
  <SelectField v-model="protocol" label="Device" :options="models" />
  <AdviceNote v-if="driver?.advice" :advice="driver.advice" />
  <p v-else-if="!serial" class="note">This one is found by itself.</p>
  <template v-else>
    <SelectField
      v-model="port"
      label="Port"
      placeholder="Choose a port"
      help="No port is written to until you connect it."
      :options="ports"
    />
    <FieldRow v-if="port === TYPED" label="Name">
      <input
        v-model="typed"
        class="field typed"
        aria-label="Port name"
        placeholder="/dev/ttyUSB0 or COM3"
        spellcheck="false"
        maxlength="500"
        @keydown.enter="connect"
      />
    </FieldRow>
    <SelectField
      v-for="{ name, label, choices } in driver?.options"
      :key="name"
      :label
      :model-value="chosen[name] ?? 0"
      :options="choices.map((choice, index) => ({ value: index, label: choice.label }))"
      @update:model-value="chosen[name] = $event"
    />
  </template>
  <div class="row">
    <PushButton
      v-if="driver?.emulated"
      label="Try an emulator"
      help="A stand-in that speaks the device’s protocol and moves gently."
      @click="host.emulateDevice(protocol)"
    />
    <PushButton
      v-if="serial && !driver?.advice"
      primary
      label="Connect"
      :disabled="!address"
      @click="connect"
    />
  </div>
</template>

<style scoped>
.typed {
  flex: 1;
}

.row {
  margin-top: 4px;
}
</style>
