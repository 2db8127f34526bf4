import { Vector3 } from 'three';
import type { Body, Joint, Skeleton } from '../body/body';
import { boundsOf } from '../body/vectors';
import type { TriangleMesh } from '../geometry/mesh';
import { InputError } from '../input-error';
import { Anatomy } from './anatomy';

export const sides = ['left', 'right'] as const;
export type Side = (typeof sides)[number];

const HUMANOID = [
  'hips',
  'spine',
  'head',
  ...sides.flatMap((side) =>
    ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'].map((name) => side + name),
  ),
];

/** What motion needs to know of a body. */
export class Rig {
  readonly skeleton: Skeleton;
  readonly joints: readonly Joint[];
  readonly rest: TriangleMesh;
  /** The height of the soles at rest. */
  readonly floor: number;
  readonly stature: number;
  readonly anatomy: Anatomy;
  private readonly indices: Map<string, number>;

  /** @param name The character's, for errors. */
  constructor(
    readonly body: Body,
    readonly name = 'The body',
  ) {
    if (!body.skeleton) throw new InputError(name, 'it is a plain mesh, with no skeleton to move');
    this.skeleton = body.skeleton;
    this.joints = body.skeleton.joints;
    this.indices = new Map(this.joints.map((joint, index) => [joint.name, index]));
    this.rest = body.surface();
    const { low, high } = boundsOf(this.rest.positions);
    [this.floor, this.stature] = [low[1], high[1] - low[1]];
    this.anatomy = new Anatomy(this.joints, this.isHumanoid);
  }

  get isHumanoid(): boolean {
    return HUMANOID.every((name) => this.has(name));
  }

  /** The hip joints' height above the soles, by which strides are scaled. */
  get hipHeight(): number {
    return this.restPosition('leftUpperLeg').y - this.floor;
  }

  has(joint: string): boolean {
    return this.indices.has(joint);
  }

  index(joint: string): number {
    const index = this.indices.get(joint);
    if (index === undefined) throw new InputError(this.name, `its skeleton has no joint "${joint}"`);
    return index;
  }

  restPosition(joint: string): Vector3 {
    return new Vector3(...this.joints[this.index(joint)].position);
  }

  /** A joint and all that hang from it, parents first. */
  branch(joint: string): number[] {
    const found = [this.index(joint)];
    this.joints.forEach(({ parent }, index) => found.includes(parent) && found.push(index));
    return found;
  }

  /** @param activity As in "walking needs…". */
  requireHumanoid(activity: string): void {
    const missing = HUMANOID.filter((name) => !this.has(name));
    if (missing.length)
      throw new InputError(
        this.name,
        `${activity} needs a humanoid skeleton, and it lacks ${missing.join(', ')}`,
      );
  }
}
