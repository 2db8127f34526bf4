import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { random } from '../random';
import { shadesOf } from './colour';
import { recordAt, valueAt } from './database';
import { directionIn, neighbours, POLYGONS } from './grid';
import { entryOf, type Style } from './groom';
import { frameAt, lengthAt, strandsAt } from './guides';
import {
  affinity,
  clumpAt,
  curlAt,
  gather,
  GUIDE_POINTS,
  independenceOf,
  leaderOf,
  pointsNeeded,
  SAMPLE,
  sampleLock,
} from './locks';
import { opennessOf } from './openness';
import type { HeadPose } from './rod-model';
import type { Scalp } from './scalp';
import { StrandPath } from './strand-path';
import { evenStarts, type Strands } from './strands';

/** A style as it lies now. */
export interface Lying {
  style: Style;
  scalp: Scalp;
  head: HeadPose;
  /** Of each guide, in order. */
  polygons: number[];
  guides: Strands;
}

/** All with the same number of points, the lowest roots first. */
export interface GrownStrands extends Strands {
  rootUvs: Float32Array;
  /** Of each strand. */
  polygons: Uint16Array;
  /** The share of its guide's length that each has. */
  reaches: Float32Array;
  /** For each strand: linear RGB at its root and at its tip, its roughness, and how its cuticle's tilt differs from the usual. */
  looks: Float32Array;
  /** For each point, from 0 to 255. */
  openness: Uint8Array;
  /** The share of the style's hairs that these are. */
  share: number;
  /** To draw them with: wider than a hair where they stand for more. */
  width: number;
}

export const LOOK = 8;
/** The plastic number's steps, which spread any count of points evenly over a square (Roberts 2018). */
export const EVEN = [0.7548777, 0.5698403];
/** A lock's hairs fall into this many wisps each way. */
const WISPS = 2;

/** The share of a strand's width that is left, this far along it. */
export const taperAt = (along: number): number => Math.min(1, 0.2 + 5 * (1 - along));

export function countStrands({ style, scalp, polygons }: Omit<Lying, 'guides' | 'head'>): number {
  return polygons.reduce((sum, polygon) => sum + countAt(style, scalp, polygon, 1), 0);
}

/** Density times area, with the part of a hair that is left over decided by the seed. */
export function countAt(style: Style, scalp: Scalp, polygon: number, share: number): number {
  return Math.floor(
    strandsAt(style, scalp, polygon) * share + random(valueAt(style.database, polygon, 'seed'), -4),
  );
}

/** Leans a share of the way across a polygon towards the denser of the neighbours on either side, so that a hairline is smooth. */
const leaned = (share: number, lean: number): number => share + lean * share * (1 - share);

/** The head seen from above, with distance from the middle standing for the angle from the top. */
function uvOf([x, y, z]: Vector): number[] {
  return [x, -z].map((part) => 0.5 + (part * Math.acos(y)) / (2 * Math.PI * (Math.hypot(x, z) || 1)));
}

/** What all the strands of a style are grown from. */
interface Bed extends Lying {
  points: number;
  locks: Float32Array;
  guideOf: Int32Array;
  /** Of each guide's polygon, in the world. */
  frames: Quaternion[];
  rotation: Quaternion;
}

function layBed(lying: Lying, mostPoints: number): Bed {
  const { style, scalp, head, polygons, guides } = lying;
  // With few points to spend, a strand or two for each polygon matter more than the curl of each.
  const points = Math.min(
    pointsNeeded(style, polygons),
    Math.max(8, Math.floor(mostPoints / (3 * polygons.length))),
  );
  const rotation = new Quaternion(...head.rotation);
  const centre = new Vector3(...scalp.centre).applyQuaternion(rotation).add(new Vector3(...head.position));
  const widths = polygons.map((polygon) => strandsAt(style, scalp, polygon) * style.type.diameter * 1e-6);
  const openness = opennessOf(guides, widths, centre.toArray());
  const guideOf = new Int32Array(POLYGONS).fill(-1);
  polygons.forEach((polygon, guide) => (guideOf[polygon] = guide));
  const locks = new Float32Array(polygons.length * points * SAMPLE);
  const lockOf = (guide: number): Float32Array =>
    locks.subarray(guide * points * SAMPLE, (guide + 1) * points * SAMPLE);
  const frames = polygons.map((polygon, guide) => {
    const frame = frameAt(style, scalp, polygon).premultiply(rotation);
    // Turned about the normal to where the root has been combed.
    const at = 3 * GUIDE_POINTS * guide;
    const heading = new Vector3()
      .fromArray(guides.positions, at + 3)
      .sub(new Vector3().fromArray(guides.positions, at))
      .normalize()
      .applyQuaternion(frame.clone().invert());
    frame.multiply(
      new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.atan2(heading.x, heading.z + 0.1)),
    );

    sampleLock(
      style,
      polygon,
      guides.positions.subarray(at),
      openness.subarray(guide * GUIDE_POINTS),
      new Vector3(1, 0, 0).applyQuaternion(frame).toArray(),
      lockOf(guide),
    );
    return frame;
  });
  polygons.forEach((polygon, guide) => {
    const leader = guideOf[leaderOf(style, polygon)];
    if (leader < 0 || leader === guide) return;
    const [length, curl] = [lengthAt(style, polygon), curlAt(style, polygon)];
    // Curls draw together of themselves.
    const clump = Math.max(clumpAt(style, polygon), Math.min(0.7, 100 * curl * independenceOf(style)));
    gather(
      lockOf(guide),
      lockOf(leader),
      clump * affinity(guides.positions, guide, leader, 2 * curl),
      length,
    );
  });
  return { ...lying, points, locks, guideOf, frames, rotation };
}

