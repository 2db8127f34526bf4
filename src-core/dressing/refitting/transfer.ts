import { Vector3 } from 'three';
import { distance, vertexAt } from '../../body/vectors';
import { ClothMap, valueAt } from '../../pattern/cloth-map';
import { curveLength, encloses, nearestOn, pointAt, type Point } from '../../pattern/curve';
import { loopPolygon, type Draft, type DraftEdge, type DraftPanel } from '../../pattern/draft';
import { neighbourLists } from '../../pattern/triangulate';
import { allEdges, layPanels, panelOfVertex, type MeshedDraft, type PatternMesh } from '../../pattern/mesher';
import { minus, plus } from '../../pattern/plane';
import { regrow } from './carry';
import { followEdges } from './recut';

/** A seam that was sewn before is drawn shut at once up to this gap, and a new one up to the next, in metres. */
const WIDEST_KEPT = 0.04;
const WIDEST_NEW = 0.002;
/** A point of a changed edge that is still this near the old outline stands for the cloth that was there. */
const UNMOVED = 0.001;
/** An edge that has been unpicked is drawn this share of the way to its neighbours, so that its two sides part. */
const PARTING = 0.15;

const edgesOf = ({ loops, lines }: DraftPanel): DraftEdge[] => [...loops, ...lines].flat();

/** For each panel, the one of an earlier draft whose cloth it keeps: itself, or the one it was cut off. -1 for none. */
export function ancestorsOf(before: Draft, after: Draft): number[] {
  const placeOf = ({ placement, flipped }: DraftPanel): string => JSON.stringify([placement, flipped]);
  const covers = (panel: DraftPanel | undefined, point: Point): boolean =>
    panel !== undefined && encloses(panel.loops.map(loopPolygon), ...point);
  return after.panels.map((panel) => {
    const same = before.panels.findIndex(({ id }) => id === panel.id);
    if (same >= 0) return same;
    const polygon = loopPolygon(panel.loops[0]);
    const middle = polygon.reduce((sum, point) => plus(sum, point, 1 / polygon.length), [0, 0]);
    return before.panels.findIndex(
      (other) =>
        placeOf(other) === placeOf(panel) &&
        covers(other, middle) &&
        !covers(
          after.panels.find(({ id }) => id === other.id),
          middle,
        ),
    );
  });
}

/** The edges that still run between the same neighbours or are as long as they were, and so stand for the same cloth as before. */
function keptEdges(before: DraftPanel, after: DraftPanel): [DraftEdge, DraftEdge][] {
  const named = ({ loops }: DraftPanel): [string, DraftEdge][] =>
    loops.flatMap((loop) =>
      loop.map((edge, index): [string, DraftEdge] => [
        [loop.at(index - 1)!.id, edge.id, loop[(index + 1) % loop.length].id].join('\n'),
        edge,
      ]),
    );
  const earlier = before.id === after.id ? named(before) : [];
  return named(after).flatMap(([name, edge]): [DraftEdge, DraftEdge][] => {
    const same = earlier.find(
      ([oldName, { id, curve }]) =>
        oldName === name ||
        (id === edge.id && Math.abs(curveLength(curve) - curveLength(edge.curve)) < UNMOVED),
    );
    return same ? [[edge, same[1]]] : [];
  });
}

/**
 * Moves a drape onto a new mesh of a changed draft. Each vertex takes the place of the cloth that it stands
 * for, and the whole then grows to its new shape. New seams are left open, and new panels at the origin.
 */
export function transfer(
  old: { draft: Draft; mesh: PatternMesh; positions: Float32Array },
  draft: Draft,
  { mesh, seams }: MeshedDraft,
  ancestors: number[],
): Float32Array {
  const [from, onto] = [new ClothMap(old.draft, old.mesh), new ClothMap(draft, mesh)];
  const kept = new Map(
    draft.panels.flatMap((panel, index) =>
      ancestors[index] < 0 ? [] : keptEdges(old.draft.panels[ancestors[index]], panel),
    ),
  );
  const edges = allEdges(draft);
  const edgeOf = (vertex: number): DraftEdge | undefined => edges[mesh.rim[vertex * 2]];
  const ancestorOf = (vertex: number): number => ancestors[panelOfVertex(mesh, vertex)];
  const shifts = followEdges(mesh, (vertex) => {
    const edge = kept.get(edgeOf(vertex)!);
    if (edge) return minus(pointAt(edge.curve, mesh.rim[vertex * 2 + 1]), onto.points[vertex]);
    const outline = edgeOf(vertex) && old.draft.panels[ancestorOf(vertex)]?.loops[0];
    return outline?.some(({ curve }) => nearestOn(curve, onto.points[vertex]).distance < UNMOVED)
      ? [0, 0]
      : undefined;
  });

  const lays = layPanels(draft);
  const source = mesh.flat.slice();
  const positions = new Float32Array(shifts.length * 3);
  onto.points.forEach((point, vertex) => {
    if (ancestorOf(vertex) < 0) return;
    const before = plus(point, shifts[vertex]);
    source.set(lays[panelOfVertex(mesh, vertex)].toCloth(before), vertex * 2);
    valueAt(from.spotAt(ancestorOf(vertex), before), old.positions).toArray(positions, vertex * 3);
  });

  const wasSewn = new Set(old.draft.seams.filter(({ fastening }) => !fastening?.open).map(({ id }) => id));
  const closing = seams.flatMap((pairs, index) => {
    const widest = wasSewn.has(draft.seams[index].id) ? WIDEST_KEPT : WIDEST_NEW;
    const carried = pairs.filter((pair) => pair.every((vertex) => ancestorOf(vertex) >= 0));
    const near = carried.every(([a, b]) => distance(vertexAt(positions, a), vertexAt(positions, b)) < widest);
    return near ? carried.flat() : [];
  });

  const oldEdges = allEdges(old.draft);
  const sewnEdges = new Set([...old.mesh.stitches].map((vertex) => oldEdges[old.mesh.rim[vertex * 2]]));
  const [closed, neighbours] = [new Set(closing), neighbourLists(mesh.triangles, shifts.length)];
  const travel = Float32Array.from(shifts, (shift) => Math.hypot(...shift));
  const grown = regrow({ mesh, source, travel }, positions, Uint32Array.from(closing), true);
  neighbours.forEach((around, vertex) => {
    const edge = edgeOf(vertex);
    if (!edge || closed.has(vertex) || ancestorOf(vertex) < 0) return;
    const before = edgesOf(old.draft.panels[ancestorOf(vertex)]).find(({ id }) => id === edge.id);
    if (before && !sewnEdges.has(before)) return;
    const point = new Vector3().fromArray(grown, vertex * 3).multiplyScalar(1 - PARTING);
    for (const other of around)
      point.addScaledVector(new Vector3().fromArray(grown, other * 3), PARTING / around.length);
    point.toArray(grown, vertex * 3);
  });
  return grown;
}
