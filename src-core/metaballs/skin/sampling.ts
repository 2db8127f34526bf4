import { MathUtils, Matrix3, Quaternion, Vector3 } from 'three';
import type { Pose } from '../../body/body';
import { hasNoSize, type Design } from '../design';
import { jointFrames, placeMetaballs, type Ellipsoid } from '../ellipsoids';
import { Field } from '../field';
import { scaleJoints } from '../scalings';
import { indexOfJoint, rotationMatrix } from '../skeleton';
import { relax, type Neighbours } from './net';

/** A net's rays at rest. Everything but `neighbours` is counted by ray, not by vertex. */
export interface Rays {
  vertices: Uint32Array;
  /** An origin and a unit direction each. */
  lines: Float32Array;
  /** How far along each the guide lies. */
  lengths: Float32Array;
  sampled: Float32Array;
  groups: string[];
  shares: Float32Array;
  skinJoints: Uint16Array;
  skinWeights: Float32Array;
  /** Whether each is a tube's, and so may start from another place than the bone. */
  loose: Uint8Array;
  neighbours: Neighbours;
}

/** What the rays found at rest. It is plain data, and all that sampling a pose needs. */
export interface Flesh {
  design: Design;
  rays: Rays;
  /** The rays as they were cast, and how far each went. */
  lines: Float32Array;
  distances: Float32Array;
  /** Whether each found no surface, and so stopped at the guide. */
  missed: Uint8Array;
}

/** Where a metaball's surface is 1: a ray's origin stays put within the first, and is never left beyond the second. */
const [DEEP, SHALLOWEST] = [0.5, 0.75];

/** A bone may lie beside its flesh or stick out of it. Its rays then start from the nearest metaball of its joints. */
function startInside(rays: Rays, { joints }: Design, ellipsoids: Ellipsoid[], field: Field): Float32Array {
  const { loose, vertices, skinJoints, skinWeights, shares, groups } = rays;
  if (!loose.includes(1)) return rays.lines;
  const hosts = joints.map(({ id }) =>
    ellipsoids
      .filter(({ metaball }) => metaball.joint === id && metaball.weight > 0 && !hasNoSize(metaball))
      .map(({ centre, axes, metaball }) => ({
        centre,
        inverse: new Matrix3().copy(axes).invert(),
        own: metaball.groups.map((name) => groups.indexOf(name)).filter((group) => group >= 0),
      })),
  );
  const parents = joints.map(({ parent }) => indexOfJoint(joints, parent));
  const shifts = new Float32Array(3 * rays.neighbours.starts.length);
  const [origin, offset] = [new Vector3(), new Vector3()];
  for (let ray = 0; ray < loose.length; ray++) {
    if (!loose[ray]) continue;
    // Where metaballs blend, the bone is inside their sum although it is inside none of them.
    field.aim(rays.lines, ray, shares, 0, 0);
    const exposed = 1 - MathUtils.smoothstep(field.at(0), 0.7, 2.2);
    origin.fromArray(rays.lines, ray * 6);
    let least = Infinity;
    let nearest = origin;
    // The parent's count too, since a limb's last joint often has no flesh.
    for (let k = -1; exposed && k < 4 && skinWeights[ray * 4 + Math.max(k, 0)]; k++) {
      const joint = k < 0 ? parents[skinJoints[ray * 4]] : skinJoints[ray * 4 + k];
      for (const { centre, inverse, own } of hosts[joint] ?? []) {
        const radius = offset.subVectors(origin, centre).applyMatrix3(inverse).length();
        if (radius < least && own.some((group) => shares[ray * groups.length + group] > 0.3))
          [least, nearest] = [radius, centre];
      }
    }
    if (least <= DEEP || nearest === origin) continue;
    // Eased, so that the cross-sections keep their order.
    const wanted = SHALLOWEST - (SHALLOWEST - DEEP) ** 2 / (least + SHALLOWEST - 2 * DEEP);
    offset
      .subVectors(nearest, origin)
      .multiplyScalar(exposed * (1 - wanted / least))
      .toArray(shifts, vertices[ray] * 3);
  }
  relax(
    shifts,
    3,
    rays.neighbours,
    vertices.filter((_, ray) => loose[ray]),
    6,
  );
  return rays.lines.map((value, i) =>
    i % 6 < 3 ? value + shifts[vertices[Math.floor(i / 6)] * 3 + (i % 6)] : value,
  );
}

