import { Line3, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import type { Body } from '../../../src-core/body/body';
import { meshBody } from '../../../src-core/body/mesh-body';
import { boundsOf } from '../../../src-core/body/vectors';
import { layOutGarment, withMoves, type LaidOut } from '../../../src-core/dressing/cutting';
import { designGarment, designNames } from '../../../src-core/dressing/designs';
import { createGarment } from '../../../src-core/dressing/garment';
import { meanStrain } from '../../../src-core/dressing/refitting/refit';
import { readGarmentCode } from '../../../src-core/formats/garment-code';
import { Surface } from '../../../src-core/geometry/surface';
import { bodyOf, figures } from '../../support/figures';
import { skirtFile, topFile } from '../../support/patterns';

const imported = (file: object) => createGarment(readGarmentCode(JSON.stringify(file), 'a.json'));
const pointsOf = (positions: Float32Array) =>
  Array.from({ length: positions.length / 3 }, (_, vertex) => new Vector3().fromArray(positions, vertex * 3));
function panel({ panels, mesh, positions }: LaidOut, id: string) {
  const index = panels.findIndex((each) => each.id === id);
  return positions.slice(mesh.panelStarts[index] * 3, mesh.panelStarts[index + 1] * 3);
}

function expectClear(laidOut: LaidOut, body: Body) {
  const skin = new Surface(body.surface());
  const points = pointsOf(laidOut.positions);
  expect(laidOut.notices).toEqual([]);
  expect(points.filter((point) => skin.isWithin(point, 0.008))).toEqual([]);
  expect(points.filter((point, index) => index % 40 === 0 && skin.contains(point))).toEqual([]);
  expect(boundsOf(laidOut.positions).low[1]).toBeGreaterThan(boundsOf(body.surface().positions).low[1]);
}

describe.each(Object.entries(figures))('on the %s figure', async (_, recipe) => {
  const body = await bodyOf(recipe);

  test.each(designNames)('the %s starts clear of the body and all but unstrained', (name) => {
    const laidOut = layOutGarment(designGarment(name), body);
    expectClear(laidOut, body);
    expect(meanStrain(laidOut.mesh, laidOut.positions)).toBeLessThan(0.04);
  });

  test('a top placed too low, for level arms, gets its shoulders up and its sleeves around the arms', () => {
    const laidOut = layOutGarment(imported(topFile({ soles: -112.1, shoulder: 130 })), body);
    expectClear(laidOut, body);
    const above = boundsOf(panel(laidOut, 'front')).high[1] - body.tapes!.neck!.height;
    expect(above).toBeGreaterThan(-0.01);
    expect(above).toBeLessThan(0.05);
    for (const side of ['left', 'right']) {
      const [shoulder, elbow] = ['UpperArm', 'LowerArm'].map(
        (joint) => new Vector3(...body.landmarks![side + joint]!),
      );
      const bone = new Line3(shoulder, elbow);
      const offsets = ['Front', 'Back']
        .flatMap((half) => pointsOf(panel(laidOut, side + half)))
        .filter((point) => Math.abs(bone.closestPointToPointParameter(point, false) - 0.8) < 0.1)
        .map((point) => point.clone().sub(bone.closestPointToPoint(point, false, new Vector3())));
      expect(Math.max(...offsets.map((offset) => offset.length()))).toBeLessThan(0.13);
      // Cloth on every side of the bone leaves no net direction.
      expect(
        offsets.reduce((sum, offset) => sum.add(offset.normalize()), new Vector3()).length() / offsets.length,
      ).toBeLessThan(0.25);
    }
  });

  test('a skirt longer than the legs starts at the waist and above the soles', () => {
    const laidOut = layOutGarment(imported(skirtFile({ length: 125 })), body);
    expectClear(laidOut, body);
    expect(boundsOf(laidOut.positions).high[1] - body.tapes!.waist!.height).toBeCloseTo(0.02, 2);
  });
});

test('a plain mesh is dressed in its own frame', async () => {
  const { positions, triangles } = (await bodyOf(figures.average)).surface();
  const shift = [0.5, -1, 0.25];
  const [here, there] = [positions, positions.map((value, index) => value + shift[index % 3])].map((each) =>
    boundsOf(layOutGarment(imported(topFile()), meshBody({ positions: each, triangles })).positions),
  );
  shift.forEach((by, axis) => expect(there.low[axis] - here.low[axis]).toBeCloseTo(by, 1));
});

test('an outer garment starts outside a wider one beneath', async () => {
  const body = await bodyOf(figures.average);
  const inner = layOutGarment(designGarment('dress'), body);
  const beneath = { positions: inner.positions, triangles: inner.mesh.triangles };
  const outer = layOutGarment(imported(skirtFile()), body, [beneath]);
  const dress = new Surface(beneath);
  const hidden = pointsOf(panel(outer, 'front')).filter(
    (point) => dress.hit(point, new Vector3(0, 0, 1)) < Infinity,
  );
  expect(hidden).toEqual([]);
});

test('a move turns one panel about its centre and shifts it, and leaves the rest', async () => {
  const laidOut = layOutGarment(imported(skirtFile()), await bodyOf(figures.average));
  const moved = {
    ...laidOut,
    positions: withMoves(laidOut, { front: { shift: [0, 0.1, 0], quaternion: [0, 1, 0, 0] } }),
  };
  expect(panel(moved, 'back')).toEqual(panel(laidOut, 'back'));
  const [before, after] = [laidOut, moved].map((each) => panel(each, 'front'));
  expect(after[1] - before[1]).toBeCloseTo(0.1, 5);
  expect((after[2] + before[2]) / 2).toBeCloseTo(laidOut.panels[0].centre[2], 5);
});
