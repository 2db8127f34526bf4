import { ScanLine } from '@lucide/vue';
import type { Contribution } from '../contribution';
import AugmentedPanel from './AugmentedPanel.vue';
import { canOpenView, openView } from './opening';

export const augmentedContribution: Contribution = {
  panels: [AugmentedPanel],
  actions: [
    {
      label: 'Augmented reality…',
      menu: 'View',
      group: 'augmented',
      icon: ScanLine,
      enabled: canOpenView,
      run: openView,
    },
  ],
};
