import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { allowedPose, turnJoint } from '../../../src-core/body/commands';
import { mirrorPose, poseJoints } from '../../../src-core/body/pose';
import { posePresets, presetPose } from '../../../src-core/body/pose-presets';
import { bodyRecipeSchema, defaultRecipe } from '../../../src-core/body/recipe';
import { boundsOf, distance } from '../../../src-core/body/vectors';
import { byId } from '../../../src-core/document/command';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { InputError } from '../../../src-core/input-error';
import { designCommand, startFromNothing } from '../../../src-core/metaballs/commands';
import { designSchema, scalingNames } from '../../../src-core/metaballs/design';
import { placeMetaballs } from '../../../src-core/metaballs/ellipsoids';
import { fitDesign } from '../../../src-core/metaballs/fit';
import { isHuman } from '../../../src-core/metaballs/humanoid';
import * as skeleton from '../../../src-core/metaballs/joint-edits';
import * as flesh from '../../../src-core/metaballs/metaball-edits';
import { figureOf } from '../../../src-core/metaballs/metaball-shape';
import { morph } from '../../../src-core/metaballs/morph';
import { likeliestDesign } from '../../../src-core/metaballs/presets';
import { bodyJoints } from '../../../src-core/metaballs/skeleton';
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

const female = preset('female');
const bodyOf = (recipe) => buildBody(recipe, testPlatform);

test('a mirrored muscle is the mirror image of its twin, and stays one through an edit', () => {
  const added = flesh.addMetaball(
    female.design,
    { joint: 'leftUpperArm', tissue: 'muscle', place: [0.25, 1.25, 0.06] },
    true,
  );
  const design = flesh.changeMetaball(
    added.design,
    added.id,
    { rotation: [0.3, 0.5, 0.7], name: 'Left lump' },
    true,
  );
  const [left, right] = placeMetaballs(design).slice(-2);
  expect(right.metaball).toMatchObject({
    name: 'Right lump',
    joint: 'rightUpperArm',
    groups: ['Right arm'],
    bulge: { joint: 'rightLowerArm' },
  });
  const corner = (side: number, { axes, centre }) =>
    new Vector3(side, 1, 1)
      .applyMatrix3(axes)
      .add(centre)
      .multiply(new Vector3(side, 1, 1));
  expect(corner(1, left).distanceTo(corner(-1, right))).toBeLessThan(1e-9);
  expect(flesh.removeMetaball(design, added.id, true)).toEqual(female.design);
  expect(() => flesh.mirrorMetaball(design, 'sternum')).toThrow(/Sternum.*midline/);
});

test('a joint that is moved takes its bone’s flesh and its children along, on both sides', async () => {
  const { position } = byId(female.design.joints, 'leftLowerArm');
  const design = skeleton.moveJoint(
    female.design,
    'leftLowerArm',
    [position[0] + 0.12, position[1] + 0.05, position[2]],
    { carry: true, mirror: true },
  );
  const [before, after] = await Promise.all([female, { ...female, design }].map(bodyOf));
  expect(after.landmarks!.rightHand![0] - before.landmarks!.rightHand![0]).toBeCloseTo(-0.12, 5);
  expect(after.tapes!.upperArm!.value / before.tapes!.upperArm!.value).toBeCloseTo(1, 1);
  expect(largestGap(after.surface().triangles, before.surface().triangles)).toBe(0);
});

test('a joint cannot hang from its own child, and the root cannot go', () => {
  expect(() => skeleton.reparentJoint(female.design, 'chest', 'head', true)).toThrow(/Chest.*Head/);
  expect(() => skeleton.removeJoint(female.design, 'hips', true)).toThrow(/root/);
  expect(isHuman(skeleton.removeJoint(female.design, 'leftToes', true).joints)).toBe(false);
});

