import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { readPolygonObjects, writeMeshFile } from '../../../src-core/formats/mesh-file';
import { faceCount } from '../../../src-core/geometry/polygon-mesh';
import { diagnose } from '../../../src-core/modelling/diagnosis';
import { extractFaces } from '../../../src-core/modelling/parts';
import { quadSphere } from '../../../src-core/modelling/primitives';
import { placedMeshOf, polygonMeshOf } from '../../../src-core/sculpt/free-mesh';
import { answer, chooseFromMenu, dropFiles, field, outline, typeInto } from '../../support/gestures';
import { areaOf, upTo, uvAreaOf, volumeOf } from '../../support/meshes';
import { openModeller } from '../../support/modelling';

const sizeOf = ({ positions }) => new Box3().setFromArray(positions).getSize(new Vector3()).toArray();
const closeTo = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

test('a cube is modelled by pointer and keys', async () => {
  const { page, errors, keys, press, move, click, drag, still, saved, expectSelected, expectFaces } =
    await openModeller();
  const mesh = async () => polygonMeshOf((await saved()).meshes[0]);
  await chooseFromMenu(page, 'Add', 'Mesh', 'Cube');
  await typeInto(page, 'Cells', '2');
  await expectFaces(24);
  await press('Front');
  await move([0, 0]);
  await keys('Tab Shift+5');
  await still();

  // From the front, the cube's 20 cm reach about 0.51 either way, and its back lies exactly behind its front.
  await keys('1');
  await drag([
    [-0.9, 0.58],
    [0.7, 0.3],
  ]);
  await expectSelected('3 vertices');
  await keys('Alt+z');
  await drag([
    [-0.9, 0.58],
    [0.7, 0.3],
  ]);
  await expectSelected('9 vertices');
  await keys('Alt+z 3');
  await expectSelected('4 faces');
  await keys(']');
  await expectSelected('12 faces');
  await keys('[ e 5 Enter');
  await expectFaces(32);
  expect(volumeOf(await mesh())).toBeCloseTo(0.2 * 0.2 * 0.25, 6);
  await keys('Control+z');
  await expectFaces(24);
  await expectSelected('4 faces');

  await keys('e');
  await move([0.3, 0.8]);
  await page.getByText(/^Extrude [1-9]/).waitFor();
  await keys('Escape');
  expect(faceCount(await mesh())).toBe(24);

  await keys('2');
  await click([0.3, 0], 'Alt');
  await expectSelected('8 edges');
  await keys('s Shift+Y 1 . 5 Enter');
  expect(sizeOf(await mesh())).toEqual(closeTo([0.3, 0.2, 0.3]));
  await keys('Control+z Control+x');
  await expectFaces(16);
  await keys('Control+r');
  await drag([
    [0.02, 0],
    [0.02, 0.3],
  ]);
  await expectFaces(24);
  await expect.poll(async () => parseFloat(await field(page, 'Centre Y').inputValue())).toBeCloseTo(5.9, 0);

  await keys('k');
  await drag([
    [-0.9, -0.2],
    [0.9, -0.4],
  ]);
  await expectFaces(26);
  await keys('Shift+B 3');
  await drag([
    [0.2, 0.45],
    [0.4, 0.48],
    [0.4, -0.48],
    [0.2, -0.45],
  ]);
  await expectSelected('3 faces');
  await click([0.3, 0], 'Control');
  await keys('x');
  await page.getByText('2 holes').waitFor();
  await keys('Shift+Alt+R');
  await page.getByText(/needs a closed surface.*Fill holes/).waitFor();
  await chooseFromMenu(page, 'Mesh', 'Clean up', 'Fill holes');
  await page.getByText('Closed, manifold and in one piece').waitFor();

  await keys('Shift+E');
  await drag([
    [-0.3, 0],
    [-0.3, 0.3],
  ]);
  await expectSelected('1 face');
  expect(sizeOf(await mesh())[2]).toBeCloseTo(0.259, 2);

  await keys('Shift+H a');
  await expectSelected('1 face');
  await keys('Alt+h a Shift+G');
  await still();
  await drag([
    [0, 0.25],
    [0, 0.55],
  ]);
  const moved = await mesh();
  expect(new Box3().setFromArray(moved.positions).min.y).toBeCloseTo(-0.041, 2);
  expect(diagnose(moved)).toMatchObject({ closed: true, manifold: true });
  expect(errors).toEqual([]);
});

