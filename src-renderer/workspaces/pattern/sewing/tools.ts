import { Spline, Spool } from '@lucide/vue';
import { curveLength, nearestOn } from '../../../../src-core/pattern/curve';
import { draftEdges, type Piece } from '../../../../src-core/pattern/editing/pieces';
import type { EdgeRange } from '../../../../src-core/pattern/pattern';
import { rangesBetween } from '../../../../src-core/pattern/sewing/make-seam';
import { overlap, rangeOn, sewnSides, sideLength } from '../../../../src-core/pattern/sewing/stretches';
import type { Tool } from '../../../shell/workspace';
import { pickPattern } from '../../../simulation/on-cloth';
import type { ToolEvent } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { takePointer } from '../../try-on/tools/picking';
import { usePatternEditor } from '../editor';
import type { PageEvent } from '../page/tool';
import { usePage } from '../page/view';
import { takePage } from '../tools/common';
import { useSewing } from './state';

/** A place on an edge, picked in either view. */
interface Touch {
  piece: Piece;
  edge: string;
  fraction: number;
  /** How far along the edge a few pixels reach, in metres. */
  reach: number;
  shiftKey: boolean;
  altKey: boolean;
}

interface Picking {
  hover(touch?: Touch): void;
  click(touch: Touch): void;
  /** True if there was something to give up. */
  giveUp?(): boolean;
}

const SNAP_PIXELS = 8;
/** On the garment, a click need only be near an edge. */
const CLOTH_PIXELS = 30;

function onPage({ pick, shiftKey, altKey }: PageEvent): Touch | undefined {
  const hit = pick.edge(({ piece, part }) => part.edge !== piece.panel.fold);
  return (
    hit && {
      piece: hit.piece,
      edge: hit.part.edge,
      fraction: hit.fraction,
      reach: SNAP_PIXELS / usePage().scale,
      shiftKey,
      altKey,
    }
  );
}

function onCloth({ ray, shiftKey, altKey }: ToolEvent): Touch | undefined {
  const place = pickPattern(ray);
  const piece =
    place?.garment === usePatternEditor().garment?.id && place
      ? useSewing().stretches.piece(place.panel, place.mirrored)
      : undefined;
  if (!place || !piece) return undefined;
  const pixel = useViewport().pixelSize(useViewport().pick(ray)!.position);
  const [nearest] = draftEdges(piece)
    .filter(({ id }) => id !== piece.panel.fold)
    .map(({ id, curve }) => ({ ...nearestOn(curve, place.point), edge: id }))
    .sort((a, b) => a.distance - b.distance);
  return nearest.distance < CLOTH_PIXELS * pixel
    ? { ...nearest, piece, reach: SNAP_PIXELS * pixel, shiftKey, altKey }
    : undefined;
}

function inBothViews(picking: Picking): () => void {
  const sewing = useSewing();
  sewing.active = true;
  const letGoOfPage = takePage({
    cursor: 'crosshair',
    hover: (event) => picking.hover(event && onPage(event)),
    click(event) {
      const touch = onPage(event);
      if (touch) picking.click(touch);
    },
    key({ key }) {
      const begun = sewing.picked.some(({ length }) => length);
      if (key === 'Enter' && begun) sewing.pick([], false);
      else if (key !== 'Escape') return false;
      else if (picking.giveUp?.()) sewing.hovered = [];
      else if (begun) sewing.forget();
      else return false;
      return true;
    },
  });
  const letGoOfView = takePointer({
    get cursor() {
      return sewing.hovered.length ? 'pointer' : 'crosshair';
    },
    hover: (event) => picking.hover(onCloth(event)),
    leave: () => picking.hover(),
    click(event) {
      const touch = onCloth(event);
      if (touch) picking.click(touch);
      return true;
    },
  });
  return () => {
    letGoOfPage();
    letGoOfView();
    sewing.forget();
    sewing.active = false;
  };
}

const sewnAlong = (edge: EdgeRange): EdgeRange[] =>
  usePatternEditor()
    .pattern!.seams.flatMap(sewnSides)
    .flat(2)
    .filter((range) => overlap(range, edge));

