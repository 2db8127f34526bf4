import type { Surface } from '../body/template/figure';
import type { SkinLevel } from '../body/template/skin-levels';
import type { Subdivision } from '../geometry/subdivision';

/** The part of one Catmull-Clark step that some moving vertices reach. */
class PartialStep {
  readonly moving: Uint8Array;
  private readonly fine: Float32Array;
  /** Five numbers each, all times three: the fine vertex and four sources. */
  private readonly faces: Uint32Array;
  private readonly edges: Uint32Array;
  /** For each old vertex: itself, its valence, and that many pairs of a neighbour and a face point. */
  private readonly corners: Uint32Array;

  constructor({ vertices, quads, edges }: Subdivision, coarse: Uint8Array) {
    const firstFace = vertices + edges.length / 4;
    const moving = (this.moving = new Uint8Array(firstFace + quads.length / 4));
    const [faceRows, edgeRows]: number[][] = [[], []];
    const rings = new Map<number, [neighbours: number[], faces: number[]]>();
    for (let q = 0; q < quads.length; q += 4) {
      if (!(coarse[quads[q]] | coarse[quads[q + 1]] | coarse[quads[q + 2]] | coarse[quads[q + 3]])) continue;
      faceRows.push(firstFace + q / 4, ...quads.subarray(q, q + 4));
      moving[firstFace + q / 4] = 1;
      for (const vertex of quads.subarray(q, q + 4)) rings.set(vertex, [[], []]);
    }
    quads.forEach((vertex, corner) => rings.get(vertex)?.[1].push(firstFace + (corner >> 2)));
    for (let e = 0; e < edges.length; e += 4) {
      rings.get(edges[e])?.[0].push(edges[e + 1]);
      rings.get(edges[e + 1])?.[0].push(edges[e]);
      const [left, right] = [firstFace + edges[e + 2], firstFace + edges[e + 3]];
      if (!(moving[left] | moving[right])) continue;
      edgeRows.push(vertices + e / 4, edges[e], edges[e + 1], left, right);
      moving[vertices + e / 4] = 1;
    }
    for (const vertex of rings.keys()) moving[vertex] = 1;
    [this.faces, this.edges] = [faceRows, edgeRows].map((rows) =>
      Uint32Array.from(rows, (index) => index * 3),
    );
    this.corners = Uint32Array.from(
      [...rings].flatMap(([vertex, [neighbours, faces]]) => [
        vertex * 3,
        faces.length,
        ...faces.flatMap((face, k) => [neighbours[k] * 3, face * 3]),
      ]),
    );
    this.fine = new Float32Array(moving.length * 3);
  }

  /** Gives what `subdivide` would, for offsets that are zero elsewhere. */
  carry(coarse: Float32Array): Float32Array {
    const { fine, corners } = this;
    average(this.faces, coarse, coarse, fine);
    average(this.edges, coarse, fine, fine);
    for (let i = 0; i < corners.length;) {
      const own = corners[i++];
      const n = corners[i++];
      let x = 0;
      let y = 0;
      let z = 0;
      for (const end = i + 2 * n; i < end; i += 2) {
        const a = corners[i];
        const b = corners[i + 1];
        x += coarse[a] + fine[b];
        y += coarse[a + 1] + fine[b + 1];
        z += coarse[a + 2] + fine[b + 2];
      }
      const share = 1 / n;
      fine[own] = (x * share + (n - 2) * coarse[own]) * share;
      fine[own + 1] = (y * share + (n - 2) * coarse[own + 1]) * share;
      fine[own + 2] = (z * share + (n - 2) * coarse[own + 2]) * share;
    }
    return fine;
  }
}

/** Each row's mean of two vertices of `first` and two of `second`. */
function average(rows: Uint32Array, first: Float32Array, second: Float32Array, means: Float32Array): void {
  for (let i = 0; i < rows.length; i += 5) {
    const own = rows[i];
    const a = rows[i + 1];
    const b = rows[i + 2];
    const c = rows[i + 3];
    const d = rows[i + 4];
    means[own] = 0.25 * (first[a] + first[b] + second[c] + second[d]);
    means[own + 1] = 0.25 * (first[a + 1] + first[b + 1] + second[c + 1] + second[d + 1]);
    means[own + 2] = 0.25 * (first[a + 2] + first[b + 2] + second[c + 2] + second[d + 2]);
  }
}

