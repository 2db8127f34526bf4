import type { Joint } from '../../body/body';
import type { Rays } from './sampling';

/** The skin round a joint that only it and its parent move, as at an elbow or a knee. */
export interface Hinge {
  joint: number;
  /** The rays of that skin, and each one's share of any swelling, which fades away from the joint. */
  rays: Uint32Array;
  shares: Float32Array;
  /** Its quads, as places in `rays`. */
  quads: Uint32Array;
}

/** In the limb's radii, to either side of the joint. */
const SPREAD = 3.2;
const WHOLLY = 0.95;

export function findHinges(
  rays: Omit<Rays, 'hinges'>,
  quads: Uint32Array,
  joints: readonly Joint[],
): Hinge[] {
  const { skinJoints, skinWeights, lines, lengths, vertices } = rays;
  const moved = joints.map((): number[] => []);
  skinJoints.forEach((joint, k) => skinWeights[k] > 0 && moved[joint].push(k >> 2));
  const weightOf = (ray: number, joint: number): number => {
    for (let k = ray * 4; k < ray * 4 + 4; k++) if (skinJoints[k] === joint) return skinWeights[k];
    return 0;
  };
  const places = new Int32Array(rays.neighbours.starts.length);
  return joints.flatMap(({ parent, position: [x, y, z] }, joint) => {
    const isPure = (ray: number): boolean => weightOf(ray, joint) + weightOf(ray, parent) > WHOLLY;
    const between = moved[joint].filter((ray) => Math.min(weightOf(ray, joint), weightOf(ray, parent)) > 0.2);
    if (between.length < 8 || !between.every(isPure)) return [];
    const reach = (SPREAD * between.reduce((sum, ray) => sum + lengths[ray], 0)) / between.length;
    const gap = (ray: number): number =>
      Math.hypot(lines[ray * 6] - x, lines[ray * 6 + 1] - y, lines[ray * 6 + 2] - z) / reach;
    const near = [...new Set([...moved[joint], ...moved[parent]])].filter(
      (ray) => isPure(ray) && gap(ray) < 1,
    );
    places.fill(-1);
    near.forEach((ray, place) => (places[vertices[ray]] = place));
    const own: number[] = [];
    for (let first = 0; first < quads.length; first += 4) {
      if (places[quads[first]] < 0) continue;
      const corners = [0, 1, 2, 3].map((k) => places[quads[first + k]]);
      if (!corners.includes(-1)) own.push(...corners);
    }
    const fade = (ray: number): number =>
      (weightOf(ray, joint) + weightOf(ray, parent) - WHOLLY) / (1 - WHOLLY);
    const shares = Float32Array.from(near, (ray) => fade(ray) * (1 - gap(ray) ** 2) ** 2);
    return [{ joint, rays: Uint32Array.from(near), shares, quads: Uint32Array.from(own) }];
  });
}

/** The volume of the cones from the origin to some quads. */
function coneVolume(quads: Uint32Array, p: Float32Array): number {
  let sum = 0;
  for (let first = 0; first < quads.length; first += 4) {
    const a = quads[first] * 3;
    const b = quads[first + 1] * 3;
    const c = quads[first + 2] * 3;
    const d = quads[first + 3] * 3;
    sum +=
      (p[b] - p[d]) * (p[c + 1] * p[a + 2] - p[c + 2] * p[a + 1]) +
      (p[b + 1] - p[d + 1]) * (p[c + 2] * p[a] - p[c] * p[a + 2]) +
      (p[b + 2] - p[d + 2]) * (p[c] * p[a + 1] - p[c + 1] * p[a]);
  }
  return sum / 6;
}

const TRIAL = 0.001;

/**
 * Overlapping metaballs lose the flesh that they share, which in life is squeezed aside. This gives how much
 * further a ray with a full share must go to make that good. Points are counted from the joint.
 */
export function squeezedFlesh(
  { quads, shares }: Hinge,
  rest: Float32Array,
  posed: Float32Array,
  ways: Float32Array,
): number {
  const volume = coneVolume(quads, posed);
  const gain =
    coneVolume(
      quads,
      posed.map((value, i) => value + TRIAL * shares[Math.floor(i / 3)] * ways[i]),
    ) - volume;
  return gain > 0 ? (TRIAL * Math.max(0, coneVolume(quads, rest) - volume)) / gain : 0;
}