/** The edge, or if some of it is sewn, the free part that was touched. It starts at the end nearer the touch. */
function wholeEdge({ piece, edge, fraction }: Touch): EdgeRange {
  const sewn = sewnAlong(rangeOn(piece, edge));
  const taken = sewn.some(({ from, to }) => (fraction - from) * (fraction - to) < 0);
  const ends = taken ? [0, 1] : [0, 1, ...sewn.flatMap(({ from, to }) => [from, to])];
  const [low, high] = [
    Math.max(...ends.filter((end) => end < fraction), 0),
    Math.min(...ends.filter((end) => end > fraction), 1),
  ];
  return fraction - low <= high - fraction
    ? rangeOn(piece, edge, low, high)
    : rangeOn(piece, edge, high, low);
}

export const sewTool: Tool = {
  id: 'sew',
  label: 'Sew edges',
  icon: Spool,
  shortcut: 'S',
  group: 'Sew',
  help: 'Joins edges or internal lines, on the page or on the figure.',
  hints: [
    { input: 'Click', does: 'One edge, then the other' },
    { input: 'Shift+click', does: 'More edges follow on this side' },
    { input: 'X', does: 'Flip' },
  ],
  activate() {
    const sewing = useSewing();
    return inBothViews({
      hover: (touch) => (sewing.hovered = touch ? [wholeEdge(touch)] : []),
      click: (touch) => sewing.pick([wholeEdge(touch)], touch.shiftKey),
    });
  },
};

/** Drawn to the edge's ends, its notches, and the ends of its seams. */
function snapped(touch: Touch): Touch & { caught: boolean } {
  const whole = rangeOn(touch.piece, touch.edge);
  const { edge } = useSewing().stretches.find(whole)!;
  const sewn = sewnAlong(whole);
  const apart = (fraction: number): number => Math.abs(fraction - touch.fraction) * curveLength(edge.curve);
  const [nearest] = [0, 1, ...edge.notches, ...sewn.flatMap(({ from, to }) => [from, to])].sort(
    (a, b) => apart(a) - apart(b),
  );
  return apart(nearest) < touch.reach
    ? { ...touch, fraction: nearest, caught: true }
    : { ...touch, caught: false };
}

export const freeSewTool: Tool = {
  id: 'sew-part',
  label: 'Sew from point to point',
  icon: Spline,
  shortcut: 'Shift+S',
  group: 'Sew',
  help: 'Joins part of an edge, or a run of several. It snaps to notches, and to the length of the first side.',
  hints: [
    { input: 'Click', does: 'Start and end of each side' },
    { input: 'Alt', does: 'The long way round' },
    { input: 'Shift+click', does: 'More follows on this side' },
    { input: 'X', does: 'Flip' },
  ],
  activate() {
    const sewing = useSewing();
    let start: EdgeRange | undefined;

    function rangesTo(touch: Touch): EdgeRange[] | undefined {
      if (
        !start ||
        !sewing.stretches.find(start) ||
        sewing.stretches.piece(start.panel, start.mirrored) !== touch.piece
      )
        return undefined;
      const end = snapped(touch);
      const ranges = rangesBetween(sewing.stretches, start, end, touch.altKey);
      if (!ranges || end.caught || sewing.picked.length < 2) return ranges;
      const [wanted, side] = [sewing.picked[0], [...sewing.picked[1], ...ranges]].map((each) =>
        sewing.stretches.side(each),
      );
      const [short, { range, edge }] = [sideLength(wanted) - sideLength(side), side.at(-1)!];
      const to = range.to + (Math.sign(range.to - range.from) * short) / curveLength(edge.curve);
      return Math.abs(short) < touch.reach && to >= 0 && to <= 1 ? ranges.with(-1, { ...range, to }) : ranges;
    }
    const spot = (touch: Touch): EdgeRange =>
      rangeOn(touch.piece, touch.edge, snapped(touch).fraction, snapped(touch).fraction);

    return inBothViews({
      hover: (touch) =>
        (sewing.hovered = (touch && (start ? rangesTo(touch) : [spot(touch)])) ?? (start ? [start] : [])),
      click(touch) {
        const ranges = rangesTo(touch);
        start = ranges ? undefined : spot(touch);
        if (ranges) sewing.pick(ranges, touch.shiftKey);
        else sewing.hovered = [start!];
      },
      giveUp() {
        const begun = start !== undefined;
        start = undefined;
        return begun;
      },
    });
  },
};
