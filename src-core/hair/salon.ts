import { BufferAttribute, Quaternion, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { Platform } from '../platform';
import { sameItems } from '../same-items';
import { setValue, valueAt } from './database';
import type { DistanceField } from './distance-field';
import { packRods, type RodSet } from './gpu/rod-set';
import { SEGMENTS, type Style } from './groom';
import type { Lying } from './grow';
import { guideFor, guidesFor, packGuides, rodFor, setGuide, unpackGuides, type Guide } from './guides';
import { relax } from './joints';
import { AT_REST, FREE_FALL, type HeadPose, type Pin, type Rod } from './rod-model';
import { Rods } from './rods';
import type { Strands } from './strands';
import { inWorld, layOver, matrixOf, type Head } from './surroundings';

export const FRAME = 1 / 60;
/** Seconds for which a guide must be still before it stops. */
const SLEEP = 0.15;
/** Friction is viscous at the lowest speeds, so a lock can creep for long. After this many frames it is stopped. */
const PATIENCE = 120;
/** New hair falls through thick air, so that it does not whip round the head. */
const FALLING = { frames: 100, drag: 18, backwards: 3.5 };
const DRAG = 5;
const CALMING_DRAG = 20;
/** For each unit of the hair's friction. A hair is pressed among others by about its own weight. */
const STICTION = [9, 2];
const PACKING = 0.06;
/** How fast a head follows a pose, in metres and radians a second. */
const HEAD_SPEED = { moving: 1.2, turning: 8 };
/** A head that is further off than this many metres is put there at once, with its hair as it lies. */
const JUMP = 0.4;
/** The most frames that one step of an animation is simulated for. */
const MOST_PLAYED = 20;
/** The share of a body's speed that the air in its lee has too. */
const LEE = 0.75;
const SHAKE = { seconds: 1.5, frequency: 2, angle: 0.6 };

export interface Setting {
  head: Head;
  body?: DistanceField;
  pose: HeadPose;
}

/** One style on one head, with its physics running. */
export class Salon {
  guides: Guide[] = [];
  rods!: Rods;
  /** What fingers hold, by polygon: how far along the guide, and where. */
  readonly held = new Map<number, { along: number; to: Vector }>();
  /** Counts the changes that tools have made. */
  changes = 0;
  /** Changed by `setWeather`. */
  weightless = false;
  private wind: Vector = [0, 0, 0];
  private shakenFor = Infinity;
  /** Whether most of the hair is new, and has yet to fall into place. */
  private unsettled = false;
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
    return !this.guides.length || !this.rods.awake || this.awakeFor >= PATIENCE;
  }

  /** How far a new style is on its way to lying still, from 0 to 1. */
  get growing(): number {
    if (!this.unsettled || this.atRest) return 1;
    return (FALLING.frames - Math.max(0, this.fallingFor) + this.awakeFor) / (FALLING.frames + PATIENCE + 1);
  }

  /** Gravity, in the head's frame. */
  get gravity(): Vector {
    return new Vector3(...FREE_FALL)
      .applyQuaternion(new Quaternion(...this.rods.head.rotation).invert())
      .toArray();
  }

  wake(): void {
    this.awakeFor = 0;
    for (const guide of this.guides.keys()) this.rods.wake(guide);
  }

  /** Without gravity hair stays where it is, and what is groomed then is set to stay there afterwards too. */
  setWeather(wind: Vector, gravity: boolean): void {
    // A new style falls in still air.
    if (this.growing < 1) return;
    if (wind.join() !== this.wind.join()) this.wake();
    this.wind = wind;
    if (gravity !== this.weightless) return;
    this.weightless = !gravity;
    for (const guide of gravity ? this.currentGuides() : [])
      if (valueAt(this.style.database, guide.polygon, 'hold') === 1)
        setGuide(this.style, guide, this.gravity);
    this.repin(this.guides.keys());
  }

  shake(): void {
    this.shakenFor = 0;
    this.wake();
  }

  letGo(): void {
    const polygons = new Set(this.held.keys());
    this.held.clear();
    this.repin([...this.guides.keys()].filter((guide) => polygons.has(this.guides[guide].polygon)));
  }

  /** A lock that has been cut short of the fingers has fallen, and must not keep the scissors to itself. */
  dropCutLock(): void {
    if (this.guides.every((guide) => !this.gripOn(guide))) this.held.clear();
  }

  /** Brings the solver up to date with what holds these guides. */
  repin(guides: Iterable<number>): void {
    for (const index of guides) {
      this.rods.read(index, this.guides[index]);
      this.rods.write(index, this.rodOf(this.guides[index]));
      this.awakeFor = 0;
    }
  }

  /** Adds to the velocity of a segment's end, in the head's frame. */
  nudge(guide: number, segment: number, change: Vector3): void {
    this.rods.nudge(
      guide,
      segment,
      change
        .clone()
        .applyQuaternion(new Quaternion(...this.rods.head.rotation))
        .toArray(),
    );
    this.awakeFor = 0;
  }

  pointsInHead(): Float32Array {
    return this.pointsWith(AT_REST).positions;
  }

  /** Takes up an edited style. Its stored guides count only with `restore`, as after an undo. */
  async restyle(style: Style, restore: boolean): Promise<void> {
    const before = this.style;
    this.style = style;
    if (restore) this.held.clear();
    const physics = ({ curves, length, density, volume, type, ties }: Style): string =>
      JSON.stringify([curves, length, density, volume, type, ties]);
    if (!restore && physics(style) === physics(before) && sameItems(style.database, before.database)) return;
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
    const [here, there] = [this.rods.head, setting.pose].map((pose) =>
      inWorld(pose, new Vector3(...setting.head.scalp.centre)),
    );
    if (here.distanceTo(there) > JUMP) this.putAt(setting.pose);
    this.wake();
  }

  /** Simulates the time in which an animation takes the head to a pose. If that is no short step forwards, it jumps. */
  play(pose: HeadPose, seconds: number): void {
    const [from, { centre }, frames] = [this.rods.head, this.setting.head.scalp, Math.round(seconds / FRAME)];
    this.setting = { ...this.setting, pose };
    if (frames < 0 || frames > MOST_PLAYED) return this.putAt(pose);
    const [start, end] = [from, pose].map(({ trunk = AT_REST }) => inWorld(trunk, new Vector3(...centre)));
    const wind = end
      .sub(start)
      .multiplyScalar(LEE / (frames * FRAME))
      .add(new Vector3(...this.wind));
    if (frames) this.wake();
    for (let frame = 1; frame <= frames; frame++)
      this.step(frame < frames ? between(from, pose, centre, frame / frames) : pose, wind.toArray());
  }

  private putAt(pose: HeadPose): void {
    const [guides, { journal }] = [this.currentGuides(), this.rods];
    this.rods.head = pose;
    guides.forEach((guide, index) => this.rods.write(index, this.rodOf(guide)));
    this.rods.journal = journal && [{ head: pose }];
  }

  /** Changes some guides and their records, while they run. The database must be this salon's own copy. */
  change(guides: Iterable<number>, change: (guide: Guide, index: number) => void): void {
    const { scalp } = this.setting.head;
    for (const index of guides) {
      this.rods.read(index, this.guides[index]);
      change(this.guides[index], index);
      const guide = (this.guides[index] = guideFor(
        this.style,
        scalp,
        this.guides[index].polygon,
        this.guides[index],
      ));
      if (this.weightless) {
        setValue(this.style.database, guide.polygon, 'hold', 1);
        setGuide(this.style, guide, this.gravity);
      }
      this.rods.write(index, this.rodOf(guide));
      this.changes++;
      this.awakeFor = 0;
    }
  }

  /** @param played Where an animation has the head after this frame. Without one, it goes towards its pose. */
  step(played?: HeadPose, wind = this.wind): void {
    const { rods } = this;
    const falling = this.fallingFor-- > 0;
    const { centre } = this.setting.head.scalp;
    const head =
      played ?? towards(rods.head, shaken(this.setting.pose, centre, (this.shakenFor += FRAME)), centre);
    const driven =
      !!played || rods.head !== this.setting.pose || head !== this.setting.pose || this.wind.some(Boolean);
    // Left alone, hair loses its swing to the friction within it.
    const calm = Math.min(1, this.awakeFor / PATIENCE) ** 2;
    Object.assign(rods.settings, {
      wind,
      gravity: this.fallingGravity() ?? (this.weightless && !falling ? [0, 0, 0] : FREE_FALL),
      friction: this.style.type.friction * (falling ? 0.15 : 1),
      drag: falling ? FALLING.drag : DRAG + CALMING_DRAG * calm,
      stiction: falling ? [0, 0] : STICTION.map((share) => share * this.style.type.friction),
      packing: this.weightless ? 1 : PACKING,
      longestStep: this.unsettled && this.fallingFor > 20 ? FRAME : FRAME / 2,
      sleep: driven || falling ? 0 : SLEEP,
    });
    rods.step(FRAME, head);
    this.awakeFor = driven || falling ? 0 : this.awakeFor + 1;
    if (this.atRest) this.unsettled = false;
  }

  settle(): void {
    while (!this.atRest) this.step();
  }

  lying(): Lying {
    return {
      style: this.style,
      scalp: this.setting.head.scalp,
      head: this.setting.pose,
      polygons: this.guides.map(({ polygon }) => polygon),
      // The solver's head takes its time to reach a new pose. The roots must not lag behind the one that is drawn.
      guides: this.pointsWith(this.setting.pose),
    };
  }

  /** What to store as the style's `guides`. */
  pack(): Float32Array {
    return packGuides(this.currentGuides());
  }

  /** The guides as they now lie, for a solver that simulates every strand. */
  rodSet(): RodSet {
    const rods = this.currentGuides().map((guide) => this.rodOf(guide));
    return packRods(rods, { head: this.setting.head.field, body: this.setting.body, pose: this.rods.head });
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
    const fresh = guides.filter(({ signature, polygon }) => !kept.has(`${polygon} ${signature}`));
    for (const guide of fresh.filter(({ polygon }) => !valueAt(this.style.database, polygon, 'hold')))
      layOver(guide, new Vector3().fromArray(head.scalp.centres, 3 * guide.polygon), head.field, body, pose);
    const rods = await Rods.create(
      this.platform,
      guides.map((guide) => this.rodOf(guide)),
      { head: head.field, body, pose },
    );
    [this.guides, this.rods] = [guides, rods];
    if (fresh.length) this.fallingFor = FALLING.frames;
    this.unsettled = fresh.length > guides.length / 2 || (this.unsettled && !old.length);
    if (this.unsettled) this.wind = [0, 0, 0];
    this.changes++;
    this.wake();
  }

  /** A new style first falls as on a head that is tipped back, which takes it off the face and the points of the shoulders. */
  private fallingGravity(): Vector | undefined {
    const tipped = Math.min(1, (2.5 * this.fallingFor) / FALLING.frames - 0.5);
    if (!this.unsettled || tipped <= 0) return undefined;
    const backwards = new Vector3(0, 0, -FALLING.backwards * tipped).applyQuaternion(
      new Quaternion(...this.rods.head.rotation),
    );
    return backwards.add(new Vector3(...FREE_FALL)).toArray();
  }

  /** More hold sets a guide as it stands; less lets it fall from there. */
  private followHold(guide: Guide, before: Float32Array): void {
    if (valueAt(before, guide.polygon, 'hold') === valueAt(this.style.database, guide.polygon, 'hold'))
      return;
    relax(guide);
    setGuide(this.style, guide, this.gravity);
  }

  private gripOn({ polygon, spacing }: Guide): Pin | undefined {
    const held = this.held.get(polygon);
    const segment = held ? Math.max(1, Math.round(held.along / spacing)) - 1 : SEGMENTS;
    return held && segment < SEGMENTS ? { segment, to: held.to } : undefined;
  }

  private rodOf(guide: Guide): Rod {
    const rod = rodFor(this.style, this.setting.head.scalp, guide);
    const grip = this.gripOn(guide);
    if (grip) rod.pins = [grip];
    if (this.weightless) relax(Object.assign(rod, { segments: rod.segments.map((each) => ({ ...each })) }));
    return rod;
  }

  /** The guides, moved with their head to another pose. */
  private pointsWith(pose: HeadPose): Strands {
    const strands = this.rods.snapshot();
    const [from, to] = [this.rods.head, pose].map(matrixOf);
    if (!from.equals(to)) new BufferAttribute(strands.positions, 3).applyMatrix4(to.multiply(from.invert()));
    return strands;
  }
}

