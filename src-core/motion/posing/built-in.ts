import { ROOT_SHIFT } from '../../body/pose';
import { posePresets, presetPose } from '../../body/pose-presets';
import type { JointAngles } from '../anatomy';
import { postureOf, restPosture, setDegrees, standingPosture, type Posture } from '../posture';
import { sides, type Rig, type Side } from '../rig';
import { anglesByJoint, fingersOf } from './library';
import type { SavedPose } from './schema';

type Degrees = Record<string, JointAngles>;

const onSide = (side: Side, angles: Degrees): Degrees =>
  Object.fromEntries(Object.entries(angles).map(([name, degrees]) => [side + name, degrees]));
const both = (angles: Degrees): Degrees => ({ ...onSide('left', angles), ...onSide('right', angles) });

/** Changes from standing at ease. */
// prettier-ignore
const BODIES: Record<string, Degrees> = {
  Sitting: {
    hips: [-6, 0, 0], spine: [6, 0, 0],
    ...both({ UpperLeg: [84, 6, 0], LowerLeg: [88, 0, 0], Foot: [-2, 0, 0], UpperArm: [8, 10, -25], LowerArm: [55, 0, -60], Hand: [-8, 0, 0] }),
  },
  Kneeling: {
    ...onSide('left', { UpperLeg: [96, 5, 0], LowerLeg: [100, 0, 0], Foot: [4, 0, 0], UpperArm: [12, 10, -20], LowerArm: [50, 0, -60] }),
    ...onSide('right', { UpperLeg: [-8, 2, 0], LowerLeg: [100, 0, 0], Foot: [5, 0, 0], Toes: [65, 0, 0] }),
  },
  Running: {
    hips: [8, 0, -6], chest: [3, 0, 14], head: [-8, 0, -8],
    ...onSide('left', { UpperLeg: [62, 0, 0], LowerLeg: [80, 0, 0], Foot: [-5, 0, 0], UpperArm: [-40, 16, -10], LowerArm: [80, 0, 0] }),
    ...onSide('right', { UpperLeg: [-14, 0, 0], LowerLeg: [18, 0, 0], Foot: [-18, 0, 0], Toes: [40, 0, 0], UpperArm: [32, 14, 5], LowerArm: [100, 0, 0] }),
  },
  Cheering: {
    chest: [-6, 0, 0], head: [-12, 0, 0],
    ...both({ Shoulder: [0, 25, 0], UpperArm: [35, 115, 70], LowerArm: [15, 0, 0] }),
  },
  Bowing: {
    hips: [28, 0, 0], spine: [10, 0, 0], chest: [6, 0, 0], head: [8, 0, 0],
    ...both({ UpperLeg: [34, 1, 0], LowerLeg: [2, 0, 0], Foot: [-4, 0, 0], UpperArm: [22, 12, -25] }),
  },
};

type Curl = [knuckle: number, spread: number, middle: number, last: number];
/** The thumb's root, and the flexions of its other two joints. */
type Thumb = [root: JointAngles, middle: number, last: number];

const [STRAIGHT, CLENCHED]: Curl[] = [
  [0, 0, 2, 2],
  [85, 0, 100, 60],
];
const TUCKED: Thumb = [[4, 4, 0], 22, 50];

/** The thumb, and the fingers from the index outwards. */
// prettier-ignore
const HANDS: Record<string, [Thumb, ...Curl[]]> = {
  Flat: [[[5, -22, 0], 0, 0], STRAIGHT, STRAIGHT, STRAIGHT, STRAIGHT],
  Loose: [[[0, 0, 0], 5, 8], [14, 0, 22, 8], [20, 0, 28, 10], [25, 0, 32, 12], [28, 0, 35, 14]],
  Spread: [[[-28, -22, 0], -10, -10], [-5, 16, 0, 0], [-5, 3, 0, 0], [-5, -9, 0, 0], [-5, -20, 0, 0]],
  Fist: [TUCKED, CLENCHED, CLENCHED, CLENCHED, CLENCHED],
  Point: [TUCKED, STRAIGHT, CLENCHED, CLENCHED, CLENCHED],
  Victory: [[[22, 12, 0], 40, 35], [0, 14, 0, 0], [0, -8, 0, 0], CLENCHED, CLENCHED],
  'Thumb up': [[[-32, -15, 0], -12, -18], CLENCHED, CLENCHED, CLENCHED, CLENCHED],
  Pinch: [[[9, 6, 0], 12, 18], [48, 0, 50, 28], [22, 0, 25, 10], [12, -5, 20, 8], [4, -12, 15, 6]],
};

function handDegrees([[root, middle, last], ...curls]: [Thumb, ...Curl[]]): Degrees {
  const degrees: Degrees = {
    ThumbMetacarpal: root,
    ThumbProximal: [middle, 0, 0],
    ThumbDistal: [last, 0, 0],
  };
  ['Index', 'Middle', 'Ring', 'Little'].forEach((finger, index) => {
    const [knuckle, spread, second, third] = curls[index];
    degrees[`${finger}Proximal`] = [knuckle, spread, 0];
    degrees[`${finger}Intermediate`] = [second, 0, 0];
    degrees[`${finger}Distal`] = [third, 0, 0];
  });
  return onSide('right', degrees);
}

/** Those that suit the rig. A creature has its rest pose alone. */
export function builtInPoses(rig: Rig): SavedPose[] {
  const pose = (name: string, posture: Posture, joints: Iterable<number> = rig.joints.keys()): SavedPose => ({
    id: name,
    name,
    angles: anglesByJoint(rig, posture, joints),
  });
  const rest = pose('Rest', restPosture(rig));
  if (!rig.isHumanoid) return [rest];
  const standing = standingPosture(rig);
  const presets = posePresets.map((preset) => {
    const posture = postureOf(rig, { ...presetPose(rig.joints, preset), [ROOT_SHIFT]: [0, 0, 0] });
    for (const joint of sides.flatMap((side) => fingersOf(rig, side)))
      posture.rotations[joint] = standing.rotations[joint];
    return pose(preset.label, posture);
  });
  const bodies = Object.entries(BODIES).map(([name, degrees]) =>
    pose(name, setDegrees(rig, standingPosture(rig), degrees)),
  );
  const fingers = fingersOf(rig, 'right');
  const hands = Object.entries(fingers.length ? HANDS : {}).map(([name, hand]) => ({
    ...pose(name, setDegrees(rig, restPosture(rig), handDegrees(hand)), fingers),
    hand: true,
  }));
  return [pose('Standing', standing), ...presets, ...bodies, ...hands];
}
