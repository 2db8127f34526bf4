// Finds the vertex-triangle and edge-edge pairs that may touch, from groups down to facets.
import {
  BOUNDS,
  CLUSTER_END,
  CLUSTER_FIRST,
  CLUSTER_NEIGHBOURS,
  CLUSTER_NEIGHBOURS_END,
  CLUSTER_SLIT,
  FACET,
  Fan,
  GROUP_END,
  GROUP_FIRST,
  GROUP_PAIRS,
  MAXIMUM_CLUSTER,
  PAIR,
  SCRATCH_SIZE,
  Slot,
} from './layout';
import {
  clusterAt,
  facetBounds,
  fanOf,
  groupAt,
  overlap,
  SEARCH_MARGIN,
  separating,
  thicknessOf,
  unfolded,
} from './bounds.as';
import { approaches, plainlyApart } from './approach.as';
import {
  add,
  address,
  at,
  count,
  cross,
  dot,
  length,
  lower,
  most,
  mul,
  report,
  scratch,
  setting,
  splat,
  sub,
  sums,
  upper,
  xxx,
  yyy,
  zzz,
} from './vector.as';

/** Bytes of scratch memory for a list of a cluster's facets. */
const LIST = MAXIMUM_CLUSTER * 4 + 4;

/** After two lists comes a queue of pairs of facets. Working through many at once lets the processor overlap them. */
const QUEUE = 2 * LIST;

/** In radians. For an edge that lies closer to a facet's plane than this, where it meets it is all rounding. */
const LEAST_SLANT: f32 = 1e-4;

let queueEnd: usize = 0;
let nextPair: usize = 0;
let pairsEnd: usize = 0;

export function groupPairs(group: i32): usize {
  return address(Slot.Pairs) + group * count(Slot.GroupCapacity) * PAIR;
}

function keepPair(): void {
  // The last place is overwritten once the list is full; the driver then makes room and searches again.
  if (nextPair + PAIR < pairsEnd) nextPair += PAIR;
}

function offerPair(a: i32, b: i32, c: i32, d: i32, thickness: f32): void {
  v128.store(nextPair, i32x4(a, b, c, d));
  if (
    !plainlyApart(nextPair, thickness * SEARCH_MARGIN) &&
    approaches(nextPair, thickness * SEARCH_MARGIN, Infinity, setting(Slot.LookAhead))
  )
    keepPair();
}

function corner(facet: usize, index: i32): i32 {
  return load<i32>(facet + index * 4);
}
function ownedEdges(facet: usize): i32 {
  return (load<i32>(facet, 12) >> 3) & 7;
}
function following(index: i32): i32 {
  return (1 << index) & 3;
}

/** `free` has a bit for each corner of `facet` that `other` does not share. */
function offerVertices(facet: usize, other: usize, free: i32): void {
  for (let owned = load<i32>(facet, 12) & free; owned !== 0; owned &= owned - 1) {
    const vertex = corner(facet, ctz(owned));
    offerPair(vertex, corner(other, 0), corner(other, 1), corner(other, 2), thicknessOf(vertex));
  }
}

/** Records each edge of `facet` that passes through `other`, as an edge's two vertices and the facet. */
function offerCrossings(facet: usize, other: usize, free: i32): void {
  const starts = address(Slot.Start);
  const origin = at(starts, corner(other, 0));
  const toB = sub(at(starts, corner(other, 1)), origin),
    toC = sub(at(starts, corner(other, 2)), origin);
  for (let owned = ownedEdges(facet); owned !== 0; owned &= owned - 1) {
    const from = ctz(owned),
      to = following(from);
    if (!((free >> from) & (free >> to) & 1)) continue;
    // Moeller and Trumbore 1997.
    const offset = sub(at(starts, corner(facet, from)), origin);
    const edge = sub(at(starts, corner(facet, to)), at(starts, corner(facet, from)));
    const edgeCross = cross(edge, toC),
      offsetCross = cross(offset, toB);
    const inverse = <f32>1 / dot(toB, edgeCross);
    const u = dot(offset, edgeCross) * inverse,
      v = dot(edge, offsetCross) * inverse,
      along = dot(toC, offsetCross) * inverse;
    const within = u >= 0 && v >= 0 && u + v <= 1 && along > 0 && along < 1;
    if (within && abs<f32>(inverse) * length(edge) * length(toB) * length(toC) < 1 / LEAST_SLANT) {
      v128.store(
        nextPair,
        i32x4(corner(facet, from), corner(facet, to), <i32>((other - address(Slot.Facets)) / FACET), 0),
      );
      keepPair();
    }
  }
}

