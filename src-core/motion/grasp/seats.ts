import { MathUtils, Vector3 } from 'three';
import { alignment, type JointAngles } from '../anatomy';
import type { Frame } from './frame';
import { digitNames, type Fingers, type Hand } from './hand';
import { patterns, type PatternName } from './patterns';
import type { GraspName } from './schema';
import { placedSolid, primitiveSolid } from './solid';
import type { Volume } from './volumes';

/** One way to lay a pattern on a volume. All is in the scene. */
export interface Seat {
  hand: Hand;
  pattern: PatternName;
  wrist: Frame;
  fingers: Fingers;
  /** By the index of a tip's sensor, the place on the surface that it makes for, and the way out from there. */
  marks: Map<number, { point: Vector3; outward: Vector3 }>;
}

/** As a `Pattern`'s, in the scene. */
export interface Bearing {
  inward: Vector3;
  across: Vector3;
  /** Of what is wrapped. */
  axis?: Vector3;
}

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** In radians. Fingers may wrap aslant, which spares the wrist when the thing is low. */
const SLANTS = [0, -0.4, 0.4];

/** How far it is from a point inside a volume to its surface. */
export function depthAlong(volume: Volume, from: Vector3, way: Vector3): number {
  const solid = placedSolid(primitiveSolid(volume.shape), volume);
  let [inside, outside] = [0, 2];
  for (let round = 0; round < 14; round++) {
    const middle = (inside + outside) / 2;
    if (solid(from.clone().addScaledVector(way, middle)) < 0) inside = middle;
    else outside = middle;
  }
  return inside;
}

function around(axis: Vector3, from: Vector3, count: number): Vector3[] {
  return Array.from({ length: count }, (_, step) =>
    from.clone().applyAxisAngle(axis, (2 * Math.PI * step) / count),
  );
}

/** All the bearings from which a grasp suits a volume, as far as their symmetries go. */
export function bearingsOn(volume: Volume, grasp: GraspName, palm: number): Bearing[] {
  const axes = AXES.map((axis) => axis.clone().applyQuaternion(volume.rotation));
  const sizeAlong = (axis: Vector3): number => 2 * depthAlong(volume, volume.position, axis);
  const bySize = axes.toSorted((a, b) => sizeAlong(a) - sizeAlong(b));
  const bothWays = (ways: Vector3[]): Vector3[] => ways.flatMap((way) => [way, way.clone().negate()]);
  const squareTo = (way: Vector3): Vector3 =>
    axes
      .find((axis) => Math.abs(axis.dot(way)) < 0.6)!
      .clone()
      .projectOnPlane(way)
      .normalize();
  const closingAlong = (ways: Vector3[]): Bearing[] =>
    ways.flatMap((across) => around(across, squareTo(across), 12).map((inward) => ({ inward, across })));
  const { kind } = volume.shape;

  if (kind === 'sphere') {
    const [up, level] = [AXES[1], around(AXES[1], AXES[0], 12)];
    const slanting = level.flatMap((way) => bothWays([way.clone().add(up).normalize()]));
    return closingAlong([...level, ...slanting]);
  }
  if (grasp === 'wrap')
    return bothWays([kind === 'box' ? bySize[2] : axes[1]]).flatMap((axis) =>
      around(axis, squareTo(axis), 18).flatMap((inward) =>
        SLANTS.map((slant) => ({
          inward,
          axis,
          across: axis.clone().cross(inward).applyAxisAngle(inward, slant),
        })),
      ),
    );
  if (grasp === 'disk')
    return bothWays([kind === 'box' ? bySize[0] : axes[1]]).flatMap((inward) =>
      around(inward, squareTo(inward), 16).map((across) => ({ inward, across })),
    );
  if (kind === 'cylinder')
    return closingAlong(
      grasp === 'lateral' && bySize[0] === axes[1] ? bothWays([axes[1]]) : around(axes[1], axes[0], 12),
    );
  const spanned = bySize.filter(
    (axis, rank) => !rank || (grasp !== 'lateral' && sizeAlong(axis) < 0.9 * palm),
  );
  return closingAlong(bothWays(spanned));
}

function fingersOf({ phalanges }: Hand, pattern: PatternName): Fingers {
  return phalanges.map(({ digit, level }): JointAngles => {
    const [flexion, abduction, ...rest] = patterns[pattern].digits[digit].map(MathUtils.degToRad);
    return level ? [rest[level - 1], 0, 0] : [flexion, abduction, 0];
  });
}

/** A ball is wrapped with the fingers spread, and a pinch takes the middle finger too where there is room for it. */
export function patternFor(
  hand: Hand,
  grasp: GraspName,
  volume: Volume,
  { inward, across }: Bearing,
): PatternName {
  if (grasp === 'wrap' && volume.shape.kind === 'sphere') return 'ball';
  if (grasp !== 'pinch') return grasp;
  const [width, breadth] = [across, inward.clone().cross(across)].map(
    (way) => 2 * depthAlong(volume, volume.position, way),
  );
  return Math.min(width, breadth) > 0.35 * hand.size ? 'broadPinch' : 'pinch';
}

export function seatOn(
  hand: Hand,
  pattern: PatternName,
  volume: Volume,
  { inward, across, axis: wrapped }: Bearing,
): Seat {
  const { centre, bite, tips, ...own } = patterns[pattern];
  const rotation = alignment(hand.vector(own.inward), hand.vector(own.across), inward, across);
  const depth = depthAlong(volume, volume.position, inward.clone().negate());
  const meeting = volume.position.clone().addScaledVector(inward, -Math.max(0, depth - bite * hand.size));
  const position = meeting
    .clone()
    .sub(hand.vector(centre).multiplyScalar(hand.size).applyQuaternion(rotation));
  const thumbward = inward
    .clone()
    .cross(across)
    .multiplyScalar(hand.side === 'left' ? 1 : -1);
  const marks: Seat['marks'] = new Map();
  for (const digit of digitNames) {
    const bearing = tips[digit];
    if (typeof bearing !== 'number' || hand.tipOf(digit) < 0) continue;
    const angle = MathUtils.degToRad(bearing);
    const outward = across
      .clone()
      .multiplyScalar(Math.cos(angle))
      .addScaledVector(thumbward, Math.sin(angle));
    const point = meeting.clone().addScaledVector(outward, depthAlong(volume, meeting, outward));
    marks.set(hand.tipOf(digit), { point, outward });
  }
  const axis = pattern === 'ball' ? thumbward : wrapped;
  if (axis && hand.tipOf('Thumb') >= 0) {
    // The thumb goes round against the fingers, level with the index, and not over the end.
    const up = axis.clone().multiplyScalar(Math.sign(axis.dot(thumbward)));
    const rise = MathUtils.clamp(
      depthAlong(volume, volume.position, up) - 0.2 * hand.size,
      0,
      0.35 * hand.size,
    );
    const level = volume.position.clone().addScaledVector(up, rise);
    const outward = across.clone().negate().projectOnPlane(axis).normalize();
    marks.set(hand.tipOf('Thumb'), {
      point: level.addScaledVector(outward, depthAlong(volume, level, outward)),
      outward,
    });
  }
  return { hand, pattern, wrist: { position, rotation }, fingers: fingersOf(hand, pattern), marks };
}
