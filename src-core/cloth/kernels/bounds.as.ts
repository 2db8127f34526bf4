// Boxes and cones of normals, for the search of cloth against cloth. Triangles form clusters and clusters form groups.
// Boxes are kept for both ends of the movement, so cloth that falls as one piece costs no more than cloth at rest.
// Neighbouring clusters whose normals fit in one cone cannot touch (Volino and Magnenat Thalmann 1994).
import {
  BOUNDS,
  CLUSTER,
  CLUSTER_CONE,
  CLUSTER_END,
  CLUSTER_FIRST,
  CORNER,
  FACET,
  Fan,
  GROUP,
  GROUP_END,
  GROUP_FIRST,
  Slot,
  VERTEX,
} from './layout';
import { firstVertex } from './chunks.as';
import {
  add,
  address,
  at,
  cross,
  dot,
  least,
  lower,
  mul,
  scale,
  scratch,
  splat,
  sub,
  twoSums,
  unit,
  upper,
  w,
  withW,
  x,
  xxx,
  y,
  yyy,
  zero,
} from './vector.as';

/** Pairs are kept out to this multiple of their thickness, so the list outlasts small corrections. */
export const SEARCH_MARGIN: f32 = 1.3;
/** The cosine of the widest fan of normals, from side to side, that still counts as unfolded: 110 degrees. */
const UNFOLDED: f32 = -0.342;
/** The same for the normals around one vertex, from their mean. */
const FAN_COSINE: f32 = 0.4;

export function groupAt(group: i32): usize {
  return address(Slot.Groups) + group * GROUP;
}
export function thicknessOf(vertex: i32): f32 {
  return load<f32>(address(Slot.Vertices) + vertex * VERTEX, 8);
}
export function clusterAt(cluster: i32): usize {
  return address(Slot.Clusters) + cluster * CLUSTER;
}
export function facetBounds(facet: i32): usize {
  return address(Slot.FacetBounds) + facet * BOUNDS;
}
function normalsOf(triangle: i32): usize {
  return address(Slot.Normals) + triangle * 32;
}
function facetNormals(facet: i32): usize {
  return normalsOf(load<i32>(address(Slot.Facets) + facet * FACET, 12) >> 6);
}
export function fanOf(vertex: i32): i32 {
  return load<u8>(address(Slot.Fans) + vertex);
}

function storeBounds(bounds: usize, low: v128, high: v128, lowAhead: v128, highAhead: v128): void {
  v128.store(bounds, low);
  v128.store(bounds, high, 16);
  v128.store(bounds, lowAhead, 32);
  v128.store(bounds, highAhead, 48);
}

function enclose(bounds: usize, inner: usize): void {
  v128.store(bounds, lower(v128.load(bounds), v128.load(inner)));
  v128.store(bounds, upper(v128.load(bounds, 16), v128.load(inner, 16)), 16);
  v128.store(bounds, lower(v128.load(bounds, 32), v128.load(inner, 32)), 32);
  v128.store(bounds, upper(v128.load(bounds, 48), v128.load(inner, 48)), 48);
}

/** Lanes are set for the axes on which the same side separates two boxes at both ends, and so throughout. */
export function separating(low: v128, high: v128, lowAhead: v128, highAhead: v128, b: usize): v128 {
  return v128.or(
    v128.and(f32x4.lt(high, v128.load(b)), f32x4.lt(highAhead, v128.load(b, 32))),
    v128.and(f32x4.lt(v128.load(b, 16), low), f32x4.lt(v128.load(b, 48), lowAhead)),
  );
}

export function overlap(a: usize, b: usize): bool {
  return (
    i32x4.bitmask(separating(v128.load(a), v128.load(a, 16), v128.load(a, 32), v128.load(a, 48), b)) === 0
  );
}

/** The same test of curvature, for the few triangles around each vertex. */
export function surveyFans(chunk: i32): void {
  const end = firstVertex(chunk + 1);
  for (let vertex = firstVertex(chunk); vertex < end; vertex++) {
    if (fanOf(vertex) === Fan.SlitTip) continue;
    const first = address(Slot.Corners) + load<i32>(address(Slot.CornerStart) + vertex * 4) * CORNER;
    const last = address(Slot.Corners) + load<i32>(address(Slot.CornerStart) + vertex * 4, 4) * CORNER;
    let axis = zero();
    for (let place = first; place < last; place += CORNER) {
      const normals = normalsOf(load<i32>(place, 24));
      axis = add(axis, add(v128.load(normals), v128.load(normals, 16)));
    }
    // Unit vectors whose sum falls short of their number by less than this all lie within the cone.
    const flat = <f32>(<i32>(last - first) / (CORNER / 2)) - (1 - FAN_COSINE);
    if (dot(axis, axis) > flat * flat) {
      store<u8>(address(Slot.Fans) + vertex, Fan.Unfolded);
      continue;
    }
    axis = unit(axis);
    let cosines = splat(1);
    for (let place = first; place < last; place += CORNER)
      cosines = lower(cosines, cosinesOf(axis, normalsOf(load<i32>(place, 24))));
    store<u8>(
      address(Slot.Fans) + vertex,
      least(x(cosines), y(cosines)) > FAN_COSINE ? Fan.Unfolded : Fan.Folded,
    );
  }
}

