import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { turnAboutVertical } from '../posture';
import type { Course } from './course';
import type { Footstep, Pace } from './footsteps';
import { trunkAt } from './gait';
import type { Style, Walk } from './schema';

/** The walker at a moment, before its legs give it a height. */
export interface Bearing {
  /** From 0 when standing to 1 when stepping. */
  stepping: number;
  velocity: number;
  /** The left leg's. */
  phase: number;
  heading: number;
  /** The root's place over the floor. */
  position: Vector3;
  rotation: Quaternion;
  /** In degrees, as they are applied. */
  trunk: Record<'pitch' | 'roll' | 'yaw' | 'thorax', number>;
}

/** The model's sway is of slow walkers with a wide step; this share of it keeps the weight over feet that fall closer. */
const SWAY = 0.7;

export function bearings(
  course: Course,
  walk: Walk,
  style: Style,
  pace: Pace,
  [left]: Footstep[][],
  duration: number,
): (time: number) => Bearing {
  const bearingAt = (time: number): Bearing => {
    const begun = walk.starts ? MathUtils.smoothstep(time, 0, 0.5) : 1;
    const stepping = begun * (walk.stops ? 1 - MathUtils.smoothstep(time, duration - 0.9, duration) : 1);
    const velocity = Math.min(3, course.speedAt(time) / pace.hipHeight);
    const phase = (time - left[0].time) / pace.duration;
    const { sideways, forward, pitch, roll, yaw, thorax } = trunkAt(velocity, phase, pace.support);
    const trunk = {
      pitch: pitch / 2 + stepping * MathUtils.radToDeg(style.lean),
      roll: 0.8 * roll * style.hipSway,
      yaw: 0.8 * yaw * style.hipSway,
      thorax: thorax * style.shoulderSway,
    };
    const { x, z, heading } = course.at(time);
    const facing = turnAboutVertical(heading);
    const position = new Vector3(SWAY * stepping * sideways, 0, 0.5 * forward)
      .multiplyScalar(pace.hipHeight)
      .applyQuaternion(facing)
      .add({ x, y: 0, z });
    const angles = [0.3 * trunk.pitch, trunk.yaw, -trunk.roll].map(MathUtils.degToRad);
    const rotation = facing.multiply(
      new Quaternion().setFromEuler(new Euler(angles[0], angles[1], angles[2], 'YXZ')),
    );
    return { stepping, velocity, phase, heading, position, rotation, trunk };
  };
  // One posture asks many times for the same moment.
  let last = { time: 0, bearing: bearingAt(0) };
  return (time) => {
    if (time !== last.time) last = { time, bearing: bearingAt(time) };
    return last.bearing;
  };
}
