import * as pdf from 'pdf-lib';
import { bounds, type Point } from '../../../pattern/curve';
import { plus } from '../../../pattern/plane';
import { cutInstruction } from '../../../pattern/production/cutting-piece';
import type { Sheet } from '../../../pattern/production/marker';
import { marksOf, strokeStyles, type Lettering, type Stroke } from '../../../pattern/production/marks';
import { prepareLettering, type Letter } from './lettering';
import { MARGIN, papers, tileName, tileOf, tilesOf, type Paper, type Tile } from './tiles';

const POINTS = 72 / 0.0254;
/** The longest side that a page may have, in its own units. */
const LARGEST_PAGE = 14_400;
const TEST_SQUARE = 0.1;
const TEST_INCHES = 2 * 0.0254;
const PRINT_ADVICE = 'Print at 100% (“actual size”), and measure the squares before you cut.';

const box = ([x, y]: Point, [width, height]: Point): Point[] => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

/** Draws on a page in metres, from its lower left corner. */
class Canvas {
  private readonly page: pdf.PDFPage;
  private readonly units: number;

  constructor(
    document: pdf.PDFDocument,
    private readonly letter: Letter,
    size: Point,
  ) {
    const userUnit = Math.ceil((Math.max(...size) * POINTS) / LARGEST_PAGE);
    this.units = POINTS / userUnit;
    this.page = document.addPage([size[0] * this.units, size[1] * this.units]);
    if (userUnit > 1) this.page.node.set(pdf.PDFName.of('UserUnit'), pdf.PDFNumber.of(userUnit));
    this.page.pushOperators(pdf.setLineJoin(pdf.LineJoinStyle.Round));
  }

  private path(points: Point[]): pdf.PDFOperator[] {
    const rounded = (length: number): number => Math.round(length * this.units * 1000) / 1000;
    return points.map(([x, y], index) => (index ? pdf.lineTo : pdf.moveTo)(rounded(x), rounded(y)));
  }

  line(
    points: Point[],
    closed = false,
    { width = 0.2, dash = [], grey = 0 }: Partial<(typeof strokeStyles)['hole']> = {},
  ): void {
    const millimetre = this.units / 1000;
    this.page.pushOperators(
      pdf.setStrokingGrayscaleColor(grey),
      pdf.setLineWidth(width * millimetre),
      pdf.setDashPattern(
        dash.map((length) => length * millimetre),
        0,
      ),
      ...this.path(points),
      ...(closed ? [pdf.closePath()] : []),
      pdf.stroke(),
    );
  }

  text(text: string, [x, y]: Point, height: number, grey = 0, angle = 0): void {
    this.page.pushOperators(
      pdf.setFillingGrayscaleColor(grey),
      ...this.letter(this.page, text, x * this.units, y * this.units, height * this.units, angle),
    );
  }

  clipped(outline: Point[], draw: () => void): void {
    this.page.pushOperators(
      pdf.pushGraphicsState(),
      ...this.path(outline),
      pdf.closePath(),
      pdf.clip(),
      pdf.endPath(),
    );
    draw();
    this.page.pushOperators(pdf.popGraphicsState());
  }

  marks({ strokes, texts }: Marks, offset: Point): void {
    for (const { kind, points, closed } of strokes)
      this.line(
        points.map((point) => plus(point, offset)),
        closed,
        strokeStyles[kind],
      );
    for (const { at, text, height, angle } of texts) this.text(text, plus(at, offset), height, 0, angle);
  }

  testSquares(corner: Point): void {
    this.line(box(corner, [TEST_SQUARE, TEST_SQUARE]), true);
    this.text('100 mm', plus(corner, [0.04, 0.049]), 0.005);
    const beside = plus(corner, [TEST_SQUARE + 0.01, 0]);
    this.line(box(beside, [TEST_INCHES, TEST_INCHES]), true);
    this.text('2 in', plus(beside, [0.02, 0.024]), 0.005);
  }
}

interface Marks {
  strokes: Stroke[];
  texts: Lettering[];
}

function drawCover(canvas: Canvas, sheet: Sheet, tiles: Tile[], paper: Paper): void {
  const [width, height] = papers[paper];
  const left = MARGIN + 0.004;
  canvas.text(sheet.title, [left, height - 0.024], Math.min(0.007, 0.29 / sheet.title.length));
  canvas.text(PRINT_ADVICE, [left, height - 0.032], 0.0034);
  canvas.text(
    'Trim each page to its frame, and lay frame to frame so that the diamonds are whole.',
    [left, height - 0.037],
    0.0034,
  );
  canvas.testSquares([left, height - 0.143]);

  const top = height - 0.152;
  const list = [
    ...new Set(
      sheet.pieces.map((piece) => `${piece.name}: ${cutInstruction(piece).toLowerCase()}, ${piece.material}`),
    ),
  ];
  const lineHeight = Math.min(0.0046, (top - MARGIN) / list.length);
  if (!sheet.bordered)
    list.forEach((text, row) =>
      canvas.text(
        text,
        [width - 0.082, top - (row + 0.7) * lineHeight],
        Math.min(0.66 * lineHeight, 0.125 / text.length),
      ),
    );

  const size = tileOf(paper);
  const { low, high } = bounds(tiles.flatMap((tile) => box(tile.low, size)));
  const scale = Math.min((width - left - 0.088) / (high[0] - low[0]), (top - MARGIN) / (high[1] - low[1]));
  const onMap = ([x, y]: Point): Point => [left + (x - low[0]) * scale, top - (high[1] - y) * scale];
  for (const tile of tiles) {
    canvas.line(box(tile.low, size).map(onMap), true, { width: 0.1, grey: 0.6 });
    canvas.text(tile.name, onMap(plus(tile.low, size, 0.08)), Math.min(0.003, size[0] * scale * 0.3), 0.45);
  }
  for (const { cut } of sheet.pieces) canvas.line(cut.map(onMap), true, { width: 0.25 });
}

