import { Crosshair, Grab, OctagonX, Pointer, Vibrate } from '@lucide/vue';
import { watch } from 'vue';
import type { Action, Tool } from '../shell/workspace';
import { useSimulation } from '../simulation/session';
import { useViewport } from '../viewport/use-viewport';
import { recordClothTouches } from './cloth-gesture';
import { CLUTCH_KEY, PINCH_KEY, START_KEY, STOP_KEY, useHaptics } from './haptics';
import { inViewport, onScreenTool } from './on-screen';
import { pinchingTool } from './pinching';
import { offerSolids } from './solids';
import { useTactile } from './tactile';
import { nextToolAction, previousToolAction } from './tool-steps';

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

/** Metres by which the mouse's fingers raise cloth off the body. */
const LIFT = 0.02;

export const pinchTool: Tool = {
  id: 'pinch',
  label: 'Pinch',
  icon: Grab,
  shortcut: 'Shift+T',
  help: 'Take the cloth between thumb and finger, to stretch it or rub it.',
  get hints() {
    return useHaptics().status.device
      ? [
          { input: START_KEY, does: 'Force on' },
          { input: `${PINCH_KEY} or button 1`, does: 'Close the fingers' },
          { input: 'Shift', does: 'Lightly, to rub' },
        ]
      : [
          { input: 'Drag', does: 'Pinch and stretch' },
          { input: 'Shift+drag', does: 'Rub' },
        ];
  },
  activate() {
    const haptics = useHaptics();
    const letGo = haptics.use();
    haptics.fingers = { closed: false, light: false };
    useViewport().setTool(pinchingTool(inViewport(), LIFT));
    return () => {
      useViewport().setTool(null);
      haptics.fingers = undefined;
      letGo();
    };
  },
};

const hasDevice = (): boolean => useHaptics().status.device !== undefined;

const menuActions: Action[] = [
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

export const hapticActions = [...menuActions, nextToolAction, previousToolAction];

/** Called once, when the window opens. */
export function startHaptics(): void {
  offerSolids();
  recordClothTouches();
  useTactile();
  watch(hasDevice, useSimulation().leaveCore);
}
