import { Box3, MathUtils, Vector3 } from 'three';
import type { Skeleton } from '../../body/body';
import type { Vector } from '../../geometry/mesh';
import { gather } from '../../geometry/normals';
import { alignment, type JointAngles } from '../anatomy';
import { poseOf, restPosture, type Posture } from '../posture';
import type { Rig, Side } from '../rig';
import { invert, pointFrom, type Frame } from './frame';

export const digitNames = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'] as const;
export type DigitName = (typeof digitNames)[number];

/** One bone of a finger. */
export interface Phalanx {
  joint: number;
  digit: DigitName;
  /** From 0 at the knuckle to 2 at the tip. */
  level: number;
  /** From its parent, at rest. */
  offset: Vector3;
}

/** A sphere fitted to a patch of skin. */
export interface Sensor {
  /** An index into the hand's phalanges, or -1 on the palm. */
  phalanx: number;
  /** From its joint, at rest. */
  offset: Vector3;
  radius: number;
  /** How far its skin may shift as the wrist bends. */
  swell: number;
  /** The patch, as indices into the hand's skin. */
  vertices: number[];
}

/** The angles of each phalanx. */
export type Fingers = JointAngles[];

const PALM_CELLS = 3;
/** In palm lengths, for skin that would go wholly with the forearm. */
const SWELL = 0.08;

/** A hand with its sensors. Its own frame is the wrist joint's, with the axes that it has at rest. */
export class Hand {
  readonly wrist: number;
  /** From the wrist to the knuckles. */
  readonly size: number;
  readonly phalanges: Phalanx[];
  readonly sensors: Sensor[] = [];
  /** The way of the fingers, the side of the thumb, and the way that the palm faces. */
  private readonly axes: Vector3[];
  /** The body's that are this hand's skin. */
  private readonly vertices: number[];
  private readonly rest: Float32Array;
  private readonly skeleton: Skeleton;

  constructor(
    readonly rig: Rig,
    readonly side: Side,
  ) {
    this.wrist = rig.index(`${side}Hand`);
    const origin = this.restOf(this.wrist);
    const knuckle = `${side}MiddleProximal`;
    this.size = rig.has(knuckle) ? rig.restPosition(knuckle).distanceTo(origin) : 0.057 * rig.stature;
    const fromNeutral = rig.anatomy.neutral[this.wrist].clone().invert();
    const neutralAxes: Vector[] = [
      [0, -1, 0],
      [0, 0, 1],
      [side === 'left' ? -1 : 1, 0, 0],
    ];
    this.axes = neutralAxes.map((axis) => new Vector3(...axis).applyQuaternion(fromNeutral));
    this.phalanges = digitNames.flatMap((digit) => this.phalangesOf(digit));

    const { skinJoints, skinWeights } = rig.skeleton;
    const joints = rig.branch(`${side}Hand`);
    const vertices = [...Array(skinJoints.length / 4).keys()].filter((vertex) =>
      joints.includes(skinJoints[4 * vertex]),
    );
    this.vertices = vertices;
    this.rest = gather(rig.rest.positions, vertices, 3);
    this.skeleton = {
      joints: rig.skeleton.joints,
      skinJoints: gather(skinJoints, vertices, 4),
      skinWeights: gather(skinWeights, vertices, 4),
    };
    this.fitSensors();
  }

  /** From parts along the fingers, towards the thumb, and out of the palm. */
  vector([along, thumbward, palmward]: Readonly<Vector>): Vector3 {
    const [first, second, third] = this.axes;
    return first
      .clone()
      .multiplyScalar(along)
      .addScaledVector(second, thumbward)
      .addScaledVector(third, palmward);
  }

  /** The frame of each phalanx, for a wrist that is at `wrist`. */
  place(wrist: Frame, fingers: Fingers): Frame[] {
    const frames: Frame[] = [];
    this.phalanges.forEach(({ joint, level, offset }, index) => {
      const above = level ? frames[index - 1] : wrist;
      const rotation = this.rig.anatomy.rotation(joint, fingers[index]).premultiply(above.rotation);
      frames.push({ position: pointFrom(above, offset), rotation });
    });
    return frames;
  }

  centres(wrist: Frame, fingers: Fingers, frames = this.place(wrist, fingers)): Vector3[] {
    return this.sensors.map(({ phalanx, offset }) => pointFrom(frames[phalanx] ?? wrist, offset));
  }

  /** The skin itself, as the figure draws it. */
  skin(wrist: Frame, fingers: Fingers): Vector3[] {
    const posture = restPosture(this.rig);
    this.setFingers(posture, fingers);
    const names = this.rig.joints.map(({ name }) => name);
    const positions = gather(this.rig.body.surface(poseOf(names, posture)).positions, this.vertices, 3);
    const origin = this.restOf(this.wrist);
    return Array.from({ length: positions.length / 3 }, (_, vertex) =>
      pointFrom(wrist, new Vector3().fromArray(positions, 3 * vertex).sub(origin)),
    );
  }

