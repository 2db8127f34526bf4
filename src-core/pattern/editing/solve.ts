import { InputError } from '../../input-error';
import { LARGEST_EXTENT, SMALLEST_AREA } from '../check';
import {
  between,
  bounds,
  crossingsOf,
  curveLength,
  distance,
  encloses,
  pointAt,
  signedArea,
  type Point,
} from '../curve';
import { draftPanel, loopPolygon, type DraftPanel } from '../draft';
import { edgesOf, endOf, findEdge, innerPlaces, isStraight, pathsOf, type Place } from '../paths';
import type { Dimension, Panel } from '../pattern';
import type { Scope } from '../scope';
import type { Part } from './parts';

/** Why a panel cannot be cut, and where. */
export interface Fault {
  part: Part;
  reason: string;
  /** In the panel's coordinates. */
  at: Point;
}

export interface Solution {
  /** The panel with a number for each formula. */
  numbers: Panel;
  /** As drawn: a fold stays closed. */
  draft: DraftPanel;
  /** The outline, then the holes. */
  polygons: Point[][];
  faults: Fault[];
}

const TOUCHING = 1e-5;

/** A deep copy, which also works on the drafts that commands change. */
export const copy = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

/** What is wrong with a formula, if it cannot be worked out. */
export function tryValue(scope: Scope, dimension: Dimension): { value?: number; fault?: string } {
  try {
    return { value: scope.value(dimension, '') };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const variable = /variable "(\w+)"/.exec(error.place)?.[1];
    return { fault: variable ? `in ${variable}, ${error.reason}` : error.reason };
  }
}

/**
 * Works a panel out as far as it can be. A point whose formula is bad stays where it was in the `previous` solution,
 * or else goes between its neighbours, so that it can be seen and mended.
 */
export function solvePanel(scope: Scope, panel: Panel, previous?: Solution): Solution {
  const numbers = copy(panel);
  const faults: Fault[] = [];
  const value = (dimension: Dimension, part: Part, at: Place): number | undefined => {
    const { value: result, fault } = tryValue(scope, dimension);
    if (fault) faults.push({ part, reason: `Bad formula: ${fault}`, at: at as Point });
    return result;
  };
  const fill = (place: Place, part: Part, before?: Place): void => {
    for (const axis of [0, 1]) place[axis] = value(place[axis], part, place) ?? before?.[axis] ?? NaN;
  };

  const whole: Part = { kind: 'panel', panel: panel.id };
  for (const path of pathsOf(numbers)) {
    const run: Place[] = [];
    path.edges.forEach((edge, index) => {
      const old = previous && findEdge(previous.numbers, edge.id);
      const point = { kind: 'point', panel: panel.id, edge: edge.id } as const;
      fill(edge.start, point, old?.edge.start);
      innerPlaces(edge).forEach((place, inner) =>
        fill(place, { ...point, inner }, old && innerPlaces(old.edge)[inner]),
      );
      run.push(edge.start, ...innerPlaces(edge));
      for (const key of ['bulge', 'allowance'] as const) {
        if (edge[key] !== undefined)
          edge[key] = value(edge[key], { ...point, kind: 'edge' }, edge.start) ?? 0;
      }
      if (!path.line || index < path.edges.length - 1) return;
      fill(endOf(path, index), { ...point, inner: 'end' }, old?.end);
      run.push(path.line.end);
    });
    fillGaps(run as Point[]);
  }
  const corner = numbers.outline[0].start;
  numbers.drills?.forEach(({ at }, index) => fill(at, { ...whole, kind: 'drill', index }, corner));
  numbers.labels?.forEach(({ at }, index) => fill(at, { ...whole, kind: 'label', index }, corner));
  for (const key of ['grain', 'allowance'] as const) {
    if (numbers[key] !== undefined) numbers[key] = value(numbers[key], whole, corner) ?? 0;
  }

  let draft: DraftPanel;
  try {
    draft = draftPanel(scope, numbers);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    faults.push({ part: whole, reason: `Bad formula: ${error.reason}`, at: corner as Point });
    draft = draftPanel(scope, geometryOf(numbers));
  }
  const polygons = draft.loops.map(loopPolygon);
  return { numbers, draft, polygons, faults: faults.length ? faults : shapeFaults(numbers, draft, polygons) };
}

/** Without its placement and finishes, whose formulas are not worked out here. */
function geometryOf({ id, name, outline, fold, grain }: Panel): Panel {
  const edges = outline.map(({ id, start, controls, through, bulge }) => ({
    id,
    start,
    controls,
    through,
    bulge,
  }));
  return { id, name, fold, grain, outline: edges };
}

function fillGaps(run: Point[]): void {
  for (const axis of [0, 1]) {
    const known = run.map((point) => point[axis]);
    const next = (from: number, way: number): number => {
      const steps = known.map((_, step) => known.at((from + way * step) % known.length)!);
      return steps.find((each) => !Number.isNaN(each)) ?? 0;
    };
    run.forEach((point, index) => {
      if (Number.isNaN(point[axis])) point[axis] = (next(index, 1) + next(index, -1)) / 2;
    });
  }
}

function shapeFaults(panel: Panel, draft: DraftPanel, polygons: Point[][]): Fault[] {
  const faults: Fault[] = [];
  const edges = draft.loops.flat();
  const stored = new Map(edgesOf(panel).map((edge) => [edge.id, edge]));
  const fault = (edge: string | undefined, reason: string, at: Point): void => {
    const part: Part = edge ? { kind: 'edge', panel: panel.id, edge } : { kind: 'panel', panel: panel.id };
    if (!faults.some((each) => distance(each.at, at) < TOUCHING)) faults.push({ part, reason, at });
  };

  for (const { id, curve } of edges) {
    if (stored.get(id)!.gap) fault(id, 'The outline is open here', pointAt(curve, 0.5));
    else if (curveLength(curve) <= TOUCHING) fault(id, 'This edge has no length', curve.points[0]);
    else if (id === panel.fold && !isStraight(stored.get(id)!))
      fault(id, 'A fold must be straight', pointAt(curve, 0.5));
  }
  if (faults.length) return faults;

  edges.forEach((edge, index) => {
    for (const other of edges.slice(index)) {
      const joints = [
        [edge.curve.points[0], other.curve.points.at(-1)!],
        [edge.curve.points.at(-1)!, other.curve.points[0]],
      ].filter(([a, b]) => distance(a, b) < 1e-9);
      for (const { point } of crossingsOf(edge.curve, other.curve)) {
        if (!joints.some(([joint]) => distance(joint, point) < 1e-7))
          fault(edge.id, 'The outline crosses itself', point);
      }
    }
  });
  if (faults.length) return faults;

  const [outline, ...holes] = polygons;
  const { low, high } = bounds(outline);
  const middle = between(low, high, 0.5);
  if (Math.abs(signedArea(outline)) < SMALLEST_AREA) fault(undefined, 'The outline encloses nothing', middle);
  if (Math.max(high[0] - low[0], high[1] - low[1]) > LARGEST_EXTENT)
    fault(undefined, `The panel is more than ${LARGEST_EXTENT} m across`, middle);
  holes.forEach((hole, index) => {
    const rest = polygons.filter((other) => other !== hole);
    if (!encloses(rest, ...hole[0]))
      fault(draft.loops[index + 1][0].id, 'This hole lies outside the cloth', hole[0]);
  });
  return faults;
}
