import { cutLine } from '../../pattern/allowance';
import { distance, pointAt, signedArea, nearestOn, tangentAt, type Point } from '../../pattern/curve';
import { loopPolygon, type DraftPanel } from '../../pattern/draft';
import type { Edge } from '../../pattern/pattern';
import { angleBetween, leftOf, scaled } from '../../pattern/plane';
import { reachTo, ring } from '../../pattern/polylines';

const WIDEST = 0.12;
/** A width that is this near to a whole millimetre or a sixteenth of an inch is that. */
const ROUNDING = 0.00015;
const STEPS = [0.001, 0.0254 / 16, 0.00025];
const NEAR_ENOUGH = 0.0004;

/** The width of each edge's allowance, measured square to it, out to the lines that are cut. */
export function measureAllowances({ loops: [outline] }: DraftPanel, cut: Point[][]): number[] {
  const outward = signedArea(loopPolygon(outline)) > 0 ? -1 : 1;
  return outline.map(({ curve }) => {
    const [, , median] = [0.2, 0.35, 0.5, 0.65, 0.8]
      .map((along) => reachTo(cut, pointAt(curve, along), scaled(leftOf(tangentAt(curve, along)), outward)))
      .sort((a, b) => a - b);
    const [millimetres, sixteenths, fine] = STEPS.map((step) =>
      Number((Math.round(median / step) * step).toFixed(7)),
    );
    const [round] = [millimetres, sixteenths].sort((a, b) => Math.abs(a - median) - Math.abs(b - median));
    return median > WIDEST ? 0 : Math.abs(round - median) < ROUNDING ? round : fine;
  });
}

/** The indices of the edges that are a dart's legs: they meet in a narrow point that the cut line passes over. */
export function findDarts({ loops: [outline] }: DraftPanel, cut: Point[]): number[] {
  const [winding, line] = [Math.sign(signedArea(loopPolygon(outline))), ring(cut)];
  return outline.flatMap(({ curve }, index) => {
    const next = (index + 1) % outline.length;
    const turn = winding * angleBetween(tangentAt(curve, 1), tangentAt(outline[next].curve, 0));
    const [mouth, apex] = [0, 1].map((end) => nearestOn(line, pointAt(curve, end)).distance);
    return turn < -2 && apex > 2 * mouth + 0.005 ? [index, next] : [];
  });
}

/** The furthest that either polygon strays from the other, near a point. */
function strayBetween(first: Point[], second: Point[], centre: Point, radius: number): number {
  const oneWay = (from: Point[], to: Point[]): number => {
    const line = ring(to);
    return from.reduce(
      (most, point) =>
        distance(point, centre) < radius ? Math.max(most, nearestOn(line, point).distance) : most,
      0,
    );
  };
  return Math.max(oneWay(first, second), oneWay(second, first));
}

/** Gives each edge the kind of corner with which the panel's cut line comes nearest to the file's. */
export function matchCorners(panel: DraftPanel, cut: Point[]): Edge['corner'][] {
  const [outline] = panel.loops;
  let ours = cutLine(panel);
  for (const edge of outline) {
    const stray = (line: Point[]): number =>
      [edge.curve.points[0], edge.curve.points.at(-1)!].reduce(
        (sum, end) => sum + strayBetween(line, cut, end, 3 * edge.allowance),
        0,
      );
    let least = stray(ours);
    for (const corner of ['mirror', 'square', 'bevel', 'round'] as const) {
      if (least < NEAR_ENOUGH) break;
      const before = edge.corner;
      edge.corner = corner;
      const tried = cutLine(panel);
      if (stray(tried) < least - NEAR_ENOUGH) [ours, least] = [tried, stray(tried)];
      else edge.corner = before;
    }
  }
  return outline.map(({ corner }) => corner);
}
