import { Euler, MathUtils, Matrix3, Matrix4, Vector3 } from 'three';
import type { Pose } from '../body/body';
import { poseJoints, rotationOf, type PosedJoint } from '../body/pose';
import type { Design, Metaball } from './design';
import { scaleJoints, type ScaledJoint } from './scalings';
import { boneDirections, rotationMatrix } from './skeleton';

/** A joint's frame, scaled and posed. */
export interface JointFrame extends PosedJoint {
  /** Takes an offset in the design to one in the scene. */
  matrix: Matrix3;
}

/** A metaball in the scene. `axes` takes the unit sphere to its ellipsoid. */
export interface Ellipsoid {
  metaball: Metaball;
  centre: Vector3;
  axes: Matrix3;
  /** By how much a muscle's bulge has changed its girth's radius. */
  growth: number;
}

export function jointFrames(
  design: Design,
  pose: Pose = {},
  scaled: ScaledJoint[] = scaleJoints(design),
): Map<string, JointFrame> {
  const indices = new Map(design.joints.map(({ id }, index) => [id, index]));
  const joints = design.joints.map(({ id, parent }, index) => ({
    name: id,
    parent: indices.get(parent ?? '') ?? -1,
    position: scaled[index].position,
  }));
  return new Map(
    poseJoints(joints, pose).map((posed, index) => [
      joints[index].name,
      { ...posed, matrix: rotationMatrix(posed.rotation).multiply(scaled[index].stretch) },
    ]),
  );
}

/** How far each joint's bone has swung from rest, whatever its twist, in right angles. */
function bendsOf({ joints }: Design, pose: Pose): Map<string, number> {
  if (!Object.keys(pose).length) return new Map();
  return new Map(
    boneDirections(joints).map((along, index) => [
      joints[index].id,
      along.angleTo(along.clone().applyQuaternion(rotationOf(pose, joints[index].id))) / (Math.PI / 2),
    ]),
  );
}

/** Beyond this many right angles a muscle has nothing left to give. */
const FULL_BEND = 1.5;

export function placeMetaballs(
  design: Design,
  pose: Pose = {},
  frames = jointFrames(design, pose),
): Ellipsoid[] {
  const bends = bendsOf(design, pose);
  const [turn, euler, radii] = [new Matrix4(), new Euler(), new Vector3()];
  return design.metaballs.map((metaball) => {
    const { joint, position, rotation, bulge, tissue } = metaball;
    const frame = frames.get(joint)!;
    const bend =
      bulge && tissue === 'muscle' ? MathUtils.clamp(bends.get(bulge.joint) ?? 0, 0, FULL_BEND) : 0;
    const swell = 1 + (bulge?.amount ?? 0) * bend;
    const [x, y, z] = metaball.radii;
    // It shortens by as much as keeps its volume.
    radii.set(x * swell, y / swell ** 2, z * swell);
    turn.makeRotationFromEuler(euler.set(...rotation)).scale(radii);
    const axes = new Matrix3().setFromMatrix4(turn).premultiply(frame.matrix);
    const girth = radii.setFromMatrix3Column(axes, x > z ? 0 : 2).length();
    return {
      metaball,
      centre: new Vector3(...position).applyMatrix3(frame.matrix).add(frame.position),
      axes,
      growth: Math.abs(girth - girth / swell),
    };
  });
}
