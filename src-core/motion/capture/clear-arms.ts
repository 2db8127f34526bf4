import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Clip } from '../clip';
import { armOf, limbLength, type Limb } from '../limb';
import { sides, type Rig, type Side } from '../rig';
import { fromRotationVector, vectorAt } from '../rotation-vector';
import { armSpheres, type Sphere } from './arm-spheres';
import { Cursor } from './cursor';
import { fitCurve, fitVectors, raiseCurve } from './curves';
import { Trunk } from './trunk';

/** In metres: the gap that a push aims for, the overlap that counts as inside, and how far off the trunk is heeded. */
const [GAP, INSIDE, NEAR] = [0.006, 0.004, 0.02];
/** Corrections are spread over about this many seconds. */
const SMOOTHING = 0.09;
const ROUNDS = 8;
/** Of the elbow, in radians. */
const MOST_BEND = 2.6;

const shapes = new WeakMap<Rig, { trunk: Trunk; spheres: Record<Side, Sphere[]> }>();

function shapesOf(rig: Rig): { trunk: Trunk; spheres: Record<Side, Sphere[]> } {
  if (!shapes.has(rig))
    shapes.set(rig, {
      trunk: new Trunk(rig),
      spheres: { left: armSpheres(rig, 'left'), right: armSpheres(rig, 'right') },
    });
  return shapes.get(rig)!;
}

/** A sphere that is near the trunk, or in it. */
interface Touch {
  depth: number;
  /** How fast it comes out as the arm swings about each axis of the scene, in metres a radian. */
  leverage: Vector3;
}

/** One arm of a clip, against the trunk. */
class Arm {
  private readonly cursor: Cursor;
  private readonly limb: Limb;
  /** At rest: along the upper arm, the elbow's hinge, and along the forearm. */
  private readonly axes: Vector3[];
  private readonly trunk: Trunk;
  private readonly spheres: Sphere[];
  private readonly smoothness: { tension: number; stiffness: number };
  /** The upper arm's swing in each frame so far, in its parent's frame. */
  private readonly swings: Quaternion[];
  /** No frame is deeper than this says, so one that is well clear need not be measured again. */
  private readonly depths: Float64Array;

  constructor(
    private readonly rig: Rig,
    clip: Clip,
    side: Side,
  ) {
    this.cursor = new Cursor(rig, clip, ['legs', 'trunk', `${side}Arm`, `${side}Hand`]);
    this.limb = armOf(rig, side);
    const [shoulder, elbow, wrist] = this.limb.map((joint) => new Vector3(...rig.joints[joint].position));
    this.axes = [
      elbow.clone().sub(shoulder).normalize(),
      rig.anatomy.axis(this.limb[1], 0),
      wrist.sub(elbow).normalize(),
    ];
    this.trunk = shapesOf(rig).trunk;
    this.spheres = shapesOf(rig).spheres[side];
    this.smoothness = { tension: SMOOTHING / clip.frameTime, stiffness: SMOOTHING / clip.frameTime };
    this.swings = Array.from({ length: this.cursor.frames }, () => new Quaternion());
    this.depths = new Float64Array(this.cursor.frames).fill(Infinity);
  }

  /** In the cursor's frame, the deepest first. */
  private touches(): Touch[] {
    const { placed } = this.cursor;
    const [centre, normal] = [new Vector3(), new Vector3()];
    const touches: Touch[] = [];
    this.trunk.pose(placed);
    for (const { joint, centre: rest, radius } of this.spheres) {
      centre.copy(rest).applyQuaternion(placed[joint].rotation).add(placed[joint].position);
      const depth = radius - this.trunk.distance(centre, normal);
      if (depth > -NEAR)
        touches.push({ depth, leverage: centre.clone().sub(placed[this.limb[0]].position).cross(normal) });
    }
    return touches.sort((a, b) => b.depth - a.depth);
  }

  framesInside(): number[] {
    return [...this.depths.keys()].filter(
      (frame) => this.depths[frame] > INSIDE && this.measure(frame)[0]?.depth > INSIDE,
    );
  }

  private measure(frame: number): Touch[] {
    this.cursor.load(frame);
    const touches = this.touches();
    this.depths[frame] = touches[0]?.depth ?? -NEAR;
    return touches;
  }

  /** The least swing that would clear one frame, in the parent's frame, by projecting onto each constraint in turn. */
  private pushFor(frame: number): Vector3 | undefined {
    const touches = this.depths[frame] > 0 ? this.measure(frame) : [];
    if (this.depths[frame] <= 0) return undefined;
    const push = new Vector3();
    for (const { depth, leverage } of touches)
      push.addScaledVector(
        leverage,
        Math.max(0, depth + GAP - leverage.dot(push)) / (leverage.lengthSq() + 0.003),
      );
    const above = this.cursor.placed[this.rig.joints[this.limb[0]].parent].rotation;
    return push.clampLength(0, 0.25).applyQuaternion(above.clone().invert());
  }

