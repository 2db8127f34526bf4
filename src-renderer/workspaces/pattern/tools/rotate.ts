import { RotateCw } from '@lucide/vue';
import { between, distance, type Point } from '../../../../src-core/pattern/curve';
import { boxOf, type Piece } from '../../../../src-core/pattern/editing/pieces';
import { angleBetween, heading, minus, rotation, through } from '../../../../src-core/pattern/plane';
import { useSettings } from '../../../stores/settings';
import { usePatternEditor } from '../editor';
import { valueOf } from '../formulas';
import { entry } from '../page/entry';
import { panelPart } from '../page/pieces';
import type { PageTool } from '../page/tool';
import { carryPanels, placing } from '../placing';
import { drawTag, pageTool } from './common';
import { twoSteps } from './two-steps';

const ANGLE_STEP = Math.PI / 12;

function rotating(): PageTool {
  const editor = usePatternEditor();
  interface Start {
    pieces: Piece[];
    centre: Point;
    at: Point;
    /** The turn that makes the edge under the pointer plumb or level. */
    squaring?: number;
  }
  const turn = ({ pieces, centre }: Start, angle: number): void =>
    editor.change('Rotate panel', (pattern) =>
      carryPanels(pattern, placing(pieces), rotation(angle, centre)),
    );
  return twoSteps<Start, number>({
    start({ pick, at }) {
      const edge = pick.edge();
      const piece = (edge ?? pick.panel())?.piece;
      if (!piece) return undefined;
      const together = editor.isSelected(panelPart(piece));
      const pieces = editor.pieces.filter((each) =>
        together
          ? editor.isSelected(panelPart(each))
          : each.panel === piece.panel && panelPart(each).mirrored === panelPart(piece).mirrored,
      );
      const { low, high } = boxOf(pieces);
      const slope =
        edge &&
        heading(
          ...([0, -1].map((end) => through(piece.frame, edge.curve.points.at(end)!)) as [Point, Point]),
        );
      return {
        pieces,
        at,
        centre: between(low, high, 0.5),
        squaring: slope && Math.round(slope / (Math.PI / 2)) * (Math.PI / 2) - slope,
      };
    },
    end({ centre, at, squaring }, event) {
      const angle = angleBetween(minus(at, centre), minus(event.at, centre));
      if (squaring !== undefined && distance(at, event.at) < event.pick.reach) return squaring;
      return event.shiftKey ? Math.round(angle / ANGLE_STEP) * ANGLE_STEP : angle;
    },
    typed: (_, angle) => ({
      fields: [{ label: 'Angle', quantity: 'angle', value: angle }],
      end: ([typed]) => valueOf(typed),
    }),
    draw(pen, { pieces, centre, at }, angle = 0) {
      const turning = pen.within({ frame: rotation(angle, centre) });
      for (const piece of pieces)
        turning.within(piece).lines(piece.polygons, { colour: pen.colours.accent, width: 1.5, closed: true });
      pen.dot(centre, 3, { fill: pen.colours.accent });
      if (angle && !entry.value)
        drawTag(pen, useSettings().format(angle, 'angle'), through(rotation(angle, centre), at));
    },
    finish: turn,
  });
}

export const rotateTool = pageTool(
  {
    id: 'rotate',
    label: 'Rotate',
    icon: RotateCw,
    shortcut: 'Q',
    group: 'Edit',
    help: 'Turns panels on the page. Their grain turns with them, and the drape is not changed.',
    hints: [
      { input: 'Drag', does: 'Turn a panel' },
      { input: 'Shift', does: '15° steps' },
      { input: 'Click, 0–9', does: 'Type the angle' },
      { input: 'Double-click', does: 'Make an edge level or plumb' },
    ],
  },
  rotating,
);
