import { distance, signedArea, type Point } from '../../pattern/curve';
import { loopPolygon, twinId, type Draft, type DraftPanel } from '../../pattern/draft';
import { workingLines } from '../../pattern/junctions';
import { allEdges } from '../../pattern/mesher';
import type { Pattern } from '../../pattern/pattern';
import { fitFrame } from '../arranging/patches';

/** A drawing that has turned by more than this many radians no longer says which way up the cloth is. */
const MOST_TURN = 0.5;

/** Whether one mesh can serve both drafts: they have the same panels, edges and seams. */
export function sameBuild(before: Draft, after: Draft): boolean {
  const build = (draft: Draft): string =>
    JSON.stringify([
      draft.panels.map((panel) => [
        panel.id,
        [...panel.loops, workingLines(draft, panel)].map((edges) => edges.map(({ id }) => id)),
      ]),
      draft.seams.map(({ sides, fastening }) => [
        sides.map((side) => side.map(({ panel, edge, from, to }) => [panel, edge.id, from, to])),
        fastening?.kind === 'buttons' && (fastening.count ?? true),
        Boolean(fastening?.open),
      ]),
    ]);
  return build(before) === build(after);
}

/** Of two drafts with the same build. */
export function sameShape(before: Draft, after: Draft): boolean {
  const [one, other] = [before, after].map((draft) => allEdges(draft).flatMap(({ curve }) => curve.points));
  return (
    before.panels.every(({ grain }, index) => grain === after.panels[index].grain) &&
    one.length === other.length &&
    one.every((point, index) => distance(point, other[index]) < 1e-7)
  );
}

function isTurned(before: DraftPanel, after: DraftPanel): boolean {
  const corners = after.loops[0].flatMap(({ id, curve }): [Point, Point][] => {
    const earlier = before.loops[0].find((edge) => edge.id === id);
    return earlier ? [[earlier.curve.points[0], curve.points[0]]] : [];
  });
  const [one, other] = [before, after].map(({ loops }) => signedArea(loopPolygon(loops[0])));
  return (
    before.flipped !== after.flipped ||
    one * other < 0 ||
    (corners.length > 2 && fitFrame(corners).frame[0] < Math.cos(MOST_TURN))
  );
}

/** The cut panels that have been put elsewhere on the figure, or turned over or round. */
export function movedPanels(
  before: Pattern,
  beforeDraft: Draft,
  after: Pattern,
  afterDraft: Draft,
): DraftPanel[] {
  const placeIn = ({ panels }: Pattern, id: string): string => {
    const { placement, layer = 0 } = panels.find((panel) => [panel.id, twinId(panel.id)].includes(id))!;
    return JSON.stringify([placement?.point, placement?.position, placement?.rotation, layer]);
  };
  return afterDraft.panels.filter((panel) => {
    const earlier = beforeDraft.panels.find(({ id }) => id === panel.id);
    return earlier && (placeIn(before, panel.id) !== placeIn(after, panel.id) || isTurned(earlier, panel));
  });
}
