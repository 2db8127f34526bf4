import type { TriangleMesh } from '../geometry/mesh';
import { InputError } from '../input-error';
import { boundsOf } from './vectors';

const [SHORTEST, TALLEST] = [0.9, 2.3];
/** In the order in which they are tried. */
export const units = { metres: 1, centimetres: 0.01, millimetres: 0.001, decimetres: 0.1, inches: 0.0254 };

/** The unit in which a height is a person's. */
export const unitFor = (
  height: number,
  known: Record<string, number> = units,
): [name: string, metres: number] | undefined =>
  Object.entries(known).find(([, size]) => height * size >= SHORTEST && height * size <= TALLEST);

/** Six times the enclosed volume about the box's middle: negative if the triangles face inwards. */
export function signedVolume({ positions, triangles }: TriangleMesh): number {
  const { low, high } = boundsOf(positions);
  const at = (corner: number, axis: number): number =>
    positions[triangles[corner] * 3 + (axis % 3)] - (low[axis % 3] + high[axis % 3]) / 2;
  let sum = 0;
  for (let t = 0; t < triangles.length; t += 3) {
    for (let k = 0; k < 3; k++)
      sum += at(t, k) * (at(t + 1, k + 1) * at(t + 2, k + 2) - at(t + 1, k + 2) * at(t + 2, k + 1));
  }
  return sum;
}

/** A mesh as a person: in metres, Y up and facing outwards. One that is so already is not touched. */
export function standMesh(mesh: TriangleMesh, fileName: string): { mesh: TriangleMesh; changes: string[] } {
  const changes: string[] = [];
  let { positions, triangles } = mesh;
  const { low, high } = boundsOf(positions);
  let height = high[1] - low[1];
  if (high[2] - low[2] > 2 * height) {
    height = high[2] - low[2];
    positions = positions.map((value, i, all) => [value, all[i + 1], -all[i - 1]][i % 3]);
    changes.push('turned from Z up to Y up');
  }
  const unit = unitFor(height);
  if (!unit) {
    throw new InputError(
      fileName,
      `it is ${Number(height.toPrecision(3))} units tall, which is no person's height in ${Object.keys(units).join(', ')}`,
    );
  }
  if (unit[1] !== 1) {
    positions = positions.map((value) => value * unit[1]);
    changes.push(`read as ${unit[0]}`);
  }
  if (signedVolume(mesh) < 0) {
    triangles = triangles.toReversed();
    changes.push('turned right side out');
  }
  return { mesh: { positions, triangles }, changes };
}
