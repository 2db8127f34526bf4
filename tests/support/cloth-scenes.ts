import { SphereGeometry } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

/** A rectangle of `columns` by `rows` squares, each cut in two, with its width along the weft. */
export function gridMesh(width, length, columns, rows) {
  const flat = [];
  const triangles = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      flat.push((column * width) / columns, (row * length) / rows);
      const corner = row * (columns + 1) + column;
      if (row < rows && column < columns) {
        triangles.push(corner, corner + 1, corner + columns + 2, corner, corner + columns + 2, corner + columns + 1);
      }
    }
  }
  return { flat: new Float32Array(flat), triangles: new Uint32Array(triangles), stitches: new Uint32Array() };
}

/** A cloth whose point (u, v) lies at `place(u, v)`, and is clamped where `held(u, v)`. */
export function layCloth(mesh, material, place, held = () => false, id = 'sheet') {
  const points = Array.from({ length: mesh.flat.length / 2 }, (_, vertex) => mesh.flat.subarray(vertex * 2, vertex * 2 + 2));
  return {
    id,
    mesh,
    material,
    positions: new Float32Array(points.flatMap(([u, v]) => place(u, v))),
    clamped: new Uint32Array(points.flatMap(([u, v], vertex) => (held(u, v) ? [vertex] : []))),
    sewn: true,
  };
}

export function sphereCollider(radius, centre = [0, 0, 0], id = 'sphere') {
  const sphere = new SphereGeometry(radius, 64, 32).translate(...centre);
  const welded = mergeVertices(sphere.deleteAttribute('uv').deleteAttribute('normal'), 1e-6);
  return { id, positions: new Float32Array(welded.attributes.position.array), triangles: new Uint32Array(welded.index.array) };
}

/** The same rectangle with its inner vertices moved at random and its diagonals chosen at random. */
export function irregularMesh(width, length, columns, rows, keep = () => false) {
  const mesh = gridMesh(width, length, columns, rows);
  let seed = 7;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5;
  for (let row = 1; row < rows; row++) {
    for (let column = 1; column < columns; column++) {
      const vertex = row * (columns + 1) + column;
      if (keep(mesh.flat[vertex * 2], mesh.flat[vertex * 2 + 1])) continue;
      mesh.flat[vertex * 2] += (0.3 * random() * width) / columns;
      mesh.flat[vertex * 2 + 1] += (0.3 * random() * length) / rows;
    }
  }
  for (let first = 0; first < mesh.triangles.length; first += 6) {
    const [a, b, c, , , d] = mesh.triangles.subarray(first, first + 6);
    if (random() > 0) mesh.triangles.set([a, b, d, b, c, d], first);
  }
  return mesh;
}

