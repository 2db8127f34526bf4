import { MathUtils, Matrix4, Vector3 } from 'three';
import type { Prop } from '../../document/prop';
import { propBounds } from '../../document/prop-places';
import { InputError } from '../../input-error';
import { recent } from '../../recent';
import { armOf } from '../limb';
import { footingOf, placeJoints, turnAboutVertical, type Posture } from '../posture';
import { sides, type Rig } from '../rig';
import type { Setting, Take } from '../take';
import { carriageFor } from './figure';
import { frameOfProp, type Frame } from './frame';
import { planGrip, type Grip } from './grip';
import type { Grasp } from './schema';
import { formOf, placedSolid, union, type Solid } from './solid';
import { during, planVisit, type Errand, type Visit } from './visit';

/** In seconds. */
const CLOSING = 0.35;
/** In metres: a hand that stays further off than this has not got there. */
const OUT_OF_REACH = 0.01;

/** Longer for what is far off, and for what the whole body must sink to. */
function travelTime(rig: Rig, posture: Posture, place: Vector3): number {
  const placed = placeJoints(rig, posture);
  const wrists = sides.map((side) => placed[armOf(rig, side)[2]].position);
  const distance = Math.min(1, ...wrists.map((wrist) => wrist.distanceTo(place)));
  return 0.9 + 0.6 * distance + 0.5 * MathUtils.clamp(wrists[0].y - place.y, 0, 1);
}

const grips = new WeakMap<Rig, ReturnType<typeof recent<Grip>>>();

/** Planning is slow, and is done again only when the prop, its neighbours or the figure's place have changed. */
function gripFor(
  grasp: Grasp,
  { rig, busy, place }: Setting,
  posture: Posture,
  prop: Prop,
  others: Prop[],
  obstacles: Solid,
): Grip {
  const free = sides.filter((side) => !busy?.includes(`${side}Hand`));
  const { x, z, heading } = footingOf(rig, posture);
  const things = [prop, ...others].map(({ shape, position, rotation }) => [
    formOf(shape).key,
    position,
    rotation,
  ]);
  const stance = [x, z, heading, posture.shift.y].map((value) => Math.round(25 * value));
  if (!free.length) throw new InputError(place, 'both hands are holding something already');
  if (!grips.has(rig)) grips.set(rig, recent(16));
  const grip = grips.get(rig)!(JSON.stringify([grasp.hand, grasp.grasp, free, things, stance]), () =>
    planGrip(rig, posture, { form: formOf(prop.shape), frame: frameOfProp(prop), obstacles }, grasp, free),
  );
  const taken = grip.holds.find(({ hand }) => !free.includes(hand.side));
  if (taken) throw new InputError(place, `the ${taken.hand.side} hand is holding something already`);
  return grip;
}

/** The prop stood on `place`, turned as far as the figure's bearing to it has since it was taken. */
function setDownFrame(errand: Errand, prop: Prop, taken: Visit, place: Vector3, posture: Posture): Frame {
  const bearing = (from: Posture, { x, z }: Vector3): number => {
    const footing = footingOf(errand.rig, from);
    return Math.atan2(x - footing.x, z - footing.z);
  };
  const turn = turnAboutVertical(bearing(posture, place) - bearing(taken.bend.upright, taken.prop.position));
  const height = taken.prop.position.y - propBounds(prop).min.y;
  return { position: place.clone().setY(place.y + height), rotation: turn.multiply(taken.prop.rotation) };
}

const centimetres = (metres: number): string => `${Math.max(1, Math.round(100 * metres))} cm`;

/** Why the hand cannot keep still at a place while its fingers move, if it cannot. */
function shortfall(errand: Errand, call: Visit, what: string): string | undefined {
  const { miss } = call.bend;
  if (miss > OUT_OF_REACH)
    return `${what} is ${centimetres(miss)} out of reach. Move it or the figure, or try at another time`;
  const slips = [call.times[1], call.times[2]].some((time) => during(errand, call, time).miss > OUT_OF_REACH);
  return slips ? `${what} is passed too quickly. Try when the figure stands still` : undefined;
}

/** Reaches for a prop over the motion beneath, takes it and carries it, and sets it down if it is told where. */
export function graspTake(grasp: Grasp, setting: Setting): Take {
  const { rig, props, beneath, place, until = 0 } = setting;
  rig.requireHumanoid('grasping');
  const prop = props.find(({ id }) => id === grasp.prop);
  if (!prop) throw new InputError(place, 'its prop is no longer in the scene, or is in a hand already');
  const [form, frame] = [formOf(prop.shape), frameOfProp(prop)];
  const others = props.filter((each) => each !== prop && !each.hidden);
  const floor: Solid = ({ y }) => y - rig.floor;
  const obstacles = union([
    floor,
    ...others.map((each) => placedSolid(formOf(each.shape).solid, frameOfProp(each))),
  ]);

  const travel = travelTime(rig, beneath(0), frame.position);
  const upright = beneath(travel);
  const grip = gripFor(grasp, setting, upright, prop, others, obstacles);
  const facing = turnAboutVertical(-footingOf(rig, upright).heading).multiply(frame.rotation);
  const { min } = form.bounds.clone().applyMatrix4(new Matrix4().makeRotationFromQuaternion(facing));
  const carriage = carriageFor(rig, grip, facing, -min.z, frame.position.y);
  const errand = { rig, beneath, form, obstacles, grip, carriage };
  const taking = planVisit(errand, frame, [0, travel, travel + CLOSING, 2 * travel + CLOSING]);
  const refusal = shortfall(errand, taking, prop.name);
  if (refusal) return { duration: taking.times[3], postureAt: beneath, joints: [], warnings: [refusal] };

  const warnings = grip.awkward
    ? [`${prop.name} does not suit this grasp, or has no room round it for the fingers`]
    : [];
  const carry = {
    prop: prop.id,
    joints: grip.holds.map(({ hand }) => `${hand.side}Hand`),
    from: taking.times[2],
    to: Infinity,
  };
  const note = grip.grasp
    ? `Held in a ${grip.grasp} grasp by the ${grip.holds[0].hand.side} hand.`
    : 'Held in both hands.';
  const kept: Take = {
    duration: Math.max(taking.times[3], until),
    postureAt: (time) => during(errand, taking, time).posture,
    warnings,
    notes: [note],
    carry,
  };
  if (!grasp.release) return kept;

  const [start, spot] = [Math.max(grasp.release.time, taking.times[3]), new Vector3(...grasp.release.place)];
  const back = travelTime(rig, beneath(start), spot);
  const rest = setDownFrame(errand, prop, taking, spot, beneath(start + back));
  const leaving = planVisit(errand, rest, [
    start + 2 * back + CLOSING,
    start + back + CLOSING,
    start + back,
    start,
  ]);
  const hindrance = shortfall(errand, leaving, `The place for ${prop.name}`);
  if (hindrance) return { ...kept, warnings: [...warnings, hindrance] };
  return {
    ...kept,
    duration: leaving.times[0],
    postureAt: (time) => during(errand, time < start ? taking : leaving, time).posture,
    carry: { ...carry, to: leaving.times[2] },
  };
}
