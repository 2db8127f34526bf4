import { Matrix3 } from 'three';
import { hasNoSize } from './design';
import type { Ellipsoid } from './ellipsoids';

/**
 * A metaball's field is `weight` times ((reach² - r²) / (reach² - 1))³ out to r = reach, where r is 1 on its ellipsoid.
 * The skin lies where the fields sum to 1, so a lone metaball of weight 1 gives exactly its ellipsoid.
 */
const SKIN_LEVEL = 1;

/** A metaball counts in full for skin that belongs this much to its groups, and not at all below the first share. */
const [FAINTEST, FULLEST] = [0.12, 0.55];

export function visibility(share: number): number {
  if (share >= FULLEST) return 1;
  const along = Math.max(0, (share - FAINTEST) / (FULLEST - FAINTEST));
  return along * along * (3 - 2 * along);
}

/** The field's height at a metaball's centre. */
export const peakOf = (weight: number, reach: number): number => weight / (1 - 1 / reach ** 2) ** 3;

/** For each metaball: its centre, a radius that bounds it, its peak, and the map to its unit support. */
const STRIDE = 14;
/** Metres: further than any metaball can reach. */
const BEYOND = 1e4;
const TOLERANCE = 2e-6;
const MOST_STEPS = 64;

/**
 * The summed field, one ray at a time. Along a ray each metaball's 1 - (r / reach)² is a quadratic in the distance, so
 * `aim` finds those that the ray meets and their three coefficients, and every later sample costs a few products.
 */
export class Field {
  /** Of the metaballs that the ray meets: how many, and each one's number among the ellipsoids. */
  count = 0;
  readonly met: Int32Array;
  /** For each of those, how much the ray's skin feels it. */
  readonly felt: Float64Array;
  /** The derivative along the ray, where `at` last sampled. */
  slope = 0;
  private readonly packed: Float64Array;
  private readonly terms: Float64Array;
  /** Metaballs with the same blending groups. */
  private readonly teams: { groups: Int32Array; members: Int32Array; near: Int32Array; nearCount: number }[];
  private readonly ends = new Float64Array(8);

  constructor(
    ellipsoids: readonly Ellipsoid[],
    private readonly groups: readonly string[],
  ) {
    const { length } = ellipsoids;
    [this.packed, this.terms] = [new Float64Array(length * STRIDE), new Float64Array(length * 4)];
    [this.met, this.felt] = [new Int32Array(length), new Float64Array(length)];
    const teams = new Map<string, { groups: number[]; members: number[] }>();
    const inverse = new Matrix3();
    ellipsoids.forEach(({ metaball, centre, axes }, index) => {
      if (hasNoSize(metaball) || !metaball.weight) return;
      const { reach, weight } = metaball;
      const at = index * STRIDE;
      centre.toArray(this.packed, at);
      this.packed[at + 3] = reach * Math.sqrt(squaredBound(axes.elements));
      this.packed[at + 4] = peakOf(weight, reach);
      inverse
        .copy(axes)
        .multiplyScalar(reach)
        .invert()
        .toArray(this.packed, at + 5);
      const own = groups.flatMap((name, group) => (metaball.groups.includes(name) ? [group] : []));
      const team = teams.get(own.join()) ?? { groups: own, members: [] };
      teams.set(own.join(), team);
      team.members.push(index);
    });
    this.teams = [...teams.values()].map((team) => ({
      groups: Int32Array.from(team.groups),
      members: Int32Array.from(team.members),
      near: Int32Array.from(team.members),
      nearCount: team.members.length,
    }));
  }

