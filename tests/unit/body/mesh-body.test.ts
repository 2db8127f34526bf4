import { expect, test } from 'vitest';
import { tapeNames } from '../../../src-core/body/body';
import { meshBody } from '../../../src-core/body/mesh-body';
import { posePresets, presetPose } from '../../../src-core/body/pose-presets';
import { standMesh } from '../../../src-core/body/stand-mesh';
import { distance } from '../../../src-core/body/vectors';
import { bodyOf, figures } from '../../support/figures';
import { largestGap, solid } from '../../support/solids';

test.each(Object.entries(figures))(
  'the %s figure as a bare mesh is measured as the template is',
  async (_, recipe) => {
    const template = await bodyOf(recipe);
    const { tapes, landmarks } = meshBody(template.surface());
    const exact = ['stature', 'crotchHeight'];
    const near = ['chest', 'waist', 'hip', 'thigh', 'calf', 'ankle'];
    for (const name of tapeNames) {
      const allowed = exact.includes(name)
        ? 0.003
        : near.includes(name)
          ? 0.05
          : name === 'bustSpan'
            ? 0.2
            : 0.15;
      expect(Math.abs(tapes![name]!.value / template.tapes![name]!.value - 1), name).toBeLessThan(allowed);
    }
    for (const [name, place] of Object.entries(landmarks!)) {
      expect(distance(place!, template.landmarks![name]!), name).toBeLessThan(0.08);
    }
  },
);

test('arms are found in a T pose too', async () => {
  const template = await bodyOf(figures.average);
  const pose = presetPose(
    template.skeleton!.joints,
    posePresets.find(({ label }) => label === 'T pose')!,
  );
  const { tapes, landmarks } = meshBody(template.surface(pose));
  expect(landmarks!.rightHand![1]).toBeCloseTo(template.landmarks!.rightUpperArm![1], 1);
  expect(tapes!.chest!.value / template.tapes!.chest!.value).toBeCloseTo(1, 1);
});

test('a mesh stays in its own frame: its tapes keep their values, and their heights move with it', async () => {
  const mesh = (await bodyOf(figures.average)).surface();
  const moved = { ...mesh, positions: mesh.positions.map((value, i) => value + [0.5, -1.125, 0.25][i % 3]) };
  const [here, there] = [meshBody(mesh), meshBody(moved)];
  expect(there.surface().positions).toBe(moved.positions);
  for (const name of tapeNames) {
    expect(there.tapes![name]!.value, name).toBeCloseTo(here.tapes![name]!.value, 2);
    expect(there.tapes![name]!.height, name).toBeCloseTo(here.tapes![name]!.height - 1.125, 2);
  }
});

test('a pillar has a girth but no limbs', () => {
  const { tapes, landmarks } = meshBody(solid({ kind: 'box', size: [0.3, 1.7, 0.2] }));
  expect(tapes!.waist!.value).toBeCloseTo(1, 5);
  for (const name of ['armLength', 'crotchHeight', 'thigh', 'neck']) expect(tapes).not.toHaveProperty(name);
  expect(landmarks).toEqual({});
});

test('a body in centimetres, Z up and inside out is stood up; one that is right is not touched', async () => {
  const mesh = (await bodyOf(figures.small)).surface();
  expect(standMesh(mesh, 'a.obj')).toEqual({ mesh, changes: [] });
  const positions = mesh.positions.map((value, i, all) => 100 * [value, -all[i + 1], all[i - 1]][i % 3]);
  const stood = standMesh({ positions, triangles: mesh.triangles.toReversed() }, 'a.obj');
  expect(stood.changes).toHaveLength(3);
  expect(largestGap(stood.mesh.positions, mesh.positions)).toBeLessThan(1e-6);
  expect(largestGap(stood.mesh.triangles, mesh.triangles)).toBe(0);
  expect(() => standMesh(solid({ kind: 'sphere', radius: 0.1 }), 'ball.obj')).toThrow(
    /ball.obj: it is 0.2 units tall/,
  );
});
