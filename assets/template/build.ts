import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measureSlopes } from '../../src-core/body/sizing/slopes';
import { encodePack } from '../../src-core/body/template/pack-file';
import { buildLookPack, carriersOf, readProxies } from './look';
import { buildShapePack } from './shape';
import { readHuman, readSource } from './source';

const project = fileURLToPath(new URL('../..', import.meta.url));
const folder = join(project, '.generated/assets/template');
const stampFile = join(project, '.generated/template.stamp');

/** A digest of everything that decides what the packs hold. */
function stamp(): string {
  const inputs = [
    ...readdirSync(join(project, 'assets/template')).map((file) => `assets/template/${file}`),
    'src-core/body/parameters.ts',
    'src-core/body/sizing/controls.ts',
    'src-core/body/sizing/slopes.ts',
    'src-core/body/tapes.ts',
    'src-core/body/template/measure.ts',
    'src-core/body/template/look-pack.ts',
    'src-core/body/template/morph.ts',
    'src-core/body/template/pack.ts',
    'src-core/body/template/pack-file.ts',
    'src-core/geometry/subdivision.ts',
  ];
  const hash = createHash('sha256').update(readSource('package.json'));
  for (const input of inputs) hash.update(readFileSync(join(project, input)));
  return hash.digest('hex');
}

const current = stamp();
if (!existsSync(folder) || !existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== current) {
  console.error('Building the template human');
  const human = readHuman();
  const proxies = readProxies();
  const shape = buildShapePack(human, carriersOf(proxies));
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'shape.pack'),
    encodePack({ ...shape, sizing: [0, 1].map((sex) => measureSlopes(shape, { sex })) }),
  );
  writeFileSync(join(folder, 'look.pack'), encodePack(buildLookPack(human, shape, proxies)));
  writeFileSync(stampFile, current);
}
