import { expect, test } from 'vitest';
import { createDatabase } from '../../../src-core/hair/database';
import { mirroredStyle } from '../../../src-core/hair/edits';
import { groomSchema } from '../../../src-core/hair/groom';
import { libraryGroom } from '../../../src-core/hair/styles';

const clippedAside = (clips: number) => ({
  ...libraryGroom('bob'),
  ties: Array.from({ length: clips }, () => ({
    position: [1, 0.5, 0] as [number, number, number],
    wound: true,
  })),
  database: createDatabase((polygon) => ({ density: 100, tie: 1 + (polygon % clips) })),
});

test('mirroring doubles the clips, but never to more than a project can hold', () => {
  const groom = clippedAside(15);
  expect(groomSchema.parse({ ...groom, ...mirroredStyle(groom, 1) }).ties).toHaveLength(30);
  expect(() => mirroredStyle(clippedAside(16), 1)).toThrow(/32 bands and clips.*at most 31/);
});
