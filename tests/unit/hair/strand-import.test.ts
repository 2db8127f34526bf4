import { Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter } from '../../../src-core/document/scene';
import { hairyPolygons } from '../../../src-core/hair/database';
import { fitStrands, matrixFor } from '../../../src-core/hair/exchange/placement';
import { strandsOn, withStrandCount } from '../../../src-core/hair/exchange/strand-count';
import { groomFromStrands } from '../../../src-core/hair/exchange/to-groom';
import { groomSchema } from '../../../src-core/hair/groom';
import { growStrands } from '../../../src-core/hair/grow';
import { lengthAt } from '../../../src-core/hair/guides';
import { settledHair } from '../../../src-core/hair/on-character';
import { strandCount } from '../../../src-core/hair/strands';
import { libraryGroom } from '../../../src-core/hair/styles';
import { mean, pointAt, scalp } from '../../support/cards';
import { testPlatform } from '../../support/platform';
import { hasHairSamples, readSample, wig } from '../../support/strand-files';

const settle = async (groom) =>
  (
    await settledHair({ ...createCharacter('A', defaultRecipe()), grooms: [groom] }, testPlatform)
  )[0].salon.lying();
const original = await settle(libraryGroom('pixie'));
const grown = growStrands(original, 250_000);

test('strands from this very head stay where they are, and come back as the same hair', async () => {
  const placement = fitStrands(grown, scalp);
  expect(matrixFor(placement, scalp).elements).toEqual(
    new Matrix4().elements.map((value) => expect.closeTo(value, 6)),
  );
  const groom = groomFromStrands('Again', grown, scalp, placement, false);
  expect(strandsOn(groom, scalp) / strandCount(grown)).toBeCloseTo(1, 1);
  const again = await settle(groom);
  const tipOf = ({ guides, polygons }, polygon) =>
    pointAt(guides.positions, guides.starts[polygons.indexOf(polygon) + 1] - 1);
  const shared = again.polygons.filter((polygon) => original.polygons.includes(polygon));
  expect(shared.length / original.polygons.length).toBeGreaterThan(0.95);
  expect(
    mean(shared.map((polygon) => tipOf(again, polygon).distanceTo(tipOf(original, polygon)))),
  ).toBeLessThan(0.01);
});

test.each([0, 1, 2])(
  'strands that are moved, scaled and turned by %i quarters are put back on the head',
  (quarters) => {
    const away = new Matrix4()
      .makeRotationY((quarters * Math.PI) / 2)
      .scale(new Vector3(1.7, 1.7, 1.7))
      .setPosition(0.3, -2, 0.1);
    const positions = grown.positions.slice();
    for (let at = 0; at < positions.length / 3; at++)
      pointAt(positions, at)
        .applyMatrix4(away)
        .toArray(positions, 3 * at);
    const back = matrixFor(fitStrands({ ...grown, positions }, scalp), scalp);
    const gaps = Array.from({ length: 200 }, (_, probe) =>
      pointAt(positions, 1000 * probe)
        .applyMatrix4(back)
        .distanceTo(pointAt(grown.positions, 1000 * probe)),
    );
    expect(mean(gaps)).toBeLessThan(0.005);
  },
);

test('a few strands are filled out to a head of hair of their length and colour', () => {
  const strands = { ...wig(), colours: new Float32Array(3000 * 24).map((_, at) => [0.3, 0.2, 0.1][at % 3]) };
  const placement = fitStrands(strands, scalp);
  const groom = groomFromStrands('Wig', strands, scalp, placement, true);
  expect(strandsOn(groom, scalp)).toBeGreaterThan(70_000);
  expect(mean(hairyPolygons(groom.database).map((polygon) => lengthAt(groom, polygon)))).toBeCloseTo(
    0.12 * placement.scale,
    2,
  );
  expect(groom.materials[0].melanin).toBeLessThan(0.3);
});

test('one strand gives a sound groom, and strands of no length are refused', () => {
  const imported = (strands) => groomFromStrands('Few', strands, scalp, fitStrands(strands, scalp), true);
  expect(groomSchema.safeParse(imported(wig(1))).success).toBe(true);
  expect(() => imported(wig(20, 0))).toThrow('Few: none of its strands');
});

test.each([1, 777, 100_001])('a style is made to grow exactly %i strands', (count) => {
  const style = withStrandCount({ ...libraryGroom('pixie'), ...original.style }, scalp, count, 'here');
  expect(strandCount(growStrands({ ...original, style }))).toBe(count);
});

describe.skipIf(!hasHairSamples)('files by other tools (skipped without ../shared/samples)', () => {
  test.each(['sintel-11400x16.tfx', 'ratboy-mohawk-2228x32.tfx'])('%s becomes a sound groom', (name) => {
    const { strands } = readSample(name);
    const groom = groomFromStrands(name, strands, scalp, fitStrands(strands, scalp), false);
    expect(groomSchema.safeParse(groom).success).toBe(true);
    expect(strandsOn(groom, scalp) / strandCount(strands)).toBeCloseTo(1, 0.6);
  });
});
