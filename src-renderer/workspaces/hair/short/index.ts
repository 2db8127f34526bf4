import { Layers } from '@lucide/vue';
import { watch } from 'vue';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import type { Contribution } from '../../contribution';
import { useHair } from '../state';
import { sectionTool } from '../tools';
import { addAction, atlasAction, selectedAreaAction, turnAction } from './actions';
import CardsOverlay from './CardsOverlay.vue';
import CardsPanels from './CardsPanels.vue';
import { dryerTool } from './dryer-tool';
import { outlineTool } from './outline-tool';
import { stageCards } from './staging';

export const shortHair: Contribution = {
  mode: {
    id: 'cards',
    label: 'Cards',
    icon: Layers,
    help: 'Short hair and textured strips, for real-time use.',
  },
  tools: [outlineTool, sectionTool('select-area'), dryerTool],
  panels: [CardsPanels],
  overlays: [CardsOverlay],
  actions: [addAction, selectedAreaAction, turnAction, atlasAction],
  start() {
    stageCards();
    watch(
      () => useHair().open && useSelection().current,
      (item) => item && item.kind === 'cards' && useWorkspaces().useMode('cards'),
    );
  },
};
