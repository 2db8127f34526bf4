import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Triangle, Vector3 } from 'three';
import type { Skeleton } from '../body/body';
import type { TriangleMesh } from '../geometry/mesh';
import { vertexNormals } from '../geometry/normals';
import { Groups } from '../geometry/topology';
import { skinGraph } from './limbs';
import { spread, triangleAt, withTriangles } from './mesh-graph';
import type { ScanDetail, ScanMesh, ScanRecipe } from './schema';
import { strongestFour } from './weights';

/** About as many as the template's skin has, for which cloth and motion are made. */
const LIGHT_TRIANGLES = 26_000;
const MOST_WITHOUT_COPY = 45_000;

/** For each fine vertex, the nearest triangle round the light vertex that is nearest over the skin. */
function anchorsOf(fine: TriangleMesh, light: TriangleMesh, sources: number[]): Uint32Array {
  const distances = new Float64Array(fine.positions.length / 3).fill(Infinity);
  const numbers = new Uint32Array(distances.length);
  sources.forEach((source, vertex) => {
    distances[source] = 0;
    numbers[source] = vertex;
  });
  const corners = new Groups(light.triangles, sources.length);
  const [triangle, point, nearest] = [new Triangle(), new Vector3(), new Vector3()];
  return spread(fine.positions, skinGraph(fine), distances).map((origin, vertex) => {
    point.fromArray(fine.positions, 3 * vertex);
    let anchor = 0;
    let least = Infinity;
    for (const corner of corners.of(numbers[origin])) {
      const index = Math.floor(corner / 3);
      const gap = triangleAt(light, index, triangle)
        .closestPointToPoint(point, nearest)
        .distanceToSquared(point);
      if (!(gap < least)) continue;
      anchor = index;
      least = gap;
    }
    return anchor;
  });
}

/** A light copy of a fine scan, made of some of its vertices, which `sources` names. */
export async function lighten(
  fine: ScanMesh,
): Promise<{ light: ScanMesh; sources?: number[]; detail?: ScanDetail }> {
  const { positions, triangles } = fine;
  if (triangles.length <= 3 * MOST_WITHOUT_COPY) return { light: fine };
  await MeshoptSimplifier.ready;
  const [kept] = MeshoptSimplifier.simplify(triangles, positions, 3, 3 * LIGHT_TRIANGLES, 1, ['Regularize']);
  const { mesh: light, sources } = withTriangles(fine, kept);
  return { light, sources, detail: { ...fine, anchors: anchorsOf(fine, light, sources) } };
}

/** A scan's full surface, with each vertex tied to three of the light copy's. */
export class FineSkin {
  readonly mesh: ScanMesh;
  private readonly normals: Float32Array;
  private readonly carriers: Uint32Array;
  private readonly shares: Float32Array;

  constructor({ detail, ...light }: Omit<ScanRecipe, 'rig'>) {
    const { positions, triangles, colours } = detail ?? light;
    this.mesh = { positions, triangles, colours };
    this.normals = vertexNormals(this.mesh);
    this.carriers = new Uint32Array(positions.length).map((_, at) =>
      detail ? light.triangles[3 * detail.anchors[Math.floor(at / 3)] + (at % 3)] : Math.floor(at / 3),
    );
    this.shares = new Float32Array(positions.length).map((_, at) => Number(at % 3 === 0));
    const [triangle, point, nearest, shares] = [new Triangle(), new Vector3(), new Vector3(), new Vector3()];
    detail?.anchors.forEach((anchor, vertex) => {
      triangleAt(light, anchor, triangle).closestPointToPoint(
        point.fromArray(positions, 3 * vertex),
        nearest,
      );
      if (!triangle.getBarycoord(nearest, shares) || Number.isNaN(shares.x)) return;
      shares.clampScalar(0, 1);
      shares.divideScalar(shares.x + shares.y + shares.z).toArray(this.shares, 3 * vertex);
    });
  }

  /** @param matrices Sixteen numbers for each light vertex, as `skinMatrices` gives them. */
  moved(matrices: Float32Array): ScanMesh & { normals: Float32Array } {
    const { carriers, shares, normals: still } = this;
    const scanned = this.mesh.positions;
    const [positions, normals] = [new Float32Array(scanned.length), new Float32Array(scanned.length)];
    for (let at = 0; at < scanned.length; at += 3) {
      const first = shares[at];
      const second = shares[at + 1];
      const third = shares[at + 2];
      for (let axis = 0; axis < 3; axis++) {
        const a = 16 * carriers[at] + axis;
        const b = 16 * carriers[at + 1] + axis;
        const c = 16 * carriers[at + 2] + axis;
        const ofX = first * matrices[a] + second * matrices[b] + third * matrices[c];
        const ofY = first * matrices[a + 4] + second * matrices[b + 4] + third * matrices[c + 4];
        const ofZ = first * matrices[a + 8] + second * matrices[b + 8] + third * matrices[c + 8];
        const shift = first * matrices[a + 12] + second * matrices[b + 12] + third * matrices[c + 12];
        positions[at + axis] = ofX * scanned[at] + ofY * scanned[at + 1] + ofZ * scanned[at + 2] + shift;
        normals[at + axis] = ofX * still[at] + ofY * still[at + 1] + ofZ * still[at + 2];
      }
    }
    return { ...this.mesh, positions, normals };
  }

  /** The light copy's weights, at every vertex. */
  weights({ joints, skinJoints, skinWeights }: Skeleton): Skeleton {
    const table = new Float32Array((this.carriers.length / 3) * joints.length);
    this.carriers.forEach((carrier, at) => {
      for (let slot = 4 * carrier; slot < 4 * carrier + 4; slot++)
        table[Math.floor(at / 3) * joints.length + skinJoints[slot]] += this.shares[at] * skinWeights[slot];
    });
    return { joints, ...strongestFour(table, joints.length) };
  }
}
