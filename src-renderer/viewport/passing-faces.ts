import { shallowRef } from 'vue';
import type { Intensities } from '../../src-core/face/actions';

/** By the id of a character or a free mesh. They show in place of the document's expression, and are never saved. */
export const passingFaces = shallowRef<ReadonlyMap<string, Intensities>>(new Map());

/** Cheap enough for every frame. Without intensities, the face goes back to the document's expression. */
export function showPassing(id: string, intensities?: Intensities): void {
  const next = new Map(passingFaces.value);
  if (intensities) next.set(id, intensities);
  else if (!next.delete(id)) return;
  passingFaces.value = next;
}
