import { Quaternion, Vector3 } from 'three';
import type { Pose } from '../../body/body';
import type { Vector } from '../../geometry/mesh';
import { jointFrames, placeMetaballs, type Ellipsoid, type JointFrame } from '../ellipsoids';
import { Field } from '../field';
import { scaleJoints, type ScaledJoint } from '../scalings';
import { indexOfJoint, rotationMatrix } from '../skeleton';
import { squeezedFlesh, type Hinge } from './hinges';
import { relax } from './net';
import { BUNDLE, type Flesh, type Rays } from './sampling';

/** Of a ray's length at rest. A hit that has moved this far, bulges aside, is another limb's, which the skin only touches. */
const WINDOW = 0.45;
const EASING_PASSES = 4;
/** Of a ray's length. Over a muscle that has grown by this much, skin is hardly eased, or its peak would be lost. */
const FULL_BULGE = 0.3;
/** How far a ray's origin goes by the chord and not the arc. In the armpit it does wholly, or that would balloon. */
const SLIDING = 0.3;
/** For each joint: its motion as a 3 × 4 matrix and as a dual quaternion, and its sliding. */
const STRIDE = 21;

function motionsOf(scaled: ScaledJoint[], frames: Map<string, JointFrame>): Float64Array {
  const motions = new Float64Array(scaled.length * STRIDE);
  [...frames].forEach(([id, { position, rotation }], joint) => {
    const shift = new Vector3(...scaled[joint].position).applyQuaternion(rotation).negate().add(position);
    const at = joint * STRIDE;
    motions.set(rotationMatrix(rotation).elements, at);
    shift.toArray(motions, at + 9);
    rotation.toArray(motions, at + 12);
    new Quaternion(shift.x, shift.y, shift.z, 0).multiply(rotation).toArray(motions, at + 16);
    motions[at + 20] = /Shoulder|UpperArm|[cC]hest/.test(id) ? 1 : SLIDING;
  });
  return motions;
}

/** Moves a ray rigidly by a blend of dual quaternions, whose dual part is doubled. */
function carryLine(blend: Float64Array, from: Float32Array, to: Float32Array, start: number): void {
  const x = blend[12];
  const y = blend[13];
  const z = blend[14];
  const w = blend[15];
  const scale = 1 / (x * x + y * y + z * z + w * w);
  for (let at = start; at < start + 6; at += 3) {
    const cx = y * from[at + 2] - z * from[at + 1];
    const cy = z * from[at] - x * from[at + 2];
    const cz = x * from[at + 1] - y * from[at];
    to[at] = from[at] + 2 * scale * (w * cx + y * cz - z * cy);
    to[at + 1] = from[at + 1] + 2 * scale * (w * cy + z * cx - x * cz);
    to[at + 2] = from[at + 2] + 2 * scale * (w * cz + x * cy - y * cx);
  }
  to[start] += scale * (w * blend[16] - blend[19] * x + y * blend[18] - z * blend[17]);
  to[start + 1] += scale * (w * blend[17] - blend[19] * y + z * blend[16] - x * blend[18]);
  to[start + 2] += scale * (w * blend[18] - blend[19] * z + x * blend[17] - y * blend[16]);
}

/** The rays in a pose, where linear blend skinning puts each one's hit, and how bent the limb is there. */
function carryRays(
  { rays, lines, distances }: Flesh,
  motions: Float64Array,
): Record<'posed' | 'skinned' | 'bends', Float32Array> {
  const { skinJoints, skinWeights } = rays;
  const [posed, skinned] = [new Float32Array(lines.length), new Float32Array(lines.length / 2)];
  const bends = new Float32Array(distances.length);
  const blend = new Float64Array(STRIDE);
  for (let ray = 0; ray < distances.length; ray++) {
    const main = skinJoints[ray * 4] * STRIDE;
    for (let i = 0, weight = skinWeights[ray * 4]; i < STRIDE; i++) blend[i] = weight * motions[main + i];
    for (let k = ray * 4 + 1; k < ray * 4 + 4 && skinWeights[k] > 0; k++) {
      const own = skinJoints[k] * STRIDE;
      const weight = skinWeights[k];
      let agreement = 0;
      for (let i = 12; i < 16; i++) agreement += motions[own + i] * motions[main + i];
      const signed = agreement < 0 ? -weight : weight;
      for (let i = 0; i < 12; i++) blend[i] += weight * motions[own + i];
      for (let i = 12; i < 20; i++) blend[i] += signed * motions[own + i];
      blend[20] += weight * motions[own + 20];
    }
    // Blended quaternions fall short of unit length by how much their joints disagree.
    bends[ray] = 1 - (blend[12] ** 2 + blend[13] ** 2 + blend[14] ** 2 + blend[15] ** 2);
    const at = ray * 6;
    carryLine(blend, lines, posed, at);
    for (let axis = 0; axis < 3; axis++) {
      const x = blend[axis];
      const y = blend[axis + 3];
      const z = blend[axis + 6];
      const origin = x * lines[at] + y * lines[at + 1] + z * lines[at + 2] + blend[axis + 9];
      posed[at + axis] += blend[20] * (origin - posed[at + axis]);
      skinned[ray * 3 + axis] =
        origin + distances[ray] * (x * lines[at + 3] + y * lines[at + 4] + z * lines[at + 5]);
    }
  }
  return { posed, skinned, bends };
}

