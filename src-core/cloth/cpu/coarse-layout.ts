import { BLOCK, CELL, NEAR_ENTRY, Slot, VECTOR } from '../kernels/layout';
import type { Heap } from './heap';
import type { Sheet } from '../physics/sheet';
import type { Sparsity } from '../physics/sparsity';

/** Rows in one chunk of work, at least. */
const CHUNK_ROWS = 256;

/** The lattice's cells that hold a vertex. */
interface Cells {
  /** Each cell's first vertex, and the vertex count after the last. */
  starts: number[];
  /** Each cell's three nodes. */
  nodes: number[][];
  ofVertex: Int32Array;
}

function occupiedCells({ lattice, sources }: Sheet): Cells {
  const cells: Cells = { starts: [], nodes: [], ofVertex: new Int32Array(sources.length) };
  sources.forEach((source, vertex) => {
    const cell = lattice.cells[source];
    if (vertex === 0 || cell !== lattice.cells[sources[vertex - 1]]) {
      cells.starts.push(vertex);
      cells.nodes.push(lattice.cellNodes.slice(cell * 3, cell * 3 + 3));
    }
    cells.ofVertex[vertex] = cells.nodes.length - 1;
  });
  cells.starts.push(sources.length);
  return cells;
}

/** Nodes are neighbours if an entry of the fine matrix, or a seam still open, joins their cells. */
function nodeGraph(sheet: Sheet, { near, far }: Sparsity, cells: Cells): Map<number, Set<number>> {
  const graph = new Map<number, Set<number>>();
  for (const node of cells.nodes.flat()) graph.set(node, new Set());
  const lastJoined = new Int32Array(cells.nodes.length).fill(-1);
  const join = (cell: number, other: number): void => {
    if (lastJoined[other] === cell) return;
    lastJoined[other] = cell;
    for (const from of cells.nodes[cell]) {
      for (const to of cells.nodes[other]) {
        graph.get(from)!.add(to);
        graph.get(to)!.add(from);
      }
    }
  };
  const cellOfWeld = new Int32Array(sheet.lattice.cells.length).fill(-1);
  cells.ofVertex.forEach((cell, vertex) => {
    join(cell, cell);
    for (const { starts, columns } of [near, far]) {
      for (let entry = starts[vertex]; entry < starts[vertex + 1]; entry++)
        join(cell, cells.ofVertex[columns[entry]]);
    }
    const weld = sheet.welds[vertex];
    if (cellOfWeld[weld] >= 0) join(cell, cellOfWeld[weld]);
    cellOfWeld[weld] = cell;
  });
  return graph;
}

/** Reverse Cuthill-McKee: numbers the nodes so that the factor's envelope stays narrow. */
function narrowOrder(graph: Map<number, Set<number>>): number[] {
  const byDegree = (a: number, b: number): number => graph.get(a)!.size - graph.get(b)!.size;
  const sweep = (start: number): number[] => {
    const reached = new Set([start]);
    for (const node of reached) {
      for (const next of [...graph.get(node)!].filter((other) => !reached.has(other)).sort(byDegree))
        reached.add(next);
    }
    return [...reached];
  };
  const order = new Set<number>();
  for (const node of graph.keys()) {
    if (!order.has(node)) for (const next of sweep(sweep(node).at(-1)!).reverse()) order.add(next);
  }
  return [...order];
}

/** Returns, for each row of the envelope, the index that its column zero would have. */
function layEnvelope(heap: Heap, graph: Map<number, Set<number>>, ranks: Map<number, number>): number[] {
  const records: number[] = [];
  const origins: number[] = [];
  let size = 0;
  for (const [node, row] of ranks) {
    const first = Math.min(...[...graph.get(node)!].map((other) => ranks.get(other)!));
    records.push(first, size - first);
    origins.push(size - first);
    size += row - first + 1;
  }
  heap.setCount(Slot.NodeCount, ranks.size);
  heap.upload(Slot.Nodes, new Int32Array(records));
  heap.allocate(Slot.NodeValues, ranks.size * VECTOR);
  heap.allocate(Slot.NodeInverse, ranks.size * BLOCK);
  heap.allocate(Slot.Envelope, size * BLOCK);
  heap.allocate(Slot.Factor, size * BLOCK);
  heap.allocate(Slot.EnvelopeBending, size * 4);
  return origins;
}

