import { Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { Platform } from '../platform';
import type { DistanceField } from './distance-field';
import { pointsOf, stiffnessOf, type Chain } from './joints';
import * as layout from './kernels/layout';
import { Slot } from './kernels/layout';
import { evenStarts, type Strands } from './strands';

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

export const GRAVITY: Vector = [0, -9.81, 0];
export const AT_REST: HeadPose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

const PAGE = 65_536;
const CROWD_CELL = 0.025;
/** The acceleration, times a metre, of each unit of packing beyond the limit. */
const PRESSURE = 6;
const MARGIN = 0.003;
/** A guide gains its margin at this slope from its root. */
const RISE = 0.3;

interface Kernel {
  step(): number;
  mingle(): void;
}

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

/** Guide hairs as inextensible elastic rods, clamped to a head. All have the same number of segments. */
export class Rods {
  readonly settings: RodSettings = {
    gravity: GRAVITY,
    wind: [0, 0, 0],
    drag: 3,
    relaxation: 0.002,
    friction: 0.3,
    cling: 20,
    stiction: [0, 0],
    packing: 0.06,
    longestStep: 1 / 120,
    sleep: 0,
  };
  readonly count: number;
  readonly segments: number;
  head: HeadPose;
  /** Whether any guide moved in the last step. */
  awake = true;
  private readonly floats: Float32Array;
  private readonly words: Uint32Array;
  private readonly rootCentre = new Vector3();
  private readonly crowded: boolean;

  static async create(platform: Platform, rods: Rod[], surroundings: Surroundings = {}): Promise<Rods> {
    const [groups, segments] = [Math.ceil(rods.length / layout.LANES), rods[0]?.segments.length ?? 1];
    const fieldSize = (field?: DistanceField): number =>
      field ? 4 * (layout.Field.Samples + field.samples.length) : 0;
    const sizes: [Slot, number][] = [
      [Slot.Roots, groups * layout.ROOT],
      [Slot.Records, groups * segments * layout.RECORD],
      [Slot.Sweep, segments * layout.SWEPT],
      [Slot.Crowd, 2 * layout.CROWD_SIDE ** 3 * layout.NUMBER],
      [Slot.HeadField, fieldSize(surroundings.head)],
      [Slot.BodyField, fieldSize(surroundings.body)],
    ];
    const bytes = sizes.reduce((sum, [, size]) => sum + size, layout.FIRST_FREE);
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE), maximum: 32_768 });
    const code = (await platform.readAsset('kernels/hair.wasm')) as Uint8Array<ArrayBuffer>;
    const { instance } = await WebAssembly.instantiate(code, { env: { memory } });

    const header = new Uint32Array(memory.buffer, layout.HEADER);
    header.set([groups, segments], Slot.Groups);
    sizes.reduce(
      (address, [slot, size]) => ((header[slot] = size && address), address + size),
      layout.FIRST_FREE,
    );
    return new Rods(memory.buffer, instance.exports as unknown as Kernel, rods, surroundings);
  }

  private constructor(
    buffer: ArrayBuffer,
    private readonly kernel: Kernel,
    rods: Rod[],
    { head, body, pose = AT_REST }: Surroundings,
  ) {
    [this.floats, this.words] = [new Float32Array(buffer), new Uint32Array(buffer, layout.HEADER)];
    [this.count, this.segments, this.head] = [rods.length, this.words[Slot.Segments], pose];
    this.crowded = rods.some(({ section }) => section);
    for (const [slot, field] of [
      [Slot.HeadField, head],
      [Slot.BodyField, body],
    ] as const) {
      if (!field) continue;
      this.floats.set([...field.origin, field.cell, ...field.counts], this.words[slot] / 4);
      this.floats.set(field.samples, this.words[slot] / 4 + layout.Field.Samples);
    }
    // Spare lanes repeat the last guide, and take up no room.
    for (let guide = 0; guide < this.words[Slot.Groups] * layout.LANES; guide++)
      this.write(guide, rods[guide] ?? { ...rods.at(-1)!, section: 0 });
    for (const { root } of rods) this.rootCentre.addScaledVector(new Vector3(...root), 1 / rods.length);
  }

  /** Moves on by a frame, during which the head goes evenly to this pose. */
  step(duration: number, head = this.head): void {
    const { gravity, wind, drag, relaxation, friction, cling, packing, longestStep, sleep } = this.settings;
    const steps = Math.ceil(duration / longestStep - 1e-9);
    this.set(Slot.TimeStep, duration / steps, ...gravity, ...wind, drag, relaxation, friction);

    this.set(Slot.Stiction, ...this.settings.stiction);
    this.words[Slot.Sleep] = Math.round((sleep * steps) / duration);

    if (this.crowded) {
      // In whole cells, so that the grid does not slide under hair at rest. Hair hangs, so most of it lies below the head.
      const corner = this.rootCentre
        .clone()
        .applyQuaternion(new Quaternion(...this.head.rotation))
        .add(new Vector3(...this.head.position))
        .divideScalar(CROWD_CELL);
      corner
        .addScaledVector(new Vector3(0.5, 0.75, 0.5), -layout.CROWD_SIDE)
        .round()
        .multiplyScalar(CROWD_CELL);
      this.set(Slot.CrowdOrigin, ...corner, CROWD_CELL, 1 - Math.exp(-cling * duration), PRESSURE, packing);
      this.kernel.mingle();
    }
    const headAt = course(this.head, head, this.rootCentre, duration);
    const trunkAt = course(this.head.trunk ?? AT_REST, head.trunk ?? AT_REST, this.rootCentre, duration);
    for (let step = 0; step < steps; step++) {
      this.set(Slot.HeadRotation, ...headAt(step / steps));
      this.set(Slot.TrunkRotation, ...trunkAt(step / steps));
      this.awake = this.kernel.step() > 0;
    }
    this.head = head;
  }

  /** The guides as they are now, in the world. */
  snapshot(): Strands {
    const { segments, floats } = this;
    const positions = new Float32Array(this.count * (segments + 1) * 3);
    const [root, rotation, origin] = [
      new Vector3(),
      new Quaternion(...this.head.rotation),
      new Vector3(...this.head.position),
    ];
    const { LANES } = layout;
    for (let guide = 0, at = 0; guide < this.count; guide++) {
      let from = this.indexOf(guide, layout.ROOT_POSITION);
      root
        .set(floats[from], floats[from + LANES], floats[from + 2 * LANES])
        .applyQuaternion(rotation)
        .add(origin);
      positions[at++] = root.x;
      positions[at++] = root.y;
      positions[at++] = root.z;
      from = this.indexOf(guide, layout.POSITION, 0);
      for (let segment = 0; segment < segments; segment++, from += layout.RECORD / 4)
        for (let axis = 0; axis < 3; axis++) positions[at++] = floats[from + axis * LANES];
    }
    return { starts: evenStarts(this.count, segments + 1), positions };
  }

  /** Brings a chain's frames up to date with the guide's. */
  read(guide: number, { segments }: Chain): void {
    const toHead = new Quaternion(...this.head.rotation).invert();
    segments.forEach((segment, index) => {
      const [{ floats }, { LANES }] = [this, layout];
      const at = this.indexOf(guide, layout.FRAME, index);
      segment.frame = new Quaternion(
        floats[at],
        floats[at + LANES],
        floats[at + 2 * LANES],
        floats[at + 3 * LANES],
      ).premultiply(toHead);
    });
  }

  /** Replaces a guide. Its points keep their velocities. */
  write(guide: number, rod: Rod): void {
    const { root, segments, spacing, section = 0, margin = MARGIN, pins = [] } = rod;
    const [rotation, origin] = [new Quaternion(...this.head.rotation), new Vector3(...this.head.position)];
    const points = pointsOf(rod, new Vector3(...root));
    const turned = new Quaternion();
    this.wake(guide);
    this.put(this.indexOf(guide, layout.ROOT_POSITION), ...root, section * spacing);
    segments.forEach(({ frame, rest }, index) => {
      const at = (offset: number): number => this.indexOf(guide, offset, index);
      const { x, y, z } = points[index + 1].applyQuaternion(rotation).add(origin);
      turned.multiplyQuaternions(rotation, frame);
      this.put(at(layout.POSITION), x, y, z);
      this.put(at(layout.FRAME), turned.x, turned.y, turned.z, turned.w, rest.x, rest.y, rest.z, rest.w);
      this.put(at(layout.STIFFNESS), ...stiffnessOf(rod, index, rod.rigidities));
      const mass = index === segments.length - 1 ? 0.5 : 1;
      this.put(at(layout.LENGTH), spacing, mass, Math.min(margin, RISE * (index + 1) * spacing), 0, 0, 0, 0);
    });
    for (const { segment, to } of pins) this.put(this.indexOf(guide, layout.PIN, segment), ...to, 1);
  }

  /** Adds to the velocity of a segment's end, in the world. */
  nudge(guide: number, segment: number, change: Vector): void {
    this.wake(guide);
    change.forEach(
      (part, axis) =>
        (this.floats[this.indexOf(guide, layout.VELOCITY, segment) + axis * layout.LANES] += part),
    );
  }

  /** With the three that go abreast of it. */
  wake(guide: number): void {
    this.floats[this.indexOf(guide - (guide % layout.LANES), layout.ROOT_STILL)] = 0;
    this.awake = true;
  }

  private put(first: number, ...values: number[]): void {
    for (let index = 0; index < values.length; index++)
      this.floats[first + index * layout.LANES] = values[index];
  }

  /** Among the floats: a guide's lane of a number in its root, or in one of its segments. */
  private indexOf(guide: number, offset: number, segment?: number): number {
    const group = Math.floor(guide / layout.LANES);
    const start =
      segment === undefined
        ? this.words[Slot.Roots] + group * layout.ROOT
        : this.words[Slot.Records] + (group * this.segments + segment) * layout.RECORD;
    return (start + offset) / 4 + (guide % layout.LANES);
  }

  private set(slot: Slot, ...values: number[]): void {
    this.floats.set(values, layout.HEADER / 4 + slot);
  }
}
