import { Euler, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildBody, detailedSkin, skinMesh } from '../../../src-core/body/build-body';
import { allowedPose } from '../../../src-core/body/commands';
import { anglesOf, poseJoints } from '../../../src-core/body/pose';
import { posePresets, presetPose } from '../../../src-core/body/pose-presets';
import { templateRecipeOf } from '../../../src-core/body/recipe';
import { distance, vertexAt } from '../../../src-core/body/vectors';
import { rasterise } from '../../../src-core/geometry/rasterise';
import { triangulateQuads } from '../../../src-core/geometry/subdivision';
import { Surface } from '../../../src-core/geometry/surface';
import { placeMetaballs } from '../../../src-core/metaballs/ellipsoids';
import { addJoint, lonelyDesign } from '../../../src-core/metaballs/joint-edits';
import { addMetaball, changeMetaball } from '../../../src-core/metaballs/metaball-edits';
import { shapeMetaballs } from '../../../src-core/metaballs/metaball-shape';
import { presetNames } from '../../../src-core/metaballs/presets';
import { missedRays } from '../../../src-core/metaballs/skin/sampling';
import { uvAreaOf } from '../../support/meshes';
import {
  chimera,
  creature,
  enclosedVolume,
  flawsOf,
  preset,
  quadruped,
  template,
} from '../../support/metaballs';
import { testPlatform } from '../../support/platform';
import { largestGap } from '../../support/solids';

const skinOf = (recipe, pose = {}) => detailedSkin(recipe, pose, testPlatform);
const bodyOf = (recipe) => buildBody(recipe, testPlatform);
const missesOf = (recipe) => missedRays(shapeMetaballs(template, recipe).own!.pack.flesh!).length;
const record = (name: string, value: number) =>
  process.env.FIGURES && console.log(name, value.toPrecision(3));

/** How far each vertex of a skin has moved. */
const travel = (before, after) =>
  Array.from({ length: before.positions.length / 3 }, (_, v) =>
    distance(vertexAt(before.positions, v), vertexAt(after.positions, v)),
  );

describe.each(presetNames)('the %s preset', (name) => {
  const recipe = preset(name);

  test('is closed and manifold, at rest and in a deep squat with raised arms', async () => {
    const { joints } = (await bodyOf(recipe)).skeleton!;
    const squat = allowedPose(
      recipe,
      presetPose(
        joints,
        posePresets.find(({ label }) => label === 'Squat')!,
      ),
    );
    const height = (joint: string) =>
      poseJoints(joints, squat)[joints.findIndex((each) => each.name === joint)].position.y;
    expect(height('leftUpperLeg')).toBeLessThan(height('leftLowerLeg'));
    expect(height('rightLowerArm')).toBeGreaterThan(height('head'));

    const [rest, posed] = [await skinOf(recipe), await skinOf(recipe, squat)];
    expect(flawsOf(rest)).toEqual([]);
    expect(flawsOf(posed)).toEqual([]);
    expect(largestGap(posed.triangles, rest.triangles)).toBe(0);
    record(`${name} squat volume`, enclosedVolume(posed) / enclosedVolume(rest) - 1);
    expect(Math.abs(enclosedVolume(posed) / enclosedVolume(rest) - 1)).toBeLessThan(0.08);
    expect(missesOf(recipe)).toBe(0);
  });

  test.each([
    ['elbow', 'leftUpperArm', 'leftLowerArm', 'leftHand', 1],
    ['knee', 'leftUpperLeg', 'leftLowerLeg', 'leftFoot', -1],
  ])('keeps its limb’s volume with the %s at 120°', async (label, top, middle, end, way) => {
    const body = await bodyOf(recipe);
    const { joints, skinJoints, skinWeights } = body.skeleton!;
    const [a, b, c] = [top, middle, end].map((id) => joints.find((joint) => joint.name === id)!);
    const [upper, lower] = [
      [a, b],
      [b, c],
    ].map(([from, to]) => new Vector3(...to.position).sub(new Vector3(...from.position)).normalize());
    const bent = upper
      .clone()
      .applyAxisAngle(
        new Vector3(...b.limits!.axes[0]).projectOnPlane(upper).normalize(),
        (way * 2 * Math.PI) / 3,
      );
    const pose = { [middle]: anglesOf(new Quaternion().setFromUnitVectors(lower, bent)) };
    const posedJoints = poseJoints(joints, allowedPose(recipe, pose));
    const [start, at, stop] = [a, b, c].map((joint) => posedJoints[joints.indexOf(joint)].position);
    expect((stop.sub(at).angleTo(at.sub(start)) * 180) / Math.PI).toBeCloseTo(120, 0);
    const [rest, posed] = [body.surface(), body.surface(pose)];
    // Only this limb moves, so the whole skin's change is the limb's. Its own volume leaves out the hand or foot.
    const onLimb = (v: number) =>
      [top, middle].includes(joints[skinJoints[v * 4]].name) && skinWeights[v * 4] > 0.4;
    const change = (enclosedVolume(posed) - enclosedVolume(rest)) / enclosedVolume(rest, onLimb, b.position);
    record(`${name} ${label}`, change);
    expect(Math.abs(change)).toBeLessThan(0.05);
  });
});

