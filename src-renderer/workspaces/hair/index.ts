import { Scissors, Table2 } from '@lucide/vue';
import { h, type Component } from 'vue';
import { headBox } from '../../../src-core/body/head-box';
import type { WorkspaceParts } from '../../shell/workspace';
import { useHairSimulation } from '../../simulation/hair';
import { useSelection } from '../../stores/selection';
import { useWorkspaces } from '../../stores/workspaces';
import { useBodies } from '../../viewport/bodies';
import { frameOnOpening } from '../../viewport/opening-view';
import { useViewport } from '../../viewport/use-viewport';
import type { Contribution } from '../contribution';
import WindPanel from '../try-on/WindPanel.vue';
import { groomingActions, libraryActions } from './actions';
import { brushContribution } from './brush';
import ColourPanel from './ColourPanel.vue';
import CurvePanel from './database/CurvePanel.vue';
import RecordPanel from './database/RecordPanel.vue';
import RecordTable from './database/RecordTable.vue';
import { hairExchange } from './exchange';
import HairOverlay from './HairOverlay.vue';
import LibraryPanel from './LibraryPanel.vue';
import { drawScalpMap } from './scalp-map';
import ShapePanel from './ShapePanel.vue';
import { shortHair } from './short';
import { useHair } from './state';
import ToolPanel from './ToolPanel.vue';
import { databaseTools, groomingTools } from './tools';
import TypePanel from './TypePanel.vue';
import VersionsPanel from './VersionsPanel.vue';

const contributions: Contribution[] = [
  brushContribution,
  hairExchange,
  {
    mode: { id: 'groom', label: 'Groom', icon: Scissors, help: 'Comb, cut and finish, with the physics on.' },
    tools: groomingTools,
    panels: [ToolPanel, LibraryPanel, ShapePanel, ColourPanel, TypePanel, VersionsPanel, WindPanel],
    overlays: [HairOverlay],
    actions: libraryActions,
    localActions: groomingActions,
  },
  {
    mode: {
      id: 'database',
      label: 'Database',
      icon: Table2,
      help: 'A record for each polygon of the scalp, and the curves that they name.',
    },
    tools: databaseTools,
    panels: [ToolPanel, RecordPanel, CurvePanel, ColourPanel],
  },
  shortHair,
];

/** The tab opens on the head and shoulders, unless the view is that near already. */
function closeIn(): void {
  const [viewport, built] = [useViewport(), useBodies().bodies.value.get(useSelection().character?.id ?? '')];
  if (!built || viewport.view.distance < 2) return;
  const box = headBox(built).expandByScalar(0.015);
  box.min.y -= 0.11;
  viewport.frame(box);
}

const shown = ({ mode }: Contribution): boolean => !mode || mode.id === useWorkspaces().mode?.id;
const all = (parts: (each: Contribution) => Component[]) => () =>
  contributions.flatMap((each, index) =>
    parts(each).map((part, place) => h(part, { key: `${index} ${place}` })),
  );

export const hairWorkspace: WorkspaceParts = {
  modes: contributions.flatMap(({ mode }) => mode ?? []),
  tools: contributions.flatMap(({ mode, tools = [] }) =>
    tools.map((tool) => Object.assign(tool, { mode: mode?.id })),
  ),
  panels: [all((each) => (shown(each) && each.panels) || [])],
  overlay: all(({ overlays = [] }) => overlays),
  get page() {
    return useWorkspaces().mode?.id === 'database' ? RecordTable : undefined;
  },
  edits: ['groom', 'cards'],
  actions: contributions.flatMap(({ actions = [] }) => actions),
  localActions: () => contributions.flatMap((each) => each.localActions?.() ?? []),
  importers: contributions.flatMap(({ importers = [] }) => importers),
  start() {
    useHairSimulation().start();
    drawScalpMap();
    frameOnOpening(() => useHair().open, closeIn);
    for (const each of contributions) each.start?.();
  },
};
