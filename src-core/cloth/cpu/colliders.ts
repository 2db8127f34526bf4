import type { Vector } from '../../geometry/mesh';
import { BRANCH, COLLIDER_TRIANGLE, Slot, VECTOR } from '../kernels/layout';
import type { Collider } from '../solver';
import { branchTriangles } from './box-tree';
import type { Engine } from './kernel';

/** m/s. A collider that is asked to move faster takes longer. */
const FASTEST = 2;
/** A mesh whose area vectors leave more than this share uncancelled is a sheet, and has no inside. */
const OPEN_SHARE = 0.2;

interface Solid {
  collider: Collider;
  /** Where it is now, and where it is going. */
  positions: Float32Array;
  journey?: { target: Float32Array; remaining: number; speed: number };
  /** Its first vertex among all the colliders'. */
  offset: number;
}

/** 1 for a solid whose triangles face outward, -1 for one that is inside out, 0 for a sheet. */
function facing({ positions, triangles }: Collider): number {
  const net = [0, 0, 0];
  let area = 0;
  let volume = 0;
  const edge = (from: number, to: number, axis: number): number =>
    positions[to * 3 + (axis % 3)] - positions[from * 3 + (axis % 3)];
  for (let corner = 0; corner < triangles.length; corner += 3) {
    const [a, b, c] = [triangles[corner], triangles[corner + 1], triangles[corner + 2]];
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const normal =
        edge(a, b, axis + 1) * edge(a, c, axis + 2) - edge(a, b, axis + 2) * edge(a, c, axis + 1);
      net[axis] += normal;
      square += normal * normal;
      volume += normal * edge(triangles[0], a, axis);
    }
    area += Math.sqrt(square);
  }
  return Math.hypot(...net) > OPEN_SHARE * area ? 0 : Math.sign(volume);
}

/** The bodies and props, as one mesh in the kernel's memory. */
export class Colliders {
  private readonly solids = new Map<string, Solid>();
  private branches: number[] | undefined;
  private vertexCount = 0;
  private travel = 0;
  private movedLastStep = false;

  constructor(private readonly engine: Engine) {}

  get moving(): boolean {
    return [...this.solids.values()].some((solid) => solid.journey);
  }

  /** Of the fastest vertex, in m/s. */
  get speed(): number {
    return Math.max(0, ...[...this.solids.values()].map(({ journey }) => journey?.speed ?? 0));
  }

  set(collider: Collider): void {
    // A new shape of the same mesh is served well enough by the old tree.
    const old = this.solids.get(collider.id)?.collider.triangles;
    if (
      old?.length !== collider.triangles.length ||
      old.some((vertex, corner) => vertex !== collider.triangles[corner])
    )
      this.branches = undefined;
    this.solids.set(collider.id, { collider, positions: collider.positions.slice(), offset: 0 });
  }

  remove(id: string): void {
    if (this.solids.delete(id)) this.branches = undefined;
  }

  move(id: string, target: Float32Array, duration: number, punctual = false): void {
    const solid = this.solids.get(id);
    if (solid?.positions.length !== target.length)
      throw new Error(`No collider "${id}" has ${target.length / 3} vertices`);
    let furthest = 0;
    for (let place = 0; place < target.length; place += 3) {
      const apart = (axis: number): number => (target[place + axis] - solid.positions[place + axis]) ** 2;
      furthest = Math.max(furthest, apart(0) + apart(1) + apart(2));
    }
    const remaining = Math.max(duration, punctual ? 0 : Math.sqrt(furthest) / FASTEST, 1e-6);
    solid.journey = { target, remaining, speed: Math.sqrt(furthest) / remaining };
  }

  vertex(id: string, vertex: number): Vector | undefined {
    const positions = this.solids.get(id)?.positions;
    return positions && vertex * 3 < positions.length
      ? [positions[vertex * 3], positions[vertex * 3 + 1], positions[vertex * 3 + 2]]
      : undefined;
  }

