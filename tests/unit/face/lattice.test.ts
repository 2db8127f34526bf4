import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { replacedRegion } from '../../../src-core/face/commands';
import { shapeOf } from '../../../src-core/face/fitting';
import { latticeOf, undisplaced } from '../../../src-core/face/lattice';
import {
  brushed,
  emptyRegion,
  mirrored,
  withAnchors,
  withStiffness,
  withVertices,
} from '../../../src-core/face/regions';
import { sculptedAction } from '../../../src-core/face/sculpted-action';
import { largestGap } from '../../support/solids';

/** A shallow dome over the square from -1 to 1. */
function dome(cells: number) {
  const [positions, triangles] = [[], []];
  for (let j = 0; j <= cells; j++) {
    for (let i = 0; i <= cells; i++) {
      const [x, y, v] = [(2 * i) / cells - 1, (2 * j) / cells - 1, j * (cells + 1) + i];
      positions.push(x, y, -0.4 * (x * x + y * y));
      if (i < cells && j < cells) triangles.push(v, v + 1, v + cells + 2, v, v + cells + 2, v + cells + 1);
    }
  }
  return { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) };
}

const head = dome(12);
const where = ({ positions }, test) =>
  [...Array(positions.length / 3).keys()].filter((v) => test(positions[v * 3], positions[v * 3 + 1]));
const regionOf = (on, test, changes = {}) => ({
  ...withVertices(emptyRegion('r', on), where(on, test)),
  ...changes,
});
const numbers = (length, min, max) =>
  fc
    .array(fc.double({ min, max, noNaN: true }), { minLength: length, maxLength: length })
    .map((each) => Float32Array.from(each));
const check = (property) => fc.assert(property, { seed: 8, numRuns: 15 });

const choose = (n, k) => (k ? (choose(n - 1, k - 1) * n) / k : 1);
const bernstein = (n, k, t) => choose(n, k) * t ** k * (1 - t) ** (n - k);

/** Σ w B P / Σ w B on an even lattice of 4 x 3 x 2, written out from the papers. */
function reference({ low, size }, offsets, weights) {
  return head.positions.map((_, at) => {
    const axis = at % 3;
    const [s, t, u] = [0, 1, 2].map((k) => (head.positions[at - axis + k] - low[k]) / size[k]);
    let [sum, total] = [0, 0];
    for (let point = 0; point < 24; point++) {
      const [i, j, k] = [point % 4, (point >> 2) % 3, Math.floor(point / 12)];
      const share = weights[point] * bernstein(3, i, s) * bernstein(2, j, t) * bernstein(1, k, u);
      sum += share * (low[axis] + size[axis] * ([i / 3, j / 2, k][axis] + offsets[point * 3 + axis]));
      total += share;
    }
    return sum / total;
  });
}

const whole = latticeOf(
  head,
  regionOf(head, () => true, { points: [4, 3, 2] }),
);
const moved = (deformation) => shapeOf(whole, deformation, head.positions.slice());

test('with equal weights it is plain free-form deformation', () => {
  check(
    fc.property(numbers(72, -1, 1), fc.double({ min: 0.1, max: 9, noNaN: true }), (offsets, weight) => {
      const plain = reference(whole, offsets, Array(24).fill(1));
      expect(largestGap(moved({ offsets, weights: new Float32Array(24).fill(weight) }), plain)).toBeLessThan(
        1e-5,
      );
    }),
  );
});

test('with others it moves a vertex as far as the rational lattice does', () => {
  check(
    fc.property(numbers(72, -1, 1), numbers(24, 0.1, 9), (offsets, weights) => {
      const [after, before] = [offsets, new Float32Array(72)].map((each) => reference(whole, each, weights));
      const expected = head.positions.map((value, i) => value + after[i] - before[i]);
      expect(largestGap(moved({ offsets, weights }), expected)).toBeLessThan(1e-5);
    }),
  );
});

test('an undisplaced lattice changes nothing, whatever its weights', () => {
  check(
    fc.property(numbers(24, 0.1, 9), (weights) => {
      expect(largestGap(moved({ ...undisplaced(whole.region), weights }), head.positions)).toBe(0);
    }),
  );
});

