import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { hairColour } from './colour';
import { recordAt, valueAt } from './database';
import { directionIn, neighbours, POLYGONS } from './grid';
import { entryOf, SEGMENTS, type Style } from './groom';
import { frameAt, lengthAt, strandsAt } from './guides';
import { curlAt, pointsNeeded, random, SAMPLE, sampleLock } from './locks';
import { opennessOf } from './openness';
import type { HeadPose } from './rods';
import type { Scalp } from './scalp';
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
  /** For each strand: linear RGB at its root and at its tip, and its roughness. */
  looks: Float32Array;
  /** For each point, from 0 to 255. */
  openness: Uint8Array;
  /** The share of the style's hairs that these are. */
  share: number;
}

export const LOOK = 7;
const GUIDE_POINTS = SEGMENTS + 1;
/** Guides that stay this near share their strands; beyond the second distance a parting lies between them. */
const PARTED = [0.012, 0.026];
/** The plastic number's steps, which spread any count of points evenly over a square (Roberts 2018). */
const EVEN = [0.7548777, 0.5698403];
const BLEACHED = 0.25;

export function countStrands({ style, scalp, polygons }: Omit<Lying, 'guides' | 'head'>): number {
  return polygons.reduce((sum, polygon) => sum + countAt(style, scalp, polygon, 1), 0);
}

/** Density times area, with the part of a hair that is left over decided by the seed. */
export function countAt(style: Style, scalp: Scalp, polygon: number, share: number): number {
  return Math.floor(
    strandsAt(style, scalp, polygon) * share + random(valueAt(style.database, polygon, 'seed'), -4),
  );
}

function affinity(guides: Float32Array, first: number, second: number): number {
  let furthest = 0;
  for (let offset = 6; offset < 3 * GUIDE_POINTS; offset += 6) {
    const [a, b] = [3 * GUIDE_POINTS * first + offset, 3 * GUIDE_POINTS * second + offset];
    furthest = Math.max(
      furthest,
      (guides[a] - guides[b]) ** 2 +
        (guides[a + 1] - guides[b + 1]) ** 2 +
        (guides[a + 2] - guides[b + 2]) ** 2,
    );
  }
  return 1 - MathUtils.smoothstep(Math.sqrt(furthest), PARTED[0], PARTED[1]);
}

/** Leans a share of the way across a polygon towards the denser of the neighbours on either side, so that a hairline is smooth. */
const leaned = (share: number, lean: number): number => share + lean * share * (1 - share);

/** The head seen from above, with distance from the middle standing for the angle from the top. */
function uvOf([x, y, z]: Vector): number[] {
  return [x, -z].map((part) => 0.5 + (part * Math.acos(y)) / (2 * Math.PI * (Math.hypot(x, z) || 1)));
}

