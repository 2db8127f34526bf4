import { Vector3 } from 'three';
import { Model } from '../mailbox';
import { Neighbours } from './neighbours';
import { Planes } from './planes';
import { scalar } from './scalar';

/** In radii. The ball never steps so far that its centre could cross a surface. */
const STRIDE = 0.9;
const MOST_STRIDES = 6;
/** It may always creep this far, or a very dense mesh would leave it no room at all. */
const LEAST_ROOM = 0.25;

/**
 * The virtual proxy of Ruspini, Kolarov and Khatib (1997): a ball that follows the stylus as closely as the
 * surface and its friction allow. The spring between the two is what the user feels.
 */
export class Proxy {
  radius = 0;
  friction = 0;
  readonly position = new Vector3();
  /** From the stylus to where the ball may be; zero out of contact. */
  readonly stretch = new Vector3();
  /** The way that the surface last pushed. */
  readonly normal = new Vector3();
  touching = false;
  /** It feels nothing until it has come clear of the surface, so that starting inside gives no kick. */
  private passing = true;
  private readonly neighbours = new Neighbours();
  private readonly planes = new Planes();
  private readonly goal = new Vector3();
  private readonly step = new Vector3();
  private readonly centre = new Vector3();

  release(tip: Vector3): void {
    this.position.copy(tip);
    this.stretch.set(0, 0, 0);
    this.touching = false;
    this.passing = true;
  }

  /** A surface that has moved past the ball between two models takes it along. */
  ride(model: Float64Array): void {
    if (!this.touching) return;
    const { neighbours, step } = this;
    neighbours.from.copy(this.position);
    neighbours.within = model[Model.radius];
    neighbours.find(model);
    const nearest = neighbours.nearest();
    if (nearest < 0) return;
    const distance = neighbours.distances[nearest];
    step.fromArray(neighbours.offsets, 3 * nearest);
    // A solid knows its outside; cloth is on the side from which it was being pushed.
    const crossed = model[Model.isCloth]
      ? scalar.dot(step, this.normal).value < -0.7 * distance
      : neighbours.isBehind(nearest);
    if (crossed) scalar.set(-1 - this.radius / distance).addTo(this.position, step);
  }

  follow(model: Float64Array, tip: Vector3): void {
    this.centre.fromArray(model, Model.centre);
    for (let stride = 0; stride < MOST_STRIDES; stride++) {
      // The model says nothing of what lies outside its ball, so the proxy waits there for the next one.
      const room = Math.max(model[Model.radius] - this.radius, LEAST_ROOM * this.radius);
      const left = room - scalar.distance(this.position, this.centre).value;
      if (left <= 0 && !this.touching) return;
      this.look(model);
      this.aim(tip);
      const length = scalar.length(this.step.subVectors(this.goal, this.position)).value;
      const longest = Math.min(STRIDE * this.radius, Math.max(left, 0));
      scalar.set(length > longest ? longest / length : 1).addTo(this.position, this.step);
      // One more look after arriving finds the face that the step has run into.
      if (length < 1e-3 * this.radius || left <= 0) return;
    }
  }

  private look(model: Float64Array): void {
    const { neighbours, planes } = this;
    neighbours.from.copy(this.position);
    neighbours.within = (1 + STRIDE) * this.radius;
    neighbours.find(model);
    const nearest = neighbours.nearest();
    if (nearest < 0) this.passing = false;
    else if (!model[Model.isCloth] && !this.touching && neighbours.isBehind(nearest)) this.passing = true;
    else if (neighbours.distances[nearest] >= this.radius) this.passing = false;
    if (this.passing) neighbours.count = 0;
    planes.radius = this.radius;
    planes.gather(neighbours);
  }

  private aim(tip: Vector3): void {
    const { goal, step, stretch, normal } = this;
    this.planes.project(goal.copy(tip));
    const depth = scalar.length(stretch.subVectors(goal, tip)).value;
    this.touching = depth > 1e-9;
    if (!this.touching) return void stretch.set(0, 0, 0);
    scalar.set(1 / depth).scale(normal.copy(stretch));
    // Coulomb: the ball lags along the surface by at most the friction coefficient times the depth.
    step.subVectors(this.position, goal);
    scalar.set(-scalar.dot(step, normal).value).addTo(step, normal);
    const lag = scalar.length(step).value;
    if (lag > this.friction * depth) scalar.set((this.friction * depth) / lag).scale(step);
    this.planes.project(goal.add(step));
    stretch.subVectors(goal, tip);
  }
}
