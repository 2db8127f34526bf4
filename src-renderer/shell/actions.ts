import { EyeOff, Info, Pencil, Redo2, Search, Trash2, Undo2 } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { canRemove, findItem, hideItem, removeItem, type ItemReference } from '../../src-core/document/items';
import { deviceActions } from '../devices/actions';
import { hapticActions } from '../haptics';
import { pictureActions } from '../pictures/actions';
import { fileActions } from '../project/actions';
import { propActions } from '../props/actions';
import { useDialogs } from '../stores/dialogs';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { useSelection } from '../stores/selection';
import { useSettings } from '../stores/settings';
import { useWorkspaces } from '../stores/workspaces';
import { useViewport } from '../viewport/use-viewport';
import { welcomeAction } from '../welcome';
import AboutDialog from './dialogs/AboutDialog.vue';
import CommandPalette from './dialogs/CommandPalette.vue';
import type { Action, Workspace } from './workspace';

/** The outliner row whose name is being typed. */
export const renaming = shallowRef<ItemReference>();

export const hasName = (item?: ItemReference): boolean =>
  ['character', 'garment', 'groom', 'cards', 'prop', 'mesh', 'reference'].includes(item?.kind ?? '');

export const isEnabled = (action: Action): boolean => action.enabled?.() ?? true;

export async function runAction(action: Action | undefined): Promise<void> {
  try {
    if (action && isEnabled(action)) await action.run();
  } catch (error) {
    useNotices().report(error);
  }
}

export function historyActions(): Action[] {
  const document = useDocument();
  const step = (verb: string, label?: string): Action['label'] =>
    label ? `${verb} ${label[0].toLowerCase()}${label.slice(1)}` : verb;
  return [
    {
      label: step('Undo', document.undoLabel),
      icon: Undo2,
      shortcut: 'Mod+Z',
      enabled: () => document.undoLabel !== undefined,
      run: document.undo,
    },
    {
      label: step('Redo', document.redoLabel),
      icon: Redo2,
      shortcut: ['Mod+Shift+Z', 'Mod+Y'],
      enabled: () => document.redoLabel !== undefined,
      run: document.redo,
    },
  ].map((action) => ({ ...action, menu: 'Edit', group: 'history' }));
}

function selectionActions(): Action[] {
  const document = useDocument();
  // A tab with an outliner of its own does not show the scene's selection, so its keys must not reach it.
  const item = useWorkspaces().active?.outliner ? undefined : useSelection().current;
  const hidden = item && findItem(document.scene, item)?.hidden;
  return [
    {
      label: 'Rename',
      icon: Pencil,
      shortcut: 'F2',
      enabled: () => hasName(item),
      run: () => (renaming.value = item),
    },
    {
      label: hidden ? 'Show' : 'Hide',
      icon: EyeOff,
      shortcut: 'H',
      enabled: () => hasName(item),
      run: () => document.execute(hideItem(item!, !hidden)),
    },
    {
      label: 'Delete',
      icon: Trash2,
      shortcut: ['Delete', 'Backspace'],
      enabled: () => item !== undefined && canRemove(document.scene, item),
      run: () => document.execute(removeItem(item!)),
    },
  ].map((action) => ({ ...action, menu: 'Edit', group: 'selection' }));
}

function settingActions(): Action[] {
  const settings = useSettings();
  const choices = <Key extends 'theme' | 'lengthUnit' | 'solver'>(
    submenu: string,
    key: Key,
    labels: Record<(typeof settings)[Key], string>,
  ): Action[] =>
    Object.entries<string>(labels).map(([value, label]) => ({
      label,
      menu: 'View',
      group: 'settings',
      submenu,
      // The solvers borrow the viewport's device, and under WebGL2 it has none.
      enabled: () => value !== 'gpu' || useViewport().backend.value !== 'WebGL2',
      checked: () => settings[key] === value,
      run: () => settings.$patch({ [key]: value }),
    }));
  return [
    ...choices('Theme', 'theme', { dark: 'Dark', light: 'Light', system: 'Follow the system' }),
    ...choices('Units', 'lengthUnit', { cm: 'Centimetres', mm: 'Millimetres', in: 'Inches' }),
    ...choices('Simulate on', 'solver', { automatic: 'Automatic', cpu: 'CPU', gpu: 'GPU' }),
  ];
}

function workspaceActions(): Action[] {
  const workspaces = useWorkspaces();
  const toolActions = (workspace: Workspace): Action[] =>
    workspace.tools.map((tool) => ({
      label: tool.label,
      icon: tool.icon,
      // A slip of the finger must not open another tab.
      shortcut:
        workspace === workspaces.active && workspaces.tools.includes(tool) ? tool.shortcut : undefined,
      group: `${workspace.label} tool`,
      run() {
        workspaces.open(workspace.id);
        workspaces.useTool(tool.id);
      },
    }));
  // The open tab's tools come first, so that they win a key which a view has too.
  return [
    ...(workspaces.active ? toolActions(workspaces.active) : []),
    ...workspaces.all.flatMap((workspace) => workspace.actions ?? []),
    ...workspaces.all.map(({ id, label, icon }, index) => ({
      label: `Go to ${label}`,
      icon,
      shortcut: `Alt+${index + 1}`,
      run: () => workspaces.open(id),
    })),
    ...(workspaces.active?.modes ?? []).map(({ id, label, icon }, index, modes) => ({
      label: `${label} mode`,
      icon,
      shortcut: modes.at(index - 1) === workspaces.mode ? 'Tab' : undefined,
      run: () => workspaces.useMode(id),
    })),
    ...workspaces.all.filter((workspace) => workspace !== workspaces.active).flatMap(toolActions),
  ];
}

export const paletteAction: Action = {
  label: 'Find a command…',
  menu: 'Help',
  icon: Search,
  shortcut: ['Mod+K', 'F3'],
  async run() {
    const offered = actions.value.filter((action) => action !== paletteAction && isEnabled(action));
    await runAction(await useDialogs().show<Action>(CommandPalette, { actions: offered }));
  },
};

/** Everything that the menus, the palette and the keys can do. */
export const actions = computed<Action[]>(() => [
  ...fileActions(),
  ...pictureActions,
  ...historyActions(),
  ...(useWorkspaces().active?.localActions?.() ?? []),
  ...selectionActions(),
  ...workspaceActions(),
  ...propActions,
  ...deviceActions,
  ...hapticActions,
  ...settingActions(),
  paletteAction,
  welcomeAction,
  { label: 'About and credits', menu: 'Help', icon: Info, run: () => useDialogs().show(AboutDialog) },
]);
