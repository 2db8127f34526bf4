import { Vector3 } from 'three';
import { vertexAt } from '../../body/vectors';
import { wrapAngle } from '../../geometry/wrap-angle';
import { brushHair } from '../brushing/brush';
import type { Handling } from '../brushing/grasp';
import { fields, COLUMN, setValue, valueAt, type FieldName } from '../database';
import { SEGMENTS } from '../groom';
import { lengthAt, setGuide, type Guide } from '../guides';
import { headingOf, relax } from '../joints';
import type { Salon } from '../salon';
import { headingsTo } from '../ties';
import { guidesIn, polygonsIn } from './reach';
import type { GroomingTool, StrokeSettings } from './settings';
import { steer, straighten, trailing } from './shaping';

/** A tool's sphere at one place on its way, in the head's frame. */
export interface Dab {
  centre: Vector3;
  /** Since the last dab. */
  movement: Vector3;
  /** The way that the tool points. */
  direction: Vector3;
  /** How much it does: about 1 for a whole pass at full strength. Negative for the opposite. */
  amount: number;
  handling: Handling;
}

/** Hair can be trained to lie another way this far from its root. Further on, only a set keeps a bend. */
const TRAINABLE = 0.045;
const LONGEST = 1.2;
/** At their rim, clippers leave this many times their guard. */
const FADE = 2.5;
const DRYER_SPEED = 1.2;

/** What each tool does to the hair in its sphere. */
export class Dabs {
  /** Whether hair has been sown or weeded, so that the guides are no longer those of the database. */
  replant = false;
  /** The guides' points as they were at the last touch. */
  points: Float32Array = new Float32Array();
  private readonly section?: Set<number>;
  private readonly guideOf: Map<number, number>;

  constructor(
    private readonly salon: Salon,
    private readonly settings: StrokeSettings,
  ) {
    const held = /cut|thin/.test(settings.tool) && salon.held.size ? [...salon.held.keys()] : undefined;
    this.section = (held ?? settings.section) && new Set(held ?? settings.section);
    this.guideOf = new Map(salon.guides.map(({ polygon }, guide) => [polygon, guide]));
  }

  readonly tools: Partial<Record<GroomingTool, (dab: Dab) => void>> = {
    comb: (dab) =>
      this.salon.weightless
        ? this.carry(dab)
        : this.touched(dab, (guide, weights) => this.comb(guide, weights, dab, 3, 0)),
    brush: (dab) => brushHair(this.salon, this.points, dab, this.settings, (polygon) => this.allows(polygon)),
    grow: (dab) =>
      this.touched(dab, ({ polygon }, weights) => {
        const length = lengthAt(this.salon.style, polygon);
        this.setLength(
          polygon,
          Math.min(LONGEST, length + (0.004 + 0.2 * length) * dab.amount * Math.max(...weights)),
        );
      }),
    curl: this.adding('curl', 0.7),
    straighten: (dab) =>
      this.touched(dab, (guide, weights) => {
        // Hair that has no curl of its own stops at straight.
        const least = this.salon.style.type.curlRadius ? -1 : 0;
        const left = this.value(guide.polygon, 'curl') - least;
        this.add(guide, 'curl', -Math.min(left, Math.abs(dab.amount) * Math.max(...weights)));
        straighten(guide, (joint) => weights[joint] * Math.abs(dab.amount));
      }),
    clump: this.adding('clump', 0.5),
    frizz: this.adding('frizz', 0.5),
    wet: this.adding('wet', 1.2),
    highlight: this.adding('highlight', 1),
    thin: this.adding('thinning', 0.3),
    dry: (dab) =>
      this.touched(dab, (guide, weights) => {
        // Hair takes a set as it dries, and dry hair takes little.
        const wet = this.value(guide.polygon, 'wet');
        this.comb(guide, weights, dab, 2, 0.25 + 0.75 * wet, 0.5);
        const dried = Math.min(wet, 0.8 * Math.abs(dab.amount) * Math.max(...weights));
        this.add(guide, 'wet', -dried);
        if (dried) this.set(guide, 0.6 * dried);
      }),
    spray: (dab) => this.touched(dab, (guide, weights) => this.set(guide, dab.amount * Math.max(...weights))),
    cut: (dab) =>
      this.touched(dab, ({ polygon }, weights) => {
        const segment = weights.findIndex((weight) => weight > 0.5);
        if (segment >= 0) this.cut(polygon, (segment + 0.5) / SEGMENTS);
      }),
    clippers: (dab) => this.shear(dab),
    paint: (dab) =>
      this.rooted(dab, (polygon, weight) => {
        const { field, invert } = this.settings;
        const { quantity, default: usual } = fields[COLUMN[field]];
        const [old, wanted] = [this.value(polygon, field), invert ? usual : this.settings.value];
        if (field !== 'density' && !this.guideOf.has(polygon)) return;
        const isName = quantity === 'count' && field !== 'density';
        const share = isName ? +(weight > 0.5) : Math.min(1, 4 * weight * Math.abs(dab.amount));
        const gap = field === 'orientation' ? wrapAngle(wanted - old) : wanted - old;
        const next = old + gap * share;
        // The last few hairs go at once.
        setValue(
          this.salon.style.database,
          polygon,
          field,
          field === 'density' && next < 12 && gap < 0 ? wanted : next,
        );
        this.replant ||= this.value(polygon, 'density') > 0 !== this.guideOf.has(polygon);
      }),
  };

