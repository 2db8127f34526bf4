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

/**
 * Makes a field that of one solid: without the hollows of a mouth or the gaps under cloth, without steps, and with its
 * gradient for normals. Where normals and distances disagree, contact does work on hair, which then never rests.
 */
export function solidified(field: DistanceField): DistanceField {
  const { samples, counts, cell } = field;
  const [nodes, strides] = [samples.length / 4, [1, counts[0], counts[0] * counts[1]]];
  /** Six for each node. On the border a node is its own. */
  const neighbours = new Uint32Array(6 * nodes);
  for (let node = 0; node < nodes; node++) {
    for (let axis = 0; axis < 3; axis++) {
      const place = Math.floor(node / strides[axis]) % counts[axis];
      neighbours[6 * node + 2 * axis] = place ? node - strides[axis] : node;
      neighbours[6 * node + 2 * axis + 1] = place < counts[axis] - 1 ? node + strides[axis] : node;
    }
  }
  const distances = new Float32Array(nodes).map((_, node) => samples[4 * node + 3]);
  /** How many steps from the open air each node is, counting from 1. */
  const depths = new Uint8Array(nodes);
  const queue = [...distances.keys()].filter(
    (node) => distances[node] > 5 * cell || (distances[node] > cell && neighbours[6 * node + 3] === node),
  );
  for (const node of queue) depths[node] = 1;
  for (const open of [true, false]) {
    for (let next = 0; next < queue.length; next++) {
      for (let side = 0, node = queue[next]; side < 6; side++) {
        const other = neighbours[6 * node + side];
        if (depths[other] || (open && distances[other] < 0.6 * cell)) continue;
        depths[other] = open ? 1 : Math.min(255, depths[node] + 1);
        if (depths[other] > 3) distances[other] = Math.min(distances[other], distances[node] - 0.6 * cell);
        queue.push(other);
      }
    }
  }
  for (const way of [1, -1]) {
    for (let node = way > 0 ? 0 : nodes - 1; node >= 0 && node < nodes; node += way)
      for (let side = 0; side < 6; side++)
        distances[node] = Math.min(
          distances[node],
          Math.max(distances[neighbours[6 * node + side]], -cell / 2) + cell,
        );
  }
  for (let node = 0; node < nodes; node++) {
    samples[4 * node + 3] = distances[node];
    for (let axis = 0, at = 6 * node; axis < 3; axis++, at += 2)
      samples[4 * node + axis] = (distances[neighbours[at + 1]] - distances[neighbours[at]]) / (2 * cell);
  }
  return field;
}

/** The normal and the distance at the node nearest to a point, carried on to the point. Far away outside the field. */
export function sampleAt(
  { origin, cell, counts, samples }: DistanceField,
  point: Vector3,
): { normal: Vector3; distance: number } {
  const place = point
    .clone()
    .sub(new Vector3(...origin))
    .divideScalar(cell);
  const node = place.clone().round();
  if (!node.toArray().every((index, axis) => index >= 0 && index < counts[axis]))
    return { normal: new Vector3(0, 1, 0), distance: 1 };
  const at = 4 * (node.x + counts[0] * (node.y + counts[1] * node.z));
  const normal = new Vector3(samples[at], samples[at + 1], samples[at + 2]).normalize();
  return { normal, distance: samples[at + 3] + cell * normal.dot(place.sub(node)) };
}
