import { SAMPLE } from './locks';

/** How one hair departs from the middle of its lock. Offsets are along the lock's two directions across it. */
export class StrandPath {
  /** Where the lock's samples start, and those of the neighbour that it leans to by `weight`. */
  own = 0;
  other = 0;
  weight = 0.5;
  /** From the middle of the polygon, in the world. */
  rootX = 0.5;
  rootY = 0.5;
  rootZ = 0.5;
  u = 0.5;
  v = 0.5;
  /** What its wisp's offset draws it to, and how strongly that and the lock's middle draw. */
  wispU = 0.5;
  wispV = 0.5;
  clump = 0.5;
  tiltU = 0.5;
  tiltV = 0.5;
  /** A wandering offset, and the angle by which it turns from point to point. */
  swayU = 0.5;
  swayV = 0.5;
  twist = 0.5;
  /** Of the lock in metres, and the share of that which this hair has. */
  length = 0.5;
  reach = 0.5;

  /** Writes the hair's points from the `first` on. */
  trace(
    locks: Float32Array,
    points: number,
    positions: Float32Array,
    openness: Uint8Array,
    first: number,
  ): void {
    const {
      own,
      other,
      weight,
      rootX,
      rootY,
      rootZ,
      u,
      v,
      wispU,
      wispV,
      clump,
      tiltU,
      tiltV,
      length,
      reach,
    } = this;
    let { swayU, swayV } = this;
    const cosine = Math.cos(this.twist);
    const sine = Math.sin(this.twist);
    // The neighbour's shape counts from its own root.
    const apartX = locks[own] - locks[other];
    const apartY = locks[own + 1] - locks[other + 1];
    const apartZ = locks[own + 2] - locks[other + 2];
    const buried = 255 * (1 + 45 * Math.min(0.002, v));
    // Short hair cannot reach its neighbours.
    const wispiness = Math.min(1, 0.35 + clump) * Math.min(1, length / 0.05);
    const step = reach / (points - 1);
    for (let point = 0, at = 3 * first; point < points; point++, at += 3) {
      const along = step * point;
      const sample = Math.min(points - 2, (reach * point) | 0);
      const late = reach * point - sample;
      const early = 1 - late;
      const a = own + sample * SAMPLE;
      const b = other + sample * SAMPLE;
      const travelled = along * length;
      const free = travelled < 0.03 ? travelled / 0.03 : 1;
      const gathering = along * (2 - along);
      const loose = 1 - clump * gathering;
      const wisp = wispiness * gathering;
      const tilted = travelled < 0.04 ? travelled : 0.04;
      const offsetU = (u * free + tiltU * tilted) * (1 - wisp) + wispU * wisp * loose + swayU * free;
      const offsetV = (v * free + tiltV * tilted) * (1 - wisp) + wispV * wisp * loose + swayV * free;
      const rooted = (1 - free) * (1 - wisp);
      const x = locks[a] * early + locks[a + SAMPLE] * late;
      const y = locks[a + 1] * early + locks[a + SAMPLE + 1] * late;
      const z = locks[a + 2] * early + locks[a + SAMPLE + 2] * late;
      const besideX = locks[b] * early + locks[b + SAMPLE] * late + apartX - x;
      const besideY = locks[b + 1] * early + locks[b + SAMPLE + 1] * late + apartY - y;
      const besideZ = locks[b + 2] * early + locks[b + SAMPLE + 2] * late + apartZ - z;
      positions[at] = x + besideX * weight + rootX * rooted + locks[a + 3] * offsetU + locks[a + 6] * offsetV;
      positions[at + 1] =
        y + besideY * weight + rootY * rooted + locks[a + 4] * offsetU + locks[a + 7] * offsetV;
      positions[at + 2] =
        z + besideZ * weight + rootZ * rooted + locks[a + 5] * offsetU + locks[a + 8] * offsetV;
      openness[first + point] = Math.min(255, locks[a + 9] * buried);
      const next = swayU * cosine - swayV * sine;
      swayV = swayU * sine + swayV * cosine;
      swayU = next;
    }
  }
}
