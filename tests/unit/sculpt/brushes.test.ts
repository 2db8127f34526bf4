import { Vector2, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { faceCount, vertexCount } from '../../../src-core/geometry/polygon-mesh';
import { topologyOf } from '../../../src-core/geometry/topology';
import { diagnose } from '../../../src-core/modelling/diagnosis';
import { plane, quadSphere } from '../../../src-core/modelling/primitives';
import { brushNames, strokeSettings, type BrushName } from '../../../src-core/sculpt/settings';
import { changeMask, Stroke } from '../../../src-core/sculpt/stroke';
import { StylusStroke } from '../../../src-core/sculpt/stylus-stroke';
import { drag, lookoutAt, pointsOf, workbench } from '../../support/sculpting';

const RADIUS = 0.03;
/** Its vertices are 4 mm, and so 4 pixels, apart. */
const sheet = plane(0.24, 60);
const ball = quadSphere(0.1, 40);
const across = [
  [-80, 0],
  [80, 0],
];

const brush = (name: BrushName, others = {}) => strokeSettings(name, RADIUS, { symmetry: false, ...others });
const vertexAt = (x: number, y: number) =>
  pointsOf(sheet).findIndex((point) => Math.hypot(point.x - x, point.y - y) < 1e-4);
const [MIDDLE, BESIDE, BEYOND] = [0, 0.012, 0.036].map((y) => vertexAt(0, y));
const height = ({ positions }, vertex = MIDDLE) => positions[vertex * 3 + 2];
const ridge = (others = {}, options = {}) => workbench(sheet).stroke(brush('draw', others), across, options);
const shifts = (before, after) => {
  const from = pointsOf(before);
  return pointsOf(after).map((point, vertex) => point.sub(from[vertex]));
};
const furthest = (before, after) => Math.max(...shifts(before, after).map((shift) => shift.length()));

describe('the stroke pipeline', () => {
  test('draws a ridge that fades to nothing at the radius, in proportion to strength and pressure', () => {
    const full = ridge();
    expect(height(full) / RADIUS).toBeGreaterThan(0.15);
    expect(height(full, BESIDE)).toBeLessThan(0.7 * height(full));
    expect(height(full, BEYOND)).toBe(0);
    expect(height(ridge({ strength: 0.25 })) / height(full)).toBeCloseTo(0.5, 1);
    expect(ridge({}, { pressure: 0.5 }).positions).toEqual(ridge({ strength: 0.25 }).positions);
    expect(height(ridge({ invert: true })) / height(full)).toBeCloseTo(-1, 1);
    expect(height(ridge({ pressure: 'radius' }, { pressure: 0.2 }), BESIDE)).toBe(0);
    expect(height(ridge({ falloff: 'sharp' }), BESIDE)).toBeLessThan(0.7 * height(full, BESIDE));
  });

  test('makes the same ridge however fast the pointer goes and however close the dabs', () => {
    const slowly = Array.from({ length: 161 }, (_, step) => [step - 80, 0]);
    expect(height(workbench(sheet).stroke(brush('draw'), slowly)) / height(ridge())).toBeCloseTo(1, 1);
    expect(height(ridge({ spacing: 0.05 })) / height(ridge({ spacing: 0.4 }))).toBeCloseTo(1, 1);
  });

  test('gives the middle of a symmetric stroke no more than a single one gets', () => {
    const down = [
      [0, -80],
      [0, 80],
    ];
    const [once, twice] = [false, true].map((symmetry) =>
      workbench(sheet).stroke(brush('draw', { symmetry }), down),
    );
    expect(furthest(once, twice)).toBeLessThan(1e-6);
  });

  test('steadies a shaky line', () => {
    const shaky = Array.from({ length: 40 }, (_, step) => [5 * step - 100, step % 2 ? 20 : -20]);
    const reach = (leash: number) => height(workbench(sheet).stroke(brush('draw'), shaky, { leash }), BEYOND);
    expect(reach(40)).toBeLessThan(0.1 * reach(0));
  });

  test('works in the frame of a moved, turned and scaled mesh', () => {
    const placed = workbench(sheet, { position: [1, 2, 3], rotation: [0, 1, 0], scale: 2 });
    const lookout = lookoutAt(new Vector3(1, 2, 3), 1);
    const plain = workbench(sheet);
    for (const [name, path] of [
      ['draw', [[20, 10]]],
      [
        'grab',
        [
          [-20, 0],
          [-10, 30],
        ],
      ],
    ] as const) {
      plain.stroke(brush(name), path);
      placed.stroke(
        { ...brush(name), radius: 2 * RADIUS },
        path.map(([x, y]) => [2 * x, 2 * y]),
        { lookout },
      );
    }
    expect(furthest(plain.read(), sheet)).toBeGreaterThan(0.02);
    expect(furthest(plain.read(), placed.read())).toBeLessThan(1e-4);
  });

  test.each(brushNames)('%s keeps quads, UVs and the numbers of vertices', (name) => {
    const sculpted = workbench(ball).stroke(brush(name), [
      [0, 0],
      [30, 0],
      [0, 30],
    ]);
    for (const key of ['corners', 'faceStarts', 'uvs'])
      expect(Buffer.compare(Buffer.from(sculpted[key].buffer), Buffer.from(ball[key].buffer))).toBe(0);
    const changed =
      name === 'mask'
        ? sculpted.mask!.some(Boolean)
        : name === 'paint'
          ? sculpted.colours!.some((value) => value < 1)
          : furthest(ball, sculpted) > 0;
    expect(changed).toBe(true);
  });

  test('spares what is masked or hidden', () => {
    const bench = workbench(sheet);
    expect(
      bench.stroke(brush('mask'), [
        [0, -50],
        [0, 50],
      ]).mask![MIDDLE],
    ).toBe(1);
    const [outside, masked] = [vertexAt(0.06, 0), bench.stroke(brush('draw'), across)];
    expect(height(masked)).toBe(0);
    expect(height(masked, outside)).toBeGreaterThan(0.003);
    changeMask(bench.target, (value) => 1 - value);
    const inverted = bench.stroke(brush('draw'), across);
    expect(height(inverted)).toBeGreaterThan(0.003);
    expect(height(inverted, outside)).toBe(height(masked, outside));

    const hiddenFaces = Uint8Array.from({ length: faceCount(sheet) }, (_, face) => Number(face % 60 > 35));
    const partly = workbench({ ...sheet, hiddenFaces }).stroke(brush('draw'), across);
    expect([height(partly) > 0, height(partly, outside)]).toEqual([true, 0]);
  });

  test('takes dabs from a point in space as it does from a pointer', () => {
    const bench = workbench(sheet);
    const stylus = new StylusStroke(new Stroke(bench.target, brush('draw')));
    for (let x = -80; x <= 80; x += 2) stylus.moveTo(new Vector3(x / 1000, 0, 0), new Vector3(0, 0, 1), 1);
    bench.store();
    expect(height(bench.read()) / height(ridge())).toBeCloseTo(1, 1);
  });

  test('hands a painter each dab and its mirror image, and leaves the mesh alone', () => {
    const [bench, centres] = [workbench(sheet), [] as number[]];
    const stroke = new Stroke(bench.target, brush('paint', { symmetry: true }), (dab) =>
      centres.push(dab.centre.x),
    );
    new StylusStroke(stroke).press(new Vector3(0.05, 0, 0), new Vector3(0, 0, 1), 1);
    expect(centres).toEqual([expect.closeTo(0.05), expect.closeTo(-0.05)]);
    expect(bench.target.store('Paint')).toBeUndefined();
  });
});

describe('the brushes', () => {
  const rough = {
    ...sheet,
    positions: sheet.positions.map((value, at) => (at % 3 === 2 ? 0.002 * Math.sin(at * at) : value)),
  };
  const spread = (mesh) => {
    const heights = pointsOf(mesh)
      .filter(({ x, y }) => Math.abs(x) < 0.03 && Math.abs(y) < 0.005)
      .map(({ z }) => z);
    return Math.max(...heights) - Math.min(...heights);
  };

  test.each(['smooth', 'flatten', 'clay'] as const)(
    '%s evens out a rough surface, where draw does not',
    (name) => {
      expect(spread(workbench(rough).stroke(brush(name), across))).toBeLessThan(0.4 * spread(rough));
      expect(spread(workbench(rough).stroke(brush('draw'), across))).toBeGreaterThan(0.8 * spread(rough));
    },
  );

  test('smooth keeps the border of an open mesh where it is', () => {
    expect(
      furthest(
        sheet,
        workbench(sheet).stroke(brush('smooth'), [
          [0, 115],
          [115, 115],
        ]),
      ),
    ).toBeLessThan(1e-7);
  });

  test('inflate moves each vertex along its own normal', () => {
    const swollen = workbench(ball).stroke(brush('inflate'), [[0, 0]]);
    const points = pointsOf(ball);
    const angles = shifts(ball, swollen).flatMap((shift, vertex) =>
      shift.length() > 1e-5 ? [shift.angleTo(points[vertex])] : [],
    );
    expect(angles.length).toBeGreaterThan(100);
    expect(Math.max(...angles)).toBeLessThan(0.01);
  });

  test('pinch draws towards the line, and crease cuts along it too', () => {
    const [pinched, creased] = (['pinch', 'crease'] as const).map((name) =>
      workbench(sheet).stroke(brush(name), across),
    );
    for (const mesh of [pinched, creased]) expect(mesh.positions[BESIDE * 3 + 1]).toBeLessThan(0.01);
    expect(height(pinched)).toBe(0);
    expect(height(creased)).toBeLessThan(-0.1 * RADIUS);
    expect(height(creased, BESIDE) / height(creased)).toBeLessThan(height(ridge(), BESIDE) / height(ridge()));
  });

  test('grab keeps the point that it took under the pointer, and gives it back', () => {
    const bench = workbench(sheet);
    const stroke = drag(bench.target, brush('grab'), [
      [0, 0],
      [20, -50],
    ])!;
    bench.store();
    expect(lookoutAt().project(pointsOf(bench.read())[MIDDLE]).distanceTo(new Vector2(20, -50))).toBeLessThan(
      0.01,
    );
    stroke.moveTo(new Vector2(0, 0), 1);
    bench.store();
    expect(furthest(sheet, bench.read())).toBeLessThan(1e-6);
  });

  test('twist turns about the point pressed, without drawing anything in', () => {
    const quarter = Array.from({ length: 10 }, (_, step) => [
      50 * Math.cos((step * Math.PI) / 18),
      -50 * Math.sin((step * Math.PI) / 18),
    ]);
    const turned = pointsOf(
      workbench(sheet).stroke(brush('twist', { falloff: 'flat' }), [[0, 0], ...quarter]),
    );
    expect(turned[BESIDE].toArray()).toEqual([
      expect.closeTo(-0.012, 4),
      expect.closeTo(0, 4),
      expect.closeTo(0, 6),
    ]);
    const before = pointsOf(sheet);
    expect(
      Math.max(...turned.map((point, vertex) => Math.abs(point.length() - before[vertex].length()))),
    ).toBeLessThan(1e-6);
  });

  test('snake hook with dynamic topology pulls a horn of even triangles', () => {
    const bench = workbench(quadSphere(0.1, 12), { dynamic: true });
    const horned = bench.stroke(brush('snakeHook'), [
      [90, 0],
      [220, 0],
    ]);
    expect(Math.max(...pointsOf(horned).map(({ x }) => x))).toBeGreaterThan(0.2);
    const [topology, points] = [topologyOf(horned), pointsOf(horned)];
    const lengths = Array.from({ length: horned.corners.length / 2 }, (_, edge) =>
      topology.edgeEnds(edge).map((end) => points[end]),
    )
      .filter(([from]) => from.x > 0.11)
      .map(([from, to]) => from.distanceTo(to));
    expect(lengths.length).toBeGreaterThan(300);
    expect(Math.max(...lengths)).toBeLessThan(2 * 0.2 * RADIUS);
  });

  test('paint goes towards its colour, and inverted takes it off', () => {
    const bench = workbench(sheet);
    const colour = (mesh) => [...mesh.colours.subarray(MIDDLE * 3, MIDDLE * 3 + 3)];
    const settings = brush('paint', { strength: 1, colour: [0.2, 0.4, 0] });
    expect(colour(bench.stroke(settings, across))).toEqual(
      [0.2, 0.4, 0].map((value) => expect.closeTo(value, 2)),
    );
    expect(colour(bench.stroke({ ...settings, invert: true }, across))).toEqual(
      [1, 1, 1].map((value) => expect.closeTo(value, 2)),
    );
  });
});

describe('dynamic topology', () => {
  test('refines under a small brush, and coarsens again under a large one unless told not to', () => {
    const bench = workbench(quadSphere(0.1, 8), { dynamic: true });
    const counts = [vertexCount(bench.read())];
    for (const [radius, collapse] of [
      [0.02, true],
      [0.12, false],
      [0.12, true],
    ])
      counts.push(
        vertexCount(bench.stroke({ ...brush('draw', { strength: 0.05, collapse }), radius }, across)),
      );
    expect(counts[1]).toBeGreaterThan(2 * counts[0]);
    expect(counts[2]).toBeGreaterThanOrEqual(counts[1]);
    expect(counts[3]).toBeLessThan(0.6 * counts[2]);
  });

  test('keeps the outline of an open sheet', () => {
    const sculpted = workbench(plane(0.2, 2), { dynamic: true }).stroke(brush('draw', { strength: 1e-6 }), [
      [0, 0],
      [99, 99],
    ]);
    expect(vertexCount(sculpted)).toBeGreaterThan(200);
    expect(diagnose(sculpted)).toMatchObject({ manifold: true, holes: 1, parts: 1 });
    expect(Math.max(...sculpted.positions)).toBeCloseTo(0.1, 5);
  });
});

describe('a view that moves under a stroke', () => {
  const radii = (mesh) =>
    pointsOf(mesh)
      .filter(({ y }) => y === 0)
      .map((point) => ({ angle: Math.atan2(point.x, point.z), rise: point.length() - 0.1 }));

  test.each([3, 200])('lays one even line on the surface that passes, in %i steps', (steps) => {
    const [bench, lookout] = [workbench(ball), lookoutAt()];
    const stroke = drag(bench.target, brush('draw'), [[0, 0]], { lookout })!;
    for (let step = 1; step <= steps; step++) {
      lookout.turnTo((1.5 * step) / steps);
      stroke.viewMoved();
    }
    bench.store();
    const line = radii(bench.read())
      .filter(({ angle }) => angle > 0.35 && angle < 1.15)
      .map(({ rise }) => rise);
    expect(Math.min(...line) / height(ridge())).toBeGreaterThan(0.85);
    expect(Math.max(...line) / height(ridge())).toBeLessThan(1.2);
  });

  test('adds nothing while the surface stays under the pointer, or when the view cuts elsewhere', () => {
    const [bench, lookout] = [workbench(ball), lookoutAt()];
    const stroke = drag(bench.target, brush('draw'), [[0, 0]], { lookout })!;
    bench.store();
    for (const angle of [0, 0.01, 0, 0.01, 0, Math.PI, 3, 2.8]) {
      lookout.turnTo(angle);
      stroke.viewMoved();
    }
    expect(bench.target.store('Draw')).toBeUndefined();
  });

  test.each(['grab', 'snakeHook', 'twist'] as const)(
    'does not move what %s holds, nor make it jump at the next move',
    (name) => {
      const [bench, lookout] = [workbench(ball), lookoutAt()];
      const stroke = drag(
        bench.target,
        brush(name),
        [
          [0, 0],
          [30, 0],
        ],
        { lookout },
      )!;
      bench.store();
      const held = bench.read();
      lookout.turnTo(1, 0.4);
      stroke.viewMoved();
      expect(bench.target.store('Hold')).toBeUndefined();
      stroke.moveTo(new Vector2(30, 2), 1);
      bench.store();
      expect(furthest(held, bench.read())).toBeGreaterThan(0);
      expect(furthest(held, bench.read())).toBeLessThan(0.0021);
    },
  );
});
