import { Plane, Vector2, Vector3, type Ray } from 'three';
import type { Stroke } from './stroke';
import { pickSpot, type Spot } from './target';

/** How the scene maps to pixels, with y down. It is asked afresh each time, so the view may move. */
export interface Lookout {
  rayAt(pixel: Vector2): Ray;
  project(position: Vector3): Vector2;
  /** The way the camera looks. */
  forward(): Vector3;
}

/** How many metres one pixel spans at a place in the scene. */
function pixelSize(lookout: Lookout, position: Vector3): number {
  const pixel = lookout.project(position);
  return lookout.rayAt(pixel.setX(pixel.x + 1)).distanceToPoint(position);
}

/** In radii. A view that carries the surface further than this at once has cut, not moved. */
const LEAP = 8;
/** A slope seen from the side gets up to this many dabs for each that it would get from the front. */
const SLOPE_STEPS = 4;

/**
 * Turns a pointer's path into a stroke. All that it remembers lies in the scene and not on the screen, which is what
 * lets the view move meanwhile: a trailing brush follows the surface that passes under it, and a holding one stays put.
 */
export class PointerStroke {
  /** Where the brush is, which trails the pointer when the stroke is steadied. */
  readonly pixel: Vector2;
  /** The last dab's place, or the place held. */
  private place?: Vector3;
  private pressure: number;
  private lastPixel: Vector2;
  /** Nothing is dabbed after a cut until the pointer itself moves. */
  private suspended = false;

  /** `leash` is the length in pixels of the string by which the pointer draws the brush. */
  constructor(
    readonly stroke: Stroke,
    private readonly lookout: Lookout,
    start: { pixel: Vector2; spot: Spot; pressure: number },
    private readonly leash = 0,
  ) {
    this.pixel = start.pixel.clone();
    this.lastPixel = start.pixel.clone();
    this.pressure = start.pressure;
    this.place = start.spot.position.clone();
    if (this.trails) stroke.dab(start.spot, this.facingAt(start.pixel), start.pressure);
    else stroke.hold(start.spot, this.facingAt(start.pixel));
  }

  /** Where the brush is in the scene, unless it is off the surface. */
  get position(): Vector3 | undefined {
    return this.place;
  }

  moveTo(pointer: Vector2, pressure: number): void {
    const from = this.pixel.clone();
    const slack = pointer.distanceTo(from) - this.leash;
    if (slack <= 0) return;
    this.pixel.add(pointer.clone().sub(from).setLength(slack));
    this.suspended = false;
    if (this.trails) this.trail(pressure);
    else if (this.stroke.brush.handling === 'turn') this.turn(from);
    else this.drag(from);
  }

  /** The view has moved and the pointer has not. */
  viewMoved(): void {
    if (!this.trails || this.suspended) return;
    if (this.place) {
      const now = this.lookout.project(this.place);
      const { radius } = this.stroke.settings;
      const carried = now.distanceTo(this.lastPixel) * pixelSize(this.lookout, this.place);
      const seen = pickSpot(this.stroke.target, this.lookout.rayAt(now));
      if (!seen || carried > LEAP * radius || seen.position.distanceTo(this.place) > 2 * radius) {
        this.suspended = true;
        return this.leave(this.pixel);
      }
      this.lastPixel = now;
      return this.trail(this.pressure);
    }
    const spot = pickSpot(this.stroke.target, this.lookout.rayAt(this.pixel));
    this.place = spot?.position;
    this.lastPixel = this.pixel.clone();
  }

  private get trails(): boolean {
    return this.stroke.brush.handling === 'trail';
  }

  private facingAt(pixel: Vector2): Vector3 {
    return this.lookout.rayAt(pixel).direction.clone().negate();
  }

  private leave(pixel: Vector2): void {
    this.place = undefined;
    this.lastPixel = pixel.clone();
    this.stroke.lift();
  }

  /** Walks from the last dab to the brush, and dabs wherever the surface has come one spacing further. */
  private trail(endPressure: number): void {
    const { stroke, lookout } = this;
    const from = this.place ? lookout.project(this.place) : this.lastPixel;
    const [length, startPressure] = [from.distanceTo(this.pixel), this.pressure];
    const scale = pixelSize(lookout, this.place ?? new Vector3().setFromMatrixPosition(stroke.target.matrix));
    const gapAt = (pressure: number): number => stroke.settings.spacing * stroke.radiusAt(pressure);
    const finest = gapAt(Math.min(startPressure, endPressure)) / scale / SLOPE_STEPS;
    const step = Math.max(finest, length / 4000, 1e-3);
    for (let walked = step; walked <= length; walked += step) {
      const pixel = from.clone().lerp(this.pixel, walked / length);
      const pressure = startPressure + ((endPressure - startPressure) * walked) / length;
      const spot = pickSpot(stroke.target, lookout.rayAt(pixel));
      if (!spot) {
        this.leave(pixel);
        continue;
      }
      // Across the surface only: what the last dab raised is no way gone.
      const way = this.place && spot.position.clone().sub(this.place).projectOnPlane(spot.normal).length();
      if (way !== undefined && way < 0.9 * gapAt(pressure)) continue;
      const facing = this.facingAt(pixel);
      if (way !== undefined && way > stroke.settings.radius + gapAt(pressure)) stroke.lift();
      stroke.dab(spot, facing, pressure);
      this.place = (pickSpot(stroke.target, lookout.rayAt(pixel)) ?? spot).position;
      this.lastPixel = pixel;
    }
    this.pressure = endPressure;
  }

  /** Only the pointer's own way counts, measured in the view as it now is. */
  private drag(from: Vector2): void {
    const { lookout, place } = this;
    const held = lookout.project(place!);
    const plane = new Plane().setFromNormalAndCoplanarPoint(lookout.forward(), place!);
    const reached = lookout.rayAt(held.add(this.pixel).sub(from)).intersectPlane(plane, new Vector3());
    if (!reached) return;
    const motion = reached.sub(place!);
    this.stroke.drag(motion);
    place!.addScaledVector(motion, this.stroke.settings.strength);
  }

  private turn(from: Vector2): void {
    const centre = this.lookout.project(this.place!);
    const [before, after] = [from.sub(centre), this.pixel.clone().sub(centre)];
    // Close to the centre, a tremor of the hand would be a whole turn.
    const calm = (0.3 * this.stroke.settings.radius) / pixelSize(this.lookout, this.place!);
    const firmness = Math.min(1, Math.min(before.length(), after.length()) / calm) ** 2;
    this.stroke.turn(-Math.atan2(before.cross(after), before.dot(after)) * firmness);
  }
}