/** The least by which a corner of `a` is beyond one of `b` along the axis, in each lane; the least of those counts. */
function clearance(array: usize, a: usize, b: usize, axis: v128): v128 {
  const firstA = mul(at(array, corner(a, 0)), axis),
    firstB = mul(at(array, corner(b, 0)), axis);
  const ofA = sums(firstA, mul(at(array, corner(a, 1)), axis), mul(at(array, corner(a, 2)), axis), firstA);
  const ofB = sums(firstB, mul(at(array, corner(b, 1)), axis), mul(at(array, corner(b, 2)), axis), firstB);
  return sub(ofA, upper(upper(xxx(ofB), yyy(ofB)), zzz(ofB)));
}

function cornerSum(facet: usize): v128 {
  const starts = address(Slot.Start);
  return add(add(at(starts, corner(facet, 0)), at(starts, corner(facet, 1))), at(starts, corner(facet, 2)));
}

/** Whether the line between two facets' middles separates them throughout the search, which spares all their pairs. */
function facetsApart(a: usize, b: usize, limit: f32): bool {
  const axis = sub(cornerSum(a), cornerSum(b));
  const gaps = lower(clearance(address(Slot.Start), a, b, axis), clearance(address(Slot.Ahead), a, b, axis));
  return i32x4.all_true(f32x4.gt(gaps, splat(limit * length(axis))));
}

function compareFacets(indexA: i32, indexB: i32): void {
  const a = address(Slot.Facets) + indexA * FACET,
    b = address(Slot.Facets) + indexB * FACET;
  const cornersA = i32x4(corner(a, 0), corner(a, 1), corner(a, 2), -1);
  const cornersB = i32x4(corner(b, 0), corner(b, 1), corner(b, 2), -2);
  // For each corner of a, a bit for the corner of b that it is.
  const same0 = i32x4.bitmask(i32x4.eq(cornersB, v128.shuffle<i32>(cornersA, cornersA, 0, 0, 0, 0)));
  const same1 = i32x4.bitmask(i32x4.eq(cornersB, v128.shuffle<i32>(cornersA, cornersA, 1, 1, 1, 1)));
  const same2 = i32x4.bitmask(i32x4.eq(cornersB, v128.shuffle<i32>(cornersA, cornersA, 2, 2, 2, 2)));
  const freeA = (<i32>(same0 === 0)) | ((<i32>(same1 === 0)) << 1) | ((<i32>(same2 === 0)) << 2);
  const freeB = 7 & ~(same0 | same1 | same2);
  if (count(Slot.SeekCrossings)) {
    offerCrossings(a, b, freeA);
    offerCrossings(b, a, freeB);
    return;
  }
  offerVertices(a, b, freeA);
  offerVertices(b, a, freeB);
  const sames = same0 | (same1 << 4) | (same2 << 8);
  for (let ownedA = ownedEdges(a); ownedA !== 0; ownedA &= ownedA - 1) {
    const fromA = ctz(ownedA),
      toA = following(fromA);
    const touched = (sames >> (fromA * 4)) | (sames >> (toA * 4));
    for (let ownedB = ownedEdges(b); ownedB !== 0; ownedB &= ownedB - 1) {
      const fromB = ctz(ownedB),
        toB = following(fromB);
      if (((touched >> fromB) | (touched >> toB)) & 1) continue;
      offerPair(
        ~corner(a, fromA),
        corner(a, toA),
        corner(b, fromB),
        corner(b, toB),
        thicknessOf(corner(a, fromA)),
      );
    }
  }
}

/** Drops the queued pairs of facets that are plainly apart, and compares the rest. */
function compareQueued(): void {
  const facets = address(Slot.Facets),
    queue = scratch + QUEUE;
  let end = queueEnd;
  if (!count(Slot.SeekCrossings)) {
    end = queue;
    for (let place = queue; place < queueEnd; place += 8) {
      const indexA = load<i32>(place),
        indexB = load<i32>(place, 4);
      // A box's fourth lane is its padding.
      const padding = most(load<f32>(facetBounds(indexA), 28), load<f32>(facetBounds(indexB), 28));
      store<i64>(end, load<i64>(place));
      end += <usize>!facetsApart(facets + indexA * FACET, facets + indexB * FACET, 2 * padding) * 8;
    }
  }
  for (let place = queue; place < end; place += 8) compareFacets(load<i32>(place), load<i32>(place, 4));
  queueEnd = queue;
}

