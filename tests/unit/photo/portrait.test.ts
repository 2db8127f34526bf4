import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { drawPortrait } from '../../../assets/photo/draw-portrait';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { linearOfByte } from '../../../src-core/body/template/colouring';
import { loadLookPack } from '../../../src-core/body/template/look-pack';
import { addBlend, sliderBlend } from '../../../src-core/body/template/morph';
import { loadShapePack } from '../../../src-core/body/template/pack';
import { anchorsOn, atAnchor } from '../../../src-core/photo/anchors';
import { findFace } from '../../../src-core/photo/detect';
import { facePicture } from '../../../src-core/photo/face-picture';
import { FACE_GAIN, FACE_SIZE } from '../../../src-core/photo/face-window';
import { depthInside, keyLandmarks, lineOf, pixelOf, span } from '../../../src-core/photo/landmarks';
import { loadNetworks } from '../../../src-core/photo/network';
import { readUpright, type Pixel } from '../../../src-core/photo/pictures';
import { markPortrait } from '../../../src-core/photo/portrait';
import { projectFace } from '../../../src-core/photo/projection';
import { repository, testPlatform } from '../../support/platform';

const [pack, look, networks] = await Promise.all([
  loadShapePack(testPlatform),
  loadLookPack(testPlatform),
  loadNetworks(testPlatform),
]);
const sample = join(repository, '../shared/samples/bodies/portrait_eileen_collins.png');

/** The pixel of the photo that the skin shows where a landmark belongs. */
function shownAt({ values }: ReturnType<typeof projectFace>, landmark: number): Pixel {
  const { sources } = look.skin;
  const split = (vertex: number) => sources.findIndex((source, v) => source === vertex && values[7 * v]);
  return [0, 1].map((axis) => atAnchor(landmark, (vertex) => values[7 * split(vertex) + axis])) as Pixel;
}

test('the sample’s landmarks are found at the listed pixels, and those pixels land on the mesh’s features', ({
  skip,
}) => {
  skip(!existsSync(sample), 'the portrait sample is absent');
  const { landmarks } = findFace(networks, readUpright(readFileSync(sample), 'sample'))!;
  const projection = projectFace(pack, look, landmarks);
  const listed: Record<keyof typeof keyLandmarks, Pixel> = {
    rightEyeCorner: [196, 101],
    leftEyeCorner: [256, 104],
    noseTip: [223, 131],
    rightMouthCorner: [202, 139],
    leftMouthCorner: [245, 141],
    chin: [222, 176],
  };
  for (const [name, landmark] of Object.entries(keyLandmarks)) {
    expect(span(pixelOf(landmarks, landmark), listed[name]), name).toBeLessThan(4);
    expect(span(shownAt(projection, landmark), pixelOf(landmarks, landmark)), name).toBeLessThan(1);
  }
});

test('a turned and tilted render of the figure has its landmarks found within 4 mm', () => {
  const skin = Uint8Array.of(205, 160, 135, 255);
  const { picture, points, project } = drawPortrait(pack, look, defaultRecipe(), {
    side: 300,
    yaw: 0.25,
    roll: 0.3,
    skin,
  });
  const { landmarks } = findFace(networks, picture)!;
  for (const [name, landmark] of Object.entries(keyLandmarks))
    expect(
      span(pixelOf(landmarks, landmark), project(anchorsOn(points)[landmark]) as Pixel),
      name,
    ).toBeLessThan(4);
});

const SIDE = 256;
const painted = (colourAt: (x: number, y: number) => number[]) =>
  encode({
    width: SIDE,
    height: SIDE,
    data: Uint8Array.from({ length: SIDE * SIDE }).reduce(
      (data, _, i) => {
        data.set([...colourAt(i % SIDE, Math.floor(i / SIDE)), 255], 4 * i);
        return data;
      },
      new Uint8Array(4 * SIDE * SIDE),
    ),
  });

test('side light, teeth, a fringe and the background stay off the skin, whose edge is the body’s tone', () => {
  const anchors = anchorsOn(addBlend(pack.points.slice(), pack, sliderBlend({})));
  const nose = anchors[keyLandmarks.noseTip];
  const landmarks = Float32Array.from(
    anchors.flatMap(({ x, y, z }) => [128 + 1000 * x, 140 - 1000 * (y - nose.y), 1000 * (nose.z - z)]),
  );
  const browTop = Math.min(...lineOf(landmarks, 'leftBrow').map(([, y]) => y));
  const [outline, mouth] = [lineOf(landmarks, 'outline'), lineOf(landmarks, 'mouth')];
  const picture = painted((x, y) => {
    if (depthInside(outline, x, y) < 0 || y < browTop - 10) return [20, 90, 30];
    if (depthInside(mouth, x + 0.5, y + 0.5) > 0) return [255, 255, 255];
    return [200, 150, 125].map((value) => value * (0.75 + (0.4 * x) / SIDE));
  });
  const texels = facePicture(pack, look, { name: 'a.png', picture, landmarks, shape: 1, colour: 1 });
  let [covered, worst, onBorder] = [0, 0, 0];
  for (let texel = 0; texel < FACE_SIZE ** 2; texel++) {
    const cover = texels[4 * texel + 3] / 255;
    covered += cover / FACE_SIZE ** 2;
    if ([texel % FACE_SIZE, Math.floor(texel / FACE_SIZE)].some((at) => at % (FACE_SIZE - 1) === 0))
      onBorder += cover;
    worst = Math.max(worst, cover * Math.abs(FACE_GAIN * linearOfByte[texels[4 * texel]] - 1));
  }
  expect(covered).toBeGreaterThan(0.15);
  expect(onBorder).toBe(0);
  expect(worst).toBeLessThan(0.25);
});

test('where there is no face, three marks lay one, in either order; marks in a line are refused', async () => {
  const blank = painted(() => [190, 140, 120]);
  const marks: Pixel[] = [
    [0.6, 0.4],
    [0.4, 0.4],
    [0.5, 0.62],
  ];
  const { photo } = await markPortrait(blank, 'a.png', marks, testPlatform);
  const [right, left] = [keyLandmarks.rightEyeCorner, keyLandmarks.leftEyeCorner].map((each) =>
    pixelOf(photo.landmarks, each),
  );
  expect((left[0] - right[0]) / (0.2 * SIDE)).toBeCloseTo(1.45, 0.5);
  await expect(markPortrait(blank, 'a.png', [marks[0], marks[1], [0.5, 0.4]], testPlatform)).rejects.toThrow(
    /one line/,
  );
});
