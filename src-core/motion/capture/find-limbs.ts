import { Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { Limb } from '../limb';
import { sides, type Side } from '../rig';
import { namesOf, type BoneName } from './bone-names';
import type { Hierarchy } from './hierarchy';

export type Limbs = Partial<Record<Side, Limb>>;

/** A skeleton, with its names read and some of its poses. */
export interface Specimen {
  tree: Hierarchy;
  names: BoneName[];
  poses: PosedJoint[][];
}

export const distanceBetween = ({ poses: [pose] }: Specimen, a: number, b: number): number =>
  pose[a].position.distanceTo(pose[b].position);

/** "Shoulder", "hip" and "leg" mean different bones to different programs, so a limb is known by its elbow or knee. */
function namedLimb(specimen: Specimen, side: Side, kind: 'arm' | 'leg'): Limb | undefined {
  const { tree, names } = specimen;
  const is = (bone: number, pattern: RegExp): boolean => pattern.test(names[bone].words);
  const unnumbered = (bone: number): string => tree.bones[bone].name.replace(/[\W_\d]/g, '');
  const isMiddle = (bone: number): boolean => {
    if (kind === 'arm') return is(bone, namesOf.elbow);
    const above = tree.lineage(bone).slice(0, -1);
    const underThigh = above.some((each) => names[each].side === side && is(each, namesOf.thigh));
    return is(bone, namesOf.knee) || (is(bone, namesOf.leg) && !is(bone, namesOf.thigh) && underThigh);
  };
  const limbs = names.flatMap((name, lower) => {
    if (name.side !== side || tree.bones[lower].tip || !isMiddle(lower)) return [];
    const above = tree.lineage(lower).filter((bone) => bone !== lower && !is(bone, namesOf.helper));
    const parent = above.at(-1);
    if (parent === undefined || names[parent].side !== side || isMiddle(parent)) return [];
    // A bone in several parts starts with the first.
    const upper = above.find((bone) => unnumbered(bone) === unnumbered(parent))!;
    const below = tree.below(lower).filter((bone) => !is(bone, namesOf.helper));
    const named = below.find((bone) => is(bone, kind === 'arm' ? namesOf.hand : namesOf.foot));
    const end = named ?? below.find((bone) => tree.bones[bone].tip || names[bone].words !== name.words);
    return end === undefined ? [] : [{ limb: [upper, lower, end] as Limb, named: named !== undefined }];
  });
  return (limbs.find(({ named }) => named) ?? limbs[0])?.limb;
}

/** The longest way down from each bone: its bones, and its length from that bone's parent. */
function longestWays(specimen: Specimen): { line: number[]; length: number }[] {
  const { bones, children } = specimen.tree;
  const ways = bones.map((_, bone) => ({ line: [bone], length: 0 }));
  for (let bone = bones.length - 1; bone >= 0; bone--) {
    const [best] = children[bone].map((child) => ways[child]).sort((a, b) => b.length - a.length);
    const own = bones[bone].parent < 0 ? 0 : distanceBetween(specimen, bones[bone].parent, bone);
    ways[bone] = { line: [bone, ...(best?.line ?? [])], length: own + (best?.length ?? 0) };
  }
  return ways;
}

/** Pairs of long branches that are alike, from the root outwards: the legs, and then the arms. */
function twinBranches(specimen: Specimen): number[][][] {
  const { tree } = specimen;
  const ways = longestWays(specimen);
  const pairs = tree.children.flatMap((children, fork) => {
    const [best] = children
      .flatMap((a, order) => children.slice(order + 1).map((b) => [a, b]))
      .map(([a, b]) => ({
        fork,
        lines: [ways[a].line, ways[b].line],
        length: ways[a].length,
        unlikeness:
          Math.abs(Math.log(ways[a].length / ways[b].length)) +
          0.05 * Math.abs(tree.below(a).length - tree.below(b).length),
      }))
      .filter(({ lines, unlikeness }) => unlikeness < 0.2 && lines.every(({ length }) => length > 2))
      .sort((a, b) => b.length - a.length);
    return best ?? [];
  });
  const longest = Math.max(...pairs.map(({ length }) => length));
  return pairs
    .filter(({ length }) => length > 0.4 * longest)
    .sort((a, b) => tree.lineage(a.fork).length - tree.lineage(b.fork).length)
    .map(({ lines }) => lines);
}

/** The two long bones of each of two twin chains. A limb starts at least `apart` from its twin, as a collar bone does not. */
function longBones(specimen: Specimen, lines: number[][], apart: number): Limb[] | undefined {
  const [first, second] = lines;
  const bends = (at: number): boolean =>
    specimen.poses.some((pose) => {
      const [a, b, c] = first.slice(at - 1, at + 2).map((bone) => pose[bone].position);
      return b.clone().sub(a).angleTo(c.clone().sub(b)) > 0.02;
    });
  const count = Math.min(first.length, second.length);
  const all = [...first.keys()].slice(0, count);
  const bending = all.filter((at) => !at || at === count - 1 || bends(at));
  const joints = bending.length > 2 ? bending : all;
  const size = ([a, b, c]: number[]): number =>
    distanceBetween(specimen, first[a], first[b]) * distanceBetween(specimen, first[b], first[c]);
  const [best] = joints
    .slice(2)
    .map((_, start) => joints.slice(start, start + 3))
    .filter(([upper]) => distanceBetween(specimen, first[upper], second[upper]) >= apart)
    .sort((a, b) => size(b) - size(a));
  return best && size(best) > 0 ? lines.map((line) => best.map((at) => line[at]) as Limb) : undefined;
}

/** Positive if the first of two bones is on the left. Knees and feet point forwards. */
function leftness({ poses, tree }: Specimen, legs: Limb[], first: number, second: number): number {
  let sum = 0;
  for (const pose of poses) {
    const across = pose[first].position.clone().sub(pose[second].position);
    for (const leg of legs) {
      const [hip, knee, ankle] = leg.map((bone) => pose[bone].position);
      const toes = pose[tree.mainLine(leg[2]).at(-1)!].position;
      const front = new Vector3().lerpVectors(hip, ankle, 0.5).negate().add(knee).add(toes).sub(ankle);
      sum += hip.clone().sub(ankle).cross(front).dot(across);
    }
  }
  return sum;
}

function bySide(specimen: Specimen, pair: Limb[] | undefined, legs: Limb[]): Limbs {
  if (!pair) return {};
  const [first, second] = pair.map(([upper]) => specimen.names[upper].side);
  const inOrder =
    first && second && first !== second
      ? first === 'left'
      : leftness(specimen, legs, pair[0][0], pair[1][0]) > 0;
  const [left, right] = inOrder ? pair : pair.toReversed();
  return { left, right };
}

/** By their names, or else by the skeleton's shape. */
export function findLimbs(specimen: Specimen): { arms: Limbs; legs: Limbs } {
  const [arms, legs] = (['arm', 'leg'] as const).map((kind): Limbs =>
    Object.fromEntries(sides.map((side) => [side, namedLimb(specimen, side, kind)])),
  );
  const [hasArms, hasLegs] = [arms, legs].map(({ left, right }) => left ?? right);
  if (hasArms && hasLegs) return { arms, legs };

  const named = [arms.left, arms.right, legs.left, legs.right].flatMap((limb) => limb ?? []);
  const twins = twinBranches(specimen).filter((lines) => !lines.flat().some((bone) => named.includes(bone)));
  const legLines = hasLegs ? undefined : twins.shift();
  const shaped = legLines && longBones(specimen, legLines, 1e-9);
  const known = shaped ?? sides.flatMap((side) => (legs[side] ? [legs[side]] : []));
  if (!known.length) return { arms, legs };
  const [hip, knee, ankle] = known[0];
  const legLength = distanceBetween(specimen, hip, knee) + distanceBetween(specimen, knee, ankle);
  return {
    arms: hasArms
      ? arms
      : bySide(specimen, twins[0] && longBones(specimen, twins[0], 0.22 * legLength), known),
    legs: hasLegs ? legs : bySide(specimen, shaped, known),
  };
}
