import { Box3, Vector3, type Plane, type Ray } from 'three';
import { IndexSet, withRoom } from './marks';

/** What the tree needs of a mesh. A triangle whose first two corners are one vertex is a gap. */
export interface TreeMesh {
  positions: Float32Array;
  triangles: Uint32Array;
  faceCount: number;
  hiddenFaces?: Uint8Array;
  firstTriangle(face: number): number;
}

export interface FaceHit {
  distance: number;
  face: number;
  triangle: number;
}

const LEAF_SHIFT = 5;
export const LEAF_FACES = 1 << LEAF_SHIFT;
export const leafOf = (face: number): number => face >> LEAF_SHIFT;

/** Each run costs a draw call, so they bridge gaps of this many faces. */
const RUN_GAP = 256;

/** Barycentric slack, so that no ray slips between two triangles. */
const SLACK = 1e-7;

/**
 * Boxes round runs of consecutive faces, in a complete binary tree. The faces are stored in spatial order, so the tree
 * needs no building, and a change costs only the boxes above the faces that it touched.
 */
export class FaceTree {
  /** Node 1 is the root, and the leaves start here. */
  private firstLeaf = 1;
  private boxes = new Float32Array(0);
  /** Each leaf's vertices, listed once, which is a third of going through its corners. No count means no list yet. */
  private vertices = new Uint32Array(0);
  private vertexCounts = new Uint32Array(0);
  private readonly listed = new IndexSet();
  private stale = new IndexSet();
  private above = new IndexSet();
  private readonly stack = new Uint32Array(64);

  constructor(private readonly mesh: TreeMesh) {}

  /** A vertex of this leaf has moved. */
  touch(leaf: number): void {
    this.stale.add(leaf);
  }

  /** This face has other vertices now. */
  rewire(face: number): void {
    this.touch(leafOf(face));
    this.vertexCounts[leafOf(face)] = 0;
  }

  /** Brings the boxes of all touched faces up to date. */
  refit(): void {
    if (!this.boxes.length || this.mesh.faceCount > this.firstLeaf * LEAF_FACES) this.grow();
    const { boxes } = this;
    this.above.clear();
    for (const leaf of this.stale.list()) {
      if (leaf >= this.firstLeaf) continue;
      this.fitLeaf(leaf);
      this.above.add((this.firstLeaf + leaf) >> 1);
    }
    while (this.above.size && !this.above.has(0)) {
      [this.stale, this.above] = [this.above, this.stale.clear()];
      for (const node of this.stale.list()) {
        for (let k = 0, left = node * 12; k < 3; k++, left++) {
          boxes[node * 6 + k] = Math.min(boxes[left], boxes[left + 6]);
          boxes[node * 6 + k + 3] = Math.max(boxes[left + 3], boxes[left + 9]);
        }
        this.above.add(node >> 1);
      }
    }
    this.stale.clear();
  }

  /** Round the faces that show. */
  bounds(): Box3 {
    return new Box3(new Vector3().fromArray(this.boxes, 6), new Vector3().fromArray(this.boxes, 9));
  }

  /** Calls `visit` with runs of faces, among which are all that show and reach into the sphere. */
  visitNear(centre: Vector3, radius: number, visit: (first: number, end: number) => void): void {
    this.visitLeaves(centre, radius, (leaf) =>
      visit(leaf * LEAF_FACES, Math.min((leaf + 1) * LEAF_FACES, this.mesh.faceCount)),
    );
  }

  /** Adds to `found` the vertices of faces that show, within a sphere. */
  verticesNear(centre: Vector3, radius: number, found: IndexSet): IndexSet {
    const { vertices, vertexCounts } = this;
    const { positions } = this.mesh;
    const { x, y, z } = centre;
    this.visitLeaves(centre, radius, (leaf) => {
      for (let i = this.listStart(leaf), end = i + vertexCounts[leaf]; i < end; i++) {
        const dx = positions[vertices[i] * 3] - x;
        const dy = positions[vertices[i] * 3 + 1] - y;
        const dz = positions[vertices[i] * 3 + 2] - z;
        if (dx * dx + dy * dy + dz * dz < radius * radius) found.add(vertices[i]);
      }
    });
    return found;
  }

