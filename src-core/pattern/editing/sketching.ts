import type { Point } from '../curve';
import type { Place } from '../paths';
import type { Dimension } from '../pattern';
import { heading, IDENTITY, minus, mirrors, scaled, through, turned, type Frame } from '../plane';
import { combine, offsetBy, stepFrom } from './algebra';
import { bulgeThrough } from './edges';
import type { Sketch } from './panels';

/** A point of a path that is being drawn on the page. */
export interface PathNode {
  at: Point;
  /** The path passes through it on a smooth curve, or on an arc, instead of turning a corner. */
  via?: 'curve' | 'arc';
  /** The Bézier control that leaves it; the one that arrives lies opposite. */
  handle?: Point;
  /** As it was typed, from the node before. */
  step?: { length: Dimension; angle: Dimension };
}

const LEVEL = 1e-7;

/**
 * A drawn path in a panel's coordinates. Typed formulas are kept, and a point that was put level or plumb with an
 * earlier one shares its formula.
 * @param toPanel From the page.
 * @param anchor Gives the place of a point that follows no other.
 */
export function sketchOf(
  nodes: PathNode[],
  closed: boolean,
  toPanel: Frame = IDENTITY,
  anchor: (point: Point) => Place = (point) => [...point],
): Sketch {
  const points = nodes.map(({ at }) => through(toPanel, at));
  const places: Place[] = [];
  nodes.forEach(({ step }, index) => {
    const [point, own] = [points[index], step && index ? undefined : anchor(points[index])];
    const shared = (axis: number): Dimension =>
      places.findLast(
        (place, other) =>
          typeof place[axis] === 'string' && Math.abs(points[other][axis] - point[axis]) < LEVEL,
      )?.[axis] ?? own![axis];
    const turn = heading([0, 0], turned(toPanel, [1, 0]));
    const angle =
      step &&
      combine(
        [
          [mirrors(toPanel) ? -1 : 1, step.angle],
          [1, turn],
        ],
        'deg',
      );
    places.push(own ? [shared(0), shared(1)] : stepFrom(places[index - 1], step!.length, angle!));
  });

  const corners = nodes.flatMap(({ via }, index) =>
    !via || index === 0 || (!closed && index === nodes.length - 1) ? [index] : [],
  );
  const control = (index: number, way: number): Place[] => {
    const { at, handle } = nodes[index];
    const offset = handle && turned(toPanel, scaled(minus(handle, at), way));
    return offset ? [[offsetBy(places[index][0], offset[0]), offsetBy(places[index][1], offset[1])]] : [];
  };
  const edges = (closed ? corners : corners.slice(0, -1)).map((from, order): Sketch['edges'][number] => {
    const next = corners[order + 1] ?? nodes.length;
    const [start, to, between] = [places[from], next % nodes.length, places.slice(from + 1, next)];
    if (between.length === 1 && nodes[from + 1].via === 'arc')
      return { start, bulge: bulgeThrough(points[from], points[from + 1], points[to]) };
    if (between.length) return { start, through: between };
    const controls = [...control(from, 1), ...control(to, -1)];
    return controls.length ? { start, controls } : { start };
  });
  return closed ? { edges } : { edges, end: places.at(-1) };
}

export function rectangleSketch(corner: Place, across: [Dimension, number], up: [Dimension, number]): Sketch {
  const right = stepFrom(corner, ...across);
  return {
    edges: [corner, right, stepFrom(right, ...up), stepFrom(corner, ...up)].map((start) => ({ start })),
  };
}

/** Four quarter arcs, anticlockwise. */
export function circleSketch(centre: Place, radius: Dimension): Sketch {
  return {
    edges: [0, 1, 2, 3].map((quarter) => ({
      start: stepFrom(centre, radius, (quarter * Math.PI) / 2),
      bulge: Math.tan(Math.PI / 8),
    })),
  };
}