test('a creature starts at rest, whatever the pose of the body before it', () => {
  const posed = { ...createCharacter('Figure', female), pose: { hips: [0.3, 0, 0] } };
  const [{ body, pose }] = startFromNothing(posed.id).apply(createScene([posed])).characters;
  expect([body.design, pose]).toEqual([skeleton.lonelyDesign(), {}]);
});

describe('limits', () => {
  const scene = createScene([createCharacter('Figure', female)]);
  const { id } = scene.characters[0];
  const joints = bodyJoints(female.design.joints);
  const shin = (pose, side = 'left') => {
    const posed = poseJoints(joints, pose);
    const [knee, ankle] = ['LowerLeg', 'Foot'].map(
      (name) => posed[joints.findIndex((joint) => joint.name === side + name)].position,
    );
    return ankle.sub(knee);
  };

  test('a knee bends backwards as far as asked, and forwards only to its limit', () => {
    const bend = (angle: number) =>
      turnJoint(id, 'leftLowerLeg', [angle, 0, 0], true).apply(scene).characters[0].pose;
    expect(bend(2).leftLowerLeg).toEqual([2, 0, 0]);
    for (const side of ['left', 'right'])
      expect(shin(bend(-1), side).angleTo(shin({}, side))).toBeCloseTo((8 * Math.PI) / 180, 2);
  });

  test('narrowing one brings the pose back within it', () => {
    const bent = turnJoint(id, 'leftLowerLeg', [2, 0, 0], false).apply(scene);
    const limits = { forward: [-0.5, 0], outward: [0, 0], twist: [0, 0] };
    const narrow = designCommand('Limit', id, (design) =>
      skeleton.changeJoint(design, 'leftLowerLeg', { limits }, false),
    );
    expect(shin(narrow.apply(bent).characters[0].pose).angleTo(shin({}))).toBeCloseTo(0.5, 5);
  });

  test.each(posePresets)('leave the $label pose as it is meant, and alike on both sides', (each) => {
    const asked = presetPose(joints, each);
    const [free, held] = [asked, allowedPose(female, asked)].map((pose) => poseJoints(joints, pose));
    expect(Math.max(...free.map(({ position }, i) => position.distanceTo(held[i].position)))).toBeLessThan(
      0.05,
    );
    const mirrored = mirrorPose(allowedPose(female, mirrorPose(asked)));
    for (const [name, angles] of Object.entries(allowedPose(female, asked)))
      expect(distance(mirrored[name], angles)).toBeLessThan(1e-6);
  });
});

test('each of the five scalings changes what it names, and leaves the rest', async () => {
  const measure = async (scalings) => {
    const body = await bodyOf({ ...female, design: { ...female.design, scalings } });
    const { stature, crotchHeight, shoulderWidth, hip } = body.tapes!;
    const { low, high } = boundsOf(Float32Array.from(hip!.path!.flat()));
    expect(boundsOf(body.surface().positions).low[1]).toBeCloseTo(0, 2);
    return [stature!.value, high[2] - low[2], shoulderWidth!.value, high[0] - low[0], crotchHeight!.value];
  };
  const plain = await measure({});
  for (const [index, name] of scalingNames.entries()) {
    (await measure({ [name]: 1.15 })).forEach((value, i) => {
      const wanted = index === 0 || index === i ? 1.15 : 1;
      expect(Math.abs(value / plain[i] - wanted), `${name} on measure ${i}`).toBeLessThan(0.03);
    });
  }
});

