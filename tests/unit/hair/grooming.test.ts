import fc from 'fast-check';
import { Box3, Line3, Sphere, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bandsOf } from '../../../src-core/hair/bands';
import { hairyPolygons, isSound, valueAt } from '../../../src-core/hair/database';
import { directionIn, mirroredPolygon, polygonAt } from '../../../src-core/hair/grid';
import { defaultsOf } from '../../../src-core/hair/groom';
import { strokeParameters } from '../../../src-core/hair/grooming/settings';
import { Stroke } from '../../../src-core/hair/grooming/stroke';
import { growStrands } from '../../../src-core/hair/grow';
import { lengthAt } from '../../../src-core/hair/guides';
import type { Salon } from '../../../src-core/hair/salon';
import { distancesAlong } from '../../../src-core/hair/strands';
import { sitter } from '../../support/salon';
import { largestGap } from '../../support/solids';

const figure = await sitter();
const [bob, long, pixie] = [
  await figure.settled('bob'),
  await figure.settled('long-straight'),
  await figure.settled('pixie'),
];

// A place in a parallel view is given across and up from the middle of the head.
const views = {
  left: ([across, up]) => ({ origin: [1, up, -across], direction: [-1, 0, 0] }),
  back: ([across, up]) => ({ origin: [-across, up, -1], direction: [0, 0, 1] }),
  top: ([across, up]) => ({ origin: [across, 1, -up], direction: [0, -1, 0] }),
};

async function use(salon: Salon, tool, view: keyof typeof views, path: number[][], options = {}) {
  const settings = {
    ...defaultsOf(strokeParameters),
    brush: 'paddle',
    mirror: false,
    invert: false,
    nearSide: false,
    field: 'density',
    value: 0,
  };
  const stroke = new Stroke(salon, { ...settings, tool, ...options });
  for (const place of path) {
    const { origin, direction } = views[view](place);
    stroke.touch([
      {
        origin: figure.centre
          .clone()
          .add(new Vector3(...origin))
          .toArray(),
        direction,
        pressure: 1,
      },
    ]);
    stroke.tick();
    salon.step();
  }
  await stroke.finish();
}

const line = (from: number[], to: number[], steps = 8) =>
  Array.from({ length: steps + 1 }, (_, step) =>
    from.map((value, axis) => value + ((to[axis] - value) * step) / steps),
  );

/** By polygon, from the middle of the head. */
function tipsOf(salon: Salon) {
  const points = salon.pointsInHead();
  return new Map(
    salon.guides.map(({ polygon }, guide) => [
      polygon,
      new Vector3().fromArray(points, 51 * guide + 48).sub(figure.centre),
    ]),
  );
}
const changed = (salon: Salon, style, name) =>
  hairyPolygons(salon.style.database).filter(
    (polygon) => valueAt(salon.style.database, polygon, name) !== valueAt(style.database, polygon, name),
  );
const LEFT = polygonAt([1, 0.6, 0]);

test('a cut along a line ends every hair that crosses it there, and spares the rest', async () => {
  const salon = await figure.open(long);
  const before = tipsOf(salon);
  await use(salon, 'cut', 'back', [
    [-0.3, -0.12],
    [0.3, -0.12],
  ]);
  const cut = changed(salon, long, 'scale');
  expect(cut).toEqual([...before.keys()].filter((polygon) => before.get(polygon)!.y < -0.12));
  const tips = tipsOf(salon);
  expect(Math.max(...cut.map((polygon) => Math.abs(tips.get(polygon)!.y + 0.12)))).toBeLessThan(0.004);
});

