import { MathUtils, Vector3 } from 'three';
import type { Figure, Side } from './figure';
import type { Obstacles } from './obstacles';
import { middles, pointsOf, type Link, type Piece } from './pieces';

/** The share of its way around the arm that a panel covers before it is sewn. */
const COVER = 0.9;
const ROW = 0.02;
const ELBOW_BLEND = 0.07;
const SLACK_STEP = 0.005;

/** A vertex of a sleeve: how far down the arm, how far around it, and the sleeve's girth there. */
interface Spot {
  point: Vector3;
  along: number;
  around: number;
  radius: number;
  /** Where the panel's middle goes: 0 on top of the arm, a quarter turn in front of it. */
  bearing: number;
}

/** Rolls one side's sleeve panels around the arm, as high and as close as they can start. False if they cannot. */
export function wrapSleeve(
  pieces: Piece[],
  links: Link[],
  side: Side,
  figure: Figure,
  obstacles: Obstacles,
): boolean {
  const joints = figure.arm(side);
  if (!joints) return obstacles.allow(pointsOf(pieces));
  const own = links.filter((link) => link.pieces.every((piece) => pieces.includes(piece)));
  const axis = sleeveAxis(own, side);
  const spots = pieces.flatMap((piece) => unroll(piece, axis, side, own));
  const first = Math.min(...spots.map(({ along }) => along));
  const length = Math.max(...spots.map(({ along }) => along)) - first;
  const arm = armPath(joints, side);

  const place = (start: number, slack: number, wristSlack: number): void => {
    // A long sleeve is pushed up the arm, so that it never starts over the hand.
    const scale = Math.min(1, (arm.length - 0.01 - start) / length);
    for (const { point, along, around, radius, bearing } of spots) {
      const down = start + (along - first) * scale;
      const taper = (Math.max(down, 0) / arm.length) ** 3;
      const least =
        obstacles.clearance +
        MathUtils.lerp(figure.upperArmRadius + slack, figure.wristRadius + wristSlack, taper);
      // A puffed sleeve is gathered in, or it would reach the ribs.
      const size = MathUtils.clamp(radius, least, least + 0.04);
      const angle = bearing + around / Math.max(size, radius);
      const { centre, top, front } = arm.at(down);
      point
        .copy(centre)
        .addScaledVector(top, size * Math.cos(angle))
        .addScaledVector(front, size * Math.sin(angle));
    }
  };
  const tries = Array.from({ length: 22 * 10 }, (_, index) => ({
    start: -0.03 + 0.01 * (index % 22),
    slack: SLACK_STEP * Math.floor(index / 22),
  })).sort((a, b) => a.start + 3 * a.slack - b.start - 3 * b.slack);
  const fits = ({ start, slack }: (typeof tries)[number], wristSlack = slack): boolean => {
    place(start, slack, wristSlack);
    return pieces.every(({ points }) => obstacles.allow(points));
  };
  const found = tries.find((each) => fits(each));
  if (!found) return fits({ start: 0.06, slack: 0.01 });
  // A cuff that took the slack which the shoulder needs would reach only half way round, and close through the arm.
  for (let wristSlack = 0; wristSlack < found.slack; wristSlack += SLACK_STEP)
    if (fits(found, wristSlack)) return true;
  return fits(found);
}

/** The direction of the arm that the pattern was placed for: that of the seams that close the sleeve. */
function sleeveAxis(links: Link[], side: Side): Vector3 {
  const axis = new Vector3();
  const outwardAndDown = new Vector3(side, -0.5, 0);
  for (const link of links.filter(({ pieces: [a, b] }) => a === b || a.facing !== b.facing)) {
    const seam = middles(link);
    const chord = seam.at(-1)!.clone().sub(seam[0]).setZ(0);
    axis.addScaledVector(chord, Math.sign(chord.dot(outwardAndDown)));
  }
  return axis.lengthSq() > 0 ? axis.normalize() : new Vector3(side, 0, 0);
}

function unroll(piece: Piece, axis: Vector3, side: Side, links: Link[]): Spot[] {
  const top = new Vector3(-axis.y * side, axis.x * side, 0);
  const bearing = Math.atan2(piece.outward.z, piece.outward.dot(top));
  const tangent = top.multiplyScalar(-Math.sin(bearing)).setZ(Math.cos(bearing));
  const flat = piece.points.map((point) => ({ point, along: point.dot(axis), around: point.dot(tangent) }));
  const tube = links.some(
    ({ pieces: [a, b], stitches }) =>
      a === piece && b === piece && stitches.every(([from, to]) => from.distanceTo(to) > 0.05),
  );

  // The cap and the slanted end of a cuff take the girth of the nearest full row.
  const start = Math.min(...flat.map(({ along }) => along));
  const end = Math.max(...flat.map(({ along }) => along));
  const rowAt = (along: number) => {
    const row = flat.filter((spot) => Math.abs(spot.along - along) < ROW).map(({ around }) => around);
    return { along, low: Math.min(...row), high: Math.max(...row) };
  };
  const rows = Array.from({ length: 16 }, (_, index) => rowAt(MathUtils.lerp(start, end, index / 15)));
  const widest = rows.reduce((best, row) => (row.high - row.low > best.high - best.low ? row : best));
  const cuff = rowAt(Math.max(widest.along, end - ROW));
  return flat.map(({ point, along, around }) => {
    const share = MathUtils.clamp(MathUtils.inverseLerp(widest.along, cuff.along, along), 0, 1);
    const [low, high] = [
      MathUtils.lerp(widest.low, cuff.low, share),
      MathUtils.lerp(widest.high, cuff.high, share),
    ];
    const radius = (high - low) / (COVER * Math.PI * (tube ? 2 : 1));
    return { point, along, around: around - (low + high) / 2, radius, bearing };
  });
}

/** The arm's axis by distance from the shoulder joint, rounded at the elbow, with a frame that does not twist. */
function armPath([shoulder, elbow, wrist]: Vector3[], side: Side) {
  const upper = elbow.clone().sub(shoulder).normalize();
  const lower = wrist.clone().sub(elbow).normalize();
  const toElbow = shoulder.distanceTo(elbow);
  const upperTop = new Vector3(-upper.y * side, upper.x * side, 0).normalize();
  return {
    length: toElbow + elbow.distanceTo(wrist),
    at(down: number): { centre: Vector3; top: Vector3; front: Vector3 } {
      const turned = MathUtils.clamp((down - toElbow + ELBOW_BLEND) / (2 * ELBOW_BLEND), 0, 1);
      const alongLower = turned < 1 ? ELBOW_BLEND * turned ** 2 : down - toElbow;
      const centre = shoulder
        .clone()
        .addScaledVector(upper, down - alongLower)
        .addScaledVector(lower, alongLower);
      const direction = upper.clone().lerp(lower, turned).normalize();
      const top = upperTop.clone().projectOnPlane(direction).normalize();
      return { centre, top, front: direction.cross(top).multiplyScalar(side) };
    },
  };
}
