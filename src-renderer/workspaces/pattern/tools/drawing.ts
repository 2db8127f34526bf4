import { Circle, PenTool, Scissors, Square, Waypoints } from '@lucide/vue';
import { between, distance, type Point } from '../../../../src-core/pattern/curve';
import type { Bench } from '../../../../src-core/pattern/editing/bench';
import { cutAlong } from '../../../../src-core/pattern/editing/cutting';
import { following } from '../../../../src-core/pattern/editing/edges';
import { addHole, addLine, addPanel, type Sketch } from '../../../../src-core/pattern/editing/panels';
import { Picker, type EdgeHit, type Snap } from '../../../../src-core/pattern/editing/picking';
import type { Piece } from '../../../../src-core/pattern/editing/pieces';
import {
  circleSketch,
  rectangleSketch,
  sketchOf,
  type PathNode,
} from '../../../../src-core/pattern/editing/sketching';
import type { Place } from '../../../../src-core/pattern/paths';
import type { Dimension, Panel } from '../../../../src-core/pattern/pattern';
import {
  heading,
  IDENTITY,
  inverse,
  minus,
  scaled,
  shift,
  turned,
  type Frame,
} from '../../../../src-core/pattern/plane';
import { InputError } from '../../../../src-core/input-error';
import type { Tool } from '../../../shell/workspace';
import { usePatternEditor } from '../editor';
import { valueOf } from '../formulas';
import { ensurePattern } from '../garments';
import { drawPart } from '../page/pieces';
import type { PageEvent, PageTool } from '../page/tool';
import { drawSnap, drawTag, formatLength, pageTool, toLocal } from './common';
import { options } from './options';
import { drawSketch, pathTool } from './path';
import { twoSteps } from './two-steps';

/** A new panel has its origin at the first point that was drawn. */
function drawPanel(origin: Point, sketch: (toPanel: Frame) => Sketch): void {
  const editor = usePatternEditor();
  ensurePattern();
  const page = { position: origin, angle: 0 };
  const { id } = editor.edit('Draw panel', (bench) =>
    addPanel(bench, sketch(shift(scaled(origin, -1))), page),
  );
  editor.select([{ kind: 'panel', panel: id }]);
}

function drawInside(piece: Piece, sketch: (bench: Bench, panel: Panel) => Sketch): void {
  const editor = usePatternEditor();
  const edges = editor.edit('Draw in panel', (bench) => {
    const panel = bench.panel(piece.panel.id);
    const drawn = sketch(bench, panel);
    return options.inside === 'hole' && !drawn.end
      ? addHole(bench, panel, drawn)
      : addLine(bench, panel, drawn).edges;
  });
  editor.select(edges.map(({ id }) => ({ kind: 'edge', panel: piece.panel.id, edge: id })));
}

/** The piece that most of a path runs over. */
function pieceUnder(nodes: PathNode[]): Piece {
  const { pieces } = usePatternEditor();
  const under = nodes
    .slice(1)
    .flatMap(({ at }, index) =>
      Array.from(
        { length: 15 },
        (_, step) =>
          new Picker(pieces, between(nodes[index].at, at, (step + 1) / 16), 0).panel()?.piece ?? [],
      ).flat(),
    );
  const count = (piece: Piece): number => under.filter((each) => each === piece).length;
  const [piece] = under.toSorted((a, b) => count(b) - count(a));
  if (!piece) throw new InputError('This line', 'it must run over a panel');
  return piece;
}

const sketchIn =
  (piece: Piece, nodes: PathNode[], closed: boolean) =>
  (bench: Bench, panel: Panel): Sketch =>
    sketchOf(nodes, closed, inverse(piece.frame), (point) =>
      closed && !nodes.some(({ step }) => step) ? point : following(bench, panel, point),
    );

const pathHints = [
  { input: 'Click', does: 'Corner' },
  { input: 'Drag', does: 'Bézier' },
  { input: 'Alt+click', does: 'Curve point' },
  { input: 'A', does: 'Arc' },
  { input: '0–9 =', does: 'Length, angle' },
  { input: 'Shift', does: '15° steps' },
];

interface ShapeStart {
  snap: Snap;
  piece?: Piece;
}

/** A shape that is begun in a panel is drawn in it. */
function shapeStart(event: PageEvent): ShapeStart {
  const within = options.inside !== 'panel' && !event.pick.edge((hit) => hit.path === 'outline');
  return { snap: event.snap(), piece: within ? event.pick.panel()?.piece : undefined };
}

function drawShape({ snap, piece }: ShapeStart, sketch: (origin: Place, toPanel: Frame) => Sketch): void {
  if (piece)
    drawInside(piece, (bench, panel) =>
      sketch(following(bench, panel, toLocal(piece, snap.at)), inverse(piece.frame)),
    );
  else drawPanel(snap.at, () => sketch([0, 0], IDENTITY));
}

interface Extent {
  sizes: Dimension[];
  signs: number[];
  snap?: Snap;
}

function rectangle(origin: Place, toPanel: Frame, { sizes, signs }: Extent): Sketch {
  const angle = (way: Point): number => heading([0, 0], turned(toPanel, way));
  return rectangleSketch(origin, [sizes[0], angle([signs[0], 0])], [sizes[1], angle([0, signs[1]])]);
}

