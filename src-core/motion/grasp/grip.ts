import { Vector3 } from 'three';
import { alignment } from '../anatomy';
import { placeJoints, type Posture } from '../posture';
import type { Rig, Side } from '../rig';
import { choose } from './choice';
import { closeHand, radiiAgainst, type Closing } from './closing';
import { fitHand, openHand, touchingTips, type HandPose } from './fit';
import { compose, within, type Frame } from './frame';
import { handOf, type Hand } from './hand';
import { patterns } from './patterns';
import type { Grasp, GraspName } from './schema';
import { bearingsOn, patternFor, seatOn, type Bearing, type Seat } from './seats';
import { placedSolid, primitiveSolid, union, type Form, type Solid } from './solid';
import { effortOf, stoop } from './stoop';
import type { Volume } from './volumes';

/** One hand's hold, in the prop's frame. */
export interface Hold {
  hand: Hand;
  wrist: Frame;
  /** The way that the hand comes in. */
  entry: Vector3;
  closing: Closing;
}

export interface Grip {
  /** Nothing for two hands. */
  grasp?: GraspName;
  /** The first carries the prop. */
  holds: Hold[];
  /** It could not be fitted well. */
  awkward: boolean;
}

/** A prop where it stands, among what else is there. */
export interface Target {
  form: Form;
  frame: Frame;
  obstacles: Solid;
}

/** How many seats are tried against the obstacles, and how many of those are fitted in full. */
const [LOOKED_AT, FITTED] = [60, 4];
/** A fit that costs more than this has a finger somewhere that it should not be. */
const AWKWARD = 12;
/** Where both would do, the right hand is used. */
const LEFT_HANDICAP = 0.5;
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

/** The seats that the wrist would least mind and that are clearest of the obstacles, best first. */
function likelySeats(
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
  const seated = best(bearingsOn(volume, grasp, hand.size), LOOKED_AT, unease).map((bearing) => ({
    bearing,
    seat: seatOn(hand, patternFor(hand, grasp, volume, bearing), volume, bearing),
  }));
  const buried = ({ wrist, fingers }: Seat): number =>
    hand
      .centres(wrist, fingers)
      .reduce((sum, centre, sensor) => sum + Math.max(0, hand.sensors[sensor].radius - obstacles(centre)), 0);
  return best(seated, FITTED, ({ bearing, seat }) => unease(bearing) + buried(seat) / hand.size).map(
    ({ seat }) => seat,
  );
}

/** Palms on the two sides that lie most nearly to the figure's left and right. */
function facingSeats(rig: Rig, posture: Posture, volume: Volume): Seat[] {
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
    const across = forearm.setY(0).normalize().addScaledVector(DOWN, 0.5).projectOnPlane(inward).normalize();
    return seatOn(handOf(rig, side), 'palm', volume, { inward, across });
  });
}

/** From a fit to the bounding volume, to fingers that are closed on the prop itself. */
function takeHold(seat: Seat, rough: HandPose, { form, frame, obstacles }: Target): Hold & { cost: number } {
  const { hand } = seat;
  const around = {
    thing: placedSolid(form.solid, frame),
    obstacles,
    radii: hand.sensors.map(({ radius }) => radius),
  };
  let fitted = { ...rough, cost: 0 };
  for (let round = 0; round < 3; round++) {
    around.radii = radiiAgainst(hand, fitted, around.thing);
    fitted = fitHand(seat, around, fitted, 6);
  }
  const [open, tips] = [openHand(seat, around, fitted), touchingTips(seat)];
  around.radii = radiiAgainst(hand, fitted, around.thing);
  const closing = closeHand(hand, open, fitted, around, tips);
  const wrist = within(frame, fitted.wrist);
  const entry = hand.vector(patterns[seat.pattern].entry).normalize().applyQuaternion(wrist.rotation);
  return { hand, wrist, entry, closing, cost: fitted.cost };
}

/** Chooses the grasp, the hand among `free` and the side to come from, for a figure that stands in `posture`. */
export function planGrip(
  rig: Rig,
  posture: Posture,
  target: Target,
  wishes: Pick<Grasp, 'hand' | 'grasp'>,
  free: readonly Side[],
): Grip {
  const { form, frame } = target;
  const palm = handOf(rig, 'right').size;
  const choice = choose(form, palm);
  const inScene = (volume: Volume): Volume => ({ ...volume, ...compose(frame, volume) });
  const solidOf = (volume: Volume): Solid => placedSolid(primitiveSolid(volume.shape), volume);
  const roughFit = (seat: Seat, volume: Volume, obstacles: Solid): HandPose & { cost: number } =>
    fitHand(seat, {
      thing: solidOf(volume),
      obstacles,
      radii: seat.hand.sensors.map(({ radius }) => radius),
    });
  const gripOf = (holds: (Hold & { cost: number })[], grasp?: GraspName): Grip => ({
    grasp,
    holds,
    awkward: holds.some(({ cost }) => cost > AWKWARD),
  });

  if (wishes.hand === 'both' || !(wishes.hand ?? wishes.grasp ?? choice.grasp)) {
    const whole = inScene(form.volumes().whole);
    return gripOf(
      facingSeats(rig, posture, whole).map((seat) =>
        takeHold(seat, roughFit(seat, whole, target.obstacles), target),
      ),
    );
  }
  const volume = inScene(choice.volume);
  const otherParts = choice.grasp ? form.volumes().parts.filter((part) => part !== choice.volume) : [];
  const obstacles = union([target.obstacles, ...otherParts.map(inScene).map(solidOf)]);
  const easiest = (
    grasp: GraspName,
  ): { grasp: GraspName; seat: Seat; rough: HandPose & { cost: number }; cost: number } =>
    (wishes.hand ? [wishes.hand as Side] : free)
      .flatMap((side) => likelySeats(handOf(rig, side), posture, grasp, volume, obstacles))
      .map((seat) => {
        const rough = roughFit(seat, volume, obstacles);
        const effort = effortOf(
          rig,
          posture,
          stoop(rig, posture, [{ hand: seat.hand, wrist: rough.wrist }], 15),
          seat.hand.side,
        );
        return {
          grasp,
          seat,
          rough,
          cost: rough.cost + effort + (seat.hand.side === 'left' ? LEFT_HANDICAP : 0),
        };
      })
      .reduce((a, b) => (b.cost < a.cost ? b : a));
  let best = easiest(wishes.grasp ?? choice.grasp ?? 'wrap');
  // What lies flat has no room for a finger beneath it, and is taken by its edges.
  if (!wishes.grasp && best.grasp === 'lateral' && best.rough.cost > AWKWARD / 3) {
    const other = easiest('pinch');
    if (other.rough.cost < best.rough.cost) best = other;
  }
  return gripOf([takeHold(best.seat, best.rough, target)], best.grasp);
}
