import { Box3, MathUtils, Vector3 } from 'three';
import { boundsOf } from '../body/vectors';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import { InputError } from '../input-error';
import { SIDES, skeletonAt } from './bones';
import type { ScanJoint } from './schema';
import { CELL, cellsBetween, Silhouette } from './silhouette';

// Lengths here are shares of stature. Where the skin shows no sign of a joint, the template's proportions stand in.

type Places = Record<string, Vector>;
type Refuse = (lack: string) => never;

const least = (values: number[], score: (value: number) => number): number =>
  values.reduce((best, value) => (score(value) < score(best) ? value : best));

/** Where the legs meet in a row, or the gap between them: its place, and its thickness over theirs. */
function partingAt(outline: Silhouette, y: number): { x: number; share: number } {
  const x = least(cellsBetween(-0.02, 0.02), (each) => outline.thickness(each, y) + 0.1 * Math.abs(each));
  const [left, right] = [0.2, -0.2].map((end) =>
    Math.max(...cellsBetween(x, end).map((each) => outline.thickness(each, y))),
  );
  return { x, share: Math.min(left, right) ? outline.thickness(x, y) / Math.min(left, right) : 1 };
}

function findLegs(outline: Silhouette, refuse: Refuse): Places {
  const apart = cellsBetween(0.06, 0.3).filter((y) => partingAt(outline, y).share < 0.6);
  if (apart.length < 0.05 / CELL) refuse('two legs');
  const crotch = cellsBetween(0.4, 0.5).findLast((y) => partingAt(outline, y).share < 0.3) ?? 0.45;
  const hipHeight = MathUtils.clamp(crotch + 0.05, 0.495, 0.545);
  const places: Places = {};
  for (const [side, sign] of SIDES) {
    const middleAt = (y: number): Vector => {
      const inner = partingAt(outline, y).x;
      const outer = outline.edge(inner + sign * 0.02, sign * 0.3, y);
      const [x, z] = outline.middle(inner, outer, y) ?? refuse('two legs');
      return [x, y, z];
    };
    const halfWidth = Math.abs(outline.edge(sign * 0.04, sign * 0.2, hipHeight));
    const [, depth] = outline.middle(0, sign * halfWidth, hipHeight) ?? refuse('hips');
    const [x, , z] = middleAt(0.065);
    places[`${side}UpperLeg`] = [
      sign * MathUtils.clamp(0.52 * halfWidth, 0.045, 0.07),
      hipHeight,
      depth + 0.004,
    ];
    places[`${side}LowerLeg`] = middleAt(0.545 * hipHeight);
    places[`${side}Foot`] = [x, 0.042, z];
  }
  return places;
}

/** The ball of the foot, on the way from the ankle to the toes' middle. */
function findToes(points: Vector3[], [x, , z]: Vector, [otherX]: Vector): Vector {
  const ankle = new Vector3(x, 0, z);
  const foot = points.filter((point) => point.y < 0.03 && Math.abs(point.x - x) < Math.abs(point.x - otherX));
  const reach = foot.reduce((most, point) => Math.max(most, point.distanceTo(ankle)), 0);
  const toes = new Box3().setFromPoints(foot.filter((point) => point.distanceTo(ankle) > 0.7 * reach));
  const way = toes.isEmpty() ? new Vector3(0, 0, 1) : toes.getCenter(new Vector3()).sub(ankle).setY(0);
  return ankle
    .add(way.setLength(0.68 * reach))
    .setY(0.014)
    .toArray();
}

/** The trunk's side in each row from below the fingertips up to the armpit, which is the last. */
function flankOf(outline: Silhouette, sign: number): { x: number; y: number }[] {
  const flank: { x: number; y: number }[] = [];
  for (const y of cellsBetween(0.33, 0.755)) {
    const x = Math.abs(outline.edge(sign * 0.04, sign * 0.55, y));
    if (y > 0.68 && x > flank.at(-3)!.x + 0.012) break;
    flank.push({ x, y });
  }
  return flank;
}

/** The middles of an arm's rings round the shoulder, with how thick each is and how far along the arm. */
function centreLine(arm: Vector3[], shoulder: Vector3): { centre: Vector3; size: number; along: number }[] {
  const rings: Box3[] = [];
  for (const point of arm) {
    const nearest = Math.round(point.distanceTo(shoulder) / 0.008);
    // Rings overlap, so that those of a coarse mesh go all round.
    for (const ring of [nearest - 1, nearest, nearest + 1].filter((each) => each > 12))
      (rings[ring] ??= new Box3()).expandByPoint(point);
  }
  const line = [{ centre: shoulder, size: Infinity, along: 0 }];
  rings.forEach((ring) => {
    const centre = ring.getCenter(new Vector3());
    // Measured from well back, so that the middles' wobble does not add up.
    const earlier = line[Math.max(0, line.length - 6)];
    const size = ring.getSize(new Vector3()).length();
    line.push({ centre, size, along: earlier.along + centre.distanceTo(earlier.centre) });
  });
  return line;
}

