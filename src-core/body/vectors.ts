import type { Vector } from '../geometry/mesh';

export function vertexAt(positions: Float32Array, vertex: number): Vector {
  return [positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]];
}

export function between(a: Vector, b: Vector, share: number): Vector {
  return [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), a[2] + share * (b[2] - a[2])];
}

export function distance(a: Vector, b: Vector): number {
  return Math.hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]);
}

export function direction(from: Vector, to: Vector): Vector {
  const length = distance(from, to);
  return [(to[0] - from[0]) / length, (to[1] - from[1]) / length, (to[2] - from[2]) / length];
}

/** The box around the first `count` vertices. */
export function boundsOf(
  positions: Float32Array,
  count = positions.length / 3,
): { low: Vector; high: Vector } {
  const low: Vector = [Infinity, Infinity, Infinity];
  const high: Vector = [-Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let i = axis; i < count * 3; i += 3) {
      if (positions[i] < least) least = positions[i];
      if (positions[i] > most) most = positions[i];
    }
    low[axis] = least;
    high[axis] = most;
  }
  return { low, high };
}

/** The middle of the box around some points. */
export function middleOf(points: readonly Vector[]): Vector {
  const coordinates = new Float32Array(3 * points.length);
  for (let i = 0; i < coordinates.length; i++) coordinates[i] = points[Math.floor(i / 3)][i % 3];
  const { low, high } = boundsOf(coordinates);
  return between(low, high, 0.5);
}

export function nearestVertex(
  positions: Float32Array,
  [x, y, z]: Vector,
  count = positions.length / 3,
): number {
  let nearest = 0;
  let least = Infinity;
  for (let v = 0; v < count; v++) {
    const squared =
      (positions[v * 3] - x) ** 2 + (positions[v * 3 + 1] - y) ** 2 + (positions[v * 3 + 2] - z) ** 2;
    if (squared < least) {
      nearest = v;
      least = squared;
    }
  }
  return nearest;
}
