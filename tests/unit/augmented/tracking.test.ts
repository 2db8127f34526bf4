import { inflateSync } from 'node:zlib';
import { PDFDocument, type PDFArray, type PDFRawStream } from 'pdf-lib';
import { describe, expect, test } from 'vitest';
import { detectMarker } from '../../../src-core/augmented/detect';
import { lensOf } from '../../../src-core/augmented/lens';
import { isBlack } from '../../../src-core/augmented/marker';
import { normalOf, posesOf } from '../../../src-core/augmented/pose';
import { augmentedSettingsSchema } from '../../../src-core/augmented/settings';
import { markerSheet } from '../../../src-core/augmented/sheet';
import { HOLD_SECONDS, Tracker } from '../../../src-core/augmented/tracker';
import { random } from '../../../src-core/random';
import { photograph, poseError, variedShots, type Shot } from '../../support/footage';

const estimating = augmentedSettingsSchema.parse({});
const known = { ...estimating, estimateField: false };
const small = { width: 320, height: 240 };

function film(shots: Shot[], optics = known) {
  const tracker = new Tracker();
  return shots.map((shot, frame) => tracker.track(photograph({ ...shot, seed: frame }), frame / 30, optics));
}

function expectAccurate(shot: Shot, { pose }) {
  const { position, rotation } = poseError(shot, pose);
  expect(position).toBeLessThan(0.02);
  expect(rotation).toBeLessThan(3);
}

describe('one picture', () => {
  test.each(variedShots(16, 0.35, 0.65, small))(
    'at $distance m and a tilt of $tilt° gives the pose',
    (shot) => expectAccurate(shot, film([shot])[0]),
  );

  test('held upright gives the pose too', () => {
    const shot = { distance: 0.5, tilt: 40, around: 100, width: 240, height: 320 };
    expectAccurate(shot, film([shot])[0]);
  });

  test('of a smaller print means a nearer camera', () => {
    const shot = { distance: 0.5, tilt: 40, ...small };
    const [{ pose }] = film([shot], { ...known, markerSide: 0.12 });
    expect(Math.hypot(...pose.position)).toBeCloseTo(0.375, 2);
  });

  test('from afar has two poses, tilted either way from the line of sight', () => {
    const picture = photograph({ distance: 1, tilt: 35, ...small });
    const [better, worse] = posesOf(detectMarker(picture).corners, lensOf(picture, known.fieldOfView));
    expect(normalOf(better).y).toBeCloseTo(0.574, 1);
    expect(normalOf(worse).y).toBeLessThan(-0.4);
    expect(worse.misfit).toBeGreaterThan(10 * better.misfit);
  });

  test('of bare paper, a mirrored marker or other square codes has no marker', () => {
    const inside = (at: number) => at > 0 && at < 7;
    const code = (seed: number) => (column: number, row: number) =>
      inside(column) && inside(row) ? random(seed, 8 * row + column) < 0.5 : isBlack(column, row);
    const mirrored = (column: number, row: number) => isBlack(7 - column, row);
    for (const black of [() => false, mirrored, ...[1, 2, 3, 4, 5, 6].map(code)])
      expect(detectMarker(photograph({ distance: 0.4, tilt: 20, black, ...small }))).toBeUndefined();
  });

  test('of noise has none, at any size', () => {
    for (const [width, height] of [
      [1, 1],
      [2, 500],
      [333, 201],
    ]) {
      const greys = new Uint8Array(width * height).map((_, at) => 255 * random(3, at));
      expect(detectMarker({ width, height, greys })).toBeUndefined();
    }
  });
});

describe('footage', () => {
  test('from a still camera is steadier than its frames are alone', () => {
    const shots = Array(24).fill({ distance: 0.7, tilt: 6, noise: 6, ...small });
    const shake = (trackings) =>
      Math.hypot(
        ...trackings
          .slice(9)
          .flatMap(({ pose }, at) =>
            pose.rotation.map((value, axis) => value - trackings[at + 8].pose.rotation[axis]),
          ),
      );
    const alone = shots.map((shot, seed) => new Tracker().track(photograph({ ...shot, seed }), 0, known));
    expect(shake(film(shots))).toBeLessThan(shake(alone) / 3);
  });

  test('that swings over the marker and jerks aside neither flips nor lags', () => {
    const shots = Array.from({ length: 20 }, (_, at) => ({
      distance: 0.6,
      tilt: 2 * at - 20,
      pan: at < 14 ? 0 : 10,
      ...small,
    }));
    film(shots).forEach((tracking, at) => expectAccurate(shots[at], tracking));
  });

  test('keeps the marker when a corner leaves the picture', () => {
    const shots = Array.from({ length: 14 }, (_, at) => ({
      distance: 0.35,
      tilt: 30,
      around: 45,
      nod: 8 + 0.6 * at,
      ...small,
    }));
    expect(detectMarker(photograph(shots.at(-1)))).toBeUndefined();
    const last = film(shots).at(-1);
    expect(last.state).toBe('tracking');
    expectAccurate(shots.at(-1), last);
  });

  test('holds a lost marker’s pose for a moment, and then lets go', () => {
    const shot = { distance: 0.5, tilt: 40, ...small };
    const [tracker, covered] = [new Tracker(), photograph({ ...shot, black: () => false })];
    const { pose } = tracker.track(photograph(shot), 1, known);
    expect(tracker.track(covered, 1 + HOLD_SECONDS / 2, known)).toMatchObject({ state: 'held', pose });
    const later = tracker.track(covered, 1.1 + HOLD_SECONDS, known);
    expect([later.state, later.pose]).toEqual(['searching', undefined]);
  });

  test.each([45, 85])('through a lens of %d° gives its field of view', (field) => {
    const shots = [0, 20, 40].map((around) => ({ distance: 22 / field, tilt: 45, around, field, ...small }));
    const last = film(shots, estimating).at(-1);
    expect(last.estimated).toBe(true);
    expect(Math.abs((last.fieldOfView * 180) / Math.PI - field)).toBeLessThan(1);
    expectAccurate(shots[2], last);
  });

  test('from straight above tells nothing of the lens', () => {
    const shots = Array(6).fill({ distance: 0.4, tilt: 0, field: 50, ...small });
    expect(film(shots, estimating).at(-1)).toMatchObject({
      estimated: false,
      fieldOfView: known.fieldOfView,
    });
  });
});

test.each([
  ['a4', 210, 297],
  ['letter', 215.9, 279.4],
] as const)('the %s sheet has the pattern at true size', async (paper, width, height) => {
  const page = (await PDFDocument.load(await markerSheet(paper))).getPage(0);
  const millimetres = (points) => Math.round((points * 254) / 72) / 10;
  expect([page.getWidth(), page.getHeight()].map(millimetres)).toEqual([width, height]);
  const drawing = inflateSync(((page.node.Contents() as PDFArray).lookup(0) as PDFRawStream).contents);
  const cells = [...`${drawing}`.matchAll(/^(\S+) (\S+) (\S+) (\S+) re$/gm)].map((cell) =>
    cell.slice(1).map(millimetres),
  );
  const [left, top] = cells[0];
  const printed = cells.map(([x, y, ...sides]) => [Math.round(x - left), Math.round(top - y), ...sides]);
  const wanted = [...Array(64).keys()]
    .filter((cell) => isBlack(cell % 8, cell >> 3))
    .map((cell) => [20 * (cell % 8), 20 * (cell >> 3), 20, 20]);
  expect(printed).toEqual(wanted);
});
