import { Vector3 } from 'three';
import anchors from '../../assets/photo/anchors.json';
import { TARGET_UNIT } from '../body/template/pack';
import { features, LANDMARK_COUNT } from './landmarks';

/** What `valueAt` gives for the template's vertices, blended to where a landmark lies among them. */
export function atAnchor(landmark: number, valueAt: (vertex: number) => number): number {
  let sum = 0;
  for (let k = 3 * landmark; k < 3 * landmark + 3; k++)
    sum += anchors.shares[k] * valueAt(anchors.vertices[k]);
  return sum;
}

/** Where the landmarks lie on these points of the template. */
export function anchorsOn(points: Float32Array): Vector3[] {
  return Array.from({ length: LANDMARK_COUNT }, (_, landmark) =>
    new Vector3().fromArray(
      [0, 1, 2].map((axis) => atAnchor(landmark, (vertex) => points[3 * vertex + axis])),
    ),
  );
}

export interface Expression {
  /** Of each landmark, at full strength. */
  moves: Vector3[];
  /** Its usual strength among sitters. */
  spread: number;
}

const everyLandmark = (moveOf: (landmark: number) => Vector3): Vector3[] =>
  Array.from({ length: LANDMARK_COUNT }, (_, landmark) => moveOf(landmark));

/** One lip drawn off the teeth, most in its middle. MakeHuman has no unit that does this alone. */
function lipParting(first: number, rise: number): Expression {
  const moves = everyLandmark((landmark) => {
    const along = Math.max(features.lips.indexOf(landmark), features.mouth.indexOf(landmark)) - first;
    return new Vector3(0, rise * ([0.7, 0.95, 1, 0.95, 0.7][along] ?? 0), 0);
  });
  return { moves, spread: 0.5 };
}

/** What a sitter's face may be doing. Few drop their jaw, and a long face must not be taken for that. */
export const expressions: Expression[] = [
  ...Object.entries(anchors.expressions).map(([name, offsets]) => ({
    moves: everyLandmark((landmark) =>
      new Vector3().fromArray(offsets, 3 * landmark).multiplyScalar(TARGET_UNIT),
    ),
    spread: { 'mouth-open': 0.03, 'mouth-depression': 0.1, 'mouth-corner-puller': 0.8 }[name] ?? 0.4,
  })),
  lipParting(1, 0.005),
  lipParting(7, -0.007),
];
