import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import library from '../../../assets/hair/styles.json';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { createDatabase, hairyPolygons, valueAt, withValue } from '../../../src-core/hair/database';
import {
  hairlineOf,
  keepVersion,
  mirroredStyle,
  removeEntry,
  returnToVersion,
  setField,
  wearStyle,
  withHairline,
} from '../../../src-core/hair/edits';
import { directionIn, mirroredPolygon, neighbours, polygonAt, POLYGONS } from '../../../src-core/hair/grid';
import { countStrands, growStrands, LOOK } from '../../../src-core/hair/grow';
import { lyingAsStored } from '../../../src-core/hair/stored';
import { distancesAlong } from '../../../src-core/hair/strands';
import { libraryGroom, styleNames } from '../../../src-core/hair/styles';
import { figures } from '../../support/figures';
import { sitter } from '../../support/salon';
import { largestGap } from '../../support/solids';

const figure = await sitter();
const { scalp } = figure;
const grow = (style) => growStrands(lyingAsStored(style, scalp));
const crop = libraryGroom('crew-cut');
const TOP = polygonAt([0.1, 1, 0.1]);
const patch = (record) => ({
  ...crop,
  database: createDatabase((polygon) => (polygon === TOP ? { density: 400, ...record } : {})),
});
const area = (polygon: number) => {
  const [a, b, c, d] = [0, 3, 6, 9].map((at) => new Vector3().fromArray(scalp.corners, 12 * polygon + at));
  return (b.clone().sub(a).cross(c.clone().sub(a)).length() + b.sub(d).cross(c.sub(d)).length()) / 2;
};

test('the scalp’s polygons find themselves, their neighbours and their mirror images', () => {
  for (let polygon = 0; polygon < POLYGONS; polygon++) {
    expect(polygonAt(directionIn(polygon))).toBe(polygon);
    expect(mirroredPolygon(mirroredPolygon(polygon))).toBe(polygon);
    for (const other of neighbours.subarray(4 * polygon, 4 * polygon + 4))
      expect(neighbours.subarray(4 * other, 4 * other + 4)).toContain(polygon);
  }
});

test('a polygon has its density times its area in strands, to one hair', () => {
  const upper = Array.from({ length: POLYGONS }, (_, polygon) => polygon).filter(
    (polygon) => directionIn(polygon)[1] > 0.4,
  );
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 0, max: 500 }), { minLength: 7, maxLength: 7 }),
      fc.constantFrom(0.3, 1),
      (densities, density) => {
        const database = createDatabase((polygon) => ({
          density: upper.includes(polygon) ? densities[polygon % 7] : 0,
        }));
        const counts = new Uint32Array(POLYGONS);
        for (const polygon of grow({ ...crop, database, density }).polygons) counts[polygon]++;
        const gaps = upper.map((polygon) =>
          Math.abs(counts[polygon] - densities[polygon % 7] * density * area(polygon) * 1e4),
        );
        expect(Math.max(...gaps)).toBeLessThan(1.001);
      },
    ),
    { seed: 7, numRuns: 4 },
  );
});

test('the same database gives the same hair, and another seed other hairs on that polygon alone', () => {
  const [first, second] = [grow(crop), grow(libraryGroom('crew-cut'))];
  expect(largestGap(first.positions, second.positions)).toBe(0);
  expect(largestGap(first.looks, second.looks)).toBe(0);
  const reseeded = grow({ ...crop, database: withValue(crop.database, [TOP], 'seed', 4242) });
  const roots = (strands, polygon: number) =>
    strands.rootUvs.filter((_, index) => strands.polygons[index >> 1] === polygon);
  expect(roots(reseeded, TOP)).not.toEqual(roots(first, TOP));
  expect(roots(reseeded, TOP + 1)).toEqual(roots(first, TOP + 1));
});

test('scale, random scale and orientation do to a polygon’s hairs what the record says', () => {
  const plain = { randomAngle: 0, randomScale: 0, clump: 0, frizz: 0 };
  const lengths = (record) => {
    const strands = grow(patch({ ...plain, ...record }));
    return [...strands.polygons.keys()].map((strand) => distancesAlong(strands, strand).at(-1)!);
  };
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  expect(mean(lengths({ scale: 6 })) / mean(lengths({ scale: 3 }))).toBeCloseTo(2, 1);
  const varied = lengths({ scale: 6, randomScale: 0.5 }).map(
    (length) => length / mean(lengths({ scale: 6 })),
  );
  expect([Math.min(...varied) > 0.48, Math.min(...varied) < 0.75, Math.max(...varied) < 1.02]).toEqual([
    true,
    true,
    true,
  ]);

  const normal = new Vector3().fromArray(scalp.normals, 3 * TOP);
  const heading = (orientation: number) => {
    const { positions } = lyingAsStored(patch({ orientation }), scalp).guides;
    return new Vector3()
      .fromArray(positions, 48)
      .sub(new Vector3().fromArray(positions))
      .projectOnPlane(normal);
  };
  expect(heading(0).applyAxisAngle(normal, 1).angleTo(heading(1))).toBeLessThan(1e-3);
});

