import type { Vector } from '../../src-core/geometry/mesh';

export interface ViewRay {
  origin: Vector;
  direction: Vector;
}

export interface ToolEvent {
  ray: ViewRay;
  /** The way the camera looks: the normal of a plane to drag in. */
  forward: Vector;
  /** From -1 to 1 across the viewport, with y up. */
  screen: [number, number];
  /** With the magnifier on, these and the ray are of the place that it shows under the pointer. */
  clientX: number;
  clientY: number;
  shiftKey: boolean;
  ctrlKey: boolean;
  altKey: boolean;
  /** A pen's, from 0 to 1. A mouse and a finger give 1. */
  pressure: number;
  pointerType: string;
  /** The pointer's path since the last event, oldest first, ending with this one. */
  coalesced(): ToolEvent[];
}

/** What the main button does in the viewport. The other buttons and the wheel always move the camera. */
export interface ViewportTool {
  /** A CSS cursor; read again after every event. */
  cursor?: string;
  /** Also when the view moves under the pointer. */
  hover?(event: ToolEvent): void;
  /** The pointer has left the viewport. */
  leave?(): void;
  /** True takes the drag, which then ends in `up` or `cancel`; false lets the camera orbit. */
  down?(event: ToolEvent): boolean;
  move?(event: ToolEvent): void;
  /** In mid-drag, the view has moved under a pointer that has not. Without this, `move` is called. */
  viewMoved?(event: ToolEvent): void;
  up?(event: ToolEvent): void;
  /** Escape. */
  cancel?(): void;
  /** Lost focus, or a change of tool in mid-drag. Without this, `cancel` is called. */
  interrupt?(): void;
  /** A press that `down` did not take and that did not move. Unless this gives true, it selects. */
  click?(event: ToolEvent): boolean;
}
