import { Vector3 } from 'three';
import { Model, Report, type Letter } from '../mailbox';
import { Proxy } from './proxy';
import { Fader } from './safety';
import { TIP_RADIUS, type Stylus } from './stylus';
import { scalar } from './scalar';

/** A model older than this many seconds fades out. */
const STALE = 0.1;
/** Seconds over which a step from one model to the next is let through. */
const BLEND = 0.02;
/** With its proxy this many metres of the hand behind, the stylus breaks through. */
const BREAKTHROUGH = 0.04;

/** Renders one source's model, and keeps the totals that go back to its simulation. */
export class Contact {
  /** N/m in the scene, the seconds by which force is predicted, and the user's share of friction. */
  stiffness = 0;
  lead = 0;
  frictionShare = 1;
  /** On the stylus, in the scene's frame: the spring's alone, and as the hand should feel it. */
  readonly force = new Vector3();
  readonly felt = new Vector3();
  readonly freshness = new Fader();
  readonly proxy = new Proxy();
  model = new Float64Array(Model.size);

  private spare = new Float64Array(Model.size);
  private age = Infinity;
  private time = 0;
  private readonly lastStretch = new Vector3();
  private readonly change = new Vector3();
  /** The part of a step that is still being held back. */
  private readonly withheld = new Vector3();
  private readonly point = new Vector3();
  private readonly impulse = new Vector3();
  private readonly angularImpulse = new Vector3();
  private readonly arm = new Vector3();

  constructor(private readonly letter: Letter) {}

  render(stylus: Stylus): void {
    const { proxy } = this;
    proxy.radius = TIP_RADIUS * stylus.scale;
    this.age += stylus.period;
    if (this.letter.read(this.spare)) this.receive();
    this.freshness.follow(this.age <= STALE, stylus);

    proxy.friction = this.model[Model.friction] * this.frictionShare;
    if (stylus.lifted) proxy.release(stylus.tip);
    else proxy.follow(this.model, stylus.tip);
    if (scalar.distance(proxy.position, stylus.tip).value > BREAKTHROUGH * stylus.scale)
      proxy.release(stylus.tip);
    this.push(stylus);
    this.accumulate(stylus);
  }

  report(state: Float64Array, first: number): void {
    state[first + Report.touching] = this.proxy.touching ? 1 : 0;
    state[first + Report.stiffness] = this.stiffness;
    state[first + Report.time] = this.time;
    this.proxy.position.toArray(state, first + Report.proxy);
    this.point.toArray(state, first + Report.point);
    this.impulse.toArray(state, first + Report.impulse);
    this.angularImpulse.toArray(state, first + Report.angularImpulse);
  }

  private receive(): void {
    const { model } = this;
    this.model = this.spare;
    this.spare = model;
    this.age = 0;
    this.proxy.ride(this.model);
  }

  private push(stylus: Stylus): void {
    const { change, withheld, force, felt } = this;
    const { stretch } = this.proxy;
    const size = scalar.length(change.subVectors(stretch, this.lastStretch)).value;
    this.lastStretch.copy(stretch);
    const lingers = scalar.length(withheld).value > 1e-9;
    scalar.set(lingers ? Math.exp(-stylus.period / BLEND) : 0).scale(withheld);
    // More change than the hand's own movement explains comes from the model, and would be felt as a knock.
    const explained = (1.5 + this.proxy.friction) * stylus.travel;
    if (size > explained) {
      scalar.set(1 - explained / size).addTo(withheld, change);
      scalar.set(explained / size).scale(change);
    }
    scalar.set(this.stiffness).scale(force.subVectors(stretch, withheld));
    // A sampled spring lags, and so gives out energy; damping b > kT/2 takes it back (Colgate and Schenkel 1997).
    scalar.set((this.stiffness * this.lead) / stylus.period).addTo(felt.copy(force), change);
    scalar.set(scalar.dot(felt, force).value > 0 ? this.freshness.level : 0).scale(felt);
  }

  private accumulate(stylus: Stylus): void {
    const { proxy, arm } = this;
    this.time += stylus.period;
    scalar.set(-proxy.radius).addTo(this.point.copy(proxy.position), proxy.normal);
    scalar.set(stylus.period).addTo(this.impulse, this.force);
    // About the place where the device holds the stylus.
    scalar.set(stylus.scale).scale(arm.copy(stylus.lever).applyQuaternion(stylus.toScene));
    scalar.set(-proxy.radius).addTo(arm, proxy.normal);
    scalar.set(stylus.period).addTo(this.angularImpulse, arm.cross(this.force));
  }
}
