import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readStrandFile } from '../../src-core/formats/hair/strand-file';
import { evenStarts, type Strands } from '../../src-core/hair/strands';
import { repository } from './platform';

export const hairSamples = join(repository, '../shared/samples/hair');
export const hasHairSamples = existsSync(hairSamples);
export const readSample = (name: string) => readStrandFile(readFileSync(join(hairSamples, name)), name);

/** Hair on the top and back of a ball 18 cm across, which leaves it backwards and then hangs. */
export function wig(count = 3000, length = 0.12): Strands {
  const lines = [];
  for (let index = 0; lines.length < count; index++) {
    const [y, round] = [1 - 1.6 * ((index * 0.7548777) % 1), 2 * Math.PI * ((index * 0.5698403) % 1)];
    const normal = [Math.sqrt(1 - y * y) * Math.sin(round), y, Math.sqrt(1 - y * y) * Math.cos(round)];
    if (y < 0.1 + 0.7 * normal[2]) continue;
    const point = normal.map((part, axis) => 0.09 * part + (axis === 1 ? 1.5 : 0));
    lines.push(
      Array.from({ length: 8 }, (_, step) => {
        const way = [0.4 * normal[0], normal[1] - 0.3 * step, 0.4 * normal[2] - 0.6];
        if (step) way.forEach((part, axis) => (point[axis] += (part * length) / 7 / Math.hypot(...way)));
        return [...point];
      }),
    );
  }
  return { starts: evenStarts(count, 8), positions: Float32Array.from(lines.flat(2)) };
}