test.each(['female', 'male'] as const)(
  'the %s preset lies within 8 mm RMS of the template, both ways',
  async (name) => {
    const recipe = preset(name);
    const [own, figure] = [await skinOf(recipe), (await bodyOf(templateRecipeOf(recipe))).surface()];
    // Only where the rays alone decide the skin: the head, hands and feet are the template's, and would flatter it.
    const { vertices, sampled } = shapeMetaballs(template, recipe).own!.pack.flesh!.rays;
    const judged = [...vertices].filter((_, ray) => sampled[ray] === 1);
    expect(judged.length).toBeGreaterThan(3000);
    for (const [from, to] of [
      [own, figure],
      [figure, own],
    ]) {
      const surface = new Surface({ ...to, triangles: to.triangles.slice() });
      const gaps = judged.map(
        (v) => surface.nearest(new Vector3().fromArray(from.positions, v * 3))!.distance,
      );
      const rootMeanSquare = Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0) / gaps.length);
      record(`${name} rms`, rootMeanSquare);
      expect(rootMeanSquare).toBeLessThan(0.008);
    }
  },
);

test.each([
  { radii: [0.1, 0.1, 0.1], position: [0, 0, 0], rotation: [0, 0, 0], bone: false },
  { radii: [0.12, 0.25, 0.07], position: [0.02, -0.03, 0.01], rotation: [0.4, 0.9, -0.3], bone: false },
  { radii: [0.06, 0.16, 0.04], position: [0, 0.15, 0], rotation: [0, 0.5, 0], bone: true },
  { radii: [0.07, 0.12, 0.05], position: [0.01, 0.1, 0], rotation: [0.3, 0.5, 0.2], bone: true },
  { radii: [0.08, 0.05, 0.1], position: [0.3, 0.1, 0], rotation: [1, 0, 0], bone: false },
])('one metaball gives its ellipsoid to 0.5 mm: %o', async ({ bone, ...placement }) => {
  const lonely = changeMetaball(lonelyDesign(), 'metaball1', placement, false);
  const { joints } = bone ? addJoint(lonely, 'hips', [0, 1, 0], false).design : lonely;
  const recipe = creature({ ...lonely, joints });
  const radii = new Vector3(...placement.radii);
  const centre = new Vector3(...joints[0].position).add(new Vector3(...placement.position));
  const back = new Quaternion().setFromEuler(new Euler(...placement.rotation)).invert();
  for (const resolution of [0, 1, 2]) {
    const skin = await skinOf({ ...recipe, resolution });
    let worst = 0;
    for (let at = 0; at < skin.positions.length; at += 3) {
      const unit = new Vector3()
        .fromArray(skin.positions, at)
        .sub(centre)
        .applyQuaternion(back)
        .divide(radii);
      // The level over its gradient: the distance, to first order.
      worst = Math.max(
        worst,
        (Math.abs(unit.length() - 1) * unit.length()) / unit.clone().divide(radii).length(),
      );
    }
    record(`ellipsoid ${resolution}`, worst);
    expect(worst).toBeLessThan(0.0005);
    expect(enclosedVolume(skin) / ((4 / 3) * Math.PI * radii.x * radii.y * radii.z)).toBeCloseTo(1, 1);
  }
});

