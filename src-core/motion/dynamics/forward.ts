import { Vector3, type Matrix3 } from 'three';
import { centripetal, FREE_FALL, type Acceleration, type Link, type LinkState } from './links';
import { addTo, crossing, product, scaling, times, turnedTensor } from './matrices';

// Featherstone's articulated-body algorithm (Rigid Body Dynamics Algorithms, chapter 7), in the scene's axes. A stiff
// spring or damper is taken implicitly, as a load that slackens with the acceleration it causes: it is then more inertia.

/** The torque on a link from its parent: `torque`, less `resistance` times the joint's own angular acceleration. */
export interface JointLoad {
  torque: Vector3;
  resistance: Matrix3;
}

/** A force on a link at `arm` from its joint: `force`, less `resistance` times that point's acceleration. */
export interface PointLoad {
  link: number;
  arm: Vector3;
  force: Vector3;
  resistance: Matrix3;
}

/** To give a point the accelerations a and α takes the force `mass` a + `coupling` α + `force`, and the moment `coupling`ᵀ a + `inertia` α + `moment`. */
interface Burden {
  mass: Matrix3;
  coupling: Matrix3;
  inertia: Matrix3;
  force: Vector3;
  moment: Vector3;
}

function pointBurden(mass: Matrix3, force: Vector3, inertia = scaling(0), moment = new Vector3()): Burden {
  return { mass, coupling: scaling(0), inertia, force, moment };
}

/** Adds to a link's burden one that it bears at `arm` from its joint. */
function bear(whole: Burden, state: LinkState, arm: Vector3, part: Burden): void {
  const [lever, inward] = [crossing(arm), centripetal(state, arm)];
  const transposed = part.coupling.clone().transpose();
  const coupling = addTo(part.coupling.clone(), product(part.mass, lever), -1);
  const force = times(part.mass, inward).add(part.force);
  addTo(whole.mass, part.mass);
  addTo(whole.coupling, coupling);
  addTo(addTo(addTo(whole.inertia, part.inertia), product(lever, coupling)), product(transposed, lever), -1);
  whole.force.add(force);
  whole.moment.add(part.moment).add(times(transposed, inward)).add(arm.clone().cross(force));
}

function ownBurden({ mass, centre, inertia }: Link, state: LinkState): Burden {
  const [whole, turned] = [pointBurden(scaling(0), new Vector3()), turnedTensor(inertia, state.rotation)];
  const gyroscopic = state.spin.clone().cross(times(turned, state.spin));
  const body = pointBurden(scaling(mass), FREE_FALL.clone().multiplyScalar(-mass), turned, gyroscopic);
  bear(whole, state, centre.clone().applyQuaternion(state.rotation), body);
  return whole;
}

/** What a parent feels of a link that is free to turn. `compliance` is the inverse of its inertia and resistance. */
function throughJoint(own: Burden, { torque, resistance }: JointLoad, compliance: Matrix3): Burden {
  const [swinging, yielding] = [product(own.coupling, compliance), product(resistance, compliance)];
  const spare = torque.clone().sub(own.moment);
  return {
    mass: addTo(own.mass.clone(), product(swinging, own.coupling.clone().transpose()), -1),
    coupling: product(swinging, resistance),
    inertia: addTo(resistance.clone(), product(yielding, resistance), -1),
    force: times(swinging, spare).add(own.force),
    moment: torque.clone().sub(times(yielding, spare)),
  };
}

/**
 * The accelerations that gravity and these loads give.
 * @param base That of the first link's joint, and of the turning of what it hangs from. Without one, it hangs from nothing.
 */
export function forwardDynamics(
  links: readonly Link[],
  states: readonly LinkState[],
  joints: readonly JointLoad[],
  points: readonly PointLoad[] = [],
  base?: Acceleration,
): Acceleration[] {
  const burdens = links.map((link, index) => ownBurden(link, states[index]));
  for (const { link, arm, force, resistance } of points)
    bear(burdens[link], states[link], arm, pointBurden(resistance, force.clone().negate()));
  const arms = links.map(({ parent }, index) =>
    states[index].position.clone().sub(states[Math.max(0, parent)].position),
  );

  const compliances: Matrix3[] = [];
  for (let index = links.length - 1; index >= 0; index--) {
    const { parent } = links[index];
    compliances[index] = addTo(burdens[index].inertia.clone(), joints[index].resistance).invert();
    const felt = throughJoint(burdens[index], joints[index], compliances[index]);
    if (parent >= 0) bear(burdens[parent], states[parent], arms[index], felt);
    else base ??= { linear: times(felt.mass.invert(), felt.force).negate(), angular: new Vector3() };
  }

  const accelerations: Acceleration[] = [];
  links.forEach(({ parent }, index) => {
    const above = accelerations[parent] ?? base;
    const linear = above.angular.clone().cross(arms[index]).add(above.linear);
    if (parent >= 0) linear.add(centripetal(states[parent], arms[index]));
    const { coupling, moment } = burdens[index];
    const spare = times(joints[index].resistance, above.angular).add(joints[index].torque).sub(moment);
    spare.sub(times(coupling.clone().transpose(), linear));
    accelerations.push({ linear, angular: spare.applyMatrix3(compliances[index]) });
  });
  return accelerations;
}
