import { Quaternion, Vector3 } from 'three';
import { MOST_SEGMENTS, Segment } from '../contact-model';

/** Metres from one bristle to the next but one, between which a hair is bent. */
const SPAN = 0.005;
/**
 * How far a bristle bends a hair out of line, in metres, and the newtons with which water holds a hair to a bristle and
 * to its neighbours there. Both are fitted to a measured tress (docs/haptics.md).
 */
const WEAVE = 6.4e-5;
const ADHESION = 6.3e-4;
/** The cuticle's scales point to the tip, so going towards the root meets their edges. */
const AGAINST_CUTICLE = 2;
/** A lock that is swept sideways mostly goes along, and only this share of the friction is left. */
const SWEPT = 0.35;
/** P L² / EI of a tip load that bends a cantilever far enough to slip off a bristle. */
const SLIPPING_LOAD = 2;

/** An arm, a tangent, and the most newtons along it and across it. */
const CAUGHT = 8;

/** The strands in a bed of bristles, and the most that they can resist its movement with. It makes no objects. */
export class Bristles {
  /** Set these four, then call `catch`. The bed is an ellipsoid with these semi-axes. */
  readonly position = new Vector3();
  readonly orientation = new Quaternion();
  readonly size = new Vector3();
  /** The rows of bristles that a hair through its middle passes. */
  rows = 0;

  count = 0;
  /** Of each segment that is caught: its place in the list, and how much of the bed it crosses, from 0 to 1. */
  readonly indices = new Uint32Array(MOST_SEGMENTS);
  readonly depths = new Float64Array(MOST_SEGMENTS);
  /** From `position` to where the friction is centred. */
  readonly grip = new Vector3();
  /** What `resist` found, in joules. */
  work = 0;

  private readonly caught = new Float64Array(CAUGHT * MOST_SEGMENTS);
  private readonly toBed = new Quaternion();
  private readonly start = new Vector3();
  private readonly edge = new Vector3();

  catch(values: Float64Array, first: number, segments: number): void {
    const { position, start, edge, caught, grip, size } = this;
    this.toBed.copy(this.orientation).conjugate();
    this.count = 0;
    grip.x = grip.y = grip.z = 0;
    let total = 0;
    for (let index = 0; index < segments; index++) {
      const at = first + index * Segment.size;
      const x = (start.x = values[at] - position.x);
      const y = (start.y = values[at + 1] - position.y);
      const z = (start.z = values[at + 2] - position.z);
      const ex = (edge.x = values[at + Segment.end] - values[at]);
      const ey = (edge.y = values[at + Segment.end + 1] - values[at + 1]);
      const ez = (edge.z = values[at + Segment.end + 2] - values[at + 2]);
      // In the bed's own axes it is the unit sphere.
      start.applyQuaternion(this.toBed).divide(size);
      edge.applyQuaternion(this.toBed).divide(size);
      const square = edge.x * edge.x + edge.y * edge.y + edge.z * edge.z;
      const nearest = -(start.x * edge.x + start.y * edge.y + start.z * edge.z) / square;
      const inside = 1 - start.x * start.x - start.y * start.y - start.z * start.z;
      const half = Math.sqrt(nearest * nearest + inside / square);
      const from = Math.max(0, nearest - half);
      const to = Math.min(1, nearest + half);
      if (!(to > from)) continue;

      const depth = ((to - from) * Math.sqrt(square)) / 2;
      const length = Math.sqrt(ex * ex + ey * ey + ez * ez);
      const middle = (from + to) / 2;
      const rigidity = values[at + Segment.rigidity];
      // Three-point bending, N = 48 EI d / s³, where curl adds its own sagitta, k s² / 8, in the share that snags.
      const weave = WEAVE + (0.25 * values[at + Segment.curvature] * SPAN * SPAN) / 8;
      const pressing = (48 * rigidity * weave) / (SPAN * SPAN * SPAN) + ADHESION * values[at + Segment.wet];
      const hairs = values[at + Segment.hairs] * depth;
      const along = hairs * this.rows * values[at + Segment.friction] * pressing;
      const free = Math.max(SPAN, values[at + Segment.fromRoot] + middle * length);

      const slot = CAUGHT * this.count;
      grip.x += along * (caught[slot] = x + middle * ex);
      grip.y += along * (caught[slot + 1] = y + middle * ey);
      grip.z += along * (caught[slot + 2] = z + middle * ez);
      total += along;
      caught[slot + 3] = ex / length;
      caught[slot + 4] = ey / length;
      caught[slot + 5] = ez / length;
      caught[slot + 6] = along;
      caught[slot + 7] = SWEPT * along + (hairs * SLIPPING_LOAD * rigidity) / (free * free);
      this.indices[this.count] = index;
      this.depths[this.count++] = depth;
    }
    if (!(total > 0)) return;
    grip.x /= total;
    grip.y /= total;
    grip.z /= total;
  }

  /** Finds the work of sliding the bed through what it has caught, by a small shift and a small turn about `grip`. */
  resist(shift: Vector3, turn: Vector3): void {
    const { caught, grip } = this;
    let work = 0;
    for (let slot = 0; slot < CAUGHT * this.count; slot += CAUGHT) {
      const x = caught[slot] - grip.x;
      const y = caught[slot + 1] - grip.y;
      const z = caught[slot + 2] - grip.z;
      const slipX = shift.x + turn.y * z - turn.z * y;
      const slipY = shift.y + turn.z * x - turn.x * z;
      const slipZ = shift.z + turn.x * y - turn.y * x;
      const tipwards = slipX * caught[slot + 3] + slipY * caught[slot + 4] + slipZ * caught[slot + 5];
      const acrossSquare = Math.max(0, slipX * slipX + slipY * slipY + slipZ * slipZ - tipwards * tipwards);
      const along = tipwards * caught[slot + 6] * (tipwards < 0 ? AGAINST_CUTICLE : 1);
      work += Math.sqrt(along * along + acrossSquare * caught[slot + 7] * caught[slot + 7]);
    }
    this.work = work;
  }
}
