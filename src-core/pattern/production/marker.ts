import { formatQuantity } from '../../document/units';
import { InputError } from '../../input-error';
import type { Point } from '../curve';
import type { Pattern } from '../pattern';
import { composed, IDENTITY, MIRROR, rotation, shift } from '../plane';
import { areaOf, sizeOf } from '../polylines';
import { cuttingPieces, movedCuttingPiece, type CuttingPiece, type Size } from './cutting-piece';
import { nest, widthFor } from './nesting';

export type Bolt = NonNullable<Pattern['bolts']>[string];

const DEFAULT_BOLT: Bolt = { width: 1.4, nap: false };
/** Between pieces: room for shears on cloth, and for scissors on paper. */
const GAP = { cloth: 0.003, paper: 0.008 };

/** Pieces laid out on a rectangle whose lower left corner is the origin. */
export interface Sheet {
  title: string;
  size: Point;
  pieces: CuttingPiece[];
  /** Its border is the edge of a cloth, and is drawn. */
  bordered?: boolean;
}

export interface Marker extends Sheet {
  material: string;
  bolt: Bolt;
  length: number;
  /** The share of the cloth that the pieces cover. */
  efficiency: number;
}

const outlinesOf = ({ cut, nest = [] }: CuttingPiece): Point[][] => [cut, ...nest.map((size) => size.cut)];

export const extentOf = (piece: CuttingPiece): Point => sizeOf(outlinesOf(piece).flat());

/** Turned so that its grain runs along Y. */
export function upright(piece: CuttingPiece): CuttingPiece {
  return movedCuttingPiece(piece, rotation(Math.atan2(...piece.grain)));
}

function laidOut(
  ways: CuttingPiece[][],
  width: number,
  gap: number,
  tries?: number,
): { pieces: CuttingPiece[]; length: number } {
  const { places, length } = nest(
    ways.map((each) => each.map(outlinesOf)),
    width,
    gap,
    tries,
  );
  return {
    length,
    pieces: places.map((place, index) => movedCuttingPiece(ways[index][place.way], shift(place.shift))),
  };
}

/** With its length along X, as markers are shown and plotted. */
export function lengthwise<Laid extends Sheet>(sheet: Laid): Laid {
  const frame = composed(shift([0, sheet.size[0]]), rotation(-Math.PI / 2));
  return {
    ...sheet,
    size: [sheet.size[1], sheet.size[0]],
    pieces: sheet.pieces.map((piece) => movedCuttingPiece(piece, frame)),
  };
}

export function boltOf({ bolts = {} }: Pattern, material: string): Bolt {
  return Object.hasOwn(bolts, material) ? bolts[material] : DEFAULT_BOLT;
}

function layMarker(name: string, material: string, pieces: CuttingPiece[], bolt: Bolt): Marker {
  const cuts = pieces.flatMap((piece) => {
    const one = { ...piece, quantity: 1, pair: false };
    const sides = (piece.pair ? [IDENTITY, MIRROR] : [IDENTITY]).map((frame) =>
      upright(movedCuttingPiece(one, frame)),
    );
    const needed = widthFor(extentOf(sides[0])[0]);
    if (needed > bolt.width + 1e-9) {
      const [across, width] = [needed, bolt.width].map((length) => formatQuantity(length, 'length'));
      throw new InputError(
        `${name}: ${piece.name}`,
        `it is ${across} across the grain, and ${material} is ${width} wide; choose a wider cloth, turn its grain or cut it in two`,
      );
    }
    return Array.from({ length: piece.quantity }, () => sides).flat();
  });
  // On a cloth with a nap, every piece must run the same way.
  const ways = cuts.map((piece) =>
    bolt.nap ? [piece] : [piece, movedCuttingPiece(piece, rotation(Math.PI))],
  );
  const laid = laidOut(ways, bolt.width, GAP.cloth);
  const efficiency = cuts.reduce((area, { cut }) => area + areaOf(cut), 0) / (bolt.width * laid.length);
  const title = `${name}, ${material}: ${laid.length.toFixed(2)} m of cloth ${formatQuantity(bolt.width, 'length')} wide${bolt.nap ? ', one way' : ''}`;
  return lengthwise({
    ...laid,
    title,
    size: [bolt.width, laid.length],
    bordered: true,
    material,
    bolt,
    efficiency,
  });
}

/** For each material, one garment of each size, laid on a single ply. A material that cannot be laid is left out. */
export function layMarkers(pattern: Pattern, sizes: Size[], warn: (text: string) => void): Marker[] {
  const pieces = sizes.flatMap((size) => cuttingPieces(pattern, size, true, warn));
  return [...new Set(pieces.map(({ material }) => material))].flatMap((material) => {
    try {
      return layMarker(
        pattern.name,
        material,
        pieces.filter((piece) => piece.material === material),
        boltOf(pattern, material),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(error.message);
      return [];
    }
  });
}

/** Paper pieces, one of each, on a sheet no narrower than `width`. They turn only if they may. */
export function layOnPaper(title: string, pieces: CuttingPiece[], width: number, mayTurn: boolean): Sheet {
  const ways = pieces
    .map(upright)
    .map((piece) =>
      (mayTurn ? [0, 1] : [0]).map((quarter) => movedCuttingPiece(piece, rotation((quarter * Math.PI) / 2))),
    );
  const widest = Math.max(
    width,
    ...ways.map((each) => Math.min(...each.map((piece) => widthFor(extentOf(piece)[0])))),
  );
  const laid = laidOut(ways, widest, GAP.paper, 4);
  return { title, size: [widest, laid.length], pieces: laid.pieces };
}
