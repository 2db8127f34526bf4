import { WebIO, type Animation } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { poseJoints } from '../../../src-core/body/pose';
import { createProp } from '../../../src-core/document/prop';
import { startingScene } from '../../../src-core/dressing/starting-scene';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { exportScene } from '../../../src-core/formats/export-scene';
import { writeGlb } from '../../../src-core/formats/glb-writer';
import { frameCount } from '../../../src-core/motion/clip';
import { animationsOf, poseAt, sceneAt } from '../../../src-core/motion/playhead';
import { bodyOf } from '../../support/figures';
import { testPlatform } from '../../support/platform';
import { withKeys } from '../../support/timelines';

const start = await startingScene(testPlatform);
const talker = { ...start.characters[0], grooms: [], face: { script: 'head nod' } };
const scene = withKeys({ ...start, characters: [talker] }, [
  ['rootShift', 2, 3],
  ['leftUpperArm', 0, 1.2],
  ['head', 2, 0.5],
]);
const animations = await animationsOf(scene, testPlatform);
const played = animations.get(talker.id)!;

/** Puts each node where its channel has it at a frame, as a viewer does. */
function show(animation: Animation, frame: number) {
  for (const channel of animation.listChannels()) {
    const [node, output] = [channel.getTargetNode()!, channel.getSampler()!.getOutput()!];
    const value = output.getElement(Math.min(frame, output.getCount() - 1), []);
    if (channel.getTargetPath() === 'rotation') node.setRotation(value as never);
    if (channel.getTargetPath() === 'translation') node.setTranslation(value as never);
  }
}

async function opened(bytes: Uint8Array) {
  const { issues } = await validateBytes(bytes, { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }: { severity: number }) => severity < 2)).toEqual([]);
  const root = (await new WebIO().readBinary(bytes)).getRoot();
  return { root, node: (name: string) => root.listNodes().find((each) => each.getName() === name)! };
}

test('a GLB holds the timeline and the script as one valid animation, wherever the playhead is', async () => {
  const { root, node } = await opened(
    await exportScene(sceneAt(scene, animations, 0.8), 'glb', testPlatform),
  );
  const [animation, ...others] = root.listAnimations();
  expect(others).toEqual([]);
  expect(animation.listChannels().some((channel) => channel.getTargetPath() === 'weights')).toBe(true);
  show(animation, 30);
  const { joints } = (await bodyOf(talker.body)).skeleton!;
  const wanted = poseJoints(joints, poseAt(played, 0.5));
  for (const name of ['hips', 'leftHand', 'rightToes', 'head']) {
    const { position } = wanted[joints.findIndex((joint) => joint.name === name)];
    expect(position.distanceTo(new Vector3(...node(name).getWorldTranslation()))).toBeLessThan(1e-4);
  }
  const garments = root.listNodes().filter((each) => each.getName().startsWith('garment_'));
  expect(garments.map((each) => each.getSkin())).toEqual(talker.garments.map(() => node('body').getSkin()));
});

test('a carried prop moves in it', async () => {
  const ball = createProp('Ball', { kind: 'sphere', radius: 0.1 }, [1, 0.1, 0]);
  const places = Array.from({ length: frameCount(played.clip) }, (_, frame) => [
    1,
    frame / 10,
    0,
    0,
    0,
    0,
    1,
  ]);
  const carrying = new Map([
    [talker.id, { ...played, props: { [ball.id]: Float32Array.from(places.flat()) } }],
  ]);
  const bare = { ...scene, characters: [{ ...talker, garments: [], face: undefined }], props: [ball] };
  const { root, node } = await opened(await writeGlb(exhibitsOf(bare), [[]], carrying, testPlatform));
  show(root.listAnimations()[0], 20);
  expect(node('prop_Ball').getWorldTranslation()).toEqual([1, 2, 0]);
  expect(sceneAt(bare, carrying, 0.5).props[0]).toMatchObject({
    position: ball.position,
    carried: { position: [1, 3, 0] },
  });
});
