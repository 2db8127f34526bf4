import type { LengthUnit } from '../../document/units';
import { InputError } from '../../input-error';
import { draftPattern } from '../../pattern/draft';
import { gradePattern } from '../../pattern/grading';
import type { Pattern } from '../../pattern/pattern';
import { shift } from '../../pattern/plane';
import { areaOf } from '../../pattern/polylines';
import {
  cuttingPieces,
  movedCuttingPiece,
  type CuttingPiece,
  type Size,
} from '../../pattern/production/cutting-piece';
import { layMarkers, layOnPaper, lengthwise, type Marker, type Sheet } from '../../pattern/production/marker';
import { measurementSheet, type MeasurementRow } from '../../pattern/production/measurement-sheet';
import { bounds } from '../../pattern/curve';
import type { Platform } from '../../platform';
import { writeDxf } from './dxf/write';
import { writeGarmentCode } from './garment-code-writer';
import { writeHpgl } from './hpgl';
import { writeMeasurementCsv } from './measurement-csv';
import { layOnTiles, tilesOf, type Paper, type Tile } from './pdf/tiles';
import { writeSvg } from './svg/write';

export const patternFormats = ['pdf', 'dxf', 'svg', 'hpgl', 'plt', 'json', 'csv'] as const;
export type PatternFormat = (typeof patternFormats)[number];

export interface WriteOptions {
  format: PatternFormat;
  /** On paper the others are drawn around the sample. A marker has one garment of each. */
  sizes: Size[];
  /** The index of the main one. */
  sample: number;
  /** For PDF; where absent, one sheet. */
  paper?: Paper;
  /** Lays the pieces on cloth: `true` for every material, or one's name. */
  marker?: boolean | string;
  /** Draws a piece that is cut on the fold whole. */
  unfold?: boolean;
  dialect?: 'aama' | 'astm';
  ruleTable?: boolean;
  unit?: LengthUnit;
}

export interface WrittenPattern {
  bytes: Uint8Array;
  /** The `.rul` file that goes with a DXF file. */
  rules?: Uint8Array;
  warnings: string[];
}

const FONT_ASSET = 'fonts/DejaVuSans.ttf';
/** What fits on the common 36-inch plotter roll. */
const ROLL = 0.88;

/** Each piece in every size. */
function sizedPieces(
  pattern: Pattern,
  { sizes, sample, unfold = false }: WriteOptions,
  warn: (text: string) => void,
) {
  const bySize = sizes.map((size) => cuttingPieces(pattern, size, unfold, warn));
  if (!bySize[sample].length) throw new InputError(pattern.name, 'it has no piece that can be cut');
  return bySize[sample].map(({ id }) => bySize.map((pieces) => pieces.find((piece) => piece.id === id)));
}

/** The pieces as they lie in a PDF, SVG or HPGL file. */
function laySheets(pattern: Pattern, options: WriteOptions, warn: (text: string) => void): Sheet[] {
  const { format, marker, sizes, sample, paper } = options;
  if (marker) {
    const reasons: string[] = [];
    const markers = layMarkers(pattern, sizes, (text) => (reasons.push(text), warn(text))).filter(
      ({ material }) => marker === true || material === marker,
    );
    if (!markers.length)
      throw new InputError(pattern.name, ['no marker could be laid', ...reasons].join('. '));
    return markers;
  }
  const pieces = sizedPieces(pattern, options, warn).map((bySize): CuttingPiece => ({
    ...bySize[sample]!,
    nest: bySize.flatMap((piece, size) =>
      piece && size !== sample ? { size: piece.size, cut: piece.cut } : [],
    ),
  }));
  if (format === 'pdf' && paper) return [layOnTiles(pattern.name, pieces, paper)];
  if (format === 'svg' || format === 'dxf' || format === 'json')
    return [
      layOnPaper(
        pattern.name,
        pieces,
        1.3 * Math.sqrt(pieces.reduce((area, { cut }) => area + areaOf(cut), 0)),
        false,
      ),
    ];
  const sheet = layOnPaper(pattern.name, pieces, ROLL, true);
  return [format === 'pdf' ? sheet : lengthwise(sheet)];
}

