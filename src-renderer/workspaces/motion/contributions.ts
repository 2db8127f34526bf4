import type { Strip } from '../../../src-core/motion/timeline';
import { augmentedContribution } from './augmented';
import { captureContribution, liveContribution } from './capture';
import type { Contribution, StripKind } from './contribution';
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

export const kindOf = (strip?: Strip): StripKind | undefined =>
  contributions.flatMap(({ strips = [] }) => strips).find(({ kind }) => kind === strip?.source.kind);
