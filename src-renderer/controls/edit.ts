import { useEventListener } from '@vueuse/core';
import { onScopeDispose } from 'vue';
import type { Command } from '../../src-core/document/command';
import type { Gesture } from '../../src-core/document/history';
import { useDocument } from '../stores/document';

export interface Edit<Value> {
  /** A whole change at once. */
  set(value: Value): void;
  /** One of many changes, which `commit` makes one undo step and `cancel` takes back. */
  preview(value: Value): void;
  commit(): void;
  cancel(): void;
}

/** How a control changes its value: through the document if it was given a command, else by `emit`. */
export function useEdit<Value>(
  props: { readonly modelValue: Value; readonly command?: (value: Value) => Command },
  emit: (value: Value) => void,
): Edit<Value> {
  const document = useDocument();
  let open: { original: Value; gesture?: Gesture } | undefined;
  const edit: Edit<Value> = {
    set(value) {
      if (props.command) document.execute(props.command(value));
      emit(value);
    },
    preview(value) {
      const command = props.command?.(value);
      open ??= { original: props.modelValue, gesture: command && document.begin(command.label) };
      open.gesture?.update(command);
      emit(value);
    },
    commit() {
      open?.gesture?.commit();
      open = undefined;
    },
    cancel() {
      open?.gesture?.cancel();
      if (open) emit(open.original);
      open = undefined;
    },
  };
  onScopeDispose(edit.commit);
  return edit;
}

export interface DragHandlers {
  move(event: PointerEvent): void;
  commit(): void;
  cancel(): void;
}

/** Gives the function that starts a drag. Escape, lost focus and a lost pointer all cancel it. */
export function useDrag(): (event: PointerEvent, handlers: DragHandlers) => void {
  let drag: DragHandlers | undefined;
  const end = (how: 'commit' | 'cancel'): void => {
    const ended = drag;
    drag = undefined;
    ended?.[how]();
  };
  useEventListener('pointermove', (event) => drag?.move(event));
  useEventListener('pointerup', () => end('commit'));
  useEventListener(['pointercancel', 'blur'], () => end('cancel'));
  useEventListener(
    'keydown',
    (event) => {
      if (!drag || event.key !== 'Escape') return;
      event.stopPropagation();
      end('cancel');
    },
    { capture: true },
  );
  return (event, handlers) => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag = handlers;
  };
}
