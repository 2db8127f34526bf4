// The push and the friction of each point's planes, and the limit past which no step may take it.
import {
  CHUNK,
  POINT,
  POINT_CARRY,
  POINT_GRIP,
  POINT_PLANE,
  POINT_SECOND_APPROACH,
  POINT_SECOND_DISTANCE,
  POINT_SECOND_NORMAL,
  POINT_SLIP,
  POINT_STIFFNESS,
  POINT_THICKNESS,
  RESPONSE,
  Slot,
  VECTOR,
  VERTEX,
} from './layout';
import { chunkEnd } from './chunks.as';
import {
  CONTACT_STIFFNESS,
  CUSHION,
  cushionAt,
  linearPressure,
  pivotDepth,
  pressureAt,
  slopeAt,
} from './penalty.as';
import {
  add,
  addBlock,
  address,
  addTo,
  alongX,
  alongY,
  alongZ,
  count,
  dot,
  least,
  length,
  most,
  mul,
  report,
  scale,
  storeBlock,
  sub,
  xxx,
  xyz,
  yyy,
  zero,
  zzz,
} from './vector.as';
import { firstGap, NO_PLANE, pointIn, secondGap } from './planes.as';

/** How far cloth that is inside a collider is brought out in one step. */
const RECOVERY: f32 = 0.002;
/** No step takes a point closer to a surface than this share of its thickness. */
const HARD_LIMIT: f32 = 0.2;

/** The first point from `index` on whose byte is set in `flags`, or one past `end`. Few are, so it looks at sixteen at once. */
function nextFlagged(flags: Slot, index: i32, end: i32): i32 {
  for (; index < end; index += 16) {
    const set = i8x16.bitmask(i8x16.neg(v128.load(address(flags) + index)));
    if (set !== 0) return index + ctz(set);
  }
  return end;
}

function addOuterProduct(block: usize, normal: v128, factor: f32): void {
  const scaled = scale(normal, factor);
  addBlock(block, mul(scaled, xxx(normal)), mul(scaled, yyy(normal)), mul(scaled, zzz(normal)));
}

/** Adds one plane's push to a response. Returns the pivot depth, or -1 if the plane is not touched. */
function pressAgainst(
  response: usize,
  normal: v128,
  gapBefore: f32,
  gapNow: f32,
  thickness: f32,
  stiffness: f32,
): f32 {
  if (gapBefore >= thickness && gapNow >= thickness) {
    const cushion = stiffness * cushionAt(thickness - gapBefore);
    addOuterProduct(response, normal, cushion);
    addTo(response + 48, scale(normal, cushion * (gapBefore - gapNow)));
    return -1;
  }
  const forgiven = most(-gapBefore - RECOVERY, 0);
  const now = thickness - gapNow - forgiven;
  const pivot = pivotDepth(thickness - gapBefore, now, thickness, count(Slot.NewtonIteration) === 0);
  addOuterProduct(response, normal, stiffness * slopeAt(pivot));
  addTo(response + 48, scale(normal, stiffness * linearPressure(pivot, now)));
  return pivot;
}

/** How far the point has slid from where it sticks. */
function slipOf(point: usize, move: v128): v128 {
  const normal = xyz(v128.load(point, POINT_PLANE));
  const slip = add(xyz(v128.load(point, POINT_SLIP)), sub(move, v128.load(point, POINT_CARRY)));
  return sub(slip, scale(normal, dot(normal, slip)));
}

