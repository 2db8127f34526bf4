import { WebIO } from '@gltf-transform/core';
import { decode, encode } from 'fast-png';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { distance } from '../../../src-core/body/vectors';
import { findFabric } from '../../../src-core/cloth/fabrics';
import { settle } from '../../../src-core/cloth/settle';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { foldPanel, level, panelSheet } from '../../../src-core/dressing/arranging/folding';
import { wornDraft } from '../../../src-core/dressing/cutting';
import { createGarment } from '../../../src-core/dressing/garment';
import { appearanceOf } from '../../../src-core/dressing/looks/appearance';
import { placeOnCloth, runsOnCloth } from '../../../src-core/dressing/looks/on-cloth';
import { trimPositions } from '../../../src-core/dressing/looks/trims';
import { creasesOf, INTERFACINGS, makeUp } from '../../../src-core/dressing/make-up';
import { exportScene } from '../../../src-core/formats/export-scene';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { vertexNormals } from '../../../src-core/geometry/normals';
import { ClothMap } from '../../../src-core/pattern/cloth-map';
import { meshDraft, panelOfVertex, panelPoints } from '../../../src-core/pattern/mesher';
import { solverWith } from '../../support/cloth-solver';
import { loopOf, panelOf, patternOf, rectangle } from '../../support/patterns';
import { testPlatform } from '../../support/platform';
import { createProp, propMesh } from '../../../src-core/document/prop';

const FABRIC = 'cotton-shirting';
const range = (panel, edge, from = 0, to = 1) => ({ panel, edge, from, to });
const line = (id, start, end, more = {}) => ({ edges: [{ id, start }], end, ...more });
const degrees = (angle) => (angle * Math.PI) / 180;

/** A drape that lies as `place` puts each point of its panels. */
function lay(pattern, place = (x, y, _panel) => [x, y, 0], spacing = 0.01) {
  const made = { pattern, cut: { values: {}, spacing } };
  const draft = wornDraft(made);
  const { mesh } = meshDraft(draft, spacing);
  const points = panelPoints(draft, mesh);
  const positions = Float32Array.from(
    points.flatMap(([x, y], vertex) => place(x, y, panelOfVertex(mesh, vertex))),
  );
  return { ...made, draft, mesh, points, positions };
}

async function relax(drape, { gravity = 0, held = (_x, _y) => false } = {}) {
  const clamped = Uint32Array.from(drape.points.flatMap((point, vertex) => (held(...point) ? [vertex] : [])));
  const cloth = { id: 'cloth', ...drape, ...makeUp(drape.draft, drape.mesh, FABRIC), clamped, sewn: false };
  const solver = await solverWith([
    { type: 'setCloth', cloth },
    { type: 'setEnvironment', environment: { gravity: [0, -gravity, 0] } },
  ]);
  expect(await settle(solver)).toMatchObject({ atRest: true, notices: [] });
  expect(await solver.query('statistics', null)).toMatchObject({ crossings: 0 });
  return { ...drape, positions: (await solver.snapshot())[0].positions };
}

const at = (drape, panel, ...point) => placeOnCloth(drape, { panel, mirrored: false, point })!;

/** The angle between two places' normals, positive if the second lies behind the first. */
function bend(one, other) {
  const normal = new Vector3(...one.normal);
  const behind = new Vector3(...other.position).sub(new Vector3(...one.position)).dot(normal) < 0;
  return (behind ? 1 : -1) * normal.angleTo(new Vector3(...other.normal));
}

test.each([60, -120])('a weightless strip folds to its line’s %d°', async (angle) => {
  const lines = [line('fold', [0, 0.04], [0.06, 0.04], { foldAngle: `${angle}deg` })];
  const drape = await relax(lay(patternOf([panelOf('a', rectangle(0.06, 0.08), { lines })])));
  expect(
    Math.abs(bend(at(drape, 'a', 0.03, 0.02), at(drape, 'a', 0.03, 0.06)) - degrees(angle)),
  ).toBeLessThan(degrees(3));
});

test('two strips come to the angle of their seam', async () => {
  const seam = { id: 's', foldAngle: '90deg', sides: [[range('a', 'e2')], [range('b', 'e0', 1, 0)]] };
  const pattern = patternOf(
    ['a', 'b'].map((id) => panelOf(id, rectangle(0.06, 0.04))),
    [seam],
  );
  const drape = await relax(lay(pattern, (x, y, panel) => [x, y + 0.05 * panel, 0]));
  expect(Math.abs(bend(at(drape, 'a', 0.03, 0.02), at(drape, 'b', 0.03, 0.02)) - degrees(90))).toBeLessThan(
    degrees(3),
  );
});

