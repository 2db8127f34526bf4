import { MathUtils, Vector3, type Quaternion } from 'three';
import type { JointAngles, Range } from '../anatomy';
import type { Posture } from '../posture';
import type { Rig } from '../rig';
import { fromRotationVector } from '../rotation-vector';
import type { JointLoad } from './forward';
import { turnBetween, type Link, type LinkState } from './links';
import { addTo, outer, scaling } from './matrices';
import type { Dynamics } from './schema';

/** A ligament, in N·m/rad and N·m·s/rad for each kilogram that hangs from its joint. */
const LIGAMENT = { stiffness: 2000, damping: 15 };
/** A ligament is no weaker than one that bears this many kilograms, since an ankle or a wrist may bear the body. */
const LEAST_BORNE = 5;
/** Braced muscles, in N·m/rad for each kilogram that hangs from their joint. */
const BRACED = 60;
/** With full damping, a joint loses its speed at this rate in a second. */
const FULL_DAMPING = 10;
/** Radians: no step takes a joint further. */
const NEAR_LIMIT = 0.2;
const NUDGE = 1e-4;
const NUDGES = [new Vector3(NUDGE, 0, 0), new Vector3(0, NUDGE, 0), new Vector3(0, 0, NUDGE)].map(
  fromRotationVector,
);

/** The mass that hangs from a link's joint, and its moment of inertia about that at rest. */
function borneBy(rig: Rig, links: readonly Link[], joint: number): { mass: number; inertia: number } {
  const { name } = rig.joints[joint];
  const [branch, pivot] = [rig.branch(name), rig.restPosition(name)];
  const borne = { mass: 0, inertia: 0 };
  for (const { joint: each, mass, centre, inertia } of links.filter((link) => branch.includes(link.joint))) {
    const own = (inertia.elements[0] + inertia.elements[4] + inertia.elements[8]) / 3;
    borne.mass += mass;
    borne.inertia +=
      own + mass * new Vector3(...rig.joints[each].position).add(centre).distanceToSquared(pivot);
  }
  return borne;
}

/** The muscles and ligaments of one joint. */
export class JointTissue {
  private readonly ranges: Range[];
  private readonly tone: number;
  private readonly damping: number;
  private readonly strength: number;

  /** A joint that starts beyond its range is allowed to be there, or it would snap back. */
  constructor(
    private readonly rig: Rig,
    links: readonly Link[],
    private readonly joint: number,
    start: Posture,
    { tone, damping }: Pick<Dynamics, 'tone' | 'damping'>,
  ) {
    const angles = rig.anatomy.angles(joint, start.rotations[joint]);
    this.ranges = rig.anatomy
      .ranges(joint)
      .map(([least, most], axis) => [Math.min(least, angles[axis]), Math.max(most, angles[axis])]);
    const { mass, inertia } = borneBy(rig, links, joint);
    this.tone = BRACED * mass * tone ** 2;
    this.damping = FULL_DAMPING * damping * inertia + 0.5 * Math.sqrt(this.tone * inertia);
    this.strength = Math.max(mass, LEAST_BORNE);
  }

  /** Backward Euler over a step. @param wanted The rotation that the muscles pull towards. */
  load(parent: LinkState, own: LinkState, wanted: Quaternion, step: number): JointLoad {
    const spin = own.spin.clone().sub(parent.spin);
    const damping = this.damping + step * this.tone;
    const strain = turnBetween(own.rotation, parent.rotation.clone().multiply(wanted));
    const load = {
      torque: strain.multiplyScalar(this.tone).addScaledVector(spin, -damping),
      resistance: scaling(step * damping),
    };
    this.addLigaments(load, parent.rotation, own.rotation, spin, step);
    return load;
  }

  /** The joint's rotation against its parent. A blow stretches a ligament for a step or two, which is not shown. */
  within(parent: Quaternion, own: Quaternion): Quaternion {
    const allowed = this.anglesOf(parent, own).map((angle, axis) =>
      MathUtils.clamp(angle, ...this.ranges[axis]),
    );
    return this.rig.anatomy.rotation(this.joint, allowed as JointAngles);
  }

  private anglesOf(parent: Quaternion, own: Quaternion): JointAngles {
    return this.rig.anatomy.angles(this.joint, parent.clone().invert().multiply(own));
  }

  private addLigaments(
    load: JointLoad,
    parent: Quaternion,
    own: Quaternion,
    spin: Vector3,
    step: number,
  ): void {
    let nudged: number[][] | undefined;
    this.anglesOf(parent, own).forEach((angle, axis) => {
      const [least, most] = this.ranges[axis];
      const [excess, side] = angle > (least + most) / 2 ? [angle - most, 1] : [least - angle, -1];
      if (excess < -NEAR_LIMIT || most - least > 2 * Math.PI - 1e-6) return;
      nudged ??= NUDGES.map((nudge) => this.anglesOf(parent, nudge.clone().multiply(own)));
      const outwards = new Vector3(...nudged.map((angles) => (side * (angles[axis] - angle)) / NUDGE));
      const locked = most - least < NEAR_LIMIT / 4;
      const rate = outwards.dot(spin);
      if (!locked && excess + step * rate <= 0) return;
      const spring = LIGAMENT.stiffness * (locked ? Math.max(0, excess) : excess);
      const damping = step * LIGAMENT.stiffness + (locked || excess > 0 ? LIGAMENT.damping : 0);
      load.torque.addScaledVector(outwards, -this.strength * (spring + damping * rate));
      addTo(load.resistance, outer(outwards), this.strength * step * damping);
    });
  }
}