  /** Whether a tool may change this polygon's hair. What is clipped away is safe from all that cuts. */
  allows(polygon: number): boolean {
    return (
      (this.section?.has(polygon) ?? true) && (!/cut|thin/.test(this.settings.tool) || this.isLoose(polygon))
    );
  }

  /** Leaves a share of the length, with a blunt end. */
  cut(polygon: number, share: number): void {
    this.setLength(polygon, share * lengthAt(this.salon.style, polygon));
    setValue(
      this.salon.style.database,
      polygon,
      'randomScale',
      Math.min(0.05, this.value(polygon, 'randomScale')),
    );
  }

  /** Brushes each polygon's hair over the head to a tie. Merely pulled there, it would catch under the ears. */
  tie(ties: Map<number, number>): void {
    const { style, setting } = this.salon;
    const { scalp } = setting.head;
    const guides = [...ties.keys()]
      .filter((polygon) => this.allows(polygon))
      .map((polygon) => this.guideOf.get(polygon)!);
    this.salon.change(guides, (guide) => {
      const { polygon, segments, spacing } = guide;
      const tie = ties.get(polygon)!;
      const headings = headingsTo(scalp, vertexAt(scalp.centres, polygon), spacing, style.ties[tie]);
      setValue(style.database, polygon, 'tie', tie + 1);
      // A set gives way to the brush.
      setValue(style.database, polygon, 'hold', 0);
      for (const segment of segments) segment.stiffening = 0;
      const normal = new Vector3(...vertexAt(scalp.normals, polygon));
      steer(
        guide,
        normal,
        (segment) => headings[segment].sub(headingOf(segments[segment])),
        (joint) => +!joint,
      );
    });
  }

  /** The dryer's air, for one frame. */
  blow({ centre, direction }: Dab): void {
    for (const [guide, weights] of guidesIn(this.points, centre, 1.5 * this.settings.radius)) {
      weights.forEach((weight, segment) => {
        if (!weight) return;
        // Air that meets the head spreads over it.
        const away = new Vector3()
          .fromArray(this.points, 3 * ((SEGMENTS + 1) * guide + segment + 1))
          .sub(centre);
        const gust = away
          .projectOnPlane(direction)
          .normalize()
          .multiplyScalar(0.25 * DRYER_SPEED * weight * this.settings.strength);
        this.salon.nudge(guide, segment, gust);
      });
    }
  }

  touched({ centre }: Dab, change: (guide: Guide, weights: number[]) => void): void {
    const found = guidesIn(this.points, centre, this.settings.radius);
    const { guides } = this.salon;
    this.salon.change(
      [...found.keys()].filter((guide) => this.allows(guides[guide].polygon)),
      (guide, index) => change(guide, found.get(index)!),
    );
  }

  /** Changes records by where their roots are. */
  rooted({ centre }: Dab, change: (polygon: number, weight: number) => void): void {
    const found = [...polygonsIn(this.salon.setting.head.scalp, centre, this.settings.radius)];
    this.records(new Map(found), change);
  }

