import { anglesOf } from '../../body/pose';
import type { Prop } from '../../document/prop';
import { trimmed, type Motion } from '../blend';
import { frameCount, frameOf, type Clip } from '../clip';
import { placeJoints, type Posture } from '../posture';
import type { Rig } from '../rig';
import type { Carry, Take } from '../take';
import type { Strip } from '../timeline';
import { compose, frameOfProp, within, type Frame } from './frame';

/** A carry, with the prop's frame as the hand sees it, and where it is left. */
interface Leg extends Carry {
  inHand: Frame;
  left?: Frame;
}

/** A strip that is cut short lets go where it ends, unless it holds its last posture. */
export function carryOnTimeline(strip: Strip, { carry, duration }: Take): Carry[] {
  const [first, last] = trimmed(strip, duration);
  if (!carry || carry.from > last || carry.to < first) return [];
  const timeOf = (own: number): number => strip.start + (Math.max(own, first) - first) / strip.speed;
  const to = strip.hold && carry.to > last ? Infinity : timeOf(Math.min(carry.to, last));
  return [{ ...carry, from: timeOf(carry.from), to }];
}

const handFrame = (rig: Rig, posture: Posture, { joints }: Carry): Frame =>
  placeJoints(rig, posture)[rig.index(joints[0])];

/** The hand takes the prop as it finds it, so the prop neither jumps nor slips, whatever has been blended over the grasp. */
function legsOf(rig: Rig, motion: Motion, prop: Prop, carries: readonly Carry[]): Leg[] {
  let place = frameOfProp(prop);
  return carries
    .filter((carry) => carry.prop === prop.id)
    .sort((a, b) => a.from - b.from)
    .map((carry) => {
      const inHand = within(handFrame(rig, motion(carry.from), carry), place);
      if (carry.to === Infinity) return { ...carry, inHand };
      place = compose(handFrame(rig, motion(carry.to), carry), inHand);
      return { ...carry, inHand, left: place };
    });
}

/** The props that stand free at a time, where earlier carries have left them, and the hands that are full. */
export function propsAt(
  rig: Rig,
  motion: Motion,
  props: readonly Prop[],
  carries: readonly Carry[],
  time: number,
): { props: Prop[]; busy: string[] } {
  const begun = carries.filter(({ from }) => from <= time);
  const held = begun.filter(({ to }) => to > time);
  const free = props.filter(({ id }) => !held.some(({ prop }) => prop === id));
  return {
    busy: held.flatMap(({ joints }) => joints),
    props: free.map((prop) => {
      const left = legsOf(rig, motion, prop, begun).at(-1)?.left;
      return left ? { ...prop, position: left.position.toArray(), rotation: anglesOf(left.rotation) } : prop;
    }),
  };
}

/** By id, each carried prop's position and quaternion at each frame of the clip that was recorded from `motion`. */
export function carriedProps(
  rig: Rig,
  motion: Motion,
  clip: Clip,
  props: readonly Prop[],
  carries: readonly Carry[],
): Record<string, Float32Array> {
  const tracks = props.flatMap((prop) => {
    const legs = legsOf(rig, motion, prop, carries);
    if (!legs.length) return [];
    const values = new Float32Array(7 * frameCount(clip));
    for (let frame = 0; frame < frameCount(clip); frame++) {
      const time = frame * clip.frameTime;
      const leg = legs.findLast(({ from }) => from <= time);
      const inHand = leg && time < leg.to && compose(handFrame(rig, frameOf(clip, frame), leg), leg.inHand);
      const { position, rotation } = inHand || (leg?.left ?? frameOfProp(prop));
      values.set([...position, ...rotation], 7 * frame);
    }
    return [[prop.id, values]];
  });
  return Object.fromEntries(tracks);
}
