import { Box3, Quaternion, Vector3, Vector4 } from 'three';
import type { PosedJoint } from '../../body/pose';
import { distanceField, type DistanceField } from '../../hair/distance-field';
import { sides, type Rig } from '../rig';

/** The stretch of trunk or thigh that one joint carries, as a box at rest. */
interface Slab {
  joint: number;
  rest: Vector3;
  box: Box3;
}

/** The skin with its arms drawn into their shoulders, which leaves it closed. */
function armless(rig: Rig): Float32Array {
  const positions = rig.rest.positions.slice();
  for (const side of sides) {
    const [arm, shoulder] = [new Set(rig.branch(`${side}UpperArm`)), rig.restPosition(`${side}UpperArm`)];
    for (let vertex = 0; vertex < positions.length / 3; vertex++)
      if (arm.has(rig.skeleton.skinJoints[4 * vertex])) shoulder.toArray(positions, 3 * vertex);
  }
  return positions;
}

/** The trunk and the thighs as obstacles: one distance field at rest, of which each of their joints carries a part. */
export class Trunk {
  private readonly field: DistanceField;
  private readonly slabs: Slab[];
  private readonly backs: Quaternion[];
  private placed: readonly PosedJoint[] = [];
  private readonly local = new Vector3();
  private readonly node = new Vector4();
  private readonly sum = new Vector4();

  constructor(rig: Rig) {
    const positions = armless(rig);
    const cell = 0.011 * rig.stature;
    const spine = ['hips', 'spine', 'chest', 'upperChest'].filter((name) => rig.has(name));
    const knees = rig.restPosition('leftLowerLeg').y;
    const levels = [
      rig.hipHeight + rig.floor - 0.03 * rig.stature,
      ...spine.slice(1).map((name) => rig.restPosition(name).y),
      rig.restPosition('leftUpperArm').y,
    ];
    const bounds = new Box3().setFromArray(positions).expandByScalar(3 * cell);
    [bounds.min.y, bounds.max.y] = [knees, levels.at(-1)!];
    this.field = distanceField({ positions, triangles: rig.rest.triangles }, bounds, cell);

    const slab = (name: string, bottom: number, top: number): Slab => {
      const box = bounds.clone();
      // They overlap, so that none opens a gap as the trunk bends.
      [box.min.y, box.max.y] = [bottom - cell, top + cell];
      if (name.startsWith('left')) box.min.x = 0;
      if (name.startsWith('right')) box.max.x = 0;
      return { joint: rig.index(name), rest: rig.restPosition(name), box: box.intersect(bounds) };
    };
    this.slabs = [
      ...spine.map((name, at) => slab(name, levels[at], levels[at + 1])),
      ...sides.map((side) => slab(`${side}UpperLeg`, knees, levels[0])),
    ];
    this.backs = this.slabs.map(() => new Quaternion());
  }

  pose(placed: readonly PosedJoint[]): void {
    this.placed = placed;
    this.slabs.forEach(({ joint }, at) => this.backs[at].copy(placed[joint].rotation).invert());
  }

  /** From the skin, and negative inside it. `normal` is set to the way out. */
  distance(point: Vector3, normal: Vector3): number {
    let least = Infinity;
    for (let at = 0; at < this.slabs.length; at++) {
      const { joint, rest, box } = this.slabs[at];
      const { position, rotation } = this.placed[joint];
      this.local.subVectors(point, position).applyQuaternion(this.backs[at]).add(rest);
      if (!box.containsPoint(this.local)) continue;
      const { x, y, z, w: distance } = this.sample();
      if (distance >= least) continue;
      least = distance;
      normal.set(x, y, z).normalize().applyQuaternion(rotation);
    }
    return least;
  }

  /** The field's normal and distance at `local`, between the eight nodes around it. */
  private sample(): Vector4 {
    const { origin, cell, counts, samples } = this.field;
    const x = Math.min((this.local.x - origin[0]) / cell, counts[0] - 1.001);
    const y = Math.min((this.local.y - origin[1]) / cell, counts[1] - 1.001);
    const z = Math.min((this.local.z - origin[2]) / cell, counts[2] - 1.001);
    this.sum.set(0, 0, 0, 0);
    for (let corner = 0; corner < 8; corner++) {
      const i = Math.floor(x) + (corner & 1);
      const j = Math.floor(y) + ((corner >> 1) & 1);
      const k = Math.floor(z) + (corner >> 2);
      const share = (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (1 - Math.abs(z - k));
      this.sum.addScaledVector(
        this.node.fromArray(samples, 4 * (i + counts[0] * (j + counts[1] * k))),
        share,
      );
    }
    return this.sum;
  }
}