  /** Each round adds a curve that is smooth over the whole clip, so their sum is too. */
  swingOut(): void {
    const { cursor, limb, swings, depths } = this;
    const reach = 1.4 * limbLength(this.rig, limb);
    for (let round = 0; round < ROUNDS; round++) {
      const [pushes, weights] = [
        new Float64Array(3 * cursor.frames),
        new Float64Array(cursor.frames).fill(1),
      ];
      for (let frame = 0; frame < cursor.frames; frame++)
        if (this.pushFor(frame)?.toArray(pushes, 3 * frame)) weights[frame] = 3 + 2 * round;
      if (weights.every((weight) => weight === 1)) return;
      const smooth = fitVectors(pushes, weights, this.smoothness);
      for (let frame = 0; frame < cursor.frames; frame++) {
        const swing = vectorAt(smooth, frame);
        if (swing.length() < 1e-6) continue;
        const turn = fromRotationVector(swing);
        swings[frame].premultiply(turn);
        depths[frame] += reach * swing.length();
        cursor.read(frame).rotations[limb[0]].premultiply(turn);
        cursor.save();
      }
    }
  }

  /**
   * An elbow folds only one way. So the forearm gets back by a roll of the upper arm, a fold of the elbow, and a twist
   * of its own that undoes the roll. These three angles, for one frame.
   */
  private wayBack(frame: number): Vector3 {
    const [upper, lower] = this.limb;
    const { rotations } = this.cursor.read(frame);
    // All in the upper arm's own frame.
    const [bone, hinge, restForearm] = this.axes;
    const forearm = restForearm.clone().applyQuaternion(rotations[lower]);
    const undo = rotations[upper]
      .clone()
      .invert()
      .multiply(this.swings[frame].clone().invert())
      .multiply(rotations[upper]);
    const first = forearm.clone().applyQuaternion(undo);
    const front = hinge.clone().cross(bone);
    const sideways = first.dot(hinge) - forearm.dot(hinge);
    // Damped, since a straight arm could roll any way.
    const roll = Math.atan2(sideways, Math.max(first.dot(front), 0) + 0.25);
    const bendOf = (way: Vector3): number => Math.atan2(way.dot(front), way.dot(bone));
    const bend = bendOf(forearm);
    const fold =
      MathUtils.clamp(bendOf(first.applyAxisAngle(bone, -roll)), Math.min(bend, 0), MOST_BEND) - bend;
    return new Vector3(roll, fold, -roll * Math.cos(bend + fold));
  }

  private turnBack(frame: number, angles: Vector3): void {
    const [upper, lower] = this.limb;
    const { rotations } = this.cursor.read(frame);
    const [roll, fold, twist] = this.axes.map((axis, at) =>
      new Quaternion().setFromAxisAngle(axis, angles.getComponent(at)),
    );
    rotations[upper].multiply(roll);
    rotations[lower].premultiply(fold).multiply(twist);
  }

  /** The largest share of these angles that leaves one frame clear. */
  private roomFor(frame: number, angles: Vector3): number {
    if (angles.length() < 0.01) return 1;
    for (const share of [1, 0.5]) {
      this.turnBack(frame, angles.clone().multiplyScalar(share));
      this.cursor.place();
      if (!(this.touches()[0]?.depth > INSIDE)) return share;
    }
    return 0;
  }

  /** Towards its first orientation. Moving the hand back to where it was would put it inside again. */
  turnForearmBack(): void {
    const { cursor, swings, smoothness } = this;
    const ways = swings.flatMap((_, frame) => this.wayBack(frame).toArray());
    const withheld = swings.map((_, frame) => 1 - this.roomFor(frame, vectorAt(ways, frame)));
    const bound = raiseCurve(new Float64Array(cursor.frames), withheld, smoothness);
    fitCurve(bound, 1, { tension: 2 * smoothness.tension, stiffness: 2 * smoothness.stiffness }).forEach(
      (share, frame) => {
        const angles = vectorAt(ways, frame).multiplyScalar(MathUtils.clamp(1 - share, 0, 1));
        if (angles.length() < 1e-6) return;
        this.turnBack(frame, angles);
        cursor.save();
        this.depths[frame] = Infinity;
      },
    );
  }
}

export interface Clearing {
  /** The frames with an arm inside the trunk or a thigh. */
  before: number;
  after: number;
}

/**
 * Takes a clip's arms out of its trunk, in place and over its whole length: the upper arm swings out, and then the
 * forearm turns back towards its first orientation (Lyard and Magnenat-Thalmann 2008).
 */
export function clearArms(rig: Rig, clip: Clip, which: readonly Side[] = sides): Clearing {
  const [before, after] = [new Set<number>(), new Set<number>()];
  for (const side of which) {
    const arm = new Arm(rig, clip, side);
    const inside = arm.framesInside();
    if (!inside.length) continue;
    for (const frame of inside) before.add(frame);
    arm.swingOut();
    arm.turnForearmBack();
    arm.swingOut();
    for (const frame of arm.framesInside()) after.add(frame);
  }
  return { before: before.size, after: after.size };
}
