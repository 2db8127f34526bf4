import { MathUtils, Matrix3, Vector3 } from 'three';
import { orientationOf } from '../../geometry/placement';
import { hasNoSize, type Design } from '../design';
import { placeMetaballs, type Ellipsoid } from '../ellipsoids';
import { Field } from '../field';
import { indexOfJoint } from '../skeleton';
import type { Hinge } from './hinges';
import { relax, type Neighbours } from './net';

/** Rays come in bundles of so many neighbours. */
export const BUNDLE = 16;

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
  hinges: Hinge[];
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

/** A lone joint has no bone for cross-sections to go by. Its rays fan out from its largest metaball, in that one's shape. */
function fanOut({ lines }: Rays, ellipsoids: Ellipsoid[]): Float32Array {
  const volumeOf = ({ metaball, axes }: Ellipsoid): number =>
    hasNoSize(metaball) ? 0 : metaball.weight * axes.determinant();
  const [largest] = ellipsoids.filter((each) => volumeOf(each) > 0).sort((a, b) => volumeOf(b) - volumeOf(a));
  if (!largest) return lines;
  // Turned back first, so that turning the metaball does not spin the skin round it.
  const back = orientationOf(largest.metaball).invert();
  const [fanned, way] = [new Float32Array(lines.length), new Vector3()];
  for (let at = 0; at < lines.length; at += 6) {
    largest.centre.toArray(fanned, at);
    way
      .fromArray(lines, at + 3)
      .applyQuaternion(back)
      .applyMatrix3(largest.axes)
      .normalize()
      .toArray(fanned, at + 3);
  }
  return fanned;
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

/** Of its guide's distance: a ray looks this far to either side first, where few metaballs need asking. */
const LIKELY = 0.25;

/** Casts every ray into the field at rest. */
export function sampleRest(design: Design, rays: Rays): Flesh {
  const ellipsoids = placeMetaballs(design);
  const field = new Field(ellipsoids, rays.groups);
  const lines =
    design.joints.length === 1 ? fanOut(rays, ellipsoids) : startInside(rays, design, ellipsoids, field);
  const [distances, missed] = [rays.lengths.slice(), new Uint8Array(rays.lengths.length)];
  const widerField = new Field(ellipsoids, rays.groups);
  for (let ray = 0; ray < distances.length; ray++) {
    if (ray % BUNDLE === 0)
      field.narrow(
        lines,
        ray,
        Math.min(ray + BUNDLE, distances.length),
        rays.lengths,
        1 - LIKELY,
        1 + LIKELY,
      );
    const guess = distances[ray];
    field.aim(lines, ray, rays.shares, (1 - LIKELY) * guess, (1 + LIKELY) * guess);
    let distance = field.nearest(guess, LIKELY * guess);
    if (distance < 0) {
      widerField.aim(lines, ray, rays.shares);
      distance = widerField.exit(guess);
    }
    if (distance > 0) distances[ray] = distance;
    else missed[ray] = 1;
  }
  trimSpikes(rays, distances);
  return { design, rays, lines, distances, missed };
}

/** The rays that found no surface, but for those where the skin is mostly the template's anyway. */
export const missedRays = ({ missed, rays }: Flesh): number[] =>
  [...missed.keys()].filter((ray) => missed[ray] && rays.sampled[ray] > 0.5);
