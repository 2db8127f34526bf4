import { Crosshair, MoveVertical, Type } from '@lucide/vue';
import { InputError } from '../../../../src-core/input-error';
import {
  curveLength,
  distance,
  nearestOn,
  pointAt,
  stretchOf,
  type Point,
} from '../../../../src-core/pattern/curve';
import type { Bench } from '../../../../src-core/pattern/editing/bench';
import { following, splitEdge } from '../../../../src-core/pattern/editing/edges';
import type { Part } from '../../../../src-core/pattern/editing/parts';
import type { EdgeHit, Snap } from '../../../../src-core/pattern/editing/picking';
import type { Piece } from '../../../../src-core/pattern/editing/pieces';
import type { Dimension, Panel } from '../../../../src-core/pattern/pattern';
import { heading, through } from '../../../../src-core/pattern/plane';
import type { Tool } from '../../../shell/workspace';
import { usePatternEditor } from '../editor';
import { valueOf } from '../formulas';
import { askIfTyping, entry } from '../page/entry';
import type { Pen } from '../page/pen';
import type { PageEvent, PageTool } from '../page/tool';
import { drawSnap, drawTag, formatLength, lengthAndAngle, pageTool, toLocal } from './common';
import { AddPoint, Notch } from './icons';
import { labelsAdded, options } from './options';
import { twoSteps } from './two-steps';

function slid(hit: EdgeHit, fraction: number): EdgeHit {
  const local = pointAt(hit.curve, fraction);
  return { ...hit, fraction, local, at: through(hit.piece.frame, local) };
}

/** The place on an edge under the pointer, drawn along it to a point, a guide or its middle. */
export function edgeSpot(event: PageEvent, accepts?: (hit: EdgeHit) => boolean): EdgeHit | undefined {
  const hit = event.pick.edge(accepts);
  return hit && slid(hit, nearestOn(hit.curve, toLocal(hit.piece, event.snap().at)).fraction);
}

/** With its distance from the nearer end, and then from the further. */
export function drawEdgeSpot(pen: Pen, { piece, curve, fraction, at }: EdgeHit): void {
  const { accent, paper } = pen.colours;
  const near = Math.min(fraction, 1 - fraction);
  pen
    .within(piece)
    .line(stretchOf(curve, Math.round(fraction), fraction), { colour: accent, width: 2.75, opacity: 0.7 });
  pen.dot(at, 4.5, { fill: accent, colour: paper, width: 1.5 });
  if (!entry.value)
    drawTag(pen, [near, 1 - near].map((share) => formatLength(share * curveLength(curve))).join('  |  '), at);
}

function alongEdgeTool(label: string, make: (bench: Bench, panel: Panel, hit: EdgeHit) => Part): PageTool {
  const editor = usePatternEditor();
  let hit: EdgeHit | undefined;
  const find = (event?: PageEvent): EdgeHit | undefined =>
    event && edgeSpot(event, ({ piece, part }) => part.edge !== piece.panel.fold);
  const place = (at: EdgeHit): void =>
    editor.select([editor.edit(label, (bench) => make(bench, bench.panel(at.part.panel), at))]);
  return {
    hover: (event) => void (entry.value || (hit = find(event))),
    click: (event) => (hit = find(event)) && place(hit),
    key: (event) =>
      askIfTyping(event, () => {
        const from = hit;
        if (!from) return undefined;
        const [length, end] = [curveLength(from.curve), Math.round(from.fraction)];
        const typed = (value: Dimension): EdgeHit =>
          slid(from, Math.abs(end - Math.min(1, Math.max(0, valueOf(value) / length))));
        return {
          fields: [
            { label: 'From the corner', quantity: 'length', value: Math.abs(end - from.fraction) * length },
          ],
          preview: ([value]) => (hit = typed(value)),
          enter([value]) {
            if (valueOf(value) < 0 || valueOf(value) > length)
              throw new InputError(label, `the edge is ${formatLength(length)} long`);
            place(typed(value));
          },
        };
      }),
    draw: (pen) => hit && drawEdgeSpot(pen, hit),
  };
}

interface InPanel {
  piece: Piece;
  snap: Snap;
}

