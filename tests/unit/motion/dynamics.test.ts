import fc from 'fast-check';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import type { Body } from '../../../src-core/body/body';
import { boundsOf } from '../../../src-core/body/vectors';
import { createProp, propMesh, type Prop } from '../../../src-core/document/prop';
import { Surface } from '../../../src-core/geometry/surface';
import { animate } from '../../../src-core/motion/animation';
import { FRAME_TIME, frameCount, frameOf, recordClip, sampleClip } from '../../../src-core/motion/clip';
import { createStrip, createTrack } from '../../../src-core/motion/commands';
import { forwardDynamics } from '../../../src-core/motion/dynamics/forward';
import { inverseDynamics } from '../../../src-core/motion/dynamics/inverse';
import { linksOf, velocityAt, type LinkState } from '../../../src-core/motion/dynamics/links';
import { scaling } from '../../../src-core/motion/dynamics/matrices';
import { createDynamics, type Dynamics } from '../../../src-core/motion/dynamics/schema';
import { simulate, type Surroundings } from '../../../src-core/motion/dynamics/simulation';
import { axesOf, torquesOf, torqueTable } from '../../../src-core/motion/dynamics/torques';
import { bodyMass, inertiasOf, segmentsOf } from '../../../src-core/motion/masses';
import { poseAt } from '../../../src-core/motion/playhead';
import {
  copyPosture,
  placeJoints,
  restPosture,
  setDegrees,
  standingPosture,
  type Posture,
} from '../../../src-core/motion/posture';
import { Rig } from '../../../src-core/motion/rig';
import { fromRotationVector } from '../../../src-core/motion/rotation-vector';
import type { Source } from '../../../src-core/motion/timeline';
import { straightWalk } from '../../../src-core/motion/walking/schema';
import { rigOf } from '../../support/rigs';

const G = 9.81;
const rig = await rigOf();
const free = { damping: 0, tone: 0, push: 0 };

function held(on: Rig, posture: Posture, seconds: number): Surroundings {
  return { beneath: recordClip(on, seconds, () => copyPosture(posture)), before: posture, props: [] };
}

function dropped(
  source: Partial<Dynamics>,
  { beneath = [] as Source[], start = 0, props = [] as Prop[], on = rig } = {},
) {
  const fall = createStrip(
    'Fall',
    { ...createDynamics(source.joint), ...source },
    { start, fadeIn: 0, hold: true },
  );
  const strips = [...beneath.map((each) => createStrip('Beneath', each, { hold: true })), fall];
  const animation = animate(
    on,
    strips.map((strip) => createTrack('figure', strip.name, [strip])),
    props,
  );
  return { ...animation, report: animation.strips[fall.id] };
}

const at = ({ clip }: ReturnType<typeof animate>, joint: string, time: number) =>
  placeJoints(rig, sampleClip(clip, time))[rig.index(joint)].position;

/** The mean time between an angle's risings through its middle. */
function periodOf(angles: number[]) {
  const middle = (Math.max(...angles) + Math.min(...angles)) / 2;
  const risings = angles.flatMap((angle, frame) =>
    angle < middle && angles[frame + 1] >= middle
      ? frame + (middle - angle) / (angles[frame + 1] - angle)
      : [],
  );
  expect(risings.length).toBeGreaterThan(2);
  return ((risings.at(-1)! - risings[0]) * FRAME_TIME) / (risings.length - 1);
}

/** A thin rod, a metre long, that hangs from a joint high above the floor. */
function rodRig() {
  const rod = propMesh(createProp('Rod', { kind: 'box', size: [0.01, 1, 0.01] }, [0, 2.5, 0]));
  const count = rod.positions.length / 3;
  const body: Body = {
    // One loose vertex gives the figure a floor.
    surface: () => ({ ...rod, positions: Float32Array.of(...rod.positions, 0, 0, 0) }),
    skeleton: {
      joints: [
        { name: 'ceiling', parent: -1, position: [0, 3.2, 0] },
        { name: 'rod', parent: 0, position: [0, 3, 0] },
      ],
      skinJoints: new Uint16Array(4 * count + 4).fill(1, 0, 4 * count),
      skinWeights: new Float32Array(4 * count + 4).map((_, slot) => +!(slot % 4)),
    },
  };
  return new Rig(body);
}

