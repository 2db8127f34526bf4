import type { Contribution } from './contribution';
import { correctionContribution } from './correction';
import { curveContribution } from './curves';
import { gestureContribution } from './gestures';
import { walkingContribution } from './walking';

/** In the order of their tools, panels and menu entries. */
export const contributions: Contribution[] = [
  curveContribution,
  walkingContribution,
  gestureContribution,
  // Last, as corrections are applied last.
  correctionContribution,
];