const path = new StrandPath();

function growLock(bed: Bed, guide: number, count: number, grown: GrownStrands, first: number): void {
  const { style, scalp, points, guideOf } = bed;
  const polygon = bed.polygons[guide];
  const { seed, wet, jitter, density, thinning, randomScale, randomAngle, frizz } = recordAt(
    style.database,
    polygon,
  );
  const around = [...neighbours.subarray(4 * polygon, 4 * polygon + 4)];
  const densities = around.map((other) => valueAt(style.database, other, 'density'));
  const leans = [0, 2].map((axis) =>
    MathUtils.clamp((densities[axis + 1] - densities[axis]) / (2 * density), -1, 1),
  );
  const [length, clump] = [lengthAt(style, polygon), clumpAt(style, polygon)];
  const curled = Math.min(1, curlAt(style, polygon) / 0.002) * independenceOf(style);
  const partners = around.map((other) =>
    guideOf[other] < 0
      ? 0
      : affinity(bed.guides.positions, guide, guideOf[other]) * (1 - clump) * (1 - curled),
  );
  const middle = new Vector3().fromArray(scalp.centres, 3 * polygon);
  const [a, b, c, d] = [0, 3, 6, 9].map((corner) =>
    new Vector3()
      .fromArray(scalp.corners, 12 * polygon + corner)
      .sub(middle)
      .applyQuaternion(bed.rotation),
  );
  const [sideways, onward] = [new Vector3(1, 0, 0), new Vector3(0, 0, 1)].map((axis) =>
    axis.applyQuaternion(bed.frames[guide]),
  );
  const uvs = [0, 1, 2].map((corner) => uvOf(directionIn(polygon, corner % 2, corner >> 1)));
  const [root, tilt] = [new Vector3(), randomAngle * (1 - wet)];
  const unruly = frizz * (1 - 0.85 * wet) * Math.min(1, length / 0.06);
  Object.assign(path, { own: guide * points * SAMPLE, length, clump });

  for (let hair = 0, strand = first; hair < count; hair++, strand++) {
    const dice = 16 * hair;
    const across = leaned((0.5 + EVEN[0] * hair + jitter * random(seed, dice)) % 1, leans[0]);
    const up = leaned((0.5 + EVEN[1] * hair + jitter * random(seed, dice + 1)) % 1, leans[1]);
    root
      .copy(a)
      .multiplyScalar((1 - across) * (1 - up))
      .addScaledVector(b, across * (1 - up))
      .addScaledVector(c, (1 - across) * up)
      .addScaledVector(d, across * up);
    path.rootX = root.x;
    path.rootY = root.y;
    path.rootZ = root.z;
    // A root further back passes over those ahead of it.
    path.u = 1.25 * root.dot(sideways);
    path.v = -0.6 * root.dot(onward);
    const wisp = -16 * (1 + Math.floor(WISPS * across) + WISPS * Math.floor(WISPS * up));
    path.wispU =
      0.5 * path.u +
      (0.006 + 0.012 * unruly) * (random(seed, wisp) - 0.5) +
      tilt * Math.min(length, 0.04) * (random(seed, wisp - 5) - 0.5);
    path.wispV = 0.4 * path.v + (0.003 + 0.012 * unruly) * (random(seed, wisp - 1) - 0.4);

    const toward = Math.abs(across - 0.5) > Math.abs(up - 0.5) ? +(across > 0.5) : 2 + +(up > 0.5);
    path.weight = partners[toward] * Math.abs((toward < 2 ? across : up) - 0.5);
    path.other = path.weight ? guideOf[around[toward]] * points * SAMPLE : path.own;
    const shorter = 0.65 * random(seed, dice + 3) + 0.35 * random(seed, wisp - 2);
    path.reach =
      random(seed, dice + 2) < thinning
        ? 0.4 + 0.45 * shorter
        : 1 - randomScale * shorter * Math.sqrt(shorter);
    path.tiltU = tilt * (2 * random(seed, dice + 4) - 1);
    path.tiltV = tilt * (2 * random(seed, dice + 5) - 1);
    // Most hairs keep to their lock, and a few fly far.
    const wander = unruly * (0.003 + 0.05 * Math.max(0, 30 * random(seed, dice + 6) - 29) ** 2);
    const start = 2 * Math.PI * random(seed, dice + 8);
    path.swayU = wander * Math.cos(start);
    path.swayV = wander * Math.sin(start);
    path.twist =
      (Math.min(1.3, (length / points) * (10 + 35 * random(seed, dice + 7))) + 0.6 * curled) *
      (hair % 2 ? 1 : -1);
    path.trace(bed.locks, points, grown.positions, grown.openness, strand * points);

    grown.polygons[strand] = polygon;
    grown.reaches[strand] = path.reach;
    for (let axis = 0; axis < 2; axis++)
      grown.rootUvs[2 * strand + axis] =
        uvs[0][axis] * (1 - across - up) + uvs[1][axis] * across + uvs[2][axis] * up;
    grown.looks[LOOK * strand] = 0.78 + 0.44 * random(seed, wisp - 3);
    grown.looks[LOOK * strand + 7] =
      0.07 * (random(seed, wisp - 4) - 0.5) + 0.03 * (random(seed, dice + 13) - 0.5);
  }
}

