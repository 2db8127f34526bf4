import type { Command } from '../../../../src-core/document/command';
import { useDrag } from '../../../controls/edit';
import { useDocument } from '../../../stores/document';

/** A press that moves fewer pixels than this is a click. */
const STILL = 3;

/** Gives the function that starts a drag which is one undo step. `cancelled` follows Escape. */
export function useCommandDrag(): (
  down: PointerEvent,
  label: string,
  commandFor: (event: PointerEvent) => Command,
  cancelled?: () => void,
) => void {
  const [document, startDrag] = [useDocument(), useDrag()];
  return (down, label, commandFor, cancelled) => {
    const gesture = document.begin(label);
    let moved = false;
    startDrag(down, {
      move(event) {
        moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= STILL;
        if (moved) gesture.update(commandFor(event));
      },
      commit: gesture.commit,
      cancel() {
        gesture.cancel();
        cancelled?.();
      },
    });
  };
}
