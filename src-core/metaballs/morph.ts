import { MathUtils, Vector3 } from 'three';
import { shapeParameters } from '../body/parameters';
import { anglesOf } from '../body/pose';
import { withDefaults, type MetaballRecipe } from '../body/recipe';
import { between } from '../body/vectors';
import type { Vector } from '../geometry/mesh';
import { orientationOf } from '../geometry/placement';
import {
  MOST_JOINTS,
  MOST_METABALLS,
  scalingNames,
  type Design,
  type DesignJoint,
  type Metaball,
} from './design';
import { isHuman } from './humanoid';
import { withinBounds } from './metaball-edits';
import { offsetBetween } from './skeleton';

/** What a morph blends: a design, and the figure that lends it a head, hands and feet. */
export type KeyDesign = Pick<MetaballRecipe, 'design' | 'shape' | 'size'>;

/** Never beyond either end, whatever the rounding. */
const mix = (a: number, b: number, share: number): number =>
  MathUtils.clamp(MathUtils.lerp(a, b, share), Math.min(a, b), Math.max(a, b));

const find = <Item extends { id: string }>(items: Item[], id?: string): Item | undefined =>
  items.find((item) => item.id === id);

/** `near` gives the hierarchy, and `far` has `share` of the blend. A bone that only one has grows out of its parent. */
function morphJoints(near: DesignJoint[], far: DesignJoint[], share: number): DesignJoint[] {
  // The template's head and hands cannot dwindle, so they are there for the human half of the way.
  const others = isHuman(near) === isHuman(far) ? far.filter(({ id }) => !find(near, id)) : [];
  const joints: DesignJoint[] = [];
  for (const joint of [...near, ...others].slice(0, MOST_JOINTS)) {
    const [own, other] = [find(near, joint.id), find(far, joint.id)];
    const parent = joints.length ? (find(joints, joint.parent) ?? joints[0]) : undefined;
    if (own && (other || !parent)) {
      const { position, radius } = other ?? far[0];
      joints.push({
        ...own,
        position: between(own.position, position, share),
        radius: mix(own.radius, radius, share),
      });
      continue;
    }
    const bone = offsetBetween((find(own ? near : far, joint.parent) ?? joint).position, joint.position);
    const position = bone.multiplyScalar(own ? 1 - share : share).add(new Vector3(...parent!.position));
    joints.push({ ...joint, parent: parent!.id, position: withinBounds(position.toArray()) });
  }
  return joints;
}

function blend(own: Metaball, other: Metaball, share: number): Metaball {
  const { bulge } = own;
  return {
    ...own,
    position: between(own.position, other.position, share),
    rotation: anglesOf(orientationOf(own).slerp(orientationOf(other), share)),
    radii: own.radii.map((radius, axis) => mix(radius, other.radii[axis], share)) as Vector,
    weight: mix(own.weight, other.weight, share),
    reach: mix(own.reach, other.reach, share),
    ...(bulge && { bulge: { ...bulge, amount: mix(bulge.amount, other.bulge?.amount ?? 0, share) } }),
  };
}

function morphDesigns(near: Design, far: Design, share: number): Design {
  const joints = morphJoints(near.joints, far.joints, share);
  const partnerOf = ({ id, joint }: Metaball, { metaballs }: Design): Metaball | undefined =>
    metaballs.find((each) => each.id === id && each.joint === joint);
  /** One without a partner fades, and keeps to its bone if that is shrinking too. */
  const fade = (metaball: Metaball, presence: number, lacking: Design): Metaball => {
    const grows =
      !find(lacking.joints, metaball.joint) ||
      metaball.groups.every((group) => !lacking.joints.some((joint) => joint.group === group));
    const scaled = (values: Vector): Vector => values.map((value) => value * presence) as Vector;
    return grows
      ? { ...metaball, position: scaled(metaball.position), radii: scaled(metaball.radii) }
      : { ...metaball, weight: metaball.weight * presence ** 2 };
  };
  const metaballs = [
    ...near.metaballs.map((own) => {
      const other = partnerOf(own, far);
      return other ? blend(own, other, share) : fade(own, 1 - share, far);
    }),
    ...far.metaballs
      .filter((other) => !partnerOf(other, near) && find(joints, other.joint))
      .map(({ bulge, ...other }) => {
        let { id } = other;
        while (find(near.metaballs, id) || (id !== other.id && find(far.metaballs, id))) id += 'b';
        return fade({ ...other, id, ...(bulge && find(joints, bulge.joint) && { bulge }) }, share, near);
      }),
  ];
  const scalings = scalingNames.map((name) => [
    name,
    mix(near.scalings[name] ?? 1, far.scalings[name] ?? 1, share),
  ]);
  return { joints, metaballs: metaballs.slice(0, MOST_METABALLS), scalings: Object.fromEntries(scalings) };
}

/** Interpolates the parameters of joints and metaballs that have the same id. At 0 and 1 it gives its two ends. */
export function morph(from: KeyDesign, to: KeyDesign, amount: number): KeyDesign {
  const [near, far, share] = amount < 0.5 ? [from, to, amount] : [to, from, 1 - amount];
  if (share <= 0) return { design: near.design, shape: near.shape, size: near.size };
  const [own, other] = [near, far].map(({ shape }) => withDefaults(shapeParameters, shape));
  const sliders = Object.keys({ ...near.shape, ...far.shape }).map((name) => [
    name,
    mix(own[name], other[name], share),
  ]);
  const sizes = Object.entries(near.size).map(([name, value]) => [
    name,
    value === true ? value : mix(value, (far.size as Record<string, number>)[name] ?? value, share),
  ]);
  return {
    design: morphDesigns(near.design, far.design, share),
    shape: Object.fromEntries(sliders),
    size: Object.fromEntries(sizes),
  };
}
