import { bounds, encloses, type Point } from '../../../pattern/curve';
import type { CuttingPiece } from '../../../pattern/production/cutting-piece';
import { extentOf, layOnPaper, upright, type Sheet } from '../../../pattern/production/marker';

export const papers = {
  a4: [0.21, 0.297],
  letter: [0.2159, 0.2794],
  a3: [0.297, 0.42],
  a0: [0.841, 1.189],
} satisfies Record<string, Point>;
export type Paper = keyof typeof papers;

/** What most printers cannot reach, with room for the marks. */
export const MARGIN = 0.012;
/** Keeps a line off the very edge of the outer tiles. */
const INSET = 0.004;

export const tileOf = (paper: Paper): Point => papers[paper].map((length) => length - 2 * MARGIN) as Point;

export interface Tile {
  column: number;
  /** From the top. */
  row: number;
  name: string;
  /** On the sheet. */
  low: Point;
}

export const tileName = (column: number, row: number): string =>
  `${row < 26 ? '' : String.fromCharCode(64 + Math.floor(row / 26))}${String.fromCharCode(65 + (row % 26))}${column + 1}`;

function touches(polygon: Point[], low: Point, high: Point): boolean {
  return (
    encloses([polygon], ...low) ||
    polygon.some((point, index) => {
      const [from, to] = [polygon.at(index - 1)!, point];
      const box = bounds([from, to]);
      if ([0, 1].some((axis) => box.high[axis] < low[axis] || box.low[axis] > high[axis])) return false;
      const sides = [low, high, [low[0], high[1]], [high[0], low[1]]].map(
        ([x, y]) => (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]),
      );
      return Math.min(...sides) <= 0 && Math.max(...sides) >= 0;
    })
  );
}

/** The pages that cover a sheet, less those with no piece on them. */
export function tilesOf(sheet: Sheet, paper: Paper): Tile[] {
  const size = tileOf(paper);
  const [columns, rows] = size.map((length, axis) =>
    Math.ceil((sheet.size[axis] + 2 * INSET) / length - 1e-9),
  );
  const polygons = sheet.pieces.flatMap(({ cut, nest = [] }) => [cut, ...nest.map((each) => each.cut)]);
  return Array.from({ length: columns * rows }, (_, index): Tile => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    return {
      column,
      row,
      name: tileName(column, row),
      low: [column * size[0] - INSET, (rows - 1 - row) * size[1] - INSET],
    };
  }).filter(({ low }) =>
    polygons.some((polygon) => touches(polygon, low, [low[0] + size[0], low[1] + size[1]])),
  );
}

/** The layout that takes the fewest pages, among some widths. */
export function layOnTiles(title: string, pieces: CuttingPiece[], paper: Paper): Sheet {
  const [width] = tileOf(paper);
  const fewest = Math.ceil(
    (Math.max(...pieces.map((piece) => Math.min(...extentOf(upright(piece))))) + 3 * INSET) / width,
  );
  const widths = Array.from(
    { length: Math.ceil(0.7 / width) + 1 },
    (_, more) => (fewest + more) * width - 2 * INSET,
  );
  return widths
    .map((each) => layOnPaper(title, pieces, each, true))
    .map((sheet) => ({ sheet, pages: tilesOf(sheet, paper).length }))
    .reduce((best, each) => (each.pages < best.pages ? each : best)).sheet;
}