  /**
   * Leaves `aim` only the metaballs that may touch a bundle of neighbouring rays, between two shares of their lengths.
   * The bundle lies in the hull of two balls round its ends; a metaball is out if a tangent plane parts it from both.
   */
  narrow(
    rays: Float32Array,
    first: number,
    end: number,
    lengths: Float32Array,
    near: number,
    far: number,
  ): void {
    const { packed, ends } = this;
    for (let side = 0; side < 8; side += 4) {
      const share = side ? far : near;
      let x = 0;
      let y = 0;
      let z = 0;
      let squared = 0;
      for (let pass = 0; pass < 2; pass++) {
        for (let ray = first; ray < end; ray++) {
          const px = rays[ray * 6] + share * lengths[ray] * rays[ray * 6 + 3];
          const py = rays[ray * 6 + 1] + share * lengths[ray] * rays[ray * 6 + 4];
          const pz = rays[ray * 6 + 2] + share * lengths[ray] * rays[ray * 6 + 5];
          if (pass)
            squared = Math.max(squared, (px - x) * (px - x) + (py - y) * (py - y) + (pz - z) * (pz - z));
          else {
            x += px / (end - first);
            y += py / (end - first);
            z += pz / (end - first);
          }
        }
      }
      ends[side] = x;
      ends[side + 1] = y;
      ends[side + 2] = z;
      ends[side + 3] = Math.sqrt(squared);
    }
    const hx = (ends[4] - ends[0]) / 2;
    const hy = (ends[5] - ends[1]) / 2;
    const hz = (ends[6] - ends[2]) / 2;
    const span = Math.sqrt(hx * hx + hy * hy + hz * hz) + Math.max(ends[3], ends[7]);
    for (const team of this.teams) {
      let count = 0;
      for (let k = 0; k < team.members.length; k++) {
        const at = team.members[k] * STRIDE;
        const px = ends[0] + hx - packed[at];
        const py = ends[1] + hy - packed[at + 1];
        const pz = ends[2] + hz - packed[at + 2];
        if (px * px + py * py + pz * pz > (packed[at + 3] + span) * (packed[at + 3] + span)) continue;
        const ox = packed[at + 5] * px + packed[at + 8] * py + packed[at + 11] * pz;
        const oy = packed[at + 6] * px + packed[at + 9] * py + packed[at + 12] * pz;
        const oz = packed[at + 7] * px + packed[at + 10] * py + packed[at + 13] * pz;
        const nx = packed[at + 5] * ox + packed[at + 6] * oy + packed[at + 7] * oz;
        const ny = packed[at + 8] * ox + packed[at + 9] * oy + packed[at + 10] * oz;
        const nz = packed[at + 11] * ox + packed[at + 12] * oy + packed[at + 13] * oz;
        const squared = ox * ox + oy * oy + oz * oz;
        const beyond = squared - Math.sqrt(squared);
        const lean = nx * hx + ny * hy + nz * hz;
        const steepness = Math.sqrt(nx * nx + ny * ny + nz * nz);
        if (beyond - lean <= ends[3] * steepness || beyond + lean <= ends[7] * steepness)
          team.near[count++] = team.members[k];
      }
      team.nearCount = count;
    }
  }

  /**
   * Takes a ray: its origin and unit direction are six numbers of `rays`, and its skin's share in each blending group
   * is a row of `shares`. Only the stretch from `near` to `far` will be sampled.
   */
  aim(rays: Float32Array, ray: number, shares: Float32Array, near = 0, far = BEYOND): void {
    const { packed, terms, met, felt, teams } = this;
    const x = rays[ray * 6];
    const y = rays[ray * 6 + 1];
    const z = rays[ray * 6 + 2];
    const dx = rays[ray * 6 + 3];
    const dy = rays[ray * 6 + 4];
    const dz = rays[ray * 6 + 5];
    const row = ray * this.groups.length;
    let count = 0;
    for (let team = 0; team < teams.length; team++) {
      const { groups, near: members, nearCount } = teams[team];
      if (!nearCount) continue;
      let share = 0;
      for (let k = 0; k < groups.length; k++) share += shares[row + groups[k]];
      if (share <= FAINTEST) continue;
      const feeling = visibility(share);
      for (let k = 0; k < nearCount; k++) {
        const at = members[k] * STRIDE;
        const px = x - packed[at];
        const py = y - packed[at + 1];
        const pz = z - packed[at + 2];
        const ox = packed[at + 5] * px + packed[at + 8] * py + packed[at + 11] * pz;
        const oy = packed[at + 6] * px + packed[at + 9] * py + packed[at + 12] * pz;
        const oz = packed[at + 7] * px + packed[at + 10] * py + packed[at + 13] * pz;
        const ux = packed[at + 5] * dx + packed[at + 8] * dy + packed[at + 11] * dz;
        const uy = packed[at + 6] * dx + packed[at + 9] * dy + packed[at + 12] * dz;
        const uz = packed[at + 7] * dx + packed[at + 10] * dy + packed[at + 13] * dz;
        const square = ux * ux + uy * uy + uz * uz;
        const towards = -(ox * ux + oy * uy + oz * uz);
        const middle = towards / square;
        const top = 1 - (ox * ox + oy * oy + oz * oz) + middle * towards;
        const beside = 0.5 * (Math.abs(middle - near) + Math.abs(middle - far) - (far - near));
        terms[count * 4] = middle;
        terms[count * 4 + 1] = square;
        terms[count * 4 + 2] = top;
        terms[count * 4 + 3] = packed[at + 4] * feeling;
        met[count] = members[k];
        felt[count] = feeling;
        // Written whether or not it is met, and then kept or not: a branch here is guessed wrong too often.
        count += +(top > square * beside * beside);
      }
    }
    this.count = count;
  }

