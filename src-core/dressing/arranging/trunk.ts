import { MathUtils, Vector3 } from 'three';
import type { Figure } from './figure';
import type { Obstacles } from './obstacles';
import { boxOf, centreOf, isLevel, joinsFrontToBack, middles, pointsOf, shiftPieces } from './pieces';
import type { Layout, Link, Piece } from './pieces';

/** Pieces that move as one, such as a left and a right front. */
export type Tier = Piece[];

/** How far around the figure a tier may be curved to either side, so that its side seams close under the arms. */
const WRAPS = [70, 60, 50, 40, 25].map(MathUtils.degToRad);
const LEAST_FLARE = MathUtils.degToRad(6);
/** A skirt that flares by more than the first would start as a disc, through the arms. */
const [FLUTED_FLARE, MOST_FLARE] = [70, 92].map(MathUtils.degToRad);
const FLUTED_SLOPE = MathUtils.degToRad(32);
/** Between the middle of a panel and its side seam. */
const FLUTES = 2.5;
/** Left between a tier and the one that hangs from it. */
const GAP = 0.02;

export function findTiers(pieces: Piece[]): Tier[] {
  const sideBySide = (a: Piece, b: Piece): boolean => {
    const [one, other] = [boxOf(a.points), boxOf(b.points)];
    const shared = Math.min(one.max.y, other.max.y) - Math.max(one.min.y, other.min.y);
    const shorter = Math.min(one.max.y - one.min.y, other.max.y - other.min.y);
    const level = Math.abs(one.min.z - other.min.z) < 0.005;
    return a.facing !== 0 && a.facing === b.facing && a.region === b.region && level && shared > shorter / 2;
  };
  let tiers: Tier[] = [];
  for (const piece of pieces) {
    const joined = tiers.filter((tier) => tier.some((other) => sideBySide(piece, other)));
    tiers = [...tiers.filter((tier) => !joined.includes(tier)), [...joined.flat(), piece]];
  }
  return tiers;
}

/** Curves a flat tier as far as it can go while its side seams still pass beside the body. */
export function curveTier(tier: Tier, layout: Layout, obstacles: Obstacles): void {
  const [{ facing, region }] = tier;
  if (!facing) return;
  const points = pointsOf(tier);
  const sides = layout.links
    .filter((link) => joinsFrontToBack(link) && ![...layout.shoulders, ...layout.inseams].includes(link))
    .flatMap(({ pieces, stitches }) =>
      pieces.flatMap((piece, end) => (tier.includes(piece) ? stitches.map((stitch) => stitch[end]) : [])),
    )
    .sort((a, b) => b.y - a.y);
  // The side seams of a full circle are level.
  const spread = boxOf(sides).getSize(new Vector3());
  if (spread.y < 0.1 * spread.x) sides.sort((a, b) => Math.abs(a.x) - Math.abs(b.x));
  const [top, hem] = [sides.at(0), sides.at(-1)];
  const flare =
    top && hem && region === 'torso' && top.y > boxOf(points).max.y - 0.12
      ? Math.atan2(Math.abs(hem.x) - Math.abs(top.x), top.y - hem.y)
      : 0;
  if (flare > MOST_FLARE) return;

  const reach = Math.max(...(sides.length ? sides : points).map(({ x }) => Math.abs(x)));
  const rolls = WRAPS.slice(region === 'leg' ? 2 : 0).map((wrap) =>
    flare < LEAST_FLARE
      ? cylinder(reach / wrap)
      : (flare < FLUTED_FLARE ? cone : flutedCone)(top!, flare, wrap),
  );
  const blocked = rolls.map(
    (roll) => sides.map(roll).filter((end) => obstacles.block(end.clone().setZ(0.3), end.setZ(-0.3))).length,
  );
  const roll = rolls[blocked.findIndex((count) => count <= Math.min(...blocked) + 1)];
  for (const point of points) point.copy(roll(point)).z *= facing;
}

