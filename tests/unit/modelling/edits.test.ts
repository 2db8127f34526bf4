import fc from 'fast-check';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { History } from '../../../src-core/document/history';
import { createScene } from '../../../src-core/document/scene';
import {
  faceCentre,
  faceCount,
  fromFaces,
  vertexCount,
  vertexPoint,
} from '../../../src-core/geometry/polygon-mesh';
import { topologyOf } from '../../../src-core/geometry/topology';
import { InputError } from '../../../src-core/input-error';
import { bevel } from '../../../src-core/modelling/bevel';
import { bridge } from '../../../src-core/modelling/bridge';
import * as cut from '../../../src-core/modelling/cut';
import { decimate } from '../../../src-core/modelling/decimate';
import { diagnose, findings } from '../../../src-core/modelling/diagnosis';
import { extrude, grow, inset } from '../../../src-core/modelling/extrude';
import { addFace, addVertex, fillHoles, makeFace } from '../../../src-core/modelling/fill';
import * as merge from '../../../src-core/modelling/merge';
import * as parts from '../../../src-core/modelling/parts';
import { cube, cylinder, plane, quadSphere, torus, uvSphere } from '../../../src-core/modelling/primitives';
import { voxelRemesh } from '../../../src-core/modelling/remesh';
import { repair } from '../../../src-core/modelling/repair';
import * as select from '../../../src-core/modelling/selection';
import { subdivideMesh } from '../../../src-core/modelling/subdivide';
import {
  mirrorTwins,
  moveVertices,
  smoothVertices,
  softWeights,
} from '../../../src-core/modelling/transform';
import { addFreeMesh, replaceMesh } from '../../../src-core/sculpt/commands';
import { createFreeMesh, polygonMeshOf } from '../../../src-core/sculpt/free-mesh';
import { areaOf, eulerOf, isMirrored, painted, upTo, uvAreaOf, volumeOf } from '../../support/meshes';

const faces = (...members) => ({ kind: 'face' as const, members });
const edges = (...members) => ({ kind: 'edge' as const, members });
const vertices = (...members) => ({ kind: 'vertex' as const, members });
const facesWhere = (mesh, test) =>
  faces(...upTo(faceCount(mesh)).filter((face) => test(faceCentre(mesh, face))));
const found = (mesh) => findings(diagnose(mesh)).map(({ text }) => text);

