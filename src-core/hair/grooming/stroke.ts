import { Plane, Ray, Vector3 } from 'three';
import type { Orientation } from '../../devices/sample';
import type { Vector } from '../../geometry/mesh';
import type { Load } from '../../haptics/source';
import { Grasp, mirroredHandling } from '../brushing/grasp';
import { setValue, valueAt } from '../database';
import { MOST_TIES, SEGMENTS, type Tie } from '../groom';
import { lengthAt } from '../guides';
import type { Salon } from '../salon';
import { inHead } from '../surroundings';
import { pathTo, TIE_HEIGHT } from '../ties';
import { Dabs, type Dab } from './dabs';
import { Blade, guidesIn, hairHit, scalpHit } from './reach';
import type { StrokeSettings } from './settings';

/** Where a tool is, in the world. A pointer gives a ray, on which the hair is found; a 3D device gives the place too. */
export interface Touch {
  origin: Vector;
  direction: Vector;
  point?: Vector;
  /** Of a brush, whose handle is Z. */
  orientation?: Orientation;
  pressure: number;
}

/** What a click does, in passes. */
const FIRST_DAB = 0.3;
/** Roots this near a parting are turned away from it. */
const PARTING_REACH = 0.04;
/** A held lock is this flat between the fingers. */
const GRIP = 0.3;

/** One use of a tool on a running salon, from press to release. It changes the salon's own copy of the style. */
export class Stroke {
  readonly dabs: Dabs;
  private readonly middle: number;
  private readonly grasp = new Grasp();
  private first?: Ray;
  private last?: Dab;
  private ray?: Ray;
  /** Where each held lock is from the fingers, and on which side. */
  private readonly grips = new Map<number, { offset: Vector3; side: number }>();

  constructor(
    private readonly salon: Salon,
    readonly settings: StrokeSettings,
  ) {
    salon.style = { ...salon.style, database: salon.style.database.slice() };
    this.dabs = new Dabs(salon, settings);
    this.middle = salon.setting.head.scalp.centre[0];
  }

  /** @param load What the haptic thread has felt meanwhile. */
  touch(touches: Touch[], load?: Load): void {
    this.dabs.points = this.salon.pointsInHead();
    for (const touch of touches) {
      const { head } = this.salon.rods;
      const origin = inHead(head, new Vector3(...touch.origin));
      const ahead = inHead(head, new Vector3(...touch.origin).add(new Vector3(...touch.direction)));
      const before = this.ray;
      this.ray = new Ray(origin, ahead.sub(origin));
      this.first ??= this.ray;
      this.grasp.follow(touch, head, touch.point && load);
      if (/cut|part/.test(this.settings.tool) && !touch.point) continue;
      // A brush that is rolled under a still pointer does not ride up on its own curl.
      const still = this.last && this.grasp.rolled && this.ray.equals(before!);
      const placed = (): Vector3 | undefined => (still ? this.last!.centre : this.placeOn(this.ray!));
      const centre = touch.point ? inHead(head, new Vector3(...touch.point)) : placed();
      if (centre) this.moveTo(centre, touch.pressure);
    }
  }

  /** Before each frame of the physics. */
  tick(): void {
    if (this.settings.tool !== 'dry' || !this.last) return;
    this.dabs.points = this.salon.pointsInHead();
    for (const dab of this.bothSides(this.last)) this.dabs.blow(dab);
  }

  async finish(): Promise<void> {
    const { first, ray, settings } = this;
    this.dabs.points = this.salon.pointsInHead();
    if (first && ray && !this.last && /cut|part/.test(settings.tool)) {
      const blades = [
        new Blade(first, ray),
        ...(settings.mirror ? [new Blade(this.mirroredRay(first), this.mirroredRay(ray))] : []),
      ];
      const place = this.placeOn(ray);
      if (blades[0].hasLength && settings.tool === 'cut') this.cutAlong(blades);
      else if (blades[0].hasLength) this.part(blades[0]);
      else if (place) this.moveTo(place, 1);
    }
    this.salon.dropCutLock();
    if (this.dabs.replant) await this.salon.plant(this.salon.currentGuides());
  }

