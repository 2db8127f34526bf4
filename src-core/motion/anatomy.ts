import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Joint } from '../body/body';
import type { Vector } from '../geometry/mesh';

/**
 * A joint's turn as a clinician gives it, in radians from the neutral stance: upright, arms hanging, palms to the
 * thighs. A limb abducts outwards and twists outwards, on either side; the trunk does both to its left. An ankle's
 * flexion lifts the toes, a shoulder girdle's brings it forward, and its abduction shrugs.
 */
export type JointAngles = [flexion: number, abduction: number, twist: number];
export type Range = [least: number, most: number];

/** A joint's three axes, and the rotations that take its parent and itself from rest to neutral. */
interface Articulation {
  axes: [Vector3, Vector3, Vector3];
  ranges: Range[];
  parent: Quaternion;
  own: Quaternion;
}

const [UP, DOWN, FRONT, BACK, OUT, IN]: Vector[] = [
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
  [1, 0, 0],
  [-1, 0, 0],
];

/**
 * For the left side: the bone, where flexion and abduction take its tip, the axis of a positive twist, and the
 * ranges in degrees. They are the common clinical ones, shared out among the joints of a chain; knee and elbow keep a
 * little play.
 */
// prettier-ignore
const JOINTS: [RegExp, bone: Vector, flexes: Vector, abducts: Vector, twists: Vector, degrees: number[]][] = [
  [/^(spine|chest|upperChest)$/, UP, FRONT, OUT, UP, [-12, 28, -13, 13, -16, 16]],
  [/^(neck|head)$/, UP, FRONT, OUT, UP, [-30, 25, -23, 23, -40, 40]],
  [/Shoulder$/, OUT, FRONT, UP, OUT, [-20, 25, -10, 35, -5, 5]],
  [/UpperArm$/, DOWN, FRONT, OUT, UP, [-60, 165, -40, 160, -90, 90]],
  [/LowerArm$/, DOWN, FRONT, OUT, UP, [0, 150, 0, 0, -80, 80]],
  [/Hand$/, DOWN, IN, FRONT, UP, [-70, 80, -30, 20, -10, 10]],
  [/(Index|Middle|Ring|Little)Proximal$/, DOWN, IN, FRONT, UP, [-30, 90, -20, 20, 0, 0]],
  [/Intermediate$/, DOWN, IN, FRONT, UP, [0, 110, 0, 0, 0, 0]],
  [/(Index|Middle|Ring|Little)Distal$/, DOWN, IN, FRONT, UP, [0, 80, 0, 0, 0, 0]],
  [/ThumbMetacarpal$/, DOWN, BACK, IN, UP, [-35, 45, -35, 35, -30, 30]],
  [/Thumb(Proximal|Distal)$/, DOWN, BACK, IN, UP, [-20, 65, -10, 10, 0, 0]],
  [/UpperLeg$/, DOWN, FRONT, OUT, UP, [-30, 120, -30, 45, -40, 45]],
  [/LowerLeg$/, DOWN, BACK, OUT, UP, [0, 140, 0, 0, -10, 10]],
  [/Foot$/, FRONT, UP, OUT, FRONT, [-50, 30, -20, 20, -35, 15]],
  [/Toes$/, FRONT, UP, OUT, FRONT, [-30, 70, 0, 0, 0, 0]],
];

const FINGERS = ['Index', 'Middle', 'Ring', 'Little'];

/** The rotation that takes `bone` to `aim` exactly, and `second` as near to `towards` as that allows. */
export function alignment(bone: Vector3, second: Vector3, aim: Vector3, towards: Vector3): Quaternion {
  const [from, to] = [
    [bone, second],
    [aim, towards],
  ].map(([first, other]) => {
    const [x, z] = [first.clone().normalize(), first.clone().cross(other).normalize()];
    return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, z.clone().cross(x), z));
  });
  return to.multiply(from.invert());
}

/** Each joint's rotation in the scene, in the neutral stance. */
function neutralStance(joints: readonly Joint[]): Quaternion[] {
  const at = (name: string): Vector3 | undefined => {
    const joint = joints.find((each) => each.name === name);
    return joint && new Vector3(...joint.position);
  };
  const [down, front] = [new Vector3(...DOWN), new Vector3(...FRONT)];
  const turns = new Map<string, Quaternion>();
  for (const side of ['left', 'right']) {
    const bone = (from: string, to: string): Vector3 | undefined => {
      const start = at(side + from);
      return (
        start &&
        at(side + to)
          ?.sub(start)
          .normalize()
      );
    };
    const hang = (name: string, way: Vector3 | undefined, forward: Vector3): void =>
      void (way && turns.set(side + name, alignment(way, forward, down, front)));
    const [upper, lower] = [bone('UpperArm', 'LowerArm')!, bone('LowerArm', 'Hand')!];
    // A bend at rest shows which way the elbow folds.
    hang('UpperArm', upper, upper.angleTo(lower) > 0.1 && lower.z > upper.z ? lower : front);
    const thumbSide = bone('LittleProximal', 'IndexProximal') ?? front;
    hang('LowerArm', lower, thumbSide);
    hang('Hand', bone('Hand', 'MiddleProximal') ?? lower, thumbSide);
    for (const finger of FINGERS) {
      hang(`${finger}Proximal`, bone(`${finger}Proximal`, `${finger}Intermediate`), thumbSide);
      hang(`${finger}Intermediate`, bone(`${finger}Intermediate`, `${finger}Distal`), thumbSide);
    }
    hang('UpperLeg', bone('UpperLeg', 'LowerLeg'), front);
    hang('LowerLeg', bone('LowerLeg', 'Foot'), front);
    const toes = bone('Foot', 'Toes') ?? front;
    turns.set(`${side}Foot`, new Quaternion().setFromAxisAngle(down, Math.atan2(toes.x, toes.z)));
  }
  const stance: Quaternion[] = [];
  for (const { name, parent } of joints) stance.push(turns.get(name) ?? stance[parent] ?? new Quaternion());
  return stance;
}

