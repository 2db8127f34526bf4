// One backward Euler step, linearised at the current positions: (M / h^2 + K) dx = f - M (x - x0 - h v) / h^2.
// Each row gathers what acts on its vertex, so threads never write to the same place.
// The matrix is kept as (A p)_i = R_i p_i + sum_j A_ij (p_j - p_i), R_i being the row's sum: the elastic part
// then vanishes exactly for a translation, which single precision would otherwise drown in round-off.
import { BLOCK, CORNER, FAR_ENTRY, NEAR_ENTRY, RESPONSE, Slot, STRESS, VERTEX } from './layout';
import { firstVertex } from './chunks.as';
import {
  add,
  addBlock,
  address,
  addScaledBlock,
  alongX,
  alongY,
  alongZ,
  at,
  combine,
  fromColumns,
  length,
  loadSplat,
  mul,
  put,
  scale,
  setting,
  settingVector,
  splat,
  storeBlock,
  sub,
  xxx,
  yyy,
  zero,
  zzz,
} from './vector.as';

/**
 * Yarns rub on one another, so real cloth stops dead where an elastic sheet would sway on. This stands in for
 * that: a drag of about this many m/s2, which fades below the creep speed in m/s and so leaves statics exact.
 */
const HYSTERESIS: f32 = 0.04;
const CREEP_SPEED: f32 = 0.006;

/** Adds the stiffness between a corner and another of its triangle, whose derivatives lie at `other`. */
function addMembraneBlock(
  block: usize,
  other: usize,
  weft: v128,
  warp: v128,
  weftRate: v128,
  warpRate: v128,
  shearRate: v128,
  geometricWeft: f32,
  geometricWarp: f32,
): void {
  const u = loadSplat(other),
    v = loadSplat(other + 4);
  const byWeft = add(mul(weftRate, u), mul(shearRate, v));
  const byWarp = add(mul(warpRate, v), mul(shearRate, u));
  const geometric = geometricWeft * load<f32>(other) + geometricWarp * load<f32>(other, 4);
  addBlock(
    block,
    add(add(mul(weft, xxx(byWeft)), mul(warp, xxx(byWarp))), alongX(geometric)),
    add(add(mul(weft, yyy(byWeft)), mul(warp, yyy(byWarp))), alongY(geometric)),
    add(add(mul(weft, zzz(byWeft)), mul(warp, zzz(byWarp))), alongZ(geometric)),
  );
}

/** Adds the triangles around a vertex to its row, and returns their force. `air` is the relative wind. */
function gatherTriangles(vertex: i32, blocks: usize, rowSum: usize, air: v128, rate: f32): v128 {
  const stresses = address(Slot.Stresses);
  const starts = address(Slot.CornerStart) + vertex * 4;
  const end = address(Slot.Corners) + load<i32>(starts, 4) * CORNER;
  let force = zero();
  let dragX = zero(),
    dragY = zero(),
    dragZ = zero();
  for (let corner = address(Slot.Corners) + load<i32>(starts) * CORNER; corner < end; corner += CORNER) {
    const stress = stresses + load<i32>(corner, 24) * STRESS;
    const weft = v128.load(stress),
      warp = v128.load(stress, 16);
    const u = loadSplat(corner),
      v = loadSplat(corner + 4);
    // Gradients of the three strains with respect to this vertex.
    const weftGradient = mul(weft, u),
      warpGradient = mul(warp, v);
    const shearGradient = add(mul(warp, u), mul(weft, v));
    force = sub(force, add(mul(v128.load(stress, 32), u), mul(v128.load(stress, 48), v)));

    const coupling = loadSplat(stress + 76);
    const weftRate = add(mul(weftGradient, loadSplat(stress + 64)), mul(warpGradient, coupling));
    const warpRate = add(mul(warpGradient, loadSplat(stress + 68)), mul(weftGradient, coupling));
    const shearRate = mul(shearGradient, loadSplat(stress + 72));
    const geometricWeft =
      load<f32>(corner) * load<f32>(stress, 80) + load<f32>(corner, 4) * load<f32>(stress, 88);
    const geometricWarp =
      load<f32>(corner) * load<f32>(stress, 88) + load<f32>(corner, 4) * load<f32>(stress, 84);
    addMembraneBlock(
      blocks + <i32>load<u16>(corner, 28) * BLOCK,
      corner + 8,
      weft,
      warp,
      weftRate,
      warpRate,
      shearRate,
      geometricWeft,
      geometricWarp,
    );
    addMembraneBlock(
      blocks + <i32>load<u16>(corner, 30) * BLOCK,
      corner + 16,
      weft,
      warp,
      weftRate,
      warpRate,
      shearRate,
      geometricWeft,
      geometricWarp,
    );

    const drag = v128.load(stress, 96);
    dragX = add(dragX, mul(drag, xxx(drag)));
    dragY = add(dragY, mul(drag, yyy(drag)));
    dragZ = add(dragZ, mul(drag, zzz(drag)));
  }
  addScaledBlock(rowSum, dragX, dragY, dragZ, splat(rate));
  return add(force, combine(dragX, dragY, dragZ, air));
}

