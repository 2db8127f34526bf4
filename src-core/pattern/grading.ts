import { InputError } from '../input-error';
import { between, distance, type Point } from './curve';
import { edgesOf } from './paths';
import type { Edge, Grading, Panel, Pattern } from './pattern';
import { plus } from './plane';
import { edgePlace, Scope, type Inputs } from './scope';

const STILL: Point = [0, 0];
/** An edge that spans less of an axis than this share of its chord says little about that axis. */
const LEAST_SPAN = 0.2;

/**
 * How a point on an edge moves when its ends do. Each axis is scaled alone, which keeps a curve square to
 * the centre line where it was.
 */
export function followEnds(point: Point, [start, end]: Point[], [first, last]: Point[]): Point {
  const chord: Point = [end[0] - start[0], end[1] - start[1]];
  const length = Math.hypot(...chord) || 1;
  const along = ((point[0] - start[0]) * chord[0] + (point[1] - start[1]) * chord[1]) / length ** 2;
  return [0, 1].map((axis) => {
    const share =
      Math.abs(chord[axis]) > LEAST_SPAN * length ? (point[axis] - start[axis]) / chord[axis] : along;
    return first[axis] + (last[axis] - first[axis]) * Math.min(1, Math.max(0, share));
  }) as Point;
}

/** Corners without a rule share out the movement of the ruled ones on either side, by distance. */
export function spreadAround(corners: Point[], ruled: (Point | undefined)[]): Point[] {
  const count = corners.length;
  if (!ruled.some(Boolean)) return corners.map(() => STILL);
  return corners.map((_, index) => {
    const [back, ahead] = [count - 1, 1].map((step) => {
      let [at, length] = [index, 0];
      for (; !ruled[at]; at = (at + step) % count)
        length += distance(corners[at], corners[(at + step) % count]);
      return { offset: ruled[at]!, length };
    });
    return between(back.offset, ahead.offset, back.length / (back.length + ahead.length || 1));
  });
}

/** Shepard's interpolation, so a point that lies on a corner stays on it. */
function followCorners(point: Point, corners: Point[], offsets: Point[]): Point {
  const weights = corners.map((corner) => 1 / (distance(point, corner) ** 2 + 1e-12));
  const total = weights.reduce((sum, weight) => sum + weight);
  return offsets.reduce((sum, offset, index) => plus(sum, offset, weights[index] / total), STILL);
}

function gradePanel(scope: Scope, panel: Panel, offsetOf: (rule?: string) => Point | undefined): Panel {
  const place = `panel "${panel.id}"`;
  const startOf = (edge: Edge): Point => scope.point(edge.start, edgePlace(panel.id, edge.id));
  const corners = panel.outline.map(startOf);
  const offsets = spreadAround(
    corners,
    panel.outline.map(({ rule }) => offsetOf(rule)),
  );
  const inside = (point: Point, rule?: string): Point =>
    offsetOf(rule) ?? followCorners(point, corners, offsets);

  const movePath = (edges: Edge[], points: Point[], moves: Point[]): Edge[] =>
    edges.map((edge, index) => {
      const ends = [index, (index + 1) % points.length];
      const key = edge.controls ? 'controls' : 'through';
      const rules = edge.innerRules?.length === edge[key]?.length ? edge.innerRules : undefined;
      const inner = edge[key]?.map((each, which) => {
        const point = scope.point(each, edgePlace(panel.id, edge.id));
        const followed = followEnds(
          point,
          ends.map((end) => points[end]),
          ends.map((end) => moves[end]),
        );
        return plus(plus(point, followed), offsetOf(rules?.[which]) ?? STILL);
      });
      return { ...edge, start: plus(points[index], moves[index]), ...(inner && { [key]: inner }) };
    });
  const startMoves = (edges: Edge[]): Point[] => edges.map((edge) => inside(startOf(edge), edge.rule));
  const moveMark = <Mark extends { at: Edge['start']; rule?: string }>(mark: Mark): Mark => {
    const at = scope.point(mark.at, place);
    return { ...mark, at: plus(at, inside(at, mark.rule)) };
  };

  return {
    ...panel,
    outline: movePath(panel.outline, corners, offsets),
    holes: panel.holes?.map((hole) => movePath(hole, hole.map(startOf), startMoves(hole))),
    lines: panel.lines?.map((line) => {
      const end = scope.point(line.end, place);
      const move = inside(end, line.endRule);
      const edges = movePath(
        line.edges,
        [...line.edges.map(startOf), end],
        [...startMoves(line.edges), move],
      );
      return { ...line, edges, end: plus(end, move) };
    }),
    drills: panel.drills?.map(moveMark),
    labels: panel.labels?.map(moveMark),
  };
}

/** The rule of each of a panel's points that has one. */
export function rulesOf(panel: Panel): string[] {
  return [
    ...edgesOf(panel).flatMap(({ rule, innerRules = [] }) => [rule, ...innerRules]),
    ...(panel.lines ?? []).map(({ endRule }) => endRule),
    ...(panel.drills ?? []).map(({ rule }) => rule),
  ].filter((rule) => rule !== undefined);
}

export const isGraded = (panel: Panel): boolean => rulesOf(panel).length > 0;

export function ruleOffsets({ rules }: Grading, rule: string | undefined): Point[] | undefined {
  return rule !== undefined && Object.hasOwn(rules, rule) ? rules[rule] : undefined;
}

/** A garment may name a size that has since been renamed or removed, and is then in the sample size. */
export const gradedSize = ({ sizes, sample }: Grading, wanted: string | undefined): string =>
  sizes.find((size) => size === wanted) ?? sample;

/**
 * The pattern in one of its graded sizes; any other name gives the sample size. Graded panels come as
 * numbers, so the inputs must be those that it is then drafted with.
 */
export function gradePattern(pattern: Pattern, size: string | undefined, inputs: Inputs = {}): Pattern {
  const { grading } = pattern;
  if (!grading || gradedSize(grading, size) === grading.sample) return pattern;
  const column = grading.sizes.indexOf(size!);
  const scope = new Scope(pattern, inputs);
  const panels = pattern.panels.map((panel) => {
    try {
      return isGraded(panel)
        ? gradePanel(scope, panel, (rule) => ruleOffsets(grading, rule)?.[column])
        : panel;
    } catch (error) {
      // Drafting the panel meets the same bad formula, and reports it.
      if (error instanceof InputError) return panel;
      throw error;
    }
  });
  return { ...pattern, panels };
}
