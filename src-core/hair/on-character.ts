import { buildBody } from '../body/build-body';
import type { Character } from '../document/scene';
import type { TriangleMesh } from '../geometry/mesh';
import type { Platform } from '../platform';
import type { Groom } from './groom';
import { Salon, type Setting } from './salon';
import { bodyField, headOf, headPoseOf } from './surroundings';

export function clothesOf({ garments }: Pick<Character, 'garments'>): TriangleMesh[] {
  return garments.flatMap(({ drape, hidden, inAir }) =>
    drape && !hidden && !inAir ? { positions: drape.positions, triangles: drape.mesh.triangles } : [],
  );
}

export async function settingOf(character: Character, platform: Platform): Promise<Setting> {
  const body = await buildBody(character.body, platform);
  const [head, pose] = [headOf(body, character.name), headPoseOf(body, character.pose)];
  return {
    head,
    pose,
    body: bodyField(head.scalp, pose, body.surface(character.pose), clothesOf(character)),
  };
}

/** A character's hair that shows, come to rest. */
export async function settledHair(
  character: Character,
  platform: Platform,
): Promise<{ groom: Groom; salon: Salon }[]> {
  const grooms = (character.grooms ?? []).filter(({ hidden }) => !hidden);
  if (!grooms.length) return [];
  const setting = await settingOf(character, platform);
  return Promise.all(
    grooms.map(async (groom) => {
      const salon = await Salon.open(platform, groom, setting);
      salon.settle();
      return { groom, salon };
    }),
  );
}