/** For formats without pages. */
function firstOf(sheets: Sheet[], warn: (text: string) => void): Sheet {
  if (sheets.length > 1)
    warn(`The file holds one marker: ${sheets[0].title}. Name another material to get its own.`);
  return sheets[0];
}

function toDxf(pattern: Pattern, options: WriteOptions, warn: (text: string) => void) {
  const pieces = sizedPieces(pattern, options, warn);
  // Side by side, for viewers that draw the blocks where they are.
  let left = 0;
  const apart = pieces.map((bySize) => {
    const { low, high } = bounds(bySize.flatMap((piece) => piece?.cut ?? []));
    const frame = shift([left - low[0], -low[1]]);
    left += high[0] - low[0] + 0.03;
    return bySize.map((piece) => piece && movedCuttingPiece({ ...piece, size: piece.size || 'Base' }, frame));
  });
  const { dialect = 'aama', ruleTable, sizes, sample } = options;
  const unit = options.unit === 'in' ? 'in' : 'mm';
  return writeDxf(
    pattern.name,
    apart,
    sizes.map(({ name }) => name || 'Base'),
    sample,
    { dialect, unit, ruleTable, date: new Date() },
  );
}

export async function writePatternFile(
  pattern: Pattern,
  options: WriteOptions,
  platform: Platform,
): Promise<WrittenPattern> {
  const warnings = new Set<string>();
  const warn = (text: string): void => void warnings.add(text);
  const done = (content: string | Uint8Array, rules?: string): WrittenPattern => ({
    bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
    rules: rules === undefined ? undefined : new TextEncoder().encode(rules),
    warnings: [...warnings],
  });
  const { sizes, sample } = options;
  switch (options.format) {
    case 'pdf': {
      const { writePdf } = await import('./pdf/write');
      return done(
        await writePdf(
          laySheets(pattern, options, warn),
          options.paper,
          await platform.readAsset(FONT_ASSET),
        ),
      );
    }
    case 'svg':
      return done(writeSvg(firstOf(laySheets(pattern, options, warn), warn)));
    case 'hpgl':
    case 'plt':
      return done(writeHpgl(firstOf(laySheets(pattern, options, warn), warn)));
    case 'dxf': {
      const { dxf, rules } = toDxf(pattern, options, warn);
      return done(dxf, rules);
    }
    case 'json': {
      const { name, inputs } = sizes[sample];
      const draft = draftPattern(gradePattern(pattern, name, inputs), inputs);
      if (pattern.panels.some(({ placement }) => !placement))
        warn('Some panels have no place on the figure yet, and lie at its feet.');
      return done(
        writeGarmentCode({ ...draft, placedForStature: draft.placedForStature ?? inputs.stature }, warn),
      );
    }
    case 'csv':
      return done(
        writeMeasurementCsv(
          sizes.map(({ name }) => name || 'Base'),
          measurementSheet(pattern, sizes, warn),
          options.unit ?? 'cm',
        ),
      );
  }
}

export interface PatternPreview {
  sheets: (Sheet & Partial<Marker> & { tiles: Tile[] })[];
  /** In place of sheets, for a measurement sheet. */
  rows?: MeasurementRow[];
  warnings: string[];
}

/** What the window shows before it writes a file. */
export function previewPattern(pattern: Pattern, options: WriteOptions): PatternPreview {
  const warnings = new Set<string>();
  const warn = (text: string): void => void warnings.add(text);
  if (options.format === 'csv')
    return { sheets: [], rows: measurementSheet(pattern, options.sizes, warn), warnings: [...warnings] };
  const sheets = laySheets(pattern, options, warn);
  const paper = options.format === 'pdf' ? options.paper : undefined;
  return {
    sheets: sheets.map((sheet) => ({ ...sheet, tiles: paper ? tilesOf(sheet, paper) : [] })),
    warnings: [...warnings],
  };
}
