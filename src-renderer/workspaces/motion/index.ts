import { Footprints } from '@lucide/vue';
import { h } from 'vue';
import type { Workspace } from '../../shell/workspace';
import { useTimelinePlayer } from '../../simulation/player';
import { contributions } from './contributions';
import { useMotionTab } from './state';

function sourcePanel(): ReturnType<typeof h> | undefined {
  const { strip } = useMotionTab();
  const panel = contributions
    .flatMap(({ strips = [] }) => strips)
    .find(({ kind }) => kind === strip?.source.kind)?.panel;
  return panel && h(panel, { strip, key: strip!.id });
}

export const motionWorkspace: Workspace = {
  id: 'motion',
  label: 'Motion',
  icon: Footprints,
  tools: contributions.flatMap(({ tools = [] }) => tools),
  panels: [sourcePanel, ...contributions.flatMap(({ panels = [] }) => panels)],
  overlay: () => contributions.flatMap(({ overlays = [] }) => overlays.map((overlay) => h(overlay))),
  actions: contributions.flatMap(({ actions = [] }) => actions),
  localActions: () => contributions.flatMap((each) => each.localActions?.() ?? []),
  importers: contributions.flatMap(({ importers = [] }) => importers),
  start() {
    useTimelinePlayer().start();
    for (const each of contributions) each.start?.();
  },
};
