import { Copy, SplinePointer } from '@lucide/vue';
import {
  curveLength,
  distance,
  nearestOn,
  pointAt,
  signedArea,
  tangentAt,
  type Point,
} from '../../../../src-core/pattern/curve';
import type { Bench } from '../../../../src-core/pattern/editing/bench';
import { trace } from '../../../../src-core/pattern/editing/cutting';
import {
  addDart,
  addInnerDart,
  dartsOf,
  pivotDart,
  setDartLength,
  type Dart,
} from '../../../../src-core/pattern/editing/darts';
import { bendEdge } from '../../../../src-core/pattern/editing/edges';
import { Picker, type EdgeHit, type Hit, type Snap } from '../../../../src-core/pattern/editing/picking';
import { boxOf, draftEdge, PAGE_GAP, type Piece } from '../../../../src-core/pattern/editing/pieces';
import { addPleat, gather, spread } from '../../../../src-core/pattern/editing/spreading';
import type { Dimension, Panel } from '../../../../src-core/pattern/pattern';
import { leftOf, minus, plus, through } from '../../../../src-core/pattern/plane';
import type { Tool } from '../../../shell/workspace';
import { usePatternEditor } from '../editor';
import { valueOf } from '../formulas';
import { revealSelection } from '../page/framing';
import { drawLength, drawPart } from '../page/pieces';
import type { PageEvent, PageTool } from '../page/tool';
import { drawPreview, drawSnap, drawTag, formatLength, onOutline, pageTool, toLocal } from './common';
import * as icons from './icons';
import { drawEdgeSpot, edgeSpot } from './marking';
import { options } from './options';
import { twoSteps } from './two-steps';

type Edit = (bench: Bench) => unknown;

const onPanel =
  ({ panel }: Piece, edit: (bench: Bench, panel: Panel) => unknown): Edit =>
  (bench) =>
    edit(bench, bench.panel(panel.id));

/** The point of a piece's outline that is nearest to the pointer, however far, after snapping. */
function outlineNear(piece: Piece, event: PageEvent, from?: Point): Snap {
  const snap = event.snap({ from, pieces: [piece] });
  const here = toLocal(piece, snap.at);
  const [nearest] = piece.draft.loops[0]
    .map(({ curve }) => nearestOn(curve, here))
    .sort((a, b) => a.distance - b.distance);
  return nearest.distance < 1e-6 ? snap : { at: through(piece.frame, nearest.point), to: 'edge' };
}

/** A tool that works along a line from one place on a panel's outline to another. */
function acrossTool(
  label: string,
  edit: (bench: Bench, panel: Panel, from: Point, to: Point) => void,
): PageTool {
  const editOf = ({ piece, local }: EdgeHit, end: Snap): Edit =>
    onPanel(piece, (bench, panel) => edit(bench, panel, local, toLocal(piece, end.at)));
  return twoSteps<EdgeHit, Snap>({
    start: (event) => edgeSpot(event, onOutline),
    end: (start, event) => outlineNear(start.piece, event, start.at),
    draw(pen, start, end) {
      if (!end || distance(start.at, end.at) * pen.scale < 12) return drawEdgeSpot(pen, start);
      pen.line([start.at, end.at], { colour: pen.colours.accent, dash: [5, 4] });
      drawPreview(pen, start.piece, end.at, editOf(start, end));
      drawSnap(pen, end);
    },
    finish: (start, end) => void usePatternEditor().edit(label, editOf(start, end)),
  });
}

