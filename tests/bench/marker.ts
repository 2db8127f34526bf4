import { augmentedSettingsSchema } from '../../src-core/augmented/settings';
import { Tracker } from '../../src-core/augmented/tracker';
import { photograph, poseError, variedShots } from '../support/footage';

const sets = {
  table: variedShots(60, 0.35, 1),
  floor: variedShots(24, 1, 2.5, { width: 1280, height: 720 }),
};

/** Each picture is tracked by itself, unsmoothed, with the lens known. The errors are the worst, in percent and degrees. */
export async function marker() {
  const optics = augmentedSettingsSchema.parse({ estimateField: false });
  const figures: Record<string, number> = {};
  for (const [name, shots] of Object.entries(sets)) {
    const results = shots.map((shot) => {
      const [tracker, picture] = [new Tracker(), photograph(shot)];
      const timed = (time: number) => {
        const before = process.cpuUsage();
        return { ...tracker.track(picture, time, optics), took: process.cpuUsage(before).user / 1000 };
      };
      const [found, followed] = [timed(0), timed(0.03)];
      return { error: found.pose && poseError(shot, found.pose), search: found.took, follow: followed.took };
    });
    const errors = results.flatMap(({ error }) => error ?? []);
    const median = (key: 'search' | 'follow') =>
      results.map((each) => each[key]).sort((a, b) => a - b)[shots.length >> 1];
    figures[`${name}Missed`] = shots.length - errors.length;
    figures[`${name}PositionPercent`] = 100 * Math.max(...errors.map(({ position }) => position));
    figures[`${name}RotationDegrees`] = Math.max(...errors.map(({ rotation }) => rotation));
    figures[`${name}SearchMs`] = median('search');
    figures[`${name}FollowMs`] = median('follow');
  }
  return figures;
}
