import { inkOf } from '../../../../src-core/dressing/looks/prints';
import { BUTTON_RADIUS, ROW_GAP } from '../../../../src-core/dressing/looks/trims';
import type { Picture } from '../../../../src-core/formats/picture';
import { curveLength, pointAt, tangentAt, type Point } from '../../../../src-core/pattern/curve';
import { alongSide, buttonShares } from '../../../../src-core/pattern/divide';
import {
  rangesLength,
  type DraftEdge,
  type DraftPanel,
  type DraftRange,
} from '../../../../src-core/pattern/draft';
import { draftEdge, draftEdges, type Piece } from '../../../../src-core/pattern/editing/pieces';
import { inside } from '../../../../src-core/pattern/facing';
import type { EdgeRange } from '../../../../src-core/pattern/pattern';
import { composed, leftOf, plus, rotation, through, turned } from '../../../../src-core/pattern/plane';
import { useSettings } from '../../../stores/settings';
import { usePatternEditor } from '../editor';
import type { Pen, Stroke } from '../page/pen';
import { drawAlong } from '../page/pieces';
import type { PageLayer } from '../page/tool';
import { valueOrZero } from './values';

const [RIDGE, VALLEY, ELASTIC, FUSED] = ['#e8833a', '#4a9df0', '#c46be0', '#8a93a3'];
/** Pixels a metre, below which small marks would only blur the outline. */
const CLOSE = 260;
const WAVE = 0.006;

interface Mark {
  paths: Point[][];
  stroke: Stroke;
  small?: boolean;
}

const parallel = (panel: DraftPanel, edge: DraftEdge, by: number): Point[] =>
  inside(panel, edge, by, edge.curve.points.length > 2 ? 24 : 1);

function edgeMarks(panel: DraftPanel, edge: DraftEdge): Mark[] {
  const { curve, foldAngle, elastic, facing, topstitch } = edge;
  const marks: Mark[] = [];
  if (facing) {
    const band = [...parallel(panel, edge, 0), ...parallel(panel, edge, facing).reverse()];
    marks.push({ paths: [band], stroke: { fill: FUSED, opacity: 0.22, closed: true } });
  }
  if (foldAngle !== undefined) {
    const stroke = foldAngle < 0 ? { colour: VALLEY, dash: [5, 4] } : { colour: RIDGE, dash: [9, 3, 2, 3] };
    marks.push({ paths: [curve.points], stroke: { ...stroke, width: 1.5 } });
  }
  if (elastic !== undefined) {
    const count = Math.ceil(curveLength(curve) / WAVE);
    const sides = [0.002, 0.008].map((by) => inside(panel, edge, by, count));
    marks.push({ paths: [sides[0].map((_, step) => sides[step % 2][step])], stroke: { colour: ELASTIC } });
  }
  if (topstitch) {
    const paths = Array.from({ length: topstitch.rows ?? 1 }, (_, row) =>
      parallel(panel, edge, topstitch.offset + row * ROW_GAP),
    );
    marks.push({ paths, stroke: { colour: topstitch.colour ?? FUSED, dash: [3, 2] }, small: true });
  }
  return marks;
}

const known = new WeakMap<DraftPanel, Mark[]>();

function marksOf(piece: Piece): Mark[] {
  if (!known.has(piece.draft))
    known.set(
      piece.draft,
      draftEdges(piece).flatMap((edge) => edgeMarks(piece.draft, edge)),
    );
  return known.get(piece.draft)!;
}

/** Fills polygons with a repeating tile, whose pixels the frame takes to the canvas's. */
function tile(
  pen: Pen,
  polygons: Point[][],
  image: CanvasImageSource,
  frame: Pen['frame'],
  opacity: number,
): void {
  const fill = pen.context.createPattern(image, 'repeat')!;
  fill.setTransform(new DOMMatrix([...frame]));
  pen.lines(polygons, { fill, opacity, closed: true });
}

let stipple: OffscreenCanvas | undefined;

function drawInterfacing(pen: Pen, { draft, polygons }: Piece): void {
  const regions = draft.lines
    .filter(([edge]) => edge.interfacing)
    .map((edges) => edges.flatMap(({ curve }) => curve.points));
  if (!draft.interfacing && !regions.length) return;
  if (!stipple) {
    const context = (stipple = new OffscreenCanvas(6, 6)).getContext('2d')!;
    context.fillStyle = FUSED;
    for (const at of [0, 3]) context.fillRect(at, at, 1, 1);
  }
  tile(pen, draft.interfacing ? polygons : regions, stipple, [1, 0, 0, 1, 0, 0], 0.9);
}

const canvases = new WeakMap<Picture, OffscreenCanvas>();

