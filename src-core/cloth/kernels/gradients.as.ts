// The three passes of one preconditioned conjugate-gradient iteration.
import { BLOCK, FAR_ENTRY, Slot } from './layout';
import { cellVertex, firstCell, firstVertex } from './chunks.as';
import { cellNodes } from './coarse.as';
import {
  add,
  address,
  at,
  combine,
  mul,
  put,
  report,
  setting,
  splat,
  sub,
  transform,
  xxx,
  yyy,
  zero,
  zzz,
} from './vector.as';

/** Moves along the direction by the gain, restricts the new residual to the cells, and reports r' D^-1 r. */
export function descend(chunk: i32): void {
  const corrections = address(Slot.Correction),
    residuals = address(Slot.Residual);
  const directions = address(Slot.Direction),
    products = address(Slot.Product);
  const allWeights = address(Slot.Weights),
    inverses = address(Slot.Inverse);
  const starting = setting(Slot.Gain) === 0;
  const gain = splat(setting(Slot.Gain));
  let product = zero();
  for (let cell = firstCell(chunk); cell < firstCell(chunk + 1); cell++) {
    let first = zero(),
      second = zero(),
      third = zero();
    const end = cellVertex(cell + 1);
    for (let vertex = cellVertex(cell); vertex < end; vertex++) {
      let residual = at(residuals, vertex);
      if (starting) {
        put(corrections, vertex, zero());
        put(directions, vertex, zero());
      } else {
        put(corrections, vertex, add(at(corrections, vertex), mul(at(directions, vertex), gain)));
        residual = sub(residual, mul(at(products, vertex), gain));
        put(residuals, vertex, residual);
      }
      product = add(product, mul(residual, transform(inverses + vertex * BLOCK, residual)));
      const weights = at(allWeights, vertex);
      first = add(first, mul(residual, xxx(weights)));
      second = add(second, mul(residual, yyy(weights)));
      third = add(third, mul(residual, zzz(weights)));
    }
    put(address(Slot.CellResiduals), cell * 3, first);
    put(address(Slot.CellResiduals), cell * 3 + 1, second);
    put(address(Slot.CellResiduals), cell * 3 + 2, third);
  }
  report(chunk, product);
}

/** The next direction: the preconditioned residual, plus the last direction times the gain. */
export function turn(chunk: i32): void {
  const residuals = address(Slot.Residual),
    directions = address(Slot.Direction);
  const allWeights = address(Slot.Weights),
    inverses = address(Slot.Inverse);
  const values = address(Slot.NodeValues);
  const gain = splat(setting(Slot.Gain));
  for (let cell = firstCell(chunk); cell < firstCell(chunk + 1); cell++) {
    const nodes = cellNodes(cell);
    const first = at(values, load<i32>(nodes)),
      second = at(values, load<i32>(nodes, 4)),
      third = at(values, load<i32>(nodes, 8));
    const end = cellVertex(cell + 1);
    for (let vertex = cellVertex(cell); vertex < end; vertex++) {
      const fine = transform(inverses + vertex * BLOCK, at(residuals, vertex));
      const coarse = combine(first, second, third, at(allWeights, vertex));
      put(directions, vertex, add(add(fine, coarse), mul(at(directions, vertex), gain)));
    }
  }
}

/** The product A p without the links; reports p' A p. */
export function multiply(chunk: i32): void {
  const directions = address(Slot.Direction),
    products = address(Slot.Product),
    rowSums = address(Slot.RowSum);
  const nearStarts = address(Slot.NearStart),
    columns = address(Slot.NearColumns);
  const farStarts = address(Slot.FarStart),
    farEntries = address(Slot.FarEntries);
  const first = firstVertex(chunk),
    end = firstVertex(chunk + 1);
  let column = columns + load<i32>(nearStarts + first * 4) * 4;
  let block = address(Slot.NearBlocks) + load<i32>(nearStarts + first * 4) * BLOCK;
  let far = farEntries + load<i32>(farStarts + first * 4) * FAR_ENTRY;
  let curvature = zero();
  for (let vertex = first; vertex < end; vertex++) {
    const own = at(directions, vertex);
    let product = transform(rowSums + vertex * BLOCK, own);
    const columnEnd = columns + load<i32>(nearStarts + vertex * 4, 4) * 4;
    for (; column < columnEnd; column += 4, block += BLOCK) {
      product = add(product, transform(block, sub(v128.load(directions + load<usize>(column)), own)));
    }
    // Rows are padded to a multiple of four entries.
    const farEnd = farEntries + load<i32>(farStarts + vertex * 4, 4) * FAR_ENTRY;
    for (; far < farEnd; far += 4 * FAR_ENTRY) {
      const a = mul(sub(v128.load(directions + load<usize>(far)), own), v128.load32_splat(far, 4));
      const b = mul(sub(v128.load(directions + load<usize>(far, 8)), own), v128.load32_splat(far, 12));
      const c = mul(sub(v128.load(directions + load<usize>(far, 16)), own), v128.load32_splat(far, 20));
      const d = mul(sub(v128.load(directions + load<usize>(far, 24)), own), v128.load32_splat(far, 28));
      product = add(product, add(add(a, b), add(c, d)));
    }
    put(products, vertex, product);
    curvature = add(curvature, mul(product, own));
  }
  report(chunk, curvature);
}
