import { Line3, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { planarHull } from '../../geometry/section';
import { GRAVITY } from '../../gravity';
import type { Clip } from '../clip';
import { massShares } from '../ik/goal';
import type { Rig } from '../rig';
import { plantedFrames, type Contacts } from './contacts';
import { ALL_BUT_FINGERS, Cursor } from './cursor';
import { fitVectors, type Smoothness } from './curves';
import { pointOn, solesOf } from './sole';

/** Paths are smoothed before they are differentiated, and so are judged up to about 3 Hz. */
export const pathSmoothing = ({ frameTime }: Clip): Smoothness => ({ stiffness: 0.05 / frameTime });

/** May move the joints of a frame before they are looked at. */
export type Adjustment = (placed: PosedJoint[], frame: number) => void;

/** The edges of the hull of the planted soles' prints. In flight there are none. */
export type Support = Line3[];

export function supportsOf(rig: Rig, clip: Clip, contacts: Contacts, adjust?: Adjustment): Support[] {
  const [cursor, soles] = [new Cursor(rig, clip), solesOf(rig)];
  const planted = contacts.map((runs) => plantedFrames(runs, cursor.frames));
  return Array.from({ length: cursor.frames }, (_, frame) => {
    const placed = cursor.load(frame);
    adjust?.(placed, frame);
    const prints = soles
      .filter((_, side) => planted[side][frame])
      .flatMap(({ leg, outline }) =>
        outline.map((point) => pointOn(placed[leg[2]], point).setY(0).toArray()),
      );
    const hull = planarHull(prints, [0, 1, 0]).map((corner) => new Vector3(...corner));
    return hull.map((corner, at) => new Line3(corner, hull[(at + 1) % hull.length]));
  });
}

/** From a point on the floor to the nearest point of a support. */
export function wayInto(support: Support, point: Vector3): Vector3 {
  const [way, foot] = [new Vector3(), new Vector3()];
  let least = Infinity;
  for (const edge of support) {
    const { start, end } = edge;
    // The hull runs anticlockwise, seen from above, and the nearest edge is one that the point is outside.
    if ((end.z - start.z) * (point.x - start.x) >= (end.x - start.x) * (point.z - start.z)) continue;
    const distance = edge.closestPointToPoint(point, true, foot).sub(point).lengthSq();
    if (distance >= least) continue;
    least = distance;
    way.copy(foot);
  }
  return way;
}

/** With point masses, x = Σ m ((y″ + g) x − x″ y) / Σ m (y″ + g), and likewise z. There is none while the floor bears little. */
export function zeroMomentPoints(rig: Rig, clip: Clip, adjust?: Adjustment): (Vector3 | undefined)[] {
  const cursor = new Cursor(rig, clip, ALL_BUT_FINGERS);
  const { frames } = cursor;
  const segments = massShares(rig).map(({ joint, mass, centre }) => ({
    joint,
    mass,
    offset: centre.clone().sub(new Vector3(...rig.joints[joint].position)),
    path: new Float64Array(3 * frames),
  }));
  const [centre, force, other] = [new Vector3(), new Vector3(), new Vector3()];
  for (let frame = 0; frame < frames; frame++) {
    const placed = cursor.load(frame);
    adjust?.(placed, frame);
    for (const { joint, offset, path } of segments)
      centre
        .copy(offset)
        .applyQuaternion(placed[joint].rotation)
        .add(placed[joint].position)
        .toArray(path, 3 * frame);
  }
  const [moments, loads] = [Array.from({ length: frames }, () => new Vector3()), new Float64Array(frames)];
  for (const { mass, path } of segments) {
    const smooth = fitVectors(path, 1, pathSmoothing(clip));
    for (let frame = 1; frame < frames - 1; frame++) {
      centre.fromArray(smooth, 3 * frame);
      force.fromArray(smooth, 3 * frame - 3).add(other.fromArray(smooth, 3 * frame + 3));
      force.addScaledVector(centre, -2).divideScalar(clip.frameTime ** 2);
      force.setY(force.y + GRAVITY).multiplyScalar(mass);
      moments[frame].addScaledVector(centre, force.y).addScaledVector(force, rig.floor - centre.y);
      loads[frame] += force.y;
    }
  }
  return moments.map((moment, frame) =>
    loads[frame] > 0.3 * GRAVITY ? moment.divideScalar(loads[frame]).setY(0) : undefined,
  );
}

/** How far the zero moment point is outside the support, in each frame; infinitely far in flight. */
export function imbalanceOf(rig: Rig, clip: Clip, contacts: Contacts, adjust?: Adjustment): number[] {
  const supports = supportsOf(rig, clip, contacts, adjust);
  return zeroMomentPoints(rig, clip, adjust).map((point, frame) =>
    point && supports[frame].length ? wayInto(supports[frame], point).length() : Infinity,
  );
}