const FOLD_PASSES = 6;
/** The bends at which a hit starts to be eased, and is eased in full. */
const [SLIGHT_BEND, SHARP_BEND] = [0.015, 0.06];

/** Inside a bend the cross-sections crowd and cross. Their hits are eased along the skin and outwards, but never inwards. */
function openFolds(
  hits: Float32Array,
  { vertices, neighbours }: Rays,
  lines: Float32Array,
  bends: Float32Array,
): void {
  const { starts, list } = neighbours;
  const bent: number[] = [];
  const hasRay = new Uint8Array(starts.length);
  for (let ray = 0; ray < bends.length; ray++) hasRay[vertices[ray]] = 1;
  for (let ray = 0; ray < bends.length; ray++) {
    let eased = bends[ray] > SLIGHT_BEND;
    for (let at = starts[vertices[ray]]; eased && at < starts[vertices[ray] + 1]; at++)
      eased = hasRay[list[at]] === 1;
    if (eased) bent.push(ray);
  }
  const moves = new Float32Array(bent.length * 3);
  for (let pass = 0; pass < FOLD_PASSES; pass++) {
    for (let i = 0; i < bent.length; i++) {
      const ray = bent[i];
      const vertex = vertices[ray];
      let x = 0;
      let y = 0;
      let z = 0;
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
        x += hits[list[at] * 3] - hits[vertex * 3];
        y += hits[list[at] * 3 + 1] - hits[vertex * 3 + 1];
        z += hits[list[at] * 3 + 2] - hits[vertex * 3 + 2];
      }
      const inwards = Math.min(0, x * lines[ray * 6 + 3] + y * lines[ray * 6 + 4] + z * lines[ray * 6 + 5]);
      const share =
        (0.75 * Math.min(1, (bends[ray] - SLIGHT_BEND) / (SHARP_BEND - SLIGHT_BEND))) /
        (starts[vertex + 1] - starts[vertex]);
      moves[i * 3] = share * (x - inwards * lines[ray * 6 + 3]);
      moves[i * 3 + 1] = share * (y - inwards * lines[ray * 6 + 4]);
      moves[i * 3 + 2] = share * (z - inwards * lines[ray * 6 + 5]);
    }
    for (let i = 0; i < bent.length; i++)
      for (let axis = 0; axis < 3; axis++) hits[vertices[bent[i]] * 3 + axis] += moves[i * 3 + axis];
  }
}

/** Of a ray's length: the most that squeezed flesh may add to it. */
const MOST_SQUEEZE = 0.15;

function keepVolume(
  hits: Float32Array,
  { rays, lines, distances }: Flesh,
  posed: Float32Array,
  hinge: Hinge,
  from: Vector,
  to: Vector,
): void {
  const [rest, now, ways] = [0, 1, 2].map(() => new Float32Array(hinge.rays.length * 3));
  hinge.rays.forEach((ray, i) => {
    for (let axis = 0; axis < 3; axis++) {
      rest[i * 3 + axis] = lines[ray * 6 + axis] + distances[ray] * lines[ray * 6 + 3 + axis] - from[axis];
      now[i * 3 + axis] = hits[rays.vertices[ray] * 3 + axis] - to[axis];
      ways[i * 3 + axis] = posed[ray * 6 + 3 + axis];
    }
  });
  const squeeze = squeezedFlesh(hinge, rest, now, ways);
  hinge.rays.forEach((ray, i) => {
    const further = hinge.shares[i] * Math.min(squeeze, MOST_SQUEEZE * distances[ray]);
    for (let axis = 0; axis < 3; axis++) hits[rays.vertices[ray] * 3 + axis] += further * ways[i * 3 + axis];
  });
}

