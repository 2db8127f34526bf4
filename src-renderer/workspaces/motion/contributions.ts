import type { Contribution } from './contribution';
import { correctionContribution } from './correction';
import { curveContribution } from './curves';
import { gestureContribution } from './gestures';
import { graspContribution } from './grasp';
import { posingContribution } from './posing';
import { walkingContribution } from './walking';

/** In the order of their tools, panels and menu entries. */
export const contributions: Contribution[] = [
  posingContribution,
  curveContribution,
  walkingContribution,
  gestureContribution,
  graspContribution,
  // Last, as corrections are applied last.
  correctionContribution,
];
