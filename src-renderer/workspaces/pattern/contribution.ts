import type { Component } from 'vue';
import type { Action, Importer, Tool } from '../../shell/workspace';
import type { PageEvent, PageLayer } from './page/tool';

/** Takes a panel that is dragged off the page and over the 3D view. */
export interface PanelDrop {
  /** At each move while it is there. */
  over(panel: string, event: PageEvent): void;
  /** It has gone back to the page, or the drag was called off. */
  leave(): void;
  drop(panel: string, event: PageEvent): void;
}

/** What one side of pattern making adds to the Pattern workspace. */
export interface Contribution {
  /** Each goes in the rail's `group` that it names. */
  tools?: Tool[];
  layers?: PageLayer[];
  /** Shown under the properties of the selection. */
  panels?: Component[];
  actions?: Action[];
  localActions?(): Action[];
  importers?: Importer[];
  /** Drawn over the 3D view. */
  overlays?: Component[];
  panelDrop?: PanelDrop;
  /** Gives the 3D view a part in the Select tool, and the function that ends it. */
  whileSelecting?(): (() => void) | void;
}
