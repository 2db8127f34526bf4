import { Triangle, Vector3 } from 'three';
import { DisjointSets } from '../geometry/disjoint-sets';
import type { TriangleMesh } from '../geometry/mesh';
import { gather } from '../geometry/normals';
import { faceCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf } from '../geometry/topology';
import { triangulate, type Triangulation } from '../geometry/triangulate-polygons';
import { InputError } from '../input-error';
import type { Progress } from '../progress';
import { Charts } from './charts';
import { degenerateFaces } from './diagnosis';
import { flatten } from './flatten';
import { packIslands, type Island } from './pack-islands';

/** An island is cut in two if its scale varies by more than this, as the deviation of its logarithm. */
const MOST_DEVIATION = 0.18;
/** Or if more than a two-hundredth of it is shrunk or stretched by more than this. */
const MOST_STRETCH = 2;
/** Beyond this the solver takes longer than a seam is worth. */
const MOST_FACES = 40_000;
const MOST_REJOINED_FACES = 4000;
/** With more than this, in radians, flattening is not even tried. */
const MOST_CURVATURE = 5.5;

interface Patch extends TriangleMesh {
  /** The mesh's corners, and the patch's vertex at each. */
  corners: number[];
  vertices: number[];
  outline: number[];
  isDisc: boolean;
}

interface Laid {
  faces: number[];
  patch: Patch;
  island: Island;
}

function patchOf(
  mesh: PolygonMesh,
  cut: Triangulation,
  charts: Charts,
  faces: number[],
  slots: Uint32Array,
): Patch {
  const topology = topologyOf(mesh);
  const corners: number[] = [];
  for (const face of faces) {
    for (let at = mesh.faceStarts[face]; at < mesh.faceStarts[face + 1]; at++)
      slots[at] = corners.push(at) - 1;
  }
  const fans = new DisjointSets(corners.length);
  const rim: number[] = [];
  for (const corner of corners) {
    const other = charts.across(corner);
    if (other < 0) rim.push(corner, topology.next(corner));
    else fans.join(slots[corner], slots[topology.next(other)]);
  }
  const sources: number[] = [];
  const vertices: number[] = [];
  corners.forEach((corner, slot) =>
    vertices.push(
      fans.find(slot) === slot ? sources.push(mesh.corners[corner]) - 1 : vertices[fans.find(slot)],
    ),
  );
  const triangles: number[] = [];
  for (const face of faces) {
    const end = 3 * (mesh.faceStarts[face + 1] - 2 * (face + 1));
    for (let at = 3 * (mesh.faceStarts[face] - 2 * face); at < end; at++)
      triangles.push(vertices[slots[cut.corners[at]]]);
  }
  const edges = (corners.length + rim.length / 2) / 2;
  return {
    positions: gather(mesh.positions, sources, 3),
    triangles: Uint32Array.from(triangles),
    corners,
    vertices,
    outline: rim.map((corner) => vertices[slots[corner]]),
    isDisc: rim.length > 0 && sources.length - edges + faces.length === 1,
  };
}

/** The sum of the angle defects inside: what no flattening can hide. A hemisphere has 2π. */
function curvatureOf({ positions, triangles, outline }: Patch): number {
  const defects = new Float64Array(positions.length / 3).fill(2 * Math.PI);
  const [tip, a, b] = [new Vector3(), new Vector3(), new Vector3()];
  triangles.forEach((vertex, at) => {
    tip.fromArray(positions, vertex * 3);
    a.fromArray(positions, triangles[at % 3 === 2 ? at - 2 : at + 1] * 3).sub(tip);
    b.fromArray(positions, triangles[at % 3 === 0 ? at + 2 : at - 1] * 3).sub(tip);
    defects[vertex] -= a.angleTo(b);
  });
  for (const vertex of outline) defects[vertex] = 0;
  return defects.reduce((sum, defect) => sum + defect);
}

const turn = (uvs: Float64Array, a: number, b: number, c: number): number =>
  (uvs[b * 2] - uvs[a * 2]) * (uvs[c * 2 + 1] - uvs[a * 2 + 1]) -
  (uvs[b * 2 + 1] - uvs[a * 2 + 1]) * (uvs[c * 2] - uvs[a * 2]);

function crossesItself({ uvs, outline }: Island): boolean {
  const parts = (edge: number, other: number): boolean =>
    turn(uvs, outline[edge], outline[edge + 1], outline[other]) *
      turn(uvs, outline[edge], outline[edge + 1], outline[other + 1]) <
    0;
  for (let a = 0; a < outline.length; a += 2) {
    for (let b = a + 2; b < outline.length; b += 2) if (parts(a, b) && parts(b, a)) return true;
  }
  return false;
}

