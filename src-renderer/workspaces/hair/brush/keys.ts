import { useHaptics } from '../../../haptics/haptics';
import type { Action, Hint } from '../../../shell/workspace';
import { useHair } from '../state';

/** Stands in for the first button, which an Inverse3 without its grip lacks. */
export const WORK_KEY = 'F6';
/** Radians. */
const ROLL_STEP = Math.PI / 6;

const rollAction = (label: string, shortcut: string, angle: number): Action => ({
  label,
  shortcut,
  enabled: () => useHaptics().carrying,
  run: () => (useHaptics().roll += angle),
});

export const brushActions = (): Action[] => [
  rollAction('Roll the brush up', ',', -ROLL_STEP),
  rollAction('Roll the brush down', '.', ROLL_STEP),
];

/** What the status bar adds to a grooming tool's own hints. */
export function holdingHints(tool: string): Hint[] {
  const rolls = tool === 'brush' && useHair().options.brush === 'round';
  if (!useHaptics().status.device) return rolls ? [{ input: 'Shift+drag', does: 'Roll it to curl' }] : [];
  return [
    { input: `${WORK_KEY} or button 1`, does: 'Work at the stylus' },
    { input: 'Tap button 2', does: 'Next tool' },
    ...(rolls ? [{ input: 'Twist, or , .', does: 'Curl' }] : []),
  ];
}