export function respondToColliders(chunk: i32): void {
  const starts = address(Slot.Start),
    positions = address(Slot.Position);
  const end = chunkEnd(chunk, Slot.PointCount);
  for (let index = chunk * CHUNK; index < end; index += 16)
    v128.store(address(Slot.PointActive) + index, zero());
  for (let index = chunk * CHUNK; (index = nextFlagged(Slot.PointAwake, index, end)) < end; index++) {
    const point = address(Slot.Points) + index * POINT;
    const start = pointIn(starts, point),
      position = pointIn(positions, point);
    const thickness = load<f32>(point, POINT_THICKNESS);
    const normal = xyz(v128.load(point, POINT_PLANE));
    const gapBefore = firstGap(point, start);
    const gapNow = firstGap(point, sub(position, v128.load(point, POINT_CARRY)));
    const inCrease = load<f32>(point, POINT_SECOND_DISTANCE) !== NO_PLANE;
    const touching = inCrease || least(gapBefore - CUSHION, gapNow) < thickness;
    store<u8>(address(Slot.PointActive) + index, touching);
    if (!touching) continue;

    const response = address(Slot.PointResponses) + index * RESPONSE;
    const stiffness = load<f32>(point, POINT_STIFFNESS) * CONTACT_STIFFNESS;
    storeBlock(response, zero(), zero(), zero());
    v128.store(response, zero(), 48);
    const pivot = pressAgainst(response, normal, gapBefore, gapNow, thickness, stiffness);
    if (inCrease) {
      const secondNow = secondGap(point, position) - load<f32>(point, POINT_SECOND_APPROACH);
      pressAgainst(
        response,
        v128.load(point, POINT_SECOND_NORMAL),
        secondGap(point, start),
        secondNow,
        thickness,
        stiffness,
      );
    }

    // Coulomb friction as a spring that gives way at the limit, under the last step's normal force.
    // Cloth that is inside the surface, or pinched in a crease, must be free to slide out.
    const material = load<usize>(address(Slot.Vertices) + load<i32>(point) * VERTEX, 12);
    const depth = least(pivot, thickness - gapBefore);
    const pinched = inCrease && dot(normal, v128.load(point, POINT_SECOND_NORMAL)) < -0.5;
    let give: f32 = 0;
    if (depth > 0 && gapBefore > 0 && !pinched) {
      give = (load<f32>(material) * load<f32>(point, POINT_GRIP) * pressureAt(depth)) / slopeAt(depth);
      const slip = slipOf(point, sub(position, start));
      const hold = stiffness * slopeAt(depth) * least(1, give / (length(slip) + <f32>1e-12));
      addBlock(response, alongX(hold), alongY(hold), alongZ(hold));
      addOuterProduct(response, normal, -hold);
      addTo(response + 48, scale(slip, -hold));
    }
    store<f32>(point, give, POINT_SLIP + 12);
  }
}

/** How far the step takes a point past the hard limit of its first or second plane. */
function excess(gapBefore: f32, gapNow: f32, point: usize): f32 {
  return least(gapBefore, HARD_LIMIT * load<f32>(point, POINT_THICKNESS)) - gapNow;
}

function firstExcess(point: usize, start: v128, position: v128): f32 {
  return excess(firstGap(point, start), firstGap(point, sub(position, v128.load(point, POINT_CARRY))), point);
}

function secondExcess(point: usize, start: v128, position: v128): f32 {
  if (load<f32>(point, POINT_SECOND_DISTANCE) === NO_PLANE) return 0;
  return excess(
    secondGap(point, start),
    secondGap(point, position) - load<f32>(point, POINT_SECOND_APPROACH),
    point,
  );
}

/** Reports the largest excess. */
export function measureExcess(chunk: i32): void {
  const starts = address(Slot.Start),
    positions = address(Slot.Position);
  const end = chunkEnd(chunk, Slot.PointCount);
  let largest: f32 = 0;
  for (let index = chunk * CHUNK; (index = nextFlagged(Slot.PointAwake, index, end)) < end; index++) {
    const point = address(Slot.Points) + index * POINT;
    const start = pointIn(starts, point),
      position = pointIn(positions, point);
    largest = most(largest, most(firstExcess(point, start, position), secondExcess(point, start, position)));
  }
  report(chunk, alongX(largest));
}

function pushPoint(point: usize, push: v128): void {
  addTo(address(Slot.Position) + load<i32>(point) * VECTOR, push);
  if (load<i32>(point) !== load<i32>(point, 4))
    addTo(address(Slot.Position) + load<i32>(point, 4) * VECTOR, push);
}

/** Moves points back to the hard limit. Edges share vertices, so one thread does it. */
export function holdOutsideColliders(): void {
  const starts = address(Slot.Start),
    positions = address(Slot.Position);
  const end = count(Slot.PointCount);
  for (let index = 0; (index = nextFlagged(Slot.PointAwake, index, end)) < end; index++) {
    const point = address(Slot.Points) + index * POINT;
    const start = pointIn(starts, point);
    for (let round = 0; round < 4; round++) {
      const second = secondExcess(point, start, pointIn(positions, point));
      if (second > 0) pushPoint(point, scale(v128.load(point, POINT_SECOND_NORMAL), second));
      const first = firstExcess(point, start, pointIn(positions, point));
      if (first <= 0) break;
      pushPoint(point, scale(xyz(v128.load(point, POINT_PLANE)), first));
    }
  }
}

/** Lets each friction spring give way by what the step has stretched it beyond its limit. */
export function slidePoints(chunk: i32): void {
  const starts = address(Slot.Start),
    positions = address(Slot.Position);
  const end = chunkEnd(chunk, Slot.PointCount);
  for (let index = chunk * CHUNK; (index = nextFlagged(Slot.PointActive, index, end)) < end; index++) {
    const point = address(Slot.Points) + index * POINT;
    const slip = slipOf(point, sub(pointIn(positions, point), pointIn(starts, point)));
    v128.store(
      point,
      scale(slip, least(1, load<f32>(point, POINT_SLIP + 12) / (length(slip) + <f32>1e-12))),
      POINT_SLIP,
    );
  }
}
