import { vertexNormals } from '../../geometry/normals';
import { ClothMap, valueAt } from '../../pattern/cloth-map';
import { distance, type Point } from '../../pattern/curve';
import type { Draft } from '../../pattern/draft';
import { panelOfVertex, type PatternMesh } from '../../pattern/mesher';
import {
  composed,
  cross,
  dot,
  IDENTITY,
  minus,
  MIRROR,
  plus,
  rotation,
  scaled,
  shift,
  through,
  type Frame,
} from '../../pattern/plane';
import { hostOf } from '../../pattern/wearable';

/** How far a patch starts from its host, in metres. */
const LIFT = 0.004;

/** The turn and shift that best take points to their partners, after `first`; and the squared distance left. */
export function fitFrame(pairs: [Point, Point][], first: Frame = IDENTITY): { frame: Frame; misfit: number } {
  const from = pairs.map(([point]) => through(first, point));
  const to = pairs.map(([, point]) => point);
  const [start, end] = [from, to].map((points) =>
    scaled(
      points.reduce((sum, point) => plus(sum, point)),
      1 / points.length,
    ),
  );
  const sum = (product: typeof dot): number =>
    from.reduce((total, point, index) => total + product(minus(point, start), minus(to[index], end)), 0);
  const turn = rotation(Math.atan2(sum(cross), sum(dot)), start);
  const frame = composed(shift(minus(end, start)), composed(turn, first));
  return { frame, misfit: pairs.reduce((total, [a, b]) => total + distance(through(frame, a), b) ** 2, 0) };
}

/**
 * Lays, in place, each panel that has no place of its own on the panel whose lines it is sewn to: on the right
 * side, unless its layer is the lower. Its stitches there start shut.
 */
export function layPatches(draft: Draft, mesh: PatternMesh, positions: Float32Array): void {
  const waiting = new Set(draft.panels.flatMap(({ unplaced }, index) => (unplaced ? [index] : [])));
  if (!waiting.size) return;
  const map = new ClothMap(draft, mesh);
  const stitches = Array.from(mesh.stitches, (vertex, end) => [vertex, mesh.stitches[end ^ 1]]);

  function lay(panel: number): void {
    if (!waiting.delete(panel)) return;
    const host = hostOf(draft, panel);
    lay(host);
    const sewn = stitches.filter(
      ([own, other]) => panelOfVertex(mesh, own) === panel && panelOfVertex(mesh, other) === host,
    );
    const [patch, beneath] = [draft.panels[panel], draft.panels[host]];
    const pairs = sewn.map(([own, other]): [Point, Point] => [map.points[own], map.points[other]]);
    const fits = [IDENTITY, MIRROR].map((first) =>
      pairs.length ? fitFrame(pairs, first) : { frame: first, misfit: 0 },
    );
    // One straight seam fits either way round, and the patch then goes right side up.
    const [usual, other] = patch.flipped === beneath.flipped ? fits : fits.reverse();
    const { frame } = other.misfit + 1e-4 < usual.misfit ? other : usual;
    const above = (patch.layer ?? 0) - (beneath.layer ?? 0);
    const lift = LIFT * (above || 1);
    const normals = vertexNormals({ positions, triangles: map.trianglesOf(host) });
    for (let vertex = mesh.panelStarts[panel]; vertex < mesh.panelStarts[panel + 1]; vertex++) {
      const spot = map.spotAt(host, through(frame, map.points[vertex]));
      valueAt(spot, positions)
        .add(valueAt(spot, normals).setLength(lift))
        .toArray(positions, vertex * 3);
    }
    for (const [own, onto] of sewn) positions.copyWithin(own * 3, onto * 3, onto * 3 + 3);
  }
  for (const panel of waiting) lay(panel);
}
