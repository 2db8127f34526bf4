import {
  crossingsOf,
  distance,
  encloses,
  nearestOn,
  pointAt,
  polyline,
  type Curve,
  type Point,
} from '../curve';
import { edgesOf } from '../paths';
import type { Panel, Pattern } from '../pattern';
import { dot, heading, inverse, meeting, minus, plus, polar, through } from '../plane';
import { placeOf, type EdgePart, type MarkPart, type NotchPart, type Part, type PointPart } from './parts';
import { draftEdges, type Piece } from './pieces';

export type Guide = NonNullable<Pattern['guides']>[number];

export interface Hit<Found extends Part = Part> {
  part: Found;
  piece: Piece;
  /** The nearest point of the part, on the page and in the panel's coordinates. */
  at: Point;
  local: Point;
}

export interface EdgeHit extends Hit<EdgePart> {
  /** Of the edge's length, from its start as drawn, on a mirrored piece too. */
  fraction: number;
  /** In the panel's coordinates. */
  curve: Curve;
  path: 'outline' | 'hole' | 'line';
}

export type Spot = PointPart | MarkPart | NotchPart;

export interface SpotPlace {
  part: Spot;
  local: Point;
  /** A Bézier's control, which lies off the curve. */
  handle?: boolean;
}

const spots = new WeakMap<Panel, SpotPlace[]>();

/** A piece's points, notches, drill holes and labels. */
export function spotsOf(piece: Piece): SpotPlace[] {
  const { numbers } = piece;
  if (spots.has(numbers)) return spots.get(numbers)!;
  const panel = numbers.id;
  const stored = (part: PointPart | MarkPart): SpotPlace => ({
    part,
    local: placeOf(numbers, part) as Point,
  });
  const list: SpotPlace[] = [
    ...edgesOf(numbers).flatMap(({ id: edge, start, controls, through: points }): SpotPlace[] => [
      { part: { kind: 'point', panel, edge }, local: start as Point },
      ...(controls ?? points ?? []).map((local, inner): SpotPlace => ({
        part: { kind: 'point', panel, edge, inner },
        local: local as Point,
        handle: controls !== undefined,
      })),
    ]),
    ...(numbers.lines ?? []).map(({ edges }) =>
      stored({ kind: 'point', panel, edge: edges.at(-1)!.id, inner: 'end' }),
    ),
    ...(numbers.drills ?? []).map((_, index) => stored({ kind: 'drill', panel, index })),
    ...(numbers.labels ?? []).map((_, index) => stored({ kind: 'label', panel, index })),
    ...draftEdges(piece).flatMap(({ id: edge, curve, notches }) =>
      notches.map((fraction, index): SpotPlace => ({
        part: { kind: 'notch', panel, edge, index },
        local: pointAt(curve, fraction),
      })),
    ),
  ];
  spots.set(numbers, list);
  return list;
}

/** Finds what lies within `reach` of a point of the page. Of pieces that overlap, the later is on top. */
export class Picker {
  /** A pair's fold has a far side that no seam can name, so it is only drawn. */
  private readonly pieces: Piece[];

  constructor(
    pieces: Piece[],
    readonly at: Point,
    readonly reach: number,
  ) {
    this.pieces = pieces.filter(({ panel, acrossFold }) => !(panel.pair && acrossFold));
  }

  spot(accepts: (spot: SpotPlace, piece: Piece) => boolean = ({ handle }) => !handle): Hit<Spot> | undefined {
    return this.nearest(
      this.pieces.flatMap((piece) => {
        const here = through(inverse(piece.frame), this.at);
        return spotsOf(piece)
          .filter((spot) => distance(spot.local, here) <= this.reach && accepts(spot, piece))
          .map(({ part, local }) => ({ part, piece, local, at: through(piece.frame, local) }));
      }),
    );
  }

  edges(): EdgeHit[] {
    return this.near().flatMap((piece) => {
      const here = through(inverse(piece.frame), this.at);
      const { loops, lines } = piece.draft;
      return [...loops, ...lines].flatMap((edges, index) =>
        edges.flatMap(({ id, curve }): EdgeHit[] => {
          const { point: local, fraction, distance: gap } = nearestOn(curve, here);
          if (gap > this.reach) return [];
          const path = index === 0 ? 'outline' : index < loops.length ? 'hole' : 'line';
          const part: EdgePart = { kind: 'edge', panel: piece.panel.id, edge: id };
          return [{ part, piece, local, at: through(piece.frame, local), fraction, curve, path }];
        }),
      );
    });
  }

  /** Of an outline, a hole or an internal line. */
  edge(accepts: (hit: EdgeHit) => boolean = () => true): EdgeHit | undefined {
    return this.nearest(this.edges().filter(accepts));
  }

