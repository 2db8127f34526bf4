import { Matrix4 } from 'three';
import { createDatabase, recordAt } from '../../src-core/hair/database';
import { growStrands } from '../../src-core/hair/grow';
import { hairLightsFrom } from '../../src-core/hair/lighting';
import { paintHair, shareFor } from '../../src-core/hair/painting/paint';
import { strandCount } from '../../src-core/hair/strands';
import { libraryGroom } from '../../src-core/hair/styles';
import { sitter } from '../support/salon';
import { shortHair } from './short-hair';
import { cpuTime, median } from './timing';

function timed(rounds: number, work: () => unknown) {
  const times = Array.from({ length: rounds }, () => {
    const started = performance.now();
    return { cpu: cpuTime(work), wall: performance.now() - started };
  });
  return { wall: median(times.map(({ wall }) => wall)), cpu: median(times.map(({ cpu }) => cpu)) };
}

/** The long, straight style on one thread. Frames are timed during a shake of the head, when no guide sleeps. */
export async function hair(platform) {
  const figure = await sitter(undefined, platform);
  const whole = libraryGroom('long-straight');
  // The same hairs on half as many guides: every other polygon, twice as dense.
  const database = createDatabase((polygon) => {
    const record = recordAt(whole.database, polygon);
    return { ...record, density: (polygon + Math.floor(polygon / 24)) % 2 ? 0 : 2 * record.density };
  });
  const salons = [await figure.open({ ...whole, database }), await figure.open(whole)];
  const [half, all] = salons.map((salon) => {
    salon.settle();
    salon.shake();
    return timed(88, () => salon.step());
  });
  salons[1].settle();
  const lying = salons[1].lying();
  const grow = timed(7, () => growStrands(salons[1].lying()));
  const viewpoint = {
    view: new Matrix4().makeTranslation(0, 0.15 - figure.centre.y, -1).toArray(),
    projection: new Matrix4().makeOrthographic(-0.3, 0.3, 0.3, -0.3, 0.1, 2).toArray(),
    width: 800,
    height: 800,
    lights: hairLightsFrom(0),
  };
  const shown = growStrands(lying, Infinity, shareFor(lying, viewpoint));
  return {
    guides: salons[0].guides.length,
    segments: salons[0].rods.segments,
    stepMs: half.wall,
    stepCpuMs: half.cpu,
    styleGuides: salons[1].guides.length,
    styleStepMs: all.wall,
    strands: strandCount(growStrands(lying)),
    growMs: grow.wall,
    growCpuMs: grow.cpu,
    paintMs: timed(3, () => paintHair([shown], [figure.skin], viewpoint)).wall,
    ...(await shortHair(platform)),
  };
}
