import { Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { Platform } from '../platform';
import { valueAt } from './database';
import type { DistanceField } from './distance-field';
import type { Style } from './groom';
import type { Lying } from './grow';
import { guideFor, guidesFor, packGuides, rodFor, setGuide, unpackGuides, type Guide } from './guides';
import { relax } from './joints';
import { GRAVITY, Rods, type HeadPose, type Rod } from './rods';
import type { Head } from './surroundings';

export const FRAME = 1 / 60;
/** Hair is at rest once no point has moved further than this in a frame, for some frames. */
const STILL = 0.00012;
const STILL_FRAMES = 12;
/** Friction is viscous at the lowest speeds, so a lock can creep for long. After this many frames it is stopped. */
const PATIENCE = 300;
/** New hair falls through thick air, so that it does not whip round the head. */
const FALLING = { frames: 100, drag: 22 };
const DRAG = 3.5;
/** How fast a head follows a pose, in metres and radians a second. */
const HEAD_SPEED = { moving: 1.2, turning: 5 };

export interface Setting {
  head: Head;
  body?: DistanceField;
  pose: HeadPose;
}

/** One style on one head, with its physics running. */
export class Salon {
  guides: Guide[] = [];
  rods!: Rods;
  wind: Vector = [0, 0, 0];
  /** What a hand holds, by polygon. These take the place of ties. */
  held = new Map<number, Rod['pin']>();
  private last?: Float32Array;
  private stillFor = 0;
  private awakeFor = 0;
  private fallingFor = 0;

  static async open(platform: Platform, style: Style, setting: Setting): Promise<Salon> {
    const salon = new Salon(platform, style, setting);
    await salon.plant(unpackGuides(style.guides));
    return salon;
  }

  private constructor(
    private readonly platform: Platform,
    public style: Style,
    public setting: Setting,
  ) {}

  get atRest(): boolean {
    return !this.guides.length || this.stillFor >= STILL_FRAMES || this.awakeFor >= PATIENCE;
  }

  /** Gravity, in the head's frame. */
  get gravity(): Vector {
    return new Vector3(...GRAVITY)
      .applyQuaternion(new Quaternion(...this.rods.head.rotation).invert())
      .toArray();
  }

  wake(): void {
    this.stillFor = this.awakeFor = 0;
  }

  /** Takes up an edited style. Its stored guides count only with `restore`, as after an undo. */
  async restyle(style: Style, restore: boolean): Promise<void> {
    const before = this.style;
    this.style = style;
    if (restore) this.held.clear();
    const physics = ({ curves, length, density, volume, type, ties }: Style): string =>
      JSON.stringify([curves, length, density, volume, type, ties]);
    if (
      !restore &&
      physics(style) === physics(before) &&
      style.database.every((value, index) => value === before.database[index])
    )
      return;
    const guides = restore ? unpackGuides(style.guides) : this.currentGuides();
    for (const guide of restore ? [] : guides) this.followHold(guide, before.database);
    await this.plant(guides);
  }

  /** On another head, or among other things. Where only the pose differs, the head moves there. */
  async resettle(setting: Setting): Promise<void> {
    const [before, guides] = [this.setting, this.currentGuides()];
    this.setting = setting;
    if (setting.head !== before.head || setting.body !== before.body)
      await this.plant(guides, this.rods.head);
    this.wake();
  }

  /** Changes some guides and their records, while they run. The database must be this salon's own copy. */
  change(guides: Iterable<number>, change: (guide: Guide, index: number) => void): void {
    const { scalp } = this.setting.head;
    for (const index of guides) {
      this.rods.read(index, this.guides[index]);
      change(this.guides[index], index);
      this.guides[index] = guideFor(this.style, scalp, this.guides[index].polygon, this.guides[index]);
      this.rods.write(index, this.rodOf(this.guides[index]));
    }
    this.wake();
  }

  step(): void {
    const { rods } = this;
    const falling = this.fallingFor-- > 0;
    Object.assign(rods.settings, {
      wind: this.wind,
      friction: this.style.type.friction * (falling ? 0.4 : 1),
      drag: falling ? FALLING.drag : DRAG,
    });
    const head = towards(rods.head, this.setting.pose, this.setting.head.scalp.centre);
    const driven = falling || head !== this.setting.pose || this.wind.some(Boolean);
    rods.step(FRAME, head);

    const { positions } = rods.snapshot();
    const moved =
      this.last?.length !== positions.length ||
      positions.some((value, index) => Math.abs(value - this.last![index]) > STILL);
    this.last = positions;
    [this.stillFor, this.awakeFor] = [
      moved || driven ? 0 : this.stillFor + 1,
      driven ? 0 : this.awakeFor + 1,
    ];
  }

  settle(): void {
    while (!this.atRest) this.step();
  }

  lying(): Lying {
    return {
      style: this.style,
      scalp: this.setting.head.scalp,
      head: this.rods.head,
      polygons: this.guides.map(({ polygon }) => polygon),
      guides: this.rods.snapshot(),
    };
  }

  /** What to store as the style's `guides`. */
  pack(): Float32Array {
    return packGuides(this.currentGuides());
  }

  currentGuides(): Guide[] {
    this.guides.forEach((guide, index) => this.rods.read(index, guide));
    return this.guides;
  }

  /** Starts again from these guides, growing any that the database has and they lack. */
  async plant(old: Guide[], pose = this.setting.pose): Promise<void> {
    const { head, body } = this.setting;
    const guides = guidesFor(this.style, head.scalp, old);
    const kept = new Set(old.map(({ signature, polygon }) => `${polygon} ${signature}`));
    const fresh = guides.filter(({ signature, polygon }) => !kept.has(`${polygon} ${signature}`)).length;
    const rods = await Rods.create(
      this.platform,
      guides.map((guide) => this.rodOf(guide)),
      { head: head.field, body, pose },
    );
    [this.guides, this.rods] = [guides, rods];
    if (fresh) this.fallingFor = FALLING.frames;
    this.wake();
  }

  /** More hold sets a guide as it stands; less lets it fall from there. */
  private followHold(guide: Guide, before: Float32Array): void {
    if (valueAt(before, guide.polygon, 'hold') === valueAt(this.style.database, guide.polygon, 'hold'))
      return;
    relax(guide);
    setGuide(this.style, guide, this.gravity);
  }

  private rodOf(guide: Guide): Rod {
    const rod = rodFor(this.style, this.setting.head.scalp, guide);
    return { ...rod, pin: this.held.get(guide.polygon) ?? rod.pin };
  }
}

/** A frame's worth of the way from one pose to another, or that pose itself once it is in reach. */
function towards(from: HeadPose, to: HeadPose, centre: Vector): HeadPose {
  const [start, end] = [from, to].map(({ rotation }) => new Quaternion(...rotation));
  const [here, there] = [from, to].map(({ position, rotation }) =>
    new Vector3(...centre).applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...position)),
  );
  const share =
    FRAME / Math.max(here.distanceTo(there) / HEAD_SPEED.moving, start.angleTo(end) / HEAD_SPEED.turning);
  if (share >= 1) return to;
  start.slerp(end, share);
  return {
    rotation: start.toArray(),
    position: here
      .lerp(there, share)
      .sub(new Vector3(...centre).applyQuaternion(start))
      .toArray(),
  };
}