function drawCloth(page: Pen, piece: Piece): void {
  const { panel, draft, polygons, mirrored, acrossFold } = piece;
  const pen = page.within(piece);
  const garment = usePatternEditor().garment!;
  if (panel.colour) pen.lines(polygons, { fill: panel.colour, opacity: 0.3, closed: true });
  const { print = garment.print } = panel;
  const ink = print && inkOf(print, garment);
  if (!ink || print.repeat * pen.scale < 4) return;
  if (!canvases.has(ink)) {
    canvases.set(ink, new OffscreenCanvas(ink.width, ink.height));
    canvases
      .get(ink)!
      .getContext('2d')!
      .putImageData(new ImageData(new Uint8ClampedArray(ink.data), ink.width), 0, 0);
  }
  // The print runs on across a fold. A twin is cut anew, so its picture is not mirrored.
  const { frame } = page.within(
    acrossFold ? usePatternEditor().piece(panel.id, mirrored && panel.pair)! : piece,
  );
  const way = draft.flipped !== Boolean(mirrored && panel.pair) ? -1 : 1;
  const texel = print.repeat / ink.width;
  const steps: Pen['frame'][] = [
    frame,
    rotation(draft.grain),
    [way, 0, 0, 1, 0, 0],
    rotation(print.angle ?? 0),
    [texel, 0, 0, -texel, -print.repeat / 2, (texel * ink.height) / 2],
  ];
  tile(pen, polygons, canvases.get(ink)!, steps.reduce(composed), 0.22);
}

function drawState(pen: Pen, { panel, box }: Piece): void {
  const { layer } = panel;
  const words = [
    panel.hidden && 'not draped',
    panel.frozen && 'frozen',
    layer && `${layer > 0 ? 'over' : 'under'} ${Math.abs(layer)}`,
  ].filter(Boolean);
  if (!words.length) return;
  const at: Point = [(box.low[0] + box.high[0]) / 2, box.low[1]];
  pen.text(words.join(' · '), at, {
    size: 10,
    colour: pen.colours.soft,
    tag: pen.colours.raised,
    offset: [0, 14],
  });
}

/** One side of a seam as it lies on the page; nothing while an edge of it is missing. */
function sideOnPage(
  side: EdgeRange[],
  otherSide: boolean,
): { ranges: DraftRange[]; pieces: Piece[] } | undefined {
  const pieces = side.map(({ panel, mirrored = false }) =>
    usePatternEditor().piece(panel, mirrored !== otherSide),
  );
  const edges = side.map(({ edge }, index) => pieces[index] && draftEdge(pieces[index], edge));
  if (!edges.every((edge) => edge !== undefined)) return undefined;
  return {
    ranges: side.map(({ from, to }, panel) => ({ panel, edge: edges[panel], from, to })),
    pieces: pieces as Piece[],
  };
}

function drawSeamFinishes(page: Pen): void {
  for (const { sides, symmetric, fastening, foldAngle } of usePatternEditor().pattern?.seams ?? []) {
    if (!fastening && foldAngle === undefined) continue;
    for (const otherSide of symmetric ? [false, true] : [false]) {
      sides.forEach((side, index) => {
        const found = sideOnPage(side, otherSide);
        if (!found?.pieces.some(({ box }) => page.sees(box))) return;
        const { ranges, pieces } = found;
        const station = (share: number) => {
          const { panel, edge, fraction } = alongSide(ranges, share);
          const { frame } = pieces[panel];
          return {
            at: through(frame, pointAt(edge.curve, fraction)),
            along: turned(frame, tangentAt(edge.curve, fraction)),
          };
        };
        const bar = (at: Point, way: Point, half: number): Point[] => [
          plus(at, way, -half),
          plus(at, way, half),
        ];
        const colour = fastening?.open ? page.colours.faint : page.colours.ink;
        if (!fastening) {
          const angle = valueOrZero(foldAngle!);
          page.text(useSettings().format(Math.abs(angle), 'angle'), station(0.5).at, {
            size: 10,
            colour: angle < 0 ? VALLEY : RIDGE,
            tag: page.colours.raised,
          });
        } else if (fastening.kind === 'zip') {
          const count = Math.ceil(rangesLength(ranges) / Math.max(0.004, 3 / page.scale));
          const teeth = Array.from({ length: count + 1 }, (_, step) => station(step / count));
          page.lines(
            teeth.map(({ at, along }) => bar(at, leftOf(along), Math.max(0.003, 2.5 / page.scale))),
            { colour },
          );
        } else {
          const places = buttonShares(fastening).map(station);
          if (index)
            page.dots(
              places.map(({ at }) => at),
              Math.max(2, BUTTON_RADIUS * page.scale),
              { colour },
            );
          else
            page.lines(
              places.map(({ at, along }) => bar(at, along, 1.35 * BUTTON_RADIUS)),
              { colour, width: 3 },
            );
        }
      });
    }
  }
}

/** Prints, reinforcements, folds, elastic, thread and fastenings. */
export const drawFinishes: PageLayer = (page) => {
  for (const piece of usePatternEditor().pieces.filter(
    ({ box, faults }) => !faults.length && page.sees(box),
  )) {
    const pen = page.within(piece);
    drawCloth(page, piece);
    drawInterfacing(pen, piece);
    for (const { paths, stroke, small } of marksOf(piece))
      if (!small || pen.scale > CLOSE) pen.lines(paths, stroke);
    if (piece.mirrored || piece.acrossFold) continue;
    drawState(page, piece);
    for (const { curve, elastic, foldAngle } of pen.scale > 2 * CLOSE ? draftEdges(piece) : []) {
      if (elastic !== undefined) drawAlong(pen, curve, useSettings().format(elastic, 'fraction'), 2, ELASTIC);
      else if (foldAngle !== undefined)
        drawAlong(
          pen,
          curve,
          useSettings().format(Math.abs(foldAngle), 'angle'),
          1,
          foldAngle < 0 ? VALLEY : RIDGE,
        );
    }
  }
  drawSeamFinishes(page);
};
