import { buildBody } from '../../src-core/body/build-body';
import { capturedOf } from '../../src-core/motion/capture/captured';
import { retarget } from '../../src-core/motion/capture/retarget';
import { createCapture } from '../../src-core/motion/capture/survey';
import { Rig } from '../../src-core/motion/rig';
import { walkClip } from '../support/clips';
import { movers } from '../support/rigs';
import { cpuTime, median } from './timing';

const SECONDS = 20;

/** Clock time to fit a short woman's walk to a heavy man, which needs every correction. Nothing of a body is cached. */
export async function motion(platform) {
  const [source, body] = [
    new Rig(await buildBody(movers.short, platform)),
    await buildBody(movers.heavy, platform),
  ];
  const [short, long] = [SECONDS, 10 * SECONDS].map((seconds) =>
    createCapture(capturedOf(source, walkClip(source, seconds))),
  );
  const timed = (capture) => {
    const started = performance.now();
    const cpu = cpuTime(() => retarget(new Rig(body), capture, 'Walk')) / 1000;
    return { clock: (performance.now() - started) / 1000, cpu };
  };
  // Short runs on both sides of the long one, since the machine's load drifts.
  const [first, ...runs] = [short, short, short, long, short, short, short].map(timed);
  const [longRun] = runs.splice(2, 1);
  const retargetSeconds = median(runs.map(({ clock }) => clock));
  return {
    clipSeconds: SECONDS,
    retargetSeconds,
    longClipSeconds: 10 * SECONDS,
    longRetargetSeconds: longRun.clock,
    ratio: longRun.clock / retargetSeconds,
    firstRetargetSeconds: first.clock,
    cpuSeconds: median(runs.map(({ cpu }) => cpu)),
    longCpuSeconds: longRun.cpu,
  };
}
