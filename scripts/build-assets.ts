import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';

mkdirSync('.generated/assets', { recursive: true });
// Each step skips its work when its output is up to date.
for (const step of ['assets/template/build.ts', 'scripts/build-kernels.ts'].filter(existsSync)) {
  execFileSync(process.execPath, ['--import', 'tsx', step], { stdio: 'inherit' });
}
