import { Quaternion, Vector3 } from 'three';
import { computed, watch } from 'vue';
import { orientationOf } from '../../../../src-core/geometry/placement';
import type { GizmoHandle, Placement } from '../../../viewport/gizmo';
import { useViewport } from '../../../viewport/use-viewport';
import { useEditor } from './editor';
import { beginMove, currentPivot, motionLabels, type MotionKind, type Mover } from './mover';

/** Keeps the gizmo on the selection while there is one. Gives the function that ends that. */
export function gizmoOnSelection(kind: MotionKind): () => void {
  const editor = useEditor();
  const placement = computed((): Placement | undefined => {
    const pivot = editor.readout || editor.yields ? undefined : currentPivot();
    return pivot && { position: pivot.toArray(), quaternion: orientationOf(editor.object!).toArray() };
  });
  let handle: GizmoHandle | undefined;
  let drag: { mover: Mover; from: Placement } | undefined;
  const end = (how: 'commit' | 'cancel'): void => {
    drag?.mover.end(how);
    drag = undefined;
    if (placement.value) handle?.moveTo(placement.value);
  };
  const attach = (at: Placement): GizmoHandle =>
    useViewport().attachGizmo({
      ...at,
      modes: [kind],
      localAxes: true,
      onStart: () => (drag = { mover: beginMove(motionLabels[kind]), from: placement.value! }),
      onChange({ position, quaternion }, stretch) {
        const { mover, from } = drag!;
        if (kind === 'translate')
          mover.move({ translation: new Vector3(...position).sub(new Vector3(...from.position)) });
        else if (kind === 'scale') mover.move({ scale: new Vector3(...stretch) });
        else
          mover.move({
            rotation: new Quaternion(...quaternion).multiply(new Quaternion(...from.quaternion).invert()),
          });
      },
      onCommit: () => end('commit'),
      onCancel: () => end('cancel'),
    });
  const stop = watch(
    placement,
    (at) => {
      if (at) return (handle ??= attach(at)).moveTo(at);
      handle?.detach();
      handle = undefined;
    },
    { immediate: true },
  );
  return () => {
    stop();
    handle?.detach();
  };
}
