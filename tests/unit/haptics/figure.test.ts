import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { buildBody } from '../../../src-core/body/build-body';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { Surface } from '../../../src-core/geometry/surface';
import { Rig } from '../../support/haptics';
import { testPlatform } from '../../support/platform';

const mesh = (await buildBody(defaultRecipe(), testPlatform)).surface();
const surface = new Surface(mesh);
const head = Math.max(...mesh.positions.filter((_, index) => index % 3 === 1)) - 0.13;

test.each([1, 6.5])(
  'at a scale of %s, a quick poke anywhere on the face is stopped, with a force that pushes back',
  (scale) => {
    const across = fc.integer({ min: -35, max: 35 }).map((mm) => mm / 1000);
    const places = fc.sample(fc.tuple(across, across), { seed: 2, numRuns: 25 });
    const rig = new Rig({ mesh, friction: 0.45, start: [0, 0, 0.25 / scale] });
    Object.assign(rig.steering, { centre: [0, head, 0], viewRadius: 0.15 * scale });
    rig.ready();
    const missed = places.filter(([x, y]) => {
      const skin = 0.25 - surface.hit(new Vector3(x, head + 1.5 * y, 0.25), new Vector3(0, 0, -1));
      const to = (z, seconds) => rig.moveTo([x / scale, (1.5 * y) / scale, z], seconds);
      to(0.25 / scale, 0.15);
      to(skin / scale + 0.02, 0.15);
      const { force } = to(skin / scale - 0.007, 0.08).run(0.1);
      const stopped = force.z > 0.2 && !surface.contains(new Vector3(...rig.state.contacts.solids.proxy));
      to(0.25 / scale, 0.15);
      return !stopped;
    });
    expect(missed).toEqual([]);
  },
);
