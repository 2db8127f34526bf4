import fc from 'fast-check';
import { Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  faceCount,
  faceVertices,
  vertexCount,
  type PolygonMesh,
} from '../../../src-core/geometry/polygon-mesh';
import { topologyOf } from '../../../src-core/geometry/topology';
import { InputError } from '../../../src-core/input-error';
import { flipEdges, loopCut, pokeFaces, splitEdges } from '../../../src-core/modelling/cut';
import { diagnose } from '../../../src-core/modelling/diagnosis';
import { extrude, grow } from '../../../src-core/modelling/extrude';
import { collapseEdges } from '../../../src-core/modelling/merge';
import { cube, quadSphere, torus, uvSphere } from '../../../src-core/modelling/primitives';
import { replaceMesh, startDynamicTopology } from '../../../src-core/sculpt/commands';
import { storedMesh } from '../../../src-core/sculpt/paged-mesh';
import { brushNames, falloffs, strokeSettings } from '../../../src-core/sculpt/settings';
import { WorkingMesh } from '../../../src-core/sculpt/working-mesh';
import { drag, lookoutAt, pointsOf, twinsOf, workbench } from '../../support/sculpting';

const runs = (numRuns: number) => ({ numRuns, seed: 4, endOnFailure: true });
const between = (low: number, high: number) =>
  fc.noBias(fc.integer({ min: 0, max: 1000 })).map((share) => low + ((high - low) * share) / 1000);

const shapes = [quadSphere(0.1, 10), uvSphere(0.1, 16, 10), cube(0.16, 1), torus(0.07, 0.04, 20, 10)];
const shape = fc.nat(shapes.length - 1);

const stroke = fc.record({
  brush: fc.constantFrom(...brushNames),
  radius: between(0.025, 0.09),
  settings: fc.record({
    strength: between(0.1, 1),
    falloff: fc.constantFrom(...Object.keys(falloffs)),
    spacing: between(0.15, 0.8),
    invert: fc.boolean(),
    smoothing: fc.constantFrom(false, false, false, true),
    symmetry: fc.boolean(),
    frontFacesOnly: fc.boolean(),
    pressure: fc.constantFrom('strength', 'radius', 'both'),
    detail: between(0.25, 0.6),
  }),
  path: fc.array(fc.tuple(between(-70, 70), between(-70, 70)), { minLength: 2, maxLength: 3 }),
  view: fc.tuple(between(-3, 3), between(-1.2, 1.2)),
  pressure: between(0.4, 1),
});

const play = (bench, { brush, radius, settings, path, view, pressure }, others = {}) =>
  drag(bench.target, strokeSettings(brush, radius, { ...settings, ...others }), path, {
    lookout: lookoutAt(new Vector3(), ...view),
    pressure,
  });

const edgeOf = (mesh: PolygonMesh, pick: number) => pick % (topologyOf(mesh).edgeCorners.starts.length - 1);
const anEdge = (mesh: PolygonMesh, pick: number) => ({
  kind: 'edge' as const,
  members: [edgeOf(mesh, pick)],
});
const aFace = (mesh: PolygonMesh, pick: number) => ({
  kind: 'face' as const,
  members: [pick % faceCount(mesh)],
});
const edits = {
  split: (mesh, pick) => splitEdges(mesh, anEdge(mesh, pick)),
  collapse: (mesh, pick) => collapseEdges(mesh, anEdge(mesh, pick)),
  flip: (mesh, pick) => flipEdges(mesh, anEdge(mesh, pick)),
  loopCut: (mesh, pick) => loopCut(mesh, edgeOf(mesh, pick)),
  poke: (mesh, pick) => pokeFaces(mesh, aFace(mesh, pick)),
  extrude: (mesh, pick) => grow(extrude(mesh, aFace(mesh, pick)), 0.01),
};

const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ stroke, cancelled: fc.constantFrom(false, false, false, true) }) },
  { weight: 2, arbitrary: fc.record({ edit: fc.constantFrom(...Object.keys(edits)), pick: fc.nat() }) },
  { weight: 2, arbitrary: fc.constantFrom({ does: 'undo' }, { does: 'redo' }, { does: 'dynamic' }) },
);
const session = fc.tuple(shape, fc.boolean(), fc.array(step, { minLength: 4, maxLength: 9 }));