test('the grey share and highlights lighten that share of the hairs', () => {
  const light = (grey: number, highlight: number) => {
    const database = withValue(crop.database, hairyPolygons(crop.database), 'highlight', highlight);
    const { looks } = grow({
      ...crop,
      density: 0.1,
      database,
      materials: [{ ...crop.materials[0], melanin: 0.9, grey }],
    });
    return (LOOK * looks.filter((value, index) => index % LOOK === 0 && value > 0.08).length) / looks.length;
  };
  expect(light(0, 0)).toBe(0);
  expect(light(0.3, 0)).toBeCloseTo(0.3, 1);
  expect(light(0, 0.6)).toBeCloseTo(0.6, 1);
});

test('no strand crosses a parting', async () => {
  const { positions, starts } = grow(await figure.settled('long-straight'));
  const onTop = [...starts.subarray(0, -1)].filter(
    (start) =>
      positions[3 * start + 1] > scalp.centre[1] + 0.07 && positions[3 * start + 2] > scalp.centre[2],
  );
  const strays = onTop.filter(
    (start) =>
      positions[3 * start] * positions[3 * (start + 4)] < 0 || Math.abs(positions[3 * (start + 4)]) < 0.02,
  );
  expect(onTop.length).toBeGreaterThan(5000);
  expect(strays.length).toBe(0);
});

test('every scalp style has 100,000 to 150,000 strands on the standard figures, and roots on any head’s skin', async () => {
  const man = await sitter(defaultRecipe('male'));
  for (const name of styleNames.filter((each) => library.styles[each].region === 'scalp')) {
    const style = libraryGroom(name);
    const counts = [figure, man].map(({ scalp }) =>
      countStrands({ style, scalp, polygons: hairyPolygons(style.database) }),
    );
    expect(
      counts.every((count) => count >= 100_000 && count <= 150_000),
      `${name}: ${counts}`,
    ).toBe(true);
  }
  for (const recipe of [figures.small, figures.large]) {
    const other = await sitter(recipe);
    const { guides } = lyingAsStored(crop, other.scalp);
    const roots = guides.positions.filter((_, index) => index % 51 < 3);
    const heights = roots.filter((_, index) => index % 3 === 1);
    expect(Math.max(...heights)).toBeCloseTo(recipe.size.stature!, 2);
  }
});

test('the hairline reads back as it was set, and mirroring gives both sides one side’s records', () => {
  for (const recession of [-0.15, 0.1, 0.4])
    expect(hairlineOf(withHairline(crop.database, recession))).toBeCloseTo(recession, 1);
  const pixie = libraryGroom('pixie');
  const lying = lyingAsStored({ ...pixie, ...mirroredStyle(pixie, 1) }, scalp);
  const tipOf = (polygon: number) =>
    new Vector3().fromArray(lying.guides.positions, 51 * lying.polygons.indexOf(polygon) + 48);
  for (const polygon of lying.polygons.filter(
    (each, index) => index % 20 === 0 && directionIn(each)[1] > 0.2,
  ))
    expect(
      tipOf(polygon)
        .multiply(new Vector3(-1, 1, 1))
        .distanceTo(tipOf(mirroredPolygon(polygon))),
    ).toBeLessThan(0.003);
});

test('a style replaces the hair of its own region only, and all of it is saved, versions too', () => {
  const character = createCharacter('Figure', defaultRecipe());
  let scene = createScene([character]);
  for (const name of ['bob', 'beard', 'ponytail'])
    scene = wearStyle(character.id, name, libraryGroom(name)).apply(scene);
  const [hair, beard] = scene.characters[0].grooms!;
  expect([hair.name, beard.name, hair.ties.length]).toEqual(['ponytail', 'beard', 1]);

  scene = setField(hair.id, [TOP], 'scale', 99).apply(keepVersion(hair.id).apply(scene));
  const reopened = readProject(writeProject(scene), 'copy').scene;
  expect(reopened).toEqual(scene);
  expect(valueAt(reopened.characters[0].grooms![0].database, TOP, 'scale')).toBe(10);
  expect(returnToVersion(hair.id, 0).apply(reopened).characters[0].grooms![0].database).toEqual(
    hair.database,
  );

  hair.database[0] = -1;
  expect(() => writeProject(createScene([{ ...character, grooms: [hair] }]))).toThrow(
    /grooms\[0\]\.database/,
  );
});

test('deleting a curve leaves no record pointing at it', () => {
  const bob = libraryGroom('bob');
  const scene = createScene([{ ...createCharacter('Figure', defaultRecipe()), grooms: [bob] }]);
  const [{ curves, database }] = removeEntry(bob.id, 'curve', 0).apply(scene).characters[0].grooms!;
  expect(curves.map(({ name }) => name)).toEqual(['Fringe']);
  expect(hairyPolygons(database).every((polygon) => valueAt(database, polygon, 'curve') === 0)).toBe(true);
});
