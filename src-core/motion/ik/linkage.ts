import { Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { JointAngles } from '../anatomy';
import { copyPosture, placeJoints, type Posture } from '../posture';
import type { Rig } from '../rig';

/** One number that the solver may change: a clinical angle, or a coordinate of the root's shift. */
export interface Freedom {
  value: number;
  reference: number;
  least: number;
  most: number;
  stiffness: number;
  /** In the scene, as last placed: the spin that a unit of it gives, or the way that it slides. */
  axis: Vector3;
  /** Where it turns. A slide has none. */
  pivot?: Vector3;
}

/** A joint that may turn: a twist and then a swing, as in `Anatomy`, from the rotation `zero`. */
interface Link {
  axes: Vector3[];
  zero: Quaternion;
  freedoms: Freedom[];
}

const [swing, across, bone] = [new Vector3(), new Vector3(), new Vector3()];
const [swung, twisted] = [new Quaternion(), new Quaternion()];

/** A posture as a list of freedoms, with the derivatives of its points by them. */
export class Linkage {
  readonly posture: Posture;
  readonly placed: PosedJoint[];
  readonly freedoms: Freedom[] = [];
  private readonly links = new Map<number, Link>();
  private readonly slides: Freedom[] = [];
  /** By joint, the freedoms that move it. */
  private readonly movers: number[][] = [];

  /** @param used The joints whose places matter, with all their ancestors, parents first. */
  constructor(
    private readonly rig: Rig,
    start: Posture,
    private readonly used: readonly number[],
  ) {
    this.posture = copyPosture(start);
    this.placed = placeJoints(rig, start);
  }

  /** A joint whose start or reference is beyond a limit, as captured ones may be, can stay there but go no further. */
  freeJoint(joint: number, reference: Quaternion, stiffness: number): void {
    const { anatomy, joints } = this.rig;
    const isRoot = joints[joint].parent < 0;
    // The root turns from its reference, which keeps it far from the angles' singularity.
    const zero = isRoot ? reference.clone() : anatomy.rotation(joint, [0, 0, 0]);
    const anglesOf = (rotation: Quaternion): JointAngles =>
      anatomy.angles(joint, isRoot ? rotation.clone().multiply(zero.clone().invert()) : rotation);
    const [values, references] = [anglesOf(this.posture.rotations[joint]), anglesOf(reference)];
    const freedoms = anatomy.ranges(joint).map(([least, most], angle) => ({
      value: values[angle],
      reference: references[angle],
      least: isRoot ? -Infinity : Math.min(least, values[angle], references[angle]),
      most: isRoot ? Infinity : Math.max(most, values[angle], references[angle]),
      stiffness,
      axis: new Vector3(),
      pivot: this.placed[joint].position,
    }));
    const axes = ([0, 1, 2] as const).map((angle) => anatomy.axis(joint, angle));
    this.links.set(joint, { axes, zero, freedoms });
    this.freedoms.push(...freedoms.filter(({ least, most }) => most - least > 1e-4));
  }

  freeShift(reference: Vector3, stiffness: number): void {
    for (const coordinate of [0, 1, 2])
      this.slides.push({
        value: this.posture.shift.getComponent(coordinate),
        reference: reference.getComponent(coordinate),
        least: -Infinity,
        most: Infinity,
        stiffness,
        axis: new Vector3().setComponent(coordinate, 1),
      });
    this.freedoms.push(...this.slides);
  }

  /** The flexion of each joint that is a hinge and cannot bend back: knees, elbows and fingers. */
  hinges(): Freedom[] {
    return [...this.links].flatMap(([joint, { freedoms }]) => {
      const [[least], sideways] = this.rig.anatomy.ranges(joint);
      return least === 0 && sideways[0] === sideways[1] ? freedoms[0] : [];
    });
  }

  /** Forward kinematics from the freedoms' values, in place. */
  place(): void {
    const { rotations, shift } = this.posture;
    this.slides.forEach(({ value }, coordinate) => shift.setComponent(coordinate, value));
    for (const joint of this.used) {
      const { parent, position: rest } = this.rig.joints[joint];
      const [{ position, rotation }, above] = [this.placed[joint], this.placed[parent]];
      const link = this.links.get(joint);
      if (link) turn(link, rotations[joint], above?.rotation);
      position.fromArray(rest);
      rotation.copy(rotations[joint]);
      if (above) {
        position.sub(bone.fromArray(this.rig.joints[parent].position));
        position.applyQuaternion(above.rotation).add(above.position);
        rotation.premultiply(above.rotation);
      } else position.add(shift);
    }
  }

  /** The indices of the freedoms that move a joint. Ask only once all are freed. */
  moversOf(joint: number): number[] {
    if (!this.movers[joint]) {
      const { parent } = this.rig.joints[joint];
      const own = [...(this.links.get(joint)?.freedoms ?? []), ...(parent < 0 ? this.slides : [])];
      this.movers[joint] = [
        ...(parent < 0 ? [] : this.moversOf(parent)),
        ...own.map((freedom) => this.freedoms.indexOf(freedom)).filter((index) => index >= 0),
      ];
    }
    return this.movers[joint];
  }
}

/** Sets a link's rotation, and its freedoms' axes in the scene. */
function turn({ axes, zero, freedoms }: Link, rotation: Quaternion, above?: Quaternion): void {
  swing.copy(axes[0]).multiplyScalar(freedoms[0].value).addScaledVector(axes[1], freedoms[1].value);
  const angle = Math.max(swing.length(), 1e-9);
  swung.setFromAxisAngle(swing.divideScalar(angle), angle);
  twisted.setFromAxisAngle(axes[2], freedoms[2].value);
  rotation.multiplyQuaternions(swung, twisted).multiply(zero);
  // The left Jacobian of the exponential map (Grassia 1998) turns a change of the swing into a spin.
  for (let each = 0; each < 2; each++) {
    const { axis } = freedoms[each];
    across.crossVectors(swing, axes[each]);
    axis.copy(axes[each]).addScaledVector(across, (1 - Math.cos(angle)) / angle);
    axis.addScaledVector(across.cross(swing), Math.sin(angle) / angle - 1);
  }
  freedoms[2].axis.copy(axes[2]).applyQuaternion(swung);
  if (above) for (const { axis } of freedoms) axis.applyQuaternion(above);
}