/** Metres by which a hit may stand out beyond all but one of its neighbours'. */
const TALLEST_SPIKE = 0.012;

/** A ray that runs down a crease can go a long way before it comes out. It is held back to its neighbours. */
function trimSpikes(
  { vertices, lengths, loose, neighbours: { starts, list } }: Rays,
  distances: Float32Array,
): void {
  const excess = new Float32Array(starts.length);
  for (let ray = 0; ray < distances.length; ray++) excess[vertices[ray]] = distances[ray] - lengths[ray];
  for (let pass = 0; pass < 3; pass++) {
    for (let ray = 0; ray < distances.length; ray++) {
      const vertex = vertices[ray];
      if (loose[ray] || excess[vertex] < TALLEST_SPIKE) continue;
      let [highest, next] = [0, 0];
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
        next = Math.max(next, Math.min(highest, excess[list[at]]));
        highest = Math.max(highest, excess[list[at]]);
      }
      if (excess[vertex] <= next + TALLEST_SPIKE) continue;
      excess[vertex] = next + TALLEST_SPIKE;
      distances[ray] = lengths[ray] + excess[vertex];
    }
  }
}

/** Casts every ray into the field at rest. */
export function sampleRest(design: Design, rays: Rays): Flesh {
  const ellipsoids = placeMetaballs(design);
  const field = new Field(ellipsoids, rays.groups);
  const lines = startInside(rays, design, ellipsoids, field);
  const [distances, missed] = [rays.lengths.slice(), new Uint8Array(rays.lengths.length)];
  for (let ray = 0; ray < distances.length; ray++) {
    field.aim(lines, ray, rays.shares);
    const distance = field.exit(distances[ray]);
    if (distance > 0) distances[ray] = distance;
    else missed[ray] = 1;
  }
  trimSpikes(rays, distances);
  return { design, rays, lines, distances, missed };
}

/** Moves a ray rigidly by a blend of dual quaternions, whose dual part is doubled. */
function carryLine(blend: Float64Array, from: Float32Array, to: Float32Array, start: number): void {
  const x = blend[0];
  const y = blend[1];
  const z = blend[2];
  const w = blend[3];
  const scale = 1 / (x * x + y * y + z * z + w * w);
  for (let at = start; at < start + 6; at += 3) {
    const cx = y * from[at + 2] - z * from[at + 1];
    const cy = z * from[at] - x * from[at + 2];
    const cz = x * from[at + 1] - y * from[at];
    to[at] = from[at] + 2 * scale * (w * cx + y * cz - z * cy);
    to[at + 1] = from[at + 1] + 2 * scale * (w * cy + z * cx - x * cz);
    to[at + 2] = from[at + 2] + 2 * scale * (w * cz + x * cy - y * cx);
  }
  to[start] += scale * (w * blend[4] - blend[7] * x + y * blend[6] - z * blend[5]);
  to[start + 1] += scale * (w * blend[5] - blend[7] * y + z * blend[4] - x * blend[6]);
  to[start + 2] += scale * (w * blend[6] - blend[7] * z + x * blend[5] - y * blend[4]);
}

/** Of a ray's length at rest. A hit that has moved about this far is another limb's, which the skin only touches. */
const CONTACT = 0.3;
const WINDOW = 2 * CONTACT;
const EASING_PASSES = 4;
/** How far a ray's origin goes by the chord and not the arc. In the armpit it does wholly, or that would balloon. */
const SLIDING = 0.3;

/**
 * Samples the skin anew in a pose. Each ray turns rigidly with its cross-section, so no joint collapses, and takes the
 * hit nearest to its hit at rest. Gives, for each ray, the way from where linear blend skinning puts its vertex.
 */
