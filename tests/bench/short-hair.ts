import { buildBody } from '../../src-core/body/build-body';
import { defaultRecipe } from '../../src-core/body/recipe';
import type { Vector } from '../../src-core/geometry/mesh';
import { fitScalp } from '../../src-core/hair/scalp';
import { cardMeshOf, locksOf } from '../../src-core/hair/short/card-mesh';
import { Dryer, KEY_INTERVAL } from '../../src-core/hair/short/dryer';
import { createShortHair, stripsOf } from '../../src-core/hair/short/short-styles';
import type { Platform } from '../../src-core/platform';
import { cpuTime, median } from './timing';

const FRAME = 1 / 60;
const [WARM_KEYS, KEYS] = [30, 150];

/** The dryer goes round the head. Frames that solve a key shape are the slow ones, and it is those that are timed. */
export async function shortHair(platform: Platform) {
  const scalp = fitScalp((await buildBody(defaultRecipe(), platform)).surface());
  const hair = { ...createShortHair(), source: { ...stripsOf('Crop'), triangles: 17_100 } };
  const mesh = cardMeshOf(hair, locksOf(hair, scalp), scalp);
  const dryer = new Dryer(mesh);
  const times = Array.from({ length: WARM_KEYS + KEYS }, (_, key) => {
    const axis: Vector = [0.8 * Math.sin(key / 10), -0.6, 0.8 * Math.cos(key / 10)];
    const apex = scalp.centre.map((part, index) => part - 0.26 * axis[index]) as Vector;
    const frames = Array.from({ length: Math.round(KEY_INTERVAL / FRAME) }, () =>
      cpuTime(() => dryer.step(FRAME, { apex, axis, angle: 0.3, speed: 9 })),
    );
    return Math.max(...frames);
  });
  return { shortHairTriangles: mesh.triangles.length / 3, shortHairMs: median(times.slice(WARM_KEYS)) };
}