  panel(): Hit<Part & { kind: 'panel' }> | undefined {
    for (const piece of this.near().reverse()) {
      const local = through(inverse(piece.frame), this.at);
      const mirrored = piece.mirrored && piece.panel.pair;
      const part = { kind: 'panel', panel: piece.panel.id, ...(mirrored && { mirrored }) } as const;
      if (encloses(piece.polygons, ...local)) return { part, piece, local, at: this.at };
    }
    return undefined;
  }

  guide(guides: Guide[] = []): number | undefined {
    const index = guides.findLastIndex((guide) => distance(footOn(guide, this.at), this.at) <= this.reach);
    return index < 0 ? undefined : index;
  }

  private near(): Piece[] {
    const { at, reach } = this;
    return this.pieces.filter(({ box }) =>
      at.every((value, axis) => value >= box.low[axis] - reach && value <= box.high[axis] + reach),
    );
  }

  private nearest<Found extends Hit>(hits: Found[]): Found | undefined {
    // Where they coincide, the drawn half wins over its reflection, and the piece that the pointer is in over another.
    const inside = hits.length > 1 ? this.panel()?.piece.panel : undefined;
    const cost = ({ at, piece }: Hit): number =>
      distance(at, this.at) + (piece.acrossFold ? 1e-6 : 0) + (piece.panel === inside ? 0 : 1e-5);
    return hits.reduce<Found | undefined>(
      (best, hit) => (best && cost(best) <= cost(hit) ? best : hit),
      undefined,
    );
  }
}

export function footOn(guide: Guide, point: Point): Point {
  const along = polar(guide.angle);
  return plus(guide.through, along, dot(minus(point, guide.through), along));
}

export interface Snap {
  at: Point;
  /** What it was drawn to. */
  to?: 'point' | 'crossing' | 'middle' | 'edge' | 'guide' | 'level' | 'angle' | 'grid';
  /** Points with which it is level or plumb. */
  inLineWith?: Point[];
}

export interface SnapOptions {
  guides?: Guide[];
  grid?: number;
  /** Points to come level or plumb with. */
  anchors?: Point[];
  /** Keeps to steps of 15° about this point. */
  raysFrom?: Point;
}

const RAY_STEP = Math.PI / 12;

export function snap(picker: Picker, { guides = [], grid, anchors = [], raysFrom }: SnapOptions): Snap {
  const { at, reach } = picker;
  const close = (point: Point): boolean => distance(point, at) <= reach;
  const spot = raysFrom ? undefined : picker.spot(({ handle, part }) => !handle && part.kind !== 'label');
  if (spot) return { at: spot.at, to: 'point' };

  const lines: (Guide & { to: Snap['to'] })[] = [
    ...guides.map((guide) => ({ ...guide, to: 'guide' as const })),
    ...anchors.flatMap((anchor) =>
      [0, Math.PI / 2].map((angle) => ({ through: anchor, angle, to: 'level' as const })),
    ),
  ]
    .filter((line) => close(footOn(line, at)))
    .sort((a, b) => distance(footOn(a, at), at) - distance(footOn(b, at), at));
  if (raysFrom) {
    const angle = Math.round(heading(raysFrom, at) / RAY_STEP) * RAY_STEP;
    lines.unshift({ through: raysFrom, angle, to: 'angle' });
  }
  const [line] = lines;
  const inLineWith = (...used: typeof lines): Point[] =>
    used.flatMap((each) => (each.to === 'guide' ? [] : [each.through]));
  const onPage = ({ piece, curve }: EdgeHit): Curve =>
    polyline(curve.points.map((point) => through(piece.frame, point)));
  const edge = picker.edge();

  if (line) {
    const [along, foot] = [polar(line.angle), footOn(line, at)];
    const stroke = polyline([plus(foot, along, -reach), plus(foot, along, reach)]);
    const crossing = edge && crossingsOf(stroke, onPage(edge))[0]?.point;
    if (crossing) return { at: crossing, to: 'crossing', inLineWith: inLineWith(line) };
    for (const other of lines.slice(1)) {
      const step = meeting(foot, along, other.through, polar(other.angle)) ?? Infinity;
      if (Math.abs(step) <= reach)
        return { at: plus(foot, along, step), to: 'crossing', inLineWith: inLineWith(line, other) };
    }
  }
  if (edge && !raysFrom) {
    const middle = through(edge.piece.frame, pointAt(edge.curve, 0.5));
    return close(middle) ? { at: middle, to: 'middle' } : { at: edge.at, to: 'edge' };
  }
  const onGrid = grid ? (at.map((value) => Math.round(value / grid) * grid) as Point) : at;
  if (line) return { at: footOn(line, onGrid), to: line.to, inLineWith: inLineWith(line) };
  return { at: onGrid, to: grid ? 'grid' : undefined };
}
