import { validateBytes } from 'gltf-validator';
import { Matrix4, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { aimJoint, ROOT_SHIFT } from '../../../src-core/body/pose';
import { boundsOf, distance } from '../../../src-core/body/vectors';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { bodyKey } from '../../../src-core/dressing/body-key';
import { exportScene } from '../../../src-core/formats/export-scene';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { Rig } from '../../../src-core/motion/rig';
import { rigAgain, setBand, setUnit, withJointAt } from '../../../src-core/scan/edits';
import { importScan } from '../../../src-core/scan/import-scan';
import { trianglesWhere } from '../../../src-core/scan/mesh-graph';
import { rigScan } from '../../../src-core/scan/rig-scan';
import { Stance } from '../../../src-core/scan/stance';
import { findBearing, standing } from '../../../src-core/scan/upright';
import { WeightStroke } from '../../../src-core/scan/weight-stroke';
import { bandWeights, unpaintedWeights, withPaint } from '../../../src-core/scan/weights';
import { bodyOf, figures, girthByWidths } from '../../support/figures';
import { testPlatform } from '../../support/platform';
import { jointErrors, movedBy, oppositeWeight, standingWith } from '../../support/scans';

let template, pose, mesh, recipe, changes, body;
const sceneOf = (scan, scanPose = {}) =>
  createScene([{ ...createCharacter('Scan', scan), id: 'scan', pose: scanPose }]);
const jointOf = (name) => recipe.rig.joints.findIndex((joint) => joint.name === name);
const farthest = (one, other) =>
  one.reduce((most, value, at) => Math.max(most, Math.abs(value - other[at])), 0);

beforeAll(async () => {
  template = await bodyOf(figures.average);
  pose = standingWith(template, 90);
  mesh = template.surface(pose);
  const upsideDown = new Matrix4().makeRotationZ(Math.PI).multiply(new Matrix4().makeRotationY(2));
  const given = movedBy(mesh, upsideDown.scale(new Vector3(100, 100, 100)).setPosition(400, 30, -250));
  ({ recipe, changes } = await rigScan({ ...given, triangles: given.triangles.toReversed() }, 'scan.obj'));
  body = await buildBody(recipe, testPlatform);
});

test('a figure is stood up from any frame, and its joints and tapes are the template’s', () => {
  expect(changes).toEqual([
    'read as centimetres',
    'turned from −Y up to Y up',
    'turned to face the front',
    'turned right side out',
  ]);
  expect(new Rig(body).isHumanoid).toBe(true);
  for (const [name, error] of jointErrors(recipe, template, pose)) expect(error, name).toBeLessThan(0.05);
  for (const name of ['stature', 'waist', 'hip', 'crotchHeight', 'thigh', 'calf'])
    expect(Math.abs(body.tapes[name].value - template.tapes[name].value), name).toBeLessThan(0.012);
  // Raised arms widen the chest, so it is compared with the posed skin.
  expect(Math.abs(body.tapes.chest.height - template.tapes.chest.height)).toBeLessThan(0.02);
  expect(body.tapes.chest.value).toBeCloseTo(girthByWidths(mesh, body.tapes.chest.height), 2);
});

test.each([1, 0.3048, 0.0254, 0.001, 2.54e-4, 1e-4, 1e-5])('a unit of %f m is found', (unit) => {
  const given = movedBy(mesh, new Matrix4().scale(new Vector3().setScalar(1 / unit)));
  expect(standing(given, findBearing(given)).unit).toBe(unit);
});

test('at rest its arms are lowered, and the pose of the scan gives the scan back', () => {
  const [shoulder, elbow] = [body.landmarks.leftUpperArm, body.landmarks.leftLowerArm];
  expect(shoulder[1] - elbow[1]).toBeGreaterThan(0.5 * distance(shoulder, elbow));
  const scanned = new Stance(recipe.rig.joints).asScanned();
  expect(farthest(body.surface(scanned).positions, recipe.positions)).toBeLessThan(1e-5);
  const shifted = body.surface({ ...scanned, [ROOT_SHIFT]: [0, 0.5, 2] }).positions;
  expect(
    farthest(
      shifted,
      recipe.positions.map((value, at) => value + [0, 0.5, 2][at % 3]),
    ),
  ).toBeLessThan(1e-5);
});

test('weights sum to 1, keep to their side, and cross a band as 3t² − 2t³', () => {
  const { skinWeights } = body.skeleton;
  for (let slot = 0; slot < skinWeights.length; slot += 4 * 37)
    expect(skinWeights.subarray(slot, slot + 4).reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 5);
  expect(oppositeWeight(recipe.positions, body.skeleton)).toBe(0);

  // With the leg's joints in a vertical line, the knee's band is level.
  const [x, y, z] = recipe.rig.joints[jointOf('leftLowerLeg')].position;
  let { joints } = setBand('scan', 'leftLowerLeg', 0.2, false).apply(sceneOf(recipe)).characters[0].body.rig;
  joints = withJointAt(
    withJointAt(joints, 'leftUpperLeg', [x, 0.86, z], false),
    'leftFoot',
    [x, 0.07, z],
    false,
  );
  const table = bandWeights(recipe, joints);
  const errors = [];
  for (let vertex = 0; 3 * vertex < recipe.positions.length; vertex++) {
    const t = 0.5 + (y - recipe.positions[3 * vertex + 1]) / 0.2;
    if (t > 0 && t < 1 && recipe.positions[3 * vertex] > 0)
      errors.push(
        Math.abs(table[vertex * joints.length + jointOf('leftLowerLeg')] - (3 * t ** 2 - 2 * t ** 3)),
      );
  }
  expect(errors.length).toBeGreaterThan(50);
  expect(Math.max(...errors)).toBeLessThan(1e-5);
});

test('a kick moves nothing of the other leg', () => {
  const kick = {
    ...aimJoint(body.skeleton.joints, {}, 'leftUpperLeg', 'leftLowerLeg', [0, 0, 1]),
    rootShift: [0, 0, 0],
  };
  const [rest, posed] = [body.surface().positions, body.surface(kick).positions];
  const onRight = (values) => values.filter((_, at) => rest[at - (at % 3)] < -0.005);
  expect(farthest(onRight(rest), onRight(posed))).toBeLessThan(1e-5);
  expect(farthest(rest, posed)).toBeGreaterThan(0.7);
});

test('paint is as the stroke showed it, is mirrored, and is saved', () => {
  const { length } = recipe.rig.joints;
  const unpainted = unpaintedWeights(recipe, recipe.rig);
  const vertex =
    unpainted.findIndex((weight, at) => at % length === jointOf('leftUpperLeg') && weight === 1) / length;
  const brush = { joint: 'leftLowerLeg', action: 'add', radius: 0.05, strength: 0.5, mirrored: true };
  const stroke = new WeightStroke(recipe, unpainted, brush);
  for (let dab = 0; dab < 3; dab++) stroke.dab(Math.floor(vertex));
  expect(stroke.table[Math.floor(vertex) * length + jointOf('leftLowerLeg')]).toBeCloseTo(0.5);
  const painted = { ...recipe, rig: { ...recipe.rig, painted: stroke.painted() } };
  expect(Math.max(...painted.rig.painted.rightLowerLeg)).toBeGreaterThan(0.4);
  expect(bodyKey(painted)).not.toBe(bodyKey(recipe));
  const reopened = readProject(writeProject(sceneOf(painted)), 'scan.galatea').scene.characters[0].body;
  expect(farthest(withPaint(unpainted, reopened.rig), stroke.table)).toBeLessThan(1e-6);
  const spoilt = { ...recipe, rig: { ...recipe.rig, painted: { hips: new Float32Array(3) } } };
  expect(() => writeProject(sceneOf(spoilt))).toThrow('not of this mesh');
});

test('its unit and facing can be corrected', () => {
  const doubled = setUnit('scan', 0.02).apply(sceneOf(recipe)).characters[0].body;
  expect(boundsOf(doubled.positions).high[1]).toBeCloseTo(2 * 1.66, 2);
  expect(doubled.rig.joints[5].position[1]).toBeCloseTo(2 * recipe.rig.joints[5].position[1]);
  const turned = rigAgain(recipe, 'scan', true);
  expect(boundsOf(turned.positions).low[2]).toBeCloseTo(-boundsOf(recipe.positions).high[2]);
});

test('its GLB is valid, and comes back with the same rig and weights', async () => {
  const bytes = await exportScene(
    sceneOf(recipe, new Stance(recipe.rig.joints).asScanned()),
    'glb',
    testPlatform,
  );
  expect((await validateBytes(bytes)).issues.messages.filter(({ severity }) => !severity)).toEqual([]);
  const again = (await importScan(bytes, 'scan.glb')).recipe;
  expect(again.rig.joints.map(({ name }) => name)).toEqual(recipe.rig.joints.map(({ name }) => name));
  expect(farthest(again.positions, recipe.positions)).toBeLessThan(1e-4);
  expect(farthest(again.rig.own.skinWeights, body.skeleton.skinWeights)).toBeLessThan(0.003);
});

test.each([
  ['a head', (y) => y > 1.35],
  ['a trunk', (y) => y > 0.75],
  ['a pair of legs', (y) => y < 1.05],
])('%s alone is not a body', async (_, isKept) => {
  const triangles = trianglesWhere(mesh.triangles, (vertex) => isKept(mesh.positions[3 * vertex + 1]));
  await expect(rigScan({ ...mesh, triangles }, 'part.obj')).rejects.toThrow('part.obj: it is not a body');
});
