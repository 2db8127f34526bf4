import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebIO } from '@gltf-transform/core';
import { strToU8, zipSync } from 'fflate';
import { validateBytes } from 'gltf-validator';
import { Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { tapeNames } from '../../../src-core/body/body';
import { buildBody, detailedSkin } from '../../../src-core/body/build-body';
import { packsOf, shapeFigure } from '../../../src-core/body/figure-packs';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { boundsOf, nearestVertex, vertexAt } from '../../../src-core/body/vectors';
import { History } from '../../../src-core/document/history';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { createDresser } from '../../../src-core/dressing/dresser';
import { startingScene } from '../../../src-core/dressing/starting-scene';
import { exportScene } from '../../../src-core/formats/export-scene';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { Surface } from '../../../src-core/geometry/surface';
import { isHuman } from '../../../src-core/metaballs/humanoid';
import { changeMetaball } from '../../../src-core/metaballs/metaball-edits';
import { FigureTarget, sculptBasis } from '../../../src-core/sculpt/figure-target';
import { strokeSettings } from '../../../src-core/sculpt/settings';
import { galatea, scratchFolder } from '../../support/cli';
import { chimera, creature, flawsOf, grow, preset, quadruped } from '../../support/metaballs';
import { readObj } from '../../support/obj';
import { testPlatform } from '../../support/platform';
import { drag, lookoutAt } from '../../support/sculpting';
import { largestGap } from '../../support/solids';

const skinOf = (recipe, pose = {}) => detailedSkin(recipe, pose, testPlatform);

test('the female preset has the template’s tapes, to 2%', async () => {
  const [own, template] = await Promise.all(
    [preset('female'), defaultRecipe()].map((each) => buildBody(each, testPlatform)),
  );
  for (const name of tapeNames.filter((each) => each !== 'neck'))
    expect(Math.abs(own.tapes![name]!.value / template.tapes![name]!.value - 1), name).toBeLessThan(0.02);
});

test.each([
  ['a preset', () => preset('male'), [0, 1.15, 0.15], 0, 'visceralFat'],
  ['a quadruped', () => creature(quadruped()), [0.13, 0.7, 0.15], Math.PI / 2, 'metaball2'],
])(
  'a sculpt on %s stays on the skin through an edit and a pose, and is saved',
  async (_, make, near, azimuth, metaball) => {
    const plain = make();
    const character = createCharacter('Model', plain);
    const history = new History(createScene([character]));
    const shape = await shapeFigure(plain, testPlatform);
    const target = new FigureTarget(
      character.id,
      sculptBasis(...(await packsOf(shape, testPlatform)), shape, {}, 1),
      undefined,
    );
    const { positions } = await skinOf(plain);
    const vertex = nearestVertex(positions, near);
    const lookout = lookoutAt(new Vector3(...vertexAt(positions, vertex)), azimuth);
    drag(
      target,
      strokeSettings('grab', 0.05),
      [
        [0, 0],
        [0, 20],
      ],
      { lookout },
    );
    history.execute(target.store('Stroke')!);
    const sculpted = readProject(writeProject(history.scene), 'a').scene.characters[0].body;

    const pull = async (design, pose = {}) => {
      const [a, b] = await Promise.all(
        [sculpted, plain].map((recipe) => skinOf({ ...recipe, design }, pose)),
      );
      return largestGap(a.positions, b.positions);
    };
    const made = await pull(plain.design);
    expect(made).toBeGreaterThan(0.005);
    expect(
      (await pull(changeMetaball(plain.design, metaball, { weight: 2 }, false), { hips: [0, Math.PI, 0] })) /
        made,
    ).toBeCloseTo(1, 0);
    // A human's sculpt outlasts a new limb. A creature's lies idle, and does not scramble the skin.
    const kept = (await pull(grow(plain.design, 'hips', [0.3, 0.9, 0]).design)) / made;
    expect(kept).toBeCloseTo(Number(isHuman(plain.design.joints)), 1);
  },
);

test('the starting dress is carried from the template onto a design, and lies outside its skin', async () => {
  const [{ garments }] = (await startingScene(testPlatform)).characters;
  const recipe = preset('female');
  const wider = { ...recipe, design: { ...recipe.design, scalings: { lowerWidth: 1.1 } } };
  const { skin, drapes } = await createDresser(testPlatform).refit(garments, wider, {});
  const surface = new Surface(skin);
  const { positions } = drapes[0];
  const samples = Array.from({ length: 400 }, (_, i) =>
    new Vector3().fromArray(positions, 3 * Math.floor((i * positions.length) / 1200)),
  );
  expect(samples.filter((point) => surface.contains(point)).length).toBeLessThan(4);
});

test.each([
  ['a woman with a tail', chimera, { leftLowerArm: [-1, -1, 0], joint2: [0.5, 0, 0] }],
  ['a quadruped', () => creature(quadruped()), {}],
])(
  '%s is exported as a valid GLB whose skeleton puts the skin where the studio has it',
  async (_, make, pose) => {
    const recipe = { ...make(), resolution: 0 };
    const glb = await exportScene(
      createScene([{ ...createCharacter('Model', recipe), pose }]),
      'glb',
      testPlatform,
    );
    expect((await validateBytes(glb)).issues.numErrors).toBe(0);
    const node = (await new WebIO().readBinary(glb))
      .getRoot()
      .listNodes()
      .find((each) => each.getName() === 'body')!;
    const [skin, primitive] = [node.getSkin()!, node.getMesh()!.listPrimitives()[0]];
    expect(skin.listJoints()).toHaveLength(recipe.design.joints.length);
    const matrices = skin
      .listJoints()
      .map((joint, i) =>
        new Matrix4()
          .fromArray(joint.getWorldMatrix())
          .multiply(new Matrix4().fromArray(skin.getInverseBindMatrices()!.getElement(i, []))),
      );
    const read = (name: string, vertex: number) => primitive.getAttribute(name)!.getElement(vertex, []);
    const { positions } = await skinOf(recipe, pose);
    for (let vertex = 0; vertex < positions.length / 3; vertex += 101) {
      const posed = new Vector3();
      read('WEIGHTS_0', vertex).forEach((weight, k) =>
        posed.addScaledVector(
          new Vector3(...read('POSITION', vertex)).applyMatrix4(matrices[read('JOINTS_0', vertex)[k]]),
          weight,
        ),
      );
      expect(
        posed.distanceTo(new Vector3(...vertexAt(positions, nearestVertex(positions, posed.toArray())))),
      ).toBeLessThan(1e-5);
    }
  },
);

describe('a version 3 document', () => {
  const metaball = {
    id: 'belly',
    name: 'Belly',
    joint: 'hips',
    tissue: 'muscle',
    groups: ['Trunk'],
    position: [0, 0.1, 0],
    rotation: [0, 0, 0],
    radii: [0.1, 0.2, 0.1],
    weight: 1,
    reach: 1.5,
    bulge: { joint: 'top', amount: 0.2 },
  };
  const limits = { forward: [-1, 1], outward: [0, 0], twist: [-0.5, 0.5] };
  const joints = [
    { id: 'hips', name: 'Root', position: [0, 0.5, 0], radius: 0.1, group: 'Trunk' },
    { id: 'top', name: 'Top', parent: 'hips', position: [0, 0.7, 0], radius: 0.1, group: 'Trunk', limits },
  ];
  const design = { joints, metaballs: [metaball], scalings: { overall: 1.5 } };
  const open = (changes = {}) => {
    const body = {
      kind: 'metaballs',
      design: { ...design, ...changes },
      resolution: 1,
      keyDesigns: [{ name: 'Before', design, shape: {}, size: {} }],
      shape: {},
      size: {},
      appearance: { skinTone: 0.6 },
      colours: { eyeColour: '#6b4a2b', hairColour: '#3d2f27', baseLayerColour: '#55575d' },
      browStyle: 1,
    };
    const scene = createScene([{ id: 'egg', name: 'Egg', body, pose: {}, garments: [] }]);
    const text = JSON.stringify({ format: 'galatea', formatVersion: 3, scene });
    return readProject(zipSync({ 'document.json': strToU8(text) }), 'egg.galatea').scene.characters[0].body;
  };

  test('holds a design', async () => {
    expect((await buildBody(open(), testPlatform)).tapes!.stature!.value).toBeCloseTo(0.6, 3);
  });

  test.each([
    [{ metaballs: [{ ...metaball, joint: 'tail' }] }, /design\.metaballs\[0\]\.joint.*no such joint/],
    [{ metaballs: [{ ...metaball, radii: [0.1, -1, 0.1] }] }, /metaballs\[0\]\.radii\[1\]/],
    [{ joints: joints.toReversed() }, /joints\[0\]\.parent/],
    [{ joints: [joints[0], { ...joints[1], id: 'constructor' }] }, /joints\[1\]\.id/],
  ])('that is at fault is refused with the place: %#', (changes, message) => {
    expect(() => open(changes)).toThrow(message);
  });
});

describe('galatea body --metaballs', () => {
  test('prints every tape, and writes a closed skin and a project', async () => {
    const folder = scratchFolder();
    const { stdout } = await galatea(
      ['body', '--metaballs', 'heavy', '--set', 'overall=110%', '-o', 'a.obj', '-o', 'a.galatea', '--json'],
      folder,
    );
    const { tapes } = JSON.parse(stdout);
    expect(Object.keys(tapes)).toEqual(tapeNames);
    const [mesh] = readObj(readFileSync(join(folder, 'a.obj'), 'utf8'), 'a.obj');
    expect(boundsOf(mesh.positions).high[1]).toBeCloseTo(tapes.stature.value, 2);
    expect(tapes.stature.value).toBeGreaterThan(1.8);
    expect(flawsOf(mesh)).toEqual([]);
    expect(readProject(readFileSync(join(folder, 'a.galatea')), 'a').scene.characters[0].body.kind).toBe(
      'metaballs',
    );
  });

  test.each([
    [['giant'], /female, male, athletic, heavy/],
    [['male', '--sex', 'female'], /--metaballs.*--sex/],
    [['male', '--set', 'chest=98cm'], /"chest" cannot be set with --metaballs; use overall/],
  ])('refuses %j and writes nothing', async (flags, message) => {
    const folder = scratchFolder();
    const { code, stderr } = await galatea(['body', '--metaballs', ...flags, '-o', 'a.obj'], folder);
    expect([code > 0, readdirSync(folder)]).toEqual([true, []]);
    expect(stderr).toMatch(message);
  });
});
