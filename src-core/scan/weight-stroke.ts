import { oppositeJoint } from '../body/pose';
import { nearestVertex, vertexAt } from '../body/vectors';
import { parameter } from '../document/parameter';
import { midlineOf } from './bones';
import { skinGraph } from './limbs';
import { spread } from './mesh-graph';
import type { ScanRecipe, ScanRig } from './schema';
import { hermite, withPaint, type WeightTable } from './weights';

export const brushParameters = [
  parameter(
    'radius',
    'Radius',
    'length',
    [0.01, 0.06, 0.3],
    'Measured over the skin, so it never leaps to another limb.',
  ),
  parameter('strength', 'Strength', 'fraction', [0.02, 0.5, 1], 'How far one stroke takes the weight.'),
];

/** The share of the radius over which a dab fades out. */
const SOFT_RIM = 0.7;

export interface WeightBrush {
  joint: string;
  action: 'add' | 'subtract' | 'smooth';
  radius: number;
  strength: number;
  mirrored: boolean;
}

/** One stroke of the weight brush. What a joint gains, the others at that vertex lose, so the sum stays 1. */
export class WeightStroke {
  /** The weights as the stroke has left them so far. */
  readonly table: WeightTable;
  /** By joint, how far the stroke has taken each vertex, so that going over it again adds nothing. */
  private readonly covered = new Map<number, Float32Array>();
  private readonly touched = new Set<number>();

  constructor(
    private readonly recipe: ScanRecipe,
    private readonly unpainted: WeightTable,
    private readonly brush: WeightBrush,
  ) {
    this.table = withPaint(unpainted, recipe.rig);
  }

  dab(vertex: number, pressure = 1): void {
    const { positions, rig } = this.recipe;
    this.dabFor(this.brush.joint, vertex, pressure);
    if (!this.brush.mirrored) return;
    const [x, y, z] = vertexAt(positions, vertex);
    const twin = nearestVertex(positions, [2 * midlineOf(rig.joints) - x, y, z]);
    this.dabFor(oppositeJoint(this.brush.joint), twin, pressure);
  }

  /** The rig's paint, with this stroke in it. */
  painted(): NonNullable<ScanRig['painted']> {
    const { joints, painted = {} } = this.recipe.rig;
    const result = { ...painted };
    joints.forEach(({ name }, joint) => {
      const added = painted[name]?.slice() ?? new Float32Array(this.table.length / joints.length);
      for (const vertex of this.touched) {
        const at = vertex * joints.length + joint;
        added[vertex] = this.table[at] - this.unpainted[at];
      }
      if (added.some((value, vertex) => value !== (painted[name]?.[vertex] ?? 0))) result[name] = added;
    });
    return result;
  }

  private dabFor(name: string, centre: number, pressure: number): void {
    const { positions, rig } = this.recipe;
    const { action, radius, strength } = this.brush;
    const joint = rig.joints.findIndex((each) => each.name === name);
    if (joint < 0) return;
    const distances = new Float64Array(positions.length / 3).fill(Infinity);
    distances[centre] = 0;
    spread(positions, skinGraph(this.recipe), distances, radius);
    const covered = this.covered.get(joint) ?? new Float32Array(distances.length);
    this.covered.set(joint, covered);
    distances.forEach((distance, vertex) => {
      const amount = strength * pressure * hermite((1 - distance / radius) / SOFT_RIM);
      if (amount <= covered[vertex]) return;
      if (action === 'smooth') return this.smooth(vertex, amount);
      this.moveTowards(
        vertex,
        joint,
        Number(action === 'add'),
        (amount - covered[vertex]) / (1 - covered[vertex]),
      );
      covered[vertex] = amount;
    });
  }

  private rowOf(vertex: number): Float32Array {
    const { length } = this.recipe.rig.joints;
    return this.table.subarray(vertex * length, (vertex + 1) * length);
  }

  private moveTowards(vertex: number, joint: number, goal: number, share: number): void {
    const row = this.rowOf(vertex);
    const total = row.reduce((sum, weight) => sum + weight) || 1;
    const [before, others] = [row[joint] / total, total - row[joint]];
    const after = before + share * (goal - before);
    // Skin that only this joint held goes to its parent, or from the root to the next joint.
    if (others < 1e-6) row[joint ? this.recipe.rig.joints[joint].parent : 1] = 1 - after;
    else for (let other = 0; other < row.length; other++) row[other] *= (1 - after) / others;
    row[joint] = after;
    this.touched.add(vertex);
  }

  private smooth(vertex: number, share: number): void {
    const { starts, others } = skinGraph(this.recipe);
    const rows = Array.from(others.subarray(starts[vertex], starts[vertex + 1]), (other) =>
      this.rowOf(other),
    );
    const row = this.rowOf(vertex);
    for (let joint = 0; joint < row.length; joint++)
      row[joint] += share * (rows.reduce((sum, each) => sum + each[joint], 0) / rows.length - row[joint]);
    this.touched.add(vertex);
  }
}