test('scissors keep to the section, and leave what is clipped up', async () => {
  const salon = await figure.open(long);
  const crown = hairyPolygons(long.database).filter((polygon) => directionIn(polygon)[1] > 0.75);
  await use(salon, 'clip', 'top', [[0, 0]], { section: crown });
  salon.settle();
  const tips = tipsOf(salon);
  expect(Math.min(...crown.map((polygon) => tips.get(polygon)!.y))).toBeGreaterThan(0.06);

  const section = hairyPolygons(long.database).filter((polygon) => directionIn(polygon)[0] > 0);
  for (const height of [0.11, -0.1])
    await use(
      salon,
      'cut',
      'back',
      [
        [-0.3, height],
        [0.3, height],
      ],
      { section },
    );
  const cut = changed(salon, long, 'scale');
  expect(cut.length).toBeGreaterThan(500);
  expect(cut.filter((polygon) => crown.includes(polygon) || !section.includes(polygon))).toEqual([]);
});

test('a lock that is lifted stays up, is cut alone, and falls when it is let go', async () => {
  const salon = await figure.open(bob);
  await use(salon, 'hold', 'back', line([0.07, 0.02], [0.17, 0.06]), { radius: 0.015 });
  salon.settle();
  const lock = [...salon.held.keys()];
  const reach = () => Math.min(...salon.pointsInHead().filter((_, index) => index % 3 === 0));
  expect(reach()).toBeLessThan(-0.14);
  await use(salon, 'cut', 'back', [
    [-0.3, -0.1],
    [0, -0.1],
  ]);
  await use(salon, 'cut', 'back', [
    [0.125, 0.3],
    [0.125, -0.3],
  ]);
  const cut = changed(salon, bob, 'scale');
  expect(cut.length).toBeGreaterThan(10);
  expect(cut.filter((polygon) => !lock.includes(polygon))).toEqual([]);
  salon.letGo();
  salon.settle();
  expect(reach()).toBeGreaterThan(-0.125);
});

test('a lock that is cut short of the fingers is no longer held', async () => {
  const salon = await figure.open(long);
  await use(salon, 'hold', 'back', line([0.07, -0.08], [0.25, 0]), { radius: 0.015 });
  salon.settle();
  expect(salon.held.size).toBeGreaterThan(10);
  await use(salon, 'cut', 'back', line([0.15, 0.3], [0.15, -0.4], 1));
  expect(salon.held.size).toBe(0);
});

test('a tie leaves what is clipped up, and its band goes round the tail', async () => {
  const salon = await figure.open(long);
  const crown = hairyPolygons(long.database).filter((polygon) => directionIn(polygon)[1] > 0.75);
  await use(salon, 'clip', 'top', [[0, 0]], { section: crown });
  await use(salon, 'tie', 'back', [[0, 0]]);
  salon.settle();
  expect(crown.filter((polygon) => valueAt(salon.style.database, polygon, 'tie') !== 1)).toEqual([]);

  const lying = salon.lying();
  const band = new Box3().setFromArray(bandsOf(lying).positions).getBoundingSphere(new Sphere());
  const tail = [...lying.polygons.keys()].filter(
    (guide) => valueAt(salon.style.database, lying.polygons[guide], 'tie') === 2,
  );
  const through = tail.filter((guide) =>
    Array.from({ length: 17 }, (_, point) => 3 * (17 * guide + point)).some((at) =>
      band.containsPoint(new Vector3().fromArray(lying.guides.positions, at)),
    ),
  );
  expect(band.radius).toBeLessThan(0.055);
  expect(through.length / tail.length).toBeGreaterThan(0.95);
});

test('clippers cut the long hair that lies in their way, unless a section keeps them from it', async () => {
  const [above, nape] = [polygonAt([0, 0.8, -1]), polygonAt([0, 0, -1])];
  for (const section of [undefined, [nape]]) {
    const salon = await figure.open(long);
    await use(salon, 'clippers', 'back', line([-0.03, 0], [0.03, 0]), { guard: 0.006, section });
    expect(lengthAt(salon.style, nape)).toBeLessThan(0.01);
    if (section) expect(lengthAt(salon.style, above)).toBe(lengthAt(long, above));
    else expect(lengthAt(salon.style, above)).toSatisfy((length) => length > 0.02 && length < 0.12);
  }
});

