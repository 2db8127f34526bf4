import { patternSchema } from '../../src-core/pattern/pattern';

export const loopOf = (points: (number | string)[][], prefix = 'e') =>
  points.map((start, index) => ({ id: `${prefix}${index}`, start }));

export const rectangle = (width: number | string, height: number | string) =>
  loopOf([
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ]);

export const panelOf = (id: string, outline: object[], more = {}) => ({
  id,
  name: id,
  outline,
  placement: { position: [0, 1, 0.2], rotation: [0, 0, 0] },
  ...more,
});

export const patternOf = (panels: object[], seams: object[] = [], more = {}) =>
  patternSchema.parse({ name: 'Test', panels, seams, ...more });

/** A GarmentCode file of two trapezia, in centimetres. `soles` is the height of its figure's soles. */
export function skirtFile({ soles = 0, top = 105, length = 50 } = {}) {
  const panel = (z: number, turn: number) => ({
    translation: [0, soles + top, z],
    rotation: [0, turn, 0],
    vertices: [
      [-19, 0],
      [-34, -length],
      [34, -length],
      [19, 0],
    ],
    edges: [0, 1, 2, 3].map((start): { endpoints: number[]; curvature?: unknown } => ({
      endpoints: [start, (start + 1) % 4],
    })),
  });
  return {
    pattern: {
      panels: { front: panel(20, 0), back: panel(-20, 180) },
      stitches: [
        [
          { panel: 'front', edge: 0 },
          { panel: 'back', edge: 2 },
        ],
        [
          { panel: 'front', edge: 2 },
          { panel: 'back', edge: 0 },
        ],
      ] as unknown[][],
    },
    properties: { units_in_meter: 100 },
  };
}

/** A boxy GarmentCode top with two-piece sleeves, placed for arms held level. */
export function topFile({ soles = 0, shoulder = 135, sleeve = 30 } = {}) {
  const panel = (vertices: number[][], x: number, z: number) => ({
    translation: [x, soles + shoulder, z],
    rotation: [0, 0, 0],
    vertices,
    edges: vertices.map((_, start) => ({ endpoints: [start, (start + 1) % vertices.length] })),
  });
  const trunk = [
    [-27, -55],
    [27, -55],
    [27, -24],
    [20, -4],
    [9, 0],
    [0, -9],
    [-9, 0],
    [-20, -4],
    [-27, -24],
  ];
  const arm = (side: number) =>
    [
      [0, -4],
      [7, -24],
      [sleeve, -20],
      [sleeve, -4],
    ].map(([x, y]) => [side * x, y]);
  const stitch = (a: string, i: number, b: string, j: number, ...rest: string[]) => [
    { panel: a, edge: i },
    { panel: b, edge: j },
    ...rest,
  ];
  return {
    pattern: {
      panels: {
        front: panel(trunk, 0, 22),
        back: panel(trunk, 0, -22),
        leftFront: panel(arm(1), 32, 12),
        leftBack: panel(arm(1), 32, -12),
        rightFront: panel(arm(-1), -32, 12),
        rightBack: panel(arm(-1), -32, -12),
      },
      stitches: [
        ...[1, 3, 6, 8].map((edge) => stitch('front', edge, 'back', edge, 'right_wrong')),
        ...['left', 'right'].flatMap((side) =>
          [1, 3].map((edge) => stitch(`${side}Front`, edge, `${side}Back`, edge, 'right_wrong')),
        ),
        stitch('leftFront', 0, 'front', 2),
        stitch('leftBack', 0, 'back', 2),
        stitch('rightFront', 0, 'front', 7, 'right_wrong'),
        stitch('rightBack', 0, 'back', 7, 'right_wrong'),
      ],
    },
    properties: { units_in_meter: 100 },
  };
}
