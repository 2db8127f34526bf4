import { Quaternion, Vector3 } from 'three';
import { alignment } from '../anatomy';
import { placeJoints, type Posture } from '../posture';
import type { Rig, Side } from '../rig';
import { within } from './frame';
import { handOf, type Hand } from './hand';
import { patterns } from './patterns';
import type { GraspName } from './schema';
import { bearingsOn, depthAlong, patternFor, seatOn, type Bearing, type Seat } from './seats';
import type { Solid } from './solid';
import type { Volume } from './volumes';

/** How many seats are tried against the obstacles, and how many of those are worth fitting. */
const [LOOKED_AT, FITTED] = [60, 3];
const FINGER_RADIUS = 0.007;
const DOWN = new Vector3(0, -1, 0);

/** The way that the figure's left lies, and that a forearm would point at a place. */
function leanings(
  rig: Rig,
  posture: Posture,
  side: Side,
  place: Vector3,
): { left: Vector3; forearm: Vector3 } {
  const placed = placeJoints(rig, posture);
  const left = new Vector3(1, 0, 0).applyQuaternion(placed[0].rotation).setY(0).normalize();
  const elbow = placed[rig.index(`${side}UpperArm`)].position
    .clone()
    .addScaledVector(DOWN, 0.15 * rig.stature);
  return { left, forearm: place.clone().sub(elbow).normalize() };
}

/** Where both would do, the right hand is used, and a hand is slow to cross the body. */
export function handicap({ rig, side }: Hand, posture: Posture, place: Vector3): number {
  const leftward = within(placeJoints(rig, posture)[0], { position: place, rotation: new Quaternion() })
    .position.x;
  return side === 'left' ? 0.5 - 10 * leftward : 10 * leftward;
}

/** Whether thumb and fingers can both get at their sides. What lies flat has no room for a finger beneath it. */
export function hasRoom(volume: Volume, { across }: Bearing, obstacles: Solid): boolean {
  return [across, across.clone().negate()].every((way) => {
    const outside = depthAlong(volume, volume.position, way) + FINGER_RADIUS;
    return obstacles(volume.position.clone().addScaledVector(way, outside)) > 0;
  });
}

/** The seats that the wrist would least mind and that are clearest of the obstacles, best first. */
export function likelySeats(
  hand: Hand,
  posture: Posture,
  grasp: GraspName,
  volume: Volume,
  obstacles: Solid,
): Seat[] {
  const { left, forearm } = leanings(hand.rig, posture, hand.side, volume.position);
  const easyPalm = left
    .multiplyScalar(hand.side === 'left' ? -1 : 1)
    .addScaledVector(DOWN, 0.6)
    .projectOnPlane(forearm);
  const own = patterns[grasp];
  const unease = ({ inward, across }: Bearing): number => {
    const turn = alignment(hand.vector(own.inward), hand.vector(own.across), inward, across);
    const [along, palm] = [hand.vector([1, 0, 0]), hand.vector([0, 0, 1])].map((way) =>
      way.applyQuaternion(turn),
    );
    return along.angleTo(forearm) ** 2 + 0.5 * palm.angleTo(easyPalm) ** 2;
  };
  const best = <Item>(items: Item[], count: number, cost: (item: Item) => number): Item[] =>
    items
      .map((item) => ({ item, cost: cost(item) }))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, count)
      .map(({ item }) => item);
  const bearings = bearingsOn(volume, grasp, hand.size);
  const roomy = bearings.filter((bearing) => hasRoom(volume, bearing, obstacles));
  const seated = best(roomy.length ? roomy : bearings, LOOKED_AT, unease).map((bearing) => ({
    bearing,
    seat: seatOn(hand, patternFor(hand, grasp, volume, bearing), volume, bearing),
  }));
  const buried = ({ wrist, fingers }: Seat): number =>
    hand
      .centres(wrist, fingers)
      .reduce((sum, centre, sensor) => sum + Math.max(0, hand.sensors[sensor].radius - obstacles(centre)), 0);
  return best(seated, FITTED, ({ bearing, seat }) => unease(bearing) + (2 * buried(seat)) / hand.size).map(
    ({ seat }) => seat,
  );
}

/** Palms on the two sides that lie most nearly to the figure's left and right. */
export function facingSeats(rig: Rig, posture: Posture, volume: Volume): Seat[] {
  return (['right', 'left'] as const).map((side) => {
    const { left, forearm } = leanings(rig, posture, side, volume.position);
    const axes = [0, 1, 2].map((axis) =>
      new Vector3().setComponent(axis, 1).applyQuaternion(volume.rotation),
    );
    const flats = { sphere: [], box: axes, cylinder: [axes[1]] }[volume.shape.kind];
    const [flat] = flats.toSorted((a, b) => Math.abs(b.dot(left)) - Math.abs(a.dot(left)));
    if (flat && (flats.length > 1 || Math.abs(flat.dot(left)) > 0.7)) left.projectOnVector(flat);
    else if (flat) left.projectOnPlane(flat);
    const inward = left.setLength(side === 'right' ? 1 : -1);
    // The hands must suit the carrying as well as the taking, so they point less steeply down than the forearms.
    const hand = handOf(rig, side);
    const isLow = depthAlong(volume, volume.position, DOWN) < 0.35 * hand.size;
    const across = forearm
      .setY(0)
      .normalize()
      .addScaledVector(DOWN, isLow ? 2 : 0.5)
      .projectOnPlane(inward)
      .normalize();
    const seat = seatOn(hand, isLow ? 'fingertips' : 'palm', volume, { inward, across });
    // A deep box is held near its back edge, which would otherwise cut into the forearm.
    const excess = depthAlong(volume, volume.position, across.clone().negate()) - 1.2 * hand.size;
    if (volume.shape.kind === 'box' && excess > 0) seat.wrist.position.addScaledVector(across, -excess);
    return seat;
  });
}
