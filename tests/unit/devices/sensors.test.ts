import { strToU8, zipSync } from 'fflate';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { poseJoints } from '../../../src-core/body/pose';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { DriveFilter, driveOf, referenceFor } from '../../../src-core/devices/calibration';
import { addBinding, addRecording } from '../../../src-core/devices/commands';
import { durationOf, Recorder, replayed } from '../../../src-core/devices/recording';
import { cameraDrive, placeTargets, presentDrive, viewOf } from '../../../src-core/devices/targets';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { eyeOf } from '../../../src-core/geometry/view-pose';
import { testPlatform } from '../../support/platform';
import { near, turned } from '../../support/samples';

const UNTURNED = [0, 0, 0, 1];
const [FORWARDS, UP, LEFT] = [
  [0, 0, 1],
  [0, 1, 0],
  [1, 0, 0],
];
const times = (a, b) => new Quaternion(...a).multiply(new Quaternion(...b)).toArray();
const aim = (drive, direction) =>
  new Vector3(...direction).applyQuaternion(new Quaternion().fromArray(drive)).toArray();
const bound = (target, more = {}) => ({
  id: 'b',
  protocol: 'fastrak',
  address: 'COM3',
  station: 1,
  target,
  smoothing: 0,
  heading: 0,
  reach: 1,
  ...more,
});

const { joints } = (await buildBody(defaultRecipe(), testPlatform)).skeleton;
const figure = createCharacter('Model', defaultRecipe());
const joint = (name: string) => ({ kind: 'joint', character: figure.id, joint: name });
const place = (placed, scene = createScene([figure])) =>
  placeTargets('Place', placed, () => joints).apply(scene);

describe('calibration', () => {
  test('a tracker’s x, y and z are the figure’s forward, right and down, however the receiver is strapped on', () => {
    const strap = turned(70, 20, -110);
    const reference = referenceFor({ position: [0.3, 0, 0], orientation: strap }, [...UNTURNED, 1, 1, 1], 0);
    const binding = bound({ kind: 'object', id: 'ball' }, { reference, reach: 2 });
    const drive = driveOf(binding, {
      position: [0.4, 0.2, 0.3],
      orientation: times(turned(90, 0, 0), strap),
    });
    expect(drive.slice(4)).toEqual(near([0.6, 0.4, 1.2], 9));
    expect(aim(drive, FORWARDS)).toEqual(near([-1, 0, 0], 9));
    const turnedRound = driveOf(
      { ...binding, heading: Math.PI / 2 },
      { position: [0.8, 0, 0], orientation: strap },
    );
    expect(turnedRound).toEqual(near([...UNTURNED, 2, 1, 1], 9));
  });

  test.for([0, 130])(
    'an inertial sensor that starts at a yaw of %i° turns left and bows forwards alike',
    (yaw) => {
      const binding = bound(joint('head'), {
        reference: referenceFor({ orientation: turned(yaw, 0, 0) }, UNTURNED, 0),
      });
      expect(aim(driveOf(binding, { orientation: turned(yaw + 90, 0, 0) }), FORWARDS)).toEqual(near(LEFT, 9));
      expect(aim(driveOf(binding, { orientation: turned(yaw, 89.9999, 0) }), UP)).toEqual(near(FORWARDS));
    },
  );

  test('the camera circles its target, or if handheld turns about its eye', () => {
    const view = { target: new Vector3(0, 1, 0), rotation: new Quaternion(), distance: 4 };
    const reference = referenceFor(
      { position: [0.2, 0, 0], orientation: UNTURNED },
      cameraDrive(view),
      Math.PI,
    );
    const moved = (handheld) =>
      viewOf(
        driveOf(bound({ kind: 'camera' }, { reference, handheld }), {
          position: [0.7, 0, 0],
          orientation: turned(30, 10, 0),
        }),
      );
    expect(eyeOf(moved(true)).toArray()).toEqual(near([0, 1, 3.5], 9));
    expect(moved(false).target.toArray()).toEqual(near([0, 1, -0.5], 9));
    expect(moved(false).rotation.angleTo(view.rotation)).toBeGreaterThan(0.5);
  });

  test('a glove’s range is learnt for each finger, and a left one starts at its little finger', () => {
    const binding = bound(
      { kind: 'hand', side: 'right' },
      { open: [10, 20, 30, 40, 50], closed: [110, 220, 130, 140, 50] },
    );
    const flex = [60, 70, 0, 255, 99];
    const knuckles = (drive) => drive.filter((_, index) => index % 2);
    expect(knuckles(driveOf(binding, { flex }))).toEqual([0.5, 0.25, 0, 1, 0]);
    expect(knuckles(driveOf(binding, { flex, hand: 'left' }))).toEqual([0, 1, 0, 0.25, 0.5]);
  });
});

describe('the filter', () => {
  const run = (smoothing: number, signal: (time: number) => number, rate = 100) => {
    const filter = new DriveFilter(false);
    return Array.from(
      { length: 2 * rate },
      (_, step) => filter.next([signal(step / rate)], step / rate, smoothing)[0],
    );
  };

  test('takes most of a tremor out, and at zero changes nothing', () => {
    const tremor = (time: number) => 0.005 * Math.sin(2 * Math.PI * 23 * time);
    expect(Math.max(...run(0.4, tremor).slice(100))).toBeLessThan(0.005 / 4);
    expect(run(0, tremor)[77]).toBe(tremor(0.77));
  });

  test('lags a quick move by under 20 ms even at its heaviest', () => {
    expect(1.99 - run(1, (time) => time).at(-1)).toBeLessThan(0.02);
  });

  test('is not thrown when a quaternion changes its sign', () => {
    const [filter, turn] = [new DriveFilter(true), turned(10, 20, 30)];
    filter.next(turn, 0, 0.5);
    expect(
      filter.next(
        turn.map((value) => -value),
        0.01,
        0.5,
      ),
    ).toEqual(near(turn, 9));
  });
});