/** Carries the offsets of some coarse vertices to the skin that is drawn, and touches no more of it than they reach. */
export class MovingSkin {
  private readonly steps: PartialStep[] = [];
  /** Three times the drawn vertices of the quads that move. */
  private readonly quads: Uint32Array;
  /** Pairs of a drawn vertex that moves and its welded one, both times three. */
  private readonly copies: Uint32Array;
  /** For each of those pairs, the drawn vertex at which its normal is summed. */
  private readonly sums: Uint32Array;
  private readonly normals: Float32Array;

  /** @param moving One for each coarse vertex that may move. */
  constructor({ steps, quads, layout }: SkinLevel, moving: Uint8Array) {
    for (const step of steps) {
      this.steps.push(new PartialStep(step, moving));
      moving = this.steps.at(-1)!.moving;
    }
    const drawn = new Uint32Array(quads.length / 4 + 2);
    const copies: number[] = [];
    layout.sources.forEach((source, vertex) => {
      drawn[source] = vertex * 3;
      if (moving[source]) copies.push(vertex * 3, source * 3);
    });
    this.copies = Uint32Array.from(copies);
    this.sums = this.copies.filter((_, i) => i % 2).map((source) => drawn[source / 3]);
    this.quads = quads
      .filter(
        (_, i) =>
          moving[quads[i & ~3]] |
          moving[quads[(i & ~3) + 1]] |
          moving[quads[(i & ~3) + 2]] |
          moving[quads[i | 3]],
      )
      .map((vertex) => drawn[vertex]);
    this.normals = new Float32Array(layout.sources.length * 3);
  }

  /** Writes into `moved`, which must start as a copy of `still`. */
  move(offsets: Float32Array, still: Surface, moved: Surface): void {
    const fine = this.steps.reduce((coarse, step) => step.carry(coarse), offsets);
    this.place(fine, still.positions, moved.positions);
    this.sumNormals(moved.positions);
    this.copyNormals(moved.normals);
  }

  private place(fine: Float32Array, still: Float32Array, positions: Float32Array): void {
    const { copies, normals } = this;
    for (let i = 0; i < copies.length; i += 2) {
      const at = copies[i];
      const from = copies[i + 1];
      positions[at] = still[at] + fine[from];
      positions[at + 1] = still[at + 1] + fine[from + 1];
      positions[at + 2] = still[at + 2] + fine[from + 2];
      normals[at] = normals[at + 1] = normals[at + 2] = 0;
    }
  }

  private sumNormals(positions: Float32Array): void {
    const { quads, normals } = this;
    for (let q = 0; q < quads.length; q += 4) {
      const a = quads[q];
      const b = quads[q + 1];
      const c = quads[q + 2];
      const d = quads[q + 3];
      const ux = positions[c] - positions[a];
      const uy = positions[c + 1] - positions[a + 1];
      const uz = positions[c + 2] - positions[a + 2];
      const vx = positions[d] - positions[b];
      const vy = positions[d + 1] - positions[b + 1];
      const vz = positions[d + 2] - positions[b + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      normals[a] += x;
      normals[a + 1] += y;
      normals[a + 2] += z;
      normals[b] += x;
      normals[b + 1] += y;
      normals[b + 2] += z;
      normals[c] += x;
      normals[c + 1] += y;
      normals[c + 2] += z;
      normals[d] += x;
      normals[d + 1] += y;
      normals[d + 2] += z;
    }
  }

  private copyNormals(units: Float32Array): void {
    const { copies, normals, sums } = this;
    for (let i = 0; i < copies.length; i += 2) {
      const at = copies[i];
      const from = sums[i >> 1];
      const x = normals[from];
      const y = normals[from + 1];
      const z = normals[from + 2];
      const scale = 1 / Math.sqrt(x * x + y * y + z * z + 1e-40);
      units[at] = x * scale;
      units[at + 1] = y * scale;
      units[at + 2] = z * scale;
    }
  }
}
