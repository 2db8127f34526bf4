import { Euler, Quaternion } from 'three';
import { expect, test } from 'vitest';
import { retarget } from '../../../src-core/motion/capture/retarget';
import { createCapture } from '../../../src-core/motion/capture/survey';
import { sides } from '../../../src-core/motion/rig';
import { foreignMotion, posesOf, walkClip, type BoneRow } from '../../support/clips';
import { rigOf } from '../../support/rigs';

const rig = await rigOf();
const walk = walkClip(rig, 1.2);
const TRUNK = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'];
const [ARM, LEG] = [
  ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'],
  ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'],
];

/** Trunk; arm; leg; and what `*` stands for on the left and the right. A bone after `+` twists within the one before. */
// prettier-ignore
const SKELETONS = {
  Mixamo: 'm:Hips,m:Spine,m:Spine1,m:Spine2,m:Neck,m:Head;m:*Shoulder,m:*Arm,m:*ForeArm,m:*Hand;m:*UpLeg,m:*Leg,m:*Foot,m:*ToeBase;Left,Right',
  Unreal: 'pelvis,spine_01,spine_02,spine_03,neck_01,head;clavicle_*,upperarm_*,lowerarm_*,hand_*;thigh_*,calf_*,foot_*,ball_*;l,r',
  Rigify: 'DEF-spine,DEF-spine.001,DEF-spine.002,DEF-spine.003,DEF-spine.004,DEF-spine.006;DEF-shoulder.*,DEF-upper_arm.*+DEF-upper_arm.*.001,DEF-forearm.*+DEF-forearm.*.001,DEF-hand.*;DEF-thigh.*+DEF-thigh.*.001,DEF-shin.*+DEF-shin.*.001,DEF-foot.*,DEF-toe.*;L,R',
  Biped: 'Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Spine2,Bip01 Neck,Bip01 Head;Bip01 * Clavicle,Bip01 * UpperArm,Bip01 * Forearm,Bip01 * Hand;Bip01 * Thigh,Bip01 * Calf,Bip01 * Foot,Bip01 * Toe0;L,R',
  Genesis: 'hip,abdomenLower,chestLower,chestUpper,neckLower,head;*Collar,*ShldrBend+*ShldrTwist,*ForearmBend+*ForearmTwist,*Hand;*ThighBend+*ThighTwist,*Shin,*Foot,*Toe;l,r',
  Xsens: 'Hips,Chest,Chest2,Chest3,Neck,Head;*Collar,*Shoulder,*Elbow,*Wrist;*Hip,*Knee,*Ankle,*Toe;Left,Right',
  OptiTrack: 'Ann_Hip,Ann_Ab,Ann_Chest,Ann_Chest1,Ann_Neck,Ann_Head;Ann_*Shoulder,Ann_*UArm,Ann_*FArm,Ann_*Hand;Ann_*Thigh,Ann_*Shin,Ann_*Foot,Ann_*Toe;L,R',
  SMPL: 'pelvis,spine1,spine2,spine3,neck,head;*_collar,*_shoulder,*_elbow,*_wrist;*_hip,*_knee,*_ankle,*_foot;left,right',
  Kinect: 'SpineBase,SpineLow,SpineMid,SpineShoulder,Neck,Head;Collar*,Shoulder*,Elbow*,Wrist*;Hip*,Knee*,Ankle*,Foot*;Left,Right',
  Acclaim: 'root,lowerback,upperback,thorax,lowerneck,head;*clavicle,*humerus,*radius,*wrist;*femur,*tibia,*foot,*toes;l,r',
  numbered: 'b0,b1,b2,b3,b4,b5;b*1,b*2+b*9,b*3,b*4;b*5,b*6,b*7,b*8;7,3',
  Japanese: '腰,背骨,胸,上胸,首,頭;*肩,*腕,*ひじ,*手首;*足,*ひざ,*足首,*つま先;左,右',
};

function rowsOf(skeleton: keyof typeof SKELETONS): BoneRow[] {
  const [trunk, arm, leg, marks] = SKELETONS[skeleton].split(';').map((part) => part.split(','));
  const chain = (names: string[], joints: string[], parent: string): BoneRow[] =>
    names.flatMap((each, link) =>
      each.split('+').map((name, part): BoneRow => {
        const above = parent;
        parent = name;
        return [name, above, joints[link], part ? joints[link + 1] : undefined];
      }),
    );
  // A Biped hangs its collar bones from the neck, and its thighs from the spine.
  const [shoulders, thighs] = skeleton === 'Biped' ? [4, 1] : [3, 0];
  const limbs = sides.toReversed().flatMap((side) => {
    const marked = (names: string[]) => names.map((name) => name.replaceAll('*', marks[sides.indexOf(side)]));
    return [
      ...chain(
        marked(arm),
        ARM.map((joint) => side + joint),
        trunk[shoulders],
      ),
      ...chain(
        marked(leg),
        LEG.map((joint) => side + joint),
        trunk[thighs],
      ),
    ];
  });
  return [...chain(trunk, TRUNK, ''), ...limbs];
}

test.for(Object.keys(SKELETONS))('a skeleton with %s names is mapped', (skeleton) => {
  const rows = rowsOf(skeleton);
  const own = rows.flatMap(([, , joint, towards], bone) => (towards ? [] : [[joint, bone]]));
  expect(createCapture(foreignMotion(rig, walk, rows)).mapping).toEqual(Object.fromEntries(own));
});

const turned = (x: number, y: number) => new Quaternion().setFromEuler(new Euler(x, y, 0));

test.for([
  ['in metres, facing backwards', 'y', { scale: 1, turn: turned(0, Math.PI) }],
  ['in inches, with Z up', 'z', { scale: 39.37, turn: turned(Math.PI / 2, 1) }],
  ['with every bone of its zero pose along X', 'y', { alongX: true }],
] as const)('a clip %s comes back as it was made', ([, up, convention]) => {
  const capture = createCapture(foreignMotion(rig, walk, rowsOf('Genesis'), convention));
  expect(capture).toMatchObject({ up, skip: 0 });
  const { clip } = retarget(rig, { ...capture, plantFeet: false, clearArms: false, balance: false }, 'a');
  const [made, found] = [walk, clip].map((each) => posesOf(rig, each));
  const travel = (poses) => poses.at(-1)[0].position.clone().sub(poses[0][0].position).setY(0);
  expect(travel(found).length()).toBeCloseTo(travel(made).length(), 2);
  const back = new Quaternion().setFromUnitVectors(travel(found).normalize(), travel(made).normalize());
  for (const frame of [0, 25, 60]) {
    for (const joint of ['head', 'leftHand', 'rightLowerArm', 'leftLowerLeg', 'rightToes'].map((name) =>
      rig.index(name),
    )) {
      const [before, after] = [made, found].map((poses) =>
        poses[frame][joint].position.clone().sub(poses[frame][0].position),
      );
      expect(after.applyQuaternion(back).distanceTo(before)).toBeLessThan(0.04);
      expect(
        back.clone().multiply(found[frame][joint].rotation).angleTo(made[frame][joint].rotation),
      ).toBeLessThan(0.45);
    }
  }
});
