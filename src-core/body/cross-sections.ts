import { Triangle } from 'three';

import type { TriangleMesh } from '../geometry/mesh';
import type { Skeleton } from './body';

/** A skeleton's weights for some points, with each one's centre of rotation at rest. */
export interface Binding extends Skeleton {
  centres: Float32Array;
}

/** Le and Hodgins's σ: vertices that share two joints in ratios this near each other belong to one cross-section. */
const LIKENESS = 0.1;
const RATIOS = 32;

/** Visits each pair of a vertex's joints, with the product of their weights and their ratio from 0 to `RATIOS`. */
function eachPair(
  { joints, skinJoints, skinWeights }: Skeleton,
  vertex: number,
  visit: (pair: number, product: number, ratio: number) => void,
): void {
  for (let one = 4 * vertex; one < 4 * vertex + 4; one++) {
    for (let other = 4 * vertex; other < 4 * vertex + 4; other++) {
      const product = skinWeights[one] * skinWeights[other];
      if (!product || skinJoints[one] >= skinJoints[other]) continue;
      const ratio = (RATIOS * skinWeights[one]) / (skinWeights[one] + skinWeights[other]);
      visit(skinJoints[one] * joints.length + skinJoints[other], product, ratio);
    }
  }
}

/** The middles of a skin's cross-sections. Equation 4 of Le and Hodgins 2016 parts into a table for each pair of joints. */
export class CrossSections {
  /** For each ratio, the weighted sum of places and then of the weights. */
  private readonly tables = new Map<number, Float64Array>();

  constructor(rest: TriangleMesh, skeleton: Skeleton) {
    const sharp = new Map<number, Float64Array>();
    const areas = new Float32Array(skeleton.skinWeights.length / 4);
    const [{ positions, triangles }, triangle] = [rest, new Triangle()];
    for (let first = 0; first < triangles.length; first += 3) {
      triangle.a.fromArray(positions, 3 * triangles[first]);
      triangle.b.fromArray(positions, 3 * triangles[first + 1]);
      triangle.c.fromArray(positions, 3 * triangles[first + 2]);
      const area = triangle.getArea();
      for (let corner = first; corner < first + 3; corner++) areas[triangles[corner]] += area;
    }
    areas.forEach((area, vertex) =>
      eachPair(skeleton, vertex, (pair, product, ratio) => {
        if (!sharp.has(pair)) sharp.set(pair, new Float64Array(4 * (RATIOS + 1)));
        const [table, at] = [sharp.get(pair)!, 4 * Math.round(ratio)];
        for (let axis = 0; axis < 3; axis++)
          table[at + axis] += area * product * positions[3 * vertex + axis];
        table[at + 3] += area * product;
      }),
    );
    const kernel = Array.from({ length: RATIOS + 1 }, (_, apart) =>
      Math.exp(-((apart / RATIOS / LIKENESS) ** 2)),
    );
    for (const [pair, table] of sharp) {
      const blurred = new Float64Array(table.length);
      for (let to = 0; to < table.length; to++)
        for (let from = to % 4; from < table.length; from += 4)
          blurred[to] += kernel[Math.abs(to - from) / 4] * table[from];
      this.tables.set(pair, blurred);
    }
  }

  /** Serves the skin itself, and anything that has borrowed its weights. */
  bind(weights: Skeleton): Binding {
    const { joints, skinJoints, skinWeights } = weights;
    const centres = new Float32Array((3 * skinWeights.length) / 4);
    const sum = new Float64Array(4);
    const addSection = (pair: number, product: number, ratio: number): void => {
      const table = this.tables.get(pair);
      const below = Math.min(Math.floor(ratio), RATIOS - 1);
      const share = ratio - below;
      for (let part = 0, at = 4 * below; table && part < 4; part++, at++)
        sum[part] += product * ((1 - share) * table[at] + share * table[at + 4]);
    };
    for (let vertex = 0; vertex < centres.length / 3; vertex++) {
      sum.fill(0);
      eachPair(weights, vertex, addSection);
      // Joints that share no skin, such as the two thighs under a skirt, have their own middle.
      for (let slot = 4 * vertex, unknown = !sum[3]; unknown && slot < 4 * vertex + 4; slot++) {
        for (let axis = 0; axis < 3; axis++)
          sum[axis] += skinWeights[slot] * joints[skinJoints[slot]].position[axis];
        sum[3] = 1;
      }
      for (let axis = 0; axis < 3; axis++) centres[3 * vertex + axis] = sum[axis] / sum[3];
    }
    return { joints, skinJoints, skinWeights, centres };
  }
}