function drawTile(
  canvas: Canvas,
  sheet: Sheet,
  marks: Marks[],
  tile: Tile,
  tiles: Tile[],
  paper: Paper,
): void {
  const size = tileOf(paper);
  const bleed = 0.004;
  canvas.text(tile.name, [MARGIN + 0.005, MARGIN + 0.005], 0.014, 0.8);
  canvas.clipped(box([MARGIN - bleed, MARGIN - bleed], plus(size, [2 * bleed, 2 * bleed])), () => {
    for (const each of marks) {
      const { low, high } = bounds(each.strokes.flatMap(({ points }) => points));
      const apart = [0, 1].some(
        (axis) => high[axis] < tile.low[axis] || low[axis] > tile.low[axis] + size[axis],
      );
      if (!apart) canvas.marks(each, plus([MARGIN, MARGIN], tile.low, -1));
    }
  });
  canvas.line(box([MARGIN, MARGIN], size), true, { width: 0.15, grey: 0.5 });
  for (const [across, up] of [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ]) {
    const [column, row] = [tile.column + across, tile.row - up];
    if (!tiles.some((other) => other.column === column && other.row === row)) continue;
    // Half a diamond on each of the two pages.
    for (const along of [-0.3, 0.3]) {
      const at: Point = [
        MARGIN + size[0] * (0.5 + across / 2 + along * up),
        MARGIN + size[1] * (0.5 + up / 2 + along * across),
      ];
      canvas.line(
        [plus(at, [up, across], 0.006), plus(at, [across, up], -0.006), plus(at, [up, across], -0.006)],
        false,
        { grey: 0.3 },
      );
    }
    const middle: Point = [MARGIN + size[0] * (0.5 + across / 2), MARGIN + size[1] * (0.5 + up / 2)];
    canvas.text(
      `to ${tileName(column, row)}`,
      plus(middle, [across > 0 ? -0.012 : across ? 0.002 : -0.005, up > 0 ? -0.005 : up ? 0.002 : 0]),
      0.003,
      0.45,
    );
  }
  canvas.text(
    `${sheet.title} · ${tile.name} · page ${tiles.indexOf(tile) + 1} of ${tiles.length}`,
    [MARGIN, MARGIN - 0.007],
    0.0024,
    0.4,
  );
}

/** At full size: each sheet on one page, or cut into pages of a paper behind a cover with their map. */
export async function writePdf(
  sheets: Sheet[],
  paper: Paper | undefined,
  font: Uint8Array,
): Promise<Uint8Array> {
  const document = await pdf.PDFDocument.create();
  document.setTitle(sheets[0].title);
  document.setCreator('Galatea');
  document.catalog.getOrCreateViewerPreferences().setPrintScaling(pdf.PrintScaling.None);
  const letter = await prepareLettering(document, font);
  for (const sheet of sheets) {
    const marks = sheet.pieces.map((piece) => marksOf(piece, sheet.bordered));
    if (sheet.bordered)
      marks.push({ strokes: [{ kind: 'symbol', points: box([0, 0], sheet.size), closed: true }], texts: [] });
    if (paper) {
      const tiles = tilesOf(sheet, paper);
      drawCover(new Canvas(document, letter, papers[paper]), sheet, tiles, paper);
      for (const tile of tiles)
        drawTile(new Canvas(document, letter, papers[paper]), sheet, marks, tile, tiles, paper);
      continue;
    }
    const above = MARGIN + sheet.size[1] + 0.015;
    const canvas = new Canvas(document, letter, [
      Math.max(0.4, sheet.size[0]) + 2 * MARGIN,
      above + TEST_SQUARE + MARGIN,
    ]);
    for (const each of marks) canvas.marks(each, [MARGIN, MARGIN]);
    canvas.testSquares([MARGIN, above]);
    canvas.text(sheet.title, [MARGIN + 0.11, above + 0.09], Math.min(0.012, 0.5 / sheet.title.length));
    canvas.text(PRINT_ADVICE, [MARGIN + 0.11, above + 0.075], 0.006);
  }
  return document.save();
}
