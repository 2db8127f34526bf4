import type { Body, Pose, Skeleton } from '../body/body';
import { borrowWeights } from '../body/borrow-weights';
import { buildBody } from '../body/build-body';
import { CrossSections, type Binding } from '../body/cross-sections';
import { placedPose } from '../body/placed-pose';
import { hasSkeleton } from '../body/recipe';
import { repose } from '../body/skinning';
import type { Character } from '../document/scene';
import { joinedVertices } from '../geometry/sewn-surface';
import type { Platform } from '../platform';
import { poseKey } from './body-key';
import type { Drape } from './garment';

/** A drape as it hung before the timeline moved it. */
export function atHome<Kind extends Drape>(drape: Kind): Kind {
  const { home, wornOn } = drape;
  return home ? { ...drape, positions: home.positions, wornOn: { ...wornOn, pose: home.pose } } : drape;
}

/** The skin's weights, extended to a drape. The body must have a skeleton. */
export function weightsFor(drape: Drape, body: Body): Skeleton {
  const { positions, mesh, wornOn } = atHome(drape);
  const joined = joinedVertices(positions.length / 3, mesh.stitches);
  return borrowWeights(
    { positions, triangles: mesh.triangles },
    joined,
    body.surface(wornOn.pose),
    body.skeleton!,
  );
}

export function bindDrape(drape: Drape, body: Body): Binding {
  return new CrossSections(body.surface(), body.skeleton!).bind(weightsFor(drape, body));
}

/** Moves cloth with the body from one pose to another, by skinning alone. */
export function carryCloth(
  positions: Float32Array,
  binding: Binding,
  body: Body,
  from: Pose,
  to: Pose,
): Float32Array {
  return repose(positions, binding, placedPose(body, from), placedPose(body, to));
}

/** Carries any garment that the solver has not yet brought to the character's pose. */
export async function withClothesCarried(character: Character, platform: Platform): Promise<Character> {
  const { pose } = character;
  const lagging = character.garments.filter(
    ({ drape, inAir, hidden }) => drape && !inAir && !hidden && poseKey(drape.wornOn.pose) !== poseKey(pose),
  );
  if (!lagging.length || !hasSkeleton(character.body)) return character;
  const body = await buildBody(character.body, platform);
  const garments = character.garments.map((garment) => {
    if (!lagging.includes(garment)) return garment;
    const drape = garment.drape!;
    const positions = carryCloth(drape.positions, bindDrape(drape, body), body, drape.wornOn.pose, pose);
    return { ...garment, drape: { ...drape, positions, wornOn: { ...drape.wornOn, pose } } };
  });
  return { ...character, garments };
}