  lay(): void {
    const { heap } = this.engine;
    const solids = [...this.solids.values()];
    this.vertexCount = this.travel = 0;
    const triangleCount = solids.reduce((sum, { collider }) => sum + collider.triangles.length / 3, 0);
    const positions = new Float32Array(solids.reduce((sum, solid) => sum + solid.positions.length, 0));
    const triangles = new Uint32Array(triangleCount * 3);
    const records = heap.allocate(Slot.ColliderTriangles, triangleCount * COLLIDER_TRIANGLE);
    let triangle = 0;
    for (const solid of solids) {
      const { collider } = solid;
      const side = facing(collider);
      solid.offset = this.vertexCount;
      positions.set(solid.positions, solid.offset * 3);
      this.vertexCount += solid.positions.length / 3;
      for (let first = 0; first < collider.triangles.length; first += 3, triangle++) {
        for (let corner = 0; corner < 3; corner++) {
          const vertex = solid.offset + collider.triangles[first + (side < 0 ? 2 - corner : corner)];
          heap.words[records + triangle * 4 + corner] = triangles[triangle * 3 + corner] = vertex;
        }
        const grip = (collider.grip ?? 1) * (collider.grips?.[collider.triangles[first]] ?? 1);
        heap.floats[records + triangle * 4 + 3] = Math.max(grip, 1e-6) * (side === 0 ? -1 : 1);
      }
    }
    this.branches ??= branchTriangles({ positions, triangles });
    heap.setCount(Slot.BranchCount, this.branches.length / 4);
    const branches = heap.allocate(Slot.Branches, (this.branches.length / 4) * BRANCH);
    this.branches.forEach(
      (child, place) => (heap.words[branches + ((place >> 2) * BRANCH + 96) / 4 + (place & 3)] = child),
    );
    for (const slot of [Slot.ColliderPositions, Slot.ColliderMoves, Slot.ColliderNormals])
      heap.allocate(slot, this.vertexCount * VECTOR);
    heap.setFloats(Slot.ColliderTravel, 0);
    this.uploadPositions();
  }

  /** Tells the kernel how far each vertex will move in the coming step. Its positions stay until `finishStep`. */
  beginStep(timeStep: number): void {
    const { heap } = this.engine;
    const { moving } = this;
    // The step after the last movement must forget that movement.
    heap.setCount(Slot.CollidersMoving, Number(moving || this.movedLastStep));
    const moves = heap.first(Slot.ColliderMoves);
    const { floats } = heap;
    if (this.movedLastStep) floats.fill(0, moves, moves + this.vertexCount * 4);
    this.movedLastStep = moving;
    let furthest = 0;
    for (const solid of this.solids.values()) {
      const { journey, positions, offset } = solid;
      if (!journey) continue;
      const share = Math.min(1, timeStep / journey.remaining);
      for (let vertex = 0; vertex < positions.length / 3; vertex++) {
        let square = 0;
        for (let axis = 0; axis < 3; axis++) {
          const move = (journey.target[vertex * 3 + axis] - positions[vertex * 3 + axis]) * share;
          floats[moves + (offset + vertex) * 4 + axis] = move;
          positions[vertex * 3 + axis] += move;
          square += move * move;
        }
        furthest = Math.max(furthest, square);
      }
      journey.remaining -= timeStep;
      if (journey.remaining < 1e-9) solid.journey = undefined;
    }
    heap.setFloats(Slot.ColliderTravel, (this.travel += Math.sqrt(furthest)));
  }

  finishStep(): void {
    if (this.movedLastStep) this.uploadPositions();
  }

  private uploadPositions(): void {
    const { heap, kernel } = this.engine;
    for (const { positions, offset } of this.solids.values()) {
      const first = heap.first(Slot.ColliderPositions) + offset * 4;
      for (let vertex = 0; vertex < positions.length / 3; vertex++) {
        for (let axis = 0; axis < 3; axis++)
          heap.floats[first + vertex * 4 + axis] = positions[vertex * 3 + axis];
      }
    }
    kernel.refitColliders(this.vertexCount);
  }
}
