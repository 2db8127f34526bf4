import { crossingsOf, curveLength, nearestOn } from './curve';
import type { Draft, DraftEdge, DraftPanel } from './draft';

export interface EdgePoint {
  edge: DraftEdge;
  fraction: number;
}

/** The edges of those internal lines that fold, gather, stiffen or take a seam. The rest are only drawn. */
export function workingLines({ seams }: Pick<Draft, 'seams'>, { lines }: DraftPanel): DraftEdge[] {
  const sewn = new Set(seams.flatMap(({ sides }) => sides.flat().map(({ edge }) => edge)));
  const works = (edge: DraftEdge): boolean =>
    sewn.has(edge) || [edge.foldAngle, edge.elastic, edge.interfacing].some((each) => each !== undefined);
  return lines.flat().filter((edge) => works(edge) && curveLength(edge.curve) > 1e-5);
}

/** The places where lines end on, or cross, the panel's edges and one another. Each needs a vertex. */
export function junctions(panel: DraftPanel, lines: DraftEdge[], reach: number): EdgePoint[] {
  const edges = [...panel.loops.flat(), ...lines];
  return lines.flatMap((line) =>
    edges
      .filter((edge) => edge !== line)
      .flatMap((edge) =>
        [
          line.curve.points[0],
          line.curve.points.at(-1)!,
          ...crossingsOf(line.curve, edge.curve).map(({ point }) => point),
        ]
          .filter((point) => nearestOn(edge.curve, point).distance < reach)
          .flatMap((point) =>
            [edge, line].map((each) => ({ edge: each, fraction: nearestOn(each.curve, point).fraction })),
          ),
      ),
  );
}
