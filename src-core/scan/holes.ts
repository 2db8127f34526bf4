import { Box3, Vector3 } from 'three';
import { fromTriangles } from '../geometry/polygon-mesh';
import { Topology } from '../geometry/topology';
import { patchOver } from '../modelling/fill';
import { extended, nextCorner } from './mesh-graph';
import type { ScanMesh } from './schema';

/** A rim with more sides than this gets a fan, as a fair patch would take seconds. */
const LONGEST_PATCHED = 160;

/** Each rim's vertices in the order that a face over its hole must take. Rims that touch are told apart. */
function rimsOf(triangles: Uint32Array, topology: Topology): number[][] {
  const leaving = new Map<number, number[]>();
  topology.cornerEdge.forEach((edge, corner) => {
    if (topology.edgeCorners.size(edge) > 1) return;
    const from = triangles[nextCorner(corner)];
    leaving.set(from, [...(leaving.get(from) ?? []), triangles[corner]]);
  });
  const rims: number[][] = [];
  for (const [start, waiting] of leaving) {
    while (waiting.length) {
      const [path, places] = [[] as number[], new Map<number, number>()];
      for (let at: number | undefined = start; at !== undefined; at = leaving.get(at)?.pop()) {
        if (places.has(at)) rims.push(path.splice(places.get(at)!));
        for (const vertex of places.has(at) ? rims.at(-1)! : []) places.delete(vertex);
        places.set(at, path.push(at) - 1);
      }
    }
  }
  return rims.filter(({ length }) => length > 2);
}

/** Closes the holes that are less than `widest` across. A wider rim is the edge of a sheet, such as one camera's view. */
export function withoutHoles(mesh: ScanMesh, widest: number): { mesh: ScanMesh; holes: number } {
  const topology = new Topology(fromTriangles(mesh));
  const added: { point: Vector3; like: number }[] = [];
  const triangles: number[] = [];
  let holes = 0;
  for (const rim of rimsOf(mesh.triangles, topology)) {
    const points = rim.map((vertex) => new Vector3().fromArray(mesh.positions, 3 * vertex));
    if (new Box3().setFromPoints(points).getSize(new Vector3()).length() > widest) continue;
    const edge = [...points];
    let patch = [[0, 1, 2]];
    if (rim.length > LONGEST_PATCHED) {
      points.push(edge.reduce((sum, point) => sum.addScaledVector(point, 1 / rim.length), new Vector3()));
      patch = rim.map((_, at) => [at, (at + 1) % rim.length, rim.length]);
    } else if (rim.length > 3) {
      patch = patchOver(points, (from, to) => topology.edgeBetween(rim[from], rim[to]) >= 0);
    }
    const numbers = points.map((point, at) => {
      if (at < rim.length) return rim[at];
      const gaps = edge.map((other) => other.distanceToSquared(point));
      return topology.vertexCount + added.push({ point, like: rim[gaps.indexOf(Math.min(...gaps))] }) - 1;
    });
    for (const corner of patch.flat()) triangles.push(numbers[corner]);
    holes++;
  }
  return { mesh: holes ? extended(mesh, added, triangles) : mesh, holes };
}
