import { tapeNames } from '../../body/body';
import { tapeLabels } from '../../body/tapes';
import { curveLength, polyline } from '../curve';
import type { Pattern } from '../pattern';
import { areaOf, sizeOf } from '../polylines';
import { cuttingPieces, type Size } from './cutting-piece';
import { upright } from './marker';

export interface MeasurementRow {
  part: string;
  measure: string;
  quantity: 'length' | 'area';
  /** One for each size; absent where the piece could not be cut in it. */
  values: (number | undefined)[];
}

/** Finished measurements, taken on the sewing line, in each size; and the body's, where the sizes differ in those. */
export function measurementSheet(
  pattern: Pattern,
  sizes: Size[],
  warn: (text: string) => void,
): MeasurementRow[] {
  const body = tapeNames
    .map((name): MeasurementRow => ({
      part: 'Body',
      measure: tapeLabels[name],
      quantity: 'length',
      values: sizes.map(({ inputs }) => inputs[name]),
    }))
    .filter(({ values }) => new Set(values).size > 1);
  const [whole, asDrawn] = [true, false].map((unfold) =>
    sizes.map((size) => cuttingPieces(pattern, size, unfold, warn)),
  );
  return body.concat(
    pattern.panels.flatMap(({ id, name, outline, fold }) => {
      const row = (
        measure: string,
        bySize: typeof whole,
        read: (piece: (typeof whole)[0][0]) => number,
        quantity: 'length' | 'area' = 'length',
      ): MeasurementRow => ({
        part: name,
        measure,
        quantity,
        values: bySize.map((pieces) =>
          pieces
            .filter((piece) => piece.id === id)
            .map(read)
            .at(0),
        ),
      });
      return [
        row('Length along the grain', whole, (piece) => sizeOf(upright(piece).edges.flat())[1]),
        row('Width across the grain', whole, (piece) => sizeOf(upright(piece).edges.flat())[0]),
        ...outline.map((edge, index) =>
          row(edge.id === fold ? 'Fold' : `Edge ${edge.id}`, asDrawn, ({ edges }) =>
            curveLength(polyline(edges[index])),
          ),
        ),
        row('Cut area', whole, ({ cut }) => areaOf(cut), 'area'),
      ];
    }),
  );
}
