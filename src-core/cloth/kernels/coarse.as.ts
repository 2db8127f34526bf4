// The preconditioner: inverse diagonal blocks, plus the Galerkin matrix P' A P on a coarse lattice, which
// is factored as L D L' in envelope form. The lattice carries forces across a garment in one iteration.
import { BLOCK, CELL, FAR_ENTRY, LINK, NEAR_ENTRY, NODE, Slot, VECTOR } from './layout';
import { cellVertex, firstCell } from './chunks.as';
import { addLinkStiffness, linkVertex, linkWeight } from './links.as';
import {
  add,
  addBlock,
  address,
  addScaledBlock,
  addTo,
  alongX,
  alongY,
  alongZ,
  at,
  firstHalves,
  firstLanes,
  secondHalves,
  secondLanes,
  sums,
  combine,
  count,
  dot,
  fromColumns,
  invertBlock,
  loadSplat,
  mul,
  put,
  report,
  scratch,
  setting,
  splat,
  storeBlock,
  sub,
  transform,
  xxx,
  yyy,
  zero,
  zzz,
} from './vector.as';

/** Nodes that barely touch a panel make the matrix singular; this share of the trace keeps it definite. */
const REGULARISATION: f32 = 1e-5;

export function cellNodes(cell: i32): usize {
  return load<usize>(address(Slot.Cells) + cell * CELL, 8);
}
function firstColumn(node: i32): i32 {
  return load<i32>(address(Slot.Nodes) + node * NODE);
}
function envelopeIndex(row: i32, column: i32): i32 {
  return load<i32>(address(Slot.Nodes) + row * NODE, 4) + column;
}
function envelopeBlock(row: i32, column: i32): usize {
  return address(Slot.Envelope) + envelopeIndex(row, column) * BLOCK;
}

/** Adds a block for each of the cell's own three nodes, in the column that starts at `blocks`. */
function addColumn(blocks: usize, first: v128, second: v128, third: v128, weights: v128): void {
  addScaledBlock(blocks, first, second, third, xxx(weights));
  addScaledBlock(blocks + BLOCK, first, second, third, yyy(weights));
  addScaledBlock(blocks + 2 * BLOCK, first, second, third, zzz(weights));
}

/** Adds a block of a row, times its column's weights, to the row's sums for the three nodes at `places`. */
function addEntry(totals: usize, places: u32, first: v128, second: v128, third: v128, weights: v128): void {
  addScaledBlock(totals + (places & 255) * BLOCK, first, second, third, xxx(weights));
  addScaledBlock(totals + ((places >> 8) & 255) * BLOCK, first, second, third, yyy(weights));
  addScaledBlock(totals + (places >> 16) * BLOCK, first, second, third, zzz(weights));
}

/** Shares a row's sums out to the cell's own nodes, and clears them. `reached` has a bit for each place modulo 32. */
function spreadRow(totals: usize, blocks: usize, size: i32, reached: i32, weights: v128): void {
  for (; reached !== 0; reached &= reached - 1) {
    for (let place = ctz(reached); place < size; place += 32) {
      const sum = totals + place * BLOCK;
      addColumn(blocks + place * 3 * BLOCK, v128.load(sum), v128.load(sum, 16), v128.load(sum, 32), weights);
      storeBlock(sum, zero(), zero(), zero());
    }
  }
}

/**
 * Inverts the chunk's diagonal blocks, and projects its rows onto each cell's own list of nodes. The matrix is
 * symmetric, so only what lies left of the diagonal is projected, with half of that.
 */
