import { Vector2 } from 'three';

export interface PantographModel {
  label: string;
  /** The upper arms, the forearms, and the distance between the two motors. */
  upper: number;
  lower: number;
  base: number;
  /** Each arm's board port, direction (1 is anticlockwise) and angle when parked, in degrees. */
  arms: [Arm, Arm];
  countsPerTurn: number;
  torqueGain: number;
}

interface Arm {
  port: 1 | 2;
  direction: 0 | 1;
  home: number;
}

const arm = (port: Arm['port'], direction: Arm['direction'], home: number): Arm => ({
  port,
  direction,
  home,
});
const version3 = { upper: 0.07, lower: 0.09, base: 0.038, countsPerTurn: 4880, torqueGain: 1 };

export const pantographModels: Record<string, PantographModel> = {
  v3: { label: '2DIY v3', ...version3, arms: [arm(2, 1, 168), arm(1, 1, 12)] },
  'v3-narrow': { label: '2DIY v3, parked at 97°', ...version3, arms: [arm(2, 1, 97.2), arm(1, 1, 82.8)] },
  v2: {
    label: '2DIY v2',
    ...version3,
    base: 0,
    countsPerTurn: 10752,
    arms: [arm(2, 1, 241), arm(1, 0, -61)],
  },
  '2019': {
    label: '2019 kit',
    upper: 0.05,
    lower: 0.07,
    base: 0.02,
    countsPerTurn: 13824,
    torqueGain: 0.1,
    arms: [arm(1, 0, 180), arm(2, 0, 0)],
  },
};

/** How near the elbows may come to each other, or to a straight forearm line, as a share of a forearm. */
const SINGULAR = 0.05;

/** The five-bar linkage: where the two motor angles put the handle, and how it moves with each. */
export class Linkage {
  /** Radians. */
  readonly angles = new Vector2();
  readonly handle = new Vector2();
  /** dP/da1 and dP/da2. Zero near a singular pose, where a small force would take an endless torque. */
  readonly byFirst = new Vector2();
  readonly bySecond = new Vector2();

  constructor(private readonly model: PantographModel) {}

  solve(): void {
    const { upper, lower, base } = this.model;
    const { handle, byFirst, bySecond, angles } = this;
    const ax = upper * Math.cos(angles.x);
    const ay = upper * Math.sin(angles.x);
    const bx = upper * Math.cos(angles.y);
    const by = upper * Math.sin(angles.y);
    const hx = base + bx - ax;
    const hy = by - ay;
    const span = Math.sqrt(hx * hx + hy * hy);
    byFirst.set(0, 0);
    bySecond.set(0, 0);
    if (!(span > SINGULAR * lower && span < (2 - SINGULAR) * lower)) return;

    // P = (A + B) / 2 + sqrt(L² - |h|² / 4) (-h.y, h.x) / |h|, with h = B - A.
    const rise = Math.sqrt(lower * lower - (span * span) / 4) / span;
    handle.x = ax + hx / 2 - rise * hy;
    handle.y = ay + hy / 2 + rise * hx;
    // Each forearm keeps its length: (P - A) . (dP - dA) = 0, and the same for B.
    const ux = handle.x - ax;
    const uy = handle.y - ay;
    const vx = handle.x - base - bx;
    const vy = handle.y - by;
    const first = (uy * ax - ux * ay) / (ux * vy - uy * vx);
    const second = (vy * bx - vx * by) / (ux * vy - uy * vx);
    byFirst.x = first * vy;
    byFirst.y = -first * vx;
    bySecond.x = -second * uy;
    bySecond.y = second * ux;
  }
}

/** The middle of the part of the table that the handle covers. */
export const workingCentre = ({ upper, lower, base }: PantographModel): Vector2 =>
  new Vector2(base / 2, 0.65 * (upper + lower));
