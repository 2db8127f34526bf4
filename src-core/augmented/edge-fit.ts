import { gaussNewton, sumOfSquares } from './gauss-newton';
import { cornersFrom, mapOf, type Corners, type MarkerMap } from './homography';
import { edges, type Edge, type Point } from './marker';
import { greyAt, type Picture } from './picture';

/** Where each edge is crossed, in cells from its middle: clear of its ends, which blur rounds off. */
const STATIONS = [-0.28, -0.14, 0, 0.14, 0.28];
/** In pixels. */
const [STEP, SHORTEST_REACH, LONGEST_REACH] = [0.5, 1.5, 8];
const LEAST_RISE = 6;
/** Crossings further off than this many times the median are a finger, a glint or a shadow's edge. */
const OUTLIER = 4;
const PASSES = 3;

interface Crossing {
  /** In cells. */
  place: Point;
  /** In the picture, with the unit vector from black to white. */
  seen: Point;
  normal: Point;
}

export interface CornerFit {
  corners: Corners;
  /** The likely error of a corner's coordinate, in pixels. */
  noise: number;
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Looks along the normal for the steepest rise, as the centroid of the squared gradient. */
function cross(
  picture: Picture,
  map: MarkerMap,
  { middle, across }: Edge,
  station: number,
): Crossing | undefined {
  const place: Point = [middle[0] - station * across[1], middle[1] + station * across[0]];
  const [x, y] = map(...place);
  const along = map(place[0] - across[1], place[1] + across[0]);
  const length = Math.hypot(along[0] - x, along[1] - y);
  const normal: Point = [(along[1] - y) / length, (x - along[0]) / length];
  const white = map(place[0] + across[0] / 2, place[1] + across[1] / 2);
  const halfCell = (white[0] - x) * normal[0] + (white[1] - y) * normal[1];
  const steps = Math.round(Math.min(Math.max(halfCell, SHORTEST_REACH), LONGEST_REACH) / STEP);
  const grey = (step: number): number =>
    greyAt(picture, x + step * STEP * normal[0], y + step * STEP * normal[1]);
  if (!(grey(steps) - grey(-steps) > LEAST_RISE)) return undefined;

  let [weights, moment] = [0, 0];
  for (let step = -steps; step <= steps; step++) {
    const weight = Math.max(0, grey(step + 1) - grey(step - 1)) ** 2;
    weights += weight;
    moment += weight * step * STEP;
  }
  const offset = moment / weights;
  if (!Number.isFinite(offset)) return undefined;
  return { place, normal, seen: [x + offset * normal[0], y + offset * normal[1]] };
}

/** The unknowns are the corners, and how far white bleeds into black, which would otherwise pass for distance. */
function misses(crossings: Crossing[], unknowns: number[]): number[] {
  const [map, bleed] = [mapOf(cornersFrom(unknowns)), unknowns[8]];
  return crossings.map(({ place, seen, normal }) => {
    const [x, y] = map(place[0], place[1]);
    return (x - seen[0]) * normal[0] + (y - seen[1]) * normal[1] - bleed;
  });
}

/** Takes rough corners to a fraction of a pixel, by fitting the homography to every edge of the pattern. */
export function fitCorners(picture: Picture, rough: Corners): CornerFit | undefined {
  let unknowns = [...rough.flat(), 0];
  let crossings: Crossing[] = [];
  for (let pass = 0; pass < PASSES; pass++) {
    const map = mapOf(cornersFrom(unknowns));
    crossings = edges.flatMap((edge) =>
      STATIONS.flatMap((station) => cross(picture, map, edge, station) ?? []),
    );
    if (crossings.length < (edges.length * STATIONS.length) / 3) return undefined;
    if (pass > 0) {
      const sizes = misses(crossings, unknowns).map(Math.abs);
      const limit = OUTLIER * median(sizes) + 0.1;
      crossings = crossings.filter((_, index) => sizes[index] < limit);
    }
    unknowns = gaussNewton((tried) => misses(crossings, tried), unknowns, 2);
  }
  const scatter = Math.sqrt(sumOfSquares(misses(crossings, unknowns)) / crossings.length);
  // A corner is extrapolated, and so is less sure than a mean of the crossings would be.
  return { corners: cornersFrom(unknowns), noise: (5 * scatter) / Math.sqrt(crossings.length) };
}