export function projectRows(chunk: i32): void {
  const allWeights = address(Slot.Weights);
  for (let cell = firstCell(chunk); cell < firstCell(chunk + 1); cell++) {
    const record = address(Slot.Cells) + cell * CELL;
    const blocks = load<usize>(record, 12);
    const size = load<i32>(record, 4);
    const totals = blocks + size * 3 * BLOCK;
    for (let block = blocks; block < totals + size * BLOCK; block += BLOCK)
      storeBlock(block, zero(), zero(), zero());
    const end = cellVertex(cell + 1);
    for (let vertex = cellVertex(cell); vertex < end; vertex++) {
      const weights = at(allWeights, vertex);
      const rowSum = address(Slot.RowSum) + vertex * BLOCK;
      let diagonalX = v128.load(rowSum),
        diagonalY = v128.load(rowSum, 16),
        diagonalZ = v128.load(rowSum, 32);
      let reached = 7;
      const columns = address(Slot.NearColumns),
        last = load<i32>(address(Slot.NearStart) + vertex * 4, 4);
      let near = load<i32>(address(Slot.NearStart) + vertex * 4);
      for (let block = address(Slot.NearBlocks) + near * BLOCK; near < last; near++, block += BLOCK) {
        const first = v128.load(block),
          second = v128.load(block, 16),
          third = v128.load(block, 32);
        diagonalX = sub(diagonalX, first);
        diagonalY = sub(diagonalY, second);
        diagonalZ = sub(diagonalZ, third);
        const neighbourWeights = fromColumns(Slot.Weights) + load<usize>(columns + near * 4);
        if (neighbourWeights > allWeights + vertex * VECTOR) continue;
        const places = load<u32>(address(Slot.NearEntries) + near * NEAR_ENTRY, 4);
        addEntry(totals, places, first, second, third, v128.load(neighbourWeights));
        reached |= (1 << places) | (1 << (places >> 8)) | (1 << (places >> 16));
      }
      addEntry(totals, 0x020100, diagonalX, diagonalY, diagonalZ, mul(weights, splat(0.5)));
      spreadRow(totals, blocks, size, reached, weights);

      let bending: f32 = 0;
      const farStart = address(Slot.FarStart) + vertex * 4;
      for (let far = load<i32>(farStart); far < load<i32>(farStart, 4); far++) {
        bending -= load<f32>(address(Slot.FarEntries) + far * FAR_ENTRY, 4);
      }
      const links = address(Slot.LinkDiagonal) + vertex * BLOCK;
      invertBlock(
        address(Slot.Inverse) + vertex * BLOCK,
        add(add(diagonalX, v128.load(links)), alongX(bending)),
        add(add(diagonalY, v128.load(links, 16)), alongY(bending)),
        add(add(diagonalZ, v128.load(links, 32)), alongZ(bending)),
      );
    }
  }
}

/** Projects the link's ends from `first` to before `end`. False, with nothing added, if they lie too far apart. */
function projectLink(link: usize, first: i32, end: i32): bool {
  const nodes = scratch,
    shares = scratch + 64;
  let size = 0;
  let lowest = i32.MAX_VALUE;
  for (let side = first; side < end; side++) {
    const weight = linkWeight(link, side);
    if (weight === 0) continue;
    const weights = address(Slot.Weights) + linkVertex(link, side) * VECTOR;
    const ownNodes = cellNodes(<i32>load<f32>(weights, 12));
    for (let corner = 0; corner < 3; corner++) {
      const node = load<i32>(ownNodes + corner * 4);
      let place = 0;
      while (place < size && load<i32>(nodes + place * 4) !== node) place++;
      if (place === size) {
        store<i32>(nodes + size * 4, node);
        store<f32>(shares + size++ * 4, 0);
        lowest = min(lowest, node);
      }
      store<f32>(
        shares + place * 4,
        load<f32>(shares + place * 4) + weight * load<f32>(weights + corner * 4),
      );
    }
  }
  for (let place = 0; place < size; place++)
    if (firstColumn(load<i32>(nodes + place * 4)) > lowest) return false;
  const stiffness = scratch + 128;
  storeBlock(stiffness, zero(), zero(), zero());
  addLinkStiffness(stiffness, link, 1);
  const columnX = v128.load(stiffness),
    columnY = v128.load(stiffness, 16),
    columnZ = v128.load(stiffness, 32);
  for (let row = 0; row < size; row++) {
    const rowNode = load<i32>(nodes + row * 4);
    for (let column = 0; column <= row; column++) {
      const columnNode = load<i32>(nodes + column * 4);
      const share = mul(loadSplat(shares + row * 4), loadSplat(shares + column * 4));
      addScaledBlock(
        envelopeBlock(max(rowNode, columnNode), min(rowNode, columnNode)),
        columnX,
        columnY,
        columnZ,
        share,
      );
    }
  }
  return true;
}

function storeTransposed(block: usize, first: v128, second: v128, third: v128): void {
  const near = firstHalves(first, second),
    far = firstHalves(third, zero());
  storeBlock(
    block,
    firstLanes(near, far),
    secondLanes(near, far),
    firstLanes(secondHalves(first, second), secondHalves(third, zero())),
  );
}

function addTransposed(block: usize, first: v128, second: v128, third: v128): void {
  storeTransposed(scratch, first, second, third);
  addBlock(block, v128.load(scratch), v128.load(scratch, 16), v128.load(scratch, 32));
}

function gatherCoarseMatrix(): void {
  const lastNode = count(Slot.NodeCount) - 1;
  const size = envelopeIndex(lastNode, lastNode) + 1;
  for (let index = 0; index < size; index++) {
    const bending = load<f32>(address(Slot.EnvelopeBending) + index * 4);
    storeBlock(address(Slot.Envelope) + index * BLOCK, alongX(bending), alongY(bending), alongZ(bending));
  }
  for (let cell = 0; cell < count(Slot.CellCount); cell++) {
    const record = address(Slot.Cells) + cell * CELL;
    const nodes = cellNodes(cell);
    let block = load<usize>(record, 12);
    for (let place = 0; place < load<i32>(record, 4); place++) {
      const column = load<i32>(nodes + place * 4);
      for (let corner = 0; corner < 3; corner++, block += BLOCK) {
        const row = load<i32>(nodes + corner * 4);
        const first = v128.load(block),
          second = v128.load(block, 16),
          third = v128.load(block, 32);
        if (row >= column) addTransposed(envelopeBlock(row, column), first, second, third);
        if (row <= column) addBlock(envelopeBlock(column, row), first, second, third);
      }
    }
  }
  const end = address(Slot.Links) + count(Slot.LinkCount) * LINK;
  for (let link = address(Slot.Links); link < end; link += LINK) {
    // A link that the envelope cannot hold counts as if each end were tied to the ground.
    if (!projectLink(link, 0, 4)) for (let side = 0; side < 4; side++) projectLink(link, side, side + 1);
  }
}