describe('any sequence of edits', () => {
  const operations = {
    split: cut.splitEdges,
    connect: cut.connectVertices,
    poke: cut.pokeFaces,
    triangulate: cut.triangulateFaces,
    flip: cut.flipEdges,
    loopCut: (mesh, { members: [first] }) =>
      cut.loopCut(mesh, first % topologyOf(mesh).edgeCount, 1 + (first % 2), 0.3),
    knife: (mesh) =>
      cut.knifeCut(
        mesh,
        upTo(vertexCount(mesh)).map((vertex) => mesh.positions[vertex * 3 + 1] - 0.13),
        upTo(topologyOf(mesh).edgeCount),
      ),
    collapse: merge.collapseEdges,
    weld: merge.weldAtCentre,
    weldByDistance: (mesh, selection) => merge.weldByDistance(mesh, selection, 0.7),
    dissolve: merge.dissolveSelected,
    extrude: (mesh, selection) => grow(extrude(mesh, selection), 0.2),
    inset: (mesh, selection) => grow(inset(mesh, selection), 0.05),
    bevel: (mesh, selection) => grow(bevel(mesh, selection), 0.05),
    bridge,
    smooth: (mesh, selection) => ({ mesh: smoothVertices(mesh, selection) }),
    deleteAndFill(mesh, selection) {
      const filled = fillHoles(merge.deleteSelected(mesh, selection).mesh);
      // Deleting may leave faces that stand alone or touch at a corner; that is not for filling to mend.
      const { closed, manifold } = diagnose(filled.mesh);
      const opened = diagnose(merge.deleteSelected(mesh, selection).mesh);
      return (closed && manifold) || (opened.manifold && opened.parts === 1) ? filled : { mesh };
    },
    move: (mesh, selection) => ({
      mesh: moveVertices(mesh, softWeights(mesh, selection, { radius: 0.8, curve: 'smooth' }), {
        pivot: new Vector3(),
        translation: new Vector3(0.1, 0.2, 0.05),
      }),
    }),
    mirror: (mesh) => ({ mesh: parts.mirrorMesh(mesh, 1) }),
    symmetrise: (mesh, { members: [first] }) => parts.symmetrise(mesh, first % 2 ? 1 : -1),
    subdivide: (mesh) => ({ mesh: faceCount(mesh) < 200 ? subdivideMesh(mesh, true) : mesh }),
    decimate: async (mesh) => ({ mesh: await decimate(mesh, 0.4) }),
    remesh: (mesh) => ({ mesh: voxelRemesh(mesh, 0.37) }),
  };
  const step = fc.record({
    name: fc.constantFrom(...Object.keys(operations)),
    kind: fc.constantFrom('vertex', 'edge', 'face'),
    picks: fc.array(fc.nat(5000), { minLength: 1, maxLength: 4 }),
    grown: fc.boolean(),
  });
  const starts = [cube(2), cube(2, 2), uvSphere(1, 6, 4), cylinder(1, 2, 5), torus(1, 0.4, 5, 3)].map(
    painted,
  );

  test('keeps a closed mesh closed and manifold or is refused with a reason, and undoes bit for bit', async () => {
    const done = new Set();
    const property = fc.asyncProperty(
      fc.constantFrom(...starts),
      fc.array(step, { maxLength: 10, size: 'max' }),
      async (start, steps) => {
        const history = new History(createScene());
        const object = createFreeMesh('Mesh', start);
        history.execute(addFreeMesh('Add', object));
        const current = () => polygonMeshOf(history.scene.meshes[0]);
        const before = [];
        for (const { name, kind, picks, grown } of steps) {
          const mesh = current();
          const copy = structuredClone(mesh);
          const picked = {
            kind,
            members: [...new Set(picks.map((pick) => pick % select.elementCount(mesh, kind)))],
          };
          let edit;
          try {
            edit = await operations[name](mesh, grown ? select.growSelection(mesh, picked) : picked);
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
            continue;
          }
          done.add(name);
          expect(diagnose(edit.mesh)).toMatchObject({ closed: true, manifold: true, looseVertices: 0 });
          expect(edit.mesh.positions.every(Number.isFinite)).toBe(true);
          expect(edit.mesh.colours.length).toBe(edit.mesh.positions.length);
          expect(edit.mesh.mask.length).toBe(vertexCount(edit.mesh));
          expect(edit.mesh.uvs?.length).toBe(
            name === 'remesh' || !mesh.uvs ? undefined : edit.mesh.corners.length * 2,
          );
          const { kind: chosenKind, members } = edit.selection ?? faces();
          expect(members.every((member) => member < select.elementCount(edit.mesh, chosenKind))).toBe(true);
          const { revision } = history;
          history.execute(replaceMesh(name, object.id, edit.mesh));
          if (history.revision !== revision) before.push(copy);
        }
        const bytes = (mesh) =>
          Object.entries(mesh).map(([key, values]) => key + Buffer.from(values.buffer).toString('base64'));
        for (const mesh of before.reverse()) {
          history.undo();
          expect(bytes(current())).toEqual(bytes(mesh));
        }
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 400 });
    expect(done.size).toBe(Object.keys(operations).length);
  });

  test('repair makes any heap of faces manifold', () => {
    const face = fc.uniqueArray(fc.nat(7), { minLength: 3, maxLength: 5 });
    const property = fc.property(fc.array(face, { minLength: 1, maxLength: 14 }), (heap) => {
      const mesh = repair(fromFaces(cube(2).positions, heap));
      expect(diagnose(mesh)).toMatchObject({ manifold: true, looseVertices: 0, duplicateFaces: 0 });
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
  });
});

describe('cutting', () => {
  test('keeps the shape, and carries colours and UVs to the new vertices', () => {
    const box = painted(cube(2, 2));
    const cuts = [
      cut.splitEdges(box, select.selectAll(box, 'edge')),
      cut.loopCut(box, 3, 3, -0.4),
      cut.pokeFaces(box, faces(0), new Vector3(-0.2, -0.7, 1)),
      cut.triangulateFaces(box, select.selectAll(box, 'face')),
      cut.connectVertices(box, vertices(box.corners[0], box.corners[2])),
    ];
    expect(cuts.map(({ mesh }) => faceCount(mesh))).toEqual([96, 48, 27, 48, 25]);
    for (const { mesh } of cuts) {
      expect([volumeOf(mesh), uvAreaOf(mesh)]).toEqual([expect.closeTo(8, 5), expect.closeTo(6 / 16, 5)]);
      expect([...mesh.colours]).toEqual([...painted(mesh).colours].map((value) => expect.closeTo(value, 5)));
    }
  });

  test('a loop cut is one closed, level loop, wherever it slides', () => {
    const tube = cylinder(1, 2, 12);
    const upright = upTo(36).find(
      (edge) =>
        new Set(
          topologyOf(tube)
            .edgeEnds(edge)
            .map((end) => vertexPoint(tube, end).y),
        ).size > 1,
    );
    const { mesh, selection } = cut.loopCut(tube, upright, 1, 0.5);
    const heights = select.selected(mesh, selection, 'vertex').map((vertex) => vertexPoint(mesh, vertex).y);
    expect(heights).toEqual(Array(12).fill(expect.closeTo(Math.sign(heights[0]) * 0.49, 5)));
    expect(select.edgeLoop(mesh, selection.members[0]).sort()).toEqual(selection.members.toSorted());
    expect(faceCount(merge.dissolveSelected(mesh, selection).mesh)).toBe(14);
    expect(vertexCount(merge.dissolveSelected(mesh, selection).mesh)).toBe(24);
  });

  test('a flipped edge joins the other two corners', () => {
    const square = fromFaces(
      [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0],
      [
        [0, 1, 2],
        [0, 2, 3],
      ],
    );
    const { mesh, selection } = cut.flipEdges(square, vertices(0, 2));
    expect(topologyOf(mesh).edgeEnds(selection.members[0])).toEqual([1, 3]);
    expect(areaOf(mesh)).toBeCloseTo(1);
  });
});

describe('merging', () => {
  test('a collapse that breaks the link condition is refused', () => {
    const ring = cut.triangulateFaces(torus(1, 0.3, 8, 3), faces(...upTo(24))).mesh;
    const outcomes = upTo(topologyOf(ring).edgeCount).map((edge) => {
      const topology = topologyOf(ring);
      const [a, b] = topology
        .edgeEnds(edge)
        .map((end) => topology.vertexEdges(end).map((each) => topology.otherEnd(each, end)));
      const holds = a.filter((vertex) => b.includes(vertex)).length === 2;
      if (holds) expect(eulerOf(merge.collapseEdges(ring, edges(edge)).mesh)).toBe(0);
      else expect(() => merge.collapseEdges(ring, edges(edge))).toThrow(/Collapse: .*not done/);
      return holds;
    });
    expect(new Set(outcomes).size).toBe(2);
  });

  test('what is separated joins and welds to a whole again', () => {
    const ball = quadSphere(1, 4);
    const halves = parts.separateSelected(
      ball,
      facesWhere(ball, ({ y }) => y > 0),
    );
    const joined = parts.joinMeshes(halves);
    expect(found(joined)).toEqual(['2 holes', '2 loose parts']);
    expect(parts.separateParts(joined).map(faceCount)).toEqual([48, 48]);
    const { mesh } = merge.weldByDistance(joined, select.selectAll(joined, 'vertex'), 1e-4);
    expect(found(mesh)).toEqual([]);
    expect([volumeOf(mesh), uvAreaOf(mesh)]).toEqual([
      expect.closeTo(volumeOf(ball)),
      expect.closeTo(6 / 16),
    ]);
  });
});

describe('building', () => {
  test('extruding and insetting go by true distances', () => {
    const box = cube(2, 2);
    const top = facesWhere(box, ({ y }) => y === 1);
    expect(volumeOf(grow(extrude(box, top), 0.5).mesh)).toBeCloseTo(10);
    const framed = grow(inset(box, top), 0.25);
    expect(volumeOf(grow(extrude(framed.mesh, framed.selection), -1).mesh)).toBeCloseTo(8 - 1.5 ** 2);
  });

  test('an inset leaves the picture where it was', () => {
    const sheet = plane(2, 2);
    const { mesh } = grow(inset(sheet, faces(0, 1)), 0.2);
    const expected = [...mesh.corners].flatMap((vertex) =>
      vertexPoint(mesh, vertex).addScalar(1).divideScalar(2).toArray().slice(0, 2),
    );
    expect([...mesh.uvs]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
  });

  test('a bevel cuts a prism from an edge, and caps the corners where three meet', () => {
    const box = cube(2);
    expect(volumeOf(grow(bevel(box, edges(0)), 0.5).mesh)).toBeCloseTo(8 - 0.25);
    const { mesh } = grow(bevel(box, select.selectAll(box, 'edge')), 0.5);
    // The inner cube, six slabs, twelve prisms and eight tetrahedra.
    expect([faceCount(mesh), found(mesh), volumeOf(mesh)]).toEqual([
      26,
      [],
      expect.closeTo(1 + 3 + 1.5 + 8 / 48),
    ]);
    const fine = cube(2, 4);
    for (const edge of upTo(60)) expect(found(grow(bevel(fine, edges(edge)), 0.1).mesh)).toEqual([]);
  });

  test('a bridge bores a straight tunnel, and joins rims of different lengths', () => {
    const box = cube(3, 3);
    const { mesh } = bridge(
      box,
      facesWhere(box, ({ x, y }) => Math.hypot(x, y) < 0.1),
    );
    expect([found(mesh), eulerOf(mesh), volumeOf(mesh)]).toEqual([[], 0, expect.closeTo(24)]);
    const cups = parts.joinMeshes([
      merge.deleteSelected(cylinder(1, 1, 8), faces(8)).mesh,
      parts.transformMesh(
        merge.deleteSelected(cylinder(1, 1, 5), faces(6)).mesh,
        new Matrix4().makeTranslation(0, 2, 0),
      ),
    ]);
    expect(found(bridge(cups, select.selectFault(cups, 'holes')).mesh)).toEqual([]);
  });

  test('a sheet extrudes to a solid, and its rim to a larger sheet', () => {
    const sheet = plane(2, 2);
    const solid = grow(extrude(sheet, select.selectAll(sheet, 'face')), 0.5).mesh;
    expect([found(solid), volumeOf(solid)]).toEqual([[], expect.closeTo(2)]);
    expect(areaOf(grow(extrude(sheet, select.selectFault(sheet, 'holes')), 0.5).mesh)).toBeCloseTo(9);
  });

  test('new faces agree with their neighbours, and a third at an edge is refused', () => {
    let mesh = fromFaces([], []);
    for (const point of [
      [0, 0, 0],
      [1, 1, 0],
      [1, 0, 0],
      [0, 1, 0],
      [2, 0, 0],
      [1, 0, 1],
    ])
      mesh = addVertex(mesh, new Vector3(...point)).mesh;
    mesh = makeFace(mesh, vertices(0, 1, 2, 3), new Vector3(0, 0, 1)).mesh;
    mesh = addFace(mesh, [2, 1, 4], new Vector3(0, 0, -1)).mesh;
    expect([areaOf(mesh), found(mesh)]).toEqual([expect.closeTo(1.5), ['1 hole', '1 loose vertex']]);
    expect(() => addFace(mesh, [1, 2, 5])).toThrow(/more than two faces/);
  });

  test('a flat hole gets a cap, and a curved one a patch as fine as its rim', () => {
    const tube = merge.deleteSelected(cylinder(1, 2, 16), faces(16, 17)).mesh;
    expect(faceCount(fillHoles(tube).mesh)).toBe(18);
    const ball = quadSphere(1, 24);
    const open = merge.deleteSelected(
      ball,
      facesWhere(ball, ({ x, y, z }) => z > 0 && Math.abs(x) < 0.4 && Math.abs(y) < 0.2),
    ).mesh;
    const { mesh, selection } = fillHoles(open);
    expect(found(mesh)).toEqual([]);
    const patch = parts.extractFaces(mesh, selection.members);
    expect(areaOf(patch) / (areaOf(ball) - areaOf(open))).toBeCloseTo(1, 1);
    expect(faceCount(patch)).toBeGreaterThan(faceCount(ball) - faceCount(open));
  });

  test('a rim with one long edge is filled with a modest patch', () => {
    const arc = upTo(40).flatMap((at) => [Math.cos(at / 13), Math.sin(at / 13), 0.3 * Math.sin(at)]);
    const cone = fromFaces(
      [...arc, 0, 0.5, 3],
      upTo(40).map((at) => [at, (at + 1) % 40, 40]),
    );
    const { mesh } = fillHoles(cone);
    expect(diagnose(mesh)).toMatchObject({ closed: true, manifold: true });
    expect(faceCount(mesh)).toBeLessThan(1000);
  });

  test('symmetrising welds one half to its image', () => {
    const leaning = moveVertices(cube(2, 3), new Float32Array(56).fill(1), {
      pivot: new Vector3(),
      translation: new Vector3(0.2, 0, 0),
    });
    const { mesh } = parts.symmetrise(leaning, 1);
    expect([found(mesh), isMirrored(mesh), volumeOf(mesh)]).toEqual([[], true, expect.closeTo(9.6)]);
  });

  test('normals flip, and turn outwards again', () => {
    const { mesh } = parts.flipNormals(cube(2), faces(1, 2));
    expect(found(mesh)).toEqual(['2 flipped faces']);
    expect(parts.turnOutwards(mesh)).toEqual(cube(2));
    expect(volumeOf(parts.mirrorMesh(cube(2), 2))).toBeCloseTo(8);
  });
});

describe('selecting and moving', () => {
  const sheet = plane(8, 8);
  const vertexAt = (x, y) =>
    upTo(81).find((vertex) => vertexPoint(sheet, vertex).equals(new Vector3(x, y, 0)));

  test('a selection grows, shrinks, converts and leaves out what is hidden', () => {
    const grown = select.growSelection(sheet, vertices(vertexAt(0, 0)));
    expect(['vertex', 'edge', 'face'].map((kind) => select.selected(sheet, grown, kind).length)).toEqual([
      9, 12, 4,
    ]);
    expect(select.shrinkSelection(sheet, grown).members).toEqual([vertexAt(0, 0)]);
    expect(select.selectLinked(sheet, grown).members).toHaveLength(81);
    expect(select.selectAll(select.hideSelected(sheet, grown).mesh, 'face').members).toHaveLength(48);
    const isolated = select.isolateSelected(sheet, grown);
    expect(select.selectAll(isolated.mesh, 'vertex').members).toHaveLength(9);
    expect(select.reveal(isolated.mesh, grown).mesh).toEqual(sheet);
    const edge = topologyOf(sheet).edgeBetween(vertexAt(0, 0), vertexAt(1, 0));
    expect(
      ['vertex', 'edge', 'face'].map((kind) => select.selectLoop(sheet, edge, kind).members.length),
    ).toEqual([9, 8, 8]);
  });

  test('a soft move falls off with distance, and mirrors exactly', () => {
    const weights = softWeights(sheet, vertices(vertexAt(1, 0)), { radius: 4, curve: 'linear' });
    expect([1, 2, 4].map((x) => weights[vertexAt(x, 0)])).toEqual([1, 0.75, 0.25]);
    expect(weights[vertexAt(2, 2)]).toBeCloseTo(1 - Math.sqrt(5) / 4);
    const motion = {
      pivot: new Vector3(1, 0, 0),
      translation: new Vector3(0.3, 0, 1),
      rotation: new Quaternion(0.1, 0.2, 0, 1).normalize(),
    };
    const moved = moveVertices(sheet, weights, motion, mirrorTwins(sheet, weights));
    expect(vertexPoint(moved, vertexAt(-1, 0)).toArray()).toEqual([expect.closeTo(-1.3), 0, 1]);
    expect(isMirrored(moved)).toBe(true);
  });
});
