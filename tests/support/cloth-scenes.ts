import { BufferAttribute, BufferGeometry, DoubleSide, Ray, SphereGeometry, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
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
        triangles.push(
          corner,
          corner + 1,
          corner + columns + 2,
          corner,
          corner + columns + 2,
          corner + columns + 1,
        );
      }
    }
  }
  return { flat: new Float32Array(flat), triangles: new Uint32Array(triangles), stitches: new Uint32Array() };
}

/** A cloth whose point (u, v) lies at `place(u, v)`, and is clamped where `held(u, v)`. */
export function layCloth(mesh, material, place, held = () => false, id = 'sheet') {
  const points = Array.from({ length: mesh.flat.length / 2 }, (_, vertex) =>
    mesh.flat.subarray(vertex * 2, vertex * 2 + 2),
  );
  return {
    id,
    mesh,
    material,
    positions: new Float32Array(points.flatMap(([u, v]) => place(u, v))),
    clamped: new Uint32Array(points.flatMap(([u, v], vertex) => (held(u, v) ? [vertex] : []))),
    sewn: true,
  };
}

export function colliderOf(geometry, id = 'prop') {
  const welded = mergeVertices(geometry.deleteAttribute('uv').deleteAttribute('normal'), 1e-6);
  return {
    id,
    positions: new Float32Array(welded.attributes.position.array),
    triangles: new Uint32Array(welded.index.array),
  };
}

export const sphereCollider = (radius) => colliderOf(new SphereGeometry(radius, 64, 32));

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

/** The mean position of the vertices whose pattern coordinates are `chosen`. */
export function meanOf(mesh, positions, chosen = () => true) {
  const vertices = [...Array(mesh.flat.length / 2).keys()].filter((vertex) =>
    chosen(mesh.flat[vertex * 2], mesh.flat[vertex * 2 + 1]),
  );
  return [0, 1, 2].map(
    (axis) => vertices.reduce((sum, vertex) => sum + positions[vertex * 3 + axis], 0) / vertices.length,
  );
}

export const pointsOf = (positions) =>
  Array.from({ length: positions.length / 3 }, (_, vertex) => new Vector3().fromArray(positions, vertex * 3));

/** Edges of one mesh that pass through triangles of another, or of itself, found with none of the solver's code. */
export function countCrossings(cloth, other = cloth) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(other.positions, 3));
  const tree = new MeshBVH(geometry.setIndex(new BufferAttribute(other.triangles.slice(), 1)));
  const points = pointsOf(cloth.positions);
  let count = 0;
  cloth.triangles.forEach((from, corner) => {
    const to = cloth.triangles[corner % 3 === 2 ? corner - 2 : corner + 1];
    const edge = points[to].clone().sub(points[from]);
    const hits = tree.raycast(new Ray(points[from], edge.clone().normalize()), DoubleSide, 0, edge.length());
    const shares = ({ a, b, c }) =>
      [a, b, c].some((vertex) => points[vertex].equals(points[from]) || points[vertex].equals(points[to]));
    count += hits.filter(({ face }) => other !== cloth || !shares(face)).length;
  });
  return count;
}

export const linearMaterial = {
  density: 0.15,
  thickness: 0.0003,
  warp: [[1, 2000]],
  weft: [[1, 1000]],
  shear: [[1, 30]],
  coupling: 0,
  bendingWarp: 1e-5,
  bendingWeft: 1e-5,
  friction: 0.4,
};
