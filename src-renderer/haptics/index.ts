import { Crosshair, OctagonX, Pointer, Vibrate } from '@lucide/vue';
import { watch } from 'vue';
import type { Action, Tool } from '../shell/workspace';
import { useSimulation } from '../simulation/session';
import { useViewport } from '../viewport/use-viewport';
import { recordClothTouches } from './cloth-gesture';
import { CLUTCH_KEY, START_KEY, STOP_KEY, useHaptics } from './haptics';
import { onScreenTool } from './on-screen';
import { offerSolids } from './solids';

export const touchTool: Tool = {
  id: 'touch',
  label: 'Touch',
  icon: Pointer,
  shortcut: 'T',
  help: 'Feel the body and push the cloth, with a haptic device or with the on-screen stylus.',
  get hints() {
    return useHaptics().status.device
      ? [
          { input: START_KEY, does: 'Force on' },
          { input: STOP_KEY, does: 'Stop force' },
          { input: `${CLUTCH_KEY} or button 2`, does: 'Hold to move your hand alone' },
        ]
      : [
          { input: 'Drag', does: 'Press and stroke' },
          { input: 'Shift', does: 'Lightly' },
          { input: 'Pen', does: 'Pressure sets the depth' },
        ];
  },
  activate() {
    const letGo = useHaptics().use();
    useViewport().setTool(onScreenTool());
    return () => {
      useViewport().setTool(null);
      letGo();
    };
  },
};

const hasDevice = (): boolean => useHaptics().status.device !== undefined;

export const hapticActions: Action[] = [
  {
    label: 'Switch force on',
    icon: Vibrate,
    shortcut: START_KEY,
    enabled: () => hasDevice() && !useHaptics().status.forceOn,
    run: () => useHaptics().setForce(true),
  },
  {
    label: 'Stop force',
    icon: OctagonX,
    shortcut: STOP_KEY,
    enabled: () => useHaptics().status.forceOn,
    run: () => useHaptics().setForce(false),
  },
  { label: 'Recentre the stylus', icon: Crosshair, enabled: hasDevice, run: () => useHaptics().recentre() },
].map((action) => ({ ...action, menu: 'Simulation', group: 'haptics' }));

/** Called once, when the window opens. */
export function startHaptics(): void {
  offerSolids();
  recordClothTouches();
  watch(hasDevice, useSimulation().leaveCore);
}
