import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { Quaternion, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { detailedSkin } from '../../src-core/body/build-body';
import { defaultRecipe } from '../../src-core/body/recipe';
import { createScene } from '../../src-core/document/scene';
import { readObjPolygons } from '../../src-core/formats/obj';
import { readProject, writeProject } from '../../src-core/formats/project';
import { diagnose } from '../../src-core/modelling/diagnosis';
import { quadSphere } from '../../src-core/modelling/primitives';
import { createFreeMesh, polygonMeshOf } from '../../src-core/sculpt/free-mesh';
import { VIEW_SLOPE } from '../../src-renderer/viewport/views';
import { scratchFolder } from '../support/cli';
import { plugSpaceMouse } from '../support/devices';
import { answer, downloaded, dropFiles, field, typeInto } from '../support/gestures';
import { readObj } from '../support/obj';
import { repository, testPlatform } from '../support/platform';
import { bareProject } from '../support/projects';
import { pointsOf } from '../support/sculpting';
import { openStudio } from '../support/studio';

async function openSculpt(path: string, options = {}) {
  const studio = await openStudio({ width: 960, height: 640, args: [path], ...options });
  onTestFinished(studio.close);
  const { page } = studio;
  const { mouse, keyboard } = page;
  await page.getByRole('treeitem').first().click();
  await page.getByRole('tab', { name: 'Sculpt' }).click();
  const box = (await page.getByRole('region', { name: 'Viewport' }).boundingBox())!;

  async function view() {
    const { target, rotation, distance } = JSON.parse(
      (await page.locator('[data-view]').getAttribute('data-view'))!,
    );
    const turn = new Quaternion(...rotation);
    const inView = (point: Vector3) =>
      point
        .clone()
        .sub(new Vector3(...target))
        .applyQuaternion(turn.clone().invert());
    const pixelSize = (point: Vector3) => (2 * VIEW_SLOPE * (distance - inView(point).z)) / box.height;
    return {
      right: new Vector3(1, 0, 0).applyQuaternion(turn),
      pixelSize,
      pixelOf: (point: Vector3): [number, number] => [
        box.x + box.width / 2 + inView(point).x / pixelSize(point),
        box.y + box.height / 2 - inView(point).y / pixelSize(point),
      ],
    };
  }
  /** Presses and moves; the caller lets go. */
  async function press([x, y]: number[], ...ways: number[][]) {
    await mouse.move(x, y);
    await mouse.down();
    for (const [right, down] of ways) await mouse.move(x + right, y + down, { steps: 3 });
  }
  const still = () => page.locator('[aria-label=Viewport][aria-busy=false]').waitFor();
  return {
    studio,
    page,
    box,
    view,
    press,
    still,
    async stroke(start: number[], ways: number[][], held?: string) {
      if (held) await keyboard.down(held);
      await press(start, ...ways);
      await mouse.up();
      if (held) await keyboard.up(held);
    },
    /** From the front, filled with the subject or with whatever that button frames. */
    async face(framing = 'Frame all') {
      await still();
      for (const name of ['Front', framing]) {
        await page.getByRole('button', { name, exact: true }).click();
        await page
          .locator('[aria-label=Viewport][aria-busy=true]')
          .waitFor({ timeout: 2000 })
          .catch(() => {});
        await still();
      }
    },
    async saved() {
      await keyboard.press('ControlOrMeta+s');
      await page.getByText('Edited', { exact: true }).waitFor({ state: 'hidden' });
      return readProject(readFileSync(path), path).scene;
    },
  };
}

const ball = quadSphere(0.1, 48);
const FRONT = new Vector3(0, 0, 0.1);

function ballProject() {
  const path = join(scratchFolder(), 'Ball.galatea');
  writeFileSync(path, writeProject({ ...createScene(), meshes: [createFreeMesh('Ball', ball)] }));
  return path;
}

/** The vertices that have moved, each with where it was and how far it went. */
function moves(before, after) {
  const now = pointsOf(after);
  return pointsOf(before)
    .map((from, vertex) => ({ from, by: now[vertex].sub(from) }))
    .filter(({ by }) => by.length() > 1e-6);
}

test('a nose is sculpted while a SpaceMouse turns the head, and stays when the stature changes', async () => {
  const { studio, page, view, press, face, saved } = await openSculpt(bareProject(scratchFolder()));
  const spaceMouse = await plugSpaceMouse(studio);
  onTestFinished(() => spaceMouse.close());
  const plain = await detailedSkin(defaultRecipe(), {}, testPlatform);
  const points = pointsOf(plain);
  const tip = points.filter(({ y }) => y > 1.45).reduce((best, point) => (point.z > best.z ? point : best));
  const exported = async () =>
    readObj(new TextDecoder().decode(await downloaded(page, 'Export', 'Wavefront')), 'a.obj')[0];
  const skinOf = async (recipe) => pointsOf(await detailedSkin(recipe, {}, testPlatform));

  await face('Frame face');
  await page.keyboard.press('g');
  await typeInto(page, 'Radius', '35');
  const [x, y] = (await view()).pixelOf(tip);
  await page.mouse.move(x, y);
  await page.locator('.marks:not(.off) .brush').waitFor();

  // One hand holds the tip of the nose while the other turns the head to its profile, and only then does it pull.
  await press([x, y]);
  spaceMouse.push([0, 0, 0], [0, 130, 0]);
  await expect.poll(async () => Math.abs((await view()).right.z), { interval: 20 }).toBeGreaterThan(0.8);
  spaceMouse.push([0, 0, 0], [0, 40, 0]);
  const turned = await view();
  const outwards = Math.sign(turned.right.z);
  await page.mouse.move(x + outwards * 40, y, { steps: 4 });
  spaceMouse.release();
  await page.mouse.up();

  const { body } = (await saved()).characters[0];
  expect(body.sculpt.layers).toHaveLength(1);
  // Without its layer's detail, the skin at that level is the plain one.
  const bare = (recipe) => ({
    ...recipe,
    sculpt: { layers: [{ ...body.sculpt.layers[0], strength: 1e-9 }] },
  });
  const shifts = async (recipe, skin) =>
    moves({ positions: (await detailedSkin(bare(recipe), {}, testPlatform)).positions }, skin);
  const longest = (list) => list.reduce((best, each) => (each.by.length() > best.by.length() ? each : best));
  const pulled = await shifts(body, await detailedSkin(body, {}, testPlatform));
  const nose = longest(pulled);
  const size = turned.pixelSize(tip);
  expect(nose.from.distanceTo(tip)).toBeLessThan(0.004);
  expect(nose.by.z / (40 * size)).toBeGreaterThan(0.6);
  expect(nose.by.length() / (40 * size)).toBeLessThan(1.05);
  expect(Math.max(...pulled.map(({ from }) => from.distanceTo(tip)))).toBeLessThan(45 * size);

  await page.getByRole('tab', { name: 'Body' }).click();
  await typeInto(page, 'Stature', '190');
  const taller = (await saved()).characters[0].body;
  const kept = longest(await shifts(taller, await exported()));
  expect(kept.from.distanceTo((await skinOf(bare(taller)))[points.indexOf(tip)])).toBeLessThan(0.004);
  expect(kept.from.y).toBeGreaterThan(1.7);
  expect(kept.by.angleTo(nose.by)).toBeLessThan(0.06);
  expect(kept.by.length() / nose.by.length()).toBeGreaterThan(1);
  expect(kept.by.length() / nose.by.length()).toBeLessThan(1.2);

  await page.getByRole('tab', { name: 'Sculpt' }).click();
  const layers = page.getByRole('list', { name: 'Layers' });
  await layers.getByRole('button', { name: 'Layer', exact: true }).dblclick();
  await page.keyboard.type('Nose');
  await page.keyboard.press('Enter');
  await typeInto(page, 'Layer strength', '60');
  await layers.getByRole('button', { name: 'Hide layer' }).click();
  await page.getByRole('button', { name: 'Add layer' }).click();
  expect((await saved()).characters[0].body.sculpt.layers).toMatchObject([
    { name: 'Nose', strength: 0.6, hidden: true },
    { name: 'Layer', strength: 1 },
  ]);
  await layers.getByRole('button', { name: 'Delete layer' }).first().click();
  expect((await saved()).characters[0].body.sculpt.layers).toMatchObject([{ name: 'Layer' }]);
  expect(studio.errors).toEqual([]);
});

test('a ball takes strokes by mouse, pen and magnifier, under both sets of keys', async () => {
  const home = scratchFolder();
  const { studio, page, view, press, stroke, face, saved } = await openSculpt(ballProject(), { home });
  const { keyboard, mouse } = page;
  await face();
  const { pixelOf, pixelSize } = await view();
  const [x, y] = pixelOf(FRONT);
  const current = async () => polygonMeshOf((await saved()).meshes[0]);
  /** What was done, which is then undone. */
  const done = async () => {
    const mesh = await current();
    await keyboard.press('ControlOrMeta+z');
    return Object.assign(moves(ball, mesh), { mesh });
  };
  const rise = (list) => list.reduce((sum, { from, by }) => sum + by.dot(from), 0);

  await mouse.move(x + 80, y);
  await page.locator('.marks .mirror').waitFor();
  await press([x + 80, y], [0, 60]);
  await keyboard.press('Escape');
  await mouse.up();
  await stroke([x + 80, y], [[0, -60]]);
  const drawn = await done();
  expect(drawn.filter(({ from }) => from.x < 0)).toHaveLength(drawn.length / 2);
  expect(Math.min(...drawn.map(({ from }) => from.y))).toBeGreaterThan(-55 * pixelSize(FRONT));
  expect(Buffer.from((await current()).positions.buffer).equals(Buffer.from(ball.positions.buffer))).toBe(
    true,
  );
  await stroke([x + 80, y], [[0, -60]], 'Control');
  expect(rise(await done()) / rise(drawn)).toBeCloseTo(-1, 0);

  const browser = await page.context().newCDPSession(page);
  for (const [type, up] of [
    ['mousePressed', 0],
    ['mouseMoved', 60],
    ['mouseReleased', 60],
  ] as const) {
    const pen = { pointerType: 'pen', force: 0.25, button: 'left', clickCount: 1 } as const;
    await browser.send('Input.dispatchMouseEvent', { type, x: x + 80, y: y - up, ...pen });
  }
  expect(rise(await done()) / rise(drawn)).toBeCloseTo(0.25, 1);

  // Through the lens, the same movement of the hand picks, covers and moves a quarter as much.
  await keyboard.press('Shift+x');
  await keyboard.press('g');
  await mouse.move(x, y);
  await keyboard.press('z');
  const aim = pointsOf(ball).find(({ x, y, z }) => x > 0.005 && x < 0.008 && y === 0 && z > 0)!;
  await stroke([x + 4 * (pixelOf(aim)[0] - x), y], [[0, -40]]);
  const fine = await done();
  const middle = fine.reduce((best, each) => (each.by.y > best.by.y ? each : best));
  expect(middle.from).toEqual(aim);
  expect(middle.by.y / pixelSize(FRONT)).toBeCloseTo(10, 0);
  expect(Math.max(...fine.map(({ from }) => from.distanceTo(middle.from))) / pixelSize(FRONT)).toBeLessThan(
    13,
  );
  await keyboard.press('z');

  await mouse.move(x, y);
  await keyboard.press('f');
  await mouse.move(x + 20, y, { steps: 2 });
  await mouse.click(x + 20, y);
  expect(await field(page, 'Radius').inputValue()).toBe('70');

  await page.getByRole('combobox', { name: 'Keys' }).click();
  await page.getByRole('option', { name: 'SculptGL' }).click();
  await page.getByRole('listbox').waitFor({ state: 'hidden' });
  await mouse.move(x, y);
  await keyboard.press('1');
  await page.getByRole('region', { name: 'Clay brush' }).waitFor();
  await stroke([x, y], [[0, -30]], 'Control');
  expect(Math.max(...(await current()).mask!)).toBe(1);
  await keyboard.press('Alt+m');
  expect(Math.max(...(await current()).mask!)).toBe(0);
  await expect.poll(() => readFileSync(join(home, 'data/settings.json'), 'utf8')).toContain('sculptgl');

  await keyboard.press('ControlOrMeta+d');
  await page.getByRole('dialog').getByText('its UVs are discarded and its quads').waitFor();
  await answer(page, 'Continue');
  await keyboard.press('8');
  await stroke([x + 100, y], [[200, 0]]);
  const horned = await current();
  expect(diagnose(horned)).toMatchObject({ closed: true, manifold: true });
  expect(pointsOf(horned).filter((point) => point.length() > 0.11).length).toBeGreaterThan(20);
  expect(studio.errors).toEqual([]);
});

test.each(['WebGPU', 'WebGL2'])(
  'on %s, a picture that was retouched equals one drawn whole',
  async (backend) => {
    const { studio, page, box, view, stroke, face, still } = await openSculpt(ballProject(), {
      webgpu: backend === 'WebGPU',
    });
    await page.locator(`[data-backend=${backend}]`).waitFor();
    await face();
    const [x, y] = (await view()).pixelOf(FRONT);
    const picture = async () => {
      await page.mouse.move(0, 0);
      await still();
      return decode(await page.screenshot({ clip: { ...box, y: box.y + 90, height: box.height - 90 } })).data;
    };
    const differing = (one, other) => one.filter((value, at) => Math.abs(value - other[at]) > 8).length;
    const before = await picture();
    await page.evaluate(() => {
      const spy = (Type, name: string, argument: number) => {
        const draw = Type.prototype[name];
        Type.prototype[name] = function (...values: number[]) {
          document.body.dataset.longestDraw = String(
            Math.max(values[argument], Number(document.body.dataset.longestDraw ?? 0)),
          );
          draw.apply(this, values);
        };
      };
      spy(GPURenderPassEncoder, 'drawIndexed', 0);
      spy(WebGL2RenderingContext, 'drawElements', 1);
    });
    const longestDraw = async () => Number(await page.locator('body').getAttribute('data-longest-draw'));
    await page.keyboard.press('g');
    await stroke(
      [x + 230, y],
      [
        [60, -40],
        [-80, 0],
      ],
    );
    await page.keyboard.press('n');
    await stroke([x + 50, y + 100], [[40, 0]]);
    const retouched = await picture();
    const longestRetouch = await longestDraw();
    for (let count = 0; count < 2; count++) await page.keyboard.press('w');
    expect(differing(before, retouched)).toBeGreaterThan(10_000);
    expect(differing(retouched, await picture())).toBeLessThan(30);
    expect(longestRetouch).toBeLessThan((await longestDraw()) / 2);
    expect(studio.errors).toEqual([]);
  },
);

test('the scanned head is imported, sculpted and exported', async ({ skip }) => {
  const scan = join(repository, '../shared/samples/bodies/lee_perry_smith_head.obj');
  skip(!existsSync(scan), 'the scanned head is not beside the project');
  const [original] = readObjPolygons(readFileSync(scan, 'utf8'), scan);
  const { studio, page, view, stroke, face } = await openSculpt(ballProject());
  await page.keyboard.press('Delete');
  await dropFiles(page, scan);
  await answer(page, 'Mesh to sculpt');
  await page.getByRole('treeitem').waitFor();
  await face();
  const tip = pointsOf(original).reduce((best, point) => (point.z > best.z ? point : best));
  const { pixelOf, pixelSize } = await view();
  await page.keyboard.press('i');
  await stroke(pixelOf(tip), [
    [0, -20],
    [0, 0],
  ]);

  const text = new TextDecoder().decode(await downloaded(page, 'Export', 'Wavefront'));
  const [sculpted] = readObjPolygons(text, 'head.obj');
  expect(sculpted.corners).toEqual(original.corners);
  expect(sculpted.faceStarts).toEqual(original.faceStarts);
  const moved = moves(original, sculpted);
  expect(Math.max(...moved.map(({ by }) => by.z))).toBeGreaterThan(5 * pixelSize(tip));
  expect(Math.max(...moved.map(({ from }) => from.distanceTo(tip)))).toBeLessThan(90 * pixelSize(tip));
  expect(studio.errors).toEqual([]);
});
