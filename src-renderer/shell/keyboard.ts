import { useDialogs } from '../stores/dialogs';
import { useDocument } from '../stores/document';
import { actions, runAction } from './actions';
import { matchesShortcut } from './shortcuts';

const UNDO_KEYS = ['Mod+Z', 'Mod+Shift+Z', 'Mod+Y'];

/** The control that was last reached by pointer: Space then means the studio's action, not that control. */
let clicked: Element | null = null;

export function notePointer({ target }: PointerEvent): void {
  clicked = (target as Element).closest?.('button, [tabindex]');
}

function belongsToControl(event: KeyboardEvent, target: HTMLElement): boolean {
  // A list that has popped up takes every key. One that is docked in a panel leaves the shortcuts working.
  if (target.closest('[role=menu], [role=listbox]:not([data-docked])')) return true;
  // Tab moves the focus, unless the pointer is over the viewport.
  if (event.key === 'Tab' && (useDialogs().stack.length || !document.querySelector('.viewport:hover')))
    return true;
  // The script editor has no undo of its own.
  if (target.isContentEditable) return !(event.ctrlKey || event.metaKey);
  if (target.matches('input:not([type=color]), textarea')) {
    // In a field where nothing has been typed, undo means the document's.
    const undoesText =
      !target.matches('[data-untouched]') && UNDO_KEYS.some((key) => matchesShortcut(event, key));
    return undoesText || !(event.ctrlKey || event.metaKey);
  }
  return (
    [' ', 'Enter'].includes(event.key) &&
    target.matches('button, input') &&
    (target !== clicked || useDialogs().stack.length > 0)
  );
}

export function handleKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (event.defaultPrevented || belongsToControl(event, target)) return;
  if (event.key === 'Escape') return useDocument().openGesture()?.cancel();

  const action = actions.value.find(({ shortcut = [] }) =>
    [shortcut].flat().some((key) => matchesShortcut(event, key)),
  );
  if (!action) return;
  event.preventDefault();
  if (useDialogs().stack.length || (event.repeat && action.group !== 'history')) return;
  // Leaving a field enters what was typed there, so Save includes it.
  if (target.matches('input, button')) target.blur();
  void runAction(action);
}
