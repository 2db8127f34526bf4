import { MousePointer2, Smile } from '@lucide/vue';
import type { Contribution } from '../contribution';

export const expressionContribution: Contribution = {
  mode: { id: 'expression', label: 'Expression', icon: Smile, help: 'Expressions and phonemes, by sliders.' },
  tools: [
    {
      id: 'select',
      label: 'Select',
      icon: MousePointer2,
      shortcut: 'V',
      hints: [{ input: 'Click', does: 'Choose a head' }],
      activate: () => {},
    },
  ],
};
