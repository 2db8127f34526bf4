import type { Vector3 } from 'three';
import { faceCount, type PolygonMesh } from '../geometry/polygon-mesh';
import { topologyOf, type Topology } from '../geometry/topology';

/** What crossing a right-angled crease costs, as a share of the chart's length. */
const CREASE_COST = 0.05;

/** A division of a mesh's faces into connected charts, which can be halved. */
export class Charts {
  private readonly topology: Topology;
  private readonly labels: Uint32Array;
  private readonly distances: Float64Array;
  private readonly owners: Uint8Array;
  private count = 1;

  constructor(
    private readonly mesh: PolygonMesh,
    private readonly centres: Vector3[],
    private readonly normals: Vector3[],
  ) {
    this.topology = topologyOf(mesh);
    this.labels = new Uint32Array(faceCount(mesh));
    this.distances = new Float64Array(faceCount(mesh));
    this.owners = new Uint8Array(faceCount(mesh));
  }

  /** The corner across a side, if its face is in the same chart and looks the same way; otherwise -1. */
  across(corner: number): number {
    const { cornerFace, corners } = this.topology;
    const other = this.topology.across(corner);
    const isJoined = other >= 0 && this.labels[cornerFace[other]] === this.labels[cornerFace[corner]];
    return isJoined && corners[other] !== corners[corner] ? other : -1;
  }

  /** Makes a chart of each connected piece among some faces, or all. */
  pieces(faces: Iterable<number> = this.labels.keys()): number[][] {
    const first = this.count;
    const pieces: number[][] = [];
    for (const seed of faces) {
      if (this.labels[seed] >= first) continue;
      const piece = new Set([seed]);
      for (const face of piece) this.forEachNeighbour(face, (other) => piece.add(other));
      for (const face of piece) this.labels[face] = this.count;
      this.count++;
      pieces.push([...piece]);
    }
    return pieces;
  }

  /** Parts a chart midway between its two ends, or along a crease near there. */
  halve(faces: number[]): number[][] {
    const { distances, centres, owners } = this;
    const farthestFrom = (seed: number): number => {
      this.spread(faces, [seed], 0);
      return faces.reduce((best, face) => (best === seed || distances[face] > distances[best] ? face : best));
    };
    const start = farthestFrom(faces[0]);
    const end = farthestFrom(start);
    this.spread(faces, [start, end], CREASE_COST * distances[end]);
    // A plane often gives a shorter seam than distances over the surface do.
    const half = faces.filter((face) => owners[face]);
    const nearer = faces.filter(
      (face) =>
        centres[face].distanceToSquared(centres[end]) < centres[face].distanceToSquared(centres[start]),
    );
    const chosen =
      nearer.length && this.borderCost(faces, nearer) < this.borderCost(faces, half) ? nearer : half;
    const label = this.count++;
    for (const face of chosen) this.labels[face] = label;
    return this.pieces(faces);
  }

  /** The length of the border round some of a chart's faces, of which creases count for less. */
  private borderCost(faces: number[], part: number[]): number {
    for (const face of faces) this.owners[face] = 0;
    for (const face of part) this.owners[face] = 1;
    let cost = 0;
    for (const face of part) {
      this.forEachNeighbour(face, (other) => {
        if (this.owners[other]) return;
        cost +=
          this.centres[face].distanceTo(this.centres[other]) *
          (1.2 + this.normals[face].dot(this.normals[other]));
      });
    }
    return cost;
  }

  private forEachNeighbour(face: number, visit: (other: number) => void): void {
    for (let corner = this.mesh.faceStarts[face]; corner < this.mesh.faceStarts[face + 1]; corner++) {
      const other = this.across(corner);
      if (other >= 0) visit(this.topology.cornerFace[other]);
    }
  }

  /** Finds each face's nearest seed, and how far it is over the surface. */
  private spread(faces: number[], seeds: number[], creaseCost: number): void {
    const { distances, owners, centres, normals } = this;
    for (const face of faces) distances[face] = Infinity;
    seeds.forEach((seed, owner) => ([distances[seed], owners[seed]] = [0, owner]));
    // A set is walked in the order of insertion, and a face that is put in again is met again.
    const queue = new Set(seeds);
    for (const face of queue) {
      queue.delete(face);
      this.forEachNeighbour(face, (other) => {
        const crease = Math.max(0, 1 - normals[face].dot(normals[other]));
        const distance = distances[face] + centres[face].distanceTo(centres[other]) + creaseCost * crease;
        if (distance * 1.001 >= distances[other]) return;
        distances[other] = distance;
        owners[other] = owners[face];
        queue.add(other);
      });
    }
  }
}