/** Takes a flat point onto a surface around the upright axis, without stretching the cloth. */
type Roll = (point: Vector3) => Vector3;

function cylinder(radius: number): Roll {
  return ({ x, y }) => new Vector3(radius * Math.sin(x / radius), y, radius * Math.cos(x / radius));
}

/** The side seams, flaring down from `top`, meet at the apex; the cone takes their angle to that of the wrap. */
function cone(top: Vector3, flare: number, wrap: number): Roll {
  const apex = top.y + Math.abs(top.x) / Math.tan(flare);
  const sine = flare / Math.max(wrap, Math.min(flare * 1.3, Math.PI / 2.1));
  const cosine = Math.sqrt(1 - sine * sine);
  const tip = top.y + Math.hypot(top.x, apex - top.y) * cosine;
  return ({ x, y }) => {
    const slant = Math.hypot(x, apex - y);
    const angle = Math.atan2(x, apex - y) / sine;
    return new Vector3(slant * sine * Math.sin(angle), tip - slant * cosine, slant * sine * Math.cos(angle));
  };
}

/** A steeper cone than the cloth would make, with the width that is left over taken up in flutes. */
function flutedCone(top: Vector3, flare: number, wrap: number): Roll {
  const apex = top.y + Math.abs(top.x) / Math.tan(flare);
  const waist = Math.hypot(top.x, apex - top.y);
  const [sine, cosine] = [Math.sin(FLUTED_SLOPE), Math.cos(FLUTED_SLOPE)];
  return ({ x, y }) => {
    const [slant, bearing] = [Math.hypot(x, apex - y), Math.atan2(x, apex - y)];
    const radius = (waist * flare) / wrap + (slant - waist) * sine;
    // The cloth's heading swings as a sin(k s) along its arc length s, which shortens it by the Bessel function
    // J0(a) and gives it the harmonics J1 and J2. Each is cut off after the first terms of its series.
    const swing = Math.sqrt(8 * Math.max(0, 1 - Math.sqrt((radius * wrap) / (slant * flare))));
    const [phase, reach] = [
      (2 * Math.PI * FLUTES * bearing) / flare,
      (slant * flare) / (2 * Math.PI * FLUTES),
    ];
    const out = reach * swing * (1 - swing ** 2 / 8 + swing ** 4 / 192) * Math.cos(phase);
    const ahead = reach * (swing ** 2 / 8) * (1 - swing ** 2 / 12) * Math.sin(2 * phase);
    const angle = (bearing * wrap) / flare + ahead / radius;
    const across = radius + out * cosine;
    const depth = Math.sqrt(Math.max(0, (slant - waist) ** 2 - out ** 2));
    return new Vector3(
      across * Math.sin(angle),
      top.y - depth * cosine + out * sine,
      across * Math.cos(angle),
    );
  };
}

const raise = (pieces: Piece[], height: number): void => shiftPieces(pieces, new Vector3(0, height, 0));

/**
 * Sets the garment at the height from which it will hang: shoulder seams just over the shoulders, a crotch
 * just under the figure's, or else the top edge at the waist. Gives how far the bearing tiers rose.
 */
export function hangTiers(tiers: Tier[], layout: Layout, figure: Figure, placedForStature: number): number {
  if (!tiers.length) return 0;
  const { shoulders, inseams } = layout;
  const topOf = (pieces: Piece[]): number => boxOf(pointsOf(pieces)).max.y;
  const crotchRise = (): number => figure.crotch - GAP - boxOf(inseams.flatMap(middles)).max.y;
  const tiersOf = (links: Link[]): Tier[] =>
    tiers.filter((tier) => links.some((link) => link.pieces.some((piece) => tier.includes(piece))));

  const top = topOf(tiers.flat());
  let bearing = tiersOf(shoulders);
  let rise: number;
  if (shoulders.length) {
    rise = Math.max(...shoulders.flatMap(middles).map(({ x, y }) => figure.shoulderHeight(x) + 0.008 - y));
  } else {
    bearing = tiers.filter((tier) => topOf(tier) > top - 0.03);
    const scaled = (top * figure.stature) / placedForStature;
    const fromWaist = scaled < figure.waist + 0.08 * figure.stature;
    rise = (fromWaist ? figure.waist + GAP : scaled) - top;
  }
  raise(tiers.flat(), rise);
  closeGaps(tiers, bearing, layout.links);

  if (inseams.length) {
    // The crotch can never start above the figure's. Whatever hangs from the shoulders stays there.
    const lowered = shoulders.length ? tiers.filter((tier) => !bearing.includes(tier)) : tiers;
    raise(lowered.flat(), Math.min(0, crotchRise()));
  }
  return rise;
}

