import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { DeviceEntry, DeviceList } from '../../src-core/devices/contract';
import { protocols, type DeviceKind } from '../../src-core/devices/protocols';
import type { Sample } from '../../src-core/devices/sample';
import { host, windowFunctions } from '../host/connection';
import { useNotices } from '../stores/notices';

/** `time` is when the host read it, in seconds on the window's clock. */
export type SampleListener = (device: DeviceEntry, sample: Sample, time: number) => void;

export const now = (): number => performance.now() / 1000;
export const kindOf = ({ protocol }: DeviceEntry): DeviceKind => protocols[protocol].kind;

/** The two clocks may drift apart by this share. */
const DRIFT = 1e-3;

/** The host's devices, and what they last said. */
export const useDevices = defineStore('devices', () => {
  const list = shallowRef<DeviceList>({ devices: [], ports: [], drivers: [] });
  const devices = computed(() => list.value.devices);
  const connected = computed(() => devices.value.filter(({ state }) => state === 'connected'));
  const panelOpen = ref(false);
  /** All that each station of each device has said, by device id. Not reactive, since it changes so often. */
  const readings = new Map<string, Map<number, Sample>>();
  /** The stations that have been heard, by device id. A device with one receiver has only 0. */
  const stations = shallowRef<Record<string, number[]>>({});
  const listeners = new Set<SampleListener>();
  let clock = { offset: Infinity, time: 0 };

  function receive(id: string, sample: Sample, hostTime: number): void {
    const device = connected.value.find((each) => each.id === id);
    if (!device) return;
    // The message that came quickest tells best how the clocks differ.
    clock = {
      offset: Math.min(now() - hostTime, clock.offset + DRIFT * (hostTime - clock.time)),
      time: hostTime,
    };
    const heard = readings.get(id) ?? new Map<number, Sample>();
    const station = sample.station ?? 0;
    readings.set(id, heard.set(station, { ...heard.get(station), ...sample }));
    if (heard.size !== stations.value[id]?.length)
      stations.value = { ...stations.value, [id]: [...heard.keys()].sort((a, b) => a - b) };
    for (const listener of listeners) listener(device, sample, hostTime + clock.offset);
  }

  function update(next: DeviceList): void {
    for (const { id, name } of connected.value) {
      const state = next.devices.find((each) => each.id === id)?.state;
      if (state === 'connected') continue;
      readings.delete(id);
      stations.value = { ...stations.value, [id]: [] };
      if (state === 'unplugged' || state === 'failed') useNotices().inform(`${name} was disconnected`);
    }
    list.value = next;
  }

  return {
    list,
    devices,
    connected,
    stations,
    panelOpen,
    reading: (id: string, station = 0): Sample | undefined => readings.get(id)?.get(station),
    onSample(listener: SampleListener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    watch(): Promise<void> {
      Object.assign(windowFunctions, { devicesChanged: update, deviceSample: receive });
      return host.watchDevices();
    },
    /** Without a host there are no devices, and none may be left pushed. */
    forget: () => update({ ...list.value, devices: [] }),
  };
});
