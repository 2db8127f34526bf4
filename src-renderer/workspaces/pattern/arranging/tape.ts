import { Brush, RulerDimensionLine } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { runsOnCloth, type ClothRun, type PatternPlace } from '../../../../src-core/dressing/looks/on-cloth';
import { between, distance } from '../../../../src-core/pattern/curve';
import { newEdgeId } from '../../../../src-core/pattern/editing/bench';
import type { Line } from '../../../../src-core/pattern/pattern';
import type { Tool } from '../../../shell/workspace';
import { pickPattern } from '../../../simulation/on-cloth';
import { useSimulation } from '../../../simulation/session';
import { useSettings } from '../../../stores/settings';
import type { ToolEvent } from '../../../viewport/tool';
import { takePointer } from '../../try-on/tools/picking';
import { usePatternEditor } from '../editor';
import type { PageLayer } from '../page/tool';
import { takePage } from '../tools/common';

export const TAPE_COLOUR = '#ffb224';
/** A click this near the last one, in metres, ends the line. */
const SAME_PLACE = 0.004;

const laid = shallowRef<ClothRun[]>([]);
const ahead = shallowRef<ClothRun[]>([]);
let last: PatternPlace | undefined;

/** What has been drawn on the garment so far, up to the pointer. */
export const tapeRuns = computed(() => [...laid.value, ...ahead.value]);
export const tapeLength = computed(() =>
  tapeRuns.value.reduce((sum, { ends }) => sum + distance(...ends), 0),
);

function clear(): void {
  [laid.value, ahead.value, last] = [[], [], undefined];
}

function reach({ ray }: ToolEvent): { place?: PatternPlace; runs: ClothRun[] } {
  const found = pickPattern(ray);
  const worn = useSimulation().worn(usePatternEditor().garment?.id);
  const place = found?.garment === worn?.garment.id ? found : undefined;
  return { place, runs: place && last ? runsOnCloth(worn!, last, place) : [] };
}

function keepAsLines(): void {
  const runs = laid.value;
  clear();
  if (!runs.length) return;
  usePatternEditor().change('Draw on the garment', ({ panels }) => {
    let line: Line;
    runs.forEach(({ panel: id, mirrored, ends: [start, end] }, index) => {
      const panel = panels.find((each) => each.id === id)!;
      const edge = { id: newEdgeId(panel, 'line'), start };
      if (runs[index - 1]?.panel === id && runs[index - 1].mirrored === mirrored) line.edges.push(edge);
      else (panel.lines ??= []).push((line = { edges: [edge], end }));
      line.end = end;
    });
  });
}

/** @param finish Runs on Enter, or on a second click at the same place. */
function tape(finish: () => void): () => void {
  const ends = [
    takePointer({
      cursor: 'crosshair',
      hover: (event) => (ahead.value = reach(event).runs),
      leave: () => (ahead.value = []),
      click(event) {
        const { place, runs } = reach(event);
        ahead.value = [];
        if (!place) return true;
        if (!last) clear();
        if (last && runs.every((run) => distance(...run.ends) < SAME_PLACE)) finish();
        else [laid.value, last] = [[...laid.value, ...runs], place];
        return true;
      },
    }),
    takePage({
      key({ key }) {
        const action = { Enter: finish, Escape: clear }[key];
        if (!action || !(last || laid.value.length)) return false;
        action();
        return true;
      },
    }),
    clear,
  ];
  return () => ends.forEach((end) => end());
}

const hints = (ending: string): Tool['hints'] => [
  { input: 'Click the garment', does: 'Add a point' },
  { input: 'Enter', does: ending },
  { input: 'Esc', does: 'Start again' },
];

export const tapeTools: Tool[] = [
  {
    id: 'draw-on-garment',
    label: 'Draw on the garment',
    icon: Brush,
    shortcut: 'Shift+W',
    group: 'Figure',
    help: 'Draw a style line in 3D. It becomes an internal line of each panel that it crosses.',
    hints: hints('Keep the line'),
    activate: () => tape(keepAsLines),
  },
  {
    id: 'measure-on-garment',
    label: 'Measure on the garment',
    icon: RulerDimensionLine,
    group: 'Figure',
    help: 'Lay a tape on the cloth in 3D. It reads the flat pattern, and shows on the page.',
    hints: hints('End the tape'),
    activate: () => tape(() => ([ahead.value, last] = [[], undefined])),
  },
];

export const drawTape: PageLayer = (page) => {
  for (const { panel, mirrored, ends } of tapeRuns.value) {
    const piece = usePatternEditor().piece(panel, mirrored);
    if (!piece) continue;
    const pen = page.within(piece);
    pen.line(ends, { colour: TAPE_COLOUR, width: 2 });
    pen.dots(ends, 3, { fill: TAPE_COLOUR });
    const text = useSettings().format(distance(...ends), 'length');
    pen.text(text, between(...ends, 0.5), { tag: page.colours.raised, offset: [0, -14] });
  }
};
