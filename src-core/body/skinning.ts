import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Joint, Pose } from './body';
import type { Binding } from './cross-sections';
import { poseJoints, rotationOf } from './pose';

// Skinning with optimised centres of rotation (Le and Hodgins 2016). Each vertex turns rigidly, by its joints' blended
// quaternions, about a centre that moves by linear blending. A bent limb then keeps its girth, as it does with dual
// quaternions, and does not bulge, as it does with those.

/** These bones wind along their length, and not all at their joint (Jacobson and Sorkine 2011). */
const WINDING = /^(left|right)(UpperArm|LowerArm|UpperLeg)$/;
/** Skin slides over the shoulder girdle. Turned rigidly it would stand up in a ridge, so it is mostly blended linearly. */
const SLIDING = { joints: /^((left|right)Shoulder|upperChest|chest)$/, most: 0.8, fullAtWeight: 0.2 };

/** What takes a joint from rest to a pose. */
interface JointMotion {
  matrix: Matrix4;
  rotation: Quaternion;
  slides: boolean;
  twist?: { start: Vector3; axis: Vector3; length: number; angle: number };
}

function twistOf(joints: readonly Joint[], index: number, pose: Pose): JointMotion['twist'] {
  const { name, position } = joints[index];
  const child = WINDING.test(name) && joints.find(({ parent }) => parent === index);
  if (!child) return undefined;
  const start = new Vector3(...position);
  const axis = new Vector3(...child.position).sub(start);
  const [length, rotation] = [axis.length(), rotationOf(pose, name)];
  const angle = 2 * Math.atan(axis.normalize().dot(rotation) / (rotation.w || 1e-12));
  return angle ? { start, axis, length, angle } : undefined;
}

function motionsOf(joints: readonly Joint[], pose: Pose): JointMotion[] {
  return poseJoints(joints, pose).map(({ position, rotation }, index) => {
    const shift = position.sub(new Vector3(...joints[index].position).applyQuaternion(rotation));
    return {
      matrix: new Matrix4().makeRotationFromQuaternion(rotation).setPosition(shift),
      rotation,
      slides: SLIDING.joints.test(joints[index].name),
      twist: twistOf(joints, index, pose),
    };
  });
}

/** How far along its bones a point lies is known only at rest, so going back there takes a few rounds. */
const ROUNDS = 3;

/** Moves the points of one binding between rest and one pose. */
class Mover {
  private readonly motions: JointMotion[];
  private readonly wound = { matrix: new Matrix4(), rotation: new Quaternion() };
  private readonly linear = new Matrix4();
  private readonly blended = new Matrix4();
  private readonly turn = new Quaternion();
  private readonly centre = new Vector3();
  private readonly turned = new Vector3();

  constructor(
    private readonly binding: Binding,
    pose: Pose,
  ) {
    this.motions = motionsOf(binding.joints, pose);
  }

  fromRest(points: Float32Array): Float32Array {
    const [moved, point] = [new Float32Array(points.length), new Vector3()];
    for (let vertex = 0; vertex < points.length / 3; vertex++) {
      point.fromArray(points, 3 * vertex);
      point.applyMatrix4(this.matrixOf(vertex, point)).toArray(moved, 3 * vertex);
    }
    return moved;
  }

  matrices(points: Float32Array): Float32Array {
    const [matrices, point] = [new Float32Array((16 * points.length) / 3), new Vector3()];
    for (let vertex = 0; vertex < points.length / 3; vertex++)
      this.matrixOf(vertex, point.fromArray(points, 3 * vertex)).toArray(matrices, 16 * vertex);
    return matrices;
  }

  toRest(points: Float32Array): Float32Array {
    const [moved, point, inverse] = [new Float32Array(points.length), new Vector3(), new Matrix4()];
    const rounds = this.motions.some(({ twist }) => twist) ? ROUNDS : 1;
    for (let vertex = 0; vertex < points.length / 3; vertex++) {
      point.fromArray(this.binding.centres, 3 * vertex);
      for (let round = 0; round < rounds; round++) {
        inverse.copy(this.matrixOf(vertex, point)).invert();
        point.fromArray(points, 3 * vertex).applyMatrix4(inverse);
      }
      point.toArray(moved, 3 * vertex);
    }
    return moved;
  }