function factorRow(row: i32): usize {
  return address(Slot.Factor) + envelopeIndex(row, firstColumn(row)) * BLOCK;
}

/** Leaves L D in the envelope, L in the factor, and the inverse of D in the nodes. */
export function factorCoarseMatrix(): void {
  gatherCoarseMatrix();
  for (let row = 0; row < count(Slot.NodeCount); row++) {
    const diagonal = envelopeBlock(row, row);
    const floor = REGULARISATION * (load<f32>(diagonal) + load<f32>(diagonal, 20) + load<f32>(diagonal, 40));
    for (let column = firstColumn(row); column <= row; column++) {
      const block = envelopeBlock(row, column),
        from = max(firstColumn(row), firstColumn(column));
      let first = v128.load(block),
        second = v128.load(block, 16),
        third = v128.load(block, 32);
      let right = address(Slot.Factor) + envelopeIndex(column, from) * BLOCK;
      for (let left = envelopeBlock(row, from); left < block; left += BLOCK, right += BLOCK) {
        const leftX = v128.load(left),
          leftY = v128.load(left, 16),
          leftZ = v128.load(left, 32);
        first = sub(first, combine(leftX, leftY, leftZ, v128.load(right)));
        second = sub(second, combine(leftX, leftY, leftZ, v128.load(right, 16)));
        third = sub(third, combine(leftX, leftY, leftZ, v128.load(right, 32)));
      }
      storeBlock(block, first, second, third);
      const inverse = address(Slot.NodeInverse) + column * BLOCK;
      if (column === row)
        invertBlock(
          inverse,
          add(first, alongX(floor)),
          add(second, alongY(floor)),
          add(third, alongZ(floor)),
        );
      else
        storeTransposed(
          address(Slot.Factor) + envelopeIndex(row, column) * BLOCK,
          transform(block, v128.load(inverse)),
          transform(block, v128.load(inverse, 16)),
          transform(block, v128.load(inverse, 32)),
        );
    }
  }
}

/** Moves the cells' residuals r on by the gain, leaves the answer z to them in the nodes, and reports r' z. */
export function solveCoarse(): void {
  const gain = splat(setting(Slot.Gain));
  const values = address(Slot.NodeValues);
  const nodeCount = count(Slot.NodeCount);
  for (let node = 0; node < nodeCount; node++) put(values, node, zero());
  for (let cell = 0; cell < count(Slot.CellCount); cell++) {
    const nodes = cellNodes(cell);
    for (let corner = 0; corner < 3; corner++) {
      const place = cell * 3 + corner;
      const residual = sub(
        at(address(Slot.CellResiduals), place),
        mul(at(address(Slot.CellProducts), place), gain),
      );
      put(address(Slot.CellResiduals), place, residual);
      addTo(values + load<i32>(nodes + corner * 4) * VECTOR, residual);
    }
  }
  for (let row = 0; row < nodeCount; row++) {
    const end = values + row * VECTOR;
    let block = factorRow(row);
    let termsX = zero(),
      termsY = zero(),
      termsZ = zero();
    for (let place = values + firstColumn(row) * VECTOR; place < end; place += VECTOR, block += BLOCK) {
      const known = v128.load(place);
      termsX = add(termsX, mul(v128.load(block), known));
      termsY = add(termsY, mul(v128.load(block, 16), known));
      termsZ = add(termsZ, mul(v128.load(block, 32), known));
    }
    v128.store(end, sub(v128.load(end), sums(termsX, termsY, termsZ, zero())));
  }
  let product: f32 = 0;
  for (let node = 0; node < nodeCount; node++) {
    const scaled = transform(address(Slot.NodeInverse) + node * BLOCK, at(values, node));
    product += dot(scaled, at(values, node));
    put(values, node, scaled);
  }
  for (let row = nodeCount - 1; row > 0; row--) {
    const end = values + row * VECTOR,
      known = v128.load(end);
    let block = factorRow(row);
    for (let place = values + firstColumn(row) * VECTOR; place < end; place += VECTOR, block += BLOCK)
      v128.store(place, sub(v128.load(place), transform(block, known)));
  }
  report(0, alongX(product));
}
