import { augmentedContribution } from './augmented';
import { captureContribution, liveContribution } from './capture';
import type { Contribution } from './contribution';
import { correctionContribution } from './correction';
import { curveContribution } from './curves';
import { dynamicsContribution } from './dynamics';
import { gestureContribution } from './gestures';
import { graspContribution } from './grasp';
import { posingContribution } from './posing';
import { playbackContribution } from './playback';
import { walkingContribution } from './walking';

/** In the order of their tools, panels and menu entries. */
export const contributions: Contribution[] = [
  liveContribution,
  posingContribution,
  curveContribution,
  walkingContribution,
  gestureContribution,
  captureContribution,
  graspContribution,
  dynamicsContribution,
  playbackContribution,
  augmentedContribution,
  // Last, as corrections are applied last.
  correctionContribution,
];