  /** A joint's motion, less as much of its twist as comes about further down the bone than this point. */
  private motionAt(joint: number, atRest: Vector3): Pick<JointMotion, 'matrix' | 'rotation'> {
    const motion = this.motions[joint];
    if (!motion.twist) return motion;
    const { start, axis, length, angle } = motion.twist;
    const { matrix, rotation } = this.wound;
    const along = MathUtils.clamp(this.turned.subVectors(atRest, start).dot(axis) / length, 0, 1);
    rotation.setFromAxisAngle(axis, (along - 1) * angle).premultiply(motion.rotation);
    this.turnAbout(matrix, rotation, start, motion.matrix);
    return this.wound;
  }

  /** Makes `matrix` turn by `rotation`, and take `pivot` where `carrier` takes it. */
  private turnAbout(matrix: Matrix4, rotation: Quaternion, pivot: Vector3, carrier: Matrix4): void {
    this.turned.copy(pivot).applyMatrix4(matrix.makeRotationFromQuaternion(rotation));
    matrix.setPosition(this.centre.copy(pivot).applyMatrix4(carrier).sub(this.turned));
  }

  private matrixOf(vertex: number, atRest: Vector3): Matrix4 {
    const { skinJoints, skinWeights, centres } = this.binding;
    if (!skinWeights[4 * vertex + 1]) return this.motionAt(skinJoints[4 * vertex], atRest).matrix;
    const [linear, blended] = [this.linear.elements.fill(0), this.blended.elements];
    const [main, turn] = [this.motions[skinJoints[4 * vertex]].rotation, this.turn.set(0, 0, 0, 0)];
    let girdle = 0;
    for (let slot = 4 * vertex; slot < 4 * vertex + 4 && skinWeights[slot] > 0; slot++) {
      const { matrix, rotation } = this.motionAt(skinJoints[slot], atRest);
      const weight = skinWeights[slot];
      const signed = rotation.dot(main) < 0 ? -weight : weight;
      for (let entry = 0; entry < 16; entry++) linear[entry] += weight * matrix.elements[entry];
      turn.set(
        turn.x + signed * rotation.x,
        turn.y + signed * rotation.y,
        turn.z + signed * rotation.z,
        turn.w + signed * rotation.w,
      );
      if (this.motions[skinJoints[slot]].slides) girdle += weight;
    }
    this.turnAbout(this.blended, turn.normalize(), this.centre.fromArray(centres, 3 * vertex), this.linear);
    const sliding = SLIDING.most * Math.min(1, girdle / SLIDING.fullAtWeight);
    for (let entry = 0; sliding && entry < 16; entry++)
      blended[entry] += sliding * (linear[entry] - blended[entry]);
    return this.blended;
  }
}

/** Takes points from the rest pose to another. */
export function skinKeepingVolume(rest: Float32Array, binding: Binding, pose: Pose): Float32Array {
  return new Mover(binding, pose).fromRest(rest);
}

/** What takes each point there, as sixteen numbers in three.js's order. */
export function skinMatrices(rest: Float32Array, binding: Binding, pose: Pose): Float32Array {
  return new Mover(binding, pose).matrices(rest);
}

/** Playback carries the same points from the same pose in every frame. */
const unposed = new WeakMap<Float32Array, { binding: Binding; pose: string; rest: Float32Array }>();

/** Takes points from one pose to another. Taking them back gives them as they were. */
export function repose(points: Float32Array, binding: Binding, from: Pose, to: Pose): Float32Array {
  const [known, pose] = [unposed.get(points), JSON.stringify(from)];
  if (known?.binding !== binding || known.pose !== pose)
    unposed.set(points, { binding, pose, rest: new Mover(binding, from).toRest(points) });
  return skinKeepingVolume(unposed.get(points)!.rest, binding, to);
}
