import { boundsOf } from '../body/vectors';
import type { Vector } from '../geometry/mesh';
import { gather } from '../geometry/normals';
import { InputError } from '../input-error';
import { MOST_CONTROL_POINTS, type FaceAction, type Region } from './face';
import { latticeFitter, shapeOf } from './fitting';
import { grown, type Head } from './head';
import { latticeOf } from './lattice';
import { emptyRegion } from './regions';

export interface SculptedAction {
  region: Region;
  action: FaceAction;
  /** The farthest that the action leaves any vertex from the sculpt, as a share of the sculpt's largest move. */
  error: number;
}

/** The action, on a region of its own name, that takes a head to a sculpted copy of it. */
export function sculptedAction(name: string, head: Head, sculpted: Float32Array): SculptedAction {
  const shape = sculpted.map((value, i) => value - head.positions[i]);
  const lengthsOf = (moves: Float32Array): Float32Array =>
    new Float32Array(moves.length / 3).map((_, v) =>
      Math.hypot(moves[v * 3], moves[v * 3 + 1], moves[v * 3 + 2]),
    );
  const lengths = lengthsOf(shape);
  const most = lengths.reduce((a, b) => Math.max(a, b), 0);
  if (most < 1e-6) throw new InputError(name, 'the sculpt does not differ from the face');

  // The stiffness takes up how far each vertex goes, which leaves the lattice mainly the directions.
  const vertices = grown(
    head,
    [...lengths.keys()].filter((v) => lengths[v] > 0.002 * most),
    1,
  );
  const { low, high } = boundsOf(gather(head.positions, vertices, 3));
  const extents = high.map((value, axis) => value - low[axis]);
  const region: Region = {
    ...emptyRegion(name, head),
    vertices,
    stiffness: Float32Array.from(vertices, (vertex) => 1 - lengths[vertex] / most),
    points: extents.map((extent) =>
      Math.max(3, Math.round(((MOST_CONTROL_POINTS - 1) * extent) / Math.max(...extents)) || 0),
    ) as Vector,
    fade: 0,
  };
  const lattice = latticeOf(head, region);
  const deformations = latticeFitter([lattice])(shape);
  const missed = lengthsOf(shapeOf(lattice, deformations[0]).map((value, i) => value - shape[i]));
  return { region, action: { name, deformations }, error: missed.reduce((a, b) => Math.max(a, b), 0) / most };
}
