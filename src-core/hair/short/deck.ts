import type { Vector3 } from 'three';
import { CARD_SIZE, RUNG_SIZE, type Locks } from './card-hair';

/** A line across a card, in the head's frame. */
export interface Rung {
  middle: Vector3;
  /** From the middle to an edge. */
  half: Vector3;
  /** Of the whole mass of hair, so that cards are lit as one. */
  normal: Vector3;
  openness: number;
}

export interface Card {
  /** The place of its root on the scalp. */
  root: Vector3;
  tile: number;
  rungs: Rung[];
}

export function packCards(
  cards: Card[],
  rootOf: (direction: Vector3) => Vector3,
): Pick<Locks, 'cards' | 'starts' | 'rungs'> {
  const starts = new Uint32Array(cards.length + 1);
  cards.forEach(({ rungs }, card) => (starts[card + 1] = starts[card] + rungs.length));
  const packed = {
    starts,
    cards: new Float32Array(CARD_SIZE * cards.length),
    rungs: new Float32Array(RUNG_SIZE * starts[cards.length]),
  };
  cards.forEach(({ root, tile, rungs }, card) => {
    const origin = rootOf(root);
    packed.cards.set([...root, tile], CARD_SIZE * card);
    rungs.forEach(({ middle, half, normal, openness }, rung) =>
      packed.rungs.set(
        [...middle.clone().sub(origin), ...half, ...normal, openness],
        RUNG_SIZE * (starts[card] + rung),
      ),
    );
  });
  return packed;
}

/** How much of a hair is painted on the cap. */
export const SHOWN_AT_ROOT = 0.025;
