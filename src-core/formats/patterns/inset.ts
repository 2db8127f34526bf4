import { EndType, FillRule, inflatePaths, intersect, JoinType, union } from 'clipper2-ts';
import { GRID, halfPlane, onGrid } from '../../pattern/allowance';
import { turn, type Point } from '../../pattern/curve';
import { reflection, through } from '../../pattern/plane';
import { areaOf, centreOf } from '../../pattern/polylines';
import { pointsOf, type TracedPiece } from './trace';

const MITRE_LIMIT = 10;

/** For a file whose outlines include an allowance and that has no sewing lines. A piece too narrow for it stays as it is. */
export function withSewingLine(piece: TracedPiece, allowance = 0): TracedPiece {
  if (!allowance || piece.sewingLine || piece.allowances) return piece;
  const cut = pointsOf(piece.boundary);
  const fold =
    piece.mirror &&
    (turn(...piece.mirror, centreOf(cut)) > 0 ? piece.mirror : ([piece.mirror[1], piece.mirror[0]] as const));
  const isHalf = fold && cut.every((point) => turn(fold[0], fold[1], point) > -1e-3);
  const halves = isHalf
    ? [cut, cut.map((point) => through(reflection(fold[0], fold[1]), point)).reverse()]
    : [cut];
  // Out and then in, which closes a hairline between the halves.
  const whole = inflatePaths(
    union(halves.map(onGrid), FillRule.NonZero),
    GRID / 1000,
    JoinType.Miter,
    EndType.Polygon,
    MITRE_LIMIT,
  );
  const inner = inflatePaths(
    whole,
    -GRID * (allowance + 0.001),
    JoinType.Miter,
    EndType.Polygon,
    MITRE_LIMIT,
  );
  const [largest] = (
    isHalf ? intersect(inner, [onGrid(halfPlane(fold[0], fold[1]))], FillRule.NonZero) : inner
  )
    .map((path) => path.map(({ x, y }): Point => [x / GRID, y / GRID]))
    .sort((a, b) => areaOf(b) - areaOf(a));
  if (!largest || areaOf(largest) < 0.2 * areaOf(cut)) return piece;
  return { ...piece, sewingLine: { vertices: largest.map((at) => ({ at })), closed: true } };
}