/** Lists at `list` the cluster's facets that overlap `bounds`, and returns the list's end. */
function facetsWithin(cluster: usize, bounds: usize, list: usize): usize {
  const low = v128.load(bounds),
    high = v128.load(bounds, 16),
    lowAhead = v128.load(bounds, 32),
    highAhead = v128.load(bounds, 48);
  const end = load<i32>(cluster, CLUSTER_END);
  let facet = load<i32>(cluster, CLUSTER_FIRST);
  for (let other = facetBounds(facet); facet < end; facet++, other += BOUNDS) {
    store<i32>(list, facet);
    list += <usize>!v128.any_true(separating(low, high, lowAhead, highAhead, other)) * 4;
  }
  return list;
}

/** Facets that share such a corner cannot touch. Any other gives a number that no corner has. */
function unfoldedCorner(facet: usize, index: i32): v128 {
  const vertex = corner(facet, index);
  return i32x4.splat(fanOf(vertex) === Fan.Unfolded && !count(Slot.SeekCrossings) ? vertex : -1);
}

/** Queues a facet with those in a list whose boxes it overlaps. The loop has no branch to mispredict. */
function queueWithList(index: i32, list: usize, end: usize): void {
  const bounds = facetBounds(index),
    facets = address(Slot.Facets),
    allBounds = address(Slot.FacetBounds);
  const low = v128.load(bounds),
    high = v128.load(bounds, 16),
    lowAhead = v128.load(bounds, 32),
    highAhead = v128.load(bounds, 48);
  const first = unfoldedCorner(facets + index * FACET, 0),
    second = unfoldedCorner(facets + index * FACET, 1),
    third = unfoldedCorner(facets + index * FACET, 2);
  let place = queueEnd;
  for (; list < end; list += 4) {
    const other = load<i32>(list);
    const corners = v128.load(facets + other * FACET);
    const shared = v128.or(
      v128.or(i32x4.eq(corners, first), i32x4.eq(corners, second)),
      i32x4.eq(corners, third),
    );
    const apart = v128.or(shared, separating(low, high, lowAhead, highAhead, allBounds + other * BOUNDS));
    store<i32>(place, index);
    store<i32>(place, other, 4);
    place += <usize>((i32x4.bitmask(apart) & 7) === 0) * 8;
  }
  queueEnd = place;
}

function compareClusters(indexA: i32, indexB: i32): void {
  const a = clusterAt(indexA),
    b = clusterAt(indexB);
  let joined = a === b;
  for (
    let next = load<usize>(a, CLUSTER_NEIGHBOURS);
    next < load<usize>(a, CLUSTER_NEIGHBOURS_END);
    next += 4
  ) {
    if (load<i32>(next) === indexB) joined = true;
  }
  const nearSlit = (load<i32>(a, CLUSTER_SLIT) | load<i32>(b, CLUSTER_SLIT)) !== 0;
  if (joined && !nearSlit && !count(Slot.SeekCrossings) && unfolded(a, b)) return;
  const listA = scratch,
    listB = scratch + LIST;
  const endA = facetsWithin(a, b, listA);
  if (endA === listA) return;
  const endB = facetsWithin(b, a, listB);
  for (let place = listA; place < endA; place += 4) {
    queueWithList(load<i32>(place), a === b ? place + LIST + 4 : listB, endB);
    if (queueEnd > scratch + SCRATCH_SIZE - 2 * LIST) compareQueued();
  }
}

/** Lists the group's pairs with itself and with later groups; reports how many. */
export function searchGroup(index: i32): void {
  const group = groupAt(index);
  nextPair = groupPairs(index);
  pairsEnd = groupPairs(index + 1);
  queueEnd = scratch + QUEUE;
  for (let otherIndex = index; otherIndex < count(Slot.GroupCount); otherIndex++) {
    const other = groupAt(otherIndex);
    if (!overlap(group, other)) continue;
    for (let cluster = load<i32>(group, GROUP_FIRST); cluster < load<i32>(group, GROUP_END); cluster++) {
      if (!overlap(clusterAt(cluster), other)) continue;
      for (
        let facing = max(cluster, load<i32>(other, GROUP_FIRST));
        facing < load<i32>(other, GROUP_END);
        facing++
      ) {
        if (overlap(clusterAt(cluster), clusterAt(facing))) compareClusters(cluster, facing);
      }
    }
  }
  compareQueued();
  const pairs = <i32>((nextPair - groupPairs(index)) / PAIR);
  store<i32>(group, pairs, GROUP_PAIRS);
  report(index, splat(<f32>pairs));
}
