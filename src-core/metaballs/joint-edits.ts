import { MathUtils, Vector3 } from 'three';
import { anglesOf, oppositeJoint } from '../body/pose';
import { byId } from '../document/command';
import { unusedName } from '../document/items';
import type { Vector } from '../geometry/mesh';
import { orientationOf } from '../geometry/placement';
import { InputError } from '../input-error';
import { LARGEST_RADIUS, MOST_JOINTS, THINNEST_JOINT, usualReach } from './design';
import type { Design, DesignJoint, Metaball } from './design';
import { isExtremity, isHuman, isHumanoidJoint, isSmallJoint } from './humanoid';
import {
  alongBone,
  mirrorMetaball,
  ON_MIDLINE,
  withinBounds,
  withMetaballs,
  type Addition,
} from './metaball-edits';
import { boneChange, descendantsOf, offsetBetween, successorsOf } from './skeleton';
import {
  across,
  isSided,
  mirrorPlace,
  oppositeName,
  sidedId,
  sidedName,
  twinOf,
  unsidedName,
  unusedId,
} from './symmetry';

/** One joint with one ball of flesh, from which any creature can be grown. */
export function lonelyDesign(): Design {
  const radius = 0.14;
  return {
    joints: [{ id: 'hips', name: 'Root', position: [0, 0.7, 0], radius, group: 'Trunk' }],
    metaballs: [flesh('metaball1', 'Root flesh', 'hips', 'Trunk', new Vector3(), radius)],
    scalings: {},
  };
}

/** An ellipsoid that covers a bone, and overlaps its neighbours enough to blend with them. */
function flesh(
  id: string,
  name: string,
  joint: string,
  group: string,
  bone: Vector3,
  radius: number,
): Metaball {
  return {
    id,
    name,
    joint,
    tissue: 'fat',
    groups: [group],
    position: bone.clone().multiplyScalar(0.5).toArray(),
    rotation: bone.length() ? alongBone(bone) : [0, 0, 0],
    radii: [radius, Math.min(LARGEST_RADIUS, Math.max(radius, 0.5 * bone.length() + 0.7 * radius)), radius],
    weight: 1,
    reach: usualReach.fat,
  };
}

/** Moves joints to new places. The metaballs on each bone turn and stretch with it. */
export function placeJoints(design: Design, places: ReadonlyMap<string, Vector>): Design {
  const before = design.joints;
  const joints = before.map((joint) =>
    places.has(joint.id) ? { ...joint, position: withinBounds(places.get(joint.id)!) } : joint,
  );
  const successors = successorsOf(before);
  const metaballs = design.metaballs.map((metaball): Metaball => {
    const from = before.findIndex(({ id }) => id === metaball.joint);
    // Flesh at the root of a branch lies in the parent's frame, but along the branch's first bone.
    const to = metaball.groups.includes(before[from].group)
      ? successors[from]
      : before.findIndex(({ parent, group }) => parent === metaball.joint && metaball.groups.includes(group));
    if (to < 0) return metaball;
    const [was, is] = [before, joints].map((list) => offsetBetween(list[from].position, list[to].position));
    if (was.distanceTo(is) < 1e-9) return metaball;
    const { turn, matrix } = boneChange(was, is);
    const orientation = orientationOf(metaball);
    const stretched = (radius: number, axis: number): number =>
      new Vector3().setComponent(axis, radius).applyQuaternion(orientation).applyMatrix3(matrix).length();
    return {
      ...metaball,
      position: withinBounds(new Vector3(...metaball.position).applyMatrix3(matrix).toArray()),
      rotation: anglesOf(turn.multiply(orientation)),
      radii: metaball.radii.map((radius, axis) =>
        Math.min(LARGEST_RADIUS, stretched(radius, axis)),
      ) as Vector,
    };
  });
  return { ...design, joints, metaballs };
}

/** With `carry`, all that hangs from it goes along; a head, hand or foot always keeps its own joints. */
export function moveJoint(
  design: Design,
  id: string,
  to: Vector,
  { carry, mirror }: { carry: boolean; mirror: boolean },
): Design {
  const { joints } = design;
  const shift = offsetBetween(byId(joints, id).position, to);
  const places = new Map<string, Vector>();
  const move = (top: string, by: Vector3): void => {
    const whole = carry || (isHuman(joints) && isExtremity(top));
    for (const each of whole ? descendantsOf(joints, top) : [top])
      places.set(each, new Vector3(...byId(joints, each).position).add(by).toArray());
  };
  const twin = mirror ? twinOf(joints, id) : undefined;
  if (twin) move(twin.id, new Vector3(...mirrorPlace(shift.toArray())));
  move(id, shift);
  return placeJoints(design, places);
}

type JointValues = Partial<Pick<DesignJoint, 'name' | 'radius' | 'limits' | 'group'>>;