/** A head this long into shaking to and fro. */
function shaken(pose: HeadPose, centre: Vector, time: number): HeadPose {
  if (time >= SHAKE.seconds) return pose;
  const angle = SHAKE.angle * Math.sin(2 * Math.PI * SHAKE.frequency * time);
  const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);
  const shift = new Vector3(...centre).sub(new Vector3(...centre).applyQuaternion(turn));
  return {
    rotation: new Quaternion(...pose.rotation).multiply(turn).toArray(),
    position: inWorld(pose, shift).toArray(),
    trunk: pose.trunk,
  };
}

/** A share of the way from one pose to another, with the head's centre going in a straight line. */
function between(from: HeadPose, to: HeadPose, centre: Vector, share: number): HeadPose {
  const rotation = new Quaternion(...from.rotation).slerp(new Quaternion(...to.rotation), share);
  const [here, there] = [from, to].map((pose) => inWorld(pose, new Vector3(...centre)));
  return {
    rotation: rotation.toArray(),
    position: here
      .lerp(there, share)
      .sub(new Vector3(...centre).applyQuaternion(rotation))
      .toArray(),
    trunk: to.trunk && between(from.trunk ?? AT_REST, to.trunk, centre, share),
  };
}

/** A frame's worth of the way from one pose to another, or that pose itself once it is in reach. */
function towards(from: HeadPose, to: HeadPose, centre: Vector): HeadPose {
  const [start, end] = [from, to].map(({ rotation }) => new Quaternion(...rotation));
  const [here, there] = [from, to].map((pose) => inWorld(pose, new Vector3(...centre)));
  const share =
    FRAME / Math.max(here.distanceTo(there) / HEAD_SPEED.moving, start.angleTo(end) / HEAD_SPEED.turning);
  return share >= 1 ? to : between(from, to, centre, share);
}
