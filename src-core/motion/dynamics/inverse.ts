import { Vector3 } from 'three';
import { centripetal, FREE_FALL, type Acceleration, type Link, type LinkState } from './links';
import { times, turnedTensor } from './matrices';

/** A force at a link's joint, and a moment about it. */
export interface Wrench {
  force: Vector3;
  moment: Vector3;
}

/**
 * What each link's parent must exert on it for these accelerations, by the recursive Newton-Euler algorithm.
 * @param outer What else acts on the links, gravity aside.
 */
export function inverseDynamics(
  links: readonly Link[],
  states: readonly LinkState[],
  accelerations: readonly Acceleration[],
  outer: ReadonlyMap<number, Wrench> = new Map(),
): Wrench[] {
  const wrenches = links.map(({ mass, centre, inertia }, index): Wrench => {
    const [state, { linear, angular }] = [states[index], accelerations[index]];
    const [arm, turned] = [
      centre.clone().applyQuaternion(state.rotation),
      turnedTensor(inertia, state.rotation),
    ];
    const force = angular
      .clone()
      .cross(arm)
      .add(linear)
      .add(centripetal(state, arm))
      .sub(FREE_FALL)
      .multiplyScalar(mass);
    const moment = state.spin
      .clone()
      .cross(times(turned, state.spin))
      .add(times(turned, angular))
      .add(arm.cross(force));
    const given = outer.get(index);
    return given ? { force: force.sub(given.force), moment: moment.sub(given.moment) } : { force, moment };
  });
  for (let index = links.length - 1; index > 0; index--) {
    const [{ parent }, { force, moment }] = [links[index], wrenches[index]];
    const arm = states[index].position.clone().sub(states[parent].position);
    wrenches[parent].force.add(force);
    wrenches[parent].moment.add(moment).add(arm.cross(force));
  }
  return wrenches;
}
