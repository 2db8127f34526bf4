import { Box3, Triangle, Vector3 } from 'three';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import { vertexNormals } from '../geometry/normals';

/** A surface's outward normal and signed distance at the nodes of a grid, X first. */
export interface DistanceField {
  origin: Vector;
  cell: number;
  counts: Vector;
  samples: Float32Array;
}

/** Of a surface whose triangles face outward, within a box. Exact beside the surface, and nearly so further off. */
export function distanceField(mesh: TriangleMesh, box: Box3, cell: number): DistanceField {
  const origin = box.min.toArray();
  const counts = box
    .getSize(new Vector3())
    .toArray()
    .map((side) => Math.ceil(side / cell) + 1) as Vector;
  const strides = [1, counts[0], counts[0] * counts[1]];
  const total = strides[2] * counts[2];
  const squares = new Float32Array(total).fill(Infinity);
  const nearest = new Int32Array(total).fill(-1);
  const [triangle, point, foot] = [new Triangle(), new Vector3(), new Vector3()];

  const load = (index: number, values = mesh.positions): Triangle => {
    [triangle.a, triangle.b, triangle.c].forEach((corner, each) =>
      corner.fromArray(values, 3 * mesh.triangles[3 * index + each]),
    );
    return triangle;
  };
  const place = (node: number): Vector3 =>
    point
      .set(node % counts[0], Math.floor(node / strides[1]) % counts[1], Math.floor(node / strides[2]))
      .multiplyScalar(cell)
      .add(box.min);
  const offer = (node: number, index: number): void => {
    const square = triangle.closestPointToPoint(place(node), foot).distanceToSquared(point);
    if (square < squares[node]) [squares[node], nearest[node]] = [square, index];
  };

  const around = new Box3();
  for (let index = 0; index < mesh.triangles.length / 3; index++) {
    const { a, b, c } = load(index);
    if (!around.setFromPoints([a, b, c]).expandByScalar(cell).intersectsBox(box) || !triangle.getArea())
      continue;
    const [low, high] = [around.min, around.max].map((corner) =>
      corner
        .toArray()
        .map((value, axis) => Math.min(counts[axis] - 1, Math.max(0, (value - origin[axis]) / cell))),
    );
    for (let z = Math.ceil(low[2]); z <= high[2]; z++)
      for (let y = Math.ceil(low[1]); y <= high[1]; y++)
        for (let x = Math.ceil(low[0]); x <= high[0]; x++) offer(x + y * strides[1] + z * strides[2], index);
  }
  // Each node tries its neighbours' triangles, forwards and then backwards (Bridson's fast sweeping).
  for (const way of [1, -1]) {
    for (let node = way > 0 ? 0 : total - 1; node >= 0 && node < total; node += way) {
      for (const stride of strides) {
        const index = nearest[node - way * stride] ?? -1;
        if (index >= 0 && index !== nearest[node]) offer(node, (load(index), index));
      }
    }
  }

  const [normals, samples] = [vertexNormals(mesh), new Float32Array(4 * total)];
  const [shares, normal] = [new Vector3(), new Vector3()];
  nearest.forEach((index, node) => {
    if (index < 0) return samples.set([0, 1, 0, 1], 4 * node);
    load(index).closestPointToPoint(place(node), foot);
    triangle.getBarycoord(foot, shares);
    const { a, b, c } = load(index, normals);
    normal
      .copy(a)
      .multiplyScalar(shares.x)
      .addScaledVector(b, shares.y)
      .addScaledVector(c, shares.z)
      .normalize();
    const distance = Math.sqrt(squares[node]) * (point.sub(foot).dot(normal) < 0 ? -1 : 1);
    samples.set(
      [...(Math.abs(distance) > cell / 4 ? point.divideScalar(distance) : normal), distance],
      4 * node,
    );
  });
  return { origin, cell, counts, samples };
}
