import { h } from 'vue';
import type { WorkspaceParts } from '../../shell/workspace';
import { useTimelinePlayer } from '../../simulation/player';
import { contributions, kindOf } from './contributions';
import { useMotionTab } from './state';
import { timelineActions } from './timeline/actions';
import StripPanel from './timeline/StripPanel.vue';
import StripTroubles from './timeline/StripTroubles.vue';
import TimelinePane from './timeline/TimelinePane.vue';
import TrackPanel from './timeline/TrackPanel.vue';

function sourcePanel(): ReturnType<typeof h> | undefined {
  const { strip } = useMotionTab();
  const panel = kindOf(strip)?.panel;
  return panel && h(panel, { strip, key: strip!.id });
}

export const motionWorkspace: WorkspaceParts = {
  wholeFigure: true,
  tools: contributions.flatMap(({ tools = [] }) => tools),
  panels: [
    StripTroubles,
    sourcePanel,
    StripPanel,
    TrackPanel,
    ...contributions.flatMap(({ panels = [] }) => panels),
  ],
  pane: TimelinePane,
  overlay: () => contributions.flatMap(({ overlays = [] }) => overlays.map((overlay) => h(overlay))),
  actions: contributions.flatMap(({ actions = [] }) => actions),
  localActions: () => [...contributions.flatMap((each) => each.localActions?.() ?? []), ...timelineActions()],
  importers: contributions.flatMap(({ importers = [] }) => importers),
  start() {
    useTimelinePlayer().start();
    for (const each of contributions) each.start?.();
  },
};
