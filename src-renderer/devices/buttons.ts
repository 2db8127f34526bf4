import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { DeviceEntry } from '../../src-core/devices/contract';
import { actions, isEnabled, runAction } from '../shell/actions';
import CommandPalette from '../shell/dialogs/CommandPalette.vue';
import type { Action } from '../shell/workspace';
import { useDialogs } from '../stores/dialogs';
import { useWorkspaces } from '../stores/workspaces';
import { useNavigation } from './navigation';
import { useProfiles } from './profiles';
import { kindOf, useDevices } from './store';

const [NOTHING, CANCEL, PAN_ONLY, TURN_ONLY] = ['Nothing', 'Cancel', 'Hold to pan only', 'Hold to turn only'];

/** By a button's name. Keys that are printed with a meaning keep it. */
const DEFAULTS: Record<string, string | undefined> = {
  'Left button': 'Devices',
  'Right button': 'Frame all',
  Menu: 'Devices',
  Fit: 'Frame all',
  Top: 'Top view',
  Right: 'Right view',
  Front: 'Front view',
  ISO: 'Three-quarter view',
  Roll: 'Roll the view',
  'Rotation lock': 'Rotation lock',
  Esc: CANCEL,
  Shift: PAN_ONLY,
  Ctrl: TURN_ONLY,
  Alt: 'Move the selection',
  Pick: 'Frame all',
  'Key *': 'Frame all',
  'Key +': 'Faster',
  'Key −': 'Slower',
  'Key 1': 'Frame selection',
  'Key 2': 'Move the selection',
  'Key 3': 'Undo',
  'Key 4': 'Redo',
  'Stylus button 3': 'Next tool',
  'Stylus button 4': 'Previous tool',
};

/** What a profile calls an action: its label, less what changes with the document. */
function nameOf({ label, group, shortcut }: Action): string {
  if (group === 'history') return label.split(' ')[0];
  if (group === 'selection' && shortcut === 'H') return 'Hide';
  return group?.endsWith(' tool') ? `${label} (${group})` : label;
}

const buttonName = (device: DeviceEntry, button: number): string =>
  device.buttonNames?.[button] ?? `${kindOf(device) === 'haptic' ? 'Stylus button' : 'Key'} ${button + 1}`;

/** A stylus's first two are its own: one works, and one is the clutch. */
const isFree = (device: DeviceEntry, button: number): boolean => kindOf(device) !== 'haptic' || button > 1;

/** Runs the studio's actions from a six-axis device's buttons, and from a stylus's spare ones. */
export const useButtons = defineStore('buttons', () => {
  const [devices, profiles, navigation] = [useDevices(), useProfiles(), useNavigation()];
  const heldBy = shallowRef<Record<string, string[]>>({});
  const held = computed(() => devices.connected.flatMap(({ id }) => heldBy.value[id] ?? []));
  const pressedEver = shallowRef<string[]>([]);
  const names = computed(() => {
    const named = devices.connected
      .filter((device) => kindOf(device) === 'six-axis')
      .flatMap(({ buttonNames = {} }) => Object.values(buttonNames));
    return [...new Set([...named, ...pressedEver.value])];
  });

  const assignment = (button: string): string =>
    profiles.profile.buttons[button] ?? DEFAULTS[button] ?? NOTHING;

  function press(button: string): void {
    const name = assignment(button);
    if (!document.hasFocus()) return;
    if (name === CANCEL) {
      document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
    } else if (!useDialogs().stack.length) {
      void runAction(actions.value.find((action) => nameOf(action) === name && isEnabled(action)));
    }
  }

  async function choose(button: string): Promise<void> {
    const own = [NOTHING, CANCEL, PAN_ONLY, TURN_ONLY].map((label): Action => ({
      label,
      group: 'Button',
      run() {},
    }));
    const all = [
      ...own,
      ...actions.value,
      ...useWorkspaces().all.flatMap((workspace) => workspace.localActions?.() ?? []),
    ];
    const distinct = all.filter(
      (action, index) => all.findIndex((other) => nameOf(other) === nameOf(action)) === index,
    );
    const offered = distinct.map((action) =>
      action.group === 'history' ? { ...action, label: nameOf(action) } : action,
    );
    const chosen = await useDialogs().show<Action>(CommandPalette, { actions: offered });
    if (chosen) profiles.profile.buttons[button] = nameOf(chosen);
  }

  devices.onSample((device, { buttons }) => {
    if (kindOf(device) === 'sensor' || !buttons) return;
    const down = buttons
      .filter((button) => isFree(device, button))
      .map((button) => buttonName(device, button));
    if (!down.length && !heldBy.value[device.id]?.length) return;
    const pressed = down.filter((button) => !heldBy.value[device.id]?.includes(button));
    heldBy.value = { ...heldBy.value, [device.id]: down };
    pressedEver.value = [...new Set([...pressedEver.value, ...pressed])];
    pressed.forEach(press);
  });
  watch(
    () => devices.connected,
    (connected) =>
      (heldBy.value = Object.fromEntries(connected.map(({ id }) => [id, heldBy.value[id] ?? []]))),
  );
  watch(
    () => held.value.map(assignment),
    (holding) =>
      (navigation.only = holding.includes(PAN_ONLY)
        ? 'moves'
        : holding.includes(TURN_ONLY)
          ? 'turns'
          : undefined),
  );

  return { names, held, assignment, choose };
});
