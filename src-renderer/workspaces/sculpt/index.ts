import { Brush } from '@lucide/vue';
import type { Workspace } from '../../shell/workspace';
import { sculptActions } from './actions';
import { brushTools } from './brush-tool';
import BrushPanel from './BrushPanel.vue';
import LayersPanel from './LayersPanel.vue';
import { modelling } from './modelling';
import LeadingPanels from './modelling/LeadingPanels.vue';
import SculptOverlay from './SculptOverlay.vue';
import { useSubject } from './subject';
import TopologyPanel from './TopologyPanel.vue';
import WorkbenchPanel from './WorkbenchPanel.vue';

export const sculptWorkspace: Workspace = {
  ...modelling,
  id: 'sculpt',
  label: 'Sculpt',
  icon: Brush,
  tools: [...brushTools, ...modelling.tools],
  panels: [LeadingPanels, BrushPanel, TopologyPanel, LayersPanel, ...modelling.panels, WorkbenchPanel],
  overlay: SculptOverlay,
  edits: ['mesh', 'character', 'reference'],
  localActions: () => [...(modelling.localActions?.() ?? []), ...sculptActions()],
  start() {
    useSubject();
    modelling.start?.();
  },
};
