import { Joystick } from '@lucide/vue';
import { Quaternion } from 'three';
import { navigationModes, responseParameters, type NavigationMode } from '../../src-core/devices/profile';
import { inScene, turnedAbout } from '../../src-core/geometry/view-pose';
import type { Action } from '../shell/workspace';
import { useNotices } from '../stores/notices';
import { useViewport } from '../viewport/use-viewport';
import { useNavigation } from './navigation';
import { useProfiles } from './profiles';
import { useSensors } from './sensors';
import { useDevices } from './store';

const panelAction: Action = {
  label: 'Devices',
  icon: Joystick,
  menu: 'View',
  group: 'devices',
  shortcut: 'F4',
  checked: () => useDevices().panelOpen,
  run: () => (useDevices().panelOpen = !useDevices().panelOpen),
};

/** It says what it did, since a button on the device shows nothing. */
function toggle(label: string, read: () => boolean, write: (on: boolean) => void): Action {
  return {
    label,
    checked: read,
    run() {
      write(!read());
      useNotices().inform(`${label}: ${read() ? 'on' : 'off'}`);
    },
  };
}

const profileToggle = (
  label: string,
  key: 'horizonLock' | 'rotationLock' | 'pivotOnSelection' | 'dominantAxis',
): Action =>
  toggle(
    label,
    () => useProfiles().profile[key],
    (on) => (useProfiles().profile[key] = on),
  );

function scaleSpeed(factor: number): void {
  const { profile } = useProfiles();
  const { minimum, maximum } = responseParameters.speed;
  profile.speed = Math.min(maximum, Math.max(minimum, profile.speed * factor));
}

function rollView(): void {
  useViewport().moveView(
    (view) =>
      turnedAbout(view, view.target, new Quaternion().setFromAxisAngle(inScene(view, 0, 0, 1), Math.PI / 2)),
    true,
  );
}

const navigationActions: Action[] = [
  ...(Object.keys(navigationModes) as NavigationMode[]).map((mode) => ({
    label: `${navigationModes[mode].label} mode`,
    checked: () => useProfiles().profile.mode === mode,
    run: () => (useProfiles().profile.mode = mode),
  })),
  toggle(
    'Move the selection',
    () => useNavigation().movesSelection,
    (on) => (useNavigation().movesSelection = on),
  ),
  profileToggle('Horizon lock', 'horizonLock'),
  profileToggle('Rotation lock', 'rotationLock'),
  profileToggle('Pivot on the selection', 'pivotOnSelection'),
  profileToggle('One axis at a time', 'dominantAxis'),
  { label: 'Faster', run: () => scaleSpeed(1.1) },
  { label: 'Slower', run: () => scaleSpeed(1 / 1.1) },
  { label: 'Roll the view', run: rollView },
];

const sensorActions: Action[] = [
  {
    label: 'Follow the sensors',
    checked: () => useSensors().live,
    run: () => useSensors().setLive(!useSensors().live),
  },
  {
    label: 'Record',
    checked: () => useSensors().recording,
    run: () => useSensors().setRecording(!useSensors().recording),
  },
  { label: 'Calibrate all', run: () => useSensors().calibrateAll() },
].map((action) => ({ ...action, enabled: () => useSensors().ready }));

export const deviceActions: Action[] = [
  panelAction,
  ...navigationActions.map((action): Action => ({
    ...action,
    menu: 'View',
    group: 'devices',
    submenu: 'Six-axis navigation',
  })),
  ...sensorActions.map((action): Action => ({
    ...action,
    menu: 'View',
    group: 'devices',
    submenu: 'Sensors',
  })),
];
