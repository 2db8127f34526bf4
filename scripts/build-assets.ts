import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';

mkdirSync('.generated/assets', { recursive: true });
// Each step skips its work when its output is up to date.
for (const step of [
  'assets/template/build.ts',
  'scripts/build-kernels.ts',
  'scripts/build-starting-scene.ts',
]) {
  execFileSync(process.execPath, ['--import', 'tsx', step], { stdio: 'inherit' });
}
