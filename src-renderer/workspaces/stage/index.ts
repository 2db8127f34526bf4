import { BrickWall, MousePointer2 } from '@lucide/vue';
import { h } from 'vue';
import type { WorkspaceParts } from '../../shell/workspace';
import { stageActions } from './actions';
import { startCasting } from './cast';
import ActorPanel from './panels/ActorPanel.vue';
import LightPanel from './panels/LightPanel.vue';
import StagePanel from './panels/StagePanel.vue';
import TakePanel from './panels/TakePanel.vue';
import ThingPanel from './panels/ThingPanel.vue';
import { holdTool, moveTool, wallTool } from './placing';
import { roomActions } from './room/actions';
import RoomPanel from './room/RoomPanel.vue';
import SceneChooser from './SceneChooser.vue';
import SensesCard from './SensesCard.vue';
import StageList from './StageList.vue';
import StageView from './StageView.vue';
import TransportBar from './TransportBar.vue';

export const stageWorkspace: WorkspaceParts = {
  tools: [
    {
      id: 'select',
      label: 'Select and move',
      icon: MousePointer2,
      shortcut: 'V',
      hints: [
        { input: 'Click', does: 'Select' },
        { input: 'Drag', does: 'Move the selection before the play, or orbit' },
        { input: 'Space', does: 'Play' },
      ],
      activate: () => holdTool(moveTool),
    },
    {
      id: 'wall',
      label: 'Draw walls',
      icon: BrickWall,
      shortcut: 'B',
      hints: [
        { input: 'Drag', does: 'Draw a wall on the floor' },
        { input: 'Ctrl', does: 'Off the grid' },
      ],
      activate: () => holdTool(wallTool),
    },
  ],
  panels: [TakePanel, ActorPanel, ThingPanel, LightPanel, StagePanel, RoomPanel],
  view: StageView,
  outliner: StageList,
  pane: TransportBar,
  overlay: () => [h(SceneChooser), h(SensesCard)],
  actions: roomActions,
  localActions: stageActions,
  start: startCasting,
};
