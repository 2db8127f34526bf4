import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildBody, detailedSkin, skinMesh } from '../../../src-core/body/build-body';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { figureSurfaces, skinAt } from '../../../src-core/body/template/figure';
import { loadLookPack } from '../../../src-core/body/template/look-pack';
import { loadShapePack } from '../../../src-core/body/template/pack';
import { skinLevel } from '../../../src-core/body/template/skin-levels';
import { shapeTemplate } from '../../../src-core/body/template/template-body';
import { History } from '../../../src-core/document/history';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { bodyKey } from '../../../src-core/dressing/body-key';
import { exportScene } from '../../../src-core/formats/export-scene';
import { gather } from '../../../src-core/geometry/normals';
import { diagnose } from '../../../src-core/modelling/diagnosis';
import { FigureTarget, sculptBasis } from '../../../src-core/sculpt/figure-target';
import { addLayer, changeLayer, removeLayer } from '../../../src-core/sculpt/layer-commands';
import { createLayer, verticesAt } from '../../../src-core/sculpt/layers';
import { strokeSettings } from '../../../src-core/sculpt/settings';
import { testPlatform } from '../../support/platform';
import { drag, lookoutAt, pointsOf, twinsOf } from '../../support/sculpting';

const [pack, look] = await Promise.all([loadShapePack(testPlatform), loadLookPack(testPlatform)]);
const plain = defaultRecipe();
const plainShape = shapeTemplate(pack, plain);
const plainPoints = pointsOf({ positions: plainShape.points }).slice(0, pack.skinVertices);
const face = plainPoints.filter(({ y }) => y > 1.45);
const NOSE = plainPoints.indexOf(face.reduce((best, point) => (point.z > best.z ? point : best)));

const skinOf = (recipe, pose = {}, level = 1) => skinAt(pack, look, shapeTemplate(pack, recipe), level, pose);
const at = ({ positions }, vertex: number) => new Vector3().fromArray(positions, vertex * 3);
const gap = (one: Float32Array, other: Float32Array) =>
  one.reduce((most, value, i) => Math.max(most, Math.abs(value - other[i])), 0);

/** A character in a history, wired as the window wires it. */
function sitting({ level = 1, pose = {}, recipe = plain } = {}) {
  const character = { ...createCharacter('Model', recipe), pose };
  const history = new History(createScene([character]));
  const body = () => history.scene.characters[0].body;
  const target = new FigureTarget(
    character.id,
    sculptBasis(pack, look, shapeTemplate(pack, recipe), pose, level),
    recipe.sculpt,
  );
  history.onChange(() => target.follow(body().sculpt));
  return {
    id: character.id,
    history,
    target,
    body,
    stroke(settings, centre: Vector3, path: number[][], azimuth = 0) {
      drag(target, settings, path, { lookout: lookoutAt(centre, azimuth) });
      history.execute(target.store('Stroke')!);
      return body();
    },
  };
}

const pullNose = (figure) =>
  figure.stroke(
    strokeSettings('grab', 0.02),
    plainPoints[NOSE],
    [
      [3, 0],
      [-27, 0],
    ],
    Math.PI / 2,
  );
const nosed = pullNose(sitting());
const noseOn = (changes, pose = {}) =>
  at(skinOf({ ...nosed, ...changes }, pose), NOSE).sub(at(skinOf({ ...plain, ...changes }, pose), NOSE));

