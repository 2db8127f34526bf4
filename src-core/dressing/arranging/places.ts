import { Box3, Euler, Matrix4, Vector3 } from 'three';
import type { Draft } from '../../pattern/draft';
import type { Region } from '../../pattern/pattern';
import { arrangementPoints, type ArrangementPoint } from '../../pattern/points';
import type { Figure } from './figure';

type Level = ArrangementPoint['level'];

const REGIONS: Record<Level, Region> = {
  head: 'head',
  neck: 'head',
  shoulder: 'torso',
  waistband: 'torso',
  waist: 'torso',
  leg: 'leg',
  arm: 'arm',
  wrist: 'arm',
};
/** Panels at different depths are never taken for parts of one front. The nearer ends up inside. */
const DEPTHS: Record<Level, number> = {
  head: 0.11,
  neck: 0.15,
  shoulder: 0.27,
  waistband: 0.26,
  waist: 0.25,
  leg: 0.24,
  arm: 0.06,
  wrist: 0.06,
};
const GAP = 0.012;
const LAYER_DEPTH = 0.04;

export interface Place {
  /** From the panel's own coordinates to the figure's. */
  matrix: Matrix4;
  region?: Region;
}

/** A flat panel: its points, the middle of its buttons, and for each panel that it is sewn to, the middle of that seam. */
export interface Flat {
  points: Vector3[];
  button?: Vector3;
  seams: Map<number, Vector3>;
}

/** Lays beside a panel those that are sewn to it on the same point, as the parts of a cut front are. Gives them all. */
function joinUp(
  first: number,
  { panels }: Draft,
  flats: Flat[],
  places: Place[],
): { members: Set<number>; box: Box3 } {
  const placed = (index: number, point: Vector3): Vector3 =>
    point.clone().setZ(0).applyMatrix4(places[index].matrix);
  const boxOf = (index: number): Box3 =>
    new Box3().setFromPoints(flats[index].points.map((point) => placed(index, point)));
  const spot = (index: number): string => `${panels[index].placement.point} ${panels[index].layer ?? 0}`;
  const [members, box] = [new Set([first]), boxOf(first)];
  for (const index of members) {
    for (const [other, seam] of flats[index].seams) {
      if (members.has(other) || spot(other) !== spot(first)) continue;
      const shift = placed(index, seam).sub(placed(other, flats[other].seams.get(index)!));
      const [own, next] = [boxOf(index), boxOf(other).translate(shift)];
      // Of the six ways to part the two, the shortest.
      const partings = (['x', 'y', 'z'] as const)
        .filter((axis) => own.max[axis] - own.min[axis] > 1e-4)
        .flatMap((axis) =>
          [own.max[axis] - next.min[axis] + GAP, own.min[axis] - next.max[axis] - GAP].map((by) => ({
            axis,
            by,
          })),
        );
      const { axis, by } = partings.sort((a, b) => Math.abs(a.by) - Math.abs(b.by))[0];
      shift[axis] += by;
      places[other].matrix.setPosition(shift);
      box.union(boxOf(other));
      members.add(other);
    }
  }
  return { members, box };
}

