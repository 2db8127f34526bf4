import { faceOf } from '../support/faces';
import { cpuTime, median } from './timing';

const FRAMES = 50;

/** CPU time from intensities to all the positions and normals that are drawn, with every action active. */
export async function face(platform) {
  const { rig, show } = await faceOf(platform);
  const frames = Array.from({ length: FRAMES }, (_, frame) =>
    Object.fromEntries(rig.setUp.actions.map(({ name }, k) => [name, 0.5 + 0.4 * Math.sin(frame + k)])),
  );
  const firstFrameMs = cpuTime(() => show(frames[0]));
  const each = (work) =>
    median(Array.from({ length: 15 }, () => cpuTime(() => frames.forEach(work)) / FRAMES));
  const times = [...frames, ...frames, ...frames].map((intensities) => {
    const started = performance.now();
    show(intensities);
    return performance.now() - started;
  });
  return {
    actions: rig.setUp.actions.length,
    frameMs: each(show),
    rigMs: each((intensities) => rig.deform(intensities)),
    fastestFrameMs: Math.min(...times),
    firstFrameMs,
  };
}
