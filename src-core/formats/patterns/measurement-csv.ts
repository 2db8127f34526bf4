import { displayUnit, type LengthUnit } from '../../document/units';
import type { MeasurementRow } from '../../pattern/production/measurement-sheet';

/** Quoted, and behind an apostrophe where a spreadsheet would take it for a formula. */
const cell = (text: string): string =>
  `"${text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;

export function writeMeasurementCsv(sizes: string[], rows: MeasurementRow[], unit: LengthUnit): string {
  const { scale, decimals } = displayUnit('length', unit);
  const lines = rows.map(({ part, measure, quantity, values }) => {
    const [symbol, size] = quantity === 'area' ? [`${unit}²`, scale ** 2] : [unit, scale];
    return [
      ...[part, measure, symbol].map(cell),
      ...values.map((value) => (value === undefined ? '' : (value / size).toFixed(decimals + 1))),
    ];
  });
  // The mark tells a spreadsheet that the text is UTF-8.
  return `\ufeff${[['Piece', 'Measurement', 'Unit', ...sizes].map(cell), ...lines].map((cells) => `${cells.join()}\r\n`).join('')}`;
}