test('clippers leave their guard’s length, on both sides with the mirror on', async () => {
  const salon = await figure.open(pixie);
  await use(salon, 'clippers', 'left', line([-0.02, 0.048], [0.02, 0.048]), { guard: 0.006, mirror: true });
  for (const polygon of [LEFT, mirroredPolygon(LEFT)])
    expect(lengthAt(salon.style, polygon)).toBeCloseTo(0.006, 5);
  expect(lengthAt(salon.style, polygonAt([0, 1, 0]))).toBe(lengthAt(pixie, polygonAt([0, 1, 0])));
});

test('combed at its roots, hair lies that way afterwards', async () => {
  const salon = await figure.open(pixie);
  const before = tipsOf(salon).get(LEFT)!;
  for (let pass = 0; pass < 2; pass++) await use(salon, 'comb', 'left', line([0.06, 0.04], [-0.06, 0.04]));
  salon.settle();
  expect(tipsOf(salon).get(LEFT)!.z - before.z).toBeGreaterThan(0.02);
  expect(figure.depthInHead(salon.pointsInHead())).toBeLessThan(0.002);
});

test('what is shaped without gravity keeps that shape when gravity is switched on', async () => {
  const salon = await figure.open(bob);
  const hanging = salon.pointsInHead();
  salon.setWeather([0, 0, 0], false);
  for (let pass = 0; pass < 2; pass++)
    await use(salon, 'comb', 'back', line([0.08, -0.08], [0.2, -0.04]), { strength: 1 });
  salon.settle();
  const shaped = salon.pointsInHead();
  salon.setWeather([0, 0, 0], true);
  salon.settle();
  const sag = largestGap(salon.pointsInHead(), shaped);
  console.log(
    `Shaped by ${(1000 * largestGap(shaped, hanging)).toFixed(0)} mm, and sags ${(1000 * sag).toFixed(2)} mm`,
  );
  expect(largestGap(shaped, hanging)).toBeGreaterThan(0.04);
  expect(sag).toBeLessThan(0.005);
});

test('without gravity, long hair follows the comb for most of its stroke', async () => {
  const salon = await figure.open(long);
  const hanging = salon.pointsInHead();
  salon.setWeather([0, 0, 0], false);
  await use(salon, 'comb', 'back', line([-0.09, -0.11], [-0.2, -0.03], 4));
  salon.settle();
  expect(largestGap(salon.pointsInHead(), hanging)).toSatisfy((gap) => gap > 0.06 && gap < 0.15);
});

test('wet hair takes a set from the dryer, and dry hair little', async () => {
  const kept = [];
  for (const wetted of [false, true]) {
    const salon = await figure.open(bob);
    const [before, path] = [salon.pointsInHead(), line([0.08, -0.08], [0.16, -0.05])];
    if (wetted) await use(salon, 'wet', 'back', path, { strength: 1, radius: 0.05 });
    await use(salon, 'dry', 'back', path, { strength: 1 });
    salon.settle();
    kept.push(salon.pointsInHead().reduce((sum, value, index) => sum + Math.abs(value - before[index]), 0));
  }
  expect(kept[1]).toBeGreaterThan(1.5 * kept[0]);
});

test('a tie gathers the hair, and two with the mirror on take a side each', async () => {
  const salon = await figure.open(long);
  await use(salon, 'tie', 'back', [[0.05, 0]], { mirror: true });
  salon.settle();
  const points = salon.pointsInHead();
  const misses = salon.guides.map(({ polygon }, guide) => {
    const { position } = salon.style.ties[valueAt(salon.style.database, polygon, 'tie') - 1];
    const place = new Vector3(...position).multiply(new Vector3(...figure.scalp.radii)).add(figure.centre);
    expect(Math.sign(position[0])).toBe(Math.sign(directionIn(polygon)[0]));
    const at = (point: number) => new Vector3().fromArray(points, 51 * guide + 3 * point);
    return Math.min(
      ...Array.from({ length: 16 }, (_, point) =>
        new Line3(at(point), at(point + 1)).closestPointToPoint(place, true, new Vector3()).distanceTo(place),
      ),
    );
  });
  expect(misses.sort((a, b) => a - b)[Math.floor(0.98 * misses.length)]).toBeLessThan(0.025);
});

