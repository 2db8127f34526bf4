import type { Contribution } from '../contribution';
import { drawNest } from './layer';
import RulePanel from './RulePanel.vue';
import { useGrading } from './state';

export const grading: Contribution = {
  layers: [drawNest],
  panels: [RulePanel],
  localActions: () => [
    {
      label: 'Nested sizes',
      menu: 'View',
      group: 'pattern',
      shortcut: 'U',
      enabled: () => (useGrading().range?.sizes.length ?? 0) > 1,
      checked: () => useGrading().nested,
      run: () => (useGrading().nested = !useGrading().nested),
    },
  ],
};
