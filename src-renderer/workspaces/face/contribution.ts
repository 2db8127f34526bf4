import type { Component } from 'vue';
import type { Contribution as Parts } from '../contribution';

/** What one level of the face adds to the Face workspace. */
export interface Contribution extends Parts {
  /** Beside the viewport, in `mode`. */
  page?: Component;
  /** Below the viewport, in `mode`. It sets its own height. */
  pane?: Component;
}
