export type Point = [number, number];

/** As printed, from the top row down. Turned or mirrored, it agrees with itself on few edges. */
// prettier-ignore
const ROWS = [
  '########',
  '#...##.#',
  '#.#.#..#',
  '#...####',
  '####.#.#',
  '#.#..#.#',
  '#.#.##.#',
  '########',
];

export const CELLS = ROWS.length;

/** Beyond the square is white paper. */
export const isBlack = (column: number, row: number): boolean => ROWS[row]?.[column] === '#';

/** Where a black cell meets a white one. Places are in cells, from the top left corner. */
export interface Edge {
  middle: Point;
  /** One cell long, from black to white. */
  across: Point;
  /** Whether it is part of the square's outline. */
  outer: boolean;
}

function findEdges(): Edge[] {
  const directions: Point[] = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ];
  const found: Edge[] = [];
  for (let row = 0; row < CELLS; row++) {
    for (let column = 0; column < CELLS; column++) {
      for (const [right, down] of directions) {
        if (!isBlack(column, row) || isBlack(column + right, row + down)) continue;
        const middle: Point = [column + (1 + right) / 2, row + (1 + down) / 2];
        found.push({ middle, across: [right, down], outer: middle.some((at) => at % CELLS === 0) });
      }
    }
  }
  return found;
}

export const edges = findEdges();
