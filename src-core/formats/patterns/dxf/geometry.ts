import { Vector4 } from 'three';
import { calcBSplinePoint } from 'three/examples/jsm/curves/NURBSUtils.js';
import { InputError } from '../../../input-error';
import type { Point } from '../../../pattern/curve';
import {
  composed,
  leftOf,
  MIRROR,
  plus,
  polar,
  rotation,
  scaled,
  shift,
  type Frame,
} from '../../../pattern/plane';
import { budgetOf, checkLimit } from '../../limits';
import { curveVertices, placedTrace, type Trace } from '../trace';
import { blockKeyOf, type DxfFile, type Entity } from './entities';

const DEGREE = Math.PI / 180;
const CURVE_STEPS = 24;
/** AutoCAD's highest. */
const HIGHEST_DEGREE = 25;

/** An entity with its shape in metres. A point or a text has one vertex. */
export interface Drawn {
  entity: Entity;
  trace: Trace;
}

const pointOf = (entity: Entity, offset = 0): Point => [
  entity.number(10 + offset),
  entity.number(20 + offset),
];

function pointsIn(entity: Entity, code: number): Point[] {
  const ys = entity.numbers(code + 10);
  return entity.numbers(code).map((x, index) => [x, ys[index] ?? 0]);
}

function bulged(points: { at: Point; bulge: number }[], closed: boolean): Trace {
  const vertices = points.flatMap(({ at, bulge }, index) => {
    const next = points[index + 1] ?? (closed ? points[0] : undefined);
    return bulge && next ? curveVertices(at, { end: next.at, bulge }) : { at };
  });
  return { vertices, closed };
}

function sampled(count: number, at: (share: number) => Point): Trace {
  const vertices = Array.from({ length: count + 1 }, (_, step) => ({
    at: at(step / count),
    corner: step % count ? false : undefined,
  }));
  return { vertices, closed: false };
}

function splineOf(entity: Entity): Trace {
  const [controls, knots, weights] = [pointsIn(entity, 10), entity.numbers(40), entity.numbers(41)];
  const degree = entity.number(71, 3);
  if (!controls.length) return { vertices: pointsIn(entity, 11).map((at) => ({ at })), closed: false };
  if (
    !Number.isInteger(degree) ||
    degree < 1 ||
    degree > HIGHEST_DEGREE ||
    controls.length <= degree ||
    knots.length !== controls.length + degree + 1
  ) {
    throw new InputError(
      `${entity.fileName}: line ${entity.line}`,
      "this SPLINE's knots do not suit its control points",
    );
  }
  const points = controls.map(([x, y], index) => new Vector4(x, y, 0, weights[index] ?? 1));
  const spans = knots
    .slice(degree, controls.length + 1)
    .filter((knot, index, all) => knot !== all[index - 1]);
  const trace = sampled(Math.max(1, spans.length - 1) * CURVE_STEPS, (share) => {
    const along = share * (spans.length - 1);
    const span = Math.max(0, Math.min(Math.floor(along), spans.length - 2));
    const { x, y, w } = calcBSplinePoint(
      degree,
      knots,
      points,
      spans[span] + ((spans[span + 1] ?? spans[span]) - spans[span]) * (along - span),
    );
    return [x / w || 0, y / w || 0];
  });
  // A repeated knot can make a corner.
  trace.vertices.forEach((vertex, index) => index % CURVE_STEPS || delete vertex.corner);
  return trace;
}