test.each([
  ['a quadruped', () => creature(quadruped())],
  ['a woman with a tail and four arms', chimera],
])('%s gets one closed skin that reaches every limb’s end, with UVs that do not overlap', async (_, make) => {
  const recipe = { ...make(), resolution: 0 };
  const { joints } = recipe.design;
  const skin = await skinOf(recipe);
  expect(flawsOf(skin)).toEqual([]);
  expect(missesOf(recipe)).toBe(0);
  const surface = new Surface({ ...skin, triangles: skin.triangles.slice() });
  for (const { id, position } of joints.filter((joint) => /joint\d/i.test(joint.id)))
    expect(surface.contains(new Vector3(...position)), id).toBe(true);

  const pose = Object.fromEntries(joints.map(({ id }) => [id, [0.3, 0.1, -0.2]]));
  const posed = await skinOf(recipe, pose);
  expect(enclosedVolume(posed) / enclosedVolume(skin)).toBeCloseTo(1, 1);
  const mesh = await skinMesh(recipe, {}, testPlatform);
  expect(mesh.uvs!.every((value) => value >= 0 && value <= 1)).toBe(true);
  // Charts that overlapped would cover more than the texels that any of them covers.
  const texels = new Uint8Array(1024 ** 2);
  const triangles = triangulateQuads(mesh.corners.map((_, corner) => corner));
  rasterise({ uvs: mesh.uvs!, triangles }, mesh.uvs!, 1024, (texel) => (texels[texel] = 1));
  expect(texels.reduce((sum, covered) => sum + covered, 0) / texels.length / uvAreaOf(mesh)).toBeCloseTo(
    1,
    2,
  );
});

describe('the field', () => {
  const recipe = { ...preset('male'), resolution: 0 };
  const edited = (id: string, values) => ({
    ...recipe,
    design: changeMetaball(recipe.design, id, values, false),
  });

  test('an arm’s metaball that lies in the chest does not melt into it, unless it joins that group', async () => {
    const rest = await skinOf(recipe);
    const place = [0.1, 1.25, 0.13];
    const { design, id } = addMetaball(
      recipe.design,
      { joint: 'leftUpperArm', tissue: 'fat', place, size: 0.04 },
      false,
    );
    expect(Math.max(...travel(rest, await skinOf({ ...recipe, design })))).toBeLessThan(1e-4);
    const joined = changeMetaball(design, id, { groups: ['Trunk'] }, false);
    expect(Math.max(...travel(rest, await skinOf({ ...recipe, design: joined })))).toBeGreaterThan(0.02);
  });

  test('a positive weight adds flesh and a negative one carves it', async () => {
    const volumes = [];
    for (const weight of [-1, 0, 1, 2])
      volumes.push(enclosedVolume(await skinOf(edited('leftBiceps', { weight }))));
    expect(volumes).toEqual(volumes.toSorted((a, b) => a - b));
    expect(new Set(volumes).size).toBe(4);
  });

  test('a muscle bulges as its joint bends, and fat does not', async () => {
    const [pose, bulge] = [{ leftLowerArm: [-1.1, -1, 0] }, { joint: 'leftLowerArm', amount: 0.4 }];
    const [slack, fat] = [
      edited('leftBiceps', { bulge: undefined }),
      edited('leftBiceps', { bulge, tissue: 'fat' }),
    ];
    const tense = edited('leftBiceps', { bulge });
    expect(Math.max(...travel(await skinOf(slack), await skinOf(tense)))).toBe(0);
    expect(Math.max(...travel(await skinOf(slack, pose), await skinOf(fat, pose)))).toBe(0);
    expect(Math.max(...travel(await skinOf(slack, pose), await skinOf(tense, pose)))).toBeGreaterThan(0.004);
  });

  test.each([0.2, 0.4, 0.6])(
    'the skin rises with a bulge of %d, by most of what the muscle gains',
    async (amount) => {
      const pose = { leftLowerArm: [-1.1, -1, 0] };
      const [slack, tense] = [0, amount].map((each) =>
        edited('leftBiceps', { bulge: { joint: 'leftLowerArm', amount: each } }),
      );
      const [thin, thick] = [slack, tense].map(({ design }) =>
        new Vector3()
          .setFromMatrix3Column(
            placeMetaballs(design, pose).find(({ metaball }) => metaball.id === 'leftBiceps')!.axes,
            2,
          )
          .length(),
      );
      const rise = Math.max(...travel(await skinOf(slack, pose), await skinOf(tense, pose)));
      record(`bulge ${amount}`, rise / (thick - thin));
      expect(rise / (thick - thin)).toBeGreaterThan(0.7);
    },
  );

  test('rays that find nothing are counted, and no size gives no NaN', async () => {
    const flat = recipe.design.metaballs.map((each) =>
      each.joint === 'leftLowerLeg' ? { ...each, radii: [0, 0.1, 0] } : each,
    );
    for (const metaballs of [flat, []]) {
      const broken = { ...recipe, design: { ...recipe.design, metaballs } };
      expect(missesOf(broken)).toBeGreaterThan(100);
      expect(flawsOf(await skinOf(broken, { leftLowerLeg: [1, 0, 0] }))).toEqual([]);
    }
  });
});
