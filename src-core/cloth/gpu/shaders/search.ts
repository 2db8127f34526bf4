import { Search } from '../arrays';
import { kernel } from './common';

/** Finds the vertex-triangle and edge-edge pairs that may touch: each triangle asks a tree for the later ones near it. */
export const search = /* wgsl */ `
const SEARCH_MARGIN = 1.3;
const ALLOWED_STRAY = 0.55;
const MAXIMUM_ADVANCES = 20;

fn lookAhead() -> f32 { return controlAt(SEARCHING).y; }
fn onTheWay(vertex: i32, span: f32) -> vec3f { return startAt(vertex).xyz + moveOf(vertex) * span; }
fn hasStrayed() -> bool { return tally(strayTally) != 0; }
fn verticesOf(pair: vec4i) -> vec4i { return vec4i(pair.x ^ (pair.x >> 31), pair.yzw); }

/** The other three vertices as the first sees them, in the array that begins at this place in the state. */
fn fromFirst(origin: i32, vertices: vec4i) -> mat3x3f {
  let first = state[origin + vertices.x].xyz;
  return mat3x3f(state[origin + vertices.y].xyz - first, state[origin + vertices.z].xyz - first, state[origin + vertices.w].xyz - first);
}

/** Weights on the four ends whose sum runs from the second segment's nearest point to the first's (Ericson 5.1.9). */
fn closestOfSegments(ends: mat3x3f) -> vec4f {
  let second = ends[2] - ends[1];
  let squares = vec2f(dot(ends[0], ends[0]), dot(second, second)) + 1e-20;
  let mixed = dot(ends[0], second);
  let along = -vec2f(dot(ends[0], ends[1]), dot(second, ends[1]));
  let skew = squares.x * squares.y - mixed * mixed;
  let guess = select(0.5, saturate((mixed * along.y - along.x * squares.y) / max(skew, 1e-30)), skew > 1e-6 * squares.x * squares.y);
  let onSecond = saturate((mixed * guess + along.y) / squares.y);
  let onFirst = saturate((mixed * onSecond - along.x) / squares.x);
  return vec4f(1 - onFirst, onFirst, onSecond - 1, -onSecond);
}

/** How far each corner of the first feature is beyond each of the second, along the normal. */
fn separations(edges: bool, normal: vec3f, corners: mat3x3f) -> vec4f {
  let along = normal * corners;
  return select(-along.xyzz, vec4f(-along.yz, along.x - along.yz), edges);
}

/** The normal, which points to the first feature, and the weights are those of the closest points where it stopped. */
struct Approach { touching: bool, startDistance: f32, normal: vec3f, weights: vec4f }

/**
 * Whether the pair comes within a limit in so many times the step's movement, by conservative advancement as in
 * kernels/approach.as.ts. One that starts closer is allowed down to a share of its distance.
 */
fn approach(pair: vec4i, utmost: f32, share: f32, span: f32) -> Approach {
  let edges = pair.x < 0;
  var now = fromFirst(origins.start, verticesOf(pair));
  let end = now + (fromFirst(origins.position, verticesOf(pair)) - now) * span;
  var found = Approach(true, 0, vec3f(), vec4f());
  var limit = utmost;
  for (var advances = 0; advances < MAXIMUM_ADVANCES; advances++) {
    found.weights = select(vec4f(1, -closestOnTriangle(-now[0], now[1] - now[0], now[2] - now[0])), closestOfSegments(now), edges);
    let offset = now * found.weights.yzw;
    let apart = length(offset);
    found.normal = offset / (apart + 1e-20);
    if (advances == 0) {
      found.startDistance = apart;
      limit = min(limit, share * apart);
    }
    if (apart <= limit) { break; }
    let before = separations(edges, found.normal, now) - limit * 0.9;
    let after = separations(edges, found.normal, end) - limit * 0.9;
    let times = before / max(before - after, vec4f(1e-20));
    let way = end - now;
    // Nearly parallel edges give a poor normal; no point can close in faster than the corners move.
    let cautious = (apart - limit * 0.9) / (length(way[0]) + max(length(way[1]), length(way[2])) + 1e-20);
    let time = select(min(min(times.x, times.y), min(times.z, times.w)), cautious, any(before <= vec4f()));
    if (time >= 1) {
      found.touching = false;
      break;
    }
    now += way * time;
  }
  return found;
}
const NO_ALLOWANCE = 1e9;

fn offerPair(pair: vec4i) {
  if (!approach(pair, thicknessOf(verticesOf(pair).x) * SEARCH_MARGIN, NO_ALLOWANCE, lookAhead()).touching) { return; }
  let place = count(pairsTally);
  raise(mostPairsTally, place + 1);
  if (place < sizes.pairs) { setPair(place, vec4f(pair)); }
}

fn edgeOf(facet: vec4i, side: i32) -> vec2i { return vec2i(facet[side], facet[(side + 1) % 3]); }
fn ownedEdges(facet: vec4i) -> i32 { return (facet.w >> 3) & 7; }
/** A bit for each of a facet's corners that the other does not have. */
fn freeCorners(facet: vec4i, other: vec4i) -> i32 {
  return dot(vec3i((facet.xyz != other.xxx) & (facet.xyz != other.yyy) & (facet.xyz != other.zzz)), vec3i(1, 2, 4));
}

fn compareFacets(a: vec4i, b: vec4i) {
  // Bits for three vertices of each against the other, then for nine pairs of edges. One loop has less code to diverge in.
  let ownedA = ownedEdges(a);
  let edgePairs = ownedEdges(b) * ((ownedA & 1) | ((ownedA & 2) << 2) | ((ownedA & 4) << 4));
  for (var left = (a.w & freeCorners(a, b)) | ((b.w & freeCorners(b, a)) << 3) | (edgePairs << 6); left != 0; left &= left - 1) {
    let bit = firstTrailingBit(left);
    var pair = select(vec4i(b[bit % 3], a.xyz), vec4i(a[bit % 3], b.xyz), bit < 3);
    if (bit >= 6) {
      let first = edgeOf(a, bit / 3 - 2);
      let second = edgeOf(b, bit % 3);
      if (any(first.xxyy == second.xyxy)) { continue; }
      pair = vec4i(~first.x, first.y, second);
    }
    offerPair(pair);
  }
}

/** Records each edge of a facet that passes through a triangle (Moeller and Trumbore 1997). */
fn offerCrossings(facet: vec4i, triangle: i32) {
  let other = vec4i(facetAt(triangle));
  let free = freeCorners(facet, other);
  let origin = startAt(other.x).xyz;
  let toB = startAt(other.y).xyz - origin;
  let toC = startAt(other.z).xyz - origin;
  for (var left = ownedEdges(facet) & free & ((free >> 1) | (free << 2)); left != 0; left &= left - 1) {
    let ends = edgeOf(facet, firstTrailingBit(left));
    let offset = startAt(ends.x).xyz - origin;
    let edge = (startAt(ends.y) - startAt(ends.x)).xyz;
    let volume = dot(toB, cross(edge, toC));
    if (abs(volume) <= 1e-4 * length(edge) * length(toB) * length(toC)) { continue; }
    let hit = vec3f(dot(offset, cross(edge, toC)), dot(edge, cross(offset, toB)), dot(toC, cross(offset, toB))) / volume;
    if (!(hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z > 0 && hit.z < 1)) { continue; }
    let place = count(crossingsTally);
    if (place < sizes.crossings) { setCrossing(place, vec4f(vec2f(ends), f32(triangle), 0)); }
  }
}

${kernel('openSearch', 1)}
  let wanted = tally(failedTally) == 0 && (turn != ${Search.ifStrayed} || hasStrayed());
  let span = select(select(2.0, 1.0, turn == ${Search.first}), 0, turn == ${Search.crossings});
  setControl(SEARCHING, vec4f(f32(wanted), span, 0, 0));
  if (!wanted || turn == ${Search.crossings}) { return; }
  setTally(pairsTally, 0);
  setTally(strayTally, 0);
  switchTo(UNRESOLVED, true);
}

${kernel('searchTriangles')}
  if (!isOn(SEARCHING)) { return; }
  if (index < sizes.vertices) { setSearched(index, positionAt(index)); }
  if (index >= sizes.triangles) { return; }
  let own = sizes.clothBranches + index;
  let box = mat4x3f(clothBoxAt(own, 0).xyz, clothBoxAt(own, 1).xyz, clothBoxAt(own, 2).xyz, clothBoxAt(own, 3).xyz);
  let facet = vec4i(facetAt(index));
  var stack: array<i32, STACK>;
  var top = 1;
  stack[0] = 0;
  while (top > 0) {
    // Threads descend until each has a triangle, and then compare together.
    var other = -1;
    while (top > 0 && other < 0) {
      top--;
      let node = stack[top];
      if (node >= sizes.clothBranches) {
        other = node - sizes.clothBranches;
        break;
      }
      let children = vec4i(clothChildrenAt(node));
      for (var lane = 0; lane < 4 && top < STACK; lane++) {
        let child = children[lane];
        let high = clothBoxAt(child, 1);
        if (child == 0 || i32(high.w) <= index) { continue; }
        // Boxes are apart throughout if the same side of one axis separates them at both ends.
        let below = (high.xyz < box[0]) & (clothBoxAt(child, 3).xyz < box[2]);
        let above = (box[1] < clothBoxAt(child, 0).xyz) & (box[3] < clothBoxAt(child, 2).xyz);
        if (any(below | above)) { continue; }
        stack[top] = child;
        top++;
      }
    }
    if (other < 0) { break; }
    if (turn != ${Search.crossings}) {
      compareFacets(facet, vec4i(facetAt(other)));
    } else {
      offerCrossings(facet, other);
      offerCrossings(vec4i(facetAt(other)), index);
    }
  }
}
`;
