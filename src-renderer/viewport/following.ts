import { Vector3 } from 'three/webgpu';
import { ref, watch } from 'vue';
import { ROOT_SHIFT } from '../../src-core/body/pose';
import { useDocument } from '../stores/document';
import { useSelection } from '../stores/selection';
import { onBodies, useBodies } from './bodies';
import type { Viewport } from './viewport';

/** Metres. Within this a figure may sway without the view's doing so. */
const LEASH = 0.15;

/** Whether the view goes along with the figure. */
export const followingFigure = ref(true);

export function followFigure(viewport: Viewport): void {
  const [document, selection, { bodies }] = [useDocument(), useSelection(), useBodies()];
  let followed: { id: string; place: Vector3 } | undefined;

  function keepUp(): void {
    const id = selection.character?.id;
    const built = id && bodies.value.get(id);
    if (!built) return void (followed = undefined);
    const place = new Vector3(...(built.drawnPose[ROOT_SHIFT] ?? []));
    if (followed?.id !== id) followed = { id, place };
    // What is being dragged must stay under the pointer.
    if (!followingFigure.value || document.openGesture()) return void followed.place.copy(place);
    const move = place.clone().sub(followed.place);
    if (move.length() <= LEASH) return;
    followed.place.add(move.setLength(move.length() - LEASH));
    viewport.carryView(move);
  }

  onBodies(keepUp);

  watch(followingFigure, (following) => following && viewport.frame(selection.character?.id));
}
