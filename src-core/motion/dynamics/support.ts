import { MathUtils, Sphere, Vector3 } from 'three';
import type { Wrench } from './inverse';
import { velocityAt, type LinkState } from './links';
import { addTo, outer, scaling } from './matrices';
import type { Obstacles } from './obstacles';
import { placedBall, type Shape } from './shapes';

/** A link that bears weight at a point. */
interface Support {
  link: number;
  point: Vector3;
  /** From 0, as it leaves, to 1. */
  firmness: number;
  /** All the places at which it touches, each with a firmness of its own. */
  sole: { point: Vector3; firmness: number }[];
}

/** Skin bears weight in full below the first of these, and not at all beyond the second: metres, and metres a second. */
const [GAPS, SPEEDS] = [
  [0.005, 0.04],
  [0.15, 0.9],
];
/** Metres: about how far the pressure under a sole can move from its middle. */
const SOLE = 0.05;
/** A place that is this firm, against the firmest, can take all the pressure. */
const BEARING = 0.3;
/** Metres above its supports, even of a body that lies flat. */
const LOWEST_CENTRE = 0.1;

const fading = (value: number, [from, to]: number[]): number =>
  (1 - MathUtils.smoothstep(value, from, to)) ** 2;

/** The links that rest on the floor, or on top of a prop. */
export function supportsOf(
  shapes: readonly Shape[],
  states: readonly LinkState[],
  floor: number,
  obstacles: Obstacles,
): Support[] {
  return shapes.flatMap(({ corners, balls, bound }, link) => {
    const state = states[link];
    const touches = corners.map((corner) => {
      const { center } = placedBall(new Sphere(corner), state);
      return { point: center, depth: floor - center.y };
    });
    for (const ball of obstacles.areNear(placedBall(bound, state), GAPS[1]) ? balls : [])
      touches.push(
        ...obstacles.touches(placedBall(ball, state), GAPS[1]).filter(({ normal }) => normal.y > 0.7),
      );
    const sole = touches
      .filter(({ depth }) => -depth < GAPS[1])
      .map(({ point, depth }) => {
        const speed = velocityAt(state, point.clone().sub(state.position)).length();
        return { point, firmness: fading(-depth, GAPS) * fading(speed, SPEEDS) };
      });
    const firmness = Math.max(0, ...sole.map((touch) => touch.firmness));
    return firmness > 1e-6 ? { link, point: middleOf(sole), firmness, sole } : [];
  });
}

function middleOf(touches: Support['sole']): Vector3 {
  const total = touches.reduce((sum, { firmness }) => sum + firmness, 0);
  return touches.reduce(
    (sum, { point, firmness }) => sum.addScaledVector(point, firmness / total),
    new Vector3(),
  );
}

/** Gilbert's walk to the point of the places' convex hull that is nearest to `target`, as seen from above. */
function nearestAmong(places: Vector3[], start: Vector3, target: Vector3): Vector3 {
  const nearest = start.clone();
  for (let round = 0; round < 24; round++) {
    const way = target.clone().sub(nearest).setY(0);
    const furthest = places.reduce((best, place) => (place.dot(way) > best.dot(way) ? place : best));
    const stride = furthest.clone().sub(nearest).setY(0);
    nearest.addScaledVector(stride, MathUtils.clamp(stride.dot(way) / (stride.lengthSq() || 1), 0, 1));
  }
  return nearest;
}

/**
 * Made-up motion seldom balances: it asks for pressure beyond the soles, which would show as an ankle's torque that no
 * ankle has. Gives the level force at the centre of mass that brings the pressure back under them.
 * @param needed What the body needs from outside, about that centre.
 */
export function imbalanceOf({ force, moment }: Wrench, centre: Vector3, supports: Support[]): Vector3 {
  if (!supports.length || force.y <= 0) return new Vector3();
  const [middle, firmest] = [middleOf(supports), Math.max(...supports.map(({ firmness }) => firmness))];
  const height = Math.max(centre.y - middle.y, LOWEST_CENTRE);
  // The zero moment point.
  const pressure = new Vector3(moment.z - height * force.x, 0, -moment.x - height * force.z)
    .divideScalar(force.y)
    .add(centre);
  const places = supports.flatMap(({ sole }) =>
    sole.map(({ point, firmness }) => middle.clone().lerp(point, Math.min(1, firmness / firmest / BEARING))),
  );
  return pressure
    .clone()
    .sub(nearestAmong(places, middle, pressure))
    .setY(0)
    .multiplyScalar(force.y / height);
}

/**
 * Shares out among the supports what the body needs from outside, which is given about `origin`. With more than one the
 * laws of motion leave that open; this takes the least forces that do it, and lets no support pull.
 */
export function shareSupport(
  needed: Wrench,
  origin: Vector3,
  supports: Support[],
  states: readonly LinkState[],
): Map<number, Wrench> {
  const total = supports.reduce((sum, { firmness }) => sum + firmness, 0);
  if (!total) return new Map();
  const middle = middleOf(supports);
  const spread = scaling(0);
  for (const { point, firmness } of supports) {
    const arm = point.clone().sub(middle);
    addTo(addTo(spread, scaling(arm.lengthSq() + SOLE ** 2), firmness), outer(arm), -firmness);
  }
  const turning = origin
    .clone()
    .sub(middle)
    .cross(needed.force)
    .add(needed.moment)
    .applyMatrix3(spread.invert());
  const shares = supports.map(({ link, point, firmness }): [number, Wrench] => {
    const force = turning
      .clone()
      .cross(point.clone().sub(middle))
      .addScaledVector(needed.force, 1 / total)
      .multiplyScalar(firmness);
    const moment = point
      .clone()
      .sub(states[link].position)
      .cross(force)
      .addScaledVector(turning, firmness * SOLE ** 2);
    return [link, { force, moment }];
  });
  const pushing = supports.filter((_, index) => shares[index][1].force.y >= 0);
  return pushing.length < supports.length ? shareSupport(needed, origin, pushing, states) : new Map(shares);
}