test('a parting turns hair away from its line', async () => {
  const salon = await figure.open(long);
  await use(salon, 'part', 'top', [
    [0.03, -0.12],
    [0.03, 0.03],
  ]);
  salon.settle();
  expect(tipsOf(salon).get(polygonAt([0.2, 1, 0.3]))!.x).toBeLessThan(-0.04);
  expect(tipsOf(await figure.open(long)).get(polygonAt([0.2, 1, 0.3]))!.x).toBeGreaterThan(0.04);
});

test('hair that was sprayed falls when it is parted', async () => {
  const salon = await figure.open(long);
  await use(salon, 'spray', 'top', line([0, -0.06], [0, 0.03]), { strength: 1, radius: 0.05 });
  await use(salon, 'part', 'top', line([0.03, -0.12], [0.03, 0.03], 1));
  salon.settle();
  const tips = tipsOf(salon);
  const turned = changed(salon, long, 'orientation');
  expect(turned.length).toBeGreaterThan(100);
  expect(Math.max(...turned.map((polygon) => Math.abs(tips.get(polygon)!.x)))).toBeLessThan(0.25);
});

test('an iron puts a curl into straight hair, and the flat one takes it out again', async () => {
  const salon = await figure.open(bob);
  const waviness = () => {
    const strands = growStrands(salon.lying(), Infinity, 0.05);
    return Math.max(
      ...[...strands.polygons].map(
        (polygon, strand) => distancesAlong(strands, strand).at(-1)! / lengthAt(salon.style, polygon),
      ),
    );
  };
  const straight = waviness();
  await use(salon, 'curl', 'left', line([0, 0], [0, -0.12]), { strength: 1 });
  expect(waviness()).toBeGreaterThan(straight + 0.1);
  for (let pass = 0; pass < 2; pass++)
    await use(salon, 'straighten', 'left', line([0, 0], [0, -0.12]), { strength: 1, radius: 0.05 });
  expect(changed(salon, bob, 'curl')).toEqual([]);
});

test('painting density sows and weeds guides', async () => {
  const salon = await figure.open(pixie);
  const cheek = polygonAt([1, -0.45, 0.7]);
  await use(salon, 'paint', 'left', line([-0.05, -0.04], [-0.03, -0.04]), { value: 100, strength: 1 });
  await use(salon, 'paint', 'left', line([-0.02, 0.048], [0.02, 0.048]), { value: 0, strength: 1 });
  expect([tipsOf(salon).has(cheek), tipsOf(salon).has(LEFT)]).toEqual([true, false]);
});

test('no strokes leave a record out of range, a guide that is no number, or the stored style changed', async () => {
  const tools =
    'comb brush grow curl straighten clump frizz wet dry spray highlight tie clip hold cut thin clippers paint part';
  const place = fc.array(
    fc.integer({ min: -12, max: 12 }).map((value) => value / 100),
    { minLength: 2, maxLength: 2 },
  );
  const stroke = fc.record({
    tool: fc.constantFrom(...tools.split(' ')),
    view: fc.constantFrom('left', 'back', 'top'),
    path: fc.array(place, { minLength: 1, maxLength: 3 }),
    options: fc.record({ mirror: fc.boolean(), invert: fc.boolean(), radius: fc.constantFrom(0.004, 0.04) }),
  });
  const original = bob.database.slice();
  await fc.assert(
    fc.asyncProperty(fc.array(stroke, { minLength: 10, maxLength: 10 }), async (strokes) => {
      const salon = await figure.open(bob);
      for (const { tool, view, path, options } of strokes) await use(salon, tool, view, path, options);
      expect(isSound(salon.style.database)).toBe(true);
      expect(salon.pack().every(Number.isFinite)).toBe(true);
    }),
    { seed: 3, numRuns: 4, endOnFailure: true },
  );
  expect(largestGap(bob.database, original)).toBe(0);
});
