import { Vector3 } from 'three';
import type { Body } from '../../body/body';
import type { TriangleMesh } from '../../geometry/mesh';
import type { Draft } from '../../pattern/draft';
import type { MeshedDraft } from '../../pattern/mesher';
import { surveyFigure, type Figure } from './figure';
import { Obstacles } from './obstacles';
import { layPatches } from './patches';
import {
  boxOf,
  centreOf,
  layOut,
  pointsOf,
  raiseRelief,
  shiftPieces,
  type Layout,
  type Link,
  type Piece,
} from './pieces';
import { wrapRing } from './rings';
import { wrapSleeve } from './sleeves';
import { curveTier, findTiers, followLeg, hangTiers, liftHems, type Tier } from './trunk';

export interface Arrangement {
  positions: Float32Array;
  /** The names of panels for which no clear place was found. */
  crowded: string[];
}

const STEP = 0.008;
const FURTHEST = 0.6;

/**
 * Puts a garment's panels around a body at rest, ready to sew. The pattern's own placements say only what
 * goes where, so it may have been made for another stature, origin or angle of the arms.
 * @param layers Garments that go beneath this one.
 */
export function arrange(
  draft: Draft,
  meshed: MeshedDraft,
  spacing: number,
  body: Body,
  layers: TriangleMesh[] = [],
): Arrangement {
  const figure = surveyFigure(body);
  const origin = figure.origin.toArray();
  const local = ({ positions, triangles }: TriangleMesh): TriangleMesh => ({
    positions: positions.map((value, index) => value - origin[index % 3]),
    triangles,
  });
  // An edge cannot pass through a surface while both its ends are further from it than half its length.
  const obstacles = new Obstacles(local(body.surface()), layers.map(local), Math.max(0.009, 0.7 * spacing));
  const placedForStature = draft.placedForStature ?? figure.stature;
  const layout = layOut(draft, meshed, figure, placedForStature);
  const inRegions = (...regions: Piece['region'][]): Piece[] =>
    layout.pieces.filter(({ region }) => regions.includes(region));
  const crowded: string[] = [];
  const keep = (pieces: Piece[], clear: boolean): void => {
    for (const piece of pieces) {
      raiseRelief(piece);
      obstacles.add(piece);
    }
    if (!clear) crowded.push(...pieces.map(({ name }) => name));
  };

  for (const side of [1, -1] as const) {
    const sleeve = inRegions('arm').filter(({ points }) => centreOf(points).x * side > 0);
    if (sleeve.length) keep(sleeve, wrapSleeve(sleeve, layout.links, side, figure, obstacles));
  }

  const trunk = inRegions('torso', 'leg');
  const tiers = findTiers(trunk);
  const depths = new Map(tiers.map((tier) => [tier, Math.abs(centreOf(pointsOf(tier)).z)]));
  let rise = hangTiers(tiers, layout, figure, placedForStature);
  for (const tier of tiers) curveTier(tier, layout, obstacles);
  // Curving brings shoulder seams in over the slope of the shoulders, and changes the height of a cone.
  rise += hangTiers(tiers, layout, figure, figure.stature);
  liftHems(trunk, figure);
  for (const piece of inRegions('leg')) followLeg(piece, figure);
  // Panels that the pattern stacks, such as a pocket over a front, keep their order.
  for (const tier of tiers.sort((a, b) => depths.get(a)! - depths.get(b)!))
    keep(tier, tier[0].ring ? wrapRing(tier[0], figure, obstacles) : backOff(tier, obstacles));

  const head = inRegions('head');
  shiftPieces(head, new Vector3(0, rise, figure.neck.z));
  for (const tier of findTiers(head.filter(({ facing }) => facing))) {
    keep(tier, placeCollar(tier, layout, figure, obstacles));
  }
  for (const collar of head.filter(({ ring }) => ring)) keep([collar], wrapRing(collar, figure, obstacles));
  const hood = head.filter(({ facing, ring }) => !facing && !ring);
  if (hood.length) keep(hood, placeHood(hood, layout.links, obstacles));

  const positions = Float32Array.from(
    pointsOf(layout.all).flatMap((point) => point.add(figure.origin).toArray()),
  );
  layPatches(draft, meshed.mesh, positions);
  return { positions, crowded };
}

/** Moves a tier away from the figure's middle to the first place where it is clear. */
function backOff(tier: Tier, obstacles: Obstacles): boolean {
  const [{ facing, outward }] = tier;
  const points = pointsOf(tier);
  if (facing) {
    const { min, max } = boxOf(points);
    shiftPieces(tier, new Vector3(0, 0, facing * obstacles.clearance - (facing > 0 ? min.z : max.z)));
  }
  for (let distance = 0; distance < FURTHEST; distance += STEP) {
    const shift = outward.clone().multiplyScalar(distance);
    if (
      tier.every((piece) => obstacles.allow(piece.points, shift)) &&
      !obstacles.cover(points, shift, outward)
    ) {
      shiftPieces(tier, shift);
      return true;
    }
  }
  return false;
}

/** Every way to spend up to `count` steps on each of some directions, the shortest first. */
function stepCombinations(directions: number, count: number, step = STEP): number[][] {
  const all = Array.from({ length: count ** directions }, (_, index) =>
    Array.from({ length: directions }, (_, digit) => (Math.floor(index / count ** digit) % count) * step),
  );
  return all.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
}

/** A band across the midline is curved around the neck; a lapel stays flat, outside the front. */
function placeCollar(tier: Tier, layout: Layout, figure: Figure, obstacles: Obstacles): boolean {
  const [{ facing, outward }] = tier;
  const points = pointsOf(tier);
  if (points.some(({ x }) => Math.abs(x) < 0.02)) {
    curveTier(tier, layout, obstacles);
    const { min, max } = boxOf(points);
    shiftPieces(
      tier,
      new Vector3(0, 0, figure.neck.z + facing * obstacles.clearance - (facing > 0 ? min.z : max.z)),
    );
  }
  const shift = stepCombinations(2, 30)
    .map(([out, up]) => outward.clone().multiplyScalar(out).setY(up))
    .find((each) => tier.every((piece) => obstacles.allow(piece.points, each)));
  if (shift) shiftPieces(tier, shift);
  return shift !== undefined;
}

/** Spreads, lifts and draws back a hood until its own seams would close over the head rather than through it. */
function placeHood(hood: Piece[], links: Link[], obstacles: Obstacles): boolean {
  const own = links.filter((link) => link.pieces.every((piece) => hood.includes(piece)));
  const shiftOf = (piece: Piece, [out, up, back]: number[]): Vector3 =>
    new Vector3(0, up, -back).addScaledVector(piece.outward, out);
  const clear = (steps: number[]): boolean =>
    hood.every((piece) => obstacles.allow(piece.points, shiftOf(piece, steps)));
  const closes = (steps: number[]): boolean =>
    own.every(({ pieces: [a, b], stitches }) =>
      stitches.every(
        ([from, to]) => !obstacles.block(shiftOf(a, steps).add(from), shiftOf(b, steps).add(to)),
      ),
    );
  const tries = stepCombinations(3, 10, 2 * STEP);
  const steps = tries.find((each) => clear(each) && closes(each)) ?? tries.find(clear);
  for (const piece of steps ? hood : []) shiftPieces([piece], shiftOf(piece, steps!));
  return steps !== undefined;
}
