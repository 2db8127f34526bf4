// Strain and stress of each triangle in its pattern's weft (u) and warp (v) axes: the Saint Venant-Kirchhoff
// element with measured strain-stress curves of Volino, Magnenat-Thalmann and Faure 2009.
import { CHUNK, MATERIAL_TABLES, Slot, STRESS, TABLE, TABLE_INTERVALS, TRIANGLE, VECTOR } from './layout';
import { chunkEnd } from './chunks.as';
import {
  add,
  address,
  at,
  clamp,
  cross,
  dot,
  least,
  loadSplat,
  most,
  mul,
  report,
  scale,
  setting,
  settingVector,
  splat,
  sub,
  unit,
  xxx,
  yyy,
  zzz,
} from './vector.as';

/** Of a flat plate, face on. */
const DRAG_COEFFICIENT: f32 = 1.2;
/** Below about this speed in m/s, drag is viscous and not quadratic. */
const VISCOUS_SPEED: f32 = 0.1;

/**
 * Lag damps whatever the matrix is too stiff for. Fast triangles need that, but it would make slow folds creep for
 * many seconds, so it falls to this share for a triangle that turns by much less than this in a step.
 */
const LEAST_LAG: f32 = 0.1;
const FAST_TURN: f32 = 0.03;

function interval(table: usize, strain: f32): usize {
  const step = <i32>least(sqrt<f32>(abs<f32>(strain)) * <f32>TABLE_INTERVALS, <f32>(TABLE_INTERVALS - 1));
  return table + (strain < 0 ? TABLE_INTERVALS + step : step) * VECTOR;
}

function stressAt(entry: usize, strain: f32): f32 {
  return load<f32>(entry, 4) + load<f32>(entry, 8) * (strain - load<f32>(entry));
}

/** The true slope for a slow triangle, and for a fast one the stiffer value that keeps it from overshooting. */
function stiffnessAt(entry: usize, haste: f32): f32 {
  return load<f32>(entry, 8) + haste * (load<f32>(entry, 12) - load<f32>(entry, 8));
}

/** Writes each triangle's thread directions, stresses, stiffnesses and air drag; reports the largest strain. */
export function stressTriangles(chunk: i32): void {
  const positions = address(Slot.Position);
  const starts = address(Slot.Start);
  const mostLag = setting(Slot.Lag);
  const velocities = address(Slot.Velocity);
  const wind = settingVector(Slot.WindX);
  const air = (setting(Slot.AirDensity) * DRAG_COEFFICIENT) / 6;
  const end = chunkEnd(chunk, Slot.TriangleCount);
  let triangle = address(Slot.Triangles) + chunk * CHUNK * TRIANGLE;
  let result = address(Slot.Stresses) + chunk * CHUNK * STRESS;
  let largest: f32 = 0;
  for (let index = chunk * CHUNK; index < end; index++, triangle += TRIANGLE, result += STRESS) {
    const a = load<i32>(triangle),
      b = load<i32>(triangle, 4),
      c = load<i32>(triangle, 8);
    const material = load<usize>(triangle, 12);
    const area = load<f32>(triangle, 32);
    const nowB = sub(at(positions, b), at(positions, a)),
      nowC = sub(at(positions, c), at(positions, a));
    const moveB = sub(nowB, sub(at(starts, b), at(starts, a)));
    const moveC = sub(nowC, sub(at(starts, c), at(starts, a)));
    const turn = sqrt<f32>((dot(moveB, moveB) + dot(moveC, moveC)) / area);
    const haste = clamp(turn / FAST_TURN, LEAST_LAG, 1);
    const lag = splat(mostLag * haste);
    const changeB = mul(moveB, lag);
    const changeC = mul(moveC, lag);
    const toB = sub(nowB, changeB),
      toC = sub(nowC, changeC);
    const weftChange = add(mul(changeB, loadSplat(triangle + 16)), mul(changeC, loadSplat(triangle + 24)));
    const warpChange = add(mul(changeB, loadSplat(triangle + 20)), mul(changeC, loadSplat(triangle + 28)));
    const weft = add(mul(toB, loadSplat(triangle + 16)), mul(toC, loadSplat(triangle + 24)));
    const warp = add(mul(toB, loadSplat(triangle + 20)), mul(toC, loadSplat(triangle + 28)));
    // Green strain E = (F'F - I) / 2, with the shear doubled.
    const weftStrain = (dot(weft, weft) - 1) * <f32>0.5;
    const warpStrain = (dot(warp, warp) - 1) * <f32>0.5;
    const shearStrain = dot(weft, warp);
    largest = most(largest, most(weftStrain, warpStrain));

    const warpEntry = interval(material + MATERIAL_TABLES, warpStrain);
    const weftEntry = interval(material + MATERIAL_TABLES + TABLE, weftStrain);
    const shearEntry = interval(material + MATERIAL_TABLES + 2 * TABLE, shearStrain);
    const coupling = load<f32>(material, 12);
    const weftStress = stressAt(weftEntry, weftStrain) + coupling * warpStrain;
    const warpStress = stressAt(warpEntry, warpStrain) + coupling * weftStrain;
    const shearStress = stressAt(shearEntry, shearStrain);

    // The geometric stiffness takes the stress tensor's absolute value, sqrt(S S). Clamping compression
    // to zero would keep the matrix positive too, but lets a buckle overshoot and chatter.
    const determinant = abs<f32>(weftStress * warpStress - shearStress * shearStress);
    const shared = shearStress * shearStress + determinant;
    const weftSquare = weftStress * weftStress + shared;
    const warpSquare = warpStress * warpStress + shared;
    const root = area / sqrt<f32>(weftSquare + warpSquare + <f32>1e-20);

    const normal = unit(cross(weft, warp));
    const velocity = scale(add(add(at(velocities, a), at(velocities, b)), at(velocities, c)), <f32>1 / 3);
    const drag = air * area * (abs<f32>(dot(normal, sub(velocity, wind))) + VISCOUS_SPEED);

    const stiffness = scale(
      f32x4(
        stiffnessAt(weftEntry, haste),
        stiffnessAt(warpEntry, haste),
        stiffnessAt(shearEntry, haste),
        coupling,
      ),
      area,
    );
    const geometric = scale(f32x4(weftSquare, warpSquare, shearStress * (weftStress + warpStress), 0), root);

    // Carry the forces on, linearly, to the current positions.
    const weftGain = dot(weft, weftChange),
      warpGain = dot(warp, warpChange);
    const gains = f32x4(weftGain, warpGain, dot(weft, warpChange) + dot(warp, weftChange), 0);
    const stress = add(
      scale(f32x4(weftStress + coupling * warpGain, warpStress + coupling * weftGain, shearStress, 0), area),
      mul(stiffness, gains),
    );
    const onWeft = add(mul(weft, xxx(stress)), mul(warp, zzz(stress)));
    const onWarp = add(mul(warp, yyy(stress)), mul(weft, zzz(stress)));

    v128.store(result, weft);
    v128.store(result, warp, 16);
    v128.store(
      result,
      add(onWeft, add(mul(weftChange, xxx(geometric)), mul(warpChange, zzz(geometric)))),
      32,
    );
    v128.store(
      result,
      add(onWarp, add(mul(warpChange, yyy(geometric)), mul(weftChange, zzz(geometric)))),
      48,
    );
    v128.store(result, stiffness, 64);
    v128.store(result, geometric, 80);
    v128.store(result, scale(normal, sqrt<f32>(drag)), 96);
  }
  report(chunk, f32x4(largest, 0, 0, 0));
}