function take(bench, { stroke, cancelled, edit, pick, does }: Record<string, never>) {
  const { history, object } = bench;
  if (stroke) {
    play(bench, stroke);
    return cancelled ? bench.target.revert() : bench.store();
  }
  if (does) return does === 'dynamic' ? history.execute(startDynamicTopology(object().id)) : history[does]();
  try {
    history.execute(replaceMesh(edit, object().id, edits[edit](bench.read(), pick).mesh));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const bytesOf = (values?: ArrayBufferView) =>
  values && Buffer.from(values.buffer, values.byteOffset, values.byteLength).toString('base64');

/** The working mesh's own arrays, which are what is drawn and picked. */
const snapshot = (mesh: WorkingMesh) => ({
  positions: bytesOf(mesh.positions.subarray(0, mesh.vertexCount * 3)),
  colours: bytesOf(mesh.colours.subarray(0, mesh.vertexCount * 3)),
  mask: bytesOf(mesh.mask.subarray(0, mesh.vertexCount)),
  triangles: mesh.hasOnlyTriangles ? bytesOf(mesh.triangles.subarray(0, mesh.faceCount * 3)) : mesh.faceCount,
});

describe('any sequence of strokes and edits', () => {
  test('keeps a closed mesh closed, manifold and of the same genus', () => {
    const euler = (mesh: PolygonMesh) => vertexCount(mesh) - mesh.corners.length / 2 + faceCount(mesh);
    let remeshed = 0;
    fc.assert(
      fc.property(session, ([index, dynamic, steps]) => {
        const bench = workbench(shapes[index], { dynamic });
        for (const each of steps) {
          take(bench, each);
          const mesh = bench.read();
          expect(diagnose(mesh)).toMatchObject({
            closed: true,
            manifold: true,
            parts: 1,
            looseVertices: 0,
            duplicateFaces: 0,
          });
          expect(euler(mesh)).toBe(euler(shapes[index]));
          expect(mesh.positions.every(Number.isFinite)).toBe(true);
          if (!bench.object().mesh.order) remeshed++;
        }
      }),
      runs(30),
    );
    expect(remeshed).toBeGreaterThan(20);
  });

  test('is undone and redone bit for bit', () => {
    fc.assert(
      fc.property(session, ([index, dynamic, steps]) => {
        const bench = workbench(shapes[index], { dynamic });
        const { history, target } = bench;
        const state = () => ({
          drawn: snapshot(target.mesh),
          saved: Object.values(bench.read()).map(bytesOf),
        });
        const states = new Map([[history.revision, state()]]);
        const check = () => {
          if (!states.has(history.revision)) states.set(history.revision, state());
          expect(state()).toEqual(states.get(history.revision));
        };
        for (const each of steps) {
          take(bench, each);
          check();
        }
        for (const way of ['undo', 'redo']) {
          while (history[`${way}Label`]) {
            history[way]();
            check();
          }
        }
      }),
      runs(25),
    );
  });

  test('leaves the arrays, normals and index as if they had been made afresh from the document', () => {
    fc.assert(
      fc.property(session, ([index, dynamic, steps]) => {
        const bench = workbench(shapes[index], { dynamic });
        for (const each of steps) take(bench, each);
        const [kept, fresh] = [bench.target.mesh, new WorkingMesh(storedMesh(bench.object().mesh))];
        expect(snapshot(kept)).toEqual(snapshot(fresh));
        const errors = fresh.normals.map((value, at) =>
          fresh.rings.valence(Math.floor(at / 3)) ? Math.abs(value - kept.normals[at]) : 0,
        );
        expect(errors.reduce((most, error) => Math.max(most, error))).toBeLessThan(1e-5);
        expect(kept.tree.bounds()).toEqual(fresh.tree.bounds());
        for (let turn = 0; kept.hasOnlyTriangles && turn < 40; turn++) {
          const origin = new Vector3().setFromSphericalCoords(1, 0.1 + turn / 14, turn);
          const ray = new Ray(origin, new Vector3(0.05, 0.01, 0).sub(origin).normalize());
          expect(kept.tree.hit(ray)?.distance).toBe(fresh.tree.hit(ray)?.distance);
        }
      }),
      runs(25),
    );
  });
});

describe('symmetric strokes', () => {
  test('leave a symmetric mesh, mask and colouring', () => {
    const twins = shapes.map(twinsOf);
    let overlapping = 0;
    fc.assert(
      fc.property(shape, fc.array(stroke, { minLength: 1, maxLength: 4 }), (index, strokes) => {
        const bench = workbench(shapes[index]);
        for (const each of strokes) play(bench, each, { symmetry: true });
        bench.store();
        const { positions, mask, colours } = bench.read();
        let worst = 0;
        twins[index].forEach((twin, vertex) => {
          const apart = (values: Float32Array | undefined, width: number, k: number, sign = 1) =>
            values ? Math.abs(values[vertex * width + k] - sign * values[twin * width + k]) : 0;
          worst = Math.max(worst, apart(positions, 3, 0, -1), apart(positions, 3, 1), apart(positions, 3, 2));
          worst = Math.max(worst, apart(mask, 1, 0), apart(colours, 3, 0));
          if (twin === vertex && positions[vertex * 3 + 2] !== shapes[index].positions[vertex * 3 + 2])
            overlapping++;
        });
        expect(worst).toBeLessThan(1e-6);
      }),
      runs(120),
    );
    expect(overlapping).toBeGreaterThan(100);
  });

  test('leave the same triangles on both sides under dynamic topology', () => {
    // The plain cube's diagonals cross the mirror.
    const starts = shapes.with(2, cube(0.16, 2));
    let added = 0;
    fc.assert(
      fc.property(shape, fc.array(stroke, { minLength: 2, maxLength: 5 }), (index, strokes) => {
        const start = starts[index];
        const bench = workbench(start, { dynamic: true });
        for (const each of strokes) play(bench, each, { symmetry: true });
        bench.store();
        const sculpted = bench.read();
        const points = pointsOf(sculpted);
        const triangles = (side: number) =>
          Array.from({ length: faceCount(sculpted) }, (_, face) =>
            [...faceVertices(sculpted, face)]
              .reduce((sum, vertex) => sum.add(points[vertex]), new Vector3())
              .divideScalar(3),
          ).filter(({ x }) => side * x > 0);
        const [left, right] = [triangles(1), triangles(-1)];
        expect(left.length).toBe(right.length);
        for (const centre of right) centre.x *= -1;
        expect(
          left.filter((centre) => !right.some((other) => other.distanceToSquared(centre) < 1e-12)),
        ).toEqual([]);
        added += faceCount(sculpted) - start.corners.length / 2;
      }),
      runs(25),
    );
    expect(added).toBeGreaterThan(5000);
  });
});
