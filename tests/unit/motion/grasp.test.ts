import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { createProp, shapeMesh } from '../../../src-core/document/prop';
import { bottleShape, cupShape } from '../../../src-core/document/prop-designs';
import { placeWithinReach, propBounds } from '../../../src-core/document/prop-places';
import { createScene } from '../../../src-core/document/scene';
import { animate } from '../../../src-core/motion/animation';
import { frameCount, frameOf } from '../../../src-core/motion/clip';
import { addStrip, createStrip, createTrack } from '../../../src-core/motion/commands';
import { choose } from '../../../src-core/motion/grasp/choice';
import { closeHand } from '../../../src-core/motion/grasp/closing';
import { frameOfProp, within } from '../../../src-core/motion/grasp/frame';
import { handOf } from '../../../src-core/motion/grasp/hand';
import { formOf } from '../../../src-core/motion/grasp/solid';
import { placeJoints } from '../../../src-core/motion/posture';
import {
  grasped,
  graspRows,
  graspStrip,
  onTable,
  ORIGIN,
  propAt,
  skinAt,
  skinGaps,
  table,
} from '../../support/grasping';
import { rigOf } from '../../support/rigs';

const least = (gaps) => Math.min(...Object.values(gaps));
const lastFrame = ({ clip }) => frameCount(clip) - 1;
const cup = onTable(cupShape(), 'Cup');

describe.each(['short', 'tall'])('the grasp table, on the %s body', (body) => {
  it.each(graspRows)('%s', async (_, shape, grasp, digits) => {
    const [rig, prop] = [await rigOf(body), onTable(shape)];
    const animation = grasped(rig, [prop, table]);
    const { warnings, notes } = animation.report;
    expect(warnings).toEqual([]);
    expect(notes[0]).toContain(grasp);

    const held = propAt(animation, prop, lastFrame(animation));
    expect(held.position[1]).toBeGreaterThan(prop.position[1] + 0.04);
    const gaps = skinGaps(rig, skinAt(rig, animation, lastFrame(animation)), held);
    expect(least(gaps)).toBeGreaterThanOrEqual(0);
    for (const side of grasp === 'both hands' ? ['left', 'right'] : ['right'])
      for (const digit of digits) expect(gaps[`${side}${digit}Distal`], side + digit).toBeLessThan(0.003);
  });
});