  /** The last sensor of a digit, or -1 if the hand lacks it. */
  tipOf(digit: DigitName): number {
    return this.sensors.findLastIndex(({ phalanx }) => this.phalanges[phalanx]?.digit === digit);
  }

  fingersIn({ rotations }: Posture): Fingers {
    return this.phalanges.map(({ joint }) => this.rig.anatomy.angles(joint, rotations[joint]));
  }

  setFingers({ rotations }: Posture, fingers: Fingers): void {
    this.phalanges.forEach(
      ({ joint }, index) => (rotations[joint] = this.rig.anatomy.rotation(joint, fingers[index])),
    );
  }

  private restOf(joint: number): Vector3 {
    return new Vector3(...this.rig.joints[joint].position);
  }

  private phalangesOf(digit: DigitName): Phalanx[] {
    const bones =
      digit === 'Thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
    const names = bones.map((bone) => this.side + digit + bone);
    if (!names.every((name) => this.rig.has(name))) return [];
    const joints = names.map((name) => this.rig.index(name));
    return joints.map((joint, level) => ({
      joint,
      digit,
      level,
      offset: this.restOf(joint).sub(this.restOf(joints[level - 1] ?? this.wrist)),
    }));
  }

  private swellOf(patch: number[]): number {
    const { skinJoints, skinWeights } = this.skeleton;
    const forearm = this.rig.joints[this.wrist].parent;
    const slots = patch.flatMap((vertex) => [1, 2, 3].map((slot) => 4 * vertex + slot));
    return (
      SWELL *
      this.size *
      Math.max(...slots.map((slot) => (skinJoints[slot] === forearm ? skinWeights[slot] : 0)))
    );
  }

  /** Two on each phalanx, and a grid on the palm. */
  private fitSensors(): void {
    const owners = Array.from({ length: this.rest.length / 3 }, (_, vertex) =>
      this.phalanges.findIndex(({ joint }) => joint === this.skeleton.skinJoints[4 * vertex]),
    );
    for (let phalanx = -1; phalanx < this.phalanges.length; phalanx++) {
      const { joint, level } = this.phalanges[phalanx] ?? { joint: this.wrist };
      const bone = phalanx < 0 ? this.axes[0] : this.phalanges[level === 2 ? phalanx : phalanx + 1].offset;
      // Its Y runs along the bone, and its Z through the palm.
      const rotation = alignment(new Vector3(0, 1, 0), new Vector3(0, 0, 1), bone, this.axes[2]);
      const back = invert({ position: this.restOf(joint), rotation });
      const vertices = owners.flatMap((owner, vertex) => (owner === phalanx ? vertex : []));
      const local = (vertex: number): Vector3 =>
        pointFrom(back, new Vector3().fromArray(this.rest, 3 * vertex));
      const patches =
        phalanx < 0
          ? slices(vertices, (vertex) => local(vertex).y, PALM_CELLS).flatMap((row) =>
              slices(row, (vertex) => local(vertex).x, PALM_CELLS),
            )
          : slices(vertices, (vertex) => local(vertex).y, 2);
      for (const patch of patches) {
        const box = new Box3().setFromPoints(patch.map(local));
        const [size, centre] = [box.getSize(new Vector3()), box.getCenter(new Vector3())];
        const radius = phalanx < 0 ? size.z / 2 : (size.x + size.z) / 4;
        if (level === 2 && patch === patches.at(-1)) centre.y = box.max.y - radius;
        this.sensors.push({
          phalanx,
          offset: centre.applyQuaternion(rotation),
          radius,
          swell: this.swellOf(patch),
          vertices: patch,
        });
      }
    }
  }
}

/** Shares vertices out among equal stretches of a measure. Empty stretches are left out. */
function slices(vertices: number[], measure: (vertex: number) => number, count: number): number[][] {
  const values = vertices.map(measure);
  const [low, high] = [Math.min(...values), Math.max(...values) + 1e-9];
  const slice = (at: number): number => Math.floor((count * (values[at] - low)) / (high - low));
  return Array.from({ length: count }, (_, index) => vertices.filter((_, at) => slice(at) === index)).filter(
    ({ length }) => length,
  );
}

const hands = new WeakMap<Rig, Partial<Record<Side, Hand>>>();

export function handOf(rig: Rig, side: Side): Hand {
  if (!hands.has(rig)) hands.set(rig, {});
  return (hands.get(rig)![side] ??= new Hand(rig, side));
}

export const mixFingers = (from: Fingers, to: Fingers, share: (phalanx: number) => number): Fingers =>
  from.map(
    (angles, phalanx) =>
      angles.map((angle, axis) => MathUtils.lerp(angle, to[phalanx][axis], share(phalanx))) as JointAngles,
  );
