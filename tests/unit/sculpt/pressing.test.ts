import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { quadSphere } from '../../../src-core/modelling/primitives';
import { PressedStroke, pressOf } from '../../../src-core/sculpt/pressing';
import { regionOf } from '../../../src-core/sculpt/region';
import { strokeSettings } from '../../../src-core/sculpt/settings';
import { Stroke } from '../../../src-core/sculpt/stroke';
import { StylusStroke } from '../../../src-core/sculpt/stylus-stroke';
import { nearestSpot } from '../../../src-core/sculpt/target';
import { Rig } from '../../support/haptics';
import { workbench } from '../../support/sculpting';

const [YIELD, LIMIT] = [1, 3];

/** The real servo on a ball whose front is at the origin, with a hand that keeps up a steady force. Gives the dent. */
function press(newtons, seconds, frame = 0.016) {
  const { target } = workbench(quadSphere(0.05, 16), { position: [0, 0, -0.1], scale: 2 });
  const region = () => regionOf(target, [0, 0, 0], 0.06);
  const stroke = new PressedStroke(
    new StylusStroke(new Stroke(target, strokeSettings('draw', 0.03, { invert: true }))),
  );
  const rig = new Rig({ mesh: region(), friction: 0.3 }).ready();
  const lean = () => (rig.hand.position.z += 4e-5 * (rig.force.z - newtons));
  rig.run(1, lean);
  for (let time = 0; time < seconds; time += frame) {
    stroke.follow(pressOf(rig.state, YIELD, LIMIT));
    rig.mesh = region();
    rig.run(frame, lean);
  }
  expect(rig.state.contacts.solids.touching).toBe(true);
  const dent = -nearestSpot(target, rig.hand.position.clone().setZ(-0.001), 0.1).position.z;
  return {
    dent: Math.max(dent, -rig.state.contacts.solids.point[2]),
    felt: rig.force.angleTo(new Vector3(0, 0, 1)),
  };
}

test('a light touch only feels; pressing harder or longer sinks in further, and the stylus rides the surface down', () => {
  expect(press(0.8, 1).dent).toBeLessThan(2e-5);
  const [firm, hard, long] = [press(1.5, 1), press(2.5, 1), press(2.5, 2)];
  expect(firm.dent).toBeGreaterThan(0.0005);
  expect(hard.dent).toBeGreaterThan(2 * firm.dent);
  expect(long.dent).toBeGreaterThan(1.5 * hard.dent);
  expect(long.felt).toBeLessThan(0.35);
});

test('how far it sinks does not depend on the frame rate', () => {
  expect(press(2, 2, 0.064).dent / press(2, 2).dent).toBeCloseTo(1, 0.7);
});