  /** Runs of faces, among which are all that reach inside these planes. */
  runsWithin(planes: Plane[]): { start: number; count: number }[] {
    const { boxes, stack } = this;
    const runs: { start: number; count: number }[] = [];
    const reaches = (at: number, { normal: { x, y, z }, constant }: Plane): boolean =>
      x * boxes[x > 0 ? at + 3 : at] +
        y * boxes[y > 0 ? at + 4 : at + 1] +
        z * boxes[z > 0 ? at + 5 : at + 2] >=
      -constant;
    stack[0] = 1;
    for (let depth = 1; depth > 0;) {
      const node = stack[--depth];
      if (!planes.every((plane) => reaches(node * 6, plane))) continue;
      if (node < this.firstLeaf) {
        stack[depth++] = node * 2 + 1;
        stack[depth++] = node * 2;
        continue;
      }
      const start = (node - this.firstLeaf) * LEAF_FACES;
      const end = Math.min(start + LEAF_FACES, this.mesh.faceCount);
      const last = runs.at(-1);
      if (last && start - last.start - last.count <= RUN_GAP) last.count = end - last.start;
      else runs.push({ start, count: end - start });
    }
    return runs;
  }

  /** The first face that shows along a ray, from either side. */
  hit(ray: Ray, reach = Infinity): FaceHit | undefined {
    const { boxes, stack, mesh } = this;
    const [origin, direction] = [ray.origin.toArray(), ray.direction.toArray()];
    const nearest: FaceHit = { distance: reach, face: -1, triangle: -1 };
    stack[0] = 1;
    for (let depth = 1; depth > 0;) {
      const node = stack[--depth];
      if (boxes[node * 6] > boxes[node * 6 + 3]) continue;
      let enters = 0;
      let leaves = nearest.distance;
      for (let axis = 0; axis < 3; axis++) {
        const low = (boxes[node * 6 + axis] - origin[axis] - 1e-9) / direction[axis];
        const high = (boxes[node * 6 + axis + 3] - origin[axis] + 1e-9) / direction[axis];
        enters = Math.max(enters, Math.min(low, high));
        leaves = Math.min(leaves, Math.max(low, high));
      }
      if (enters > leaves) continue;
      if (node < this.firstLeaf) {
        // The nearer child goes first, so that its hit can rule the other out.
        let lead = 0;
        for (let k = 0; k < 6; k++)
          lead += direction[k % 3] * (boxes[node * 12 + k] - boxes[node * 12 + 6 + k]);
        stack[depth++] = node * 2 + (lead > 0 ? 0 : 1);
        stack[depth++] = node * 2 + (lead > 0 ? 1 : 0);
        continue;
      }
      const first = (node - this.firstLeaf) * LEAF_FACES;
      for (let face = first; face < Math.min(first + LEAF_FACES, mesh.faceCount); face++) {
        if (mesh.hiddenFaces?.[face]) continue;
        for (let triangle = mesh.firstTriangle(face); triangle < mesh.firstTriangle(face + 1); triangle++) {
          const distance = this.distanceTo(triangle, ray);
          if (distance < nearest.distance) Object.assign(nearest, { distance, face, triangle });
        }
      }
    }
    return nearest.face < 0 ? undefined : nearest;
  }

  private visitLeaves({ x, y, z }: Vector3, radius: number, visit: (leaf: number) => void): void {
    const { boxes, stack } = this;
    stack[0] = 1;
    for (let depth = 1; depth > 0;) {
      const node = stack[--depth];
      const at = node * 6;
      const dx = Math.max(boxes[at] - x, x - boxes[at + 3], 0);
      const dy = Math.max(boxes[at + 1] - y, y - boxes[at + 4], 0);
      const dz = Math.max(boxes[at + 2] - z, z - boxes[at + 5], 0);
      if (dx * dx + dy * dy + dz * dz > radius * radius) continue;
      if (node >= this.firstLeaf) visit(node - this.firstLeaf);
      else {
        stack[depth++] = node * 2 + 1;
        stack[depth++] = node * 2;
      }
    }
  }