/** @param mostPoints Fewer strands are grown, evenly over the scalp, to stay within this. */
export function growStrands(lying: Lying, mostPoints = Infinity): GrownStrands {
  const { style, scalp, head, polygons, guides } = lying;
  const { database } = style;
  const points = pointsNeeded(style, polygons);
  const share = Math.min(1, mostPoints / points / (countStrands(lying) || 1));
  const [rotation, origin] = [new Quaternion(...head.rotation), new Vector3(...head.position)];
  const centre = new Vector3(...scalp.centre).applyQuaternion(rotation).add(origin).toArray();
  const widths = polygons.map((polygon) => strandsAt(style, scalp, polygon) * style.type.diameter * 1e-6);
  const guideOpenness = opennessOf(guides, widths, centre);

  const guideOf = new Int32Array(POLYGONS).fill(-1);
  const locks = new Float32Array(polygons.length * points * SAMPLE);
  const frames = polygons.map((polygon, guide) => {
    guideOf[polygon] = guide;
    const frame = frameAt(style, scalp, polygon).premultiply(rotation);
    const [first, lock] = [
      guide * GUIDE_POINTS,
      locks.subarray(guide * points * SAMPLE, (guide + 1) * points * SAMPLE),
    ];
    const side = new Vector3(1, 0, 0).applyQuaternion(frame).toArray();
    sampleLock(
      style,
      polygon,
      guides.positions.subarray(3 * first),
      guideOpenness.subarray(first),
      side,
      lock,
    );
    return frame;
  });

  const counts = polygons.map((polygon) => countAt(style, scalp, polygon, share));
  const total = counts.reduce((sum, count) => sum + count, 0);
  const grown: GrownStrands = {
    starts: evenStarts(total, points),
    positions: new Float32Array(total * points * 3),
    rootUvs: new Float32Array(2 * total),
    polygons: new Uint16Array(total),
    looks: new Float32Array(LOOK * total),
    openness: new Uint8Array(total * points),
    share,
  };
  const { positions, openness, looks } = grown;
  const heights = polygons.map((polygon) => scalp.centres[3 * polygon + 1]);
  const offset = new Vector3();
  let strand = 0;
  for (const guide of [...polygons.keys()].sort((a, b) => heights[a] - heights[b])) {
    const polygon = polygons[guide];
    const record = recordAt(database, polygon);
    const { seed, wet } = record;
    const length = lengthAt(style, polygon);
    const around = [...neighbours.subarray(4 * polygon, 4 * polygon + 4)];
    const densities = around.map((other) => valueAt(database, other, 'density'));
    const leans = [0, 2].map((axis) =>
      MathUtils.clamp((densities[axis + 1] - densities[axis]) / (2 * record.density), -1, 1),
    );
    const clump = record.clump + (0.92 - record.clump) * wet;
    const curled =
      Math.min(1, curlAt(style, polygon) / 0.004) *
      (1 - MathUtils.smoothstep(style.type.curlPitch, 0.04, 0.09));
    const partners = around.map((other) =>
      guideOf[other] < 0 ? 0 : affinity(guides.positions, guide, guideOf[other]) * (1 - clump) * (1 - curled),
    );
    const corners = [0, 1, 2, 3].map((corner) =>
      new Vector3()
        .fromArray(scalp.corners, 12 * polygon + 3 * corner)
        .sub(offset.fromArray(scalp.centres, 3 * polygon))
        .applyQuaternion(rotation),
    );
    const [sideways, onward] = [new Vector3(1, 0, 0), new Vector3(0, 0, 1)].map((axis) =>
      axis.applyQuaternion(frames[guide]),
    );
    const material = entryOf(style.materials, record.material);
    const colours = [1, BLEACHED, 0].map((melanin) =>
      [1, 1 - material.fading].flatMap((left) => hairColour(material, melanin * left)),
    );
    const lockTone = 0.86 + 0.28 * random(seed, -5);
    const uvs = [0, 1, 2].map((corner) => uvOf(directionIn(polygon, corner % 2, corner >> 1)));

    for (let hair = 0; hair < counts[guide]; hair++, strand++) {
      const dice = 16 * hair;
      const across = leaned((0.5 + EVEN[0] * hair + record.jitter * random(seed, dice)) % 1, leans[0]);
      const up = leaned((0.5 + EVEN[1] * hair + record.jitter * random(seed, dice + 1)) % 1, leans[1]);
      offset
        .copy(corners[0])
        .multiplyScalar((1 - across) * (1 - up))
        .addScaledVector(corners[1], across * (1 - up))
        .addScaledVector(corners[2], (1 - across) * up)
        .addScaledVector(corners[3], across * up);
      const { x: rootX, y: rootY, z: rootZ } = offset;
      // A root further back passes over those ahead of it.
      const [u, v] = [1.25 * offset.dot(sideways), -0.8 * offset.dot(onward)];

      const toward = Math.abs(across - 0.5) > Math.abs(up - 0.5) ? +(across > 0.5) : 2 + +(up > 0.5);
      const weight = partners[toward] * Math.abs((toward < 2 ? across : up) - 0.5);
      const [own, other] = [
        guide * points * SAMPLE,
        (weight ? guideOf[around[toward]] : guide) * points * SAMPLE,
      ];
      const thinned = random(seed, dice + 2) < record.thinning;
      const reach = thinned
        ? 0.4 + 0.45 * random(seed, dice + 3)
        : 1 - record.randomScale * random(seed, dice + 3) ** 1.5;
      const [tiltU, tiltV] = [4, 5].map(
        (die) => record.randomAngle * (1 - wet) * (2 * random(seed, dice + die) - 1),
      );
      // Most hairs keep to their lock, and a few fly far.
      const wander =
        record.frizz *
        (1 - 0.85 * wet) *
        (0.003 + 0.05 * random(seed, dice + 6) ** 24) *
        Math.min(1, length / 0.06);
      const twist =
        (Math.min(1.3, (length / points) * (15 + 45 * random(seed, dice + 7))) + 0.6 * curled) *
        (hair % 2 ? 1 : -1);
      const [cosine, sine, start] = [Math.cos(twist), Math.sin(twist), 2 * Math.PI * random(seed, dice + 8)];
      let [swayU, swayV] = [wander * Math.cos(start), wander * Math.sin(start)];
      const buried = 1 + 45 * Math.min(0.002, v);

      for (let point = 0, at = strand * points; point < points; point++, at++) {
        const along = (reach * point) / (points - 1);
        const sample = Math.min(points - 2, Math.floor(along * (points - 1)));
        const late = along * (points - 1) - sample;
        const early = 1 - late;
        const a = own + sample * SAMPLE;
        const b = other + sample * SAMPLE;
        const travelled = along * length;
        const free = Math.min(1, travelled / 0.035);
        const loose = 1 - clump * along * (2 - along);
        const tilted = Math.min(travelled, 0.04);
        const offsetU = (u * free + tiltU * tilted) * loose + swayU * free;
        const offsetV = (v * free + tiltV * tilted) * loose + swayV * free;
        const rooted = (1 - free) * loose;
        for (let axis = 0; axis < 3; axis++) {
          const middle = locks[a + axis] * early + locks[a + SAMPLE + axis] * late;
          const beside =
            locks[b + axis] * early +
            locks[b + SAMPLE + axis] * late -
            locks[other + axis] +
            locks[own + axis];
          const root = axis === 0 ? rootX : axis === 1 ? rootY : rootZ;
          positions[3 * at + axis] =
            middle +
            (beside - middle) * weight +
            root * rooted +
            locks[a + 3 + axis] * offsetU +
            locks[a + 6 + axis] * offsetV;
        }
        openness[at] = 255 * Math.min(1, locks[a + 9] * buried);
        const next = swayU * cosine - swayV * sine;
        swayV = swayU * sine + swayV * cosine;
        swayU = next;
      }

      const kind = random(seed, dice + 9) < material.grey ? 2 : +(random(seed, dice + 10) < record.highlight);
      const tone = lockTone * (0.8 + 0.4 * random(seed, dice + 11)) * (1 - 0.45 * wet);
      for (let channel = 0; channel < 6; channel++)
        looks[LOOK * strand + channel] = colours[kind][channel] * tone;
      looks[LOOK * strand + 6] =
        material.roughness * (0.85 + 0.3 * random(seed, dice + 12)) * (1 - 0.35 * wet);
      grown.polygons[strand] = polygon;
      for (const axis of [0, 1])
        grown.rootUvs[2 * strand + axis] =
          uvs[0][axis] * (1 - across - up) + uvs[1][axis] * across + uvs[2][axis] * up;
    }
  }
  return grown;
}
