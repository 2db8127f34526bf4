import { onHostLost } from '../host/connection';
import { useButtons } from './buttons';
import { useProfiles } from './profiles';
import { useSensors } from './sensors';
import { useDevices } from './store';

/** Connects the window to the host's devices. Each store listens from the moment that it is made. */
export async function startDevices(): Promise<void> {
  await useProfiles().load();
  useButtons();
  useSensors();
  onHostLost(useDevices().forget);
  await useDevices().watch();
}
