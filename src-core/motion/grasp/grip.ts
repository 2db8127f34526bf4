import type { Vector3 } from 'three';
import type { Posture } from '../posture';
import type { Rig, Side } from '../rig';
import { facingSeats, handicap, hasRoom, likelySeats } from './candidates';
import { choose } from './choice';
import { closeFully, radiiAgainst, type Closing } from './closing';
import { fitHand, openHand, touchingTips, type HandPose } from './fit';
import { compose, within, type Frame } from './frame';
import { handOf, type Hand } from './hand';
import { patterns } from './patterns';
import type { Grasp, GraspName } from './schema';
import { bearingsOn, type Seat } from './seats';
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

/** A fit that costs more than this has a finger somewhere that it should not be. */
const AWKWARD = 12;
/** A hand whose handicap is this much worse than the other's is not tried. */
const HOPELESS = 2;

/** From a fit to the bounding volume, to fingers that are closed on the prop itself. */
function takeHold(seat: Seat, rough: HandPose, { form, frame, obstacles }: Target): Hold & { cost: number } {
  const { hand } = seat;
  const around = {
    thing: placedSolid(form.solid, frame),
    obstacles,
    radii: hand.sensors.map(({ radius }) => radius),
  };
  let fitted = { ...rough, cost: 0 };
  for (let round = 0; round < 2; round++) {
    around.radii = radiiAgainst(hand, fitted, around.thing);
    fitted = fitHand(seat, around, fitted, 8);
  }
  const [open, tips] = [openHand(seat, around, fitted), touchingTips(seat)];
  around.radii = radiiAgainst(hand, fitted, around.thing);
  const closing = closeFully(hand, open, fitted, around, tips);
  const wrist = within(frame, fitted.wrist);
  const entry = hand.vector(patterns[seat.pattern].entry).normalize().applyQuaternion(wrist.rotation);
  return { hand, wrist, entry, closing, cost: fitted.cost };
}

const solidOf = (volume: Volume): Solid => placedSolid(primitiveSolid(volume.shape), volume);

const roughFit = (seat: Seat, volume: Volume, obstacles: Solid): HandPose & { cost: number } =>
  fitHand(seat, { thing: solidOf(volume), obstacles, radii: seat.hand.sensors.map(({ radius }) => radius) });

/** The seat, of any of these hands, that fits best and is the least effort to reach. */
function easiestSeat(
  hands: Hand[],
  posture: Posture,
  grasp: GraspName,
  volume: Volume,
  obstacles: Solid,
): { seat: Seat; rough: HandPose } {
  const handicaps = hands.map((hand) => handicap(hand, posture, volume.position));
  const tried = hands.flatMap((hand, index) => {
    if (handicaps[index] > Math.min(...handicaps) + HOPELESS) return [];
    return likelySeats(hand, posture, grasp, volume, obstacles).map((seat) => {
      const rough = roughFit(seat, volume, obstacles);
      const reached = stoop(hand.rig, posture, [{ hand, wrist: rough.wrist }], 15);
      return {
        seat,
        rough,
        cost: rough.cost + effortOf(hand.rig, posture, reached, hand.side) + handicaps[index],
      };
    });
  });
  return tried.reduce((a, b) => (b.cost < a.cost ? b : a));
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
  const gripOf = (holds: (Hold & { cost: number })[], grasp?: GraspName): Grip => ({
    grasp,
    holds,
    awkward: holds.some(({ cost }) => cost > AWKWARD),
  });
  const volume = inScene(choice.volume);
  const isPossible = (grasp: GraspName): boolean =>
    bearingsOn(volume, grasp, palm).some((bearing) => hasRoom(volume, bearing, target.obstacles));
  const suited = choice.grasp && [choice.grasp, 'pinch' as const].find(isPossible);

  if (wishes.hand === 'both' || !(wishes.hand ?? wishes.grasp ?? suited)) {
    const whole = inScene(form.volumes().whole);
    const seats = facingSeats(rig, posture, whole);
    return gripOf(seats.map((seat) => takeHold(seat, roughFit(seat, whole, target.obstacles), target)));
  }
  const otherParts = choice.grasp ? form.volumes().parts.filter((part) => part !== choice.volume) : [];
  const obstacles = union([target.obstacles, ...otherParts.map(inScene).map(solidOf)]);
  const hands = (wishes.hand ? [wishes.hand] : free).map((side) => handOf(rig, side));
  const grasp = wishes.grasp ?? suited ?? choice.grasp ?? 'wrap';
  const { seat, rough } = easiestSeat(hands, posture, grasp, volume, obstacles);
  return gripOf([takeHold(seat, rough, target)], grasp);
}