function traceOf(entity: Entity): Trace | undefined {
  const closed = (): boolean => (entity.number(70) & 1) === 1;
  const centre = (): Point => pointOf(entity);
  const onCircle = (angle: number): Point => plus(centre(), polar(angle, entity.number(40)));
  switch (entity.type) {
    case 'POINT':
    case 'TEXT':
    case 'MTEXT':
      return { vertices: [{ at: pointOf(entity) }], closed: false };
    case 'LINE':
      return { vertices: [{ at: pointOf(entity) }, { at: pointOf(entity, 1) }], closed: false };
    case 'POLYLINE': {
      // A smoothed polyline also lists the frame that it was made from.
      const vertices = entity.parts.filter((vertex) => !(vertex.number(70) & 16));
      return bulged(
        vertices.map((vertex) => ({ at: pointOf(vertex), bulge: vertex.number(42) })),
        closed(),
      );
    }
    case 'LWPOLYLINE': {
      const points: { at: Point; bulge: number }[] = [];
      for (const group of entity.groups) {
        if (group[0] === 10) points.push({ at: [entity.parse(group), 0], bulge: 0 });
        else if (group[0] === 20 && points.length) points.at(-1)!.at[1] = entity.parse(group);
        else if (group[0] === 42 && points.length) points.at(-1)!.bulge = entity.parse(group);
      }
      return bulged(points, closed());
    }
    case 'CIRCLE':
      return bulged(
        [0, Math.PI].map((angle) => ({ at: onCircle(angle), bulge: 1 })),
        true,
      );
    case 'ARC': {
      const [from, to] = [entity.number(50), entity.number(51)];
      const bulge = Math.tan((((((to - from) % 360) + 360) % 360) * DEGREE) / 4);
      return bulged(
        [from, to].map((angle) => ({ at: onCircle(angle * DEGREE), bulge })),
        false,
      );
    }
    case 'ELLIPSE': {
      const [major, from, to] = [pointOf(entity, 1), entity.number(41), entity.number(42, 2 * Math.PI)];
      return sampled(4 * CURVE_STEPS, (share) => {
        const [cosine, sine] = polar(from + (to - from + (to <= from ? 2 * Math.PI : 0)) * share);
        return plus(plus(centre(), major, cosine), leftOf(major), sine * entity.number(40, 1));
      });
    }
    case 'SPLINE':
      return splineOf(entity);
    default:
      return undefined;
  }
}

/** From a block's coordinates to those in which it is inserted. */
export function insertionFrame(insert: Entity, block: Entity): Frame {
  const stretch: Frame = [insert.number(41, 1) || 1, 0, 0, insert.number(42, 1) || 1, 0, 0];
  return [rotation(insert.number(50) * DEGREE), stretch, shift(scaled(pointOf(block), -1))].reduce(
    composed,
    shift(pointOf(insert)),
  );
}

/** Gives the shapes of entities, with inserted blocks drawn in. `within` has the blocks that hold them. */
export type Draw = (entities: Entity[], frame: Frame, within?: Entity[]) => Drawn[];

/** All its drawings share one budget, since blocks that insert each other many times over would fill the memory. */
export function drawerOf(file: DxfFile, fileName: string): Draw {
  const spend = budgetOf('points', fileName);
  const draw = (entities: Entity[], frame: Frame, within: Entity[], drawn: Drawn[]): Drawn[] => {
    for (const entity of entities) {
      const block = entity.type === 'INSERT' && file.named.get(blockKeyOf(entity));
      if (block) {
        if (within.includes(block))
          throw new InputError(
            `${fileName}: line ${entity.line}`,
            `the block "${block.text(2).trim()}" is inserted in itself`,
          );
        checkLimit('nesting', within.length, fileName);
        draw(block.parts, composed(frame, insertionFrame(entity, block)), [...within, block], drawn);
      }
      const trace = traceOf(entity);
      spend(trace?.vertices.length || 1);
      if (!trace?.vertices.length) continue;
      // These three are drawn in their own plane, which a mirrored copy sees from behind.
      const behind = ['ARC', 'CIRCLE', 'LWPOLYLINE'].includes(entity.type) && entity.number(230, 1) < 0;
      const placed = placedTrace(
        trace,
        behind ? composed(frame, MIRROR) : frame,
        `${fileName}: line ${entity.line}`,
        entity.type,
      );
      checkLimit('shapes', drawn.push({ entity, trace: placed }), fileName);
    }
    return drawn;
  };
  return (entities, frame, within = []) => draw(entities, frame, within, []);
}
