import { CELLS, type Point } from './marker';

/** The marker's corners in a picture: top left, top right, bottom right and bottom left, as it is printed. */
export type Corners = Point[];

/**
 * The projective map of the unit square onto four corners, row by row
 * (Heckbert, "Fundamentals of Texture Mapping and Image Warping", 1989, section 2.2.3).
 */
export function homographyOf([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners): number[] {
  const [sumX, sumY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sumX * (y3 - y2) - (x3 - x2) * sumY) / determinant;
  const h = ((x1 - x2) * sumY - sumX * (y1 - y2)) / determinant;
  return [x1 - x0 + g * x1, x3 - x0 + h * x3, x0, y1 - y0 + g * y1, y3 - y0 + h * y3, y0, g, h, 1];
}

/** Takes a place on the marker, in cells, to the picture. */
export type MarkerMap = (column: number, row: number) => Point;

export function mapOf(corners: Corners): MarkerMap {
  const [a, b, c, d, e, f, g, h] = homographyOf(corners);
  return (column, row) => {
    const depth = g * column + h * row + CELLS;
    return [(a * column + b * row + c * CELLS) / depth, (d * column + e * row + f * CELLS) / depth];
  };
}

export const cornersFrom = (coordinates: number[]): Corners =>
  [0, 2, 4, 6].map((at) => [coordinates[at], coordinates[at + 1]]);