function dartTool(): PageTool {
  type Start = EdgeHit | Hit;
  interface End {
    snap: Snap;
    width?: Dimension;
    length?: Dimension;
  }
  const inward = (start: Start): Point => {
    if (!('curve' in start)) return [0, -1];
    const [x, y] = leftOf(tangentAt(start.curve, start.fraction));
    return signedArea(start.piece.polygons[0]) > 0 ? [x, y] : [-x, -y];
  };
  const editOf = (start: Start, { snap, length, width = options.dartWidth }: End): Edit =>
    onPanel(start.piece, (bench, panel) => {
      const apex = toLocal(start.piece, snap.at);
      if (!('curve' in start)) return addInnerDart(bench, panel, start.local, apex, width);
      const dart = addDart(bench, panel, start.part.edge, start.fraction, width, apex);
      if (length !== undefined) setDartLength(bench, panel, dart, length);
    });
  return twoSteps<Start, End>({
    start(event) {
      const inside = event.pick.panel();
      const { at } = event.snap();
      return edgeSpot(event, onOutline) ?? (inside && { ...inside, at, local: toLocal(inside.piece, at) });
    },
    end(start, event) {
      const square = through(
        start.piece.frame,
        plus(start.local, inward(start), distance(start.at, event.at)),
      );
      const snap = event.snap({ from: start.at });
      return {
        snap:
          snap.to !== 'point' && !event.ctrlKey && distance(square, event.at) < event.pick.reach
            ? { at: square, to: 'angle', inLineWith: [start.at] }
            : snap,
      };
    },
    typed: (start, { snap }) => ({
      fields: [
        { label: 'Length', quantity: 'length', value: distance(start.at, snap.at) },
        { label: 'Width', quantity: 'length', value: options.dartWidth },
      ],
      end: ([length, width]) => ({
        length,
        width,
        snap: { at: through(start.piece.frame, plus(start.local, inward(start), valueOf(length))) },
      }),
    }),
    draw(pen, start, end) {
      if (!end || distance(start.at, end.snap.at) * pen.scale < 8)
        return 'curve' in start ? drawEdgeSpot(pen, start) : drawSnap(pen, { at: start.at });
      if (drawPreview(pen, start.piece, end.snap.at, editOf(start, end)))
        drawTag(pen, formatLength(distance(start.at, end.snap.at)), end.snap.at);
      drawSnap(pen, end.snap);
    },
    finish: (start, end) => void usePatternEditor().edit('Add dart', editOf(start, end)),
  });
}

function pivotTool(): PageTool {
  interface Start {
    piece: Piece;
    dart: Dart;
  }
  const editOf = ({ piece, dart }: Start, { at }: Snap): Edit =>
    onPanel(piece, (bench, panel) =>
      pivotDart(bench, panel, dart, toLocal(piece, at), options.pivotShare, options.pivotInto),
    );
  return twoSteps<Start, Snap>({
    start({ at, pick }) {
      const { pieces, pattern } = usePatternEditor();
      const dartOf = ({ piece, part }: EdgeHit): Dart | undefined =>
        dartsOf(pattern!, piece.panel).find((legs) => legs.includes(part.edge));
      const hit = new Picker(pieces, at, 2 * pick.reach).edge((each) => dartOf(each) !== undefined);
      return hit && { piece: hit.piece, dart: dartOf(hit)! };
    },
    end: ({ piece }, event) => outlineNear(piece, event),
    draw(pen, start, end) {
      for (const edge of start.dart)
        drawPart(pen, { kind: 'edge', panel: start.piece.panel.id, edge }, pen.colours.accent, false);
      if (!end) return;
      const apex = through(start.piece.frame, draftEdge(start.piece, start.dart[1])!.curve.points[0]);
      pen.line([apex, end.at], { colour: pen.colours.accent, dash: [5, 4] });
      drawPreview(pen, start.piece, end.at, editOf(start, end));
      drawSnap(pen, end);
    },
    finish: (start, end) =>
      void usePatternEditor().edit(
        options.pivotInto === 'dart' ? 'Pivot dart' : 'Close dart',
        editOf(start, end),
      ),
  });
}

/** A tool that previews an edit of what is under the pointer, and makes it on a click. */
function clickTool<Found extends Hit>(
  find: (event: PageEvent) => Found | undefined,
  editOf: (hit: Found) => Edit,
  make: (edit: Edit) => void,
): PageTool {
  let hit: Found | undefined;
  return {
    hover: (event) => void (hit = event && find(event)),
    click: () => hit && make(editOf(hit)),
    draw: (pen) => void (hit && drawPreview(pen, hit.piece, hit.at, editOf(hit))),
  };
}

function traceTool(): PageTool {
  const editor = usePatternEditor();
  let hit: Hit | undefined;
  const traced =
    ({ piece, local }: Hit, by: Point) =>
    (bench: Bench): Panel => {
      const source = bench.panel(piece.panel.id);
      const page = source.page;
      source.page ??= editor.piece(source.id)!.place;
      const made = trace(bench, source, local, by);
      source.page = page;
      return made;
    };
  return {
    hover: (event) => void (hit = event?.pick.panel()),
    click() {
      if (!hit) return;
      const source = hit.piece.panel;
      const drawn = editor.pieces.filter(
        ({ panel, mirrored }) => panel === source && !(mirrored && panel.pair),
      );
      const across = boxOf(editor.pieces).high[0] + PAGE_GAP - boxOf(drawn).low[0];
      const { id } = editor.edit('Trace panel', traced(hit, [across, 0]));
      editor.select([{ kind: 'panel', panel: id }]);
      revealSelection();
    },
    draw: (pen) => void (hit && drawPreview(pen, hit.piece, hit.at, traced(hit, [0, 0]))),
  };
}