test.each([5, 60])('a limb let go at %i degrees swings with the period of a compound pendulum', (degrees) => {
  const [rod, amplitude] = [rodRig(), MathUtils.degToRad(degrees)];
  const start = restPosture(rod);
  start.rotations[1] = fromRotationVector(new Vector3(amplitude, 0, 0));
  const clip = simulate(rod, { ...free, joint: 'rod' }, held(rod, start, 6));
  const angles = Array.from(
    { length: frameCount(clip) },
    (_, frame) => 2 * Math.asin(frameOf(clip, frame).rotations[1].x),
  );
  const [{ mass, centre, inertia }] = linksOf(rod, 'rod');
  const small =
    2 * Math.PI * Math.sqrt((inertia.elements[0] + mass * centre.lengthSq()) / (mass * G * centre.length()));
  // The elliptic integral, by the arithmetic-geometric mean.
  let [a, b] = [1, Math.cos(amplitude / 2)];
  for (let round = 0; round < 5; round++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  console.log(`${degrees} degrees: ${periodOf(angles).toFixed(4)} s, against ${(small / a).toFixed(4)}`);
  expect(periodOf(angles) / (small / a)).toBeCloseTo(1, 3);
  expect(Math.max(...angles.slice(-120)) / amplitude).toBeCloseTo(1, 2);
});

test('so does the figure’s own hand, from its wrist', () => {
  const start = setDegrees(rig, standingPosture(rig), {
    leftUpperArm: [0, 25, 0],
    leftLowerArm: [0, 0, 0],
    leftHand: [20, 0, 0],
  });
  const [wrist, [{ mass, centre, inertia }]] = [rig.index('leftHand'), linksOf(rig, 'leftHand')];
  const clip = simulate(rig, { ...free, joint: 'leftHand' }, held(rig, start, 3));
  const angles = Array.from(
    { length: frameCount(clip) },
    (_, frame) => rig.anatomy.angles(wrist, frameOf(clip, frame).rotations[wrist])[0],
  );
  const axis = rig.anatomy.axis(wrist, 0);
  const moment = axis.clone().applyMatrix3(inertia).dot(axis) + mass * centre.clone().cross(axis).lengthSq();
  const analytic = 2 * Math.PI * Math.sqrt(moment / (mass * G * centre.length()));
  console.log(`hand: ${periodOf(angles).toFixed(4)} s, against ${analytic.toFixed(4)}`);
  expect(Math.abs(periodOf(angles) / analytic - 1)).toBeLessThan(0.02);
});

test('in any state, inverse dynamics returns the torques that forward dynamics was given', () => {
  const links = linksOf(rig);
  const vector = fc
    .tuple(...[0, 1, 2].map(() => fc.double({ min: -2, max: 2, noNaN: true })))
    .map((parts) => new Vector3(...parts));
  const each = fc.array(fc.tuple(vector, vector, vector), {
    minLength: links.length,
    maxLength: links.length,
  });
  const property = fc.property(each, (drawn) => {
    const states: LinkState[] = [];
    links.forEach(({ parent, offset }, index) => {
      const arm = offset.clone().applyQuaternion(states[parent]?.rotation ?? new Quaternion());
      const velocity = parent < 0 ? new Vector3() : velocityAt(states[parent], arm);
      const position = arm.add(states[parent]?.position ?? new Vector3());
      states.push({
        position,
        velocity,
        rotation: fromRotationVector(drawn[index][0].clone().addScalar(1e-3)),
        spin: drawn[index][1],
      });
    });
    const loads = drawn.map(([, , torque], index) => ({
      torque: torque.clone().multiplyScalar(index && 10),
      resistance: scaling(0),
    }));
    const wrenches = inverseDynamics(links, states, forwardDynamics(links, states, loads));
    expect(wrenches[0].force.length()).toBeLessThan(1e-7);
    wrenches.forEach(({ moment }, index) =>
      expect(moment.distanceTo(loads[index].torque)).toBeLessThan(1e-7),
    );
  });
  fc.assert(property, { seed: 9, numRuns: 30 });
});

test('the torques of a simulated clip are those that drove it', () => {
  const start = setDegrees(rig, standingPosture(rig), {
    leftUpperArm: [20, 50, 0],
    leftLowerArm: [60, 0, 0],
    leftHand: [10, 0, 0],
  });
  const names = ['leftUpperArm', 'leftLowerArm', 'leftHand'];
  // What holds the arm where it is, and a wave on top.
  const [arm, placed] = [linksOf(rig, names[0]), placeJoints(rig, start)];
  const still = arm.map(({ joint }) => ({ ...placed[joint], velocity: new Vector3(), spin: new Vector3() }));
  const holding = inverseDynamics(
    arm,
    still,
    arm.map(() => ({ linear: new Vector3(), angular: new Vector3() })),
  );
  const drive = (joint: string, time: number) =>
    holding[names.indexOf(joint)].moment.clone().multiplyScalar(1 + 0.25 * Math.cos(2 * Math.PI * time));
  const clip = simulate(rig, { ...free, joint: names[0] }, { ...held(rig, start, 0.6), drive });
  const found = torquesOf(rig, clip).joints.leftUpperArm;
  const shoulder = rig.index(names[0]);
  let [worst, peak] = [0, 0];
  for (let frame = 2; frame < frameCount(clip) - 2; frame++) {
    axesOf(rig, shoulder, frameOf(clip, frame).rotations[shoulder]).forEach((axis, row) => {
      const given = axis
        .applyQuaternion(placed[rig.joints[shoulder].parent].rotation)
        .dot(drive(names[0], frame * FRAME_TIME));
      [worst, peak] = [Math.max(worst, Math.abs(found[row][frame] - given)), Math.max(peak, Math.abs(given))];
    });
  }
  console.log(`clip: off by ${worst.toFixed(4)} of ${peak.toFixed(2)} N m`);
  expect(worst).toBeLessThan(0.02 * peak);
});

test('limbs’ radii of gyration are within a quarter of de Leva’s', () => {
  const [inertias, segments] = [inertiasOf(rig), segmentsOf(rig)];
  for (const [joint, end, share] of [
    ['leftUpperArm', 'leftLowerArm', 0.27],
    ['leftLowerArm', 'leftHand', 0.26],
    ['leftUpperLeg', 'leftLowerLeg', 0.35],
    ['leftLowerLeg', 'leftFoot', 0.27],
  ] as const) {
    const bone = rig.restPosition(end).sub(rig.restPosition(joint));
    const across = bone
      .clone()
      .cross(new Vector3(0, 0, 1))
      .normalize();
    const gyration = Math.sqrt(
      across.clone().applyMatrix3(inertias[rig.index(joint)]).dot(across) / segments[rig.index(joint)].mass,
    );
    expect(Math.abs(gyration / bone.length() / share - 1)).toBeLessThan(0.25);
  }
});

test('the floor bears the body’s weight, evenly as it stands and on average as it walks', () => {
  const weight = G * bodyMass(rig);
  const { supports } = torquesOf(rig, held(rig, standingPosture(rig), 0.1).beneath);
  expect([supports.leftFoot[3] / weight, supports.rightFoot[3] / weight]).toEqual([
    expect.closeTo(0.5, 2),
    expect.closeTo(0.5, 2),
  ]);
  const walk = torquesOf(
    rig,
    animate(rig, [createTrack('figure', 'Body', [createStrip('Walk', straightWalk(1.3, 3))])]).clip,
  );
  const borne = [...walk.supports.leftFoot, ...walk.supports.rightFoot].reduce(
    (sum, force) => sum + force,
    0,
  );
  expect(borne / walk.imbalance.length / weight).toBeCloseTo(1, 1);
  // Gait laboratories find the ankle pushing off with about 1.5 N·m for each kilogram.
  const pushOff = -Math.min(...walk.joints.leftFoot[0]) / bodyMass(rig);
  expect(pushOff).toBeGreaterThan(1);
  expect(pushOff).toBeLessThan(2.5);
  const table = torqueTable(walk, (joint) => `=${joint}`)
    .trimEnd()
    .split('\r\n');
  expect(table).toHaveLength(walk.imbalance.length + 1);
  expect(table[0]).toContain(`"'=leftFoot flexion (N m)"`);
});

test.each(['average', 'heavy'] as const)(
  'a walker of %s build falls onwards, within its limits, and comes to lie on the floor',
  async (build) => {
    const on = await rigOf(build);
    const fall = dropped({ push: 0, duration: 4 }, { beneath: [straightWalk(1.3, 2)], start: 1, on });
    const shiftAt = (time: number) => sampleClip(fall.clip, time).shift;
    expect(Math.abs(shiftAt(1.05).z - 2 * shiftAt(1).z + shiftAt(0.95).z)).toBeLessThan(0.015);
    expect(shiftAt(5).distanceTo(shiftAt(4.9))).toBeLessThan(0.005);
    for (let time = 1; time <= 5; time += 0.25) {
      for (const { joint } of linksOf(on).slice(1)) {
        const { rotations } = sampleClip(fall.clip, time);
        expect(rotations[joint].angleTo(on.anatomy.limit(joint, rotations[joint]))).toBeLessThan(
          MathUtils.degToRad(5),
        );
      }
      expect(boundsOf(on.body.surface(poseAt(fall, time)).positions).low[1]).toBeGreaterThan(-0.035);
    }
    expect(boundsOf(on.body.surface(poseAt(fall, 5)).positions).high[1]).toBeLessThan(0.75);
  },
);

test('a prop breaks a fall', () => {
  const bed = createProp('Bed', { kind: 'box', size: [1.5, 0.5, 2] }, [0, 0.25, 1.3]);
  expect(at(dropped({ push: 1.5, duration: 2 }, { props: [bed] }), 'chest', 2).y).toBeGreaterThan(0.55);
});

const keyed = (joint: string, axis: number, value: number): Source => ({
  kind: 'keys',
  curves: [{ joint, axis, keys: [{ time: 0, value }] }],
});

test('a raised arm falls against the body and not through it, unless its muscles hold it', () => {
  const beneath = [keyed('leftUpperArm', 1, 2)];
  const [limp, braced] = [0, 1].map((tone) =>
    dropped({ joint: 'leftUpperArm', tone, duration: 1.5 }, { beneath }),
  );
  expect(at(braced, 'leftHand', 1.5).distanceTo(at(braced, 'leftHand', 0))).toBeLessThan(0.04);
  expect(at(limp, 'leftHand', 1.5).y).toBeLessThan(at(limp, 'hips', 1.5).y + 0.05);
  const trunk = new Surface(rig.rest);
  for (let time = 0; time < 1.5; time += 0.05)
    for (const joint of ['leftLowerArm', 'leftHand'])
      expect(at(limp, joint, time).x < 0.25 && trunk.contains(at(limp, joint, time))).toBe(false);
});

test('a limp arm is carried along by a walk', () => {
  const walker = dropped({ joint: 'rightUpperArm', duration: 2 }, { beneath: [straightWalk(1.3, 2)] });
  expect(at(walker, 'rightHand', 2).z).toBeGreaterThan(2.2);
  expect(at(walker, 'rightHand', 2).y).toBeLessThan(at(walker, 'hips', 2).y + 0.05);
});

test('a joint that the figure lacks is named', () => {
  expect(dropped({ joint: 'tail' }).report.fault).toMatch(/Fall: .* has no joint "tail"/);
});
