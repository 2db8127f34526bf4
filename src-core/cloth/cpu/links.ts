import type { Vector3 } from 'three';
import { LINK, Slot } from '../kernels/layout';
import type { Heap } from './heap';

/** A force on a weighted sum of up to four vertices, linearised at the start of the step. */
export interface Link {
  vertices: number[];
  weights: number[];
  /** A unit vector, the force along it in N, and the stiffness along and across it in N/m. */
  direction: Vector3;
  force: number;
  along: number;
  across: number;
}

/** Writes the links as the current positions load them, leaving room for `contacts` more. */
export function writeLinks(heap: Heap, links: Link[], contacts: number): void {
  if (links.length + contacts > heap.count(Slot.LinkCapacity)) {
    heap.setCount(Slot.LinkCapacity, 2 * (links.length + contacts));
    heap.setCount(Slot.Links, heap.reserve(heap.count(Slot.LinkCapacity) * LINK));
  }
  heap.setCount(Slot.LinkCount, links.length);
  const { floats, words } = heap;
  const starts = heap.first(Slot.Start);
  const positions = heap.first(Slot.Position);
  let record = heap.first(Slot.Links);
  for (const { vertices, weights, direction, force, along, across } of links) {
    const move = [0, 0, 0];
    for (let end = 0; end < 4; end++) {
      const vertex = (words[record + end] = vertices[end] ?? vertices[0]);
      const weight = (floats[record + 4 + end] = weights[end] ?? 0);
      for (let axis = 0; axis < 3; axis++)
        move[axis] += weight * (floats[positions + vertex * 4 + axis] - floats[starts + vertex * 4 + axis]);
    }
    const pull =
      force - (along - across) * (direction.x * move[0] + direction.y * move[1] + direction.z * move[2]);
    for (let axis = 0; axis < 3; axis++) {
      floats[record + 8 + axis] = direction.getComponent(axis);
      floats[record + 12 + axis] = direction.getComponent(axis) * pull - across * move[axis];
    }
    floats[record + 11] = along - across;
    floats[record + 15] = across;
    record += LINK / 4;
  }
}
