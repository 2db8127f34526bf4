import type { Component } from 'vue';
import type { Action, Importer, Mode, Tool } from '../shell/workspace';

/** What one side of a workspace's job adds to it. */
export interface Contribution {
  mode?: Mode;
  /** They belong to `mode`, if there is one. */
  tools?: Tool[];
  /** Shown in `mode`, or without one in all. */
  panels?: Component[];
  actions?: Action[];
  localActions?(): Action[];
  importers?: Importer[];
  /** Drawn over the viewport. */
  overlays?: Component[];
  start?(): void;
}