/** For each ray, how far the bulging muscles of its own joints can have moved its hit. */
function bulgeAllowances({ design, rays }: Flesh, ellipsoids: Ellipsoid[]): Float32Array {
  const { skinJoints, skinWeights, vertices } = rays;
  const growths = new Float32Array(design.joints.length);
  for (const { metaball, growth } of ellipsoids) {
    if (!growth) continue;
    const joint = indexOfJoint(design.joints, metaball.joint);
    growths[joint] = Math.max(growths[joint], growth);
  }
  const allowances = new Float32Array(vertices.length);
  for (let k = 0; k < skinJoints.length; k++) allowances[k >> 2] += skinWeights[k] * growths[skinJoints[k]];
  return allowances;
}

/**
 * Samples the skin anew in a pose. Each ray turns rigidly with its cross-section, so no joint collapses, and takes the
 * hit nearest to its hit at rest. Gives, for each ray, the way from where linear blend skinning puts its vertex.
 */
export function samplePose(flesh: Flesh, pose: Pose): Float32Array {
  const { design, rays, distances, missed } = flesh;
  const { shares, vertices, sampled, neighbours, groups } = rays;
  const scaled = scaleJoints(design);
  const frames = jointFrames(design, pose, scaled);
  const ellipsoids = placeMetaballs(design, pose, frames);
  const field = new Field(ellipsoids, groups);
  const allowances = bulgeAllowances(flesh, ellipsoids);
  const { posed, skinned, bends } = carryRays(flesh, motionsOf(scaled, frames));

  const count = distances.length;
  const swelling = new Float32Array(neighbours.starts.length);
  for (let ray = 0; ray < count; ray++) {
    if (ray % BUNDLE === 0) {
      const end = Math.min(ray + BUNDLE, count);
      let window = WINDOW;
      for (let each = ray; each < end; each++)
        if (!missed[each] && distances[each] > 0)
          window = Math.max(window, WINDOW + allowances[each] / distances[each]);
      field.narrow(posed, ray, end, distances, 1 - window, 1 + window);
    }
    if (missed[ray]) continue;
    const distance = distances[ray];
    const reach = WINDOW * distance + allowances[ray];
    field.aim(posed, ray, shares, distance - reach, distance + reach);
    const hit = field.nearest(distance, reach);
    if (hit < 0) continue;
    // Tukey's biweight: a small change counts in full, and one as large as the window not at all.
    const change = Math.max(0, Math.abs(hit - distance) - allowances[ray]) / (WINDOW * distance);
    swelling[vertices[ray]] = (hit - distance) * (1 - change * change) ** 2;
  }

  const crisp = relax(swelling, 1, neighbours, vertices, 1).slice();
  relax(swelling, 1, neighbours, vertices, EASING_PASSES - 1);
  const hits = new Float32Array(3 * neighbours.starts.length);
  for (let ray = 0; ray < count; ray++) {
    const eased = swelling[vertices[ray]];
    const bulging = allowances[ray] && Math.min(1, allowances[ray] / (FULL_BULGE * distances[ray]));
    const distance = distances[ray] + eased + bulging * (crisp[vertices[ray]] - eased);
    for (let axis = 0; axis < 3; axis++)
      hits[vertices[ray] * 3 + axis] = posed[ray * 6 + axis] + distance * posed[ray * 6 + 3 + axis];
  }
  openFolds(hits, rays, posed, bends);
  const places = [...frames.values()].map(({ position }) => position.toArray());
  for (const hinge of rays.hinges)
    if (pose[design.joints[hinge.joint].id])
      keepVolume(hits, flesh, posed, hinge, scaled[hinge.joint].position, places[hinge.joint]);
  for (let ray = 0; ray < count; ray++)
    for (let axis = 0, at = ray * 3; axis < 3; axis++, at++)
      skinned[at] = sampled[ray] * (hits[vertices[ray] * 3 + axis] - skinned[at]);
  return skinned;
}