/** Where each flat panel starts. */
export function placesOf(draft: Draft, flats: Flat[], figure: Figure, stature: number): Place[] {
  const { panels } = draft;
  const places = panels.map(({ placement, flipped }): Place => {
    const { position, rotation, point, region } = placement;
    if (!point)
      return {
        matrix: new Matrix4().makeRotationFromEuler(new Euler(...rotation, 'ZYX')).setPosition(...position),
        region,
      };
    const { facing, level, side } = arrangementPoints[point];
    const normal = new Vector3(...facing).multiplyScalar(flipped ? -1 : 1);
    const up = REGIONS[level] === 'arm' ? new Vector3(-side, 0, 0) : new Vector3(0, 1, 0);
    const basis = new Matrix4().makeBasis(up.clone().cross(normal), up, normal);
    return { matrix: basis.multiply(new Matrix4().makeRotationZ(rotation[2])), region: REGIONS[level] };
  });

  const joined = new Set<number>();
  const dropped = panels.flatMap(({ placement: { point, position }, layer = 0 }, index) => {
    if (!point || joined.has(index)) return [];
    const { members, box } = joinUp(index, draft, flats, places);
    for (const member of members) joined.add(member);
    const [button] = [...members].flatMap(
      (member) => flats[member].button?.clone().applyMatrix4(places[member].matrix) ?? [],
    );
    return [{ ...arrangementPoints[point], position, layer, members, box, button }];
  });
  const height = ({ box }: (typeof dropped)[number]): number => box.max.y - box.min.y;
  // Across the middle, a yoke goes above its back. Side panels then go outside those, and cuffs beyond sleeves.
  dropped.sort(
    (a, b) =>
      Math.abs(a.side) - Math.abs(b.side) ||
      Number(a.level === 'wrist') - Number(b.level === 'wrist') ||
      (a.side ? 0 : height(a) - height(b)),
  );

  const [neck, waist] = [figure.neck.y, figure.waist].map((each) => (each * stature) / figure.stature);
  dropped.forEach((panel, index) => {
    const { level, facing, side, layer, box, button } = panel;
    const [centre, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
    const before = dropped.slice(0, index).filter((other) => other.layer === layer);
    const row = before.filter((other) => other.level === level && other.facing.join() === facing.join());
    const reach = (others: typeof dropped, least: number): number =>
      Math.max(
        least,
        ...others.flatMap((other) => [side * other.box.min.x + GAP, side * other.box.max.x + GAP]),
      );
    const target = new Vector3(...facing).multiplyScalar(DEPTHS[level]);
    if (REGIONS[level] === 'arm') {
      const sleeves = level === 'wrist' ? before.filter((other) => other.level === 'arm') : [];
      target.x = side * (reach([...row, ...sleeves], 0.13 * stature) + size.x / 2);
      target.y += neck;
    } else if (REGIONS[level] === 'head') {
      target.y = neck + GAP + size.y / 2;
      if (level === 'head') target.z = -0.025;
      else if (side) target.x = side * (reach(row, GAP / 2) + size.x / 2);
    } else {
      const top = level === 'shoulder' ? neck : level === 'waistband' ? waist + size.y + GAP : waist;
      target.y = Math.min(top, ...(side ? [] : row.map((other) => other.box.min.y - GAP))) - size.y / 2;
      if (side) target.x = button ? centre.x - button.x : side * (reach(row, GAP) + size.x / 2);
    }
    const shift = target.sub(centre).add(new Vector3(...panel.position));
    for (const member of panel.members)
      places[member].matrix.premultiply(new Matrix4().makeTranslation(shift));
    box.translate(shift);
  });

  panels.forEach(({ layer = 0 }, index) => {
    const { matrix } = places[index];
    const [normal, position] = [
      new Vector3().setFromMatrixColumn(matrix, 2),
      new Vector3().setFromMatrixPosition(matrix),
    ];
    if (Math.abs(normal.z) > 0.99)
      matrix.setPosition(position.setZ(position.z * (1 + (LAYER_DEPTH * layer) / 0.5)));
  });
  return places;
}

/** Where a point is shown: just off the body. */
export function pointPosition({ level, facing, side, ring }: ArrangementPoint, figure: Figure): Vector3 {
  const { neck, waist, crotch, stature } = figure;
  const outward = new Vector3(...facing);
  if (REGIONS[level] === 'arm') {
    const [shoulder, elbow, wrist] =
      figure.arm(side || 1) ??
      [0.11, 0.2, 0.28].map((x, index) =>
        new Vector3(side * x, 0.8 - 0.12 * index, 0).multiplyScalar(stature),
      );
    if (facing[1]) outward.set(side * 0.75, 0.66, 0);
    const centre =
      level === 'wrist'
        ? wrist.clone().lerp(elbow, 0.15)
        : shoulder.clone().lerp(elbow, facing[1] ? 0.4 : 0.7);
    return centre.addScaledVector(outward, figure.upperArmRadius + 0.035).add(figure.origin);
  }
  const heights = {
    head: neck.y + 0.085 * stature,
    neck: neck.y + (ring ? 0.05 : side ? 0.01 : -0.02),
    shoulder: neck.y - (side ? 0.1 : 0.08) * stature,
    waistband: waist + 0.01,
    waist: waist - (side ? 0.1 : 0.08) * stature,
    leg: crotch - 0.1 * stature,
  };
  const position = outward.multiplyScalar(level === 'neck' ? 0.1 : level === 'head' ? 0.14 : 0.19);
  if (facing[2]) position.x = side * (level === 'neck' ? 0.04 : 0.062) * stature;
  return position.setY(heights[level as keyof typeof heights]).add(figure.origin);
}