/** A change of group takes the metaballs on the joint along. With `mirror`, its twin takes the same change. */
export function changeJoint(design: Design, id: string, values: JointValues, mirror: boolean): Design {
  const own = byId(design.joints, id);
  const changed = { ...own, ...values };
  if (!changed.limits) delete changed.limits;
  const join = (metaball: Metaball): Metaball =>
    metaball.joint === id && metaball.groups.includes(own.group) && !metaball.groups.includes(changed.group)
      ? { ...metaball, groups: [...metaball.groups, changed.group] }
      : metaball;
  const next = {
    ...design,
    joints: design.joints.map((each) => (each === own ? changed : each)),
    metaballs: values.group ? design.metaballs.map(join) : design.metaballs,
  };
  const twin = mirror ? twinOf(design.joints, id) : undefined;
  if (!twin) return next;
  const { name, group, ...others } = values;
  const mirrored = {
    ...others,
    ...(name && oppositeName(name) !== name && { name: oppositeName(name) }),
    ...(group && { group: oppositeName(group) }),
  };
  return changeJoint(next, twin.id, mirrored, false);
}

function withJoints(design: Design, ...added: DesignJoint[]): Design {
  if (design.joints.length + added.length > MOST_JOINTS)
    throw new InputError('The skeleton', `it cannot have more than ${MOST_JOINTS} joints`);
  return { ...design, joints: [...design.joints, ...added] };
}

/** Gives a joint and all that hangs from it ids and names of one side, as mirror images need. */
function takeSide(design: Design, top: string): Addition {
  const { joints } = design;
  const [branch, x] = [descendantsOf(joints, top), byId(joints, top).position[0]];
  const shared = new Set(joints.filter(({ id }) => !branch.has(id)).map(({ group }) => group));
  const groups = new Set(joints.filter(({ group }) => !shared.has(group)).map(({ group }) => group));
  const idOf = (id: string): string => (branch.has(id) ? sidedId(id, x) : id);
  const groupOf = (group: string): string => (groups.has(group) ? sidedName(group, x) : group);
  return {
    id: idOf(top),
    design: {
      ...design,
      joints: joints.map((joint) =>
        branch.has(joint.id)
          ? {
              ...joint,
              id: idOf(joint.id),
              name: sidedName(joint.name, x),
              parent: idOf(joint.parent!),
              group: groupOf(joint.group),
            }
          : joint,
      ),
      metaballs: design.metaballs.map((metaball) => ({
        ...metaball,
        joint: idOf(metaball.joint),
        groups: metaball.groups.map(groupOf),
        ...(metaball.bulge && { bulge: { ...metaball.bulge, joint: idOf(metaball.bulge.joint) } }),
      })),
    },
  };
}

/** Copies a joint, all that hangs from it and their flesh across the midline, over any twins that they have. */
export function mirrorJoint(start: Design, top: string): Addition {
  const own = byId(start.joints, top);
  if (!own.parent) throw new InputError(own.name, 'a skeleton has only one root');
  if (!isSided(top) && (Math.abs(own.position[0]) < ON_MIDLINE || isHumanoidJoint(top)))
    throw new InputError(own.name, 'it lies on the midline, and so has no mirror image');
  const sided = takeSide(start, top);
  const { id } = sided;
  let { design } = sided;
  const branch = descendantsOf(design.joints, id);
  for (const joint of design.joints.filter((each) => branch.has(each.id))) {
    const twin = twinOf(design.joints, joint.id);
    const image = {
      ...joint,
      id: oppositeJoint(joint.id),
      name: twin?.name ?? oppositeName(joint.name),
      parent: twin?.parent ?? across(design.joints, joint.parent!),
      position: mirrorPlace(joint.position),
      group: oppositeName(joint.group),
    };
    design = twin
      ? { ...design, joints: design.joints.map((each) => (each === twin ? image : each)) }
      : withJoints(design, image);
  }
  const { parent, group } = byId(design.joints, id);
  for (const { id: metaball, joint, groups } of design.metaballs) {
    const atRoot =
      joint === parent && groups.length === 1 && groups[0] === group && oppositeName(group) !== group;
    if (branch.has(joint) || atRoot) design = mirrorMetaball(design, metaball).design;
  }
  return { design, id };
}

/**
 * A new joint with flesh along its bone. It goes on with its parent's limb if that ends there, and otherwise starts a
 * branch, in a blending group of its own.
 */
export function addJoint(start: Design, parent: string, position: Vector, mirror: boolean): Addition {
  const { joints } = start;
  const above = byId(joints, parent);
  const twinned = mirror && Math.abs(position[0]) >= ON_MIDLINE;
  const ends =
    successorsOf(joints)[joints.indexOf(above)] < 0 && !(isHuman(joints) && isHumanoidJoint(parent));
  const continues = ends && twinned === (mirror && isSided(parent));
  const bone = offsetBetween(above.position, position);
  const joint: DesignJoint = {
    id: unusedId('joint', joints),
    name: unusedName(
      'Joint',
      joints.map(({ name }) => ({ name: unsidedName(name) })),
    ),
    parent,
    position: withinBounds(position),
    radius: Math.max(THINNEST_JOINT, above.radius * (continues ? 0.85 : 0.38)),
    group: continues
      ? above.group
      : unusedName(
          'Limb',
          joints.map(({ group }) => ({ name: unsidedName(group) })),
        ),
  };
  const radius = continues ? MathUtils.lerp(above.radius, joint.radius, 0.5) : joint.radius;
  const metaball = flesh(
    unusedId('metaball', start.metaballs),
    `${joint.name} flesh`,
    parent,
    joint.group,
    bone,
    0.92 * radius,
  );
  const design = withMetaballs(withJoints(start, joint), metaball);
  if (!twinned) return { design, id: joint.id };
  const mirrored = mirrorJoint(design, joint.id);
  const waiting = mirrored.design.metaballs.some(({ id }) => id === metaball.id);
  return waiting ? { ...mirrored, design: mirrorMetaball(mirrored.design, metaball.id).design } : mirrored;
}

