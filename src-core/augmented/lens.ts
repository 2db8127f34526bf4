import type { CornerFit } from './edge-fit';
import { cornersFrom, homographyOf, type Corners } from './homography';

export interface PictureSize {
  width: number;
  height: number;
}

/** A pinhole with square pixels, whose axis goes through the middle of the picture. */
export interface Lens extends PictureSize {
  /** In pixels. */
  focalLength: number;
}

export const lensOf = ({ width, height }: PictureSize, fieldOfView: number): Lens => ({
  width,
  height,
  focalLength: Math.max(width, height) / 2 / Math.tan(fieldOfView / 2),
});

export const fieldOf = ({ width, height, focalLength }: Lens): number =>
  2 * Math.atan(Math.max(width, height) / 2 / focalLength);

/**
 * The marker's sides are equal and at right angles, which makes two equations in 1 / f²
 * (Zhang, "A flexible new technique for camera calibration", 2000, equations 3 and 4). NaN if they have no answer.
 */
function focalLengthFrom(corners: Corners, { width, height }: PictureSize): number {
  const [a, b, , d, e, , g, h] = homographyOf(corners.map(([x, y]) => [x - width / 2, y - height / 2]));
  const slopes = [2 * (a * b + d * e), a * a + d * d - b * b - e * e];
  const constants = [2 * g * h, g * g - h * h];
  return Math.sqrt(
    -(slopes[0] ** 2 + slopes[1] ** 2) / (slopes[0] * constants[0] + slopes[1] * constants[1]),
  );
}

/** Relative errors of a focal length: the most that is of use, what no view gets below, and what is good enough. */
const [MOST_DOUBT, LEAST_DOUBT, TRUSTED] = [0.12, 0.01, 0.04];
/** In pixels. Paper is never quite flat, however sharp its picture. */
const LEAST_NOISE = 0.05;
/** In pixels. Across a thinner marker, blur shifts neighbouring edges in a way that passes for perspective. */
const LEAST_SIDE = 45;
const MOST_VIEWS = 90;
const STILL_FRAMES = 4;

/** Gathers the focal length from the views that show it: those that are near and oblique. */
export class LensEstimate {
  private views: { focalLength: number; weight: number }[] = [];

  constructor(private readonly size: PictureSize) {}

  add({ corners, noise }: CornerFit): void {
    const sides = corners.map(([x, y], index) =>
      Math.hypot(x - corners.at(index - 1)![0], y - corners.at(index - 1)![1]),
    );
    if (Math.min(...sides) < LEAST_SIDE) return;
    const focalLength = focalLengthFrom(corners, this.size);
    const coordinates = corners.flat();
    const changes = coordinates.map((value, index) => {
      const moved = cornersFrom(coordinates.with(index, value + Math.max(noise, LEAST_NOISE)));
      return focalLengthFrom(moved, this.size) / focalLength - 1;
    });
    const doubt = Math.hypot(...changes, LEAST_DOUBT);
    if (!(doubt < MOST_DOUBT)) return;
    this.views = [...this.views, { focalLength, weight: doubt ** -2 }].slice(-MOST_VIEWS);
  }

  /** The weighted mean of the recent views, once they are sure enough. */
  get fieldOfView(): number | undefined {
    const total = this.views.reduce((sum, { weight }) => sum + weight, 0);
    // Frames that follow each other share their errors, so many count as few.
    const independent = total * Math.min(1, STILL_FRAMES / this.views.length);
    if (independent < TRUSTED ** -2) return undefined;
    const sum = this.views.reduce((sum, { focalLength, weight }) => sum + weight * focalLength, 0);
    return fieldOf({ ...this.size, focalLength: sum / total });
  }
}