/** The far entries never change, so their share of P' A P is worked out once. */
function projectBending(heap: Heap, { far }: Sparsity, cells: Cells, origins: number[]): void {
  const { floats } = heap;
  const weights = heap.first(Slot.Weights);
  const envelope = heap.first(Slot.EnvelopeBending);
  const addEntry = (vertex: number, other: number, value: number): void => {
    const rows = cells.nodes[cells.ofVertex[vertex]];
    const columns = cells.nodes[cells.ofVertex[other]];
    for (let row = 0; row < 3; row++) {
      const share = value * floats[weights + vertex * 4 + row];
      for (let column = 0; column < 3; column++) {
        if (rows[row] >= columns[column])
          floats[envelope + origins[rows[row]] + columns[column]] +=
            share * floats[weights + other * 4 + column];
      }
    }
  };
  for (let vertex = 0; vertex < cells.ofVertex.length; vertex++) {
    let diagonal = 0;
    for (let entry = far.starts[vertex]; entry < far.starts[vertex + 1]; entry++) {
      addEntry(vertex, far.columns[entry], far.bending[entry]);
      diagonal -= far.bending[entry];
    }
    addEntry(vertex, vertex, diagonal);
  }
}

/** Gives each cell the list of nodes that its rows reach left of the diagonal, and each near entry there its three places in that list. */
function layCells(heap: Heap, { near }: Sparsity, cells: Cells): void {
  const count = cells.nodes.length;
  heap.setCount(Slot.CellCount, count);
  for (const slot of [Slot.CellResiduals, Slot.CellProducts]) heap.allocate(slot, count * BLOCK);
  const records = heap.allocate(Slot.Cells, (count + 1) * CELL);
  const entries = heap.first(Slot.NearEntries);
  const chunkStarts = [0];
  cells.nodes.forEach((own, cell) => {
    const list = [...own];
    for (let entry = near.starts[cells.starts[cell]]; entry < near.starts[cells.starts[cell + 1]]; entry++) {
      const reached = cells.ofVertex[near.columns[entry]];
      if (reached > cell) continue;
      const nodes = cells.nodes[reached];
      let places = 0;
      for (let corner = 0; corner < 3; corner++) {
        const place = list.indexOf(nodes[corner]);
        places |= (place < 0 ? list.push(nodes[corner]) - 1 : place) << (8 * corner);
      }
      heap.words[entries + (entry * NEAR_ENTRY) / 4 + 1] = places;
    }
    const listAddress = heap.reserve(list.length * 4);
    const blocksAddress = heap.reserve(list.length * 4 * BLOCK);
    heap.words.set(list, listAddress / 4);
    heap.words.set(
      [cells.starts[cell], list.length, listAddress, blocksAddress],
      records + (cell * CELL) / 4,
    );
    if (cell === count - 1 || cells.starts[cell + 1] - cells.starts[chunkStarts.at(-1)!] >= CHUNK_ROWS)
      chunkStarts.push(cell + 1);
  });
  heap.words[records + (count * CELL) / 4] = cells.starts[count];
  heap.setCount(Slot.ChunkCount, chunkStarts.length - 1);
  heap.upload(Slot.ChunkStart, new Int32Array(chunkStarts));
}

/** Writes the coarse level of the preconditioner. */
export function layCoarseLevel(heap: Heap, sheet: Sheet, sparsity: Sparsity): void {
  const cells = occupiedCells(sheet);
  const graph = nodeGraph(sheet, sparsity, cells);
  const ranks = new Map(narrowOrder(graph).map((node, rank) => [node, rank]));
  cells.nodes = cells.nodes.map((nodes) => nodes.map((node) => ranks.get(node)!));

  const weights = new Float32Array(sheet.vertexCount * 4);
  sheet.sources.forEach((source, vertex) => {
    for (let corner = 0; corner < 3; corner++)
      weights[vertex * 4 + corner] = sheet.lattice.weights[source * 3 + corner];
    weights[vertex * 4 + 3] = cells.ofVertex[vertex];
  });
  heap.upload(Slot.Weights, weights);
  projectBending(heap, sparsity, cells, layEnvelope(heap, graph, ranks));
  layCells(heap, sparsity, cells);
}
