import type { Vector3 } from 'three';
import {
  faceAreaVector,
  faceCentre,
  faceCount,
  vertexPoint,
  type PolygonMesh,
} from '../geometry/polygon-mesh';
import { topologyOf, type Topology } from '../geometry/topology';

/** What crossing a right-angled crease costs, as a share of the chart's length. */
const CREASE_COST = 0.05;

/** A division of a mesh's faces into connected charts, which can be halved. */
export class Charts {
  private readonly topology: Topology;
  /** Each face's chart. */
  readonly labels: Uint32Array;
  private readonly centres: Vector3[];
  /** For the side that leaves each corner: the face across it or -1, the way there, its crease, its cost as a seam. */
  private readonly beside: Int32Array;
  private readonly steps: Float32Array;
  private readonly creases: Float32Array;
  private readonly seams: Float32Array;
  private readonly distances: Float64Array;
  private readonly owners: Uint8Array;
  private count = 1;

  constructor(private readonly mesh: PolygonMesh) {
    const topology = (this.topology = topologyOf(mesh));
    const { corners, cornerFace } = topology;
    this.labels = new Uint32Array(faceCount(mesh));
    this.distances = new Float64Array(faceCount(mesh));
    this.owners = new Uint8Array(faceCount(mesh));
    const centres = (this.centres = Array.from(this.labels, (_, face) => faceCentre(mesh, face)));
    const normals = Array.from(this.labels, (_, face) => faceAreaVector(mesh, face).normalize());
    this.beside = new Int32Array(corners.length).map((_, corner) => {
      const other = topology.across(corner);
      return other >= 0 && corners[other] !== corners[corner] ? cornerFace[other] : -1;
    });
    const measure = (value: (face: number, other: number, corner: number) => number): Float32Array =>
      new Float32Array(corners.length).map((_, corner) =>
        this.beside[corner] < 0 ? 0 : value(cornerFace[corner], this.beside[corner], corner),
      );
    this.steps = measure((face, other) => centres[face].distanceTo(centres[other]));
    this.creases = measure((face, other) => Math.max(0, 1 - normals[face].dot(normals[other])));
    this.seams = measure(
      (_face, _other, corner) =>
        vertexPoint(mesh, corners[corner]).distanceTo(vertexPoint(mesh, corners[topology.next(corner)])) *
        (2.2 - this.creases[corner]),
    );
  }

  /** The corner across a side, if its face is in the same chart and looks the same way; otherwise -1. */
  across(corner: number): number {
    return this.neighbour(corner) < 0 ? -1 : this.topology.across(corner);
  }

  /** Makes a chart of each connected piece among some faces, or all. */
  pieces(faces: Iterable<number> = this.labels.keys()): number[][] {
    const first = this.count;
    const pieces: number[][] = [];
    for (const seed of faces) {
      if (this.labels[seed] >= first) continue;
      const piece = new Set([seed]);
      for (const face of piece) {
        for (let corner = this.mesh.faceStarts[face]; corner < this.mesh.faceStarts[face + 1]; corner++) {
          if (this.neighbour(corner) >= 0) piece.add(this.beside[corner]);
        }
      }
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
    const overSurface = this.straighten(faces, [start, end]);
    // A plane often gives a shorter seam than distances over the surface do.
    for (const face of faces) {
      owners[face] = Number(
        centres[face].distanceToSquared(centres[end]) < centres[face].distanceToSquared(centres[start]),
      );
    }
    const byPlane = this.straighten(faces, [start, end]);
    const label = this.count++;
    for (const face of (byPlane.cost < overSurface.cost ? byPlane : overSurface).half)
      this.labels[face] = label;
    return this.pieces(faces);
  }

  /** The charts beside some faces, the one with the longest border first. */
  bordering(faces: number[]): number[] {
    const lengths = new Map<number, number>();
    for (const face of faces) {
      for (let corner = this.mesh.faceStarts[face]; corner < this.mesh.faceStarts[face + 1]; corner++) {
        const label = this.labels[this.beside[corner]];
        if (this.beside[corner] < 0 || label === this.labels[face]) continue;
        lengths.set(label, (lengths.get(label) ?? 0) + this.seams[corner]);
      }
    }
    return [...lengths.keys()].sort((a, b) => lengths.get(b)! - lengths.get(a)!);
  }

  /** The face across a side, if it is in the same chart; otherwise -1. */
  private neighbour(corner: number): number {
    const other = this.beside[corner];
    return other >= 0 && this.labels[other] === this.labels[this.topology.cornerFace[corner]] ? other : -1;
  }

  /** What a face's sides cost as seams, less what they would cost if it had the other owner. */
  private seamExcess(face: number): { cost: number; excess: number } {
    let [cost, excess] = [0, 0];
    for (let corner = this.mesh.faceStarts[face]; corner < this.mesh.faceStarts[face + 1]; corner++) {
      const other = this.neighbour(corner);
      if (other < 0) continue;
      const isSeam = this.owners[other] !== this.owners[face];
      cost += isSeam ? this.seams[corner] : 0;
      excess += isSeam ? this.seams[corner] : -this.seams[corner];
    }
    return { cost, excess };
  }

  /** Takes the teeth off the border between the owners, and gives the second owner's faces and what the seam costs. */
  private straighten(faces: number[], ends: number[]): { half: number[]; cost: number } {
    for (let round = 0; round < 3; round++) {
      for (const face of faces)
        if (this.seamExcess(face).excess > 0 && !ends.includes(face)) this.owners[face] ^= 1;
    }
    const half = faces.filter((face) => this.owners[face]);
    return { half, cost: half.reduce((sum, face) => sum + this.seamExcess(face).cost, 0) || Infinity };
  }

  /** Finds each face's nearest seed, and how far it is over the surface. */
  private spread(faces: number[], seeds: number[], creaseCost: number): void {
    const { distances, owners, steps, creases } = this;
    const { faceStarts } = this.mesh;
    const width =
      faces.reduce((sum, face) => sum + steps[faceStarts[face]], 0) / faces.length + creaseCost / 100 || 1;
    for (const face of faces) distances[face] = Infinity;
    seeds.forEach((seed, owner) => ([distances[seed], owners[seed]] = [0, owner]));
    // Dial's algorithm: faces wait in buckets by distance, each about a face wide.
    const buckets = [[...seeds]];
    for (let bucket = 0; bucket < buckets.length; bucket++) {
      for (const face of buckets[bucket] ?? []) {
        for (let corner = faceStarts[face]; corner < faceStarts[face + 1]; corner++) {
          const other = this.neighbour(corner);
          if (other < 0) continue;
          const distance = distances[face] + steps[corner] + creaseCost * creases[corner];
          if (distance * 1.001 >= distances[other]) continue;
          distances[other] = distance;
          owners[other] = owners[face];
          (buckets[Math.floor(distance / width)] ??= []).push(other);
        }
      }
    }
  }
}