describe('grasping', async () => {
  const rig = await rigOf('short');
  const jointsAt = ({ clip }, frame) => placeJoints(rig, frameOf(clip, frame));

  it('stops the joints above a touching sensor, and lets those below go on', () => {
    const hand = handOf(rig, 'right');
    const wrist = { position: new Vector3(), rotation: new Quaternion() };
    const [open, shut] = [0, 1].map((flexion) => hand.phalanges.map(() => [flexion, 0, 0]));
    const middle = hand.phalanges.findIndex(({ digit, level }) => digit === 'Index' && level === 1);
    const sensor = hand.sensors.findIndex(({ phalanx }) => phalanx === middle);
    const bead = hand.centres(
      wrist,
      hand.phalanges.map(() => [0.5, 0, 0]),
    )[sensor];
    const radii = hand.sensors.map((_, index) => (index === sensor ? 0.002 : -1));
    const { stops } = closeHand(
      hand,
      open,
      { wrist, fingers: shut },
      { thing: (point) => point.distanceTo(bead), radii },
      [],
    );
    expect(stops[middle]).toBeCloseTo(0.45, 1);
    expect(stops.slice(middle - 1, middle + 3)).toEqual([stops[middle], stops[middle], 1, 1]);
  });

  it('finds the body of a cup and of a bottle among their bounding volumes, and a rod that lies askew', () => {
    const ofCup = choose(formOf(cupShape()), 0.09).volume;
    expect(ofCup.shape).toMatchObject({ kind: 'cylinder', topRadius: expect.closeTo(0.04, 2) });
    expect(choose(formOf(bottleShape()), 0.09).volume.position.y).toBeLessThan(-0.02);
    const mesh = shapeMesh({ kind: 'cylinder', radius: 0.02, topRadius: 0.02, height: 0.3 });
    const way = new Vector3(1, 1, 0.5).normalize();
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way);
    for (let at = 0; at < mesh.positions.length; at += 3)
      new Vector3().fromArray(mesh.positions, at).applyQuaternion(turn).toArray(mesh.positions, at);
    const { volume, grasp } = choose(formOf({ kind: 'mesh', mesh, scale: 1 }), 0.09);
    expect(grasp).toBe('wrap');
    expect(Math.abs(new Vector3(0, 1, 0).applyQuaternion(volume.rotation).dot(way))).toBeCloseTo(1, 2);
  });

  it('sets a cup down where it is told, smoothly, and touches neither cup nor table on the way', () => {
    const animation = grasped(rig, [cup, table], { release: { time: 0, place: [0.05, 0.75, 0.45] } });
    expect(animation.report.warnings).toEqual([]);
    const left = propAt(animation, cup, lastFrame(animation));
    expect(new Vector3(...left.position).distanceTo({ x: 0.05, y: 0.8, z: 0.45 })).toBeLessThan(5e-4);
    expect(propBounds(left).min.y).toBeCloseTo(0.75, 3);
    for (let frame = 1; frame < lastFrame(animation); frame++) {
      const [before, now, after] = [-1, 0, 1].map((step) => jointsAt(animation, frame + step));
      const jolts = now.map(({ position }, joint) =>
        position.distanceTo(before[joint].position.lerp(after[joint].position, 0.5)),
      );
      expect(Math.max(...jolts), `frame ${frame}`).toBeLessThan(0.004);
      if (frame % 16) continue;
      const skin = skinAt(rig, animation, frame);
      for (const prop of [propAt(animation, cup, frame), table])
        expect(least(skinGaps(rig, skin, prop))).toBeGreaterThan(0);
    }
  });

  it('squats on planted feet for what lies on the floor', () => {
    const ball = placeWithinReach(createProp('Ball', { kind: 'sphere', radius: 0.02 }), ORIGIN, []);
    const animation = grasped(rig, [ball]);
    expect(animation.report.warnings).toEqual([]);
    const frames = Array.from({ length: lastFrame(animation) }, (_, frame) => jointsAt(animation, frame));
    expect(Math.min(...frames.map(([hips]) => hips.position.y))).toBeLessThan(0.7 * rig.hipHeight);
    for (const foot of [rig.index('leftFoot'), rig.index('rightFoot')])
      expect(
        Math.max(...frames.map((joints) => joints[foot].position.distanceTo(frames[0][foot].position))),
      ).toBeLessThan(1e-3);
  });

  it('carries a cup level and without slipping while the figure goes off', () => {
    const away = (joint, axis, value) => ({
      joint,
      axis,
      keys: [
        { time: 3, value: 0 },
        { time: 5, value },
      ],
    });
    const keys = createStrip(
      'Keys',
      { kind: 'keys', curves: [away('rootShift', 2, -2), away('hips', 2, 2), away('hips', 0, 0.2)] },
      { hold: true },
    );
    const grasping = addStrip('figure', 'Grasp', graspStrip(cup)).apply(createScene());
    const { tracks } = addStrip('figure', 'Body', keys).apply(grasping).timeline;
    const animation = animate(rig, tracks, [cup, table]);
    const [first, last] = [170, lastFrame(animation)].map((frame) => {
      const prop = frameOfProp(propAt(animation, cup, frame));
      return { prop, inHand: within(jointsAt(animation, frame)[rig.index('rightHand')], prop) };
    });
    expect(last.prop.position.z).toBeLessThan(-1.9);
    expect(last.inHand.position.distanceTo(first.inHand.position)).toBeLessThan(1e-5);
    expect(new Vector3(0, 1, 0).applyQuaternion(last.prop.rotation).y).toBeGreaterThan(0.999);
  });

  it('takes a second thing with the free hand, and a thing from where it was left', () => {
    const ball = { ...onTable({ kind: 'sphere', radius: 0.02 }), position: [0.05, 0.77, 0.38] };
    const strips = [
      graspStrip(cup, { release: { time: 6, place: [-0.25, 0.75, 0.42] } }),
      graspStrip(ball, {}, { start: 3 }),
      graspStrip(cup, {}, { start: 9 }),
    ];
    const animation = animate(rig, [createTrack('figure', 'Grasp', strips)], [cup, ball, table]);
    expect(strips.map(({ id }) => animation.strips[id])).toMatchObject(
      ['right', 'left', 'right'].map((side) => ({ warnings: [], notes: [expect.stringContaining(side)] })),
    );
    expect(propAt(animation, cup, 9 * 60).position[0]).toBeCloseTo(-0.25, 2);
    const gaps = skinGaps(
      rig,
      skinAt(rig, animation, lastFrame(animation)),
      propAt(animation, cup, lastFrame(animation)),
    );
    expect(gaps.rightIndexDistal).toBeLessThan(0.003);
  });

  it('does as the user says', () => {
    expect(grasped(rig, [cup, table], { hand: 'left', grasp: 'disk' }).report.notes).toEqual([
      'Held in a disk grasp by the left hand.',
    ]);
  });

  it('says what is out of reach or gone, and moves nothing', () => {
    const far = grasped(rig, [
      { ...createProp('Ball', { kind: 'sphere', radius: 0.03 }), position: [0, 1, 2] },
    ]);
    expect(far.report.warnings[0]).toMatch(/^Ball is \d+ cm out of reach/);
    expect(far.props).toEqual({});
    const strip = graspStrip(cup);
    expect(animate(rig, [createTrack('figure', 'Grasp', [strip])], []).strips[strip.id].fault).toContain(
      'no longer in the scene',
    );
  });
});
