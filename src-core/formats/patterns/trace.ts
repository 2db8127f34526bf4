import { InputError } from '../../input-error';
import { arc, bezier, distance, type Point } from '../../pattern/curve';
import type { Edge } from '../../pattern/pattern';
import { mirrors, through, type Frame } from '../../pattern/plane';
import { checkLimit } from '../limits';
import { NearPoints } from './near-points';

export interface Vertex {
  at: Point;
  /** Whether an edge must end here (true), or should run on (false). Where absent, the shape decides. */
  corner?: boolean;
  /** The number of its grade rule in the file. */
  rule?: string;
  /** Where it lies in each size. */
  sizes?: Point[];
  /** The exact curve that starts here, and the place where that ends. */
  curve?: { end: Point; controls?: Point[]; bulge?: number };
}

/** A line from a file, as points close enough to stand for its curves. A closed one does not repeat its first. */
export interface Trace {
  vertices: Vertex[];
  closed: boolean;
}

/** One piece as a file draws it, in metres with Y up. */
export interface TracedPiece {
  name: string;
  /** What is cut, or else the one outline that the file has. */
  boundary: Trace;
  sewingLine?: Trace;
  /** Lines outside the boundary that show allowances for some of its edges. */
  allowances?: Trace[];
  holes: Trace[];
  lines: Trace[];
  notches: { at: Point; kind?: Edge['notchKind'] }[];
  drills: Vertex[];
  labels: { at: Point; text: string; angle?: number; height?: number }[];
  grain?: [Point, Point];
  mirror?: [Point, Point];
  quantity?: number;
  pair?: boolean;
  material?: string;
}

export function tracedPiece(name: string, boundary: Trace): TracedPiece {
  return { name, boundary, holes: [], lines: [], notches: [], drills: [], labels: [] };
}

export const pointsOf = ({ vertices }: Trace): Point[] => vertices.map(({ at }) => at);

export const endsOf = ({ vertices }: Trace): [Point, Point] => [vertices[0].at, vertices.at(-1)!.at];

/** The vertices of a curve, without its end. */
export function curveVertices(start: Point, curve: NonNullable<Vertex['curve']>): Vertex[] {
  const { points } = curve.controls
    ? bezier(start, curve.controls, curve.end)
    : arc(start, curve.bulge ?? 0, curve.end);
  return [{ at: start, curve }, ...points.slice(1, -1).map((at) => ({ at, corner: false }))];
}

function movedVertex({ at, sizes, curve, ...rest }: Vertex, frame: Frame): Vertex {
  const move = (point: Point): Point => through(frame, point);
  return {
    ...rest,
    at: move(at),
    sizes: sizes?.map(move),
    curve: curve && {
      end: move(curve.end),
      controls: curve.controls?.map(move),
      bulge: curve.bulge && (mirrors(frame) ? -curve.bulge : curve.bulge),
    },
  };
}

function movedTrace({ vertices, closed }: Trace, frame: Frame): Trace {
  return { closed, vertices: vertices.map((vertex) => movedVertex(vertex, frame)) };
}

/** A line of a file in its place, if it is one that a pattern could have. */
export function placedTrace(trace: Trace, frame: Frame, place: string, kind: string): Trace {
  checkLimit('linePoints', trace.vertices.length, place);
  const moved = movedTrace(trace, frame);
  if (moved.vertices.every(({ at }) => Math.abs(at[0]) + Math.abs(at[1]) < 1e9)) return moved;
  throw new InputError(place, `this ${kind} lies impossibly far away`);
}

export function movedPiece(piece: TracedPiece, frame: Frame): TracedPiece {
  const trace = (each: Trace): Trace => movedTrace(each, frame);
  const line = (ends?: [Point, Point]) =>
    ends?.map((end) => through(frame, end)) as [Point, Point] | undefined;
  return {
    ...piece,
    boundary: trace(piece.boundary),
    sewingLine: piece.sewingLine && trace(piece.sewingLine),
    allowances: piece.allowances?.map(trace),
    holes: piece.holes.map(trace),
    lines: piece.lines.map(trace),
    notches: piece.notches.map((notch) => ({ ...notch, at: through(frame, notch.at) })),
    drills: piece.drills.map((drill) => movedVertex(drill, frame)),
    labels: piece.labels.map((label) => ({
      ...label,
      at: through(frame, label.at),
      angle: (label.angle ?? 0) + Math.atan2(frame[1], frame[0]),
    })),
    grain: line(piece.grain),
    mirror: line(piece.mirror),
  };
}

/** Adds vertices to a line, without repeated points. True if it then ends where it began, and has lost that end. */
function extend(kept: Vertex[], vertices: Vertex[], gap: number, meeting = gap): boolean {
  for (const vertex of vertices) {
    const last = kept.at(-1);
    if (!last || distance(last.at, vertex.at) > gap / 20) kept.push(vertex);
    else kept[kept.length - 1] = { ...last, ...vertex };
  }
  const meets = kept.length > 3 && distance(kept[0].at, kept.at(-1)!.at) <= meeting;
  if (meets) kept.pop();
  return meets;
}

/** Drops repeated points, and closes a line that ends where it began. */
export function tidied({ vertices, closed }: Trace, gap: number): Trace {
  const kept: Vertex[] = [];
  const meets = extend(kept, vertices, gap, closed ? gap / 20 : gap);
  return { vertices: kept, closed: closed || meets };
}

/** Joins open lines that meet end to end, in any order and either way round. */
export function chained(traces: Trace[], gap: number): Trace[] {
  const lines = traces.map((trace) => tidied(trace, gap)).filter(({ vertices }) => vertices.length > 1);
  const ends = new NearPoints(
    lines.flatMap((line) =>
      line.closed ? [] : endsOf(line).map((at, side) => ({ at, line, backwards: side > 0 })),
    ),
    gap,
  );
  const waiting = new Set(lines);
  const chains: Trace[] = [];
  for (let chain of waiting) {
    waiting.delete(chain);
    for (const turned of [false, true]) {
      // The second pass grows the chain from its other end.
      if (turned && !chain.closed) chain = reversed(chain);
      while (!chain.closed) {
        const next = ends.nearest(endsOf(chain)[1], ({ line }) => waiting.has(line));
        if (!next) break;
        waiting.delete(next.line);
        chain.vertices.pop();
        chain.closed = extend(
          chain.vertices,
          (next.backwards ? reversed(next.line) : next.line).vertices,
          gap,
        );
      }
      if (turned && !chain.closed) chain = reversed(chain);
    }
    chains.push(chain);
  }
  return chains;
}

function reversed({ vertices, closed }: Trace): Trace {
  const backwards = new Map(
    vertices.flatMap(({ at, curve }) =>
      curve
        ? [
            [
              String(curve.end),
              { end: at, controls: curve.controls?.toReversed(), bulge: curve.bulge && -curve.bulge },
            ] as const,
          ]
        : [],
    ),
  );
  return {
    closed,
    vertices: vertices.toReversed().map((vertex) => ({ ...vertex, curve: backwards.get(String(vertex.at)) })),
  };
}