/** Of each material's shades, the root's three channels and then the tip's. */
const palettesOf = ({ materials }: Style): number[][][] =>
  materials.map((material) => shadesOf(material).map((ends) => ends.flat()));

/** Each strand's first number is its wisp's tone to begin with. */
function colourLock(style: Style, palettes: number[][][], polygon: number, looks: Float32Array): void {
  const { seed, wet, highlight, material } = recordAt(style.database, polygon);
  const [{ grey, roughness }, colours] = [entryOf(style.materials, material), entryOf(palettes, material)];
  const lockTone = (0.88 + 0.24 * random(leaderOf(style, polygon), -5)) * (1 - 0.45 * wet);
  for (let at = 0, dice = 0; at < looks.length; at += LOOK, dice += 16) {
    const colour = colours[random(seed, dice + 9) < grey ? 2 : +(random(seed, dice + 10) < highlight)];
    const tone = looks[at] * lockTone * (0.8 + 0.4 * random(seed, dice + 11));
    for (let channel = 0; channel < 6; channel++)
      looks[at + channel] = Math.min(0.95, colour[channel] * tone);
    looks[at + 6] = roughness * (0.85 + 0.3 * random(seed, dice + 12)) * (1 - 0.35 * wet);
  }
}

/** Fewer strands are grown, evenly over the scalp, to stay within a number of points or a share of the hairs. */
export function growStrands(lying: Lying, mostPoints = Infinity, mostShare = 1): GrownStrands {
  const bed = layBed(lying, mostPoints);
  const { style, scalp, polygons, points } = bed;
  const share = Math.min(mostShare, mostPoints / points / (countStrands(lying) || 1));
  const counts = polygons.map((polygon) => countAt(style, scalp, polygon, share));
  const total = counts.reduce((sum, count) => sum + count, 0);
  const grown: GrownStrands = {
    starts: evenStarts(total, points),
    positions: new Float32Array(total * points * 3),
    rootUvs: new Float32Array(2 * total),
    polygons: new Uint16Array(total),
    reaches: new Float32Array(total),
    looks: new Float32Array(LOOK * total),
    openness: new Uint8Array(total * points),
    share,
    width: (style.type.diameter * 1e-6) / share,
  };
  const [heights, palettes] = [polygons.map((polygon) => scalp.centres[3 * polygon + 1]), palettesOf(style)];
  let strand = 0;
  for (const guide of [...polygons.keys()].sort((a, b) => heights[a] - heights[b])) {
    if (!counts[guide]) continue;
    growLock(bed, guide, counts[guide], grown, strand);
    colourLock(
      style,
      palettes,
      polygons[guide],
      grown.looks.subarray(LOOK * strand, LOOK * (strand += counts[guide])),
    );
  }
  return grown;
}
