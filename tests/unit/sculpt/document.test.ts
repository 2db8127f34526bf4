import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Ray, Vector3 } from 'three';
import { describe, expect, onTestFinished, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { joinPages } from '../../../src-core/document/paged';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { faceVertices, fromFaces, vertexPoint } from '../../../src-core/geometry/polygon-mesh';
import { quadSphere } from '../../../src-core/modelling/primitives';
import { connectWorker } from '../../../src-core/rpc';
import { replaceMesh, startDynamicTopology } from '../../../src-core/sculpt/commands';
import { polygonMeshOf } from '../../../src-core/sculpt/free-mesh';
import { FreeTarget } from '../../../src-core/sculpt/free-target';
import { pageMesh, unpageMesh } from '../../../src-core/sculpt/paged-mesh';
import { strokeSettings } from '../../../src-core/sculpt/settings';
import { pickSpot } from '../../../src-core/sculpt/target';
import { WorkingMesh } from '../../../src-core/sculpt/working-mesh';
import { FreeMeshView } from '../../../src-renderer/viewport/free-mesh-view';
import { WorkingMeshView } from '../../../src-renderer/viewport/working-mesh-view';
import { testPlatform } from '../../support/platform';
import { drag, workbench } from '../../support/sculpting';

const ball = quadSphere(0.1, 100);
const clay = strokeSettings('clay', 0.008, { symmetry: false });
const short = [
  [20, 20],
  [30, 20],
];

/** The bytes that one scene holds and another does not. */
function ownBytes(value: unknown, other: unknown): number {
  const arraysIn = (each: unknown): ArrayBufferView[] =>
    ArrayBuffer.isView(each)
      ? [each]
      : typeof each === 'object' && each
        ? Object.values(each).flatMap(arraysIn)
        : [];
  const shared = new Set(arraysIn(other));
  return arraysIn(value).reduce((sum, array) => sum + (shared.has(array) ? 0 : array.byteLength), 0);
}

describe('a free mesh', () => {
  test('comes back from its pages as it went in, loose vertices and all', () => {
    const mesh = fc.integer({ min: 5, max: 700 }).chain((count) =>
      fc.record({
        positions: fc.array(fc.float({ min: -9, max: 9, noNaN: true }), {
          minLength: 3 * count,
          maxLength: 3 * count,
        }),
        faces: fc.array(fc.uniqueArray(fc.nat(count - 1), { minLength: 3, maxLength: 5 }), {
          maxLength: 600,
          size: 'max',
        }),
      }),
    );
    fc.assert(
      fc.property(mesh, ({ positions, faces }) => {
        const plain = fromFaces(positions, faces);
        const full = {
          ...plain,
          uvs: Float32Array.from({ length: 2 * plain.corners.length }, (_, at) => at),
          colours: plain.positions.map((_, at) => at),
          mask: Float32Array.from({ length: positions.length / 3 }, (_, at) => at),
          hiddenFaces: Uint8Array.from(faces, (face) => face[0] % 2),
        };
        expect(unpageMesh(pageMesh(full))).toEqual(full);
      }),
      { numRuns: 20, seed: 1 },
    );
  });

  test.each([false, true])(
    'costs the history only what a stroke touched (dynamic topology: %s)',
    (dynamic) => {
      const { history, stroke, object } = workbench(ball, { dynamic });
      const before = history.scene;
      stroke(clay, short);
      expect(ownBytes(history.scene, before)).toBeGreaterThan(0);
      expect(ownBytes(history.scene, before)).toBeLessThan(0.04 * ownBytes(object(), {}));
    },
  );

  test('shares all but one page after a polygon tool has moved a vertex', () => {
    const { history, object, target } = workbench(ball);
    const [before, { mesh }] = [history.scene, target];
    history.execute(replaceMesh('Move', object().id, { ...ball, positions: ball.positions.with(3000, 0.2) }));
    expect(ownBytes(history.scene, before)).toBe(1536 * 4);
    expect(target.mesh).toBe(mesh);
    expect(mesh.tree.bounds().max.x).toBeCloseTo(0.2);
  });

  test.each([false, true])('sends the GPU only the ranges that changed (dynamic topology: %s)', (dynamic) => {
    const { target, stroke, history } = workbench(ball, { dynamic });
    // The first new triangle makes room for many more.
    stroke(clay, [[-50, -50]]);
    const view = new WorkingMeshView(target.mesh);
    view.upload();
    const { geometry } = view.object;
    const buffers = [...Object.values(geometry.attributes), geometry.index!].map((attribute) => ({
      attribute,
      onGpu: attribute.array.slice(),
    }));
    for (const change of [
      () => stroke(clay, short),
      () => history.undo(),
      () => (drag(target, clay, short), target.revert()),
    ]) {
      change();
      view.upload();
      expect(view.object.geometry).toBe(geometry);
      let sent = 0;
      for (const { attribute, onGpu } of buffers) {
        for (const { start, count } of attribute.updateRanges) {
          onGpu.set(attribute.array.subarray(start, start + count), start);
          sent += count;
        }
        attribute.clearUpdateRanges();
        expect(onGpu.every((value, at) => value === attribute.array[at])).toBe(true);
      }
      expect(sent).toBeGreaterThan(0);
      expect(sent).toBeLessThan(0.04 * (ball.positions.length * 2 + ball.corners.length * 1.5));
    }
  });

  test.each([false, true])('is picked under the modeler’s numbers (dynamic topology: %s)', (dynamic) => {
    const { target, stroke } = workbench(quadSphere(0.1, 30), { dynamic });
    const mesh = stroke(strokeSettings('draw', 0.09), short);
    const spot = pickSpot(target, new Ray(new Vector3(0.03, 0.02, 1), new Vector3(0, 0, -1)))!;
    const vertex = target.numberOf('vertices', spot.vertex);
    expect(vertexPoint(mesh, vertex)).toEqual(vertexPoint(target.mesh, spot.vertex));
    expect([...faceVertices(mesh, target.numberOf('faces', spot.face))]).toContain(vertex);
  });

  test('that is large is prepared elsewhere, and then catches up with the document', async () => {
    const { history, object } = workbench(ball);
    const { remote, close } = connectWorker(testPlatform.spawnWorker('sculpt'));
    onTestFinished(close);
    let resolve;
    const prepared = new Promise((done) => (resolve = done));
    const view = new FreeMeshView(resolve, async (mesh) =>
      WorkingMesh.unpack(await remote.workingMesh(mesh)),
    );
    view.show(object());
    history.execute(replaceMesh('Move', object().id, { ...ball, positions: ball.positions.with(3000, 0.2) }));
    view.show(object());
    expect([view.target, view.bounds().max.x]).toEqual([undefined, expect.closeTo(0.2)]);
    await prepared;
    const local = new FreeTarget(object());
    for (const target of [view.target, local]) drag(target, clay, short);
    expect(view.bounds()).toEqual(local.mesh.tree.bounds());
    expect(view.target.store('Clay')).toBeDefined();
    expect(view.target.mesh.normals.every((value, at) => value === local.mesh.normals[at])).toBe(true);
  });

  test('leaves dynamic topology when it gets quads or UVs again', () => {
    const { history, object } = workbench(quadSphere(0.1, 4));
    history.execute(startDynamicTopology(object().id));
    expect(object()).toMatchObject({ dynamicTopology: true });
    history.execute(replaceMesh('Remesh', object().id, quadSphere(0.1, 5)));
    expect(object()).toMatchObject({ dynamicTopology: false });
  });

  test.each([false, true])(
    'is saved and reopened, each array as one buffer (dynamic topology: %s)',
    (dynamic) => {
      const { history, stroke, read } = workbench(quadSphere(0.1, 20), { dynamic });
      for (const brush of ['mask', 'paint', 'clay'] as const)
        stroke(strokeSettings(brush, brush === 'clay' ? 0.09 : 0.02), short);
      const bytes = writeProject(history.scene);
      expect(Object.keys(unzipSync(bytes)).length).toBeLessThan(10);
      const saved = read();
      expect(polygonMeshOf(readProject(bytes, 'a.galatea').scene.meshes[0])).toEqual(saved);
    },
  );
});

describe('a version 2 document', () => {
  const buffer = (name: string) => ({ $buffer: `buffers/${name}` });
  const offsets = new Float32Array(13_380 * 3).fill(0.5, 0, 3);
  const arrays = {
    '0.f32': Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
    '1.u32': Uint32Array.of(0, 1, 2, 3),
    '2.u32': Uint32Array.of(0, 4),
    '3.u32': Uint32Array.of(1, 2, 3, 0),
    '4.u32': Uint32Array.of(0),
    '5.f32': offsets,
    '6.f32': new Float32Array(13_380),
  };
  const sculpt = {
    layers: [
      { id: 'layer-1', name: 'Nose', strength: 0.5, hidden: false, level: 0, offsets: buffer('5.f32') },
    ],
    mask: { level: 0, values: buffer('6.f32') },
  };
  const document = {
    format: 'galatea',
    formatVersion: 2,
    scene: {
      characters: [
        { id: 'character-1', name: 'Ada', body: { ...defaultRecipe(), sculpt }, pose: {}, garments: [] },
      ],
      meshes: [
        {
          id: 'mesh-1',
          name: 'Tile',
          position: [0, 1, 0],
          rotation: [0, 0, 0],
          scale: 2,
          dynamicTopology: false,
          mesh: {
            positions: buffer('0.f32'),
            corners: buffer('1.u32'),
            faceStarts: buffer('2.u32'),
            order: { vertices: buffer('3.u32'), faces: buffer('4.u32') },
          },
        },
      ],
      props: [],
      lights: [],
      timeline: { tracks: [] },
      environment: { wind: [0, 0, 0] },
      pins: [],
      elastics: [],
      wardrobe: [],
    },
  };
  const open = (changes = {}) => {
    const entries = Object.entries({ ...arrays, ...changes }).map(([name, values]) => [
      `buffers/${name}`,
      new Uint8Array(values.buffer),
    ]);
    return readProject(
      zipSync({ 'document.json': strToU8(JSON.stringify(document)), ...Object.fromEntries(entries) }),
      'a.galatea',
    ).scene;
  };

  test('opens with its free mesh and its layer, and is written back alike', () => {
    const scene = open();
    expect(polygonMeshOf(scene.meshes[0])).toEqual(
      fromFaces([0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0], [[1, 2, 3, 0]]),
    );
    const [layer] = scene.characters[0].body.sculpt.layers;
    expect(layer).toMatchObject({ name: 'Nose', strength: 0.5, level: 0 });
    expect(joinPages(layer.offsets).subarray(0, 4)).toEqual(Float32Array.of(0.5, 0.5, 0.5, 0));
    const unnamed = (json: string) => JSON.parse(json.replace(/buffers\/\d+/g, 'buffers/')).scene;
    expect(unnamed(strFromU8(unzipSync(writeProject(scene))['document.json']))).toMatchObject(
      unnamed(JSON.stringify(document)),
    );
  });

  test.each([
    [{ '1.u32': Uint32Array.of(0, 1, 2, 4) }, /meshes\[0\]\.mesh.*names a vertex/],
    [{ '2.u32': Uint32Array.of(0, 2, 4) }, /three or more/],
    [{ '3.u32': Uint32Array.of(1, 1, 3, 0) }, /each vertex and face once/],
    [{ '0.f32': arrays['0.f32'].with(1, NaN) }, /positions.*not finite/],
    [{ '5.f32': offsets.slice(3) }, /layers\[0\].*do not match the level/],
  ])('is refused with the place and the cause when damaged (%#)', (changes, message) => {
    expect(() => open(changes)).toThrow(message);
  });
});