function curveTool(): PageTool {
  const editor = usePatternEditor();
  let hit: EdgeHit | undefined;
  const find = (event?: PageEvent): EdgeHit | undefined =>
    event?.pick.edge(({ piece, part }) => part.edge !== piece.panel.fold);
  return {
    hover: (event) => void (hit = find(event)),
    click: () => editor.select(hit ? [hit.part] : []),
    drag(down) {
      const held = (hit = find(down));
      if (!held) return undefined;
      const { piece, part, curve } = held;
      const margin = Math.min(0.1, 0.003 / curveLength(curve));
      const fraction = Math.min(1 - margin, Math.max(margin, held.fraction));
      const gesture = editor.begin('Curve edge', true);
      editor.select([part]);
      return {
        move(event) {
          const to = plus(pointAt(curve, fraction), minus(toLocal(piece, event.at), toLocal(piece, down.at)));
          gesture.edit((bench) =>
            bendEdge(bench, bench.panel(part.panel), part.edge, fraction, to, options.curve),
          );
        },
        up: gesture.commit,
        cancel: gesture.cancel,
      };
    },
    draw(pen) {
      const piece = hit && editor.piece(hit.part.panel, hit.piece.mirrored);
      if (!hit || !piece) return;
      drawPart(pen, hit.part, pen.colours.accent, false);
      drawLength(pen, piece, hit.part.edge, true);
    },
  };
}

const fromTo = (first: string, second: string): Tool['hints'] => [
  { input: 'Click', does: first },
  { input: 'Click again', does: second },
  { input: 'Esc', does: 'Start again' },
];

export const shapingTools: Tool[] = [
  pageTool(
    {
      id: 'curve',
      label: 'Curve',
      icon: SplinePointer,
      shortcut: 'C',
      group: 'Edit',
      help: 'Bends an edge into a Bézier or an arc, or through a new curve point.',
      hints: [{ input: 'Drag', does: 'Bend an edge' }],
    },
    curveTool,
  ),
  pageTool(
    {
      id: 'trace',
      label: 'Trace',
      icon: Copy,
      shortcut: 'Y',
      group: 'Shape',
      help: 'Makes a new panel of the area that a panel’s outline and internal lines enclose: a facing, a yoke, a pocket.',
      hints: [{ input: 'Click', does: 'Trace the area under the pointer' }],
    },
    traceTool,
  ),
  pageTool(
    {
      id: 'dart',
      label: 'Dart',
      icon: icons.Dart,
      shortcut: 'D',
      group: 'Shape',
      help: 'Cuts a dart into an edge and sews it. Begun within a panel, it has two points.',
      hints: [
        ...fromTo('Its mouth, on an edge', 'Its point'),
        { input: '0–9 =', does: 'Type length and width' },
      ],
    },
    dartTool,
  ),
  pageTool(
    {
      id: 'pivot',
      label: 'Pivot or close a dart',
      icon: icons.PivotDart,
      shortcut: 'Shift+D',
      group: 'Shape',
      help: 'Closes a dart about its point, which opens it elsewhere: as a new dart, or as flare.',
      hints: fromTo('A dart', 'Where it opens, on the outline'),
    },
    pivotTool,
  ),
  pageTool(
    {
      id: 'spread',
      label: 'Slash and spread',
      icon: icons.Spread,
      shortcut: 'Shift+K',
      group: 'Shape',
      help: 'Adds fullness along a slash: a wedge from a hinge, or an even strip.',
      hints: fromTo('The hinge, on the outline', 'Where it opens'),
    },
    () =>
      acrossTool('Slash and spread', (bench, panel, from, to) =>
        spread(bench, panel, from, to, options.spreadWidth, options.spreadEvenly),
      ),
  ),
  pageTool(
    {
      id: 'pleat',
      label: 'Pleat',
      icon: icons.Pleat,
      shortcut: 'E',
      group: 'Shape',
      help: 'Adds a pleat’s cloth and folds, and stitches it down at its head.',
      hints: fromTo('Its head, on the outline', 'Its foot, across the panel'),
    },
    () =>
      acrossTool('Add pleat', (bench, panel, from, to) =>
        addPleat(bench, panel, from, to, options.pleatDepth, options.pleat),
      ),
  ),
  pageTool(
    {
      id: 'gather',
      label: 'Gather',
      icon: icons.Gather,
      shortcut: 'Shift+E',
      group: 'Shape',
      help: 'Widens a panel along an edge, which its seam then gathers in.',
      hints: [{ input: 'Click', does: 'The edge to gather' }],
    },
    () =>
      clickTool(
        ({ pick }) => pick.edge(onOutline),
        ({ piece, part }) =>
          onPanel(piece, (bench, panel) => gather(bench, panel, part.edge, options.fullness)),
        (edit) => usePatternEditor().edit('Gather edge', edit),
      ),
  ),
];
