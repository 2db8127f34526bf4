import { cutLine } from '../../pattern/allowance';
import { curveLength, distance, nearestOn, type Point } from '../../pattern/curve';
import { draftPanel, type DraftPanel } from '../../pattern/draft';
import type { Edge, Line, Panel } from '../../pattern/pattern';
import { cross, direction, dot, heading, minus } from '../../pattern/plane';
import { areaOf, ring } from '../../pattern/polylines';
import { Scope } from '../../pattern/scope';
import { findDarts, matchCorners, measureAllowances } from './find-allowances';
import { fitEdges, ruleFor, type RuleMaker } from './fit-edges';
import { pointsOf, type Trace, type TracedPiece } from './trace';

/** A fitted curve strays no further from the file's, and less on a narrow piece, whose area it would change. */
const TOLERANCE = 0.0002;
const ON_MIRROR = 0.0006;
/** The share of its area by which a piece may differ from the file's. */
export const AREA_TOLERANCE = 0.003;

const numbersOnly = new Scope({ name: '', parameters: [], variables: {}, panels: [], seams: [] }, {});

export const drawn = (panel: Panel): DraftPanel => draftPanel(numbersOnly, panel);

/** A half piece with one straight edge along its mirror line, and that edge's start. Nothing if it is no half. */
function halved(trace: Trace, [from, to]: [Point, Point]): { trace: Trace; foldStart: Point } | undefined {
  const along = direction(from, to);
  const sides = trace.vertices.map(({ at }) => cross(along, minus(at, from)));
  if (sides.some((side) => side > ON_MIRROR) && sides.some((side) => side < -ON_MIRROR)) return undefined;
  const on = (index: number): boolean => Math.abs(sides.at(index % sides.length)!) <= ON_MIRROR;
  const stretches = trace.vertices.flatMap((_, first) => {
    if (!on(first) || on(first - 1)) return [];
    let last = first;
    while (on(last + 1)) last++;
    const length = Math.abs(
      dot(along, minus(trace.vertices[last % sides.length].at, trace.vertices[first].at)),
    );
    return { first, last, length };
  });
  const [fold] = stretches.sort((a, b) => b.length - a.length);
  if (!fold || fold.length < 10 * ON_MIRROR) return undefined;
  const vertices = [...trace.vertices, ...trace.vertices, ...trace.vertices].slice(
    fold.last,
    fold.first + sides.length + 1,
  );
  vertices[0] = { ...vertices[0], corner: true };
  vertices.push({ ...vertices.pop()!, corner: true, curve: undefined });
  return { trace: { vertices, closed: true }, foldStart: vertices.at(-1)!.at };
}

function addNotches(panel: Panel, notches: TracedPiece['notches']): void {
  const [edges] = drawn(panel).loops;
  for (const { at, kind } of notches) {
    const feet = edges.map(({ id, curve }, index) => ({ ...nearestOn(curve, at), index, id }));
    const [{ index, fraction }] = feet
      .filter(({ id }) => id !== panel.fold)
      .sort((a, b) => a.distance - b.distance);
    const edge = panel.outline[index];
    const known = edge.notches ?? [];
    if (known.some((other) => Math.abs(other - fraction) * curveLength(edges[index].curve) < 0.0003))
      continue;
    edge.notches = [...known, fraction].sort((a, b) => a - b);
    if (kind && kind !== 'slit') edge.notchKind = kind;
  }
}

/** The commonest width is the panel's, and the other edges keep their own. */
function setAllowances(panel: Panel, widths: number[]): void {
  const count = (width: number): number => widths.filter((other) => other === width).length;
  const usual = widths.reduce((best, width) => (count(width) > count(best) ? width : best));
  if (usual) panel.allowance = usual;
  panel.outline.forEach((edge, index) => {
    if (widths[index] !== usual && edge.id !== panel.fold && !edge.dart) edge.allowance = widths[index];
  });
}

export function pieceToPanel(
  piece: TracedPiece,
  id: string,
  makeRule: RuleMaker,
  warn: (text: string) => void,
): Panel {
  const boundary = pointsOf(piece.boundary);
  const tolerance = Math.max(
    1e-6,
    Math.min(TOLERANCE, (0.003 * areaOf(boundary)) / curveLength(ring(boundary))),
  );
  let count = 0;
  const fit = (trace: Trace, within = tolerance): Edge[] =>
    fitEdges(
      trace,
      { distance: within, area: (AREA_TOLERANCE / 3) * areaOf(boundary) },
      () => `e${++count}`,
      makeRule,
    );

  const outlined = (trace: Trace): Panel => {
    count = 0;
    const half = piece.mirror && halved(trace, piece.mirror);
    const outline = fit(half?.trace ?? trace);
    const fold = half && outline.find(({ start }) => distance(start as Point, half.foldStart) === 0)?.id;
    return { id, name: piece.name, outline, ...(fold && { fold }) };
  };

  const lines = [...piece.lines];
  let panel = outlined(piece.sewingLine ?? piece.boundary);
  if (piece.allowances?.length) {
    const cut = piece.allowances.map((trace) =>
      trace.closed ? ring(pointsOf(trace)).points : pointsOf(trace),
    );
    setAllowances(panel, measureAllowances(drawn(panel), cut));
  } else if (piece.sewingLine) {
    for (const index of findDarts(drawn(panel), boundary)) panel.outline[index].dart = true;
    setAllowances(panel, measureAllowances(drawn(panel), [ring(boundary).points]));
    matchCorners(drawn(panel), boundary).forEach(
      (corner, index) => corner && (panel.outline[index].corner = corner),
    );
    if (Math.abs(areaOf(cutLine(drawn(panel))) / areaOf(boundary) - 1) > AREA_TOLERANCE) {
      warn(
        `${piece.name}: its allowance is uneven, so the cut line is its outline and the sewing line an internal line.`,
      );
      lines.push(piece.sewingLine);
      panel = outlined(piece.boundary);
    }
  }
  if (piece.mirror && !panel.fold)
    lines.push({ vertices: piece.mirror.map((at) => ({ at })), closed: false });
  addNotches(panel, piece.notches);

  const line = (trace: Trace): Line => {
    const edges = fit(trace, TOLERANCE);
    if (trace.closed) return { edges, end: edges[0].start, endRule: edges[0].rule };
    const last = trace.vertices.at(-1)!;
    return { edges, end: last.at, endRule: ruleFor(last, makeRule) };
  };
  if (piece.holes.length) panel.holes = piece.holes.map((hole) => fit(hole));
  if (lines.length) panel.lines = lines.map(line);
  if (piece.drills.length)
    panel.drills = piece.drills.map((drill) => ({ at: drill.at, rule: ruleFor(drill, makeRule) }));
  if (piece.labels.length) panel.labels = piece.labels;
  if (piece.grain) panel.grain = Number((heading(...piece.grain) - Math.PI / 2).toFixed(6));
  if (piece.quantity && piece.quantity > 1) panel.quantity = piece.quantity;
  if (piece.pair) panel.pair = true;
  if (piece.material) panel.material = piece.material;
  return panel;
}
