import type { ItemReference } from '../../../../src-core/document/items';
import type { Movable } from '../../../devices/movables';
import { useEditor } from './editor';
import { beginMove, currentPivot, motionLabels } from './mover';

/** The selected vertices, edges or faces, for a six-axis device to circle or to carry. */
export function selectedElements(item?: ItemReference): Movable | undefined {
  const centre = item?.kind === 'prop' || useEditor().mode === 'object' ? undefined : currentPivot();
  return (
    centre && {
      centre,
      take() {
        const mover = beginMove(motionLabels.translate);
        return { move: mover.move, letGo: () => mover.end('commit') };
      },
    }
  );
}
