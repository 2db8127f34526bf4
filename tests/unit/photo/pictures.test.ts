import { encode } from 'jpeg-js';
import { expect, test } from 'vitest';
import { blankTensor, runNetwork } from '../../../src-core/photo/network';
import { readUpright } from '../../../src-core/photo/pictures';

/** 32 by 16, and white in the first eight pixels of its first eight rows. */
function jpegWith(exif: number[]) {
  const data = new Uint8Array(32 * 16 * 4).map((_, i) => ((i >> 2) % 32 < 8 && i >> 7 < 8 ? 255 : 0));
  const file = encode({ width: 32, height: 16, data }, 100).data;
  const segment = [0xff, 0xe1, 0, exif.length + 8, ...Buffer.from('Exif\0\0'), ...exif];
  return Uint8Array.from([0xff, 0xd8, ...segment, ...file.subarray(2)]);
}
const bigEndian = (value: number) => [
  77,
  77,
  0,
  42,
  0,
  0,
  0,
  8,
  0,
  1,
  1,
  18,
  0,
  3,
  0,
  0,
  0,
  1,
  0,
  value,
  0,
  0,
];
const littleEndian = (value: number) => [
  73,
  73,
  42,
  0,
  8,
  0,
  0,
  0,
  1,
  0,
  18,
  1,
  3,
  0,
  1,
  0,
  0,
  0,
  value,
  0,
  0,
  0,
];

test.each([
  [1, 32, 'top left'],
  [2, 32, 'top right'],
  [3, 32, 'bottom right'],
  [4, 32, 'bottom left'],
  [5, 16, 'top left'],
  [6, 16, 'top right'],
  [7, 16, 'bottom right'],
  [8, 16, 'bottom left'],
])('EXIF orientation %i is %i wide, with the first pixel %s', (orientation, wide, corner) => {
  for (const exif of [bigEndian, littleEndian]) {
    const { width, height, data } = readUpright(jpegWith(exif(orientation)), 'a.jpg');
    const [x, y] = [corner.includes('left') ? 0 : width - 1, corner.includes('top') ? 0 : height - 1];
    expect([width, data[4 * (y * width + x)] > 200]).toEqual([wide, true]);
  }
});

test('damaged EXIF is ignored, and a file that is no picture is named', () => {
  expect(readUpright(jpegWith([77, 77, 0, 42, 127, 0, 0, 0]), 'a.jpg').width).toBe(32);
  expect(() => readUpright(Uint8Array.of(1, 2), 'a.jpg')).toThrow(/a\.jpg.*neither a PNG nor a JPEG/);
});

test('a strided convolution pads below and to the right, as TensorFlow does', () => {
  const [picture, filter] = [blankTensor(4, 4, 1), blankTensor(9, 1, 1)];
  picture.values.fill(1);
  filter.values.fill(1);
  const layer = {
    name: 'out',
    operation: 'convolve' as const,
    inputs: ['in', 'filter'],
    stride: 2,
    padded: true,
  };
  const [result] = runNetwork(
    { input: 'in', layers: [layer], weights: { filter }, outputs: ['out'] },
    picture,
  );
  expect([...result]).toEqual([9, 6, 6, 4]);
});
