import { Raycaster, Vector2, Vector3, type Camera } from 'three/webgpu';
import type { Magnifier } from './magnifier';
import type { ToolEvent, ViewportTool, ViewRay } from './tool';

const CLICK_PIXELS = 4;

/** Offers each press to the tools in turn, before the camera's controls on the canvas can see it. */
export class PointerRouter {
  private drag?: { tool: ViewportTool; pointer: number };
  private press?: PointerEvent;
  /** The pointer's last event, while it is over the viewport or dragging. */
  private last?: PointerEvent;

  constructor(
    private readonly element: HTMLElement,
    private readonly camera: () => Camera,
    /** In order of precedence. */
    private readonly tools: () => ViewportTool[],
    private readonly magnifier: Magnifier,
  ) {
    const listen = (
      type: 'pointerdown' | 'pointermove' | 'pointerup',
      handle: (event: PointerEvent) => void,
    ): void =>
      element.addEventListener(
        type,
        (event) => {
          if (!this.drag || this.drag.pointer === event.pointerId) this.last = event;
          magnifier.follow(event, this.dragging);
          handle(event);
          this.showCursor();
        },
        { capture: true },
      );
    listen('pointerdown', (event) => this.down(event));
    listen('pointermove', (event) => this.move(event));
    listen('pointerup', (event) => this.up(event));
    element.addEventListener('pointerleave', () => {
      if (this.drag) return;
      this.last = undefined;
      for (const tool of this.tools()) tool.leave?.();
    });
    element.addEventListener('pointercancel', () => this.interrupt());
    addEventListener('blur', () => this.interrupt());
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.cancel(), { capture: true });
  }

  get dragging(): boolean {
    return this.drag !== undefined;
  }

  /** Calls off the drag in progress; with `tool`, only if it is that tool's. */
  cancel(tool?: ViewportTool): void {
    const { drag } = this;
    if (!drag || (tool && drag.tool !== tool)) return;
    this.drag = undefined;
    drag.tool.cancel?.();
  }

  /** Ends the drag in progress, which the user has not called off; with `tool`, only if it is that tool's. */
  interrupt(tool?: ViewportTool): void {
    const { drag } = this;
    if (!drag?.tool.interrupt || (tool && drag.tool !== tool)) return this.cancel(tool);
    this.drag = undefined;
    drag.tool.interrupt();
  }

  /** Tells the tools what now lies under the pointer. */
  viewMoved(): void {
    const { last, drag } = this;
    if (!last || (last.buttons && !drag)) return;
    const event = this.describe(last, false);
    if (drag) (drag.tool.viewMoved ?? drag.tool.move)?.call(drag.tool, event);
    else for (const tool of this.tools()) tool.hover?.(event);
    this.showCursor();
  }

  showCursor(): void {
    this.element.style.cursor = (this.drag?.tool ?? this.tools().find((tool) => tool.cursor))?.cursor ?? '';
  }

  rayAt(clientX: number, clientY: number): ViewRay {
    const caster = new Raycaster();
    caster.setFromCamera(this.screenOf(clientX, clientY), this.camera());
    return { origin: caster.ray.origin.toArray(), direction: caster.ray.direction.toArray() };
  }

  private screenOf(clientX: number, clientY: number): Vector2 {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  private down(event: PointerEvent): void {
    this.press = undefined;
    if (this.drag) return event.stopPropagation();
    if (event.button !== 0 || !event.isPrimary) return;
    // A field that still has focus enters its text first, so that its command does not land inside the drag.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const described = this.describe(event);
    const tool = this.tools().find((each) => each.down?.(described));
    if (!tool) return void (this.press = event);
    this.drag = { tool, pointer: event.pointerId };
    this.element.setPointerCapture(event.pointerId);
    event.stopPropagation();
  }

  private move(event: PointerEvent): void {
    const { press, drag } = this;
    if (press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_PIXELS) {
      this.press = undefined;
    }
    if (drag?.pointer === event.pointerId) drag.tool.move?.(this.describe(event));
    else if (!event.buttons) for (const tool of this.tools()) tool.hover?.(this.describe(event));
  }

  private up(event: PointerEvent): void {
    const { press, drag } = this;
    this.press = undefined;
    if (drag?.pointer === event.pointerId) {
      this.drag = undefined;
      drag.tool.up?.(this.describe(event));
    } else if (press) {
      this.tools().some((tool) => tool.click?.(this.describe(event)));
    }
  }

  private describe(event: PointerEvent, fresh = true): ToolEvent {
    const { shiftKey, ctrlKey, metaKey, altKey, pointerType } = event;
    const [clientX, clientY] = this.magnifier.fromLens(new Vector2(event.clientX, event.clientY));
    const described: ToolEvent = {
      ray: this.rayAt(clientX, clientY),
      forward: this.camera().getWorldDirection(new Vector3()).toArray(),
      screen: this.screenOf(clientX, clientY).toArray(),
      clientX,
      clientY,
      shiftKey,
      ctrlKey: ctrlKey || metaKey,
      altKey,
      pressure: pointerType === 'pen' ? event.pressure : 1,
      pointerType,
      coalesced: () => {
        const earlier = fresh ? (event.getCoalescedEvents?.().slice(0, -1) ?? []) : [];
        return [...earlier.map((each) => this.describe(each, false)), described];
      },
    };
    return described;
  }
}
