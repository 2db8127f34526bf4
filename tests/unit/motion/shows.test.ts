import { expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createScene } from '../../../src-core/document/scene';
import { wrapAngle } from '../../../src-core/geometry/wrap-angle';
import { clipDuration, sampleClip } from '../../../src-core/motion/clip';
import { addStrip, createStrip } from '../../../src-core/motion/commands';
import { createGesture } from '../../../src-core/motion/gestures/schema';
import { animationsOf } from '../../../src-core/motion/playhead';
import { footingOf } from '../../../src-core/motion/posture';
import { Rig } from '../../../src-core/motion/rig';
import { setShow, showOf } from '../../../src-core/motion/shows';
import { testPlatform } from '../../support/platform';

const scene = createScene([{ id: 'figure', name: 'Figure', body: defaultRecipe(), pose: {}, garments: [] }]);

test('a show replaces the last one, and leaves the figure’s own motion alone', () => {
  const own = addStrip('figure', 'Body', createStrip('Idle', createGesture('idle'))).apply(scene);
  const dancing = setShow('figure', 'dance').apply(setShow('figure', 'walk').apply(own));
  expect([scene, own, dancing].map((each) => showOf(each, 'figure'))).toEqual(['stand', undefined, 'dance']);
  expect(dancing.timeline.tracks).toHaveLength(2);
  expect(setShow('figure', 'stand').apply(dancing).timeline.tracks).toEqual(own.timeline.tracks);
});

test('the turn goes all the way round', async () => {
  const { clip } = (await animationsOf(setShow('figure', 'turn').apply(scene), testPlatform)).get('figure');
  const rig = new Rig(await buildBody(defaultRecipe(), testPlatform));
  const headingAt = (step) => footingOf(rig, sampleClip(clip, (step / 60) * clipDuration(clip))).heading;
  let turned = 0;
  for (let step = 0; step < 60; step++) turned += wrapAngle(headingAt(step + 1) - headingAt(step));
  expect(turned).toBeCloseTo(2 * Math.PI, 1);
});