test.each([
  ['two presets', () => [female, preset('athletic')]],
  ['a woman and one with more limbs', () => [preset('heavy'), chimera()]],
  ['a man and a quadruped', () => [preset('male'), creature(quadruped())]],
])('a morph between %s has them as its ends, and a sound skin on the way', async (_, make) => {
  const [from, to] = make();
  for (const [amount, end] of [
    [0, from],
    [1, to],
  ] as const)
    expect(morph(from, to, amount)).toEqual({ design: end.design, shape: end.shape, size: end.size });
  for (const amount of [0.35, 0.65]) {
    const between = bodyRecipeSchema.parse({ ...from, ...morph(from, to, amount) });
    expect(flawsOf((await bodyOf(between)).surface())).toEqual([]);
  }
  // The ends are no special case: the blend comes up to them.
  const [almost, end] = await Promise.all([{ ...to, ...morph(from, to, 1 - 1e-6) }, to].map(bodyOf));
  expect(largestGap(almost.surface().positions, end.surface().positions)).toBeLessThan(1e-4);
  const [barely, start] = await Promise.all([{ ...from, ...morph(from, to, 1e-6) }, from].map(bodyOf));
  // A limb that only the other end has is a bud here, so the nets differ and the volumes are compared.
  expect(enclosedVolume(barely.surface()) / enclosedVolume(start.surface())).toBeCloseTo(1, 2);
});

test('a fit meets the tapes of a figure that is like no preset', async () => {
  const figure = {
    ...defaultRecipe(),
    shape: { sex: 0.7, age: 60 },
    size: { stature: 1.58, waist: 1.02, hip: 1.05 },
  };
  const fractions: number[] = [];
  const start = likeliestDesign(template, figure);
  const { design, rootMeanSquare } = fitDesign(template, figureOf(template, figure), start, (fraction) =>
    fractions.push(fraction),
  );
  const { tapes } = await bodyOf({ ...female, shape: figure.shape, size: figure.size, design });
  for (const [name, asked] of Object.entries(figure.size))
    expect(Math.abs(tapes![name].value - asked), name).toBeLessThan(0.012);
  expect(rootMeanSquare).toBeLessThan(0.003);
  expect(fractions.length).toBeGreaterThan(3);
});

test('any run of edits leaves a design that can be saved, with a closed and finite skin', async () => {
  const number = (least: number, most: number) =>
    fc.integer({ min: least * 10, max: most * 10 }).map((tenths) => tenths / 10);
  const step = fc.record({
    kind: fc.nat(11),
    a: fc.nat(),
    b: fc.nat(),
    mirror: fc.boolean(),
    place: fc.tuple(number(-0.5, 0.5), number(0, 1.5), number(-0.5, 0.5)),
  });
  const apply = (design, { kind, a, b, mirror, place }) => {
    const [joint, other] = [a, b].map((index) => design.joints.at(-1 - (index % design.joints.length)).id);
    const metaball = design.metaballs[a % design.metaballs.length]?.id ?? 'none';
    return (
      [
        () => skeleton.moveJoint(design, joint, place, { carry: b % 2 === 0, mirror }),
        () => skeleton.reparentJoint(design, joint, other, mirror),
        () => skeleton.mirrorJoint(design, joint).design,
        () => skeleton.removeJoint(design, joint, mirror),
        () => skeleton.changeJoint(design, joint, { group: byId(design.joints, other).group }, mirror),
        () => flesh.duplicateMetaball(design, metaball, mirror).design,
        () => flesh.mirrorMetaball(design, metaball).design,
        () => flesh.attachMetaball(design, metaball, other, mirror),
        () => flesh.changeMetaball(design, metaball, { radii: place, weight: (b % 5) - 2 }, mirror),
      ][kind] ?? (() => skeleton.addJoint(design, joint, place, mirror).design)
    );
  };
  const run = (start, numRuns: number) =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), async (steps) => {
        let design = start;
        for (const each of steps) {
          try {
            design = apply(design, each)();
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
          }
          designSchema.parse(design);
        }
        const pose = Object.fromEntries(design.joints.map(({ id }) => [id, [0.4, 0, 0.3]]));
        expect(flawsOf((await bodyOf(creature(design))).surface(pose))).toEqual([]);
      }),
      {
        seed: Number(process.env.SEED ?? 5),
        numRuns: numRuns * Number(process.env.RUNS ?? 1),
        endOnFailure: true,
      },
    );
  await run(skeleton.lonelyDesign(), 20);
  await run(female.design, 4);
});
