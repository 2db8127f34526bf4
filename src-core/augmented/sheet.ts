import { fill, PDFDocument, PrintScaling, rectangle, StandardFonts } from 'pdf-lib';
import { papers } from '../formats/patterns/pdf/tiles';
import { CELLS, isBlack } from './marker';
import { PRINTED_SIDE } from './settings';

export type MarkerPaper = 'a4' | 'letter';

const POINTS_A_METRE = 72 / 0.0254;
const MILLIMETRE = POINTS_A_METRE / 1000;
const RULE_MILLIMETRES = 100;
const RULE_INCHES = 4;

/** One page with the marker at true size, and a rule to check the printer by. */
export async function markerSheet(paper: MarkerPaper): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  document.setTitle('Galatea marker');
  document.catalog.getOrCreateViewerPreferences().setPrintScaling(PrintScaling.None);
  const [width, height] = papers[paper].map((length) => length * POINTS_A_METRE);
  const page = document.addPage([width, height]);
  const font = await document.embedFont(StandardFonts.Helvetica);

  const side = PRINTED_SIDE * POINTS_A_METRE;
  const cell = side / CELLS;
  const [left, top] = [(width - side) / 2, height - 30 * MILLIMETRE];
  // One path, so that no printer leaves hairlines between the cells.
  for (let row = 0; row < CELLS; row++) {
    for (let column = 0; column < CELLS; column++) {
      if (isBlack(column, row))
        page.pushOperators(rectangle(left + column * cell, top - (row + 1) * cell, cell, cell));
    }
  }
  page.pushOperators(fill());

  const write = (text: string, x: number, y: number, size: number): void =>
    page.drawText(text, { x: x - font.widthOfTextAtSize(text, size) / 2, y, size, font });
  const line = (x: number, y: number, right: number, up: number): void =>
    page.drawLine({ start: { x, y }, end: { x: x + right, y: y + up }, thickness: 0.4 });

  const [zero, rule] = [(width - RULE_MILLIMETRES * MILLIMETRE) / 2, top - side - 42 * MILLIMETRE];
  line(zero, rule, RULE_INCHES * 72, 0);
  for (let mark = 0; mark <= RULE_MILLIMETRES; mark++) {
    const length = mark % 10 === 0 ? 4 : mark % 5 === 0 ? 3 : 1.8;
    line(zero + mark * MILLIMETRE, rule, 0, length * MILLIMETRE);
    if (mark % 10 === 0)
      write(mark ? `${mark / 10}` : '0 cm', zero + mark * MILLIMETRE, rule + 5 * MILLIMETRE, 7);
  }
  for (let eighth = 0; eighth <= 8 * RULE_INCHES; eighth++) {
    line(zero + 9 * eighth, rule, 0, (eighth % 8 ? -1.8 : -4) * MILLIMETRE);
    if (eighth % 8 === 0)
      write(eighth ? `${eighth / 8}` : '0 in', zero + 9 * eighth, rule - 7 * MILLIMETRE, 7);
  }

  const advice = [
    `Print at 100%. The black square should measure ${(100 * PRINTED_SIDE).toFixed(1)} cm (${(PRINTED_SIDE / 0.0254).toFixed(2)} in).`,
    'If it does not, type what it measures into Galatea as the marker’s side.',
    'Lay the sheet flat, and keep its white margin. The figure faces this edge.',
  ];
  advice.forEach((text, index) => write(text, width / 2, rule - (17 + 5 * index) * MILLIMETRE, 10));
  return document.save();
}
