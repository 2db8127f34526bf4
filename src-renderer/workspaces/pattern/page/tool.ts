import type { Point } from '../../../../src-core/pattern/curve';
import type { Picker, Snap, SnapOptions } from '../../../../src-core/pattern/editing/picking';
import type { Piece } from '../../../../src-core/pattern/editing/pieces';
import type { Pen } from './pen';

export interface PageEvent {
  /** On the page: metres, with Y up. */
  at: Point;
  /** From the canvas's top left corner. */
  pixel: Point;
  /** Finds the point, edge or panel under the pointer. */
  pick: Picker;
  /** Ctrl leaves the point where it is, and Shift keeps it to steps of 15° about `from`. */
  snap(options?: Pick<SnapOptions, 'anchors'> & { from?: Point; pieces?: Piece[] }): Snap;
  clientX: number;
  clientY: number;
  shiftKey: boolean;
  ctrlKey: boolean;
  altKey: boolean;
}

/** A drag in progress. `move` is first called once the pointer has left the place of the press. */
export interface PageDrag {
  move(event: PageEvent): void;
  up(event: PageEvent): void;
  /** Escape, lost focus or a change of tool. */
  cancel(): void;
}

/** What the main button does on the page. The other buttons and the wheel move the page. */
export interface PageTool {
  /** A CSS cursor; read again after every event. */
  cursor?: string;
  /** With no event, the pointer has left the page. */
  hover?(event?: PageEvent): void;
  /** The pointer was pressed at `down` and has begun to move. Without a drag, the release is a click. */
  drag?(down: PageEvent): PageDrag | undefined;
  click?(event: PageEvent): void;
  /** After the two clicks. */
  doubleClick?(event: PageEvent): void;
  /** Comes before the studio's shortcuts, outside fields and dialogs. True takes the key. */
  key?(event: KeyboardEvent): boolean;
  /** Drawn over everything, after each event and whenever something reactive that it read changes. */
  draw?(pen: Pen): void;
}

/** Draws on the page, over the panels, and again whenever something reactive that it read changes. */
export type PageLayer = (pen: Pen) => void;
