import { MathUtils, Vector3 } from 'three';
import type { Parameter } from '../document/parameter';
import type { StylusState } from '../haptics/channel';
import { brushes } from './brushes';
import { brushNames, type BrushName } from './settings';
import type { StylusStroke } from './stylus-stroke';

export const yieldParameter: Parameter = {
  name: 'yield',
  label: 'Yields at',
  quantity: 'force',
  minimum: 0.2,
  maximum: 6,
  default: 1,
  help: 'A lighter touch only feels the surface. The brush is at full strength at the force limit.',
};

/** A stylus pushes, and cannot pull a surface along. */
export const pressingBrushes = brushNames.filter((name) => brushes[name].handling === 'trail');
/** These would build the surface up against the stylus, so pressing inverts them. */
export const raisingBrushes: BrushName[] = ['draw', 'clay', 'inflate'];

/** Seconds between the dabs of a stylus that is held still. */
const CADENCE = 0.1;
/** The yield is never more than this share of the force limit, or it could not be reached. */
const MOST_YIELD = 0.75;

export interface Press {
  point: Vector3;
  normal: Vector3;
  /** 0 at the yield force, and 1 at the force limit. */
  pressure: number;
  /** On the haptic thread's clock. */
  time: number;
}

/** How the stylus presses on a solid, if it does so hard enough to deform it. */
export function pressOf(
  { contacts: { solids }, force }: StylusState,
  yieldForce: number,
  forceLimit: number,
): Press | undefined {
  const point = new Vector3(...solids.point);
  const normal = new Vector3(...solids.proxy).sub(point).normalize();
  const least = Math.min(yieldForce, MOST_YIELD * forceLimit);
  // Friction does not count, so stroking the surface deforms it no sooner than pressing does.
  const pressure = MathUtils.inverseLerp(least, forceLimit, normal.dot(new Vector3(...force)));
  return solids.touching && pressure > 0
    ? { point, normal, pressure: Math.min(1, pressure), time: solids.time }
    : undefined;
}

/** Turns presses into dabs: along the way as the stylus slides, and at a steady rate as it stays, whatever the frame rate. */
export class PressedStroke {
  private due = -Infinity;

  constructor(private readonly path: StylusStroke) {}

  follow(press: Press | undefined): void {
    if (!press) return this.path.lift();
    const { point, normal, pressure, time } = press;
    if (time < this.due) return this.path.moveTo(point, normal, pressure);
    this.path.press(point, normal, pressure);
    this.due = (time - this.due < CADENCE ? this.due : time) + CADENCE;
  }
}
