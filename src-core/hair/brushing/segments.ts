import type { Vector3 } from 'three';
import { MOST_SEGMENTS, Segment } from '../../haptics/contact-model';
import { random } from '../../random';
import { valueAt } from '../database';
import { rigiditiesOf, sectionOf } from '../fibre';
import { SEGMENTS, type Style } from '../groom';
import { fibreOf, strandsAt } from '../guides';
import { curlAt, GUIDE_POINTS } from '../locks';
import type { Salon } from '../salon';

/** Water halves Young's modulus. */
const WET_MODULUS = 0.5;

/** Of one dry hair: its mass a metre, and EI the easy way, in N m². */
export function hairOf(style: Style): { mass: number; rigidity: number } {
  const fibre = fibreOf(style);
  const mass = fibre.density * sectionOf(fibre);
  return { mass, rigidity: rigiditiesOf(fibre)[0] * mass };
}

/** What a segment says of a polygon's hair, after its ends and its count of hairs. */
export function handleOf(style: Style, polygon: number): number[] {
  const [wet, radius] = [valueAt(style.database, polygon, 'wet'), curlAt(style, polygon)];
  // A helix's curvature is r / (r² + c²), for c its pitch over 2 pi.
  const curvature = radius / (radius ** 2 + (style.type.curlPitch / (2 * Math.PI)) ** 2);
  return [hairOf(style).rigidity * (1 - (1 - WET_MODULUS) * wet), style.type.friction, wet, curvature];
}

/** The first point of each segment that may reach into a ball. */
export function segmentsNear(
  { guides }: Salon,
  points: Float32Array,
  { x, y, z }: Vector3,
  radius: number,
): number[] {
  const found: number[] = [];
  guides.forEach(({ spacing }, guide) => {
    const square = (radius + spacing / 2) ** 2;
    for (let point = GUIDE_POINTS * guide; point < GUIDE_POINTS * guide + SEGMENTS; point++) {
      const at = 3 * point;
      const dx = (points[at] + points[at + 3]) / 2 - x;
      const dy = (points[at + 1] + points[at + 4]) / 2 - y;
      const dz = (points[at + 2] + points[at + 5]) / 2 - z;
      if (dx * dx + dy * dy + dz * dz < square) found.push(point);
    }
  });
  return found;
}

export const guideAt = (point: number): number => Math.floor(point / GUIDE_POINTS);

/** As the bristles take them. Each stands for `weight` times its guide's hairs. */
export function describeSegments(
  salon: Salon,
  points: Float32Array,
  firsts: number[],
  weight = 1,
): Float32Array {
  const { style, guides, setting } = salon;
  const values = new Float32Array(Segment.size * firsts.length);
  let [last, lock] = [-1, [0]];
  firsts.forEach((point, index) => {
    const [guide, at] = [guideAt(point), Segment.size * index];
    const { polygon, spacing } = guides[guide];
    if (guide !== last)
      lock = [weight * strandsAt(style, setting.head.scalp, polygon), ...handleOf(style, polygon)];
    last = guide;
    for (let part = 0; part < 6; part++) values[at + part] = points[3 * point + part];
    values.set(lock, at + Segment.hairs);
    values[at + Segment.fromRoot] = (point % GUIDE_POINTS) * spacing;
  });
  return values;
}

/** As many as a model holds. Where there are more, a fixed sample of them stands for all, so the force stays steady. */
export function sampleSegments(salon: Salon, points: Float32Array, firsts: number[]): Float32Array {
  const share = (0.9 * MOST_SEGMENTS) / firsts.length;
  const kept = firsts.filter((point) => random(point, 0) < share).slice(0, MOST_SEGMENTS);
  return describeSegments(salon, points, kept, firsts.length / kept.length);
}