function findArm(outline: Silhouette, points: Vector3[], sign: number, refuse: Refuse): Vector[] {
  const flank = flankOf(outline, sign);
  // Under a raised arm the flank flares, so the chest's width is taken below that.
  const x = sign * MathUtils.clamp(flank.findLast((row) => row.y < 0.72)!.x + 0.004, 0.095, 0.122);
  const top = cellsBetween(0.86, 0.74).find((y) => outline.thickness(x, y)) ?? refuse('shoulders');
  const y = top - 0.029;
  const [, z] = outline.middle(x, x + sign * 0.02, y) ?? refuse('shoulders');
  const shoulder = new Vector3(x, y, z);
  const arm = points.filter((point) => {
    const row = Math.floor((point.y - flank[0].y) / CELL);
    return row >= 0 && sign * point.x > (flank[row]?.x ?? sign * x) + 0.004;
  });
  const line = centreLine(arm, shoulder);
  const length = line.at(-1)!.along + 0.008;
  if (length < 0.27 || length > 0.55) refuse('two arms');
  const ringAt = (along: number, weigh: (ring: number) => number = () => 0): number =>
    least([...line.keys()].slice(1), (ring) => ((line[ring].along - along) / length) ** 2 + weigh(ring));
  const wrist = ringAt(0.745 * length, (ring) => 0.12 * line[ring].size);
  const elbow = ringAt(0.51 * line[wrist].along);
  return [shoulder, line[elbow].centre, line[wrist].centre].map((point) => point.toArray());
}

function findTrunk(outline: Silhouette, hipHeight: number, refuse: Refuse): Places {
  const middleAt = (y: number, halfWidth: number, behind = 0): Vector => {
    const [, z] = outline.middle(-halfWidth, halfWidth, y) ?? refuse('trunk');
    return [0, y, z - behind];
  };
  const widthAt = (y: number): number => outline.edge(0, 0.3, y) - outline.edge(0, -0.3, y);
  const narrowest = least(cellsBetween(0.835, 0.89), (y) => widthAt(y) + 3 * (y - 0.87) ** 2);
  const [neckX, neckZ] = outline.middle(-0.05, 0.05, narrowest - 0.022) ?? refuse('neck');
  const [headX, headZ] = outline.middle(-0.07, 0.07, narrowest + 0.05) ?? refuse('head');
  return {
    hips: middleAt(hipHeight + 0.008, 0.06),
    spine: middleAt(hipHeight + 0.06, 0.05, 0.015),
    chest: middleAt(0.665, 0.05, 0.015),
    upperChest: middleAt(0.75, 0.05, 0.012),
    neck: [neckX, narrowest - 0.018, neckZ],
    head: [headX, narrowest + 0.04, headZ - 0.008],
  };
}

/** The joints of a figure that stands on the floor facing +Z. Anything but a whole body is refused. */
export function findJoints({ positions, triangles }: TriangleMesh, name: string): ScanJoint[] {
  const refuse: Refuse = (lack) => {
    throw new InputError(
      name,
      `it is not a body: no ${lack} could be found on it. A scan must show a whole person, standing; a head or a bust can be imported as a mesh to sculpt`,
    );
  };
  const stature = boundsOf(positions).high[1];
  const points = Array.from({ length: positions.length / 3 }, (_, vertex) =>
    new Vector3().fromArray(positions, 3 * vertex).divideScalar(stature),
  );
  const [legs, head] = [(y: number) => y > 0.2 && y < 0.35, (y: number) => y > 0.93].map((isIn) =>
    new Box3().setFromPoints(points.filter(({ y }) => isIn(y))),
  );
  if (legs.isEmpty() || legs.max.z - legs.min.z > 0.25) refuse('legs');
  const midline = legs.getCenter(new Vector3()).lerp(head.getCenter(new Vector3()), 0.3).x;
  const scaled = new Float32Array(positions.length);
  points.forEach((point, vertex) => point.setX(point.x - midline).toArray(scaled, 3 * vertex));
  const outline = new Silhouette({ positions: scaled, triangles });

  const places = findLegs(outline, refuse);
  Object.assign(places, findTrunk(outline, places.leftUpperLeg[1], refuse));
  for (const [side, sign] of SIDES) {
    const [shoulder, elbow, wrist] = findArm(outline, points, sign, refuse);
    Object.assign(places, {
      [`${side}Shoulder`]: [sign * 0.015, shoulder[1] + 0.012, (shoulder[2] + places.neck[2]) / 2 + 0.006],
      [`${side}UpperArm`]: shoulder,
      [`${side}LowerArm`]: elbow,
      [`${side}Hand`]: wrist,
      [`${side}Toes`]: findToes(points, places[`${side}Foot`], places[sign > 0 ? 'rightFoot' : 'leftFoot']),
    });
  }
  for (const [joint, [x, y, z]] of Object.entries(places))
    places[joint] = [(x + midline) * stature, y * stature, z * stature];
  return skeletonAt(places, stature);
}
