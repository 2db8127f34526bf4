import type { Vector } from '../../geometry/mesh';
import { parameter } from '../../document/parameter';
import type { CardMesh } from './card-mesh';

export const dryerParameters = [
  parameter('speed', 'Air speed', 'speed', [1, 9, 20], 'Where the air meets the hair.'),
  parameter(
    'angle',
    'Cone',
    'angle',
    [0.08, 0.3, 0.8],
    'From the axis to the edge. Hair outside it stays as it is.',
  ),
] as const;

/** The air from a dryer, in the head's frame. */
export interface Cone {
  apex: Vector;
  /** Of unit length. */
  axis: Vector;
  angle: number;
  speed: number;
}

/** The springs are solved this often, and the frames between are morphed. */
export const KEY_INTERVAL = 1 / 15;
/** A lock swings at this many radians a second, and each swing is a good deal less than the last. */
const [FREQUENCY, DAMPING] = [22, 0.35];
/** A point's displacement over its distance from the root, for each (m/s)² of air: the drag over the spring's stiffness. */
const GIVE = 0.011;
/** The most that a point is pushed, however long its card. */
const REACH = 0.05;
const AT_REST = 5e-5;

/**
 * Short hair under a dryer (Yang and Huang 2002, section 3). Each vertex is a mass on springs to the scalp, and only
 * those in the cone feel the air. That model gives key shapes, and a frame is a morph between the last two.
 */
export class Dryer {
  readonly positions: Float32Array;
  /** Displacements at the key before now and at the one after. */
  private readonly earlier: Float32Array;
  private readonly later: Float32Array;
  private readonly velocities: Float32Array;
  private readonly awake: Uint8Array;
  private moving: number[] = [];
  private sinceKey = KEY_INTERVAL;
  private keys = 0;

  constructor(private readonly mesh: CardMesh) {
    this.positions = mesh.positions.slice();
    [this.earlier, this.later, this.velocities] = [0, 1, 2].map(
      () => new Float32Array(mesh.positions.length),
    );
    this.awake = new Uint8Array(mesh.anchors.length);
  }

  get atRest(): boolean {
    return !this.moving.length;
  }

  /** Without a cone, the hair springs back. */
  step(seconds: number, cone?: Cone): void {
    const { positions, earlier, later, mesh } = this;
    for (
      this.sinceKey += Math.min(seconds, 4 * KEY_INTERVAL);
      this.sinceKey >= KEY_INTERVAL;
      this.sinceKey -= KEY_INTERVAL
    )
      this.nextKey(cone);
    const share = this.sinceKey / KEY_INTERVAL;
    for (const vertex of this.moving)
      for (let at = 3 * vertex; at < 3 * vertex + 3; at++)
        positions[at] = mesh.positions[at] + earlier[at] + (later[at] - earlier[at]) * share;
  }

  private nextKey(cone?: Cone): void {
    const { earlier, later, velocities, awake } = this;
    const { positions: rest, anchors } = this.mesh;
    // A damped spring's exact motion over one interval, under a steady force.
    const [decay, turn] = [DAMPING * FREQUENCY, FREQUENCY * Math.sqrt(1 - DAMPING ** 2)];
    const fade = Math.exp(-decay * KEY_INTERVAL);
    const [cosine, sine] = [
      fade * Math.cos(turn * KEY_INTERVAL),
      (fade * Math.sin(turn * KEY_INTERVAL)) / turn,
    ];
    const pushed = new Float32Array(3);
    const flare = Math.tan(cone?.angle ?? 0);
    this.moving = [];
    this.keys++;
    for (let vertex = 0; vertex < anchors.length; vertex++) {
      if (anchors[vertex] === vertex) continue;
      const blown = cone !== undefined && this.push(vertex, cone, flare, pushed);
      if (!blown && !awake[vertex]) continue;
      let stir = 0;
      for (let axis = 0, at = 3 * vertex; axis < 3; axis++, at++) {
        const balance = blown ? pushed[axis] : 0;
        const offset = later[at] - balance;
        const velocity = velocities[at];
        earlier[at] = later[at];
        later[at] = balance + offset * (cosine + decay * sine) + velocity * sine;
        velocities[at] = velocity * (cosine - decay * sine) - offset * FREQUENCY ** 2 * sine;
        stir += Math.abs(earlier[at]) + Math.abs(later[at]);
      }
      awake[vertex] = +(blown || stir > AT_REST);
      if (awake[vertex]) {
        this.keepLength(vertex);
        this.moving.push(vertex);
      } else {
        for (let at = 3 * vertex; at < 3 * vertex + 3; at++) {
          earlier[at] = later[at] = velocities[at] = 0;
          this.positions[at] = rest[at];
        }
      }
    }
  }

  /** Where the air and the spring would balance, by Hooke's law. False outside the cone. */
  private push(vertex: number, { apex, axis, speed }: Cone, flare: number, pushed: Float32Array): boolean {
    const { positions, normals, anchors } = this.mesh;
    const at = 3 * vertex;
    const x = positions[at] - apex[0];
    const y = positions[at + 1] - apex[1];
    const z = positions[at + 2] - apex[2];
    const along = x * axis[0] + y * axis[1] + z * axis[2];
    const off = Math.sqrt(Math.max(1e-12, x * x + y * y + z * z - along * along));
    const edge = along * flare;
    const facing = normals[at] * axis[0] + normals[at + 1] * axis[1] + normals[at + 2] * axis[2];
    // The head shelters its far side.
    if (off >= edge || facing > 0.5) return false;

    const root = 3 * anchors[vertex];
    const lever = Math.sqrt(
      (positions[at] - positions[root]) ** 2 +
        (positions[at + 1] - positions[root + 1]) ** 2 +
        (positions[at + 2] - positions[root + 2]) ** 2,
    );
    const gust =
      1 +
      0.35 * Math.sin(2.4 * this.keys + 260 * (positions[root] + positions[root + 1] - positions[root + 2]));
    const force = GIVE * speed ** 2 * gust * (1 - (off / edge) ** 2) * Math.min(1, 1 - 2 * facing);
    const distance = Math.min(lever, REACH) * ((1.2 * force) / Math.sqrt(1 + force * force));
    // Air that meets the head spreads out over it, and lifts the hair that it gets under.
    const spreading = Math.max(0, -facing) / off;
    for (let part = 0; part < 3; part++) {
      const outward = (positions[at + part] - apex[part] - along * axis[part]) * spreading;
      pushed[part] = distance * (axis[part] + outward + normals[at + part] * (0.35 + Math.max(0, -facing)));
    }
    return true;
  }

  /** The spring to the root is stiff against stretching, and the scalp is in the way. */
  private keepLength(vertex: number): void {
    const { later } = this;
    const { positions, normals, anchors } = this.mesh;
    const at = 3 * vertex;
    const root = 3 * anchors[vertex];
    const sunk = Math.min(
      0,
      later[at] * normals[at] + later[at + 1] * normals[at + 1] + later[at + 2] * normals[at + 2],
    );
    let before = 0;
    let after = 0;
    for (let axis = 0; axis < 3; axis++) {
      const lever = positions[at + axis] - positions[root + axis];
      later[at + axis] += lever - 0.8 * sunk * normals[at + axis];
      before += lever ** 2;
      after += later[at + axis] ** 2;
    }
    const scale = Math.min(1, Math.sqrt(before / after) || 1);
    for (let axis = 0; axis < 3; axis++)
      later[at + axis] = later[at + axis] * scale - (positions[at + axis] - positions[root + axis]);
  }
}
