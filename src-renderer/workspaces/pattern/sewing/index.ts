import type { Contribution } from '../contribution';
import { usePatternEditor } from '../editor';
import { drawSeams } from './layer';

import SeamList from './SeamList.vue';
import SeamOverlay from './SeamOverlay.vue';
import SeamPanel from './SeamPanel.vue';
import { useSewing } from './state';
import { freeSewTool, sewTool } from './tools';

const hasSeam = (): boolean => useSewing().chosen.length > 0;

/** Apart, so that it stands below the panels of whatever is selected. */
export const seamList: Contribution = { panels: [SeamList] };

export const sewing: Contribution = {
  tools: [sewTool, freeSewTool],
  layers: [drawSeams],
  panels: [SeamPanel],
  overlays: [SeamOverlay],
  localActions: () =>
    [
      { label: 'Flip seam', shortcut: 'X', enabled: hasSeam, run: () => useSewing().flip() },
      {
        label: 'Reverse the order of a seam’s edges',
        shortcut: 'Shift+X',
        enabled: hasSeam,
        run: () => useSewing().reorder(),
      },
      {
        label: 'Suggest seams',
        enabled: () => usePatternEditor().pieces.length > 0,
        run: () => useSewing().suggest(),
      },
    ].map((action) => ({ ...action, menu: 'Edit', group: 'sewing' })),
};