/** Leaves a triangle's padded box at one end of the search, and gives its normal at twice its area. */
function boundTriangle(box: usize, positions: usize, facet: usize, padding: v128): v128 {
  const a = at(positions, load<i32>(facet)),
    b = at(positions, load<i32>(facet, 4)),
    c = at(positions, load<i32>(facet, 8));
  v128.store(box, sub(lower(lower(a, b), c), padding));
  v128.store(box, add(upper(upper(a, b), c), padding), 16);
  return cross(sub(b, a), sub(c, a));
}

function thicknessAt(corner: usize): v128 {
  return v128.load32_splat(address(Slot.Vertices) + load<i32>(corner) * VERTEX, 8);
}

/** The cosines of a triangle's two normals with an axis, in the first two lanes. */
function cosinesOf(axis: v128, normals: usize): v128 {
  return twoSums(mul(axis, v128.load(normals)), mul(axis, v128.load(normals, 16)));
}

/** In three short loops, so that the processor need not wait for each root. */
function boundCluster(cluster: usize): void {
  const first = load<i32>(cluster, CLUSTER_FIRST),
    size = load<i32>(cluster, CLUSTER_END) - first;
  const facets = address(Slot.Facets) + first * FACET,
    boxes = facetBounds(first);
  for (let index = 0; index < size; index++) {
    const facet = facets + index * FACET,
      box = boxes + index * BOUNDS;
    const thickest = upper(upper(thicknessAt(facet), thicknessAt(facet + 4)), thicknessAt(facet + 8));
    const padding = scale(thickest, SEARCH_MARGIN * <f32>0.5);
    v128.store(scratch + index * 32, boundTriangle(box, address(Slot.Start), facet, padding));
    v128.store(scratch + index * 32, boundTriangle(box + 32, address(Slot.Ahead), facet, padding), 16);
  }
  let axis = zero();
  let low = splat(1e9),
    high = splat(-1e9),
    lowAhead = low,
    highAhead = high;
  for (let index = 0; index < size; index++) {
    const normals = scratch + index * 32,
      box = boxes + index * BOUNDS;
    let now = v128.load(normals),
      then = v128.load(normals, 16);
    const inverses = f32x4.div(
      splat(1),
      f32x4.sqrt(add(twoSums(mul(now, now), mul(then, then)), splat(1e-30))),
    );
    now = mul(now, xxx(inverses));
    then = mul(then, yyy(inverses));
    v128.store(facetNormals(first + index), now);
    v128.store(facetNormals(first + index), then, 16);
    axis = add(axis, add(now, then));
    low = lower(low, v128.load(box));
    high = upper(high, v128.load(box, 16));
    lowAhead = lower(lowAhead, v128.load(box, 32));
    highAhead = upper(highAhead, v128.load(box, 48));
  }
  storeBounds(cluster, low, high, lowAhead, highAhead);
  axis = unit(axis);
  let cosines = splat(1);
  for (let index = 0; index < size; index++)
    cosines = lower(cosines, cosinesOf(axis, facetNormals(first + index)));
  v128.store(cluster, withW(axis, least(x(cosines), y(cosines))), CLUSTER_CONE);
}

export function boundGroup(index: i32): void {
  const group = groupAt(index);
  storeBounds(group, splat(1e9), splat(-1e9), splat(1e9), splat(-1e9));
  for (let cluster = load<i32>(group, GROUP_FIRST); cluster < load<i32>(group, GROUP_END); cluster++) {
    boundCluster(clusterAt(cluster));
    enclose(group, clusterAt(cluster));
  }
}

/** Whether the two half-angles and the angle between the axes add up to less than the limit. */
export function unfolded(a: usize, b: usize): bool {
  const coneA = v128.load(a, CLUSTER_CONE),
    coneB = v128.load(b, CLUSTER_CONE);
  const cosineA = w(coneA),
    cosineB = w(coneB),
    between = dot(coneA, coneB);
  if (least(cosineA, cosineB) < 0.3) return false;
  const sineA = sqrt<f32>(abs<f32>(1 - cosineA * cosineA)),
    sineB = sqrt<f32>(abs<f32>(1 - cosineB * cosineB));
  const cosine = cosineA * cosineB - sineA * sineB,
    sine = sineA * cosineB + cosineA * sineB;
  return (
    cosine + between > 0 && cosine * between - sine * sqrt<f32>(abs<f32>(1 - between * between)) > UNFOLDED
  );
}
