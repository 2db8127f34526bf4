import { watch } from 'vue';
import type { Command } from '../../src-core/document/command';
import type { Gesture } from '../../src-core/document/history';
import type { Vector } from '../../src-core/geometry/mesh';
import { useDocument } from '../stores/document';
import type { GizmoHandle, GizmoOptions, Placement } from './gizmo';
import { useViewport } from './use-viewport';

export interface GizmoEdit extends Pick<GizmoOptions, 'modes' | 'localAxes'> {
  /** Of the undo step. */
  label: string;
  /** Where the gizmo stands. It is watched, and while it gives nothing there is no gizmo. */
  placement(): Placement | undefined;
  /** Called as a drag begins, and gives the command for each step of it. */
  drag(): (placement: Placement, stretch: Vector) => Command | undefined;
  /** Gives what to add to the step as a drag ends well. */
  finish?(): Command | undefined;
}

/** Keeps the gizmo on something in the document, with each drag as one undo step. Gives the function that lets go. */
export function holdGizmo({ label, placement, drag, finish, ...options }: GizmoEdit): () => void {
  let handle: GizmoHandle | undefined;
  let open: { gesture: Gesture; commandFor: ReturnType<GizmoEdit['drag']> } | undefined;
  const end = (how: 'commit' | 'cancel'): void => {
    const last = how === 'commit' && finish?.();
    if (last) open?.gesture.update(last);
    open?.gesture[how]();
    open = undefined;
    const at = placement();
    if (at) handle?.moveTo(at);
  };
  const attach = (at: Placement): GizmoHandle =>
    useViewport().attachGizmo({
      ...at,
      ...options,
      onStart: () => (open = { gesture: useDocument().begin(label), commandFor: drag() }),
      onChange(next, stretch) {
        const command = open?.commandFor(next, stretch);
        if (command) open!.gesture.update(command);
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
