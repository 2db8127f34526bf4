import { Box3, Matrix4, Vector3 } from 'three';
import type { Vector } from '../../geometry/mesh';
import type { Scalp } from '../scalp';
import { directionOf, pointOn } from '../short/on-scalp';
import { regionCover } from '../short/short-styles';
import { polygonAt } from '../grid';
import { strandCount, type Strands } from '../strands';

/** Where a file's strands go on a head. */
export interface Placement {
  /** The place among the strands that goes to the head's centre. */
  pivot: Vector;
  scale: number;
  /** About the vertical. */
  turn: number;
  offset: Vector;
}

const PROBES = 400;
const ROUNDS = 40;
/** Roots that lie this near to the skin, on average, were grown on this very head. */
const IN_PLACE = 0.0015;

export function matrixFor({ pivot, scale, turn, offset }: Placement, { centre }: Scalp): Matrix4 {
  return new Matrix4()
    .makeRotationY(turn)
    .scale(new Vector3(scale, scale, scale))
    .setPosition(new Vector3(...centre).add(new Vector3(...offset)))
    .multiply(new Matrix4().makeTranslation(-pivot[0], -pivot[1], -pivot[2]));
}

const meanOf = (points: Vector3[]): Vector3 =>
  points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);

/** Puts the roots on the scalp, by iterated closest points from each of the four ways that the file's head may face. */
export function fitStrands(strands: Strands, scalp: Scalp): Placement {
  const count = strandCount(strands);
  const probes = Math.min(PROBES, count);
  const roots = Array.from({ length: probes }, (_, probe) =>
    new Vector3().fromArray(strands.positions, 3 * strands.starts[Math.floor((probe * count) / probes)]),
  );
  const onSkin = (point: Vector3): Vector3 => pointOn(scalp, directionOf(scalp, point));
  const inPlace: Placement = { pivot: scalp.centre, scale: 1, turn: 0, offset: [0, 0, 0] };
  if (roots.reduce((sum, root) => sum + root.distanceTo(onSkin(root)), 0) / probes < IN_PLACE) return inPlace;

  const cover = regionCover('scalp');
  const hairy = [...cover.keys()].filter((polygon) => cover[polygon] > 0.5);
  const places = hairy.map((polygon) => new Vector3().fromArray(scalp.centres, 3 * polygon));
  // A root that lands on the face or the neck is drawn to the hairline.
  const onScalp = (point: Vector3): Vector3 =>
    cover[polygonAt(directionOf(scalp, point).toArray())]
      ? onSkin(point)
      : places.reduce((best, place) =>
          place.distanceToSquared(point) < best.distanceToSquared(point) ? place : best,
        );
  const [from, to] = [roots, places].map((points) => new Box3().setFromPoints(points));
  const sizeOf = (box: Box3): number => Math.max(...box.getSize(new Vector3()));
  const usualScale = sizeOf(from) > 1e-6 ? sizeOf(to) / sizeOf(from) : 1;
  const topOf = (box: Box3): Vector3 => box.getCenter(new Vector3()).setY(box.max.y);
  const middle = meanOf(roots);

  const fits = [0, 2, 1, -1].map((quarters) => {
    const turn = (quarters * Math.PI) / 2;
    const spokes = roots.map((root) =>
      root
        .clone()
        .sub(middle)
        .applyAxisAngle(new Vector3(0, 1, 0), turn),
    );
    const spread = spokes.reduce((sum, spoke) => sum + spoke.lengthSq(), 0);
    let [scale, misfit] = [usualScale, 0];
    let hub = topOf(to).addScaledVector(topOf(new Box3().setFromPoints(spokes)), -scale);
    for (let round = 0; round < ROUNDS; round++) {
      const placed = spokes.map((spoke) => hub.clone().addScaledVector(spoke, scale));
      const targets = placed.map(onScalp);
      misfit =
        targets.reduce((sum, target, index) => sum + target.distanceToSquared(placed[index]), 0) / scale ** 2;
      hub = meanOf(targets);
      const best = targets.reduce((sum, target, index) => sum + target.dot(spokes[index]), 0) / spread;
      // Left free, the roots would shrink to a point, which fits anywhere.
      scale = Math.max(0.88 * usualScale, best || scale);
    }
    const pivot = new Vector3(...scalp.centre)
      .sub(hub)
      .divideScalar(scale)
      .applyAxisAngle(new Vector3(0, 1, 0), -turn)
      .add(middle);
    // Most files face +Z, so another way has to fit clearly better.
    return {
      misfit: misfit * (quarters ? 1.5 : 1),
      placement: { ...inPlace, pivot: pivot.toArray(), scale, turn },
    };
  });
  return fits.reduce((best, fit) => (fit.misfit < best.misfit ? fit : best)).placement;
}