  /** The field at a distance along the ray. */
  at(distance: number): number {
    const { terms } = this;
    let sum = 0;
    let slope = 0;
    for (let at = 0, end = this.count * 4; at < end; at += 4) {
      const from = distance - terms[at];
      const inside = terms[at + 2] - terms[at + 1] * from * from;
      if (inside <= 0) continue;
      const squared = terms[at + 3] * inside * inside;
      sum += squared * inside;
      slope -= squared * terms[at + 1] * from;
    }
    this.slope = 6 * slope;
    return sum;
  }

  /**
   * Where the ray leaves the skin, or -1 if it is never inside. Of several such places it takes the one next to `guess`,
   * so that it is caught neither by a hollow within the flesh nor by another limb beyond.
   */
  exit(guess: number): number {
    const { terms } = this;
    let [furthest, shortestChord] = [0, Infinity];
    for (let at = 0; at < this.count * 4; at += 4) {
      const [top, peak] = [terms[at + 2], terms[at + 3]];
      const half = Math.sqrt(top / terms[at + 1]);
      if (peak > 0) furthest = Math.max(furthest, terms[at] + half);
      // Only a metaball that can make or break skin by itself must not be stepped over.
      if (Math.abs(peak) * top ** 3 > 0.5 * SKIN_LEVEL) shortestChord = Math.min(shortestChord, half);
    }
    if (furthest <= 0) return -1;
    const step = Math.max(furthest / MOST_STEPS, Math.min(furthest / 12, 0.25 * shortestChord));
    let inside = Math.min(guess, furthest);
    if (this.at(inside) < SKIN_LEVEL) {
      for (let outside = inside; outside > 0; outside -= step) {
        const next = Math.max(0, outside - step);
        if (this.at(next) >= SKIN_LEVEL) return this.refine(next, outside);
      }
      do inside += step;
      while (inside < furthest && this.at(inside) < SKIN_LEVEL);
      if (inside >= furthest) return -1;
    }
    while (this.at(inside + step) >= SKIN_LEVEL) inside += step;
    return this.refine(inside, inside + step);
  }

  /** Where the ray leaves the skin within `reach` of a distance, or -1 if it does not. */
  nearest(distance: number, reach: number): number {
    const excess = this.at(distance) - SKIN_LEVEL;
    const way = excess >= 0 ? 1 : -1;
    const step = (way * reach) / 3;
    // Most rays move very little, and one step of Newton's method is then enough.
    if (this.slope < 0 && (excess / this.slope) ** 2 < TOLERANCE * 0.005)
      return distance - excess / this.slope;
    for (let count = 1; count <= 3; count++) {
      const next = distance + count * step;
      if (this.at(next) >= SKIN_LEVEL === way > 0) continue;
      return way > 0 ? this.refine(next - step, next) : this.refine(next, next - step);
    }
    return -1;
  }

  /** Newton's method, kept between a distance inside the skin and a greater one outside it. */
  private refine(inside: number, outside: number): number {
    let distance = (inside + outside) / 2;
    for (let count = 0; count < MOST_STEPS; count++) {
      const excess = this.at(distance) - SKIN_LEVEL;
      if (excess >= 0) inside = distance;
      else outside = distance;
      const step = -excess / this.slope;
      if (distance + step >= inside && distance + step <= outside) {
        distance += step;
        // What is left is about the square of the step over the bracket.
        if (step * step < TOLERANCE * 0.005) break;
      } else {
        distance = (inside + outside) / 2;
        if (outside - inside < TOLERANCE) break;
      }
    }
    return distance;
  }
}

/** No less than the square of a matrix's largest stretch, by Gershgorin's circles on its columns' products. */
function squaredBound(m: number[]): number {
  const dot = (a: number, b: number): number =>
    Math.abs(m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2]);
  const [xy, xz, yz] = [dot(0, 3), dot(0, 6), dot(3, 6)];
  return Math.max(dot(0, 0) + xy + xz, dot(3, 3) + xy + yz, dot(6, 6) + xz + yz);
}
