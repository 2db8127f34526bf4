import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMesh } from '../../../src-core/formats/mesh-file';
import { writeObj } from '../../../src-core/formats/obj';
import { InputError } from '../../../src-core/input-error';
import { readObj } from '../../support/obj';
import { largestGap, solid } from '../../support/solids';

const square = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';

test.each([
  ['plain corners', `${square}f 1 2 3 4`],
  ['UVs and normals', `${square}vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3//1 4/1`],
  ['indices from the end', `${square}f -4 -3 -2 -1`],
  ['a continued line and a comment', `${square}f 1 2 \\\n 3 4 # the face`],
  [
    'Windows line ends, tabs and a byte order mark',
    `\ufeff${square}f 1 2 3 4\n`.replaceAll('\n', '\r\n').replaceAll(' ', '\t'),
  ],
  ['exponents and vertex colours', 'v 0 0 0 1 0 0\nv 1e0 0 0\nv +1. 10E-1 .0\nv 0 1 0\nf 1 2 3 4'],
])('reads a square written with %s', (_, text) => {
  const [{ positions, triangles }] = readObj(text, 'a.obj');
  expect([...positions]).toEqual([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]);
  expect([...triangles]).toEqual([0, 1, 2, 0, 2, 3]);
});

test.each([
  ['v 0 0 0\nv 1 0', /a.obj: line 2: a vertex needs three/],
  ['v 0.5.1 0 0', /line 1: "0.5.1" is not a coordinate/],
  ['v 1e99 0 0', /line 1: "1e99" is not a coordinate/],
  [`${square}f 1 2`, /line 5: a face needs three corners/],
  [`${square}f 1 2 5`, /line 5: the face names vertex 5, but the vertices so far number 4/],
  [`${square}f 0 1 2`, /line 5: the face names vertex 0/],
  [`${square}f 1 2 x`, /line 5: "x" is not a vertex number/],
  ['<html></html>', /a.obj: it holds no faces/],
])('refuses %j by place and cause', (text, message) => {
  expect(() => readObj(text, 'a.obj')).toThrow(message);
});

test('what is written reads back, and no name can break out of its line', () => {
  const ball = solid({ kind: 'sphere', radius: 0.3 }, [0.1, 1, -2]);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\n', '\r', '#', '\\', 'f') }), (name) => {
      const objects = readObj(
        writeObj([
          { name: 'body', ...ball },
          { name: `x${name}`, ...ball },
        ]),
        'a.obj',
      );
      expect(objects).toHaveLength(2);
      expect(largestGap(objects[1].positions, ball.positions)).toBeLessThan(3e-7);
      expect(largestGap(objects[1].triangles, ball.triangles)).toBe(0);
    }),
    { seed: 4, numRuns: 15 },
  );
});

test('texture coordinates are numbered apart from vertices', () => {
  const [mesh] = readObj(`${square}f 1 2 3`, 'a.obj');
  const text = writeObj([mesh, { ...mesh, name: 'garment', uvs: Float32Array.of(0, 0, 0.5, 0, 0.5, 0.25) }]);
  expect(text).toContain('vt 0.5000000 0.2500000\n');
  expect(text).toContain('f 4/1 5/2 6/3\n');
});

test('a damaged file gives a sound mesh or an input error', () => {
  const text = `o a\n${square}f 1 2 3\no b\nf -1 -2 -4\n`;
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(6), fc.string({ maxLength: 3 }), (at, lost, added) => {
      try {
        for (const { positions, triangles } of readObj(
          text.slice(0, at) + added + text.slice(at + lost),
          'a.obj',
        )) {
          expect(positions.every(Number.isFinite) && triangles.every((v) => v < positions.length / 3)).toBe(
            true,
          );
        }
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 5, numRuns: 500 },
  );
});

test('a mesh is welded across objects, unless one of them is the body', async () => {
  const read = (first: string) =>
    readMesh(new TextEncoder().encode(`${square}o ${first}\nf 1 2 3\no other\nf 1 3 4`), 'A.OBJ');
  expect((await read('left')).positions).toHaveLength(12);
  expect((await read('body')).triangles).toHaveLength(3);
});
