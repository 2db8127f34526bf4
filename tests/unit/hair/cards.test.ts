import { WebIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Box3, Matrix4, Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { exportScene } from '../../../src-core/formats/export-scene';
import { readMeshObjects } from '../../../src-core/formats/mesh-file';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { growStrands } from '../../../src-core/hair/grow';
import { settledHair } from '../../../src-core/hair/on-character';
import { fitScalp } from '../../../src-core/hair/scalp';
import { cardMeshOf } from '../../../src-core/hair/short/card-mesh';
import { turnIntoCards } from '../../../src-core/hair/short/from-groom';
import { buildCards } from '../../../src-core/hair/short/on-head';
import { patchOf } from '../../../src-core/hair/short/on-scalp';
import { libraryGroom } from '../../../src-core/hair/styles';
import { hiddenShares, mean, opacityMeter, pointAt, scalp } from '../../support/cards';
import { bodyOf } from '../../support/figures';
import { testPlatform } from '../../support/platform';
import { largestGap } from '../../support/solids';

const figure = createCharacter('Figure', defaultRecipe());
const [{ salon }] = await settledHair({ ...figure, grooms: [libraryGroom('bob')] }, testPlatform);
const hair = turnIntoCards('Bob', salon.lying(), 9000);
const built = buildCards(hair, scalp);
const { mesh } = built;

test('cards use their budget, and keep the groom’s outline', () => {
  expect(mesh.triangles.length / 3).toBeLessThanOrEqual(9000);
  expect(mesh.triangles.length / 3).toBeGreaterThan(8900);
  const { positions } = growStrands(salon.lying(), 40_000);
  const [ofStrands, ofCards] = [positions, mesh.positions].map((each) => new Box3().setFromArray(each));
  expect(Math.max(ofCards.min.distanceTo(ofStrands.min), ofCards.max.distanceTo(ofStrands.max))).toBeLessThan(
    0.03,
  );

  // Wherever a strand is seen from the front or the side, a card is seen too; and the face stays clear.
  const opacity = opacityMeter(built);
  const through = (point, way) => opacity(new Ray(point.clone().addScaledVector(way, -1), way), 1.02);
  const points = Array.from({ length: 400 }, (_, probe) =>
    pointAt(positions, Math.floor(((probe + 0.5) * positions.length) / 1200)),
  );
  for (const way of [new Vector3(1, 0, 0), new Vector3(0, 0, 1)])
    expect(mean(points.map((point) => through(point, way)))).toBeGreaterThan(0.85);
  expect(through(new Vector3(...scalp.centre).add(new Vector3(0, -0.05, 0.08)), new Vector3(0, 0, -1))).toBe(
    0,
  );
});

test('they leave no bald patch', () => {
  const inner = [...hair.cover.keys()].filter((polygon) =>
    patchOf(polygon).every((other) => hair.cover[other] === 1),
  );
  expect(hiddenShares(built, inner).filter((share) => share < 0.7).length / inner.length).toBeLessThan(0.01);
});

test('they follow a head of another size, in another place', async () => {
  const skin = (await bodyOf(defaultRecipe())).surface();
  const moved = (values) => values.map((value, at) => 1.1 * value + (at % 3 === 1 ? -0.3 : 0));
  const onOther = cardMeshOf(hair, hair.source, fitScalp({ ...skin, positions: moved(skin.positions) }));
  expect(
    mean([...moved(mesh.positions).map((value, at) => Math.abs(value - onOther.positions[at]))]),
  ).toBeLessThan(0.001);
});

test('they are saved whole, and cards that name no tile are refused', () => {
  const scene = createScene([{ ...figure, cardHair: [hair] }]);
  expect(
    largestGap(
      readProject(writeProject(scene), 'a').scene.characters[0].cardHair![0].source.rungs,
      hair.source.rungs,
    ),
  ).toBe(0);
  const damaged = { ...hair, source: { ...hair.source, tiles: hair.source.tiles.slice(0, 1) } };
  expect(() => writeProject(createScene([{ ...figure, cardHair: [damaged] }]))).toThrow('do not agree');
});

test('GLB has them textured and bound to the head, where OBJ has them too', async () => {
  const pose = { head: [0.2, 0.6, 0], leftLowerLeg: [0.9, 0, 0], rightLowerLeg: [0.9, 0, 0] };
  const scene = createScene([{ ...figure, pose, cardHair: [hair, { ...hair, id: 'off', hidden: true }] }]);
  const glb = await exportScene(scene, 'glb', testPlatform);
  expect((await validateBytes(glb)).issues).toMatchObject({ numErrors: 0 });
  const nodes = (await new WebIO().readBinary(glb))
    .getRoot()
    .listNodes()
    .filter((node) => node.getName().startsWith('hair_'));
  expect(nodes.map((node) => node.getName())).toEqual(['hair_Bob']);
  const [cards, wisps] = nodes[0].getMesh()!.listPrimitives();
  expect([cards, wisps].map((part) => part.getMaterial()!.getAlphaMode())).toEqual(['MASK', 'BLEND']);
  const [index] = cards.getAttribute('JOINTS_0')!.getElement(0, []);
  const joint = nodes[0].getSkin()!.listJoints()[index];
  expect(joint.getName()).toBe('head');
  const skinning = new Matrix4()
    .fromArray(joint.getWorldMatrix())
    .multiply(new Matrix4().fromArray(nodes[0].getSkin()!.getInverseBindMatrices()!.getElement(index, [])));

  const objects = await readMeshObjects(await exportScene(scene, 'obj', testPlatform), 'a.obj');
  expect(objects.map(({ name }) => name)).toEqual(['body', 'hair_Bob']);
  const inGlb = new Box3().setFromPoints(
    [...mesh.anchors.keys()].map((vertex) =>
      pointAt(cards.getAttribute('POSITION')!.getArray(), vertex).applyMatrix4(skinning),
    ),
  );
  expect(new Box3().setFromArray(objects[1].positions).max.distanceTo(inGlb.max)).toBeLessThan(1e-4);
});
