// The passes of preconditioned conjugate gradients.
import { BLOCK, FAR_ENTRY, Slot } from './layout';
import { cellVertex, firstCell, firstVertex } from './chunks.as';
import { cellNodes } from './coarse.as';
import {
  add,
  address,
  at,
  combine,
  count,
  mul,
  put,
  report,
  setting,
  splat,
  storeBlock,
  sub,
  sums,
  transform,
  www,
  xxx,
  yyy,
  zero,
  zzz,
} from './vector.as';

/** Begins a solve: restricts the residual to the cells, and clears the rest. */
export function restrict(chunk: i32): void {
  const residuals = address(Slot.Residual),
    allWeights = address(Slot.Weights);
  for (let cell = firstCell(chunk); cell < firstCell(chunk + 1); cell++) {
    let first = zero(),
      second = zero(),
      third = zero();
    const end = cellVertex(cell + 1);
    for (let vertex = cellVertex(cell); vertex < end; vertex++) {
      const residual = at(residuals, vertex),
        weights = at(allWeights, vertex);
      first = add(first, mul(residual, xxx(weights)));
      second = add(second, mul(residual, yyy(weights)));
      third = add(third, mul(residual, zzz(weights)));
      put(address(Slot.Correction), vertex, zero());
      put(address(Slot.Direction), vertex, zero());
      put(address(Slot.Product), vertex, zero());
    }
    storeBlock(address(Slot.CellResiduals) + cell * BLOCK, first, second, third);
    storeBlock(address(Slot.CellProducts) + cell * BLOCK, zero(), zero(), zero());
  }
}

/** Moves along the direction by the gain, leaves D^-1 r in place of the product, and reports r' D^-1 r. */
export function descend(chunk: i32): void {
  const corrections = address(Slot.Correction),
    residuals = address(Slot.Residual);
  const directions = address(Slot.Direction),
    products = address(Slot.Product),
    inverses = address(Slot.Inverse);
  const gain = splat(setting(Slot.Gain));
  const end = firstVertex(chunk + 1);
  let product = zero();
  for (let vertex = firstVertex(chunk); vertex < end; vertex++) {
    put(corrections, vertex, add(at(corrections, vertex), mul(at(directions, vertex), gain)));
    const residual = sub(at(residuals, vertex), mul(at(products, vertex), gain));
    const scaled = transform(inverses + vertex * BLOCK, residual);
    put(residuals, vertex, residual);
    put(products, vertex, scaled);
    product = add(product, mul(residual, scaled));
  }
  report(chunk + 1, product);
}

/** The next direction: the preconditioned residual, plus the last direction times the gain. */
export function turn(chunk: i32): void {
  const scaled = address(Slot.Product),
    directions = address(Slot.Direction),
    allWeights = address(Slot.Weights);
  const values = address(Slot.NodeValues);
  const gain = splat(setting(Slot.Gain));
  for (let cell = firstCell(chunk); cell < firstCell(chunk + 1); cell++) {
    const nodes = cellNodes(cell);
    const first = at(values, load<i32>(nodes)),
      second = at(values, load<i32>(nodes, 4)),
      third = at(values, load<i32>(nodes, 8));
    const end = cellVertex(cell + 1);
    for (let vertex = cellVertex(cell); vertex < end; vertex++) {
      const fine = at(scaled, vertex);
      const coarse = combine(first, second, third, at(allWeights, vertex));
      put(directions, vertex, add(add(fine, coarse), mul(at(directions, vertex), gain)));
    }
  }
}

/** The product A p, also restricted to the cells; reports p' A p. */
export function multiply(chunk: i32): void {
  const directions = address(Slot.Direction),
    products = address(Slot.Product),
    rowSums = address(Slot.RowSum);
  const nearStarts = address(Slot.NearStart),
    columns = address(Slot.NearColumns);
  const farStarts = address(Slot.FarStart),
    farEntries = address(Slot.FarEntries);
  const linked = count(Slot.LinkCount) > 0 ? address(Slot.LinkProduct) : 0,
    allWeights = address(Slot.Weights);
  let vertex = firstVertex(chunk);
  let column = columns + load<i32>(nearStarts + vertex * 4) * 4;
  let block = address(Slot.NearBlocks) + load<i32>(nearStarts + vertex * 4) * BLOCK;
  let far = farEntries + load<i32>(farStarts + vertex * 4) * FAR_ENTRY;
  let curvature = zero();
  for (let cell = firstCell(chunk); cell < firstCell(chunk + 1); cell++) {
    let first = zero(),
      second = zero(),
      third = zero();
    for (const end = cellVertex(cell + 1); vertex < end; vertex++) {
      const own = at(directions, vertex);
      const rowSum = rowSums + vertex * BLOCK;
      let termsX = mul(v128.load(rowSum), own),
        termsY = mul(v128.load(rowSum, 16), own),
        termsZ = mul(v128.load(rowSum, 32), own);
      const columnEnd = columns + load<i32>(nearStarts + vertex * 4, 4) * 4;
      for (; column < columnEnd; column += 4, block += BLOCK) {
        const difference = sub(v128.load(load<usize>(column)), own);
        termsX = add(termsX, mul(v128.load(block), difference));
        termsY = add(termsY, mul(v128.load(block, 16), difference));
        termsZ = add(termsZ, mul(v128.load(block, 32), difference));
      }
      let product = sums(termsX, termsY, termsZ, zero());
      if (linked) {
        product = add(product, at(linked, vertex));
        put(linked, vertex, zero());
      }
      // Rows are padded to a multiple of four entries.
      const farEnd = farEntries + load<i32>(farStarts + vertex * 4, 4) * FAR_ENTRY;
      for (; far < farEnd; far += 4 * FAR_ENTRY) {
        const front = v128.load(far),
          back = v128.load(far, 16);
        const a = mul(sub(v128.load(load<usize>(far)), own), yyy(front));
        const b = mul(sub(v128.load(load<usize>(far, 8)), own), www(front));
        const c = mul(sub(v128.load(load<usize>(far, 16)), own), yyy(back));
        const d = mul(sub(v128.load(load<usize>(far, 24)), own), www(back));
        product = add(product, add(add(a, b), add(c, d)));
      }
      put(products, vertex, product);
      curvature = add(curvature, mul(product, own));
      const weights = at(allWeights, vertex);
      first = add(first, mul(product, xxx(weights)));
      second = add(second, mul(product, yyy(weights)));
      third = add(third, mul(product, zzz(weights)));
    }
    storeBlock(address(Slot.CellProducts) + cell * BLOCK, first, second, third);
  }
  report(chunk, curvature);
}