test('a knife pleat starts folded, narrower by twice its depth, with the ridge on top', () => {
  const lines = [
    line('ridge', [0.1, 0], [0.1, 0.1], { foldAngle: Math.PI }),
    line('valley', [0.13, 0], [0.13, 0.1], { foldAngle: -Math.PI }),
  ];
  const { draft, mesh, points } = lay(patternOf([panelOf('a', rectangle(0.23, 0.1), { lines })]));
  const sheet = panelSheet(new ClothMap(draft, mesh), creasesOf(draft, mesh), 0);
  const folded = foldPanel(sheet).points;
  level(folded, sheet.flat);
  const along = (x) => folded[points.findIndex((point) => Math.abs(point[0] - x) < 1e-6)];
  expect(along(0.23).x - along(0).x).toBeCloseTo(0.17, 2);
  expect(along(0.1).x - along(0.13).x).toBeCloseTo(0.03, 2);
  expect(along(0.1).z - along(0.13).z).toBeGreaterThan(0.004);
});

test('elastic draws an edge in to its share, and leaves the far edge its length', async () => {
  const outline = rectangle(0.2, 0.1);
  outline[0].elastic = '70%';
  const ripple = (x, y) => [x, y, 0.001 * Math.sin(150 * x)];
  const drape = await relax(lay(patternOf([panelOf('a', outline)]), ripple));
  const length = (y) =>
    Array.from({ length: 20 }, (_, step) =>
      distance(at(drape, 'a', step / 100, y).position, at(drape, 'a', (step + 1) / 100, y).position),
    ).reduce((a, b) => a + b);
  expect(Math.abs(length(0) / 0.2 - 0.7)).toBeLessThan(0.06);
  expect(length(0.1) / 0.2).toBeGreaterThan(0.98);
});

// A beam of weight w and rigidity B for each unit of width droops by w L⁴ / 8 B.
test.each([
  ['the whole panel', { interfacing: 'heavy' }],
  [
    'a region',
    {
      lines: [
        {
          edges: loopOf(
            [
              [-1, -1],
              [1, -1],
              [1, 1],
            ],
            'l',
          ),
          end: [-1, 1],
          interfacing: 'heavy',
        },
      ],
    },
  ],
])('interfacing on %s makes a beam of the two layers together', async (_, more) => {
  const lines = [line('clamp', [0, 0.01], [0.03, 0.01]), ...(more.lines ?? [])];
  // Slack elastic puts a row of vertices at the clamp's edge.
  lines[0].edges[0].elastic = 1;
  const strip = lay(
    patternOf([panelOf('a', rectangle(0.03, 0.06), { ...more, lines })]),
    (x, y) => [x, 0, y],
    0.004,
  );
  const drape = await relax(strip, { gravity: 9.81, held: (_x, y) => y < 0.0101 });
  const { density, bendingWarp } = findFabric(FABRIC)!.material;
  const { heavy } = INTERFACINGS;
  const droop = (9.81 * (density + heavy.density) * 0.05 ** 4) / (8 * (bendingWarp + heavy.bending));
  expect(Math.abs(-at(drape, 'a', 0.015, 0.06).position[1] / droop - 1)).toBeLessThan(0.08);
});

test('a facing doubles the cloth within its width, and a panel weighs what its own fabric does', () => {
  const outline = rectangle(0.2, 0.2);
  outline[0].facing = '5cm';
  const { draft, mesh, points } = lay(
    patternOf([panelOf('a', outline), panelOf('b', rectangle(0.1, 0.1), { fabric: 'denim' })]),
  );
  const { material, patches } = makeUp(draft, mesh, FABRIC);
  const mass = [...patches.ofTriangle].reduce((sum, kind, triangle) => {
    const [a, b, c] = [...mesh.triangles.subarray(triangle * 3, triangle * 3 + 3)].map(
      (vertex) => new Vector3(...points[vertex]),
    );
    return sum + (b.sub(a).cross(c.sub(a)).length() / 2) * [material, ...patches.materials][kind].density;
  }, 0);
  expect(mass / (0.05 * material.density + 0.01 * findFabric('denim')!.material.density)).toBeCloseTo(1, 1);
});

const placket = (fastening) =>
  patternOf(
    ['top', 'under'].map((id, index) =>
      panelOf(id, rectangle(0.08, 0.2), {
        lines: [line('centre', [index ? 0.065 : 0.015, 0.02], [index ? 0.065 : 0.015, 0.18])],
      }),
    ),
    [{ id: 's', fastening, sides: [[range('top', 'centre')], [range('under', 'centre')]] }],
  );
const lapped = (x, y, panel) => [x - 0.05 * panel, y, -0.006 * panel];

