import { Image, Ruler } from '@lucide/vue';
import { InputError } from '../../../../src-core/input-error';
import { between, distance, tangentAt, type Point } from '../../../../src-core/pattern/curve';
import { footOn, type Guide, type Snap } from '../../../../src-core/pattern/editing/picking';
import { cross, heading, leftOf, minus, plus, polar, turned } from '../../../../src-core/pattern/plane';
import { calibrated } from '../../../../src-core/pattern/underlay';
import { pickAndImport } from '../../../project/browser-files';
import type { Tool } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { usePatternEditor } from '../editor';
import { valueOf } from '../formulas';
import { ensurePattern } from '../garments';
import { entry } from '../page/entry';
import { drawGuide } from '../page/paper';
import type { Pen } from '../page/pen';
import type { PageTool } from '../page/tool';
import { setUnderlay, underlayImporter } from '../page/underlay';
import { drawSnap, drawTag, formatLength, lengthAndAngle, pageTool } from './common';
import { Guides } from './icons';
import { options } from './options';
import { twoSteps } from './two-steps';

export function addGuide(guide: Guide): void {
  const editor = usePatternEditor();
  ensurePattern();
  editor.change('Add guide', (pattern) => (pattern.guides ??= []).push(guide));
}

function guideTool(): PageTool {
  interface Start {
    snap: Snap;
    /** The tangent of the edge, or the guide, that was clicked. */
    base?: Guide;
  }
  const drawn = ({ snap, base }: Start, at: Point): Guide =>
    base
      ? { through: at, angle: base.angle + (options.guide === 'parallel' ? 0 : Math.PI / 2) }
      : { through: snap.at, angle: heading(snap.at, at) };
  const away = ({ snap, base }: Start, at: Point): Point =>
    base && options.guide === 'parallel'
      ? footOn(base, at)
      : base
        ? footOn(drawn({ snap, base }, snap.at), at)
        : snap.at;
  return twoSteps<Start, Snap>({
    start(event) {
      const { guides = [] } = usePatternEditor().pattern ?? {};
      const [snap, edge] = [event.snap(), event.pick.edge()];
      if (snap.to === 'point') return { snap };
      const along = edge && heading([0, 0], turned(edge.piece.frame, tangentAt(edge.curve, edge.fraction)));
      return {
        snap,
        base: edge ? { through: edge.at, angle: along! } : guides[event.pick.guide(guides) ?? -1],
      };
    },
    end: ({ snap, base }, event) => event.snap(base ? {} : { from: snap.at }),
    typed(start, { at }) {
      const { snap, base } = start;
      if (!base)
        return {
          fields: [{ label: 'Angle', quantity: 'angle', value: heading(snap.at, at) }],
          end: ([angle]) => ({ at: plus(snap.at, polar(valueOf(angle))) }),
        };
      const along = polar(drawn(start, at).angle);
      const side = Math.sign(cross(along, minus(at, snap.at))) || 1;
      return {
        fields: [{ label: 'Distance', quantity: 'length', value: distance(away(start, at), at) }],
        end: ([length]) => ({ at: plus(away(start, at), leftOf(along), side * valueOf(length)) }),
      };
    },
    draw(pen, start, end) {
      drawSnap(pen, end ?? start.snap);
      if (start.base) drawGuide(pen, start.base, { dash: [2, 4] });
      if (!end) return;
      drawGuide(pen, drawn(start, end.at));
      if (!entry.value)
        drawTag(
          pen,
          start.base
            ? formatLength(distance(away(start, end.at), end.at))
            : lengthAndAngle(start.snap.at, end.at),
          end.at,
        );
    },
    finish: (start, end) => addGuide(drawn(start, end.at)),
  });
}

function drawSpan(pen: Pen, from: Point, to: Point): void {
  pen.line([from, to], { colour: pen.colours.guide, width: 1.5 });
  pen.dots([from, to], 3, { fill: pen.colours.guide });
  pen.text(lengthAndAngle(from, to), between(from, to, 0.5), { tag: pen.colours.raised });
}

/** Measures between two points, and leaves the last reading on the page. */
function spanTool(measured?: (from: Point, to: Point) => void, snaps = true): PageTool {
  let last: [Point, Point] | undefined;
  const tool = twoSteps<Snap, Snap>({
    start: (event) => (snaps ? event.snap() : { at: event.at }),
    end: (start, event) => (snaps ? event.snap({ from: start.at }) : { at: event.at }),
    draw(pen, start, end) {
      if (end) drawSpan(pen, start.at, end.at);
      drawSnap(pen, end ?? start);
    },
    finish(start, end) {
      last = distance(start.at, end.at) > 0 ? [start.at, end.at] : undefined;
      if (last) measured?.(...last);
    },
  });
  return {
    ...tool,
    draw: (pen) => (last && (!measured || entry.value) && drawSpan(pen, ...last), tool.draw!(pen)),
  };
}

function pictureTool(): PageTool {
  const [editor, document] = [usePatternEditor(), useDocument()];
  const span = spanTool((from, to) => {
    entry.value = {
      fields: [{ label: 'True length', quantity: 'length', value: distance(from, to) }],
      enter([length]) {
        if (!(valueOf(length) > 0)) throw new InputError('True length', 'it must be more than nothing');
        document.execute(
          setUnderlay('Calibrate picture', calibrated(editor.garment!.underlay!, from, to, valueOf(length))),
        );
      },
    };
  }, false);
  return {
    ...span,
    click: (event) =>
      editor.garment?.underlay
        ? span.click!(event)
        : void pickAndImport(underlayImporter).catch(useNotices().report),
    drag(down) {
      const underlay = editor.garment?.underlay;
      if (!underlay) return undefined;
      const gesture = document.begin('Move picture');
      return {
        move: ({ at }) =>
          gesture.update(
            setUnderlay('', { ...underlay, position: plus(underlay.position, minus(at, down.at)) }),
          ),
        up: gesture.commit,
        cancel: gesture.cancel,
      };
    },
  };
}

export const measuringTools: Tool[] = [
  pageTool(
    {
      id: 'guide',
      label: 'Guide',
      icon: Guides,
      shortcut: 'G',
      group: 'Measure',
      help: 'A line to snap to: parallel or perpendicular to an edge or a guide, or through two points.',
      hints: [
        { input: 'Click', does: 'An edge, a guide or a point' },
        { input: 'Click again', does: 'Where it passes' },
        { input: '0–9 =', does: 'Type the distance or angle' },
      ],
    },
    guideTool,
  ),
  pageTool(
    {
      id: 'measure',
      label: 'Measure',
      icon: Ruler,
      shortcut: 'M',
      group: 'Measure',
      hints: [{ input: 'Drag', does: 'From point to point' }],
    },
    () => spanTool(),
  ),
  pageTool(
    {
      id: 'picture',
      label: 'Picture to trace',
      icon: Image,
      shortcut: 'Shift+P',
      group: 'Measure',
      help: 'Lays a scan or a photograph under the page, at its true size.',
      hints: [
        { input: 'Click two points', does: 'Then type how far apart they are' },
        { input: 'Drag', does: 'Move the picture' },
      ],
    },
    pictureTool,
  ),
];
