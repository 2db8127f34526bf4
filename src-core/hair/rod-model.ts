import { Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { GRAVITY } from '../gravity';
import type { DistanceField } from './distance-field';
import type { Chain } from './joints';
import { CROWD_SIDE } from './kernels/layout';

// What the two back ends of the hair solver have in common.

/** One guide. Places are in the head's frame, which is the world's for a figure at rest. */
export interface Rod extends Chain {
  root: Vector;
  /** Over the mass of a unit length: see `rigiditiesOf`. */
  rigidities: Vector;
  /** The section of all the hairs that it stands for. */
  section?: number;
  /** How far from a surface it stays, once it is well clear of its root. */
  margin?: number;
  pins?: Pin[];
}

/** Draws the end of a segment to a place. */
export interface Pin {
  segment: number;
  to: Vector;
}

export interface HeadPose {
  position: Vector;
  rotation: [number, number, number, number];
  /** The same of the trunk beneath it, if that is not at rest. */
  trunk?: HeadPose;
}

export interface Surroundings {
  /** In the head's frame. */
  head?: DistanceField;
  /** Whatever else hair lies on, in the trunk's. */
  body?: DistanceField;
  pose?: HeadPose;
}

/** What may change from one frame to the next. */
export interface RodSettings {
  gravity: Vector;
  wind: Vector;
  /** The rate, in a second, at which a lock takes on the air's speed across it. */
  drag: number;
  /** Seconds: a joint's internal friction over its stiffness. */
  relaxation: number;
  /** Against skin and cloth. */
  friction: number;
  /** The rate, in a second, at which a hair takes on its neighbours' velocity. */
  cling: number;
  /** The deceleration by dry friction among the hairs: at rest, and then sliding. */
  stiction: [number, number];
  /** The share of space that hair fills before it pushes back. */
  packing: number;
  longestStep: number;
  /** Seconds. A guide that has been still for so long stops, until it is woken. With 0, none does. */
  sleep: number;
}

export const FREE_FALL: Vector = [0, -GRAVITY, 0];
export const AT_REST: HeadPose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

const CROWD_CELL = 0.025;
/** The acceleration, times a metre, of each unit of packing beyond the limit. */
const PRESSURE = 6;
const MARGIN = 0.003;
/** A guide gains its margin at this slope from its root. */
const RISE = 0.3;

export const defaultSettings = (): RodSettings => ({
  gravity: FREE_FALL,
  wind: [0, 0, 0],
  drag: 3,
  relaxation: 0.002,
  friction: 0.3,
  cling: 20,
  stiction: [0, 0],
  packing: 0.06,
  longestStep: 1 / 120,
  sleep: 0,
});

/** Of a segment's end: its mass, in segments, and how far from a surface it stays. */
export function endOf(
  { segments, spacing, margin = MARGIN }: Rod,
  index: number,
): [mass: number, margin: number] {
  return [index === segments.length - 1 ? 0.5 : 1, Math.min(margin, RISE * (index + 1) * spacing)];
}

export const rootCentreOf = (rods: Rod[]): Vector =>
  rods
    .reduce((sum, { root }) => sum.addScaledVector(new Vector3(...root), 1 / rods.length), new Vector3())
    .toArray();

/**
 * Gives, for a share of the way between two poses, the rotation, position, spin and velocity. The pivot goes in a
 * straight line, and the rest turns about it: the frame's own origin is far off, at the soles.
 */
function course(
  first: HeadPose,
  last: HeadPose,
  pivot: Vector3,
  duration: number,
): (share: number) => number[] {
  const [from, to] = [first, last].map(({ rotation }) => new Quaternion(...rotation));
  const turn = to.clone().multiply(from.clone().invert());
  const spin = new Vector3(turn.x, turn.y, turn.z).setLength(
    (Math.sign(turn.w) * from.angleTo(to)) / duration,
  );
  const start = pivot
    .clone()
    .applyQuaternion(from)
    .add(new Vector3(...first.position));
  const end = pivot
    .clone()
    .applyQuaternion(to)
    .add(new Vector3(...last.position));
  const travel = end.clone().sub(start).divideScalar(duration);
  return (share) => {
    const rotation = from.clone().slerp(to, share);
    const arm = pivot.clone().applyQuaternion(rotation);
    const position = start.clone().lerp(end, share).sub(arm);
    return [...rotation.toArray(), ...position, ...spin, ...arm.cross(spin).add(travel)];
  };
}

/** How a frame, during which the head goes evenly from one pose to another, is taken. */
export interface FramePlan {
  timeStep: number;
  /** The crowd's grid: its corner and its cell; then the share of its velocity that hair takes on, its pressure and packing. */
  crowd: number[];
  /** Of the head and of the trunk: rotation, position, spin and velocity. */
  steps: { head: number[]; trunk: number[] }[];
}

export function planFrame(
  { longestStep, cling, packing }: RodSettings,
  duration: number,
  [from, to]: HeadPose[],
  rootCentre: Vector,
): FramePlan {
  const [count, pivot] = [Math.ceil(duration / longestStep - 1e-9), new Vector3(...rootCentre)];
  // In whole cells, so that the grid does not slide under hair at rest. Hair hangs, so most of it lies below the head.
  const corner = pivot
    .clone()
    .applyQuaternion(new Quaternion(...from.rotation))
    .add(new Vector3(...from.position))
    .divideScalar(CROWD_CELL)
    .addScaledVector(new Vector3(0.5, 0.75, 0.5), -CROWD_SIDE)
    .round()
    .multiplyScalar(CROWD_CELL);
  const headAt = course(from, to, pivot, duration);
  const trunkAt = course(from.trunk ?? AT_REST, to.trunk ?? AT_REST, pivot, duration);
  return {
    timeStep: duration / count,
    crowd: [...corner, CROWD_CELL, 1 - Math.exp(-cling * duration), PRESSURE, packing],
    steps: Array.from({ length: count }, (_, step) => ({
      head: headAt(step / count),
      trunk: trunkAt(step / count),
    })),
  };
}

/** One thing that happened to some rods, for another solver to do too. Without a duration, the head was put there at once. */
export type RodMove = { head: HeadPose } & (
  { duration: number; settings: RodSettings } | { duration?: undefined }
);

/** The same time and the same way, in at most so many moves after the last jump. */
export function fewerMoves(moves: RodMove[], most: number): RodMove[] {
  const first = moves.findLastIndex(({ duration }) => duration === undefined) + 1;
  const [size, fewer] = [Math.ceil((moves.length - first) / most), first ? [moves[first - 1]] : []];
  for (let from = first; from < moves.length; from += size) {
    const run = moves.slice(from, from + size).filter((move) => move.duration !== undefined);
    const { head, duration, settings } = run.at(-1)!;
    const longestStep = run.length * settings.longestStep;
    fewer.push({ head, duration: run.length * duration, settings: { ...settings, longestStep } });
  }
  return fewer;
}
