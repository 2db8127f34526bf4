import type { Vector } from '../../geometry/mesh';
import { hairColour } from '../colour';
import { polygonAt } from '../grid';
import type { Scalp } from '../scalp';
import { drawAtlas } from './atlas';
import type { CardHair } from './card-hair';
import { cardMeshOf, locksOf, type CardMesh } from './card-mesh';

/** All that is drawn or exported of card hair. */
export interface BuiltCards {
  mesh: CardMesh;
  atlas: Uint8Array;
}

export function buildCards(hair: CardHair, scalp: Scalp): BuiltCards {
  const locks = locksOf(hair, scalp);
  return { mesh: cardMeshOf(hair, locks, scalp), atlas: drawAtlas(hair, locks) };
}

/** Hair on top of the head takes the place of the crop that is drawn on the skin, which then has this colour. */
export function rootColourOf({ cover, materials }: CardHair): Vector | undefined {
  const covers = cover[polygonAt([0, 0.2, -1])] || cover[polygonAt([0, 1, 0])];
  return covers ? (hairColour(materials[0]).map((part) => 0.7 * part) as Vector) : undefined;
}
