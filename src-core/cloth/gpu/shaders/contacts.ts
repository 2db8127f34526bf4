import { kernel } from './common';

/** Contact with colliders and the floor, at vertices and the middles of edges, as in kernels/planes.as.ts and contacts.as.ts. */
export const contacts = /* wgsl */ `
const REACH = 0.08;
const STICK = 2e-4;
const RECOVERY = 0.002;
const HARD_LIMIT = 0.2;
const LARGE_EXCESS = 0.001;
const UP = vec3f(0, 1, 0);

fn endsOf(point: i32) -> vec2i { return vec2i(pointAt(point).xy); }
fn pointStart(point: i32) -> vec3f { let ends = endsOf(point); return (startAt(ends.x) + startAt(ends.y)).xyz * 0.5; }
fn pointNow(point: i32) -> vec3f { let ends = endsOf(point); return (positionAt(ends.x) + positionAt(ends.y)).xyz * 0.5; }
fn isAsleep(point: i32) -> bool { return sightingAt(point).z != 0; }
fn inCrease(point: i32) -> bool { return any(secondPlaneAt(point).xyz != vec3f()); }
fn gapTo(plane: vec4f, point: i32, position: vec3f) -> f32 { return plane.w + dot(plane.xyz, position - anchorAt(point).xyz); }

/** A point's distance from each plane at the start of the step, and at this position at its end. */
fn firstGaps(point: i32, position: vec3f) -> vec2f {
  let plane = planeAt(point);
  return vec2f(gapTo(plane, point, pointStart(point)), gapTo(plane, point, position - carryAt(point).xyz));
}
fn secondGaps(point: i32, position: vec3f) -> vec2f {
  let plane = secondPlaneAt(point);
  return vec2f(gapTo(plane, point, pointStart(point)), gapTo(plane, point, position) - sightingAt(point).y);
}

/** How far a corner rises between an edge's middle and an end, seen at the quarter points. */
fn bumpUnderEdge(ends: vec2i, middle: vec3f, gap: f32, share: f32) -> f32 {
  var bump = 0.0;
  for (var side = 0; side < 2 && share > 0; side++) {
    let end = startAt(ends[side]).xyz;
    let level = min(gap, (gap + gapTo(planeAt(ends[side]), ends[side], end)) * 0.5);
    beginSearch(level);
    if (level <= 0 || !findNearest(mix(middle, end, 0.5), vec3f(), true)) { continue; }
    let inside = dot(best.offset, outwardAtNearest()) < 0 && colliderTriangleAt(best.triangle).w >= 0;
    bump = max(bump, share * (level - sqrt(best.square) * select(1.0, -1.0, inside)));
  }
  return bump;
}

fn seekPlanes(point: i32, position: vec3f) {
  let ends = endsOf(point);
  let thickness = pointAt(point).w;
  let previous = planeAt(point);
  let height = position.y - settings.floor;
  var sighting = sightingAt(point);
  var plane = vec4f(select(vec3f(), UP, height < REACH), min(height, REACH));
  var carry = vec4f(0, 0, 0, 1);
  // For an edge whose ends see one smooth surface, a walk from where one of them found it is enough.
  let alike = dot(planeAt(ends.x).xyz, planeAt(ends.y).xyz);
  let even = ends.x != ends.y && alike > 0.9;
  beginSearch(plane.w);
  var outward = vec3f();
  if (plane.w > 0) {
    let reached = walkFrom(i32(sightingAt(select(point, ends.x, even)).x) - 1, position);
    // What seems to be inside after a rough search gets an exact one.
    for (var attempt = 0; attempt < 2; attempt++) {
      if ((attempt == 1 || !(even && reached)) && !findNearest(position, vec3f(), attempt == 1)) { break; }
      outward = outwardAtNearest();
      if (dot(best.offset, outward) >= 0) { break; }
    }
  }
  if (best.triangle >= 0) {
    let gap = sqrt(best.square);
    let grip = colliderTriangleAt(best.triangle).w;
    plane = vec4f(unit(select(outward, best.offset, gap > 1e-6)), gap);
    // Cloth gets deep inside only by being put there. Otherwise it is looking through a hole in the mesh.
    let fresh = anchorAt(point).w == 0;
    if (grip >= 0 && dot(plane.xyz, outward) < 0 && (fresh || previous.w < thickness || gap < 2 * thickness)) { plane = -plane; }
    carry = vec4f(moveAtNearest(), abs(grip));
    sighting.x = f32(best.triangle + 1);
    if (ends.x != ends.y && plane.w > 0 && plane.w < 2 * thickness) {
      plane.w -= bumpUnderEdge(ends, position, gap, min(max((0.9 - alike) * 5, (1 - gap / thickness) * 3 - 0.3), 1));
    }
  }
  var second = vec4f();
  sighting.y = 0;
  if (plane.w > 0 && plane.w < 2 * thickness && (inCrease(point) || dot(plane.xyz, previous.xyz) < 0.95)) {
    beginSearch(2 * thickness);
    if (findNearest(position, plane.xyz, true)) {
      second = vec4f(unit(best.offset), sqrt(best.square));
      sighting.y = dot(second.xyz, moveAtNearest());
    } else if (height < 2 * thickness && plane.y < 0.9) {
      second = vec4f(UP, height);
    }
  }
  setAnchor(point, vec4f(position, STICK + 0.3 * max(plane.w - thickness, 0) + settings.colliderTravel));
  setPlane(point, plane);
  setSecondPlane(point, second);
  setCarry(point, carry);
  setSighting(point, sighting);
}

// The vertices in turn 0, and in turn 1 the middles, which sleep while both their ends are far from any surface.
${kernel('locatePoints')}
  let point = index + turn * sizes.vertices;
  if (point >= select(sizes.vertices, sizes.points, turn == 1) || tally(failedTally) != 0) { return; }
  if (turn == 1) {
    let ends = endsOf(point);
    let asleep = min(sightingAt(ends.x).w, sightingAt(ends.y).w) >= vertexAt(ends.y, 1).y;
    setSighting(point, vec4f(sightingAt(point).xy, f32(asleep), 0));
    if (asleep) { return; }
  }
  let start = pointStart(point);
  let anchor = anchorAt(point);
  if (distance(start, anchor.xyz) + settings.colliderTravel >= anchor.w || (settings.collidersMoving != 0 && planeAt(point).w < 0.02)) {
    seekPlanes(point, start);
  }
  if (planeAt(point).w < 0) { count(insideTally); }
  if (turn == 1) { return; }
  let gaps = firstGaps(point, positionAt(point).xyz);
  let gap = min(gaps.x, gaps.y);
  setSighting(point, vec4f(sightingAt(point).xyz, gap));
  let passing = distance(carryAt(point).xyz, settings.drift * settings.timeStep);
  if (gap < min(0.02 + passing, 0.99 * REACH)) { raise(surfaceMoveTally, magnitudeBits(passing)); }
}

/** One plane's stiffness and force for a unit of contact stiffness, and the pivot depth, or -1 if it is not touched. */
fn pressAgainst(gaps: vec2f, thickness: f32) -> vec3f {
  if (min(gaps.x, gaps.y) >= thickness) {
    let cushion = cushionAt(thickness - gaps.x);
    return vec3f(cushion, cushion * (gaps.x - gaps.y), -1);
  }
  let now = thickness - gaps.y - max(-gaps.x - RECOVERY, 0);
  let pivot = pivotDepth(thickness - gaps.x, now, thickness);
  return vec3f(slopeAt(pivot), linearPressure(pivot, now), pivot);
}

/** How far the point has slid from where it sticks. */
fn slipOf(point: i32) -> vec3f {
  let normal = planeAt(point).xyz;
  let slip = slipAt(point).xyz + (pointNow(point) - pointStart(point) - carryAt(point).xyz);
  return slip - normal * dot(normal, slip);
}

${kernel('respondToColliders')}
  if (index >= sizes.points || !isOn(SOLVING)) { return; }
  setResponseForce(index, vec4f());
  if (isAsleep(index)) { return; }
  let thickness = pointAt(index).w;
  let gaps = firstGaps(index, pointNow(index));
  if (!inCrease(index) && min(gaps.x - CUSHION, gaps.y) >= thickness) { return; }
  let normal = planeAt(index).xyz;
  let wall = secondPlaneAt(index).xyz;
  let first = pressAgainst(gaps, thickness);
  var block = outer(normal, normal * first.x);
  var force = normal * first.y;
  if (inCrease(index)) {
    let second = pressAgainst(secondGaps(index, pointNow(index)), thickness);
    block += outer(wall, wall * second.x);
    force += wall * second.y;
  }
  // Coulomb friction as a spring that gives way at the limit. Cloth that is inside, or pinched, must slide out.
  let depth = min(first.z, thickness - gaps.x);
  var give = 0.0;
  if (depth > 0 && gaps.x > 0 && dot(normal, wall) >= -0.5) {
    give = handlingOf(endsOf(index).x).x * carryAt(index).w * pressureAt(depth) / slopeAt(depth);
    let slip = slipOf(index);
    let hold = slopeAt(depth) * min(1, give / (length(slip) + 1e-12));
    block += diagonal(hold) - outer(normal, normal * hold);
    force -= slip * hold;
  }
  let stiffness = pointAt(index).z * CONTACT_STIFFNESS;
  setSlip(index, vec4f(slipAt(index).xyz, give));
  setResponse(index, block * stiffness);
  setResponseForce(index, vec4f(force * stiffness, 1));
}

/** How far the step takes a point past a plane's hard limit. */
fn excessOf(gaps: vec2f, point: i32) -> f32 { return max(min(gaps.x, HARD_LIMIT * pointAt(point).w) - gaps.y, 0); }
fn secondExcess(point: i32, position: vec3f) -> f32 {
  return select(0, excessOf(secondGaps(point, position), point), inCrease(point));
}

${kernel('measureExcess')}
  if (index >= sizes.points || !isOn(SOLVING) || isAsleep(index)) { return; }
  let position = pointNow(index);
  if (max(excessOf(firstGaps(index, position), index), secondExcess(index, position)) >= LARGE_EXCESS) { unsettle(); }
}

// Each vertex finds a push that would bring itself and its edges' middles back to the hard limit. As both ends
// of an edge do so, their mean does too.
${kernel('holdOutsideColliders')}
  if (index >= sizes.vertices) { return; }
  var push = vec3f();
  let end = nearStartAt(index + 1);
  for (var near = nearStartAt(index); near <= end; near++) {
    let point = select(nearPointAt(near), index, near == end);
    for (var attempt = 0; attempt < 4 && !isAsleep(point); attempt++) {
      push += secondPlaneAt(point).xyz * secondExcess(point, pointNow(point) + push);
      let excess = excessOf(firstGaps(point, pointNow(point) + push), point);
      if (excess <= 0) { break; }
      push += planeAt(point).xyz * excess;
    }
  }
  setCorrection(index, vec4f(push, 0));
}

${kernel('applyHold')}
  if (index < sizes.vertices) { setPosition(index, positionAt(index) + correctionAt(index)); }
}

${kernel('slidePoints')}
  if (index >= sizes.points || responseForceAt(index).w == 0) { return; }
  let slip = slipOf(index);
  setSlip(index, vec4f(slip * min(1, slipAt(index).w / (length(slip) + 1e-12)), 0));
}
`;
