import { hairyPolygons } from '../../../src-core/hair/database';
import { keepVersion, mirroredStyle } from '../../../src-core/hair/edits';
import { strokeParameters } from '../../../src-core/hair/grooming/settings';
import { libraryGroom, styleLabel, styleNames } from '../../../src-core/hair/styles';
import type { Action } from '../../shell/workspace';
import { useHairSimulation } from '../../simulation/hair';
import { useSimulation } from '../../simulation/session';
import { useDialogs } from '../../stores/dialogs';
import { useDocument } from '../../stores/document';
import { useKeptStyles } from './kept-styles';
import { useHair } from './state';
import VersionsDialog from './VersionsDialog.vue';

const hasHair = (): boolean => useHair().groom !== undefined;

export const libraryActions: Action[] = styleNames.map((name) => ({
  label: styleLabel(name),
  menu: 'Add',
  group: 'hair',
  submenu: 'Hair',
  run: () => useHair().wear(styleLabel(name), libraryGroom(name)),
}));

export const mirrorActions = ([1, -1] as const).map((from): Action => ({
  label: from > 0 ? 'Mirror left to right' : 'Mirror right to left',
  enabled: hasHair,
  run: () => useDocument().execute(useHair().edit('Mirror hair', (groom) => mirroredStyle(groom, from))),
}));

export const shakeAction: Action = {
  label: 'Shake the head',
  menu: 'Simulation',
  group: 'hair',
  shortcut: 'Shift+S',
  enabled: () => hasHair() && useSimulation().playing,
  run: () => useHairSimulation().remote().shake(),
};

export const letGoAction: Action = {
  label: 'Let go of the lock',
  menu: 'Simulation',
  group: 'hair',
  shortcut: 'Shift+G',
  enabled: () => [...useHairSimulation().frames.values()].some(({ held }) => held),
  run: () => useHairSimulation().remote().letGo(),
};

export const selectNoneAction: Action = {
  label: 'Select none',
  menu: 'Select',
  shortcut: 'Alt+A',
  enabled: () => useHair().section.size > 0,
  run: () => (useHair().section = new Set()),
};

export const keepVersionAction: Action = {
  label: 'Keep this version',
  enabled: hasHair,
  run: () => useDocument().execute(keepVersion(useHair().groom!.id)),
};

export const compareAction: Action = {
  label: 'Compare versions',
  enabled: () => Boolean(useHair().groom?.versions?.length),
  run: () => useDialogs().show(VersionsDialog, {}),
};

export const keepStyleAction: Action = {
  label: 'Keep in the library',
  enabled: hasHair,
  run: () => useKeptStyles().keep(useHair().groom!),
};

function resize(label: string, shortcut: string, factor: number): Action {
  const [{ minimum, maximum }] = strokeParameters;
  const { options } = useHair();
  return {
    label,
    shortcut,
    run: () => (options.radius = Math.min(maximum, Math.max(minimum, options.radius * factor))),
  };
}

function select(label: string, shortcut: Action['shortcut'], wanted: (selected: boolean) => boolean): Action {
  const hair = useHair();
  const run = () =>
    (hair.section = new Set(
      hairyPolygons(hair.groom!.database).filter((polygon) => wanted(hair.section.has(polygon))),
    ));
  return { label, menu: 'Select', shortcut, enabled: hasHair, run };
}

export function groomingActions(): Action[] {
  const [{ options }, simulation] = [useHair(), useHairSimulation()];
  return [
    resize('Smaller tool', '[', 1 / 1.2),
    resize('Larger tool', ']', 1.2),
    {
      label: 'Work on both sides',
      shortcut: ['Shift+X', 'M'],
      checked: () => options.mirror,
      run: () => (options.mirror = !options.mirror),
    },
    {
      label: 'Gravity on hair',
      menu: 'Simulation',
      group: 'hair',
      checked: () => simulation.gravity,
      run: () => (simulation.gravity = !simulation.gravity),
    },
    select('Select all hair', ['A', 'Mod+A'], () => true),
    select('Invert the section', 'Mod+I', (selected) => !selected),
    selectNoneAction,
    shakeAction,
    letGoAction,
    ...mirrorActions,
    keepVersionAction,
    compareAction,
    keepStyleAction,
  ];
}
