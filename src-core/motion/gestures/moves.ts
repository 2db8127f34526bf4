import { MathUtils } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { JointAngles } from '../anatomy';
import { legOf, limbLength, reachWithLimb } from '../limb';
import { placeJoints, setDegrees, type Posture } from '../posture';
import { sides, type Rig, type Side } from '../rig';

/** Rises from 0 to 1 in `ramp` seconds, and is back at 0 by `duration`. */
export const envelope = (time: number, ramp: number, duration: number): number =>
  MathUtils.smootherstep(time, 0, ramp) * (1 - MathUtils.smootherstep(time, duration - ramp, duration));

/** Turns joints further, by clinical angles in degrees. */
export function addDegrees(rig: Rig, posture: Posture, changes: Record<string, JointAngles>): void {
  for (const [name, change] of Object.entries(changes)) {
    if (!rig.has(name)) continue;
    const angles = rig.anatomy.angles(rig.index(name), posture.rotations[rig.index(name)]);
    setDegrees(rig, posture, {
      [name]: angles.map((angle, axis) => MathUtils.radToDeg(angle) + change[axis]) as JointAngles,
    });
  }
}

/** From the index finger to the little one: the knuckle's flexion in degrees, which the other two joints follow. */
export function curlFingers(rig: Rig, posture: Posture, side: Side, curls: number[], spread = 0): void {
  ['Index', 'Middle', 'Ring', 'Little'].forEach((finger, index) =>
    setDegrees(rig, posture, {
      [`${side}${finger}Proximal`]: [curls[index], spread * (1.2 - index), 0],
      [`${side}${finger}Intermediate`]: [1.2 * curls[index], 0, 0],
      [`${side}${finger}Distal`]: [0.6 * curls[index], 0, 0],
    }),
  );
}

/** Keeps both feet where `standing` has them, and lets the pelvis down as far as that needs. */
export function keepFeet(rig: Rig, posture: Posture, standing: readonly PosedJoint[]): void {
  const legs = sides.map((side) => legOf(rig, side));
  const placed = placeJoints(rig, posture);
  const excesses = legs.map(([hip, knee, ankle]) => {
    const way = placed[hip].position.clone().sub(standing[ankle].position);
    const longest = Math.max(
      0.997 * limbLength(rig, [hip, knee, ankle]),
      standing[hip].position.distanceTo(standing[ankle].position),
    );
    return way.y - Math.sqrt(Math.max(0, longest ** 2 - way.x ** 2 - way.z ** 2));
  });
  posture.shift.y -= Math.max(0, ...excesses);
  for (const leg of legs)
    reachWithLimb(rig, posture, leg, standing[leg[2]].position, standing[leg[2]].rotation);
}

/** Puts the weight on one leg, the left for a positive share: that hip moves out and up, and the shoulders answer it. */
export function shiftWeight(
  rig: Rig,
  posture: Posture,
  standing: readonly PosedJoint[],
  share: number,
): void {
  const [root] = posture.rotations;
  posture.shift.add(
    rig
      .restPosition('hips')
      .set(0.05 * rig.hipHeight * share, 0, 0)
      .applyQuaternion(root),
  );
  root.multiply(root.clone().setFromAxisAngle({ x: 0, y: 0, z: 1 }, 0.08 * share));
  addDegrees(rig, posture, {
    spine: [0, 3.5 * share, 0],
    chest: [0, 3.5 * share, 0],
    neck: [0, -2 * share, 0],
  });
  const [carrying, free] = share > 0 ? sides : sides.toReversed();
  addDegrees(rig, posture, {
    [`${carrying}UpperArm`]: [0, 7 * Math.abs(share), 0],
    [`${free}UpperArm`]: [0, -2 * Math.abs(share), 0],
  });
  keepFeet(rig, posture, standing);
}
