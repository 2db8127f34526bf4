import type { Vector } from '../../geometry/mesh';
import { GRAVITY } from '../../gravity';
import type { Mind } from '../behaviour';
import { distanceBetween, TICK } from '../state';
import { RESTITUTION, SKID } from '../things';

/** What a player takes a ball's radius to be. */
const RADIUS = 0.04;
/** A ball that is further than this from where it should be has been struck, or has hit something. */
const SURPRISE = 0.25;
const MOST_GLIMPSES = 12;

export interface Flight {
  position: Vector;
  velocity: Vector;
  bounces: number;
}

/** A tick later, as a player expects it: a parabola, and a bounce on the floor. */
export function foresee({ position, velocity, bounces }: Flight): Flight {
  const next = position.map((at, axis) => at + TICK * velocity[axis]) as Vector;
  next[1] -= (GRAVITY * TICK ** 2) / 2;
  const [x, y, z] = [velocity[0], velocity[1] - GRAVITY * TICK, velocity[2]];
  if (next[1] >= RADIUS || y > 0) return { position: next, velocity: [x, y, z], bounces };
  const since = Math.min(TICK, (RADIUS - next[1]) / -y);
  const rebound = Math.max(0, -RESTITUTION * (y + GRAVITY * since) - GRAVITY * since);
  return {
    position: [next[0] - (1 - SKID) * x * since, RADIUS + rebound * since, next[2] - (1 - SKID) * z * since],
    velocity: [SKID * x, rebound, SKID * z],
    bounces: bounces + 1,
  };
}

/** Works out a ball's flight from where it shows in the image, with a growing-memory alpha-beta filter (Brookner 1998). */
export class BallWatch {
  flight?: Flight;
  seenAt = -Infinity;
  private glimpses = 0;

  constructor(
    private readonly mind: Mind,
    private readonly ball: string,
  ) {}

  /** Whether it has seen enough to tell the velocity. */
  get sure(): boolean {
    return this.glimpses >= 4;
  }

  /** Call it once a tick. */
  update(): void {
    const { memory, time, vision } = this.mind;
    const expected = (this.flight &&= foresee(this.flight));
    const label = vision.labels.find(({ id, name, role }) =>
      this.ball ? [id, name].includes(this.ball) : role === 'ball',
    );
    if (!label) return;
    const seen: Vector = [...memory.recall(label.id)!.position];
    const fresh = time - this.seenAt > (this.glimpses > 1 ? 0.6 : 1.5 * TICK);
    this.seenAt = time;
    if (!expected || fresh || (this.glimpses > 2 && distanceBetween(seen, expected.position) > SURPRISE)) {
      [this.flight, this.glimpses] = [{ position: seen, velocity: [0, 0, 0], bounces: 0 }, 1];
      return;
    }
    const count = (this.glimpses = Math.min(MOST_GLIMPSES, this.glimpses + 1));
    const [alpha, beta] = [(2 * (2 * count - 1)) / (count * (count + 1)), 6 / (count * (count + 1))];
    const error = seen.map((at, axis) => at - expected.position[axis]);
    this.flight = {
      position: expected.position.map((at, axis) => at + alpha * error[axis]) as Vector,
      velocity: expected.velocity.map((part, axis) => part + (beta * error[axis]) / TICK) as Vector,
      bounces: expected.bounces,
    };
  }
}