function humanArticulation(
  joints: readonly Joint[],
  index: number,
  stance: Quaternion[],
): Articulation | undefined {
  const { name, parent } = joints[index];
  const row = JOINTS.find(([names]) => names.test(name));
  if (!row) return undefined;
  const mirror = name.startsWith('right') ? -1 : 1;
  const [bone, flexes, abducts, twists] = (row.slice(1, 5) as Vector[]).map(
    ([x, y, z]) => new Vector3(mirror * x, y, z),
  );
  if (name.includes('Thumb')) {
    // A thumb is neutral as it rests, which is askew.
    const child = joints.findIndex((joint) => joint.parent === index);
    const [from, to] = child < 0 ? [parent, index] : [index, child];
    const way = new Vector3(...joints[to].position).sub(new Vector3(...joints[from].position));
    const askew = new Quaternion().setFromUnitVectors(bone, way.normalize().applyQuaternion(stance[index]));
    for (const vector of [bone, flexes, abducts, twists]) vector.applyQuaternion(askew);
  }
  const radians = row[5].map(MathUtils.degToRad);
  return {
    axes: [bone.clone().cross(flexes), bone.clone().cross(abducts), twists.multiplyScalar(mirror)],
    ranges: [0, 2, 4].map((at) => [radians[at], radians[at + 1]]),
    parent: stance[parent],
    own: stance[index],
  };
}

/** A joint that is not human is neutral at rest, and has the limits that its designer gave it, or none. */
function plainArticulation({ limits, parent }: Joint, stance: Quaternion[]): Articulation {
  const [forward, outward, bone] = (limits?.axes ?? [OUT, BACK, UP]).map((axis) => new Vector3(...axis));
  const above = stance[parent] ?? new Quaternion();
  return {
    axes: [forward.applyQuaternion(above), outward.applyQuaternion(above), bone.applyQuaternion(above)],
    ranges: limits?.ranges ?? [0, 1, 2].map(() => [-Math.PI, Math.PI]),
    parent: above,
    own: above,
  };
}

/** Translates between joints' rotations, which are from a figure's own rest pose, and angles that mean the same on all. */
export class Anatomy {
  /** Each joint's rotation in the scene, in the neutral stance. */
  readonly neutral: readonly Quaternion[];
  private readonly articulations: Articulation[];

  constructor(joints: readonly Joint[], humanoid: boolean) {
    const stance = humanoid ? neutralStance(joints) : joints.map(() => new Quaternion());
    this.neutral = stance;
    this.articulations = joints.map(
      (joint, index) =>
        (humanoid && humanArticulation(joints, index, stance)) || plainArticulation(joint, stance),
    );
  }

  ranges(joint: number): readonly Range[] {
    return this.articulations[joint].ranges;
  }

  /** The axis of one of the three angles, in the rest frame of the joint's parent. */
  axis(joint: number, angle: 0 | 1 | 2): Vector3 {
    const { axes, parent } = this.articulations[joint];
    return axes[angle].clone().applyQuaternion(parent.clone().invert());
  }

  /** Against the parent: a twist about the bone, and then a swing of it. */
  rotation(joint: number, [flexion, abduction, twist]: JointAngles): Quaternion {
    const { axes, parent, own } = this.articulations[joint];
    const swing = axes[0].clone().multiplyScalar(flexion).addScaledVector(axes[1], abduction);
    const angle = swing.length();
    return new Quaternion()
      .setFromAxisAngle(swing.normalize(), angle)
      .multiply(new Quaternion().setFromAxisAngle(axes[2], twist))
      .multiply(own)
      .premultiply(parent.clone().invert());
  }

  angles(joint: number, rotation: Quaternion): JointAngles {
    const { axes, parent, own } = this.articulations[joint];
    const turn = parent.clone().multiply(rotation).multiply(own.clone().invert());
    const tip = axes[2].clone().applyQuaternion(turn);
    const swing = axes[2].clone().cross(tip);
    swing.setLength(Math.atan2(swing.length(), axes[2].dot(tip)));
    const twist = 2 * Math.atan(axes[2].dot(turn) / (turn.w || 1e-12));
    return [swing.dot(axes[0]), swing.dot(axes[1]), twist];
  }

  /** The nearest rotation within the joint's ranges. */
  limit(joint: number, rotation: Quaternion): Quaternion {
    const ranges = this.ranges(joint);
    const allowed = this.angles(joint, rotation).map((angle, axis) =>
      MathUtils.clamp(angle, ...ranges[axis]),
    );
    return this.rotation(joint, allowed as JointAngles);
  }
}
