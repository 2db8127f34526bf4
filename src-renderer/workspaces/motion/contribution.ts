import type { Component } from 'vue';
import type { Source } from '../../../src-core/motion/timeline';
import type { Contribution as Parts } from '../contribution';

/** How the timeline shows the strips of one source. */
export interface StripKind {
  kind: Source['kind'];
  icon: Component;
  colour: string;
  /** Shown while such a strip is selected, which it gets as the property `strip`. */
  panel?: Component;
}

/** A tab of the pane below the viewport, beside the strips. It gets the property `axis`, a `TimeAxis`. */
export interface TimeView {
  label: string;
  component: Component;
}

/** The stretch of time that the pane shows, and how many pixels wide it is. A column of `gutter` pixels stands before it. */
export interface TimeAxis {
  from: number;
  to: number;
  width: number;
  gutter: number;
}

/** What one source of motion adds to the Motion workspace. Its actions in the Add menu are the timeline's Add button's too. */
export interface Contribution extends Omit<Parts, 'mode'> {
  strips?: StripKind[];
  timeViews?: TimeView[];
}