export function assembleRows(chunk: i32): void {
  const positions = address(Slot.Position),
    toPositions = fromColumns(Slot.Position);
  const active = address(Slot.PointActive);
  const responses = address(Slot.PointResponses);
  const rate = <f32>1 / setting(Slot.TimeStep);
  const gravity = settingVector(Slot.GravityX);
  const wind = settingVector(Slot.WindX);
  const end = firstVertex(chunk + 1);
  for (let vertex = firstVertex(chunk); vertex < end; vertex++) {
    const mass = load<f32>(address(Slot.Vertices) + vertex * VERTEX);
    const material = load<usize>(address(Slot.Vertices) + vertex * VERTEX, 12);
    const damping =
      load<f32>(material, 8) + HYSTERESIS / (length(at(address(Slot.Velocity), vertex)) + CREEP_SPEED);
    const position = at(positions, vertex);
    const velocity = scale(sub(position, at(address(Slot.Start), vertex)), rate);
    const acceleration = add(
      scale(sub(velocity, at(address(Slot.Velocity), vertex)), rate),
      scale(velocity, damping),
    );
    let force = scale(sub(scale(gravity, load<f32>(material, 4)), acceleration), mass);
    const inertia = mass * rate * (rate + damping);
    const rowSum = address(Slot.RowSum) + vertex * BLOCK;
    storeBlock(rowSum, alongX(inertia), alongY(inertia), alongZ(inertia));
    storeBlock(address(Slot.LinkDiagonal) + vertex * BLOCK, zero(), zero(), zero());

    if (load<u8>(active + vertex)) {
      const response = responses + vertex * RESPONSE;
      addBlock(rowSum, v128.load(response), v128.load(response, 16), v128.load(response, 32));
      force = add(force, v128.load(response, 48));
    }

    const first = load<i32>(address(Slot.NearStart) + vertex * 4);
    const last = load<i32>(address(Slot.NearStart) + vertex * 4, 4);
    for (let near = first; near < last; near++) {
      const entry = address(Slot.NearEntries) + near * NEAR_ENTRY;
      const block = address(Slot.NearBlocks) + near * BLOCK;
      const bending = load<f32>(entry, 8);
      const neighbour = v128.load(toPositions + load<usize>(address(Slot.NearColumns) + near * 4));
      force = sub(force, scale(sub(neighbour, position), bending));
      storeBlock(block, alongX(bending), alongY(bending), alongZ(bending));
      const point = load<i32>(entry);
      if (load<u8>(active + point)) {
        // A contact at the edge's middle, shared equally by its ends.
        const response = responses + point * RESPONSE;
        const columnX = v128.load(response),
          columnY = v128.load(response, 16),
          columnZ = v128.load(response, 32);
        addScaledBlock(block, columnX, columnY, columnZ, splat(0.25));
        addScaledBlock(rowSum, columnX, columnY, columnZ, splat(0.5));
        force = add(force, scale(v128.load(response, 48), 0.5));
      }
    }
    const farStart = address(Slot.FarStart) + vertex * 4;
    const farEnd = address(Slot.FarEntries) + load<i32>(farStart, 4) * FAR_ENTRY;
    for (
      let entry = address(Slot.FarEntries) + load<i32>(farStart) * FAR_ENTRY;
      entry < farEnd;
      entry += FAR_ENTRY
    ) {
      force = sub(
        force,
        mul(sub(v128.load(toPositions + load<usize>(entry)), position), loadSplat(entry + 4)),
      );
    }
    force = add(
      force,
      gatherTriangles(vertex, address(Slot.NearBlocks) + first * BLOCK, rowSum, sub(wind, velocity), rate),
    );
    put(address(Slot.Residual), vertex, force);
  }
}
