import { InputError } from '../../../../src-core/input-error';
import { distance, type Point } from '../../../../src-core/pattern/curve';
import { editPattern, type Bench } from '../../../../src-core/pattern/editing/bench';
import type { EdgeHit, Snap } from '../../../../src-core/pattern/editing/picking';
import { draftEdges, frameOf, type Piece } from '../../../../src-core/pattern/editing/pieces';
import { solvePanel } from '../../../../src-core/pattern/editing/solve';
import type { Panel } from '../../../../src-core/pattern/pattern';
import { heading, inverse, through } from '../../../../src-core/pattern/plane';
import { Scope } from '../../../../src-core/pattern/scope';
import { capitalised } from '../../../../src-core/wording';
import type { Tool } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useSettings } from '../../../stores/settings';
import { useWorkspaces } from '../../../stores/workspaces';
import { usePatternEditor } from '../editor';
import type { Pen } from '../page/pen';
import type { PageTool } from '../page/tool';
import { usePage } from '../page/view';

const LETTER_PIXELS = 5.8;

/** Gives the page to a tool. An Escape that the tool has no use for puts it down. */
export function takePage(tool: PageTool): () => void {
  const putDown = ({ key }: KeyboardEvent): boolean =>
    key === 'Escape' && !useDocument().openGesture() && (useWorkspaces().useTool('select'), true);
  return usePage().useTool({
    ...tool,
    key: (event) => tool.key?.(event) || putDown(event),
  });
}

/** A rail tool that acts on the page, with fresh state each time that it is taken up. */
export const pageTool = (tool: Omit<Tool, 'activate'>, make: () => PageTool): Tool => ({
  ...tool,
  activate: () => takePage({ cursor: 'crosshair', ...make() }),
});

export const toLocal = ({ frame }: Pick<Piece, 'frame'>, at: Point): Point => through(inverse(frame), at);
export const formatLength = (value: number): string => useSettings().format(value, 'length');
export const onOutline = ({ path }: EdgeHit): boolean => path === 'outline';

export function lengthAndAngle(from: Point, to: Point): string {
  const degrees = (heading(from, to) * 180) / Math.PI;
  return `${formatLength(distance(from, to))}  ${Number(degrees.toFixed(1))}°`;
}

/** A reading beside the pointer. */
export function drawTag(pen: Pen, text: string, at: Point, bad = false): void {
  const { ink, raised, error } = pen.colours;
  const room = usePage().size[0] - pen.toPixels(at)[0] - LETTER_PIXELS * text.length - 12;
  pen.text(text, at, {
    colour: bad ? error : ink,
    tag: raised,
    align: 'left',
    offset: [Math.min(18, room), -20],
  });
}

export function drawSnap(pen: Pen, snap: Snap | undefined): void {
  if (!snap) return;
  const { guide, accent } = pen.colours;
  for (const other of snap.inLineWith ?? []) pen.line([other, snap.at], { colour: guide, dash: [2, 4] });
  if (snap.to && snap.to !== 'grid')
    pen.dots([snap.at], 5.5, { colour: guide, width: 1.5 }, snap.to === 'point' ? 'square' : 'round');
  pen.dot(snap.at, 2.5, { fill: accent });
}

/** Draws what an edit would make of a piece, or else why it cannot be made. */
export function drawPreview(pen: Pen, piece: Piece, at: Point, edit: (bench: Bench) => unknown): boolean {
  const { pattern, inputs } = usePatternEditor();
  try {
    const after = editPattern(pattern!, inputs, edit).pattern;
    const scope = new Scope(after, inputs);
    const frame = ({ id, page }: Panel): Pick<Piece, 'frame'> =>
      id === piece.panel.id || !page ? piece : { frame: frameOf(page) };
    for (const panel of after.panels.filter(
      (each) => each !== pattern!.panels.find(({ id }) => id === each.id),
    )) {
      if (panel.id !== piece.panel.id && pattern!.panels.some(({ id }) => id === panel.id)) continue;
      const solution = solvePanel(scope, panel);
      const colour = solution.faults.length ? pen.colours.error : pen.colours.accent;
      const within = pen.within(frame(panel));
      within.lines(solution.polygons, { fill: colour, opacity: 0.1, closed: true });
      within.lines(
        draftEdges(solution).map(({ curve }) => curve.points),
        { colour, width: 1.5 },
      );
    }
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    drawTag(pen, capitalised(error.reason), at, true);
    return false;
  }
}
