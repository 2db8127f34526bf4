import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Sample } from './sample';
import type { Binding, Drive } from './sensor-schema';

const basis = (x: number[], y: number[], z: number[]): Quaternion =>
  new Quaternion().setFromRotationMatrix(
    new Matrix4().makeBasis(new Vector3(...x), new Vector3(...y), new Vector3(...z)),
  );

/** Each takes a device's axes to the scene's, for a user who faces +Z. Both have x forward. */
const TRANSMITTER = basis([0, 0, 1], [-1, 0, 0], [0, -1, 0]);
const INERTIAL = basis([0, 0, 1], [1, 0, 0], [0, 1, 0]);

const about = (x: number, y: number, z: number, angle: number): Quaternion =>
  new Quaternion().setFromAxisAngle(new Vector3(x, y, z), angle);
const rotationOf = (values: readonly number[] = [0, 0, 0, 1]): Quaternion =>
  new Quaternion().fromArray(values).normalize();

/** Says that this reading is where the target has `drive`. */
export function referenceFor(reading: Sample, drive: Drive, facing: number): Binding['reference'] {
  return {
    position: reading.position,
    orientation: rotationOf(reading.orientation).toArray(),
    drive,
    facing,
  };
}

function rigidDrive(
  { reference, heading, reach, handheld, target }: Binding,
  reading: Sample,
): Drive | undefined {
  if (!reference || !(reading.orientation ?? reading.position)) return undefined;
  const start = rotationOf(reference.orientation);
  const frame = about(0, 1, 0, reference.facing + heading);
  // An inertial sensor knows where down is, but its yaw starts anywhere.
  if (reference.position) frame.multiply(TRANSMITTER);
  else frame.multiply(INERTIAL).multiply(about(0, 0, 1, -new Euler().setFromQuaternion(start, 'ZYX').z));

  // Only the turn since the reference counts, so it does not matter how the sensor is strapped on.
  const turn = frame
    .clone()
    .multiply(rotationOf(reading.orientation))
    .multiply(start.invert())
    .multiply(frame.clone().invert());
  const rest = rotationOf(reference.drive);
  const rotation = turn.multiply(rest);
  if (target.kind === 'joint') return rotation.toArray();

  const position = new Vector3().fromArray(reference.drive, 4);
  if (reading.position && reference.position) {
    position.add(
      new Vector3(...reading.position)
        .sub(new Vector3(...reference.position))
        .applyQuaternion(frame)
        .multiplyScalar(reach),
    );
  }
  if (handheld && target.kind === 'camera') {
    const [distance] = reference.drive.slice(7);
    const toEye = (turned: Quaternion): Vector3 => new Vector3(0, 0, distance).applyQuaternion(turned);
    position.add(toEye(rest)).sub(toEye(rotation));
  }
  return [...rotation.toArray(), ...position.toArray(), ...reference.drive.slice(7)];
}

/** A Glove 16 has two sensors on each finger, and one between each pair. */
const WIDE_GLOVE = [0, 1, 3, 4, 6, 7, 9, 10, 12, 13];

export const fullFlex = (sensors: number): number => (sensors > 5 ? 4095 : 255);

function handDrive({ open, closed, target }: Binding, { flex, hand }: Sample): Drive | undefined {
  if (!flex || target.kind !== 'hand') return undefined;
  const curls = flex.map((value, sensor) => {
    const [from, to] = [open?.[sensor] ?? 0, closed?.[sensor] ?? fullFlex(flex.length)];
    return from === to ? 0 : MathUtils.clamp((value - from) / (to - from), 0, 1);
  });
  if (flex.length > 5) return WIDE_GLOVE.map((sensor) => curls[sensor]);
  return ((hand ?? target.side) === 'left' ? curls.reverse() : curls).flatMap((curl) => [curl, curl]);
}

/** Where a reading puts a binding's target. */
export function driveOf(binding: Binding, reading: Sample): Drive | undefined {
  return binding.target.kind === 'hand' ? handDrive(binding, reading) : rigidDrive(binding, reading);
}

/** The cut-off at rest, in hertz, for the least and the most smoothing. */
const [LIGHTEST, HEAVIEST] = [20, 0.3];
/** Hertz added for each unit a second of speed, and the cut-off with which that speed is itself measured. */
const [SPEED_GAIN, SPEED_CUTOFF] = [8, 1];

/** The "1€" filter: a low-pass whose cut-off rises with speed, so that it steadies without lagging. */
export class DriveFilter {
  private last?: { time: number; raw: Drive; smooth: Drive; velocity: number[] };

  /** `rotates` says that the first four numbers are a quaternion. */
  constructor(private readonly rotates: boolean) {}

  next(drive: Drive, time: number, smoothing: number): Drive {
    const { last } = this;
    // A quaternion and its negative are one rotation, and only the nearer one blends.
    const flips = this.rotates && last && rotationOf(drive).dot(rotationOf(last.raw)) < 0;
    const raw = drive.map((value, index) => (flips && index < 4 ? -value : value));
    if (!last || !smoothing) {
      this.last = { time, raw, smooth: raw, velocity: raw.map(() => 0) };
      return raw;
    }
    // Records that came in one read have one time.
    const seconds = Math.max(time - last.time, 1e-3);
    const blend = (from: number[], to: number[], cutoff: number): number[] =>
      from.map((value, index) =>
        MathUtils.lerp(value, to[index], 1 - Math.exp(-2 * Math.PI * cutoff * seconds)),
      );
    const velocity = blend(
      last.velocity,
      raw.map((value, index) => (value - last.raw[index]) / seconds),
      SPEED_CUTOFF,
    );
    const cutoff = LIGHTEST * (HEAVIEST / LIGHTEST) ** smoothing + SPEED_GAIN * Math.hypot(...velocity);
    this.last = { time, raw, smooth: blend(last.smooth, raw, cutoff), velocity };
    return this.last.smooth;
  }
}
