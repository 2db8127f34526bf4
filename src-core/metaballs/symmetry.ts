import { mirrorAngles, oppositeJoint } from '../body/pose';
import type { Vector } from '../geometry/mesh';
import { capitalised } from '../wording';
import type { Design, DesignJoint, Metaball } from './design';

export const mirrorPlace = ([x, y, z]: Vector): Vector => [0 - x, y, z];

export const isSided = (id: string): boolean => oppositeJoint(id) !== id;

/** `Left arm` as `Right arm`. A name with no side stays. */
export const oppositeName = (name: string): string =>
  name.replace(/^(Left|Right)\b/, (side) => (side === 'Left' ? 'Right' : 'Left'));

const lowerFirst = (name: string): string =>
  name.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());

/** `Wing` as `Left wing`, by the side of the midline that it is on. */
export const sidedName = (name: string, x: number): string =>
  oppositeName(name) !== name ? name : `${x < 0 ? 'Right' : 'Left'} ${lowerFirst(name)}`;

/** `Left wing` as `Wing`. */
export const unsidedName = (name: string): string =>
  name.replace(/^(?:Left|Right) (.)/, (_, first: string) => first.toUpperCase());

export const sidedId = (id: string, x: number): string =>
  isSided(id) ? id : `${x < 0 ? 'right' : 'left'}${capitalised(id)}`;

export function twinOf<Item extends { id: string }>(items: readonly Item[], id: string): Item | undefined {
  return isSided(id) ? items.find((item) => item.id === oppositeJoint(id)) : undefined;
}

/** The same joint on the other side, where there is one. */
export const across = (joints: readonly DesignJoint[], id: string): string => twinOf(joints, id)?.id ?? id;

export function mirroredMetaball({ joints }: Pick<Design, 'joints'>, metaball: Metaball): Metaball {
  const { id, name, joint, groups, position, rotation, bulge } = metaball;
  const groupAcross = (group: string): string =>
    joints.some((each) => each.group === oppositeName(group)) ? oppositeName(group) : group;
  return {
    ...metaball,
    id: oppositeJoint(id),
    name: oppositeName(name),
    joint: across(joints, joint),
    groups: groups.map(groupAcross),
    position: mirrorPlace(position),
    rotation: mirrorAngles(rotation),
    ...(bulge && { bulge: { ...bulge, joint: across(joints, bulge.joint) } }),
  };
}

/** A new id that is free on the midline and on both sides: `joint7`. */
export function unusedId(stem: string, items: readonly { id: string }[]): string {
  const taken = new Set(items.map(({ id }) => id.replace(/^(left|right)/, '').toLowerCase()));
  let count = 1;
  while (taken.has(stem + count)) count++;
  return stem + count;
}
