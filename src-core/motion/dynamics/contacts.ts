import { Vector3, type Sphere } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { PointLoad } from './forward';
import { velocityAt, type Link, type LinkState } from './links';
import { addTo, outer, scaling } from './matrices';
import type { Obstacles, Touch } from './obstacles';
import { placedBall, type Shape } from './shapes';

/** Each contact is a damped spring, in N/m and N·s/m for each kilogram of the body, with Coulomb friction. */
interface Firmness {
  stiffness: number;
  damping: number;
  friction: number;
}

const SOLID: Firmness = { stiffness: 4000, damping: 20, friction: 0.7 };
const FLESH: Firmness = { stiffness: 200, damping: 2, friction: 0 };
/** Metres: what starts deeper than this is eased out, and not thrown. */
const DEEPEST = 0.02;
/** How far flesh gives before it pushes back. */
const GIVE = 0.005;
/** A step closes no larger gap. */
const REACH = 0.04;
/** Metres a second, below which friction fades. */
const CREEP = 0.002;
/** A contact that is pressed counts only this share of its damping towards letting go, or it would chatter. */
const CLINGING = 0.2;
const UP = new Vector3(0, 1, 0);

const overlap = (one: Sphere, other: Sphere): number =>
  one.radius + other.radius - one.center.distanceTo(other.center);

/** Two links that may meet, and how far each ball of the one may overlap each of the other. */
interface Pair {
  links: [number, number];
  allowances: number[][];
}

/** What the floor, the props and the rest of the body do to the links that are free. */
export class Contacts {
  private readonly pairs: Pair[] = [];
  private readonly mass: number;

  /** @param links The whole body's. @param free The index among the free links of each that is one, or else -1.
   * @param easy Postures in which nothing is pressed, however the balls overlap. */
  constructor(
    links: readonly Link[],
    private readonly shapes: readonly Shape[],
    private readonly free: readonly number[],
    easy: readonly PosedJoint[][],
    private readonly floor: number,
    private readonly obstacles: Obstacles,
  ) {
    this.mass = links.reduce((sum, { mass }) => sum + mass, 0);
    const postures = easy.map((placed) => this.ballsAt(placed));
    links.forEach(({ parent }, one) => {
      for (let other = 0; other < one; other++) {
        // Flesh that meets across a joint or two is kept apart by those joints' limits.
        if (other === parent || other === links[parent]?.parent || Math.max(free[one], free[other]) < 0)
          continue;
        const allowances = shapes[one].balls.map((_, row) =>
          shapes[other].balls.map(
            (_, column) =>
              GIVE + Math.max(0, ...postures.map((balls) => overlap(balls[one][row], balls[other][column]))),
          ),
        );
        this.pairs.push({ links: [one, other], allowances });
      }
    });
  }

  /** @param states The whole body's. */
  loads(states: readonly LinkState[], step: number): PointLoad[] {
    const loads: PointLoad[] = [];
    const balls = this.ballsAt(states);
    const bounds = this.shapes.map(({ bound }, link) => placedBall(bound, states[link]));
    const press = (link: number, touch: Touch, firmness: Firmness, against?: LinkState): void => {
      if (this.free[link] < 0) return;
      const arm = touch.point.clone().sub(states[link].position);
      const velocity = velocityAt(states[link], arm);
      if (against) velocity.sub(velocityAt(against, touch.point.clone().sub(against.position)));
      const load = this.loadOf(touch, velocity, firmness, step);
      if (load) loads.push({ link: this.free[link], arm, ...load });
    };

    this.shapes.forEach(({ corners }, link) => {
      if (this.free[link] < 0) return;
      const { position, rotation } = states[link];
      for (const corner of bounds[link].center.y - bounds[link].radius < this.floor + REACH ? corners : []) {
        const point = corner.clone().applyQuaternion(rotation).add(position);
        if (point.y < this.floor + REACH)
          press(link, { point, normal: UP, depth: this.floor - point.y }, SOLID);
      }
      for (const ball of this.obstacles.areNear(bounds[link], REACH) ? balls[link] : [])
        for (const touch of this.obstacles.touches(ball, REACH)) press(link, touch, SOLID);
    });
    for (const {
      links: [one, other],
      allowances,
    } of this.pairs) {
      const touch =
        overlap(bounds[one], bounds[other]) > 0 && deepestTouch(balls[one], balls[other], allowances);
      if (!touch) continue;
      press(one, touch, FLESH, states[other]);
      press(other, { ...touch, normal: touch.normal.clone().negate() }, FLESH, states[one]);
    }
    return loads;
  }

  private ballsAt(states: readonly PosedJoint[]): Sphere[][] {
    return this.shapes.map(({ balls }, link) => balls.map((ball) => placedBall(ball, states[link])));
  }

  /** Backward Euler on the spring and its damper, with friction as a drag that is lagged by a step. */
  private loadOf(
    { normal, depth }: Touch,
    velocity: Vector3,
    firmness: Firmness,
    step: number,
  ): Pick<PointLoad, 'force' | 'resistance'> | undefined {
    const closing = -velocity.dot(normal);
    const spring = this.mass * firmness.stiffness * Math.min(depth, DEEPEST);
    const damping = this.mass * (step * firmness.stiffness + (depth > 0 ? firmness.damping : 0));
    if (spring + (depth > 0 ? CLINGING : 1) * damping * closing <= 0) return undefined;
    const slip = velocity.clone().addScaledVector(normal, closing);
    const drag = (firmness.friction * Math.max(0, spring)) / Math.max(slip.length(), CREEP);
    return {
      force: slip.multiplyScalar(-drag).addScaledVector(normal, spring + damping * closing),
      resistance: addTo(scaling(step * drag), outer(normal), step * (damping - drag)),
    };
  }
}

function deepestTouch(balls: Sphere[], others: Sphere[], allowances: number[][]): Touch | undefined {
  let deepest: { ball: Sphere; other: Sphere; depth: number } | undefined;
  for (let row = 0; row < balls.length; row++) {
    for (let column = 0; column < others.length; column++) {
      const depth = overlap(balls[row], others[column]) - allowances[row][column];
      if (depth > (deepest?.depth ?? 0)) deepest = { ball: balls[row], other: others[column], depth };
    }
  }
  if (!deepest) return undefined;
  const { ball, other, depth } = deepest;
  const normal = ball.center.clone().sub(other.center).normalize();
  return { point: ball.center.clone().addScaledVector(normal, -ball.radius), normal, depth };
}