const rectangleTool = (): PageTool =>
  twoSteps<ShapeStart, Extent>({
    start: shapeStart,
    end(start, event) {
      const snap = event.snap();
      const offset = minus(snap.at, start.snap.at);
      const sizes = offset.map((each) =>
        event.shiftKey ? Math.max(...offset.map(Math.abs)) : Math.abs(each),
      );
      return { snap, sizes, signs: [offset[0] < 0 ? -1 : 1, offset[1] > 0 ? 1 : -1] };
    },
    typed: (_, { sizes, signs }) => ({
      fields: ['Width', 'Height'].map((label, axis) => ({ label, quantity: 'length', value: sizes[axis] })),
      end: (typed) => ({ sizes: typed, signs }),
    }),
    draw(pen, start, end) {
      if (end) drawSketch(pen, rectangle(start.snap.at, IDENTITY, end), 2);
      drawSnap(pen, end?.snap ?? start.snap);
    },
    finish(start, end) {
      if (end.sizes.every((size) => Math.abs(valueOf(size)) > 0.001))
        drawShape(start, (origin, toPanel) => rectangle(origin, toPanel, end));
    },
  });

const circleTool = (): PageTool =>
  twoSteps<ShapeStart, { radius: Dimension; snap?: Snap }>({
    start: shapeStart,
    end: (start, event) => ({ snap: event.snap(), radius: distance(event.snap().at, start.snap.at) }),
    typed: (_, { radius }) => ({
      fields: [{ label: 'Radius', quantity: 'length', value: radius }],
      end: ([typed]) => ({ radius: typed }),
    }),
    draw(pen, start, end) {
      drawSnap(pen, end?.snap ?? start.snap);
      if (!end) return;
      drawSketch(pen, circleSketch(start.snap.at, end.radius), 0);
      const radius = valueOf(end.radius);
      if (end.snap)
        drawTag(
          pen,
          `Radius ${formatLength(radius)}, around ${formatLength(2 * Math.PI * radius)}`,
          end.snap.at,
        );
    },
    finish: (start, { radius }) =>
      void (valueOf(radius) > 0.001 && drawShape(start, (origin) => circleSketch(origin, radius))),
  });

function cutTool(): PageTool {
  const editor = usePatternEditor();
  let line: EdgeHit | undefined;
  const cut = (
    id: string,
    along: (bench: Bench, panel: Panel) => NonNullable<Panel['lines']>[number],
  ): void => {
    const made = editor.edit('Cut panel', (bench) =>
      cutAlong(bench, bench.panel(id), along(bench, bench.panel(id))),
    );
    editor.select([{ kind: 'panel', panel: made.id }]);
  };
  const path = pathTool({
    endsAt: ({ pick }) => !pick.panel() || pick.edge((hit) => hit.path === 'outline') !== undefined,
    finish(nodes) {
      const piece = pieceUnder(nodes);
      cut(piece.panel.id, (bench, panel) =>
        addLine(bench, panel, sketchIn(piece, nodes, false)(bench, panel)),
      );
    },
  });
  const lineAt = (event?: PageEvent): EdgeHit | undefined =>
    path.drawing() || event?.pick.edge((hit) => hit.path === 'outline')
      ? undefined
      : event?.pick.edge((hit) => hit.path === 'line');
  return {
    ...path,
    hover(event) {
      line = lineAt(event);
      path.hover!(line ? undefined : event);
    },
    click(event) {
      const hit = lineAt(event);
      if (hit) cut(hit.part.panel, (bench, panel) => bench.site(panel, hit.part.edge).line!);
      else path.click!(event);
    },
    draw: (pen) => (line ? drawPart(pen, line.part, pen.colours.accent) : path.draw!(pen)),
  };
}

export const drawingTools: Tool[] = [
  pageTool(
    {
      id: 'pen',
      label: 'Pen',
      icon: PenTool,
      shortcut: 'P',
      group: 'Draw',
      help: 'Draws a panel of lines, Béziers and arcs. Shift+Enter leaves it open.',
      hints: [...pathHints, { input: 'Enter', does: 'Close' }],
    },
    () =>
      pathTool({
        closes: true,
        finish: (nodes, closed) => drawPanel(nodes[0].at, (toPanel) => sketchOf(nodes, closed, toPanel)),
      }),
  ),
  pageTool(
    {
      id: 'line',
      label: 'Internal line',
      icon: Waypoints,
      shortcut: 'L',
      group: 'Draw',
      help: 'Draws in a panel: a line to sew on, fold or cut along, or, closed, a hole.',
      hints: [...pathHints, { input: 'Enter', does: 'Finish' }],
    },
    () =>
      pathTool({
        finish: (nodes, closed) => drawInside(pieceUnder(nodes), sketchIn(pieceUnder(nodes), nodes, closed)),
      }),
  ),
  pageTool(
    {
      id: 'rectangle',
      label: 'Rectangle',
      icon: Square,
      shortcut: 'R',
      group: 'Draw',
      help: 'A panel, or a shape within one.',
      hints: [
        { input: 'Drag', does: 'Corner to corner' },
        { input: 'Click, 0–9 =', does: 'Type width and height' },
        { input: 'Shift', does: 'Square' },
      ],
    },
    rectangleTool,
  ),
  pageTool(
    {
      id: 'circle',
      label: 'Circle',
      icon: Circle,
      shortcut: 'O',
      group: 'Draw',
      help: 'A panel, or a shape within one.',
      hints: [
        { input: 'Drag', does: 'From the centre' },
        { input: 'Click, 0–9 =', does: 'Type the radius' },
      ],
    },
    circleTool,
  ),
  pageTool(
    {
      id: 'cut',
      label: 'Cut',
      icon: Scissors,
      shortcut: 'K',
      group: 'Shape',
      help: 'Cuts a panel in two along a line, and sews the two together.',
      hints: [
        { input: 'Click', does: 'Draw a line from side to side, or take an internal line' },
        { input: 'Alt+click', does: 'Curve point' },
      ],
    },
    cutTool,
  ),
];
