import { Quaternion, Vector3 } from 'three';
import { anglesOf } from '../body/pose';
import { byId } from '../document/command';
import { unusedName } from '../document/items';
import type { Vector } from '../geometry/mesh';
import { InputError } from '../input-error';
import { inWords } from '../wording';
import { bulgeParameter, FURTHEST, LARGEST_RADIUS, MOST_METABALLS, usualReach } from './design';
import type { Design, Metaball, Tissue } from './design';
import { boneDirections, indexOfJoint, offsetBetween } from './skeleton';
import { isSided, mirroredMetaball, sidedId, sidedName, twinOf, unsidedName, unusedId } from './symmetry';

/** An edited design, and the id of what the edit made. */
export interface Addition {
  design: Design;
  id: string;
}

/** Metres. Anything nearer to the midline than this is its own mirror image. */
export const ON_MIDLINE = 0.002;

export const withinBounds = (place: Vector): Vector =>
  place.map((value) => Math.min(FURTHEST, Math.max(-FURTHEST, value))) as Vector;

const sideOf = ({ joints }: Design, { joint, position }: Metaball): number =>
  byId(joints, joint).position[0] + position[0];

export function withMetaballs(design: Design, ...added: Metaball[]): Design {
  if (design.metaballs.length + added.length > MOST_METABALLS)
    throw new InputError('The design', `it cannot hold more than ${MOST_METABALLS} metaballs`);
  return { ...design, metaballs: [...design.metaballs, ...added] };
}

/** Its second axis is turned to lie along a bone. */
export const alongBone = (direction: Vector3): Vector =>
  anglesOf(
    new Quaternion().setFromUnitVectors(
      new Vector3(0, 1, 0),
      direction
        .clone()
        .multiplyScalar(direction.y < 0 ? -1 : 1)
        .normalize(),
    ),
  );

/** Gives the metaball a twin across the midline or, if it has one, makes that its mirror image again. */
export function mirrorMetaball(design: Design, id: string): Addition {
  const own = byId(design.metaballs, id);
  const x = sideOf(design, own);
  if (!isSided(id) && Math.abs(x) < ON_MIDLINE && !twinOf(design.joints, own.joint))
    throw new InputError(own.name, 'it lies on the midline; move it to one side first');
  const free = design.metaballs.every((other) => other === own || other.id !== sidedId(id, x));
  const sided = {
    ...own,
    id: sidedId(free ? id : unusedId('metaball', design.metaballs), x),
    name: sidedName(own.name, x),
  };
  const twin = mirroredMetaball(design, sided);
  const metaballs = design.metaballs.map((each) =>
    each === own ? sided : each.id === twin.id ? twin : each,
  );
  return {
    design: withMetaballs({ ...design, metaballs }, ...(metaballs.includes(twin) ? [] : [twin])),
    id: sided.id,
  };
}

function withTwinIfOffMidline(design: Design, metaball: Metaball, mirror: boolean): Addition {
  const added = withMetaballs(design, metaball);
  const twinned = mirror && Math.abs(sideOf(design, metaball)) >= ON_MIDLINE;
  return twinned ? mirrorMetaball(added, metaball.id) : { design: added, id: metaball.id };
}

const unusedOnEitherSide = (wanted: string, { metaballs }: Design): string =>
  unusedName(
    wanted,
    metaballs.map(({ name }) => ({ name: unsidedName(name) })),
  );

/** A new metaball at a place in the body's frame, sized to its limb. A muscle bulges with the next joint. */
export function addMetaball(
  design: Design,
  {
    joint,
    tissue,
    place,
    size,
    groups,
  }: { joint: string; tissue: Tissue; place: Vector; size?: number; groups?: string[] },
  mirror: boolean,
): Addition {
  const { joints } = design;
  const own = byId(joints, joint);
  const radius = size ?? Math.min(0.45 * own.radius, 0.04);
  const [width, length] = { bone: [0.7, 1.5], muscle: [0.9, 2], fat: [1.15, 1.3] }[tissue];
  const next = joints.find((each) => each.parent === joint && each.group === own.group);
  const metaball: Metaball = {
    id: unusedId('metaball', design.metaballs),
    name: unusedOnEitherSide(inWords(tissue), design),
    joint,
    tissue,
    groups: groups ?? [own.group],
    position: withinBounds(offsetBetween(own.position, place).toArray()),
    rotation: alongBone(boneDirections(joints)[indexOfJoint(joints, joint)]),
    radii: [width, length, width].map((share) => Math.min(LARGEST_RADIUS, share * radius)) as Vector,
    weight: 1,
    reach: usualReach[tissue],
    ...(tissue === 'muscle' && next && { bulge: { joint: next.id, amount: bulgeParameter.default } }),
  };
  return withTwinIfOffMidline(design, metaball, mirror);
}

/** The copy lies a little along the original, so that both can be seen. */
export function duplicateMetaball(design: Design, id: string, mirror: boolean): Addition {
  const own = byId(design.metaballs, id);
  const name = unsidedName(own.name).replace(/ \d+$/, '');
  const [x, y, z] = own.position;
  const copy: Metaball = {
    ...own,
    id: unusedId('metaball', design.metaballs),
    name: unusedOnEitherSide(name, design),
    position: withinBounds([x, y - 0.5 * Math.min(...own.radii), z]),
  };
  return withTwinIfOffMidline(design, copy, mirror && twinOf(design.metaballs, id) !== undefined);
}

/** With `mirror`, its twin takes the same change. */
export function changeMetaball(
  design: Design,
  id: string,
  values: Partial<Metaball>,
  mirror: boolean,
): Design {
  const changed = { ...byId(design.metaballs, id), ...values };
  if (!changed.bulge) delete changed.bulge;
  changed.position = withinBounds(changed.position);
  changed.radii = changed.radii.map((radius) => Math.min(LARGEST_RADIUS, Math.abs(radius))) as Vector;
  const twin = mirror ? twinOf(design.metaballs, id) : undefined;
  const image = mirroredMetaball(design, changed);
  const mirrored = (each: Metaball): Metaball => {
    const next = {
      ...each,
      ...Object.fromEntries(Object.keys(values).map((key) => [key, image[key as keyof Metaball]])),
    };
    if (!next.bulge) delete next.bulge;
    return image.name === changed.name ? { ...next, name: each.name } : next;
  };
  return {
    ...design,
    metaballs: design.metaballs.map((each) =>
      each.id === id ? changed : each === twin ? mirrored(each) : each,
    ),
  };
}

/** Ties it to another joint, and leaves it where it lies. It comes to shape that joint's skin too. */
export function attachMetaball(design: Design, id: string, joint: string, mirror: boolean): Design {
  const own = byId(design.metaballs, id);
  const [from, to] = [byId(design.joints, own.joint), byId(design.joints, joint)];
  const position = offsetBetween(to.position, from.position)
    .add(new Vector3(...own.position))
    .toArray();
  return changeMetaball(
    design,
    id,
    { joint, position, groups: [...new Set([...own.groups, to.group])] },
    mirror,
  );
}

export function removeMetaball(design: Design, id: string, mirror: boolean): Design {
  const twin = mirror ? twinOf(design.metaballs, id) : undefined;
  return { ...design, metaballs: design.metaballs.filter((each) => each.id !== id && each !== twin) };
}