test('a lattice of any size carries a stretch of its points over exactly', () => {
  for (const points of [
    [2, 2, 2],
    [5, 9, 3],
    [7, 4, 6],
  ]) {
    const lattice = latticeOf(
      head,
      regionOf(head, () => true, { points }),
    );
    const deformation = undisplaced(lattice.region);
    deformation.offsets = deformation.offsets.map(
      (_, i) => (0.3 * lattice.controlPoint(Math.floor(i / 3))[i % 3]) / lattice.size[i % 3],
    );
    expect(
      largestGap(
        shapeOf(lattice, deformation),
        head.positions.map((value) => 0.3 * value),
      ),
    ).toBeLessThan(1e-5);
  }
});

test('anchored vertices, stiff ones and those outside never move, and the others do', () => {
  const inner = where(head, (x, y) => Math.abs(x) < 0.6 && Math.abs(y) < 0.6);
  check(
    fc.property(
      numbers(54, 0.1, 1),
      fc.shuffledSubarray(inner, { minLength: 6, maxLength: 6 }),
      (offsets, [stiff, ...anchors]) => {
        const plain = regionOf(head, (x, y) => Math.abs(x) < 0.7 && Math.abs(y) < 0.7);
        const region = withStiffness(withAnchors(plain, anchors), new Map([[stiff, 1]]), 1);
        const shape = shapeOf(latticeOf(head, region), { ...undisplaced(region), offsets });
        const moving = where(head, () => true).filter((v) => shape.subarray(v * 3, v * 3 + 3).some(Boolean));
        expect(moving).toEqual(inner.filter((v) => v !== stiff && !anchors.includes(v)));
      },
    ),
  );
});

test("there is no crease at a region's border: the slope there vanishes as the mesh gets finer", () => {
  const slopeWith = (cells, fade) => {
    const fine = dome(cells);
    const region = regionOf(fine, (x) => x > -0.501, { fade });
    const deformation = undisplaced(region);
    const shape = shapeOf(latticeOf(fine, region), {
      ...deformation,
      offsets: deformation.offsets.fill(0.2),
    });
    const [next] = where(fine, (x, y) => Math.abs(x + 0.5 - 2 / cells) < 1e-4 && !y);
    return shape[next * 3 + 2] / (2 / cells);
  };
  expect(slopeWith(80, 0.2) / slopeWith(40, 0.2)).toBeCloseTo(0.5, 1);
  expect(slopeWith(80, 0) / slopeWith(40, 0)).toBeCloseTo(2, 1);
});

test("resizing a lattice keeps its actions' shapes", () => {
  const deformation = undisplaced(whole.region);
  deformation.offsets[3 * 17 + 2] = 0.3;
  const finer = { ...whole.region, points: [6, 5, 3] };
  const setUp = { regions: [whole.region], actions: [{ name: 'a', deformations: [deformation] }] };
  const [{ deformations }] = replacedRegion(head, setUp, whole.region, finer).actions;
  expect(
    largestGap(shapeOf(latticeOf(head, finer), deformations[0]), shapeOf(whole, deformation)),
  ).toBeLessThan(1e-3);
});

test('a mirrored brush covers the same on the other side', () => {
  const [middle] = where(head, (x, y) => x === 0.5 && !y);
  const triangle = Math.floor(head.triangles.indexOf(middle) / 3);
  const dab = brushed(head, triangle, new Vector3().fromArray(head.positions, middle * 3), 0.3);
  const both = mirrored(head, dab);
  expect(both.size).toBe(2 * dab.size);
  for (const [vertex, share] of dab) expect(both.get(vertex + 12 - 2 * (vertex % 13))).toBe(share);
});

test('a sculpted bulge becomes an action that gives it back', () => {
  const fine = dome(30);
  const sculpted = fine.positions.map((value, i) => {
    const [x, y] = fine.positions.subarray(i - (i % 3));
    return value + 0.2 * Math.max(0, 1 - 3 * (x * x + y * y)) ** 2 * [x, y, 1][i % 3];
  });
  const { region, action } = sculptedAction('bulge', fine, sculpted);
  expect(
    largestGap(shapeOf(latticeOf(fine, region), action.deformations[0], fine.positions.slice()), sculpted),
  ).toBeLessThan(0.002);
  expect(() => sculptedAction('none', fine, fine.positions)).toThrow('does not differ');
});
