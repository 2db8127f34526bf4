import { Quaternion, Vector3 } from 'three';
import { expect } from 'vitest';

export const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
export const near = (values: number[], digits = 3) => values.map((value) => expect.closeTo(value, digits));
export const inches = (...values: number[]) => values.map((value) => value * 0.0254);

/** Rz(yaw) Ry(pitch) Rx(roll), from degrees. */
export function turned(yaw: number, pitch: number, roll: number) {
  const about = (axis: number[], degrees: number) =>
    new Quaternion().setFromAxisAngle(new Vector3(...axis), (degrees * Math.PI) / 180);
  return about([0, 0, 1], yaw)
    .multiply(about([0, 1, 0], pitch))
    .multiply(about([1, 0, 0], roll))
    .toArray();
}
