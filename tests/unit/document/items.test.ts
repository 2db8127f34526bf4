import { expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { removeItem, unusedName } from '../../../src-core/document/items';
import { createProp, propMesh } from '../../../src-core/document/prop';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { designGarment } from '../../../src-core/dressing/designs';

function tiedScene() {
  const wearer = {
    ...createCharacter('A', defaultRecipe()),
    id: 'wearer',
    garments: [designGarment('t-shirt', { id: 'shirt' })],
  };
  const onShirt = { cloth: 'shirt', vertex: 0 };
  const tie = (id, from, to) => ({ id, from, to, length: 0, stiffness: 1 });
  return {
    ...createScene([wearer, { ...createCharacter('B', defaultRecipe()), id: 'other' }]),
    props: [{ ...createProp('Ball', { kind: 'sphere', radius: 1 }), id: 'ball' }],
    pins: [{ id: 'pin', ...onShirt, position: [0, 0, 0] }],
    elastics: [
      tie('toBall', onShirt, { collider: 'ball', vertex: 0 }),
      tie('toAir', onShirt, { position: [0, 0, 0] }),
    ],
  };
}

const ties = (scene) => [...scene.pins, ...scene.elastics].map(({ id }) => id);

test.each([
  ['prop', 'ball', ['pin', 'toAir']],
  ['pin', 'pin', ['toBall', 'toAir']],
  ['garment', 'shirt', []],
  ['character', 'wearer', []],
  ['character', 'other', ['pin', 'toBall', 'toAir']],
])('deleting the %s %s takes only its own pins and elastics', (kind, id, left) => {
  expect(ties(removeItem({ kind, id }).apply(tiedScene()))).toEqual(left);
});

test('the last character stays', () => {
  const scene = removeItem({ kind: 'character', id: 'other' }).apply(tiedScene());
  expect(removeItem({ kind: 'character', id: 'wearer' }).apply(scene)).toBe(scene);
});

test('a taken name gets a number', () => {
  expect(unusedName('Box', [{ name: 'Box' }, { name: 'Box 2' }])).toBe('Box 3');
});

test.each([
  [{ kind: 'box', size: [1, 2, 3] }, 6],
  [{ kind: 'sphere', radius: 0.5 }, Math.PI / 6],
])('a $kind prop is closed, faces outward and has its volume wherever it is', (shape, volume) => {
  const { positions, triangles } = propMesh({ ...createProp('P', shape, [1, 2, 3]), rotation: [0.3, 1, 2] });
  const edges = new Set();
  let sum = 0;
  for (let corner = 0; corner < triangles.length; corner += 3) {
    const corners = [...triangles.subarray(corner, corner + 3)];
    const [a, b, c] = corners.map((vertex) => positions.subarray(vertex * 3, vertex * 3 + 3));
    corners.forEach((vertex, axis) => {
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
      edges.add(`${vertex} ${corners[next]}`);
      sum += (a[axis] * (b[next] * c[last] - b[last] * c[next])) / 6;
    });
  }
  expect([...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' ')))).toEqual([]);
  expect(Math.abs(sum / volume - 1)).toBeLessThan(0.01);
});