  records<Value>(polygons: Map<number, Value>, change: (polygon: number, value: Value) => void): void {
    const allowed = [...polygons.keys()].filter((polygon) => this.allows(polygon));
    for (const polygon of allowed)
      if (!this.guideOf.has(polygon) && this.settings.tool === 'paint')
        change(polygon, polygons.get(polygon)!);
    this.salon.change(
      allowed.flatMap((polygon) => this.guideOf.get(polygon) ?? []),
      (guide) => {
        const hold = this.value(guide.polygon, 'hold');
        change(guide.polygon, polygons.get(guide.polygon)!);
        if (hold !== this.value(guide.polygon, 'hold')) this.set(guide, 0);
      },
    );
  }

  private shear(dab: Dab): void {
    const shorten = (polygon: number, length: number): void => {
      if (this.isLoose(polygon) && length < lengthAt(this.salon.style, polygon))
        this.setLength(polygon, length);
    };
    const { guard } = this.settings;
    // Long hair that lies in the blades' way is cut there, or it would hide all that they do.
    this.touched(dab, ({ polygon }, weights) => {
      const segment = weights.findIndex((weight) => weight > 0.1);
      const [root, next] = [0, 1].map((point) =>
        new Vector3().fromArray(this.points, 3 * ((SEGMENTS + 1) * this.guideOf.get(polygon)! + point)),
      );
      if (segment >= 0) shorten(polygon, Math.max((segment + 0.5) * root.distanceTo(next), FADE * guard));
    });
    // The guard rocks out at its rim, which fades the cut into the hair beside it.
    this.rooted(dab, (polygon, weight) => shorten(polygon, guard * (FADE - (FADE - 1) * weight)));
  }

  private isLoose(polygon: number): boolean {
    return !this.salon.style.ties[this.value(polygon, 'tie') - 1]?.wound;
  }

  private adding(name: FieldName, rate: number): (dab: Dab) => void {
    return (dab) =>
      this.touched(dab, (guide, weights) => this.add(guide, name, rate * dab.amount * Math.max(...weights)));
  }

  private comb(
    guide: Guide,
    weights: number[],
    { movement, amount }: Dab,
    gain: number,
    set: number,
    lift = 0,
  ): void {
    if (!movement.lengthSq()) return;
    const normal = new Vector3().fromArray(this.salon.setting.head.scalp.normals, 3 * guide.polygon);
    const push = movement
      .clone()
      .normalize()
      .addScaledVector(normal, lift)
      .multiplyScalar(gain * Math.abs(amount));
    const kept = Math.max(set, this.value(guide.polygon, 'hold'));
    steer(
      guide,
      normal,
      (segment) => push.clone().multiplyScalar(weights[segment]),
      (joint) => (joint * guide.spacing < TRAINABLE && (!joint || weights[0]) ? 1 : kept),
    );
  }

  /** Without gravity, hair goes where the comb goes. */
  private carry(dab: Dab): void {
    const { normals } = this.salon.setting.head.scalp;
    const grip = Math.min(1, 1.6 * this.settings.strength);
    this.points = this.salon.pointsInHead();
    this.touched({ ...dab, centre: dab.centre.clone().sub(dab.movement) }, (guide, weights) => {
      const headings = trailing(guide, (segment) =>
        dab.movement.clone().multiplyScalar(grip * Math.min(1, 4 * weights[segment])),
      );
      steer(
        guide,
        new Vector3().fromArray(normals, 3 * guide.polygon),
        (segment) => headings[segment].sub(headingOf(guide.segments[segment])),
        () => 1,
      );
    });
  }

  /** Adds to the hold, and sets the guide as it stands. */
  private set(guide: Guide, more: number): void {
    this.add(guide, 'hold', more);
    relax(guide);
    setGuide(this.salon.style, guide, this.salon.gravity);
  }

  private setLength(polygon: number, length: number): void {
    const { style } = this.salon;
    setValue(
      style.database,
      polygon,
      'scale',
      (this.value(polygon, 'scale') * Math.max(3e-4, length)) / lengthAt(style, polygon),
    );
  }

  private add({ polygon }: Guide, name: FieldName, more: number): void {
    setValue(this.salon.style.database, polygon, name, this.value(polygon, name) + more);
  }

  private value(polygon: number, name: FieldName): number {
    return valueAt(this.salon.style.database, polygon, name);
  }
}
