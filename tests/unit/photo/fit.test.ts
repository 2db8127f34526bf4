import { Euler, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bodyRecipeSchema, defaultRecipe } from '../../../src-core/body/recipe';
import { addBlend, sliderBlend } from '../../../src-core/body/template/morph';
import { loadShapePack } from '../../../src-core/body/template/pack';
import { shapeTemplate } from '../../../src-core/body/template/template-body';
import { bodyKey } from '../../../src-core/dressing/body-key';
import { anchorsOn, expressions } from '../../../src-core/photo/anchors';
import { Camera } from '../../../src-core/photo/camera';
import { dragLandmark, features, keyLandmarks } from '../../../src-core/photo/landmarks';
import { likenessOf } from '../../../src-core/photo/likeness';
import { testPlatform } from '../../support/platform';

const pack = await loadShapePack(testPlatform);
const sitter = { noseWidth: 0.7, noseLength: -0.5, eyeSpacing: 0.6, jawWidth: 0.6, chinWidth: -0.5 };
const headOf = (shape) => anchorsOn(addBlend(pack.points.slice(), pack, sliderBlend(shape)));

function photograph(anchors: Vector3[], turn = [0, 0, 0]) {
  const camera = new Camera(anchors[features.bridge[0]].clone());
  camera.rotation.setFromEuler(new Euler(...turn));
  camera.scale = 2000;
  camera.offset.set(300, 280, 0);
  return { camera, landmarks: Float32Array.from(anchors.flatMap((each) => camera.project(each).toArray())) };
}

/** The root mean square difference of the distances between landmarks, at the best scale. */
function unlikeness(a: Vector3[], b: Vector3[]) {
  const [first, second] = [a, b].map((head) => head.flatMap((p) => head.map((q) => p.distanceTo(q))));
  const scale =
    first.reduce((sum, d, i) => sum + d * second[i], 0) / first.reduce((sum, d) => sum + d * d, 0);
  return Math.sqrt(first.reduce((sum, d, i) => sum + (scale * d - second[i]) ** 2, 0) / first.length);
}

test.each([
  ['from the front', [0, 0, 0], 0],
  ['turned, nodding and tilted', [0.2, 0.45, -0.3], 0],
  ['smiling and turned', [0, -0.3, 0], 1],
])('a known head is recovered %s', (_, turn, smile) => {
  const truth = headOf(sitter);
  const smiling = [expressions[0], ...expressions.slice(-2)];
  const shown = truth.map((anchor, i) =>
    smiling.reduce((sum, { moves }) => sum.addScaledVector(moves[i], smile), anchor.clone()),
  );
  const { camera, landmarks } = photograph(shown, turn);
  const { fit, points } = likenessOf(pack, {}, landmarks);
  expect(fit.camera.rotation.angleTo(camera.rotation)).toBeLessThan(0.035);
  expect(unlikeness(anchorsOn(points), truth)).toBeLessThan(0.4 * unlikeness(headOf({}), truth));
});

test('a photo shapes the head by its share, and leaves typed tapes met and the hands alone', () => {
  const { landmarks } = photograph(headOf(sitter));
  const recipeAt = (shape: number) => ({
    ...defaultRecipe(),
    size: { stature: 1.8 },
    photo: { name: 'a.png', picture: new Uint8Array(), landmarks, shape, colour: 1 },
  });
  const shapes = [0, 0.5, 1].map((share) => shapeTemplate(pack, recipeAt(share)));
  const [none, half, all] = shapes.map(({ points }) => {
    const anchors = anchorsOn(points);
    return anchors[features.nose[1]].distanceTo(anchors[features.nose[7]]);
  });
  expect(all - none).toBeGreaterThan(0.002);
  expect(half).toBeCloseTo((none + all) / 2, 3);
  expect(shapes[2].tapes.stature!.value).toBeCloseTo(1.8, 2.5);
  const hands = [0, 1].map(
    (share) => shapeTemplate(pack, { ...recipeAt(share), size: {} }).tapes.handLength!.value,
  );
  expect(hands[1]).toBe(hands[0]);
  expect(new Set([0, 0.5, 1].map((share) => bodyKey(recipeAt(share)))).size).toBe(3);
  const short = { ...recipeAt(1), photo: { ...recipeAt(1).photo, landmarks: landmarks.slice(3) } };
  expect([recipeAt(1), short].map((each) => bodyRecipeSchema.safeParse(each).success)).toEqual([true, false]);
});

test('landmarks that are no face still give a head', () => {
  const { landmarks } = photograph(headOf({}));
  for (const bad of [landmarks.map(() => 5), landmarks.map((_, i) => (i * 7919) % 600)])
    expect(likenessOf(pack, {}, bad).offsets.every((offset) => Math.abs(offset) < 0.06)).toBe(true);
});

test('a dragged landmark takes its own feature along, and no other', () => {
  const { landmarks } = photograph(headOf({}));
  const corner = keyLandmarks.leftMouthCorner;
  const shift = (reach: number, landmark: number) =>
    dragLandmark(landmarks, corner, [8, 0], reach)[3 * landmark] - landmarks[3 * landmark];
  expect(shift(200, corner)).toBeCloseTo(8);
  expect(shift(200, corner + 1)).toBeGreaterThan(4);
  expect([shift(0, corner + 1), shift(200, keyLandmarks.noseTip)]).toEqual([0, 0]);
});
