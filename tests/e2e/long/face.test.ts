import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { PerspectiveCamera, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { defaultRecipe, meshRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { readMeshObjects } from '../../../src-core/formats/mesh-file';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { fromTriangles } from '../../../src-core/geometry/polygon-mesh';
import { createFreeMesh } from '../../../src-core/sculpt/free-mesh';
import { FIELD_OF_VIEW } from '../../../src-renderer/viewport/views';
import { galatea, scratchFolder } from '../../support/cli';
import { downloaded } from '../../support/gestures';
import { repository } from '../../support/platform';
import { openStudio } from '../../support/studio';

const scan = join(repository, '../shared/samples/bodies/lee_perry_smith_head.obj');
/** The scan's vertices at the landmarks, in the order in which they are asked for. */
const marks = [5885, 6106, 2731, 2520, 2002, 7344, 3906, 696, 2900];

test.for(['free mesh', 'body'])('nine clicks set up a scanned head as a %s', async (kind, { skip }) => {
  skip(!existsSync(scan), 'the sample bodies are not here');
  const [head] = await readMeshObjects(readFileSync(scan), scan);
  const scene =
    kind === 'body'
      ? createScene([createCharacter('Scan', meshRecipe(head))])
      : {
          ...createScene([{ ...createCharacter('Model', defaultRecipe()), hidden: true }]),
          meshes: [createFreeMesh('Scan', fromTriangles(head))],
        };
  const home = scratchFolder();
  writeFileSync(join(home, 'Scan.galatea'), writeProject(scene));
  const studio = await openStudio({ width: 1100, height: 680, home, args: [join(home, 'Scan.galatea')] });
  onTestFinished(studio.close);
  const { page } = studio;
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const settled = () => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  await settled();
  await page.getByRole('treeitem', { name: 'Scan' }).click();
  await page.getByRole('tab', { name: 'Face' }).click();
  await page.getByText('Nothing moves this head yet').waitFor();
  await press('Regions mode');
  await page.getByRole('toolbar', { name: 'Tools' }).getByRole('button', { name: 'Landmarks' }).click();
  await settled();

  const view = page.locator('[data-view]');
  const [box, { target, rotation, distance }] = [
    await view.boundingBox(),
    JSON.parse(await view.getAttribute('data-view')),
  ];
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, box.width / box.height);
  camera.quaternion.fromArray(rotation);
  camera.position.fromArray(target);
  camera.translateZ(distance).updateMatrixWorld();
  const spots = marks.map((vertex) => {
    const { x, y } = new Vector3().fromArray(head.positions, vertex * 3).project(camera);
    return { x: box.x + ((x + 1) * box.width) / 2, y: box.y + ((1 - y) * box.height) / 2 };
  });
  for (const { x, y } of spots) await page.mouse.click(x, y);
  await press('Transfer');
  await page.getByText(/The head has \d+ regions and \d\d actions/).waitFor();

  await press('Expression mode');
  const mouth = async () => {
    await settled();
    const clip = { x: spots[6].x - 30, y: spots[6].y - 15, width: 60, height: 50 };
    return decode(await page.screenshot({ clip })).data;
  };
  const atRest = await mouth();
  const changed = async () => (await mouth()).filter((value, i) => Math.abs(value - atRest[i]) > 20).length;
  await press('surprise');
  expect(await changed()).toBeGreaterThan(300);
  const saved = readProject(await downloaded(page, 'Download a copy'), 'copy').scene;
  expect((saved.meshes[0] ?? saved.characters[0]).face.actions.length).toBeGreaterThan(45);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await changed()).toBeLessThan(30);
  expect(studio.errors).toEqual([]);
});

test("render shows the character's expression", async () => {
  const [folder, scene] = [scratchFolder(), createScene([createCharacter('Model', defaultRecipe())])];
  const pictures = [];
  for (const expression of [{}, { openjaw: 1 }]) {
    scene.characters[0].face = { expression };
    writeFileSync(join(folder, 'face.galatea'), writeProject(scene));
    const flags = ['--size', '64x80', '--view', 'front', '--frame', 'face'];
    expect((await galatea(['render', 'face.galatea', '-o', 'face.png', ...flags], folder)).code).toBe(0);
    pictures.push(decode(readFileSync(join(folder, 'face.png'))).data);
  }
  const changed = [...pictures[0].keys()].filter((i) => Math.abs(pictures[0][i] - pictures[1][i]) > 30);
  expect(changed.length).toBeGreaterThan(100);
  // Only the lower half of the face moves.
  expect(changed[0]).toBeGreaterThan(pictures[0].length / 2);
});