function inPanel(event: PageEvent): InPanel | undefined {
  const piece = (event.pick.panel() ?? event.pick.edge())?.piece;
  return piece && { piece, snap: event.snap() };
}

function withinTool(label: string, make: (bench: Bench, panel: Panel, point: Point) => Part): PageTool {
  const editor = usePatternEditor();
  let spot: InPanel | undefined;
  return {
    hover: (event) => void (spot = event && inPanel(event)),
    click(event) {
      const { piece, snap } = inPanel(event) ?? {};
      if (piece)
        editor.select([
          editor.edit(label, (bench) => make(bench, bench.panel(piece.panel.id), toLocal(piece, snap!.at))),
        ]);
    },
    draw: (pen) => drawSnap(pen, spot?.snap),
  };
}

const grainTool = (): PageTool =>
  twoSteps<InPanel, Snap>({
    start: inPanel,
    end: (start, event) => event.snap({ from: start.snap.at }),
    draw(pen, { snap }, end) {
      drawSnap(pen, end ?? snap);
      if (!end) return;
      pen.line([snap.at, end.at], { colour: pen.colours.accent, width: 1.5 });
      drawTag(pen, lengthAndAngle(snap.at, end.at), end.at);
    },
    finish({ piece, snap }, end) {
      const angle = heading(toLocal(piece, snap.at), toLocal(piece, end.at)) - Math.PI / 2;
      const grain = Math.atan2(Math.sin(angle), Math.cos(angle));
      if (distance(snap.at, end.at) > 0)
        usePatternEditor().edit('Set grain', (bench) => (bench.panel(piece.panel.id).grain = grain));
    },
  });

const alongHints = (does: string): Tool['hints'] => [
  { input: 'Click', does },
  { input: '0–9 =', does: 'Type its distance from the nearer corner' },
];

export const markingTools: Tool[] = [
  pageTool(
    {
      id: 'split',
      label: 'Add point',
      icon: AddPoint,
      shortcut: 'A',
      group: 'Edit',
      help: 'Splits an edge. Deleting a point joins its edges again.',
      hints: alongHints('Split an edge'),
    },
    () =>
      alongEdgeTool('Add point', (bench, panel, { part, fraction }) => ({
        kind: 'point',
        panel: panel.id,
        edge: splitEdge(bench, panel, part.edge, fraction),
      })),
  ),
  pageTool(
    {
      id: 'notch',
      label: 'Notch',
      icon: Notch,
      shortcut: 'N',
      group: 'Mark',
      hints: alongHints('Notch an edge'),
    },
    () =>
      alongEdgeTool('Add notch', (bench, panel, { part, fraction }) => {
        const { edge } = bench.site(panel, part.edge);
        edge.notchKind = options.notch === 'slit' ? undefined : options.notch;
        return { ...part, kind: 'notch', index: (edge.notches ??= []).push(fraction) - 1 };
      }),
  ),
  pageTool(
    {
      id: 'drill',
      label: 'Drill hole',
      icon: Crosshair,
      shortcut: 'B',
      group: 'Mark',
      hints: [{ input: 'Click', does: 'Mark a place in a panel' }],
    },
    () =>
      withinTool('Add drill hole', (bench, panel, point) => ({
        kind: 'drill',
        panel: panel.id,
        index: (panel.drills ??= []).push({ at: following(bench, panel, point) }) - 1,
      })),
  ),
  pageTool(
    {
      id: 'grain',
      label: 'Grain line',
      icon: MoveVertical,
      shortcut: 'I',
      group: 'Mark',
      hints: [
        { input: 'Drag', does: 'Along the warp, in a panel' },
        { input: 'Shift', does: '15° steps' },
      ],
    },
    grainTool,
  ),
  pageTool(
    {
      id: 'label',
      label: 'Label',
      icon: Type,
      shortcut: 'T',
      group: 'Mark',
      hints: [{ input: 'Click', does: 'In a panel, and then type' }],
    },
    () =>
      withinTool('Add label', (bench, panel, point) => {
        const label = { at: following(bench, panel, point), text: options.label, height: 0.015 };
        labelsAdded.value++;
        return { kind: 'label', panel: panel.id, index: (panel.labels ??= []).push(label) - 1 };
      }),
  ),
];
