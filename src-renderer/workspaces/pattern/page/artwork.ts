import { cutLine } from '../../../../src-core/pattern/allowance';
import {
  between,
  bounds,
  curveLength,
  encloses,
  pointAt,
  signedArea,
  tangentAt,
  type Point,
} from '../../../../src-core/pattern/curve';
import type { DraftPanel } from '../../../../src-core/pattern/draft';
import type { Part } from '../../../../src-core/pattern/editing/parts';
import { spotsOf } from '../../../../src-core/pattern/editing/picking';
import { draftEdges, type Piece } from '../../../../src-core/pattern/editing/pieces';
import { edgesOf } from '../../../../src-core/pattern/paths';
import { leftOf, plus, polar } from '../../../../src-core/pattern/plane';
import { NOTCH_SHAPES } from '../../../../src-core/pattern/production/marks';

/** What is drawn of a panel, in its own coordinates. It is worked out once for each shape. */
interface Artwork {
  /** Worked out when it is first drawn. */
  cut?: Point[][];
  sewing: Point[][];
  folds: Point[][];
  gaps: Point[][];
  inner: Point[][];
  marks: Point[][];
  grain: Point[][];
  corners: Point[];
  curvePoints: Point[];
  middle: Point;
  /** Of the cloth across the middle. */
  width: number;
  /** The sign that turns an outline's left into its outside. */
  outward: number;
}

const NOTCH = 0.006;
const GATHER_WAVE = 0.012;

const artworks = new WeakMap<DraftPanel, Artwork>();

/** The middle of the widest level stretch of cloth near a panel's centre, and its width. */
function widestSpan(polygons: Point[][]): [Point, number] {
  const { low, high } = bounds(polygons[0]);
  let best: [Point, number] = [between(low, high, 0.5), 0];
  for (const share of [0.5, 0.4, 0.6, 0.3, 0.7]) {
    const y = low[1] + (high[1] - low[1]) * share;
    const xs = polygons
      .flatMap((polygon) =>
        polygon.flatMap((b, index) => {
          const a = polygon.at(index - 1)!;
          return a[1] > y !== b[1] > y ? [a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])] : [];
        }),
      )
      .sort((a, b) => a - b);
    for (let index = 1; index < xs.length; index += 2) {
      const width = xs[index] - xs[index - 1];
      if (width > 1.3 * best[1]) best = [[xs[index] - width / 2, y], width];
    }
  }
  return best;
}

function grainArrow(polygons: Point[][], through: Point, grain: number): Point[][] {
  const along = polar(grain + Math.PI / 2);
  const reach = (way: number): number => {
    let length = 0.005;
    while (length < 0.3 && encloses(polygons, ...plus(through, along, way * length))) length += 0.005;
    return way * length * 0.6;
  };
  const [tail, tip] = [plus(through, along, reach(-1)), plus(through, along, reach(1))];
  const barb = Math.min(0.012, reach(1) / 2);
  const side = (way: number): Point => plus(plus(tip, along, -barb), leftOf(along), way * barb * 0.4);
  return [
    [tail, tip],
    [side(1), tip, side(-1)],
  ];
}

/** The cut line less the stretch along a fold. */
export function cutRuns({ draft, faults }: Piece, [fold]: Point[][]): Point[][] {
  const cut = faults.length ? [] : cutLine(draft);
  const onFold = (point: Point): boolean =>
    fold !== undefined && Math.abs(signedArea([fold[0], fold.at(-1)!, point])) < 1e-6;
  const runs: Point[][] = [[]];
  [...cut, ...cut.slice(0, 1)].forEach((point, index) => {
    if (index && onFold(point) && onFold(cut[index - 1])) runs.push([]);
    runs.at(-1)!.push(point);
  });
  return runs;
}

export function artworkOf(piece: Piece): Artwork {
  const { draft, numbers, polygons, faults } = piece;
  if (artworks.has(draft)) return artworks.get(draft)!;
  const stored = new Map(edgesOf(numbers).map((edge) => [edge.id, edge]));
  const outward = signedArea(polygons[0]) > 0 ? -1 : 1;
  const rim = draft.loops.flat();
  const fold = rim.find(({ id }) => id === draft.fold)?.curve.points;

  const marks = draftEdges(piece).flatMap(({ id, curve, notches, allowance }) => {
    const { notchKind = 'slit', gathered } = stored.get(id)!;
    const reach = draft.loops[0].some((edge) => edge.id === id) ? allowance : 0;
    const place = (fraction: number, along: number, inward: number): Point => {
      const tangent = tangentAt(curve, fraction);
      return plus(plus(pointAt(curve, fraction), tangent, along), leftOf(tangent), -outward * inward);
    };
    const depth = notchKind === 'slit' ? Math.max(NOTCH, reach + NOTCH / 2) : NOTCH;
    const steps = Math.ceil((2 * curveLength(curve)) / GATHER_WAVE);
    const wave = Array.from({ length: gathered ? steps - 1 : 0 }, (_, step) =>
      place((step + 1) / steps, 0, 0.004 + (step % 2) * 0.004),
    );
    return [
      wave,
      ...notches.map((fraction) =>
        NOTCH_SHAPES[notchKind].map(([x, y]) => place(fraction, x * NOTCH, y * depth - reach)),
      ),
    ];
  });

  const [middle, width] = widestSpan(polygons);
  const points = spotsOf(piece).filter(({ part, handle }) => part.kind === 'point' && !handle);
  const isCorner = (part: Part): boolean => part.kind === 'point' && typeof part.inner !== 'number';
  const artwork: Artwork = {
    sewing: rim
      .filter(({ id }) => id !== draft.fold && !stored.get(id)!.gap)
      .map(({ curve }) => curve.points),
    folds: fold ? [fold] : [],
    gaps: rim.filter(({ id }) => stored.get(id)!.gap).map(({ curve }) => curve.points),
    inner: draft.lines.flat().map(({ curve }) => curve.points),
    marks,
    grain: faults.length
      ? []
      : grainArrow(polygons, [middle[0] + 0.32 * width * (draft.grain ? 0 : 1), middle[1]], draft.grain),
    corners: points.filter(({ part }) => isCorner(part)).map(({ local }) => local),
    curvePoints: points.filter(({ part }) => !isCorner(part)).map(({ local }) => local),
    middle,
    width,
    outward,
  };
  artworks.set(draft, artwork);
  return artwork;
}