describe('placing', () => {
  test('sensors on both halves of an arm each get their own rotation in the scene', () => {
    const placed = [
      { target: joint('leftLowerArm'), drive: turned(50, 10, 0) },
      { target: joint('leftUpperArm'), drive: turned(-20, 30, 40) },
    ];
    const scene = place(placed);
    for (const { target, drive } of placed)
      expect(presentDrive(scene, target, () => joints)).toEqual(near(drive, 9));
    expect(place(placed, scene)).toBe(scene);
  });

  test.for(['left', 'right'])('a %s fist brings the fingertips to the palm’s side of the hand', (side) => {
    const { pose } = place([
      { target: { kind: 'hand', character: figure.id, side }, drive: Array(10).fill(1) },
    ]).characters[0];
    const at = (name, posed) =>
      poseJoints(joints, posed)[joints.findIndex((each) => each.name === side + name)].position;
    for (const finger of ['Index', 'Middle', 'Ring', 'Little']) {
      const reach = (posed) => at(`${finger}Distal`, posed).distanceTo(at('Hand', posed));
      expect(reach(pose)).toBeLessThan(0.75 * reach({}));
      // The arms hang, with their palms towards the body.
      expect(Math.abs(at(`${finger}Intermediate`, pose).x)).toBeLessThan(
        Math.abs(at(`${finger}Intermediate`, {}).x),
      );
    }
  });

  test('what has left the scene is passed over', () => {
    const scene = createScene([figure]);
    const gone = [{ kind: 'object', id: 'gone' }, { ...joint('head'), character: 'gone' }, joint('tail')];
    expect(
      place(
        gone.map((target) => ({ target, drive: [...turned(9, 0, 0), 0, 0, 0] })),
        scene,
      ),
    ).toBe(scene);
  });
});

describe('recordings', () => {
  const target = { kind: 'object', id: 'ball' };
  const recorder = new Recorder();
  recorder.add({ target, drive: [0, 0, 0, 1, 0, 0, 0] }, 100);
  recorder.add({ target: joint('head'), drive: UNTURNED }, 100.25);
  recorder.add({ target, drive: [0, 0, 0, -1, 1, 0, 0] }, 100.5);
  recorder.add({ target, drive: [0, 0, 0, -1, 1, 3, 0] }, 102);
  const recording = { id: 'take', name: 'Take', tracks: recorder.finish() };

  test('replay between their samples, and hold beyond their ends', () => {
    expect(durationOf(recording)).toBe(2);
    expect([-1, 0.25, 1, 5].map((time) => replayed(recording, time)[0].drive.slice(3, 6))).toEqual([
      [1, 0, 0],
      [1, 0.5, 0],
      [-1, 1, 1],
      [-1, 1, 3],
    ]);
    expect(replayed(recording, 0)[1].drive).toEqual(UNTURNED);
  });

  test('are saved with the bindings, of which a target has one', () => {
    const commands = [
      addRecording(recording),
      addBinding(bound(target)),
      addBinding(bound(target, { id: 'later', reach: 3 })),
    ];
    const scene = commands.reduce((next, each) => each.apply(next), createScene([figure]));
    expect(scene.bindings.map(({ id }) => id)).toEqual(['later']);
    expect(readProject(writeProject(scene), 'a').scene).toEqual(scene);
  });

  test('a version 2 document spells them out, and a track that does not add up is refused', () => {
    const file = (drives: number[]) =>
      zipSync({
        'document.json': strToU8(`{ "format": "galatea", "formatVersion": 2, "scene": {
          "characters": ${JSON.stringify([figure])}, "props": [], "lights": [], "timeline": { "tracks": [] },
          "environment": { "wind": [0, 0, 0] }, "pins": [], "elastics": [], "wardrobe": [],
          "bindings": [
            { "id": "b1", "protocol": "bno08x", "address": "COM3", "station": 0, "smoothing": 0.4, "heading": 0, "reach": 1,
              "target": { "kind": "joint", "character": "${figure.id}", "joint": "head" },
              "reference": { "orientation": [0, 0, 0, 1], "drive": [0, 0, 0, 1], "facing": 0 } },
            { "id": "b2", "protocol": "5dt", "address": "COM4", "station": 0, "smoothing": 0, "heading": 0, "reach": 1,
              "target": { "kind": "hand", "character": "${figure.id}", "side": "left" },
              "open": [9, 9, 9, 9, 9], "closed": [200, 200, 200, 200, 200] } ],
          "recordings": [{ "id": "r1", "name": "Take", "tracks": [
            { "target": { "kind": "camera" }, "times": { "$buffer": "buffers/0.f32" }, "drives": { "$buffer": "buffers/1.f32" } } ] }]
        } }`),
        'buffers/0.f32': new Uint8Array(Float32Array.of(0).buffer),
        'buffers/1.f32': new Uint8Array(Float32Array.from(drives).buffer),
      });
    const { bindings, recordings } = readProject(file([0, 0, 0, 1, 0, 1, 0, 4]), 'a.galatea').scene;
    expect(aim(driveOf(bindings[0], { orientation: turned(90, 0, 0) }), FORWARDS)).toEqual(near(LEFT, 9));
    expect(driveOf(bindings[1], { flex: [200, 9, 9, 9, 9] }).at(-1)).toBe(1);
    expect(eyeOf(viewOf(replayed(recordings[0], 0)[0].drive)).toArray()).toEqual([0, 1, 4]);
    expect(() => readProject(file([0, 0, 0, 1]), 'a.galatea')).toThrow(
      /recordings\[0\].tracks\[0\].*do not match/,
    );
  });
});