export function samplePose({ design, rays, lines, distances, missed }: Flesh, pose: Pose): Float32Array {
  const scaled = scaleJoints(design);
  const frames = jointFrames(design, pose, scaled);
  const field = new Field(placeMetaballs(design, pose, frames), rays.groups);
  // For each joint: its motion as a dual quaternion, and as a matrix.
  const [duals, m] = [new Float64Array(scaled.length * 8), new Float64Array(scaled.length * 12)];
  [...frames.values()].forEach(({ position, rotation }, joint) => {
    const shift = new Vector3(...scaled[joint].position).applyQuaternion(rotation).negate().add(position);
    rotation.toArray(duals, joint * 8);
    new Quaternion(shift.x, shift.y, shift.z, 0).multiply(rotation).toArray(duals, joint * 8 + 4);
    m.set([...rotationMatrix(rotation).elements, ...shift], joint * 12);
  });

  const { skinJoints, skinWeights, shares, vertices, sampled } = rays;
  const count = distances.length;
  const [posed, offsets] = [new Float32Array(count * 6), new Float32Array(count * 3)];
  const swelling = new Float32Array(rays.neighbours.starts.length);
  // A dual quaternion, and then where linear blending puts the ray's origin.
  const blend = new Float64Array(11);
  const slides = design.joints.map(({ id }) => (/Shoulder|UpperArm|[cC]hest/.test(id) ? 1 : SLIDING));
  for (let ray = 0; ray < count; ray++) {
    const at = ray * 6;
    const distance = distances[ray];
    const x = lines[at] + distance * lines[at + 3];
    const y = lines[at + 1] + distance * lines[at + 4];
    const z = lines[at + 2] + distance * lines[at + 5];
    const main = skinJoints[ray * 4] * 8;
    for (let i = 0; i < 11; i++) blend[i] = 0;
    let sliding = 0;
    for (let k = ray * 4; k < ray * 4 + 4 && skinWeights[k] > 0; k++) {
      const weight = skinWeights[k];
      for (let axis = 0, e = skinJoints[k] * 12; axis < 3; axis++, e++) {
        offsets[ray * 3 + axis] -= weight * (m[e] * x + m[e + 3] * y + m[e + 6] * z + m[e + 9]);
        blend[8 + axis] +=
          weight * (m[e] * lines[at] + m[e + 3] * lines[at + 1] + m[e + 6] * lines[at + 2] + m[e + 9]);
      }
      sliding += weight * slides[skinJoints[k]];
      const q = skinJoints[k] * 8;
      let agreement = 0;
      for (let i = 0; i < 4; i++) agreement += duals[q + i] * duals[main + i];
      for (let i = 0; i < 8; i++) blend[i] += (agreement < 0 ? -weight : weight) * duals[q + i];
    }
    carryLine(blend, lines, posed, at);
    for (let axis = 0; axis < 3; axis++) posed[at + axis] += sliding * (blend[8 + axis] - posed[at + axis]);
    if (missed[ray]) continue;

    field.aim(posed, ray, shares, (1 - WINDOW) * distance, (1 + WINDOW) * distance);
    const hit = field.nearest(distance, WINDOW * distance);
    if (hit < 0) continue;
    // Tukey's biweight: a small change counts in full, and one as large as the window not at all.
    const change = (hit - distance) / (WINDOW * distance);
    swelling[vertices[ray]] = (hit - distance) * (1 - change * change) ** 2;
  }

  relax(swelling, 1, rays.neighbours, vertices, EASING_PASSES);
  for (let ray = 0; ray < count; ray++) {
    const distance = distances[ray] + swelling[vertices[ray]];
    for (let axis = 0; axis < 3; axis++)
      offsets[ray * 3 + axis] =
        sampled[ray] *
        (offsets[ray * 3 + axis] + posed[ray * 6 + axis] + distance * posed[ray * 6 + 3 + axis]);
  }
  return offsets;
}

/** The rays that found no surface, but for those where the skin is mostly the template's anyway. */
export const missedRays = ({ missed, rays }: Flesh): number[] =>
  [...missed.keys()].filter((ray) => missed[ray] && rays.sampled[ray] > 0.5);