  /** Möller and Trumbore (1997). */
  private distanceTo(triangle: number, { origin, direction: d }: Ray): number {
    const { positions: p, triangles } = this.mesh;
    const a = triangles[triangle * 3] * 3;
    const b = triangles[triangle * 3 + 1] * 3;
    const c = triangles[triangle * 3 + 2] * 3;
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    const hx = d.y * vz - d.z * vy;
    const hy = d.z * vx - d.x * vz;
    const hz = d.x * vy - d.y * vx;
    const determinant = ux * hx + uy * hy + uz * hz;
    const sx = origin.x - p[a];
    const sy = origin.y - p[a + 1];
    const sz = origin.z - p[a + 2];
    const u = (sx * hx + sy * hy + sz * hz) / determinant;
    if (!(u >= -SLACK && u <= 1 + SLACK)) return Infinity;
    const qx = sy * uz - sz * uy;
    const qy = sz * ux - sx * uz;
    const qz = sx * uy - sy * ux;
    const v = (d.x * qx + d.y * qy + d.z * qz) / determinant;
    const distance = (vx * qx + vy * qy + vz * qz) / determinant;
    return v >= -SLACK && u + v <= 1 + SLACK && distance >= 0 ? distance : Infinity;
  }

  private fitLeaf(leaf: number): void {
    if (!this.vertexCounts[leaf]) this.listVertices(leaf);
    const { mesh, boxes, vertices } = this;
    const { positions } = mesh;
    let lowX = Infinity;
    let lowY = Infinity;
    let lowZ = Infinity;
    let highX = -Infinity;
    let highY = -Infinity;
    let highZ = -Infinity;
    const first = this.listStart(leaf);
    for (let i = first, end = first + this.vertexCounts[leaf]; i < end; i++) {
      const x = positions[vertices[i] * 3];
      const y = positions[vertices[i] * 3 + 1];
      const z = positions[vertices[i] * 3 + 2];
      if (x < lowX) lowX = x;
      if (x > highX) highX = x;
      if (y < lowY) lowY = y;
      if (y > highY) highY = y;
      if (z < lowZ) lowZ = z;
      if (z > highZ) highZ = z;
    }
    const at = (this.firstLeaf + leaf) * 6;
    boxes[at] = lowX;
    boxes[at + 1] = lowY;
    boxes[at + 2] = lowZ;
    boxes[at + 3] = highX;
    boxes[at + 4] = highY;
    boxes[at + 5] = highZ;
  }

  /** A leaf's list has the place and the room that its corners have in the mesh. */
  private listStart(leaf: number): number {
    return this.mesh.firstTriangle(leaf * LEAF_FACES) * 3;
  }

  private listVertices(leaf: number): void {
    const { mesh } = this;
    const { triangles, hiddenFaces } = mesh;
    const listed = this.listed.clear();
    for (
      let face = leaf * LEAF_FACES, end = Math.min(face + LEAF_FACES, mesh.faceCount);
      face < end;
      face++
    ) {
      const first = mesh.firstTriangle(face) * 3;
      const last = mesh.firstTriangle(face + 1) * 3;
      if (hiddenFaces?.[face] || (last === first + 3 && triangles[first] === triangles[first + 1])) continue;
      for (let corner = first; corner < last; corner++) listed.add(triangles[corner]);
    }
    if (this.vertices.length < triangles.length) {
      const shorter = this.vertices;
      (this.vertices = new Uint32Array(triangles.length)).set(shorter);
    }
    for (let i = 0, at = this.listStart(leaf); i < listed.size; i++)
      this.vertices[at + i] = listed.members[i];
    this.vertexCounts[leaf] = listed.size;
  }

  /** The old tree becomes the first branch of a deeper one. */
  private grow(): void {
    const [old, oldLeaves] = [this.boxes, this.firstLeaf];
    while (this.firstLeaf * LEAF_FACES < this.mesh.faceCount) this.firstLeaf *= 2;
    this.boxes = new Float32Array(this.firstLeaf * 12).map((_, at) => (at % 6 < 3 ? Infinity : -Infinity));
    for (let level = 1; old.length && level <= oldLeaves; level *= 2)
      this.boxes.set(old.subarray(level * 6, level * 12), ((level * this.firstLeaf) / oldLeaves) * 6);
    this.vertexCounts = withRoom(this.vertexCounts, this.firstLeaf);
    for (let face = 0; face < (old.length ? 1 : Math.max(1, this.mesh.faceCount)); face += LEAF_FACES)
      this.touch(leafOf(face));
  }
}
