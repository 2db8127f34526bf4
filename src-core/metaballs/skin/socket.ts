import { Ray, Vector3 } from 'three';
import type { LimbPath } from './limb-path';
import { nextCorner, type Net } from './net';

/** Where a branch leaves the skin that is there already. */
export interface Socket {
  /** Along the branch's path. */
  station: number;
  /** The quads that it takes away: a disc. */
  quads: number[];
  /** The corners of those quads that start an edge of the disc's rim, in order round it. */
  rim: number[];
}

const [FEWEST_QUADS, MOST_QUADS] = [20, 240];
/** Of the branch's radius. The opening is wider than the branch, which flares to meet it. */
const FLARE = 1.25;

/** The first place at which the path passes out through the guide. */
function findExit({ quads, guide }: Net, path: LimbPath): { station: number; quad: number } | undefined {
  const corners = [0, 1, 2, 3].map(() => new Vector3());
  const hit = new Vector3();
  for (let bone = 0; bone < path.bones; bone++) {
    const [from, to] = [path.points[bone], path.points[bone + 1]];
    const length = from.distanceTo(to);
    if (!length) continue;
    const ray = new Ray(from, to.clone().sub(from).normalize());
    let nearest: { station: number; quad: number } | undefined;
    for (let quad = 0; quad < quads.length / 4; quad++) {
      corners.forEach((corner, k) => corner.fromArray(guide, quads[quad * 4 + k] * 3));
      const [a, b, c, d] = corners;
      // Wound backwards and culled, so that only the inner face is met.
      if (!ray.intersectTriangle(a, c, b, true, hit) && !ray.intersectTriangle(a, d, c, true, hit)) continue;
      const station = bone + hit.distanceTo(from) / length;
      if (station < (nearest?.station ?? bone + 1)) nearest = { station, quad };
    }
    if (nearest) return nearest;
  }
  return undefined;
}

/** Gives nothing for a branch that stays under the skin: that is an inner bone, and needs none of its own. */
export function findSocket(net: Net, path: LimbPath): Socket | undefined {
  const exit = findExit(net, path);
  if (!exit) return undefined;
  const { quads, guide } = net;
  const { position, radius } = path.at(exit.station);
  const vertices = guide.length / 3;
  const cornerOfEdge = new Map<number, number>();
  const point = (corner: number): Vector3 => new Vector3().fromArray(guide, quads[corner] * 3);
  const reach = Math.max(4 * radius, 0.15) ** 2;
  const scratch = new Vector3();
  for (let first = 0; first < quads.length; first += 4) {
    if (
      first !== exit.quad * 4 &&
      scratch.fromArray(guide, quads[first] * 3).distanceToSquared(position) > reach
    )
      continue;
    for (let corner = first; corner < first + 4; corner++)
      cornerOfEdge.set(quads[corner] * vertices + quads[nextCorner(corner)], corner);
  }
  const across = (corner: number): number =>
    (cornerOfEdge.get(quads[nextCorner(corner)] * vertices + quads[corner]) ?? -4) >> 2;
  const cornersOf = (quad: number): number[] => [0, 1, 2, 3].map((k) => quad * 4 + k);
  const normalOf = (quad: number): Vector3 => {
    const [a, b, c, d] = cornersOf(quad).map(point);
    return c.sub(a).cross(d.sub(b)).normalize();
  };
  const facing = normalOf(exit.quad);

  const [taken, used, waiting] = [new Set<number>(), new Set<number>(), new Map<number, number>()];
  /** It stays a disc if the quad touches it along one run of edges, and nowhere else. */
  const keepsDisc = (quad: number): boolean => {
    const edges = cornersOf(quad).filter((corner) => taken.has(across(corner))).length;
    return edges < 4 && cornersOf(quad).filter((corner) => used.has(quads[corner])).length === edges + 1;
  };
  for (let quad: number | undefined = exit.quad; quad !== undefined && taken.size < MOST_QUADS;) {
    taken.add(quad);
    waiting.delete(quad);
    for (const corner of cornersOf(quad)) {
      used.add(quads[corner]);
      const beside = across(corner);
      // It does not wrap round a host that is thinner than itself.
      if (beside < 0 || taken.has(beside) || normalOf(beside).dot(facing) < 0.2) continue;
      const centre = cornersOf(beside).reduce((sum, each) => sum.add(point(each)), new Vector3());
      waiting.set(beside, centre.divideScalar(4).distanceTo(position));
    }
    quad = [...waiting]
      .sort((a, b) => a[1] - b[1])
      .find(([each, gap]) => (gap < FLARE * radius || taken.size < FEWEST_QUADS) && keepsDisc(each))?.[0];
  }

  const edges = [...taken].flatMap(cornersOf).filter((corner) => !taken.has(across(corner)));
  const startingAt = new Map(edges.map((corner) => [quads[corner], corner]));
  const rim = [Math.min(...edges)];
  while (rim.length < edges.length) rim.push(startingAt.get(quads[nextCorner(rim.at(-1)!)])!);
  return { station: exit.station, quads: [...taken], rim };
}