describe('a sculpted nose', () => {
  const nose = noseOn({});

  test('is where the brush left it, in a layer that the stroke made', () => {
    expect(nose.toArray()).toEqual([expect.closeTo(0, 5), expect.closeTo(0, 3), expect.closeTo(0.03, 2)]);
    expect(nosed.sculpt.layers).toMatchObject([{ name: 'Layer', level: 1, strength: 1 }]);
    expect(new Set(nosed.sculpt.layers[0].offsets.pages).size).toBeLessThan(
      0.3 * nosed.sculpt.layers[0].offsets.pages.length,
    );
  });

  test.each([1.5, 1.95])('grows with the head at a stature of %f m, and stays smooth', (stature) => {
    const [bare, sculpted] = [plain, nosed].map((recipe) => skinOf({ ...recipe, size: { stature } }));
    const span = (skin) =>
      at(skin, NOSE).distanceTo(at(skin, plainPoints.indexOf(face.reduce((a, b) => (b.y > a.y ? b : a)))));
    const resized = noseOn({ size: { stature } });
    expect(resized.angleTo(nose)).toBeLessThan(0.06);
    expect(resized.length() / nose.length() / (span(bare) / span(skinOf(plain)))).toBeCloseTo(1, 1);
    const original = { positions: skinOf(nosed).normals };
    const near = pointsOf(skinOf(plain)).flatMap((point, vertex) =>
      point.distanceTo(plainPoints[NOSE]) < 0.02 ? [vertex] : [],
    );
    const turns = near
      .map((vertex) => at({ positions: sculpted.normals }, vertex).angleTo(at(original, vertex)))
      .sort((a, b) => a - b);
    expect(turns[Math.floor(0.95 * turns.length)]).toBeLessThan(0.15);
  });

  test('turns with the head', () => {
    expect(
      noseOn({}, { head: [0, 1, 0] }).distanceTo(nose.clone().applyAxisAngle(new Vector3(0, 1, 0), 1)),
    ).toBeLessThan(1e-4);
  });

  test('follows its layer’s strength, and is gone with the layer', () => {
    const figure = sitting({ recipe: nosed });
    const { id } = nosed.sculpt.layers[0];
    const shown = () =>
      at(figure.target.mesh, figure.target.basis.order.indexOf(NOSE)).sub(at(skinOf(plain), NOSE));
    figure.history.execute(changeLayer('Strength', figure.id, id, { strength: -0.5 }));
    expect(shown().distanceTo(nose.clone().multiplyScalar(-0.5))).toBeLessThan(1e-6);
    for (const command of [
      changeLayer('Hide', figure.id, id, { hidden: true }),
      removeLayer(figure.id, id),
    ]) {
      figure.history.execute(command);
      expect(shown().length()).toBe(0);
      expect(bodyKey(figure.body())).toBe(bodyKey(plain));
      figure.history.undo();
    }
    expect(bodyKey(nosed)).not.toBe(bodyKey(plain));
  });

  test('is exported, with the skin’s UVs and weights', async () => {
    const scene = createScene([createCharacter('Model', nosed)]);
    const tip = at(skinOf(nosed), NOSE);
    const obj = new TextDecoder().decode(await exportScene(scene, 'obj', testPlatform));
    const listed = [...obj.matchAll(/^v (\S+) (\S+) (\S+)/gm)].map(
      (match) => new Vector3(...match.slice(1).map(Number)),
    );
    expect(listed[NOSE].distanceTo(tip)).toBeLessThan(1e-5);

    const bytes = await exportScene(scene, 'glb', testPlatform);
    expect((await validateBytes(bytes)).issues.numErrors).toBe(0);
    const [skin] = (await new NodeIO().readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
    const values = (name: string) => skin.getAttribute(name)!.getArray()!;
    expect(gap(values('TEXCOORD_0'), look.skin.uvs)).toBe(0);
    const vertex = look.skin.sources.indexOf(NOSE);
    expect(at({ positions: values('POSITION') }, vertex)).toEqual(tip);
    expect(pack.joints[values('JOINTS_0')[vertex * 4]].name).toBe('head');
  });
});

describe('sculpting a figure', () => {
  const lopsided = { head: [0.2, 0.6, 0], leftUpperArm: [0, 0, 0.8], spine: [0.2, 0, 0.1] };

  test.each([
    [0, {}],
    [1, lopsided],
    [2, {}],
  ])('at level %i shows what the recipe then gives, and undoes to the bit', async (level, pose) => {
    const figure = sitting({ level, pose, recipe: nosed });
    const layer = { ...createLayer('More', level), strength: 0.5 };
    figure.history.execute(addLayer(figure.id, layer));
    figure.target.layerId = layer.id;
    const { shown, mesh, basis } = figure.target;
    const before = mesh.positions.slice();
    const recipe = figure.stroke(
      strokeSettings('clay', 0.025),
      at(shown, basis.order.indexOf(NOSE)),
      [
        [0, -50],
        [20, 10],
      ],
      pose.head?.[1],
    );
    expect(gap(before, mesh.positions)).toBeGreaterThan(0.002);
    expect(gap(gather(skinOf(recipe, pose, level).positions, basis.order, 3), shown.positions)).toBeLessThan(
      1e-6,
    );
    figure.history.undo();
    expect(gap(before, mesh.positions)).toBe(0);
    const copy = await skinMesh(recipe, pose, testPlatform);
    expect(copy.positions.length).toBe(3 * verticesAt(Math.max(level, 1)));
    expect(copy.uvs!.length).toBe(2 * copy.corners.length);
  });

  test('in a lopsided pose is symmetric once the pose is gone', () => {
    const figure = sitting({ pose: lopsided, level: 0 });
    const centre = at(figure.target.shown, figure.target.basis.order.indexOf(NOSE));
    const points = pointsOf(
      skinOf(
        figure.stroke(
          strokeSettings('draw', 0.02),
          centre,
          [
            [0, -50],
            [30, 0],
          ],
          0.6,
        ),
        {},
        0,
      ),
    );
    const twins = twinsOf({ positions: pack.points.subarray(0, 3 * pack.skinVertices) });
    const shifts = points.map((point, vertex) => point.sub(plainPoints[vertex]));
    expect(Math.max(...shifts.map((shift) => shift.length()))).toBeGreaterThan(0.002);
    expect(
      Math.max(
        ...shifts.map((shift, vertex) => shift.clone().setX(-shift.x).distanceTo(shifts[twins[vertex]])),
      ),
    ).toBeLessThan(2e-5);
  });

  test('reaches the tapes and the surface that cloth collides with', async () => {
    const waist = new Vector3(0, plainShape.tapes.waist.height, 0);
    const recipe = sitting().stroke(strokeSettings('inflate', 0.1, { strength: 1 }), waist, [
      [0, 0],
      [80, 0],
    ]);
    const body = await buildBody(recipe, testPlatform);
    expect(body.tapes!.waist!.value).toBeGreaterThan(plainShape.tapes.waist.value + 0.02);
    const [coarse, fine] = [
      body.surface().positions,
      (await detailedSkin(recipe, {}, testPlatform)).positions,
    ];
    const swelling = (positions, bare) =>
      positions.subarray(0, coarse.length).map((value, i) => value - bare[i]);
    expect(gap(swelling(coarse, plainShape.points), swelling(fine, skinOf(plain).positions))).toBeLessThan(
      0.003,
    );
  });

  test('takes the eyes, lashes and brows along, and keeps the eyeballs round', () => {
    const recipe = sitting().stroke(
      strokeSettings('grab', 0.3, { falloff: 'flat', symmetry: false }),
      plainPoints[NOSE],
      [
        [0, 0],
        [0, -20],
      ],
    );
    const [before, after] = [plain, recipe].map((each) =>
      figureSurfaces(pack, look, shapeTemplate(pack, each), {}, 1),
    );
    for (const part of ['eyes', 'corneas', 'lashes', 'brows', 'teeth', 'tongue']) {
      const raised = before[part].positions.map((value, i) => (i % 3 === 1 ? value + 0.02 : value));
      expect(gap(raised, after[part].positions), part).toBeLessThan(0.001);
    }
  });

  test('keeps its mask when the level changes', () => {
    const recipe = sitting().stroke(strokeSettings('mask', 0.03), plainPoints[NOSE], [
      [0, -10],
      [0, 10],
    ]);
    expect(bodyKey(recipe)).toBe(bodyKey(plain));
    const { target } = sitting({ recipe, level: 0 });
    expect(target.mesh.mask[target.basis.order.indexOf(NOSE)]).toBe(1);
  });
});

test('the finest level is closed, and its picture lies where the coarser one’s does', () => {
  const [{ quads, layout }, coarser] = [skinLevel(look, 2), look.skin];
  const faceStarts = new Uint32Array(quads.length / 4 + 1).map((_, face) => 4 * face);
  expect(diagnose({ positions: skinOf(plain, {}, 2).positions, corners: quads, faceStarts })).toMatchObject({
    closed: true,
    manifold: true,
  });
  const area = ({ uvs, triangles }) => {
    let sum = 0;
    for (let t = 0; t < triangles.length; t += 3)
      for (let k = 0; k < 3; k++)
        sum +=
          uvs[triangles[t + k] * 2] *
          (uvs[triangles[t + ((k + 1) % 3)] * 2 + 1] - uvs[triangles[t + ((k + 2) % 3)] * 2 + 1]);
    return sum;
  };
  expect(gap(coarser.uvs, layout.uvs)).toBe(0);
  expect(area(layout) / area(coarser)).toBeCloseTo(1, 5);
});