  /** Off the hair, and while it holds a lock, a tool stays at the depth that it had. */
  private placeOn(ray: Ray): Vector3 | undefined {
    const { tool } = this.settings;
    const { scalp } = this.salon.setting.head;
    if (/paint|clippers|tie|clip/.test(tool)) return scalpHit(scalp, ray);
    const hit = tool === 'hold' && this.last ? undefined : hairHit(this.dabs.points, scalp, ray);
    const plane =
      this.last && new Plane().setFromNormalAndCoplanarPoint(this.first!.direction, this.last.centre);
    const level = plane && (ray.intersectPlane(plane, new Vector3()) ?? undefined);
    // From the rim of the head it does not drop to the shoulders behind.
    return hit && (!level || hit.distanceTo(level) < 0.06) ? hit : level;
  }

  private moveTo(centre: Vector3, pressure: number): void {
    const { tool, radius, strength, invert } = this.settings;
    const from = this.last?.centre ?? centre;
    const distance = from.distanceTo(centre);
    if (this.last && tool !== 'hold' && distance < 0.2 * radius && !(tool === 'brush' && this.grasp.rolled))
      return;
    const steps = Math.max(1, Math.ceil(distance / (0.6 * radius)));
    const passes = this.last ? distance / steps / (1.5 * radius) : FIRST_DAB;
    const begins = !this.last;
    const handling = this.grasp.take(steps);
    for (let step = 1; step <= steps; step++) {
      this.last = {
        centre: from.clone().lerp(centre, step / steps),
        movement: centre.clone().sub(from).divideScalar(steps),
        direction: this.ray!.direction,
        amount: passes * strength * pressure * (invert ? -1 : 1),
        handling,
      };
      for (const dab of this.bothSides(this.last)) this.dabs.tools[tool]?.(dab);
    }
    if (tool === 'hold') this.hold(begins);
    else if (begins && (tool === 'tie' || tool === 'clip')) this.gather();
  }

  /** Near the middle, one dab covers both sides. */
  private bothSides(dab: Dab): Dab[] {
    if (!this.settings.mirror || Math.abs(dab.centre.x - this.middle) < 0.25 * this.settings.radius)
      return [dab];
    const [movement, direction] = [dab.movement, dab.direction].map((vector) =>
      vector.clone().setX(-vector.x),
    );
    const handling = mirroredHandling(dab.handling);
    return [dab, { ...dab, centre: this.mirrored(dab.centre), movement, direction, handling }];
  }

  private mirrored(point: Vector3): Vector3 {
    return point.clone().setX(2 * this.middle - point.x);
  }

  private mirroredRay({ origin, direction }: Ray): Ray {
    return new Ray(this.mirrored(origin), direction.clone().setX(-direction.x));
  }

  private cutAlong(blades: Blade[]): void {
    const { guides, setting } = this.salon;
    const centre = new Vector3(...setting.head.scalp.centre);
    const shares = new Map<number, number>();
    guides.forEach(({ polygon }, guide) => {
      for (const blade of blades) {
        const crossing = blade.crossing(this.dabs.points, guide);
        const beyond = crossing && crossing.point.sub(centre).dot(blade.from.direction) > 0;
        if (crossing && !(beyond && this.settings.nearSide))
          shares.set(polygon, Math.min(crossing.share, shares.get(polygon) ?? 1));
      }
    });
    this.dabs.records(shares, (polygon, share) => this.dabs.cut(polygon, share));
  }

