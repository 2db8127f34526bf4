import { h } from 'vue';
import type { WorkspaceParts } from '../../shell/workspace';
import type { Contribution } from './contribution';
import { design, drafting } from './drafting';
import { fitting } from './fitting';
import { grading } from './grading';
import PatternPage from './page/PatternPage.vue';
import { usePage } from './page/view';
import { production } from './production';
import { seamList, sewing } from './sewing';
import { selectTool } from './tools/select';

const contributions: Contribution[] = [drafting, grading, sewing, fitting, seamList, design, production];

export const patternWorkspace: WorkspaceParts = {
  wholeFigure: true,
  page: PatternPage,
  tools: [selectTool(contributions), ...contributions.flatMap(({ tools = [] }) => tools)],
  panels: contributions.flatMap(({ panels = [] }) => panels),
  overlay: () => contributions.flatMap(({ overlays = [] }) => overlays.map((overlay) => h(overlay))),
  edits: ['garment', 'panel'],
  actions: contributions.flatMap(({ actions = [] }) => actions),
  localActions: () => contributions.flatMap((each) => each.localActions?.() ?? []),
  importers: contributions.flatMap(({ importers = [] }) => importers),
  start() {
    usePage().layers = contributions.flatMap(({ layers = [] }) => layers);
  },
};