/** Parents before children, and otherwise as they were. */
export function inOrder(joints: readonly DesignJoint[]): DesignJoint[] {
  const ordered = new Map<string, DesignJoint>();
  const add = (joint: DesignJoint): void => {
    const parent = joints.find(({ id }) => id === joint.parent);
    if (parent && !ordered.has(parent.id)) add(parent);
    ordered.set(joint.id, joint);
  };
  joints.forEach(add);
  return [...ordered.values()];
}

export function reparentJoint(design: Design, id: string, parent: string, mirror: boolean): Design {
  const { joints } = design;
  const own = byId(joints, id);
  if (descendantsOf(joints, id).has(parent))
    throw new InputError(own.name, `it cannot hang from ${byId(joints, parent).name}, which hangs from it`);
  // The flesh that leads to a branch goes with it.
  const leadsToIt = ({ joint, groups }: Metaball): boolean =>
    joint === own.parent && groups.includes(own.group) && !groups.includes(byId(joints, joint).group);
  const [was, is] = [own.parent!, parent].map((from) =>
    offsetBetween(byId(joints, from).position, own.position),
  );
  const { turn, matrix } = boneChange(was, is);
  const next: Design = {
    ...design,
    joints: inOrder(joints.map((each) => (each === own ? { ...own, parent } : each))),
    metaballs: design.metaballs.map((each) =>
      leadsToIt(each)
        ? {
            ...each,
            joint: parent,
            position: withinBounds(new Vector3(...each.position).applyMatrix3(matrix).toArray()),
            rotation: anglesOf(turn.clone().multiply(orientationOf(each))),
            radii: each.radii.with(
              1,
              Math.min(LARGEST_RADIUS, each.radii[1] * (is.length() / was.length() || 1)),
            ) as Vector,
          }
        : each,
    ),
  };
  const twin = mirror ? twinOf(joints, id) : undefined;
  const parentAcross = across(joints, parent);
  return twin && !descendantsOf(next.joints, twin.id).has(parentAcross)
    ? reparentJoint(next, twin.id, parentAcross, false)
    : next;
}

/** Where a design stops being human it loses its fingers, eyes and jaw, and plain flesh stands in for its extremities. */
function withoutTemplate(design: Design): Design {
  const small = design.joints.filter(({ id }) => isSmallJoint(id));
  const lost = new Set(small.flatMap(({ id }) => [...descendantsOf(design.joints, id)]));
  let next = withoutJoints(design, lost);
  for (const { id, name, group, radius, position, parent } of next.joints.filter((joint) =>
    isExtremity(joint.id),
  )) {
    if (id.endsWith('Toes')) continue;
    const toes = next.joints.find((joint) => joint.parent === id && joint.id.endsWith('Toes'));
    const bone = toes
      ? offsetBetween(position, toes.position)
      : offsetBetween(byId(next.joints, parent ?? id).position, position).setLength(
          id === 'head' ? 1.6 * radius : 4 * radius,
        );
    next = withMetaballs(next, flesh(`${id}Flesh`, `${name} flesh`, id, group, bone, radius));
  }
  return next;
}

function withoutJoints(design: Design, lost: ReadonlySet<string>): Design {
  const joints = design.joints.filter(({ id }) => !lost.has(id));
  const remains = (group: string): boolean => joints.some((joint) => joint.group === group);
  const metaballs = design.metaballs
    .filter(({ joint, groups }) => !lost.has(joint) && (!groups.length || groups.some(remains)))
    .map(({ bulge, ...metaball }) => ({
      ...metaball,
      groups: metaball.groups.filter(remains),
      ...(bulge && !lost.has(bulge.joint) && { bulge }),
    }));
  return { ...design, joints, metaballs };
}

/** All that hangs from it goes too, with its flesh. */
export function removeJoint(design: Design, id: string, mirror: boolean): Design {
  const { joints } = design;
  const own = byId(joints, id);
  if (!own.parent) throw new InputError(own.name, 'the root cannot be deleted');
  const twin = mirror ? twinOf(joints, id) : undefined;
  const tops = twin?.parent ? [id, twin.id] : [id];
  const next = withoutJoints(design, new Set(tops.flatMap((top) => [...descendantsOf(joints, top)])));
  return isHuman(joints) && !isHuman(next.joints) ? withoutTemplate(next) : next;
}
