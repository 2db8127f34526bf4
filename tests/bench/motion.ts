import { buildBody } from '../../src-core/body/build-body';
import { capturedOf } from '../../src-core/motion/capture/captured';
import { retarget } from '../../src-core/motion/capture/retarget';
import { createCapture } from '../../src-core/motion/capture/survey';
import { Rig } from '../../src-core/motion/rig';
import { walkClip } from '../support/clips';
import { movers } from '../support/rigs';
import { median } from './timing';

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
    retarget(new Rig(body), capture, 'Walk');
    return (performance.now() - started) / 1000;
  };
  const firstRetargetSeconds = timed(short);
  const before = [timed(short), timed(short)];
  const longRetargetSeconds = timed(long);
  const retargetSeconds = median([...before, timed(short), timed(short), timed(short)]);
  return {
    clipSeconds: SECONDS,
    retargetSeconds,
    longClipSeconds: 10 * SECONDS,
    longRetargetSeconds,
    ratio: longRetargetSeconds / retargetSeconds,
    firstRetargetSeconds,
  };
}
