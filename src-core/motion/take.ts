import type { Prop } from '../document/prop';
import type { Posture } from './posture';
import type { Rig } from './rig';

/** What a source of motion is given. Times are its own: seconds from its untrimmed start. */
export interface Setting {
  rig: Rig;
  props: readonly Prop[];
  /** The strip's name, as the place of an error. */
  place: string;
  /** A new posture each time, of all that lower tracks and earlier strips do. */
  beneath(time: number): Posture;
  /** When the last of that ends. */
  until?: number;
  /** The hands that are carrying something as it starts. `props` is without those things. */
  busy?: readonly string[];
}

/** A prop is in the hand between two times. It goes with the first of the joints. */
export interface Carry {
  prop: string;
  joints: string[];
  from: number;
  to: number;
}

/** What a source of motion gives, for the timeline to trim, repeat, fade and blend. */
export interface Take {
  duration: number;
  /** A new posture each time. */
  postureAt(time: number): Posture;
  /** It says nothing of where it happens, so it starts wherever the figure then stands, facing the same way. */
  movable?: boolean;
  /** The way that it is headed, where the pelvis's sway would mislead. */
  headingAt?(time: number): number;
  /** The joints that it moves, if not all. The root's shift goes with the root. */
  joints?: readonly string[];
  warnings?: string[];
  /** What was done to make it fit, as sentences for its panel. */
  notes?: string[];
  carry?: Carry;
}
