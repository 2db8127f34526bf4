import { useEventListener } from '@vueuse/core';
import { onScopeDispose, ref, shallowRef, watch, type Ref } from 'vue';
import type { Point } from '../../../../src-core/pattern/curve';
import { Picker, snap } from '../../../../src-core/pattern/editing/picking';
import { useDialogs } from '../../../stores/dialogs';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { usePatternEditor } from '../editor';
import { entry } from './entry';
import type { PageDrag, PageEvent } from './tool';
import { usePage } from './view';

const CLICK_PIXELS = 4;
const REACH_PIXELS = 7;
const WHEEL_ZOOM = 0.0015;

type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey' | 'altKey'>;

const strayed = (now: MouseEvent, down: PageEvent): boolean =>
  Math.hypot(now.clientX - down.clientX, now.clientY - down.clientY) > CLICK_PIXELS;

/** Gives the canvas's events to the page's tool, and moves the page. `pointer` changes with every event. */
export function usePagePointer(canvas: Ref<HTMLElement | null>): {
  pointer: Ref<PageEvent | undefined>;
  cursor: Ref<string>;
  /** Where the right button was clicked. */
  menu: Ref<PageEvent | undefined>;
} {
  const [page, editor] = [usePage(), usePatternEditor()];
  const pointer = shallowRef<PageEvent>();
  const cursor = ref('');
  let press: { down: PageEvent; asked?: boolean; drag?: PageDrag } | undefined;
  let panning: MouseEvent | undefined;
  let menuPress: PageEvent | undefined;
  const menu = shallowRef<PageEvent>();
  let last: MouseEvent | undefined;

  function describe({ clientX, clientY }: MouseEvent, keys: Modifiers): PageEvent {
    const { left, top } = canvas.value!.getBoundingClientRect();
    const at: Point = page.toPage([clientX - left, clientY - top]);
    const reach = REACH_PIXELS / page.scale;
    const [{ shiftKey, altKey }, ctrlKey] = [keys, keys.ctrlKey || keys.metaKey];
    return {
      at,
      pixel: [clientX - left, clientY - top],
      pick: new Picker(editor.pieces, at, reach),
      snap({ from, anchors = [], pieces = editor.pieces } = {}) {
        const drawn = page.snaps.points && !ctrlKey;
        return snap(new Picker(drawn ? pieces : [], at, reach), {
          guides: drawn ? editor.pattern?.guides : [],
          anchors: drawn ? [...(from ? [from] : []), ...anchors] : [],
          grid: page.snaps.grid && !ctrlKey ? page.gridSteps[0] : undefined,
          raysFrom: shiftKey ? from : undefined,
        });
      },
      clientX,
      clientY,
      shiftKey,
      ctrlKey,
      altKey,
    };
  }

  /** What a tool refuses is told to the user, and ends its drag. */
  function guarded(act: () => void): void {
    try {
      act();
    } catch (error) {
      cancel();
      useNotices().report(error);
    }
    page.events++;
    cursor.value = panning ? 'grabbing' : (page.tool?.cursor ?? '');
  }

  function cancel(): void {
    const drag = press?.drag;
    press = panning = undefined;
    drag?.cancel();
  }

  function follow(event: MouseEvent, keys: Modifiers = event): void {
    last = event;
    const described = (pointer.value = describe(event, keys));
    guarded(() => {
      if (!press) return page.tool?.hover?.(described);
      if (!press.asked && strayed(event, press.down))
        Object.assign(press, { asked: true, drag: page.tool?.drag?.(press.down) });
      if (press.drag) press.drag.move(described);
      else if (press.asked) page.tool?.hover?.(described);
    });
  }

  useEventListener(canvas, 'pointerdown', (event: PointerEvent) => {
    if (press || panning) return;
    if (menu.value) return void (menu.value = undefined);
    entry.value = undefined;
    // A field that still has focus enters its text first, so that its command does not land inside the drag.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    canvas.value!.setPointerCapture(event.pointerId);
    event.preventDefault();
    if (event.button === 0) press = { down: describe(event, event) };
    else panning = event;
    menuPress = event.button === 2 ? describe(event, event) : undefined;
  });
  useEventListener(canvas, 'pointermove', (event: PointerEvent) => {
    page.hovered = true;
    if (!panning) return follow(event);
    if (menuPress && strayed(event, menuPress)) menuPress = undefined;
    page.pan(event.clientX - panning.clientX, event.clientY - panning.clientY);
    panning = last = event;
    cursor.value = 'grabbing';
  });
  useEventListener(canvas, 'pointerup', (event: PointerEvent) => {
    guarded(() => {
      if (press?.drag) press.drag.up(describe(event, event));
      else if (press) page.tool?.click?.(describe(event, event));
    });
    if (panning) menu.value = menuPress;
    press = panning = undefined;
    follow(event);
  });
  useEventListener(canvas, 'dblclick', (event: MouseEvent) =>
    guarded(() => page.tool?.doubleClick?.(describe(event, event))),
  );
  useEventListener(canvas, 'pointerleave', () => {
    page.hovered = false;
    pointer.value = last = undefined;
    page.tool?.hover?.();
  });
  useEventListener(canvas, 'contextmenu', (event: Event) => event.preventDefault());
  useEventListener(
    canvas,
    'wheel',
    (event: WheelEvent) => {
      event.preventDefault();
      const [across, along] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? 30 : 1));
      // A pinch on a trackpad arrives as a wheel with Ctrl, in small steps.
      const rate = event.ctrlKey && Math.abs(along) < 50 ? 6 * WHEEL_ZOOM : WHEEL_ZOOM;
      if (event.shiftKey || Math.abs(across) > Math.abs(along)) page.pan(-across, -along);
      else page.zoom(Math.exp(-along * rate), describe(event, event).at);
    },
    { passive: false },
  );
  useEventListener(['pointercancel', 'blur'], () => guarded(cancel));

  useEventListener(
    ['keydown', 'keyup'],
    (event: KeyboardEvent) => {
      if (['Shift', 'Control', 'Meta', 'Alt'].includes(event.key)) return void (last && follow(last, event));
      const elsewhere = (event.target as Element).closest?.(
        'input, textarea, [role=menu], [role=listbox], [role=slider]',
      );
      if (event.type === 'keyup' || elsewhere || menu.value || useDialogs().stack.length) return;
      guarded(() => {
        const escapes = event.key === 'Escape' && press !== undefined;
        const taken = escapes || page.tool?.key?.(event);
        if (taken) event.preventDefault();
        // A drag that is finished by typing is made again from what is typed.
        if (escapes || (taken && entry.value)) cancel();
      });
    },
    { capture: true },
  );

  watch(
    () => page.frame,
    () => last && !panning && follow(last),
  );
  watch(
    () => page.tool,
    () => ((entry.value = undefined), guarded(cancel), last && follow(last)),
    { flush: 'sync' },
  );
  const stop = useDocument().onChange(({ cause }) => {
    if (['undo', 'redo', 'load', 'cancel'].includes(cause)) cancel();
    if (cause !== 'gesture' && cause !== 'amend')
      queueMicrotask(() => last && canvas.value && !press && follow(last));
  });
  onScopeDispose(() => {
    stop();
    cancel();
    page.hovered = false;
  });

  return { pointer, cursor, menu };
}
