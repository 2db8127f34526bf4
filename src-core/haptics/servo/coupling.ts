import { Quaternion, Vector3 } from 'three';
import { Model, Report, type Letter } from '../mailbox';
import { Fader } from './safety';
import { scalar } from './scalar';
import type { Stylus } from './stylus';

/** A model older than this many seconds fades out. */
const STALE = 0.1;
/** Seconds over which a step from one model to the next is let through. */
export const BLEND = 0.02;
/** With its proxy this many metres of the hand behind, the stylus breaks through. */
export const BREAKTHROUGH = 0.04;

/** The thread's end of one source: its newest model, and the totals that go back to its simulation. */
export class Coupling {
  /** N/m in the scene, the seconds by which force is predicted, and the user's share of friction. */
  stiffness = 0;
  lead = 0;
  frictionShare = 1;
  /** On the stylus, in the scene's frame: the spring's alone, and as the hand should feel it. */
  readonly force = new Vector3();
  readonly felt = new Vector3();
  readonly freshness = new Fader();
  model = new Float64Array(Model.size);

  protected readonly point = new Vector3();
  protected readonly orientation = new Quaternion();
  protected readonly impulse = new Vector3();
  protected readonly angularImpulse = new Vector3();
  private spare = new Float64Array(Model.size);
  private age = Infinity;
  private time = 0;

  constructor(private readonly letter: Letter) {}

  /** Lets a tick pass. True if it has brought a new model. */
  protected receive(stylus: Stylus): boolean {
    const { model } = this;
    const arrived = this.letter.read(this.spare);
    if (arrived) {
      this.model = this.spare;
      this.spare = model;
    }
    this.age = arrived ? 0 : this.age + stylus.period;
    this.time += stylus.period;
    this.freshness.follow(this.age <= STALE, stylus);
    return arrived;
  }

  /** Damping may take force away, but never turns it round. */
  protected fade(): void {
    const { felt } = this;
    scalar.set(scalar.dot(felt, this.force).value > 0 ? this.freshness.level : 0).scale(felt);
  }

  protected write(state: Float64Array, first: number, touching: boolean, proxy: Vector3): void {
    state[first + Report.touching] = touching ? 1 : 0;
    state[first + Report.stiffness] = this.stiffness;
    state[first + Report.time] = this.time;
    proxy.toArray(state, first + Report.proxy);
    this.point.toArray(state, first + Report.point);
    this.orientation.toArray(state, first + Report.orientation);
    this.impulse.toArray(state, first + Report.impulse);
    this.angularImpulse.toArray(state, first + Report.angularImpulse);
  }
}
