import { WebIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Euler, Matrix4, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { defaultRecipe, meshRecipe } from '../../../src-core/body/recipe';
import { distance, vertexAt } from '../../../src-core/body/vectors';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { arkitNames, arkitWeights, shapeNames } from '../../../src-core/face/arkit';
import { keepSetUp, renameAction, resetAction, setExpression } from '../../../src-core/face/commands';
import { Rig } from '../../../src-core/face/rig';
import { faceService } from '../../../src-core/face/service';
import { exportScene } from '../../../src-core/formats/export-scene';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { gather } from '../../../src-core/geometry/normals';
import { fromTriangles } from '../../../src-core/geometry/polygon-mesh';
import { createFreeMesh } from '../../../src-core/sculpt/free-mesh';
import { faceOf } from '../../support/faces';
import { testPlatform } from '../../support/platform';
import { largestGap } from '../../support/solids';

const { transferSetUp } = faceService(testPlatform);
const man = await faceOf(testPlatform, defaultRecipe('male'));
const { landmarks, actions } = man.builtIn;

// Another head: the man's, from the neck up, turned and in centimetres.
const placement = new Matrix4().makeRotationFromEuler(new Euler(0.4, 1, 0)).scale(new Vector3(100, 100, 100));
const placed = (positions) => {
  const points = gather(positions, kept, 3);
  for (let at = 0; at < points.length; at += 3)
    new Vector3().fromArray(points, at).applyMatrix4(placement).toArray(points, at);
  return points;
};
const neck = man.head.positions[landmarks.chin * 3 + 1] - 0.06;
const triangles = man.head.triangles.filter(
  (_, i, all) => man.head.positions[all[i - (i % 3)] * 3 + 1] > neck,
);
const kept = [...new Set(triangles)];
const numbers = new Map(kept.map((vertex, k) => [vertex, k]));
const other = {
  positions: placed(man.head.positions),
  triangles: triangles.map((vertex) => numbers.get(vertex)),
};
const marks = Object.fromEntries(
  Object.entries(landmarks).map(([name, vertex]) => [name, numbers.get(vertex)]),
);
const carried = await transferSetUp(other, marks);

test('from nine landmarks, another head moves as the template would', () => {
  const rig = new Rig(other, carried);
  for (const [action, vertex] of [
    ['openjaw', marks.chin],
    ['raise_cornerlips', marks.leftMouthCorner],
    ['turn_head', marks.noseTip],
  ]) {
    const [got, wanted] = [
      rig.positionsFor({ [action]: 1 }),
      placed(man.rig.positionsFor({ [action]: 1 })),
    ].map((each) => vertexAt(each, vertex));
    expect(distance(got, wanted) / distance(wanted, vertexAt(other.positions, vertex)), action).toBeLessThan(
      0.25,
    );
  }
});

test('landmarks with left and right exchanged are refused', async () => {
  const exchanged = { ...marks, leftEyeOuter: marks.rightEyeOuter, rightEyeOuter: marks.leftEyeOuter };
  await expect(transferSetUp(other, exchanged)).rejects.toThrow("Left and right are the head's own");
});

test('the GLB has the usual shapes, on the template and on imported heads, and the validator finds no fault', async () => {
  const expression = {
    openjaw: 0.4,
    raise_cornerlips_left: 0.8,
    raise_eyebrows: 0.5,
    close_upper_eyelids: -0.5,
  };
  const scene = {
    ...createScene([
      { ...createCharacter('Man', defaultRecipe('male')), face: { expression } },
      { ...createCharacter('Form', meshRecipe(other)), face: carried },
    ]),
    meshes: [{ ...createFreeMesh('Bust', fromTriangles(other)), scale: 0.01, face: carried }],
  };
  const bytes = await exportScene(scene, 'glb', testPlatform);
  expect((await validateBytes(bytes)).issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
  const meshes = (await new WebIO().readBinary(bytes)).getRoot().listMeshes();
  expect([arkitNames.length, shapeNames.length]).toEqual([52, 67]);
  expect(shapeNames).toEqual(
    expect.arrayContaining(['eyeBlinkLeft', 'jawOpen', 'tongueOut', 'viseme_sil', 'viseme_PP']),
  );
  for (const mesh of meshes)
    expect(
      mesh
        .listPrimitives()[0]
        .listTargets()
        .map((target) => target.getName()),
    ).toEqual(shapeNames);

  const [skin] = meshes[0].listPrimitives();
  const blended = skin.getAttribute('POSITION').getArray().slice();
  expect(meshes[0].getWeights().slice(0, 52)).toEqual(arkitWeights(expression));
  meshes[0].getWeights().forEach((weight, k) => {
    const target = skin.listTargets()[k].getAttribute('POSITION');
    expect(target.getSparse()).toBe(true);
    target.getArray().forEach((offset, i) => (blended[i] += weight * offset));
  });
  const wanted = man.rig.positionsFor(expression);
  const gaps = man.look.skin.sources
    .subarray(0, blended.length / 3)
    .reduce((most, source, v) => Math.max(most, distance(vertexAt(blended, v), vertexAt(wanted, source))), 0);
  expect(gaps).toBeLessThan(1e-4);

  const jawOf = (mesh) =>
    mesh.listPrimitives()[0].listTargets()[shapeNames.indexOf('jawOpen')].getAttribute('POSITION').getArray();
  expect(
    largestGap(
      jawOf(meshes.at(-1)),
      jawOf(meshes.at(-2)).map((offset) => offset / 100),
    ),
  ).toBeLessThan(1e-4);
});

test('a changed set-up is saved whole, and a renamed or deleted action takes its uses along', () => {
  const character = createCharacter('Man', defaultRecipe('male'));
  const { id } = character;
  const blink = actions.find(({ name }) => name === 'close_upper_eyelids_left');
  const scene = [
    keepSetUp('', id, {
      regions: man.builtIn.regions.slice(2, 4),
      actions: [{ ...blink }, { ...blink, name: 'tic' }],
    }),
    setExpression('', id, { tic: 0.5 }),
    renameAction(id, 'tic', 'twitch'),
  ].reduce((each, command) => command.apply(each), createScene([character]));
  expect(scene.characters[0].face.expression).toEqual({ twitch: 0.5 });
  expect(readProject(writeProject(scene), 'a').scene.characters[0].face).toEqual(scene.characters[0].face);
  const reset = resetAction(id, blink.name, man.head, man.rig.setUp, man.builtIn).apply(scene);
  expect(renameAction(id, 'twitch').apply(reset).characters[0].face).toMatchObject({
    actions: [],
    expression: {},
  });
});
