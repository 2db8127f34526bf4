import type { Character } from '../../src-core/document/scene';
import { fitScalp } from '../../src-core/hair/scalp';
import { buildCards } from '../../src-core/hair/short/on-head';
import { headPoseOf } from '../../src-core/hair/surroundings';
import type { BuiltBody } from './body-builder';
import type { CardLook } from './card-view';

/** All at once, for a picture. The viewport has a worker make them instead. */
export function cardLooksOf(
  { id, name, cardHair = [] }: Character,
  { body, rest, pose }: BuiltBody,
): CardLook[] {
  return cardHair
    .filter(({ hidden }) => !hidden)
    .map((hair) => ({
      hair,
      character: id,
      head: headPoseOf(body, pose),
      ...buildCards(hair, fitScalp(rest, name)),
    }));
}