  private part(blade: Blade): void {
    const { centres, normals, flows } = this.salon.setting.head.scalp;
    const turns = new Map<number, number>();
    for (const { polygon } of this.salon.guides) {
      const [root, normal, flow] = [centres, normals, flows].map((vectors) =>
        new Vector3().fromArray(vectors, 3 * polygon),
      );
      const distance = blade.plane.distanceToPoint(root);
      if (Math.abs(distance) > PARTING_REACH || !blade.spans(root) || normal.dot(blade.from.direction) > 0.15)
        continue;
      // Away from the line, and a little back from the face.
      const way = blade.plane.normal
        .clone()
        .multiplyScalar(Math.sign(distance))
        .add(new Vector3(0, 0, -0.3));
      turns.set(polygon, Math.atan2(flow.clone().cross(way).dot(normal), flow.dot(way)));
    }
    this.dabs.records(turns, (polygon, turn) => {
      setValue(this.salon.style.database, polygon, 'orientation', turn);
      // A set gives way to the comb. Kept, it would hold the turned hair straight out from the head.
      setValue(this.salon.style.database, polygon, 'hold', 0);
    });
  }

  private hold(begins: boolean): void {
    const { salon, grips } = this;
    const dabs = this.bothSides(this.last!);
    const lengths = new Map([...salon.held].map(([polygon, { along }]) => [polygon, along]));
    if (begins) {
      salon.letGo();
      dabs.forEach(({ centre }, side) => {
        for (const [guide, weights] of guidesIn(this.dabs.points, centre, this.settings.radius)) {
          const { polygon, spacing } = salon.guides[guide];
          if (!this.dabs.allows(polygon)) continue;
          const point = weights.indexOf(Math.max(...weights)) + 1;
          const offset = new Vector3()
            .fromArray(this.dabs.points, 3 * ((SEGMENTS + 1) * guide + point))
            .sub(centre);
          grips.set(guide, { offset: offset.multiplyScalar(GRIP), side });
          lengths.set(polygon, point * spacing);
        }
      });
    }
    for (const [guide, { offset, side }] of grips) {
      const { polygon, spacing } = salon.guides[guide];
      const to = (side ? this.mirrored(dabs[0].centre) : dabs[0].centre.clone()).add(offset);
      // Drawn further than it reaches, a lock slides through the fingers, and at last hangs from them by its tip.
      const root = new Vector3().fromArray(salon.setting.head.scalp.centres, 3 * polygon);
      const along = Math.min(SEGMENTS * spacing, Math.max(lengths.get(polygon)!, to.distanceTo(root)));
      salon.held.set(polygon, {
        along,
        to: to
          .sub(root)
          .clampLength(0, 0.98 * along)
          .add(root)
          .toArray(),
      });
    }
    salon.repin(grips.keys());
  }

  /** Ties take all the hair that reaches and is not clipped up. A clip takes the section, or else the roots under it. */
  private gather(): void {
    const { salon, settings } = this;
    const { scalp } = salon.setting.head;
    const places = this.bothSides(this.last!).map(({ centre }) => centre);
    const added = places.map((place): Tie => {
      const position = place
        .clone()
        .sub(new Vector3(...scalp.centre))
        .divide(new Vector3(...scalp.radii));
      return {
        position: position.multiplyScalar(TIE_HEIGHT).toArray(),
        ...(settings.tool === 'clip' && { wound: true }),
      };
    });
    const before = salon.style.ties.length;
    if (before + added.length > MOST_TIES) return;
    salon.style = { ...salon.style, ties: [...salon.style.ties, ...added] };
    const taken = new Map<number, number>();
    for (const { polygon } of salon.guides) {
      const root = new Vector3().fromArray(scalp.centres, 3 * polygon);
      const side = places.length > 1 && root.distanceTo(places[1]) < root.distanceTo(places[0]) ? 1 : 0;
      const near =
        settings.section || settings.tool === 'tie' || root.distanceTo(places[side]) < 2 * settings.radius;
      const old = salon.style.ties[valueAt(salon.style.database, polygon, 'tie') - 1];
      const free = settings.section || !old || (settings.tool === 'tie' && !old.wound);
      if (near && free && pathTo(scalp, root.toArray(), added[side]) < 0.92 * lengthAt(salon.style, polygon))
        taken.set(polygon, before + side);
    }
    this.dabs.tie(taken);
  }
}