test('a figure offers a copy; faces are built from nothing, moved softly, and become objects and a prop', async () => {
  const { page, errors, keys, press, click, still, saved, expectSelected, expectFaces } =
    await openModeller();
  await press('Model mode');
  await chooseFromMenu(page, 'Mesh', 'Extrude');
  await page.getByRole('dialog').getByText('so its faces cannot change').waitFor();
  await answer(page, 'Copy as a free mesh');
  await page.getByRole('region', { name: 'Edit', exact: true }).waitFor();
  const copy = placedMeshOf((await saved()).meshes[0]);
  expect(copy.corners.length).toBe(4 * faceCount(copy));
  expect(areaOf(copy)).toBeGreaterThan(1.4);
  await keys('Control+z');

  await press('Front');
  await still();
  await chooseFromMenu(page, 'Add', 'Mesh', 'Empty');
  await page.getByRole('treeitem', { name: 'Mesh', exact: true }).waitFor();
  for (const place of [
    [0, 0],
    [0.4, 0],
    [0.4, 0.4],
    [0, 0.4],
    [0, 0],
  ])
    await click(place);
  await expectFaces(1);
  for (const place of [
    [0, 0],
    [0, 0.4],
    [-0.4, 0.2],
  ])
    await click(place);
  await keys('Enter');
  await expectFaces(2);
  expect(diagnose(polygonMeshOf((await saved()).meshes[0]))).toMatchObject({
    manifold: true,
    holes: 1,
    parts: 1,
  });
  await keys('b 4');
  await page.getByRole('treeitem', { name: 'Mesh' }).click();
  await keys('Delete');

  await chooseFromMenu(page, 'Add', 'Mesh', 'Plane');
  await still();
  await keys('1 o');
  await click([0, 0]);
  await expectSelected('1 vertex');
  await keys('g z 4 Enter');
  const heights = new Set(polygonMeshOf((await saved()).meshes[0]).positions.filter((_, at) => at % 3 === 2));
  // At 2.5 cm of a 6 cm radius, the smooth curve gives 3t² - 2t³ with t = 7/12.
  expect([...heights].sort((a, b) => b - a).slice(0, 2)).toEqual(closeTo([0.04, 0.04 * 0.62384]));

  await keys('] p');
  await expect.poll(() => outline(page)).toEqual(['Model', 'Plane', 'Plane 2']);
  await keys('4 r y 9 0 Enter Control+z Control+j');
  await expect.poll(() => outline(page)).toEqual(['Model', 'Plane']);
  await keys('Shift+M s 2 Enter');
  await chooseFromMenu(page, 'Mesh', 'Make a prop');
  await page.getByText('is now a prop').waitFor();
  const { meshes, props } = await saved();
  expect(diagnose(polygonMeshOf(meshes[0]))).toMatchObject({ holes: 1, parts: 1 });
  expect(props).toMatchObject([{ position: meshes[0].position, shape: { kind: 'mesh', scale: 2 } }]);
  expect(errors).toEqual([]);
});

test('a faulty file opens with a note, is mended and resampled, and leaves where it came', async () => {
  const { page, home, errors, viewport, keys, press, still, saved, count, expectSelected } =
    await openModeller();
  const ball = quadSphere(0.1, 8);
  const open = extractFaces({ ...ball, positions: ball.positions.map((value) => value + 0.5) }, upTo(383));
  writeFileSync(join(home, 'ball.ply'), await writeMeshFile([{ name: 'ball', ...open }], 'ply'));
  await dropFiles(page, join(home, 'ball.ply'));
  await answer(page, 'Mesh to sculpt');
  await page.getByText('Found in ball.ply').waitFor();
  await press('Show 1 hole');
  await expectSelected('4 edges');
  await keys('f Alt+z');
  await typeInto(page, 'Voxels across', '400');
  await press('Remesh');
  await page.getByRole('contentinfo').getByRole('button', { name: 'Cancel' }).click();
  expect(await count('faces')).toBe(384);
  await typeInto(page, 'Voxels across', '16');
  await press('Remesh');
  await expect.poll(() => count('faces')).toBeGreaterThan(1000);
  const quads = await count('faces');
  await press('Decimate');
  await expect.poll(() => count('triangles')).toBeLessThanOrEqual(quads);
  await press('Unwrap');
  await page.getByText(/\d+ islands/).waitFor();

  const download = page.waitForEvent('download');
  await chooseFromMenu(page, 'File', 'Export mesh', '.obj');
  const [back] = await readPolygonObjects(readFileSync(await (await download).path()), 'ball.obj');
  expect(diagnose(back)).toMatchObject({ closed: true, manifold: true });
  expect(new Box3().setFromArray(back.positions).min.toArray()).toEqual(closeTo([0.4, 0.4, 0.4], 2));
  expect(uvAreaOf(back)).toBeGreaterThan(0.4);

  const colourAt = async (down) => {
    await still();
    const { data, width, height, channels } = decode(await viewport.screenshot());
    const at = (Math.floor(down * height) * width + Math.floor(width * 0.55)) * channels;
    return [...data.subarray(at, at + 3)];
  };
  const strongest = async (down) =>
    (await colourAt(down)).reduce((best, value, at, all) => (value > all[best] ? at : best), 0);
  await press('Sculpt mode');
  await press('Jade');
  await expect.poll(() => strongest(0.4)).toBe(1);
  writeFileSync(join(home, 'broken.png'), 'not a picture');
  await dropFiles(page, join(home, 'broken.png'));
  await answer(page, 'Reference image');
  await page.getByText('cannot be read as a PNG or JPEG').waitFor();
  const redOverBlue = encode({
    width: 2,
    height: 2,
    channels: 3,
    data: Uint8Array.of(255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255),
  });
  writeFileSync(join(home, 'flag.png'), redOverBlue);
  await dropFiles(page, join(home, 'flag.png'));
  await answer(page, 'Reference image');
  await typeInto(page, 'Opacity', '90');
  await page.getByRole('switch', { name: 'In front' }).click();
  await expect.poll(async () => [await strongest(0.25), await strongest(0.75)]).toEqual([0, 2]);
  expect((await saved()).references).toMatchObject([
    { name: 'flag', opacity: 0.9, inFront: true, image: redOverBlue },
  ]);
  expect(errors).toEqual([]);
});
