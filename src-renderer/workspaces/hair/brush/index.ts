import type { Contribution } from '../../contribution';
import BrushOverlay from './BrushOverlay.vue';
import { brushActions } from './keys';
import { startHapticGrooming } from './stylus';

export const brushContribution: Contribution = {
  overlays: [BrushOverlay],
  localActions: brushActions,
  start: startHapticGrooming,
};