test('buttons hold at their places alone, with the first side on top; undone, they hold nothing', async () => {
  const drape = await relax(lay(placket({ kind: 'buttons', count: 3 }), lapped));
  const apart = (y) =>
    new Vector3(...at(drape, 'top', 0.015, y).position).sub(
      new Vector3(...at(drape, 'under', 0.065, y).position),
    );
  for (const y of [0.02, 0.1, 0.18]) expect(apart(y).length()).toBeLessThan(1e-5);
  for (const y of [0.06, 0.14])
    expect(apart(y).dot(new Vector3(...at(drape, 'top', 0.015, y).normal))).toBeGreaterThan(0.001);
  expect(lay(placket({ kind: 'buttons', open: true })).mesh.stitches).toHaveLength(0);
});

test('a zip is a seam while it is shut, and nothing while it is open', () => {
  const stitches = (fastening) => lay(placket(fastening)).mesh.stitches;
  expect(stitches({ kind: 'zip' })).toEqual(stitches(undefined));
  expect(stitches({ kind: 'zip', open: true })).toHaveLength(0);
});

test('topstitching lies on the right side, at its distance from the edge', () => {
  const outline = rectangle(0.2, 0.1);
  outline[2].topstitch = { offset: '8mm' };
  const drape = lay(patternOf([panelOf('a', outline)]));
  const { trims } = appearanceOf(createGarment(drape.pattern), drape);
  const placed = trimPositions(trims, drape.positions, vertexNormals({ ...drape, ...drape.mesh }));
  expect(placed.length).toBeGreaterThan(300);
  placed.forEach(
    (value, index) =>
      index % 3 && expect(Math.abs(value - (index % 3 === 1 ? 0.092 : 0.001))).toBeLessThan(0.00045),
  );
});

test('a tape across a seam reads the distance on the cloth', () => {
  const drape = lay(patternOf(['a', 'b'].map((id) => panelOf(id, rectangle(0.1, 0.1)))), (x, y, panel) => [
    x + 0.1 * panel,
    y,
    0,
  ]);
  const runs = runsOnCloth(
    drape,
    { panel: 'a', mirrored: false, point: [0.04, 0.01] },
    { panel: 'b', mirrored: false, point: [0.06, 0.06] },
  );
  expect(runs.map(({ panel }) => panel)).toEqual(['a', 'b']);
  expect(runs.reduce((sum, { ends: [a, b] }) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0)).toBeCloseTo(
    0.13,
    3,
  );
});

test('prints are saved, and exported at true scale along each panel’s grain', async () => {
  const panels = [
    panelOf('bias', rectangle(0.2, 0.2), {
      grain: '45deg',
      print: { kind: 'picture', picture: 'flag', repeat: 0.05 },
    }),
    panelOf('plain', rectangle(0.2, 0.2), { print: null, colour: '#ff0000' }),
    panelOf('striped', rectangle(0.2, 0.2)),
  ];
  const { mesh, positions, cut, pattern } = lay(patternOf(panels), undefined, 0.025);
  const body = { kind: 'mesh', ...propMesh(createProp('Ball', { kind: 'sphere', radius: 0.5 })) };
  const bytes = encode({ width: 2, height: 1, data: Uint8Array.of(0, 255, 0, 255, 0, 255, 0, 255) });
  const garment = createGarment(pattern, {
    print: { kind: 'stripes', repeat: 0.02 },
    printPictures: { flag: { name: 'flag.png', bytes } },
    drape: { mesh, positions, cut, pattern, wornOn: { body, pose: {} } },
  });
  const { scene } = readProject(
    writeProject(createScene([{ ...createCharacter('Form', body), garments: [garment] }])),
    'a.galatea',
  );
  const root = (await new WebIO().readBinary(await exportScene(scene, 'glb', testPlatform))).getRoot();
  const [bias, plain, striped] = root
    .listMeshes()
    .find((each) => each.getName().startsWith('garment'))!
    .listPrimitives();
  expect([...decode(bias.getMaterial()!.getBaseColorTexture()!.getImage()!).data.subarray(0, 3)]).toEqual([
    0, 255, 0,
  ]);
  expect(plain.getMaterial()!.getBaseColorTexture()).toBeNull();
  expect(plain.getMaterial()!.getBaseColorFactor()).toEqual([1, 0, 0, 1]);
  for (const [primitive, grain, width, height] of [
    [bias, Math.PI / 4, 0.05, 0.025],
    [striped, 0, 0.02, 0.02],
  ]) {
    for (const vertex of primitive.getIndices().getArray().slice(0, 30)) {
      const [x, y] = primitive.getAttribute('POSITION').getElement(vertex, []);
      const [u, v] = primitive.getAttribute('TEXCOORD_0').getElement(vertex, []);
      expect((u - 0.5) * width).toBeCloseTo(x * Math.cos(grain) + y * Math.sin(grain), 5);
      expect((0.5 - v) * height).toBeCloseTo(y * Math.cos(grain) - x * Math.sin(grain), 5);
    }
  }
});
