import { displayUnit, type LengthUnit } from '../../document/units';
import type { MeasurementRow } from '../../pattern/production/measurement-sheet';
import { csvText, textCell } from '../csv';

export function writeMeasurementCsv(sizes: string[], rows: MeasurementRow[], unit: LengthUnit): string {
  const { scale, decimals } = displayUnit('length', unit);
  const lines = rows.map(({ part, measure, quantity, values }) => {
    const [symbol, size] = quantity === 'area' ? [`${unit}²`, scale ** 2] : [unit, scale];
    return [
      ...[part, measure, symbol].map(textCell),
      ...values.map((value) => (value === undefined ? '' : (value / size).toFixed(decimals + 1))),
    ];
  });
  return csvText([['Piece', 'Measurement', 'Unit', ...sizes].map(textCell), ...lines]);
}
