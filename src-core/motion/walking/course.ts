import { CatmullRomCurve3, MathUtils, Vector3 } from 'three';
import { wrapAngle } from '../../geometry/wrap-angle';
import type { Footing } from '../posture';
import type { Walk } from './schema';

/** In radians a second: a right angle in two steps. */
const TURN_RATE = 1.5;
const ACCELERATION = 1.2;
/** The path is followed in pieces of about this many metres. */
const PIECE = 0.05;
const KNOT_SPACING = 0.14;
/** The rounding of a corner reaches this many seconds to either side. */
const ROUNDING = 2 * KNOT_SPACING;
/** The weight goes onto one leg for this long before the other lifts. */
export const WEIGHT_SHIFT = 0.25;

type Station = Footing & { time: number };

/** A smooth line from the figure through the path's points. */
export function pathLine({ x, z }: Pick<Footing, 'x' | 'z'>, path: Walk['path']): Vector3[] {
  const points = [new Vector3(x, 0, z)];
  for (const point of path.map(([px, pz]) => new Vector3(px, 0, pz)))
    if (point.distanceTo(points.at(-1)!) > PIECE) points.push(point);
  if (points.length < 2) return points;
  const curve = new CatmullRomCurve3(points, false, 'centripetal');
  curve.arcLengthDivisions = 40 * points.length;
  return curve.getSpacedPoints(Math.ceil(curve.getLength() / PIECE));
}

/** When each point of the line is passed, as fast as its bends and the walk's ends allow. */
function timeLine(line: Vector3[], heading: number, { speed, starts, stops }: Walk): Station[] {
  const stations = line.map(({ x, z }, index): Station => {
    const way = (line[index + 1] ?? line[index]).clone().sub(line[index - 1] ?? line[index]);
    if (way.lengthSq()) heading += wrapAngle(Math.atan2(way.x, way.z) - heading);
    return { x, z, heading, time: 0 };
  });
  const pieces = line.slice(1).map((point, index) => ({
    length: point.distanceTo(line[index]),
    turning: Math.abs(stations[index + 1].heading - stations[index].heading) / TURN_RATE,
  }));
  const speeds = [
    starts ? 0 : speed,
    ...pieces.map(({ length, turning }) => Math.min(speed, length / turning || speed)),
  ];
  if (stops) speeds[pieces.length] = 0;
  const reachable = (from: number, piece: number): number =>
    Math.sqrt(speeds[from] ** 2 + 2 * ACCELERATION * pieces[piece].length);
  for (let i = 1; i < speeds.length; i++) speeds[i] = Math.min(speeds[i], reachable(i - 1, i - 1));
  for (let i = speeds.length - 2; i >= 0; i--) speeds[i] = Math.min(speeds[i], reachable(i + 1, i));
  pieces.forEach(({ length, turning }, index) => {
    const mean = Math.max((speeds[index] + speeds[index + 1]) / 2, 0.1);
    stations[index + 1].time = stations[index].time + Math.max(length / mean, turning);
  });
  return stations;
}

function between(from: Footing, to: Footing, share: number): Footing {
  const [x, z, heading] = (['x', 'z', 'heading'] as const).map((key) =>
    MathUtils.lerp(from[key], to[key], share),
  );
  return { x, z, heading };
}

/** The last of some things in the order of their times whose time has come; the first, if none's has. */
export function indexAt(timed: readonly { time: number }[], time: number): number {
  let [low, high] = [0, timed.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (timed[middle].time <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** Where a walker is and faces at each moment, without the sway of the steps. */
export class Course {
  /** When the walker has arrived. */
  readonly duration: number;
  /** The turn that it sets out with, to the left. */
  readonly firstTurn: number;
  private readonly stations: Station[];
  private readonly knots = new Map<number, Footing>();
  private readonly delay: number;
  private readonly lastTurn: number;

  constructor(
    start: Footing,
    private readonly walk: Walk,
  ) {
    this.stations = timeLine(pathLine(start, walk.path), start.heading, walk);
    const last = this.stations.at(-1)!;
    this.firstTurn = walk.starts ? this.stations[0].heading - start.heading : 0;
    this.lastTurn = walk.stops ? wrapAngle((walk.facing ?? last.heading) - last.heading) : 0;
    // The last of a turn on the spot goes into the first step, and the first of one into the last.
    const onTheSpot = (turn: number): number => Math.max(0, Math.abs(turn) / TURN_RATE - 0.5);
    this.delay = walk.starts ? ROUNDING + onTheSpot(this.firstTurn) : 0;
    const ending = last.time ? onTheSpot(this.lastTurn) : Math.abs(this.lastTurn) / TURN_RATE;
    this.duration = this.delay + last.time + ending + (walk.stops ? ROUNDING : 0);
  }

  /** A cubic B-spline over evenly timed samples, which rounds the corners in speed and heading. */
  at(time: number): Footing {
    const knot = Math.floor(time / KNOT_SPACING);
    const t = time / KNOT_SPACING - knot;
    const weights = [(1 - t) ** 3, 4 - 6 * t ** 2 + 3 * t ** 3, 1 + 3 * (t + t ** 2 - t ** 3), t ** 3];
    const sum = { x: 0, z: 0, heading: 0 };
    weights.forEach((weight, offset) => {
      const index = knot + offset - 1;
      if (!this.knots.has(index)) this.knots.set(index, this.unrounded(index * KNOT_SPACING));
      const { x, z, heading } = this.knots.get(index)!;
      sum.x += (weight * x) / 6;
      sum.z += (weight * z) / 6;
      sum.heading += (weight * heading) / 6;
    });
    return sum;
  }

  speedAt(time: number): number {
    const [before, after] = [this.at(time - 0.1), this.at(time + 0.1)];
    return Math.hypot(after.x - before.x, after.z - before.z) / 0.2;
  }

  private unrounded(time: number): Footing {
    const { stations, walk, firstTurn, lastTurn } = this;
    const along = time - this.delay;
    const index = Math.min(indexAt(stations, along), Math.max(0, stations.length - 2));
    const [from, to = from] = [stations[index], stations[index + 1]];
    const share = to === from ? 0 : (along - from.time) / (to.time - from.time);
    const footing = between(from, to, MathUtils.clamp(share, 0, 1));
    // A walk that does not start or stop comes from afar, and goes on.
    if (share < 0 ? !walk.starts : !walk.stops)
      Object.assign(footing, between(from, to, share), { heading: footing.heading });
    const done = (turn: number, seconds: number): number =>
      MathUtils.clamp((seconds * TURN_RATE) / Math.abs(turn) || 0, 0, 1);
    footing.heading += lastTurn * (1 - done(lastTurn, this.duration - ROUNDING - time));
    footing.heading -= firstTurn * (1 - done(firstTurn, time - ROUNDING));
    return footing;
  }
}
