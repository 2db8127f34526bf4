/**
 * Has an independent check judge the foot skate of generated walks and of a captured one, on a short and a tall body.
 * `npm run verify` runs it; alone, it is `npm run verify -- motion`.
 */
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { join } from 'node:path';

const BODIES = { short: ['female', '150cm'], tall: ['male', '195cm'] };
const SPEEDS = ['0.6', '1.3', '1.9'];

export const galatea = (...args: string[]): SpawnSyncReturns<string> =>
  spawnSync(process.execPath, ['out/main/cli.js', ...args], { encoding: 'utf8' });

/** Whether all pass. Its files go into `folder`. */
export function walksPass(python: string, shared: string, folder: string): boolean {
  const walks = [
    ...SPEEDS.map((speed) => ({
      name: `walk-${speed}`,
      source: ['--walk', speed],
      check: ['--speed', speed],
    })),
    { name: 'cmu-walk', source: ['--motion', join(shared, 'samples/motion/cmu_12_01_walk.bvh')], check: [] },
  ];
  const results = Object.entries(BODIES).flatMap(([figure, [sex, stature]]) => {
    const body = join(folder, `${figure}.galatea`);
    galatea('body', '--sex', sex, '--set', `stature=${stature}`, '-o', body);
    return walks.map(({ name, source, check }) => {
      const output = join(folder, `${name}-${figure}.bvh`);
      const made = galatea('animate', ...source, '--body', body, '-o', output);
      const { status, stdout, stderr } =
        made.status === 0
          ? spawnSync(python, ['-B', join(shared, 'checks/footskate.py'), output, ...check], {
              encoding: 'utf8',
            })
          : made;
      console.log(`${status === 0 ? 'pass' : 'FAIL'} ${name}-${figure}: ${(stdout || stderr).trim()}`);
      return status === 0;
    });
  });
  return results.every(Boolean);
}
