import { Matrix3, Triangle, Vector3 } from 'three';
import { evenFaceStarts, faceAreaVector, faceCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { triangulate } from '../geometry/triangulate-polygons';
import { InputError } from '../input-error';
import type { Progress } from '../progress';
import { counted } from '../wording';
import { requireClosed } from './diagnosis';
import { solidParts, turnOutwards } from './parts';
import { MOST_FACES } from './subdivide';
import { VoxelGrid } from './voxel-grid';

/** About how many quads a voxel size gives: a surface in a random direction crosses 1.5 grid lines a voxel's side. */
export function remeshedFaces(mesh: PolygonMesh, voxelSize: number): number {
  const vector = new Vector3();
  let shadows = 0;
  for (let face = 0; face < faceCount(mesh); face++)
    shadows += faceAreaVector(mesh, face, vector).manhattanLength();
  return shadows / voxelSize ** 2;
}

/** Where each of a cell's sums starts: of crossings, their places, n nᵀ, n (n · place), colours and masks. */
const [COUNT, PLACE, PLANES, OFFSETS, COLOUR, MASK, SUMS] = [0, 1, 4, 13, 16, 19, 20];

/** How strongly a vertex is held to the mean of its crossings. Less keeps edges sharper, and the quads less even. */
const CENTRING = 0.02;

/** Adds up, for each surface cell, the planes in which the mesh crosses the cell's edges. */
function sumCrossings(
  grid: VoxelGrid,
  mesh: PolygonMesh,
  triangles: Uint32Array,
  vertices: Map<number, number>,
  progress: Progress,
): Float64Array {
  const sums = new Float64Array(vertices.size * SUMS);
  const terms = new Float64Array(SUMS);
  const [triangle, normal, point] = [new Triangle(), new Vector3(), new Vector3()];
  for (let axis = 0; axis < 3; axis++) {
    const [along, u, v] = [0, 1, 2].map((turn) => grid.strides[(axis + turn) % 3]);
    grid.forEachCrossing(axis, ({ triangle: index, sample, place, shares, entering }) => {
      const [before, after] = [grid.inside[sample], grid.inside[sample + along]];
      if (before === after || entering !== after > 0) return;
      terms.fill(0);
      [triangle.a, triangle.b, triangle.c].forEach((corner, at) => {
        const vertex = triangles[index * 3 + at];
        corner.fromArray(grid.points, vertex * 3);
        for (let k = 0; mesh.colours && k < 3; k++)
          terms[COLOUR + k] += shares[at] * mesh.colours[vertex * 3 + k];
        if (mesh.mask) terms[MASK] += shares[at] * mesh.mask[vertex];
      });
      const offset = triangle.getNormal(normal).dot(point.fromArray(place));
      terms[COUNT] = 1;
      for (let row = 0; row < 3; row++) {
        const part = normal.getComponent(row);
        terms[PLACE + row] = place[row];
        terms[OFFSETS + row] = part * offset;
        for (let column = 0; column < 3; column++)
          terms[PLANES + row * 3 + column] = part * normal.getComponent(column);
      }
      for (const cell of [sample, sample - u, sample - v, sample - u - v]) {
        const start = vertices.get(cell)! * SUMS;
        for (let k = 0; k < SUMS; k++) sums[start + k] += terms[k];
      }
    });
    progress(0.4 + 0.13 * (axis + 1), 'Placing vertices');
  }
  return sums;
}

/** A quad round each grid edge that leaves the solid, through the vertices of the four cells there. */
function connectCells({ inside, strides }: VoxelGrid, vertices: Map<number, number>): Uint32Array {
  const corners: number[] = [];
  for (const cell of vertices.keys()) {
    for (let axis = 0; axis < 3; axis++) {
      if (inside[cell] === inside[cell + strides[axis]]) continue;
      const [u, v] = inside[cell] ? [1, 2] : [2, 1];
      const [first, second] = [strides[(axis + u) % 3], strides[(axis + v) % 3]];
      for (const other of [cell, cell - first, cell - first - second, cell - second])
        corners.push(vertices.get(other)!);
    }
  }
  return Uint32Array.from(corners);
}

/** Starts each quad at an end of its shorter diagonal, along which it will then be cut. */
function startAtShortDiagonals({ positions, corners }: PolygonMesh): void {
  const [from, to] = [new Vector3(), new Vector3()];
  const length = (at: number): number =>
    from
      .fromArray(positions, corners[at] * 3)
      .distanceToSquared(to.fromArray(positions, corners[at + 2] * 3));
  for (let at = 0; at < corners.length; at += 4) {
    if (length(at) > length(at + 1)) corners.set([...corners.subarray(at + 1, at + 4), corners[at]], at);
  }
}

/** A part of fewer voxels than this is a crumb of something too thin to remesh. */
const FEWEST_VOXELS = 8;

/**
 * A closed, manifold mesh of even quads round all that a closed mesh encloses, with its colours and mask. This is
 * dual contouring (Ju et al. 2002): each cell's vertex lies nearest to the planes that cross its edges.
 */
export function voxelRemesh(
  source: PolygonMesh,
  voxelSize: number,
  progress: Progress = () => {},
): PolygonMesh {
  requireClosed(source, 'Remesh');
  const expected = Math.round(remeshedFaces(source, voxelSize));
  if (expected > MOST_FACES) {
    throw new InputError(
      'Remesh',
      `that would make about ${counted(expected, 'face')}. Choose a larger voxel size`,
    );
  }
  const surface = triangulate(turnOutwards(source));
  progress(0.1, 'Sampling');
  const grid = new VoxelGrid(surface, voxelSize);
  progress(0.25, 'Finding the surface');
  grid.makeWellComposed();
  const cells = grid.surfaceCells();
  const vertices = new Map(cells.map((cell, vertex) => [cell, vertex]));
  progress(0.4, 'Placing vertices');
  const sums = sumCrossings(grid, source, surface.triangles, vertices, progress);
  const corners = connectCells(grid, vertices);

  // A cell that only filled samples brought to the surface has no crossings. It takes its neighbours'.
  const crossed = cells.map((_, vertex) => sums[vertex * SUMS + COUNT] > 0);
  for (let lacking = crossed.includes(false); lacking;) {
    const reached: number[] = [];
    corners.forEach((vertex, at) => {
      const other = corners[at % 4 ? at - 1 : at + 3];
      if (crossed[vertex] || !crossed[other]) return;
      const count = sums[other * SUMS + COUNT];
      for (let k = 0; k < SUMS; k++) sums[vertex * SUMS + k] += sums[other * SUMS + k] / count;
      reached.push(vertex);
    });
    for (const vertex of reached) crossed[vertex] = true;
    lacking = reached.length > 0;
  }

  const mesh: PolygonMesh = {
    positions: new Float32Array(cells.length * 3),
    faceStarts: evenFaceStarts(corners.length / 4, 4),
    corners,
    ...(source.colours && { colours: new Float32Array(cells.length * 3) }),
    ...(source.mask && { mask: new Float32Array(cells.length) }),
  };
  const [planes, point, mean] = [new Matrix3(), new Vector3(), new Vector3()];
  cells.forEach((cell, vertex) => {
    const start = vertex * SUMS;
    const count = sums[start + COUNT] || 1;
    planes.fromArray(sums, start + PLANES);
    for (const diagonal of [0, 4, 8]) planes.elements[diagonal] += CENTRING * count;
    point.fromArray(sums, start + OFFSETS).addScaledVector(mean.fromArray(sums, start + PLACE), CENTRING);
    point.applyMatrix3(planes.invert());
    for (let axis = 0; axis < 3; axis++) {
      // Held just within its cell, so that no two vertices meet.
      const low = Math.floor(cell / grid.strides[axis]) % grid.counts[axis];
      const place = Math.max(low + 0.005, Math.min(low + 0.995, point.getComponent(axis)));
      mesh.positions[vertex * 3 + axis] = grid.origin[axis] + place * voxelSize;
      if (mesh.colours) mesh.colours[vertex * 3 + axis] = sums[start + COLOUR + axis] / count;
    }
    if (mesh.mask) mesh.mask[vertex] = Math.min(1, Math.max(0, sums[start + MASK] / count));
  });
  progress(0.9, 'Clearing crumbs');
  startAtShortDiagonals(mesh);
  const solid = solidParts(mesh, FEWEST_VOXELS * voxelSize ** 3);
  if (!faceCount(solid))
    throw new InputError('Remesh', 'the mesh is thinner than a voxel. Choose a smaller voxel size');
  return solid;
}
