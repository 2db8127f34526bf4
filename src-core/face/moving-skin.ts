import type { Surface } from '../body/template/figure';
import type { SkinLevel } from '../body/template/skin-levels';
import type { Subdivision } from '../geometry/subdivision';
import type { Platform } from '../platform';

type Kernel = Record<
  'average' | 'smooth' | 'place' | 'sumNormals' | 'normalise',
  (rows: number, end: number, way: number) => void
>;

/** A kernel's function, with the table of addresses that it goes through. */
interface Pass {
  name: keyof Kernel;
  rows: number[];
  way?: number;
}

const [PAGE, VECTOR] = [65_536, 16];
/** Below this lies the compiler's own data. */
const FIRST_FREE = 4096;

let compiled: Promise<WebAssembly.Module> | undefined;

export const loadFaceKernel = (platform: Platform): Promise<WebAssembly.Module> =>
  (compiled ??= platform
    .readAsset('kernels/face.wasm')
    .then((code) => WebAssembly.compile(code as Uint8Array<ArrayBuffer>)));

/**
 * The part of one Catmull-Clark step that some moving vertices reach, and which fine vertices those are.
 * @param from Where the coarse offsets are; `to`, the fine ones.
 */
function partialStep(
  { vertices, quads, edges }: Subdivision,
  coarse: Uint8Array,
  from: number,
  to: number,
): { passes: Pass[]; moving: Uint8Array } {
  const firstFace = vertices + edges.length / 4;
  const moving = new Uint8Array(firstFace + quads.length / 4);
  const [old, fine] = [from, to].map((start) => (vertex: number) => start + VECTOR * vertex);
  const means: number[] = [];
  const rings = new Map<number, [neighbours: number[], faces: number[]]>();
  for (let q = 0; q < quads.length; q += 4) {
    if (!(coarse[quads[q]] | coarse[quads[q + 1]] | coarse[quads[q + 2]] | coarse[quads[q + 3]])) continue;
    means.push(fine(firstFace + q / 4), ...quads.subarray(q, q + 4).map(old));
    moving[firstFace + q / 4] = 1;
    for (const vertex of quads.subarray(q, q + 4)) rings.set(vertex, [[], []]);
  }
  quads.forEach((vertex, corner) => rings.get(vertex)?.[1].push(firstFace + (corner >> 2)));
  for (let e = 0; e < edges.length; e += 4) {
    rings.get(edges[e])?.[0].push(edges[e + 1]);
    rings.get(edges[e + 1])?.[0].push(edges[e]);
    const [left, right] = [firstFace + edges[e + 2], firstFace + edges[e + 3]];
    if (!(moving[left] | moving[right])) continue;
    means.push(fine(vertices + e / 4), old(edges[e]), old(edges[e + 1]), fine(left), fine(right));
    moving[vertices + e / 4] = 1;
  }
  for (const vertex of rings.keys()) moving[vertex] = 1;
  const corners = [...rings].flatMap(([vertex, [neighbours, faces]]) => [
    fine(vertex),
    old(vertex),
    faces.length,
    ...faces.flatMap((face, k) => [old(neighbours[k]), fine(face)]),
  ]);
  return {
    moving,
    passes: [
      { name: 'average', rows: means },
      { name: 'smooth', rows: corners },
    ],
  };
}

/** Carries the offsets of some coarse vertices to the skin that is drawn, and touches no more of it than they reach. */
export class MovingSkin {
  private readonly movers: Uint32Array;
  private readonly offsets: Float32Array;
  /** The positions and normals that are made, and the positions at rest. */
  private readonly arrays: Float32Array[];
  private readonly calls: (() => void)[];
  private still?: Surface;

  /** @param moving One for each coarse vertex that may move. */
  constructor({ steps, quads, layout }: SkinLevel, moving: Uint8Array, module: WebAssembly.Module) {
    let free = FIRST_FREE;
    // With a vector to spare, since the last vertex is read as four floats too.
    const reserve = (bytes: number): number => {
      const start = free;
      free += VECTOR * Math.ceil(bytes / VECTOR + 1);
      return start;
    };
    this.movers = Uint32Array.from(moving.keys()).filter((vertex) => moving[vertex]);
    const [first, coarseCount, passes] = [reserve(VECTOR * moving.length), moving.length, [] as Pass[]];
    let offsets = first;
    for (const step of steps) {
      const finer = reserve(VECTOR * (step.vertices + step.edges.length / 4 + step.quads.length / 4));
      const part = partialStep(step, moving, offsets, finer);
      passes.push(...part.passes);
      [offsets, moving] = [finer, part.moving];
    }

    const sums = reserve(VECTOR * moving.length);
    const [positions, normals, still] = [0, 1, 2].map(() => reserve(12 * layout.sources.length));
    const [drawn, copies, faces] = [new Uint32Array(moving.length), [] as number[], [] as number[]];
    layout.sources.forEach((source, vertex) => {
      drawn[source] = positions + 12 * vertex;
      if (moving[source]) copies.push(drawn[source], offsets + VECTOR * source, sums + VECTOR * source);
    });
    for (let q = 0; q < quads.length; q += 4) {
      if (!(moving[quads[q]] | moving[quads[q + 1]] | moving[quads[q + 2]] | moving[quads[q + 3]])) continue;
      const corners = quads.subarray(q, q + 4);
      faces.push(
        ...corners.map((vertex) => drawn[vertex]),
        ...corners.map((vertex) => sums + VECTOR * vertex),
      );
    }
    passes.push(
      { name: 'place', rows: copies, way: still - positions },
      { name: 'sumNormals', rows: faces },
      { name: 'normalise', rows: copies, way: normals - positions },
    );

    const tables = passes.map(({ rows }) => reserve(4 * rows.length));
    const memory = new WebAssembly.Memory({ initial: Math.max(4, Math.ceil(free / PAGE)), maximum: 32_768 });
    const kernel = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernel;
    this.calls = passes.map(({ name, rows, way = 0 }, index) => {
      const [start, end] = [tables[index], tables[index] + 4 * rows.length];
      new Uint32Array(memory.buffer, start).set(rows);
      return () => kernel[name](start, end, way);
    });
    this.offsets = new Float32Array(memory.buffer, first, 4 * coarseCount);
    this.arrays = [positions, normals, still].map(
      (start) => new Float32Array(memory.buffer, start, 3 * layout.sources.length),
    );
  }

  move(offsets: Float32Array, still: Surface, moved: Surface): void {
    const { movers, arrays } = this;
    if (this.still !== still)
      [still.positions, still.normals, still.positions].forEach((values, index) => arrays[index].set(values));
    this.still = still;
    for (let index = 0; index < movers.length; index++)
      for (let axis = 0; axis < 3; axis++)
        this.offsets[4 * movers[index] + axis] = offsets[3 * movers[index] + axis];
    for (const call of this.calls) call();
    moved.positions.set(arrays[0]);
    moved.normals.set(arrays[1]);
  }
}
