import { Vector3 } from 'three';
import { Model } from '../mailbox';
import { BLEND, BREAKTHROUGH, Coupling } from './coupling';
import { Proxy } from './proxy';
import { TIP_RADIUS, type Stylus } from './stylus';
import { scalar } from './scalar';

/** Renders one source's triangles. */
export class Contact extends Coupling {
  readonly proxy = new Proxy();

  private readonly lastStretch = new Vector3();
  private readonly change = new Vector3();
  /** The part of a step that is still being held back. */
  private readonly withheld = new Vector3();
  private readonly arm = new Vector3();

  render(stylus: Stylus): void {
    const { proxy } = this;
    proxy.radius = TIP_RADIUS * stylus.scale;
    if (this.receive(stylus)) proxy.ride(this.model);

    proxy.friction = this.model[Model.friction] * this.frictionShare;
    if (stylus.lifted) proxy.release(stylus.tip);
    else proxy.follow(this.model, stylus.tip);
    if (scalar.distance(proxy.position, stylus.tip).value > BREAKTHROUGH * stylus.scale)
      proxy.release(stylus.tip);
    this.push(stylus);
    this.accumulate(stylus);
  }

  report(state: Float64Array, first: number): void {
    this.write(state, first, this.proxy.touching, this.proxy.position);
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
    this.fade();
  }

  private accumulate(stylus: Stylus): void {
    const { proxy, arm } = this;
    this.orientation.copy(stylus.orientation);
    scalar.set(-proxy.radius).addTo(this.point.copy(proxy.position), proxy.normal);
    scalar.set(stylus.period).addTo(this.impulse, this.force);
    // About the place where the device holds the stylus.
    scalar.set(stylus.scale).scale(arm.copy(stylus.lever).applyQuaternion(stylus.toScene));
    scalar.set(-proxy.radius).addTo(arm, proxy.normal);
    scalar.set(stylus.period).addTo(this.angularImpulse, arm.cross(this.force));
  }
}
