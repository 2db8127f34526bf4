import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { encodePack, decodePack } from '../../src-core/body/template/pack-file';
import type { ShapePack } from '../../src-core/body/template/pack';

const [packFile, stampFile] = ['.generated/assets/template/face.pack', '.generated/face.stamp'];

const hash = createHash('sha256');
for (const input of [
  '.generated/template.stamp',
  ...readdirSync('assets/face').flatMap((file) => (file.endsWith('.ts') ? `assets/face/${file}` : [])),
  ...['actions', 'fitting', 'head', 'lattice'].map((name) => `src-core/face/${name}.ts`),
])
  hash.update(readFileSync(input));
const stamp = hash.digest('hex');

if (!existsSync(packFile) || !existsSync(stampFile) || readFileSync(stampFile, 'utf8') !== stamp) {
  console.error("Setting up the template's face");
  const { buildFacePack } = await import('./set-up');
  const shape = decodePack<ShapePack>(readFileSync('.generated/assets/template/shape.pack'));
  writeFileSync(packFile, encodePack(buildFacePack(shape)));
  writeFileSync(stampFile, stamp);
}
