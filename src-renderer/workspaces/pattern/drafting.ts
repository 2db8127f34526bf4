import { draftingActions, newPatternAction } from './actions';
import type { Contribution } from './contribution';
import { underlayImporter } from './page/underlay';
import DesignPanel from './panels/DesignPanel.vue';
import EdgePanel from './panels/EdgePanel.vue';
import FaultsPanel from './panels/FaultsPanel.vue';
import PanelPanel from './panels/PanelPanel.vue';
import PointPanel from './panels/PointPanel.vue';
import ToolPanel from './panels/ToolPanel.vue';
import VariablesPanel from './panels/VariablesPanel.vue';
import { drawingTools } from './tools/drawing';
import { markingTools } from './tools/marking';
import { measuringTools } from './tools/measuring';
import { rotateTool } from './tools/rotate';
import { shapingTools } from './tools/shaping';
import { walkTool } from './tools/walk';

const GROUPS = ['Edit', 'Draw', 'Shape', 'Mark', 'Measure'];

export const drafting: Contribution = {
  tools: [...drawingTools, ...shapingTools, ...markingTools, rotateTool, ...measuringTools, walkTool].sort(
    (a, b) => GROUPS.indexOf(a.group!) - GROUPS.indexOf(b.group!),
  ),
  panels: [FaultsPanel, ToolPanel, PointPanel, EdgePanel, PanelPanel],
  actions: [newPatternAction],
  localActions: draftingActions,
  importers: [underlayImporter],
};

/** What belongs to the whole pattern stands below what belongs to the selection. */
export const design: Contribution = { panels: [DesignPanel, VariablesPanel] };