/** The patch laid flat at its true area, and whether that is good enough to keep. */
function islandOf(patch: Patch): Island & { isFair: boolean } {
  const { positions, triangles, outline } = patch;
  const flat = flatten(patch, outline);
  const triangle = new Triangle();
  const areas = new Float64Array(triangles.length / 3).map((_, t) => {
    [triangle.a, triangle.b, triangle.c].forEach((point, k) =>
      point.fromArray(positions, triangles[t * 3 + k] * 3),
    );
    return triangle.getArea();
  });
  const flatAreas = areas.map(
    (_, t) => turn(flat, triangles[t * 3], triangles[t * 3 + 1], triangles[t * 3 + 2]) / 2,
  );
  const [area, flatArea] = [areas, flatAreas].map((each) =>
    each.reduce((sum, part) => sum + Math.abs(part), 0),
  );
  let [variance, strained, folded] = [0, 0, false];
  areas.forEach((part, t) => {
    if (part < (1e-5 * area) / areas.length) return;
    const logScale = Math.log((flatAreas[t] * area) / (part * flatArea)) / 2;
    folded ||= !(flatAreas[t] > 0);
    variance += (part / area) * logScale ** 2;
    if (Math.abs(logScale) > Math.log(MOST_STRETCH)) strained += part / area;
  });
  const scale = flatArea > 0 ? Math.sqrt(area / flatArea) : 0;
  const island = { uvs: flat.map((value) => value * scale || 0), outline, area };
  return {
    ...island,
    isFair: !folded && variance < MOST_DEVIATION ** 2 && strained < 5e-3 && !crossesItself(island),
  };
}

/**
 * Gives a mesh UVs in the unit square that do not overlap and keep about one scale. Each piece is halved along its
 * edges, creases first, until it is a disc that flattens fairly. No face is ever cut.
 */
export function unwrap(
  mesh: PolygonMesh,
  progress: Progress = () => {},
): { mesh: PolygonMesh; islands: number } {
  const total = faceCount(mesh);
  if (degenerateFaces(mesh).length === total) throw new InputError('Unwrap', 'the mesh has no area');
  const charts = new Charts(mesh);
  const cut = triangulate(mesh);
  const slots = new Uint32Array(mesh.corners.length);
  const layOut = (faces: number[]): Laid | undefined => {
    if (faces.length > MOST_FACES) return undefined;
    const patch = patchOf(mesh, cut, charts, faces, slots);
    if (faces.length > 1 && (!patch.isDisc || curvatureOf(patch) > MOST_CURVATURE)) return undefined;
    const island = islandOf(patch);
    return faces.length === 1 || island.isFair ? { faces, patch, island } : undefined;
  };

  const byLabel = new Map<number, Laid>();
  let finished = 0;
  for (const waiting = charts.pieces(); waiting.length;) {
    const faces = waiting.pop()!;
    const laid = layOut(faces);
    if (laid) byLabel.set(charts.labels[faces[0]], laid);
    else for (const half of charts.halve(faces)) waiting.push(half);
    if (laid) progress((0.7 * (finished += faces.length)) / total, 'Cutting seams');
  }

  // Halving goes on until the worst spot is alone, and leaves crumbs round it. They join their neighbours again.
  const labels = [...byLabel.keys()].sort(
    (a, b) => byLabel.get(a)!.island.area - byLabel.get(b)!.island.area,
  );
  for (const [tried, label] of labels.entries()) {
    const { faces } = byLabel.get(label)!;
    for (const other of charts.bordering(faces).slice(0, 2)) {
      const both = [...faces, ...byLabel.get(other)!.faces];
      if (both.length > MOST_REJOINED_FACES) continue;
      for (const face of faces) charts.labels[face] = other;
      const laid = layOut(both);
      if (laid && byLabel.set(other, laid).delete(label)) break;
      for (const face of faces) charts.labels[face] = label;
    }
    progress(0.7 + (0.25 * tried) / labels.length, 'Joining islands');
  }

  const done = [...byLabel.values()];
  packIslands(done.map(({ island }) => island));
  const uvs = new Float32Array(mesh.corners.length * 2);
  for (const { patch, island } of done) {
    patch.corners.forEach((corner, slot) => {
      for (let axis = 0; axis < 2; axis++)
        uvs[corner * 2 + axis] = island.uvs[patch.vertices[slot] * 2 + axis];
    });
  }
  return { mesh: { ...mesh, uvs }, islands: done.length };
}
