import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LatheGeometry, Matrix4, PlaneGeometry, Vector2 } from 'three';
import { describe, expect, test } from 'vitest';
import { readMesh } from '../../../src-core/formats/mesh-file';
import { fromTriangles } from '../../../src-core/geometry/polygon-mesh';
import { triangulate } from '../../../src-core/geometry/triangulate-polygons';
import { findFaults } from '../../../src-core/modelling/diagnosis';
import { voxelRemesh } from '../../../src-core/modelling/remesh';
import { sampleClip } from '../../../src-core/motion/clip';
import { poseOf } from '../../../src-core/motion/posture';
import { Rig } from '../../../src-core/motion/rig';
import { straightWalk } from '../../../src-core/motion/walking/schema';
import { FineSkin } from '../../../src-core/scan/detail';
import { importScan } from '../../../src-core/scan/import-scan';
import { poseScan, scanBody, shapeScan } from '../../../src-core/scan/scan-body';
import { galatea, scratchFolder } from '../../support/cli';
import { bodyOf, girthByWidths } from '../../support/figures';
import { animated } from '../../support/motion';
import { garmentSamples } from '../../support/pattern-files';
import { movers } from '../../support/rigs';
import { asFile, hasBodySamples, joined, jointErrors, movedBy, oppositeWeight } from '../../support/scans';
import { readSample, spoiled, standingWith, widestStretch } from '../../support/scans';

/** Rigs a mesh and walks it. Its skin must be closed, no edge may be torn long, and each side must keep to itself. */
async function walked(mesh, format = 'ply') {
  const { recipe, changes } = await importScan(await asFile(mesh, format), `scan.${format}`);
  const [shape, fine] = [shapeScan(recipe), new FineSkin(recipe)];
  const { clip } = animated(new Rig(scanBody(shape)), [straightWalk(1.3, 3)]);
  expect(findFaults(fromTriangles(fine.mesh)).borderEdges).toHaveLength(0);
  expect(oppositeWeight(fine.mesh.positions, fine.weights(shape.binding))).toBe(0);
  for (let time = 1; time < 2.1; time += 0.15) {
    const posed = fine.moved(poseScan(shape, poseOf(clip.joints, sampleClip(clip, time))).matrices);
    expect(widestStretch(fine.mesh, posed)).toBeLessThan(0.06);
  }
  return { recipe, changes: changes.join(), tapes: shape.tapes, skin: fine.mesh };
}

const listed = {
  'smpl_woman.obj': { hip: [0.85, 1.034], waist: [1.04, 0.826], chest: [1.19, 0.96] },
  'smplx_neutral.obj': { hip: [0.88, 1.044], waist: [1.08, 0.872], chest: [1.24, 0.996] },
};

describe.skipIf(!hasBodySamples)('with the samples in ../shared', () => {
  const cases = Object.keys(listed).flatMap((name) => [
    [name, 0, 'obj'],
    [name, 0.0005, 'stl'],
    [name, 0.001, 'ply'],
    [name, 0.002, 'glb'],
  ]);
  test.each(cases)(
    '%s with %f m of noise, as %s, gives its girths and walks',
    async (name, noise, format) => {
      const mesh = await readSample(name);
      const { tapes, skin } = await walked(
        noise ? spoiled(mesh, { noise, seed: noise * 2000 }) : mesh,
        format,
      );
      const errors = Object.entries(listed[name]).flatMap(([tape, [height, girth]]) => [
        girthByWidths(skin, height) - girth,
        tapes[tape].value - girth,
      ]);
      console.info(
        name,
        noise,
        'at each height and by its tape, mm:',
        ...errors.map((error) => (1000 * error).toFixed(1)),
      );
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.01);
    },
  );

  test.each(['garmentcode/mean_all.obj', 'legacy-2021/f_smpl_template.obj'])('%s walks', async (name) => {
    await walked(await readMesh(readFileSync(join(garmentSamples, name)), name));
  });
});

test.each([
  ['short', 45],
  ['tall', 90],
  ['heavy', 60],
  ['average', 12],
])('the %s template with its arms at %i° has its joints found', async (name, arms) => {
  const body = await bodyOf(movers[name]);
  const pose = standingWith(body, arms);
  const { recipe } = await walked(body.surface(pose));
  const errors = jointErrors(recipe, body, pose);
  console.info(
    name,
    'joints, mm:',
    errors.map(([joint, error]) => `${joint} ${Math.round(1000 * error)}`).join(),
  );
  for (const [joint, error] of errors) expect(error, joint).toBeLessThan(0.05);
});

test.each([
  ['average', 6, 6],
  ['heavy', 22, 5],
])('the %s template with its limbs grown together is parted', async (name, arms, legs) => {
  const body = await bodyOf(movers[name]);
  const fused = voxelRemesh(fromTriangles(body.surface(standingWith(body, arms, legs))), 0.007);
  const { changes } = await walked({ ...fused, triangles: triangulate(fused).triangles });
  expect(changes).toContain('parted');
});

const radius = (height) => Array.from({ length: 24 }, (_, ring) => new Vector2(0.02 * ring, height));

test.each([
  ['a turntable', new LatheGeometry([...radius(-0.08), ...radius(0).reverse()], 96)],
  ['a floor', new PlaneGeometry(2.4, 2, 60, 50).rotateX(-Math.PI / 2)],
])('a leaning scan is taken off %s', async (_, stand) => {
  const body = await bodyOf(movers.average);
  const scene = joined(body.surface(), {
    positions: stand.attributes.position.array,
    triangles: Uint32Array.from(stand.index.array),
  });
  const { tapes, changes } = await walked(
    movedBy(spoiled(scene, { least: 100_000, holes: 0 }), new Matrix4().makeRotationY(0.6)),
  );
  expect(changes).toContain('taken off its floor');
  for (const name of ['stature', 'hip'])
    expect(Math.abs(tapes[name].value - body.tapes[name].value), name).toBeLessThan(0.01);
});

test('the command line rigs, walks and dresses a scan', async () => {
  const [home, body] = [scratchFolder(), await bodyOf(movers.average)];
  writeFileSync(
    join(home, 'scan.ply'),
    await asFile(spoiled(body.surface(standingWith(body, 90)), { least: 100_000 })),
  );
  const run = async (line) => {
    const { code, stdout, stderr } = await galatea([...line.split(' '), '--json'], home);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const { tapes, joints } = await run('body --scan scan.ply -o scan.galatea -o scan.obj');
  expect(Math.abs(tapes.hip.value - body.tapes.hip.value)).toBeLessThan(0.01);
  expect(joints.leftHand[0]).toBeGreaterThan(0.6);
  expect((await run('inspect scan.obj')).triangles).toBeGreaterThan(90_000);
  await run('convert scan.obj plain.galatea');
  for (const given of ['scan.ply', 'scan.galatea', 'plain.galatea'])
    expect(
      (await run(`animate --walk 1.2 --seconds 3 --body ${given} -o walk.bvh`)).distance,
    ).toBeGreaterThan(2);
  await run('drape t-shirt --body scan.galatea -o dressed.galatea');
  await run('animate --walk 1.2 --seconds 2 --body dressed.galatea -o walk.glb');
  expect((await run('inspect walk.glb')).triangles).toBeGreaterThan(90_000);
});
