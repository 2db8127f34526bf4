import { Diamond } from '@lucide/vue';
import type { Action } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import type { Contribution } from '../contribution';
import CurveEditor from './CurveEditor.vue';
import KeyPanel from './KeyPanel.vue';
import { useCurves } from './state';

const deleteKeys: Action = {
  label: 'Delete the selected keys',
  shortcut: ['Delete', 'Backspace'],
  run: () => useDocument().execute(useCurves().change('Delete keys', () => undefined)),
};

export const curveContribution: Contribution = {
  strips: [{ kind: 'keys', icon: Diamond, colour: 'var(--warning)' }],
  timeViews: [{ label: 'Curves', component: CurveEditor }],
  panels: [KeyPanel],
  localActions: () => (useCurves().chosen.length ? [deleteKeys] : []),
};
