import { Vector3 } from 'three';
import { buildBody } from '../../body/build-body';
import type { Vector } from '../../geometry/mesh';
import { settledHair } from '../../hair/on-character';
import { fitScalp } from '../../hair/scalp';
import { budgetParameter, type CardHair } from '../../hair/short/card-hair';
import { turnIntoCards } from '../../hair/short/from-groom';
import { buildCards, rootColourOf, type BuiltCards } from '../../hair/short/on-head';
import { headPoseOf, inWorld } from '../../hair/surroundings';
import type { Platform } from '../../platform';
import type { Exhibits } from '../exhibits';

export interface NamedCards extends BuiltCards {
  name: string;
  /** Where the character's pose has the mesh's vertices. */
  posed: Float32Array;
  roughness: number;
  rootColour?: Vector;
}

/** All of a character's hair that shows, as cards: a mesh file has no place for strands. */
export async function cardsOf(
  { character, hairNames }: Exhibits['characters'][number],
  platform: Platform,
  budget: number = budgetParameter.default,
): Promise<NamedCards[]> {
  if (!hairNames.size) return [];
  const hair: CardHair[] = (character.cardHair ?? []).filter(({ hidden }) => !hidden);
  for (const { groom, salon } of await settledHair(character, platform))
    if (salon.lying().polygons.length)
      hair.push({ ...turnIntoCards(groom.name, salon.lying(), budget), id: groom.id });
  const body = await buildBody(character.body, platform);
  const [scalp, head] = [fitScalp(body.surface(), character.name), headPoseOf(body, character.pose)];
  return hair
    .filter(({ cover }) => cover.some(Boolean))
    .map((each) => {
      const built = buildCards(each, scalp);
      const posed = built.mesh.positions.slice();
      for (let at = 0; at < posed.length; at += 3)
        inWorld(head, new Vector3().fromArray(posed, at)).toArray(posed, at);
      const { roughness } = each.materials[0];
      return { ...built, name: hairNames.get(each.id)!, posed, roughness, rootColour: rootColourOf(each) };
    });
}