/** A skirt that starts far below its bodice would pull the bodice off the shoulders as the seam closes. */
function closeGaps(tiers: Tier[], bearing: Tier[], links: Link[]): void {
  const settled = new Set(bearing.flat());
  const stacked = links.filter((link) => isLevel(link) && !joinsFrontToBack(link));
  for (;;) {
    const loose = tiers.filter(([piece]) => !settled.has(piece));
    const gapsOf = (tier: Tier): number[] =>
      stacked.flatMap(({ pieces: [a, b], stitches }) => {
        const sign = +(settled.has(a) && tier.includes(b)) - +(settled.has(b) && tier.includes(a));
        return sign ? stitches.map(([from, to]) => sign * (from.y - to.y)) : [];
      });
    const next = loose.find((tier) => gapsOf(tier).length > 0);
    if (!next) return;
    const gaps = gapsOf(next);
    const hangs = centreOf(pointsOf(next)).y < centreOf(pointsOf([...settled])).y;
    // All that is still loose comes along, so that insets keep their places.
    raise(loose.flat(), hangs ? Math.min(...gaps) - GAP : Math.max(...gaps) + GAP);
    for (const piece of next) settled.add(piece);
  }
}

/** Gathers up what would start under the soles, or a trouser leg that would start over the foot. */
export function liftHems(pieces: Piece[], figure: Figure): void {
  const points = pointsOf(pieces);
  const lowest = boxOf(points).min.y;
  const limit = pieces.some(({ region }) => region === 'leg')
    ? 0.065 * figure.stature
    : 0.05 * figure.stature;
  if (lowest >= limit) return;
  const scale = (figure.crotch - limit) / (figure.crotch - lowest);
  for (const point of points) {
    if (point.y < figure.crotch) point.y = figure.crotch - (figure.crotch - point.y) * scale;
  }
}

/** Below the crotch, slides a trouser panel sideways to lie before or behind its leg, however the legs stand. */
export function followLeg({ points }: Piece, figure: Figure): void {
  const side = centreOf(points).x > 0 ? 1 : -1;
  const leg = figure.leg(side);
  const { min, max } = boxOf(points);
  if (!leg || min.y > figure.crotch - 0.1) return;
  const [hip, knee, ankle] = leg;
  const slideAt = (height: number): number => {
    const row = boxOf(points.filter(({ y }) => Math.abs(y - height) < 0.04));
    const joint = height > knee.y ? hip : ankle;
    const legX = MathUtils.mapLinear(height, knee.y, joint.y, knee.x, joint.x);
    const room = Math.min(side * row.min.x, side * row.max.x) - 0.012;
    return side * Math.max(side * (legX - (row.min.x + row.max.x) / 2), -room);
  };
  const middle = MathUtils.clamp(knee.y, min.y + 0.01, max.y);
  const [atKnee, atHem] = [slideAt(middle), slideAt(min.y)];
  // A cuff has no crotch of its own, and slides whole.
  const atCrotch = max.y < figure.crotch - 0.1 ? atKnee : 0;
  for (const point of points) {
    point.x +=
      point.y < middle
        ? MathUtils.mapLinear(point.y, middle, min.y, atKnee, atHem)
        : MathUtils.mapLinear(Math.min(point.y, figure.crotch), figure.crotch, middle, atCrotch, atKnee);
  }
}
